"""``--keys vi``: the full screen, with single keys for moves, and ``:`` for the command line."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.keys import Keys

from sweeper.engine.cells.bitboard import Cells, Index, lanes_showing
from sweeper.engine.cells.grid import DIGGABLE, MAX_SIDE, NUMBERS, Cell, Grid
from sweeper.engine.moves import typed
from sweeper.session.reply import Reply, Table
from sweeper.session.sitting import Gesture
from sweeper.text import is_digits
from sweeper.themes import Look
from sweeper.ui.drivers.console import Console
from sweeper.ui.drivers.fullscreen import ARROWS, FullScreen, on_board, stepped
from sweeper.ui.render.hud import Tip

_WAYS_OUT = ("q", "q!", "wq", "x")
_ARROW_FOR = {"h": "left", "j": "down", "k": "up", "l": "right"}
_GESTURES: dict[str, Gesture] = {"d": "act", "f": "flag", "c": "chord"}
_LONGEST_ROUTE = 200  # Keys that `.` repeats.
_CAPITAL_MOTIONS = ("G", "E")
_LINES = {"u": "UNDO", "y": "Y", "n": "N", "i": "HINT", "p": "PAUSE", "N": "NUDGE"}
# These would cost a game if they were pressed by mistake, so they work only while a tip shows them.
_OFFERED = {
    "R": "r",
    "RETRY": "t",
    "QUIT": "q",
    "REVIEW": "v",
    "WHY": "W",
    "DRILL": "x",
    "MENU": "m",
    "SHOW": "s",
}

_MOVING = [
    ("h j k l", "left, down, up, right"),
    ("5l", "five times, as for any move"),
    ("0 $", "first, last column"),
    ("gg G", "first, last row"),
    ("7G 12|", "row 7, column 12"),
    ("z", "bring this cell to the middle"),
    ("w b", "next, last cell by a number"),
    ("e E", "next, last unfinished number"),
]
_ONLY_IN_A_GAME = [
    ("u Ctrl-R", "undo, redo"),
    ("i N p", "hint, nudge, pause"),
    ("y n", "take, decline an offer"),
]
_ACTING = [
    ("d Enter", "dig, or work a number"),
    ("f", "flag, or take it off"),
    ("c", "chord"),
    (".", "the last step and action"),
    *_ONLY_IN_A_GAME,
    (":", "a command, such as :h or :q"),
]


class ViScreen(FullScreen):
    def __init__(self, console: Console, look: Look, history: History) -> None:
        self._is_typing = False  # The command line has the keys.
        self._count: int | None = None
        self._after_g = False
        #: The keys and counts since the last action, and those that ended with it, for `.`.
        self._route: list[tuple[str, int | None]] = []
        self._repeated: list[tuple[str, int | None]] = []
        super().__init__(console, look, history)
        self._bind_vi_keys()

    def tips(self) -> list[Tip]:
        activity = self.sitting.activity
        if self._is_typing:
            return [("Enter", "runs it", None), ("Esc", "goes back", None), ("H", "help", None)]
        if self._wants_text() or activity.kind == "replay":
            return self.console.tips()
        keys = {line: key for key, line in _LINES.items()} | _OFFERED | {"": "Enter"}
        offered: list[Tip] = [
            (keys[one.line], (one.line and one.button.lower()) or one.tip, one.line)
            if one.line in keys
            else (f":{one.line.lower()}", "", one.line)
            for one in activity.shortcuts()
            if one.tip is not None
        ]
        command: Tip = (":", "command", None)
        if not activity.cell_verbs:
            return [*offered, command]
        first = [("hjkl", "move", None), *self.verb_tips("d", "f"), ("?", "keys", None)]
        return [*first, *offered, ("w", "next", None), command]

    def hotkeys(self) -> dict[str, str]:
        keys = super().hotkeys()
        return keys | {key: keys[arrow] for key, arrow in _ARROW_FOR.items() if arrow in keys}

    def is_idle(self) -> bool:
        return super().is_idle() and not self._is_typing

    def prompt(self) -> str:
        return f"{super().prompt()}{':' if self._is_typing else self._count or ''}"

    def submit(self, *lines: str, is_click: bool = False) -> None:
        self._is_typing, activity = False, self.sitting.activity
        commands = [line.strip().removeprefix(":") for line in lines]
        super().submit(
            *(
                "QUIT" if command in _WAYS_OUT else command if line.startswith(":") else line
                for line, command in zip(lines, commands, strict=True)
            ),
            is_click=is_click,
        )
        if self.sitting.activity is not activity:
            self._route, self._repeated = [], []

    def show(self, reply: Reply) -> None:
        """The cursor is in sight from the outset."""
        activity, is_new = self.sitting.activity, not self.cursor and not self._route
        super().show(reply)
        if (
            is_new
            and reply.picture
            and not (reply.picture.spotlight and reply.picture.spotlight.target)
        ):
            self.cursor = activity.focus or (0, 0)

    def _wants_text(self) -> bool:
        """At a menu, or while a position is typed in, keys are text."""
        activity = self.sitting.activity
        return not (activity.picture or activity.is_paused)

    def _press(self, key: str) -> None:
        count, self._count = self._count, None
        after_g, self._after_g = self._after_g, False
        shown = [one.line for one in self.sitting.activity.shortcuts() if one.tip is not None]
        offered = {_OFFERED[line]: line for line in shown if line in _OFFERED}
        if is_digits(key) and (count or key != "0"):
            self._count = min(10 * (count or 0) + int(key), MAX_SIDE)
        elif key == "g" and not after_g:
            self._count, self._after_g = count, True
        elif key == ":":
            self._is_typing = True
        elif key in ("?", "H"):
            is_game = "undo" in self.sitting.activity.commands.by_name
            acting = [row for row in _ACTING if is_game or row not in _ONLY_IN_A_GAME]
            self.show(Reply(Table("Moving", _MOVING), Table("Acting", acting)))
        elif line := _LINES.get(key) or offered.get(key):
            self.submit(line)
        elif key.isupper() and key not in _CAPITAL_MOTIONS:
            # Replies name commands in capitals, as in `UF 3 4`. As keys, those would dig elsewhere.
            self._is_typing = True
            self.buffer.insert_text(key)
        elif key == "q":
            self.show(Reply("Type :q and Enter to leave."))
        elif not self.has_board():
            self.submit("")
        elif key == "z":
            self.submit(f"SCROLL {typed(self.cursor_or_focus())}")
        elif key == ".":
            self._route = []
            for repeated in self._repeated:
                self._move_or_act(*repeated)
        else:
            self._route = [*self._route[-_LONGEST_ROUTE:], (key, count)]
            self._move_or_act(key, count)
            if key in _GESTURES:
                self._repeated, self._route = self._route, []

    def on_enter_key(self) -> None:
        if not self.read_on():
            self._press("d")

    def _move_or_act(self, key: str, count: int | None) -> None:
        picture = self.sitting.activity.picture
        if key in _GESTURES:
            self.at_cursor(_GESTURES[key])
        elif picture and (
            cell := vi_motion(key, count, picture.grid, picture.cells, self.cursor_or_focus())
        ):
            self.move_cursor(cell)

    def _bind_vi_keys(self) -> None:
        keys, buffer, on_line = self.keys, self.buffer, has_focus(DEFAULT_BUFFER)
        normal = on_line & Condition(lambda: self.is_idle() and not self._wants_text())
        typing = on_line & Condition(lambda: self._is_typing)
        letter_for = {arrow: letter for letter, arrow in _ARROW_FOR.items()} | {"c-i": "w"}

        def leave_line(event: KeyPressEvent) -> None:
            self._is_typing, self._count = False, None
            self.sitting.activity.cancel()
            buffer.reset()

        keys.add(Keys.Any, filter=normal)(lambda event: self._press(event.data))
        for key in letter_for:
            keys.add(key, filter=normal & Condition(self.has_board))(
                lambda event: self._press(letter_for[event.key_sequence[0].key])
            )
        keys.add("c-r", filter=normal)(lambda event: self.submit("REDO"))
        keys.add("escape", filter=on_line, eager=True)(leave_line)
        keys.add("c-c", filter=typing)(leave_line)
        for key in "backspace", "enter":
            keys.add(key, filter=typing & Condition(lambda: not buffer.text))(leave_line)


def _beside(grid: Grid, cells: Cells, faces: bytes, others: bytes) -> list[Index]:
    return grid.indexes(lanes_showing(cells, faces) & grid.spread(lanes_showing(cells, others)))


def frontier_cells(grid: Grid, cells: Cells) -> list[Index]:
    """The hidden, unflagged cells that touch a number."""
    return _beside(grid, cells, DIGGABLE, NUMBERS)


def open_numbers(grid: Grid, cells: Cells) -> list[Index]:
    """The numbers that still touch a hidden, unflagged cell."""
    return _beside(grid, cells, NUMBERS, DIGGABLE)


def jumped(grid: Grid, cell: Cell, stops: list[Index], count: int) -> Cell:
    """So many ``stops`` on in reading order, or back if ``count`` is negative. It wraps round."""
    if not stops:
        return cell
    index = grid.index(cell)
    here = bisect_right(stops, index) - 1 if count > 0 else bisect_left(stops, index)
    return grid.cell(stops[(here + count) % len(stops)])


def vi_motion(key: str, count: int | None, grid: Grid, cells: Cells, cell: Cell) -> Cell | None:
    """Where a vi key, typed after ``count``, moves the cursor. None if it is no motion."""
    (row, col), times = cell, count or 1
    if key in _ARROW_FOR:
        rows, cols = ARROWS[_ARROW_FOR[key]]
        return stepped(grid, cell, rows * times, cols * times)
    if key in ("w", "b"):
        return jumped(grid, cell, frontier_cells(grid, cells), times if key == "w" else -times)
    if key in ("e", "E"):
        return jumped(grid, cell, open_numbers(grid, cells), times if key == "e" else -times)
    places = {
        "0": (row, 0),
        "^": (row, 0),
        "$": (row, grid.width),
        "|": (row, times - 1),
        "g": (times - 1, col),
        "G": ((count or grid.height) - 1, col),
    }
    return on_board(grid, places[key]) if key in places else None
