"""What an activity gives a driver to show: replies, and the things that stand round its board."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from sweeper.engine.cells.bitboard import Cells
from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.mouse import Buttons, ClickKind
from sweeper.engine.play.turn import Turn

if TYPE_CHECKING:
    from sweeper.coach.spotlight import Spotlight, Step
    from sweeper.engine.position import Position
    from sweeper.training.game_review import Moment

#: Each cell's chance of a bomb, row by row. None is unknown.
Chances = Sequence[Sequence[float | None]]

FACES = {
    "#": "hidden",
    ".": "blank",
    "F": "flag",
    "?": "question mark",
    "X": "detonated",
    "*": "shown bomb",
    "/": "closed",
}


class Picture(NamedTuple):
    """A board to be shown. It is drawn as tiles or in plain characters, or put into words."""

    grid: Grid
    cells: Cells  # What the player sees.
    truth: bytes | None = None  # What is under every cell, if that is to be shown too.
    is_won: bool = False
    odds: Chances | None = None
    spotlight: Spotlight | None = None  # The cells that the coach speaks of.
    turn: Turn | None = None  # What has just happened on it.
    start: Cell | None = None  # The cell that will be opened, on a board that waits.
    caption: str = ""
    is_puzzle: bool = False  # It is small, and must be taken in whole: never scrolled.
    centred: bool = False  # A window on it is to be centred on the activity's focus.
    marks: Mapping[Cell, str] = {}  # More cells to light, each with its role in the palette.


class Pointer(NamedTuple):
    """The cell that the mouse is on."""

    cell: Cell
    held: ClickKind | None = None  # The click that a release would make.

    @classmethod
    def on(cls, cell: Cell | None, buttons: Buttons) -> Pointer | None:
        return cell and cls(cell, "chord" if buttons.middle else buttons.held_click)


class Part:
    """A part of a reply. By itself it is a sentence, and sentences run on as one paragraph.

    Its ``text`` always says all of it, for a driver that does nothing special with its kind.
    """

    def __init__(self, text: str) -> None:
        self.text = text


class Question(Part):
    """A sentence that waits for an answer. A screen reader says it last, and a replay omits it."""


class Aside(Part):
    """A sentence that a screen leaves out, since its status bar or its tips say the same."""


class Explanation(Part):
    """A proof. If it has ``steps``, a screen shows them one at a time in its place."""

    def __init__(self, text: str, steps: Callable[[], Sequence[Step]]) -> None:
        super().__init__(text)
        self.steps = steps


class Block(Part):
    """A paragraph that stands by itself, after the sentences."""


class Footnote(Block):
    """A paragraph that a short terminal leaves out."""


class Verbatim(Block):
    """Lines that must not be wrapped, such as a link or a table."""


class Table(Block):
    """Names and their meanings, under a title that may be empty."""

    def __init__(self, title: str, rows: Sequence[tuple[str, str]]) -> None:
        lines = [f"{name}: {meaning}" for name, meaning in rows]
        super().__init__("\n".join([title, *lines]).lstrip())
        self.title, self.rows = title, rows


class Legend(Block):
    """What each face on the board means."""

    def __init__(self) -> None:
        super().__init__(", ".join(f"{face} {meaning}" for face, meaning in FACES.items()))


class Heading(Block):
    """The title of the blocks that follow."""


class Figure(Block):
    """A block that is drawn, even for a script. Its text is what a screen reader says instead."""


class Gap(Figure):
    """An empty line."""

    def __init__(self) -> None:
        super().__init__("")


class ProgressChart(Figure):
    def __init__(
        self,
        seconds: float,
        points: Sequence[tuple[float, int]],
        pauses: Mapping[str, tuple[float, float]],
    ) -> None:
        """A point is a time and the 3BV solved. A pause, by its letter, is its start and end."""
        solved = points[-1][1]
        half = next(time for time, so_far in points if 2 * so_far >= solved)
        super().__init__(f"You solved {solved} 3BV, and half of that by {half:.1f} s.")
        self.seconds, self.points, self.pauses = seconds, points, pauses


class MarkedBoard(Figure):
    def __init__(
        self, position: Position, marks: Mapping[Cell, str], meanings: Mapping[str, str]
    ) -> None:
        super().__init__(" ".join(meanings.values()))
        self.position, self.marks, self.meanings = position, marks, meanings


class Bar:
    """A share of its full length, from 0 to 1."""

    def __init__(self, share: float, role: str) -> None:
        self.share, self.role = share, role


#: Pieces of text, each after its role in the palette, and bars.
Row = Sequence[tuple[str, str] | Bar]


class Sheet(Figure):
    """Rows that are laid out already."""

    def __init__(self, rows: Sequence[Row], text: str = "") -> None:
        """A ``text`` stands in for them where they do not fit, or are not seen."""
        texts = (["" if isinstance(one, Bar) else one[1] for one in row] for row in rows)
        super().__init__(text or "\n".join("".join(pieces).rstrip() for pieces in texts))
        self.rows = rows


class Flashback(Figure):
    """A moment of a reviewed game, to be drawn with its patch of the board."""

    def __init__(self, moment: Moment) -> None:
        super().__init__(f"{moment.heading}. {' '.join(moment.sentences)}")
        self.moment = moment


class Reply:
    """The answer to a line. A string among its parts is a sentence."""

    def __init__(
        self,
        *parts: str | Part,
        picture: Picture | None = None,
        error: str = "",
        facts: Callable[[], dict[str, Any]] = dict,
        ends_sitting: bool = False,
    ) -> None:
        self.parts: list[Part] = []
        self.add(*parts)
        self.picture = picture  # None leaves the board as it was last shown.
        #: Why the line was refused, if it was. The parts may tell of moves made before that.
        self.error = error
        self.facts = facts  # More keys for its JSON. They are made only if JSON is wanted.
        self.ends_sitting = ends_sitting

    def add(self, *parts: str | Part) -> Reply:
        self.parts += [Part(part) if isinstance(part, str) else part for part in parts]
        return self

    def after(self, *parts: str | Part) -> Reply:
        """Put these parts first."""
        self.parts[:0] = Reply(*parts).parts
        return self

    @property
    def sentences(self) -> list[Part]:
        return [part for part in self.parts if not isinstance(part, Block)]

    @property
    def blocks(self) -> list[Block]:
        return [part for part in self.parts if isinstance(part, Block)]

    @property
    def message(self) -> str:
        """All of its words, as one text."""
        said = " ".join([*(part.text for part in self.sentences), self.error]).strip()
        return "\n".join(filter(None, [said, *(block.text for block in self.blocks)]))


class Chip:
    """An item of the status bar, such as the clock."""

    def __init__(self, text: str, role: str = "chip", *, sign: str = "", short: str = "") -> None:
        self.text = text
        self.role = role  # In a theme's palette.
        self.sign = sign  # One of a theme's signs, to stand before the text.
        self.short = short or text  # For a narrow terminal, where the sign must say the rest.


class RacerBar(NamedTuple):
    """One of those in a race. With no ``progress`` it is only a row in a list of names."""

    name: str
    progress: float | None
    note: str  # A word or a figure, such as the progress or the time.
    is_own: bool = False

    @property
    def text(self) -> str:
        return f"{self.name} {self.note}"


class Shortcut:
    """A line that is worth offering now. The empty line is the Enter key."""

    def __init__(self, line: str, button: str = "", tip: str | None = None) -> None:
        self.line = line
        self.button = button  # Its label for the mouse, if it has a button.
        self.tip = tip  # If it is listed under the board: any words that follow the line there.


class Choice:
    """A row of a menu."""

    def __init__(
        self, key: str, name: str, line: str, *facts: str, row: Sequence[tuple[str, str]] = ()
    ) -> None:
        self.key = key  # A number that can be typed for it, if it has one.
        self.name = name
        self.line = line  # What choosing it does.
        self.facts = facts  # The most telling comes first, since the last may not fit.
        self.row = row  # Its one fact again, in colour, for where all of it fits.
