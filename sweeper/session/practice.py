"""What a drill and a lesson have in common: a small board, with a move to find on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.grid import KNOWN_BOMBS, OPEN, Cell
from sweeper.engine.moves import typed
from sweeper.engine.position import Position
from sweeper.session.reply import Aside, Chip, Part, Picture, Reply, Shortcut
from sweeper.session.sitting import Activity, Gesture, Sitting
from sweeper.storage import practice
from sweeper.storage.database import StorageError

Outcome = Literal["right", "wrong", "shown"]

_VERDICTS = {"right": ("Right!", "banner-won"), "wrong": ("Not right.", "banner-lost")}


class Practice(Activity):
    """A subclass has a method for each command of its section in the table."""

    hotkeys: ClassVar = {"c-c": "QUIT"}

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.outcome: Outcome | None = None  # How the last answer was marked.
        self._bombs_left = 0

    def go_on(self) -> Reply:
        """The next question, or the end."""
        raise NotImplementedError

    def question(self) -> Reply:
        raise NotImplementedError

    def page(
        self,
        position: Position,
        parts: Sequence[str | Part],
        lit: Spotlight | None = None,
        outcome: Outcome | None = None,
    ) -> Reply:
        self.outcome = outcome
        self._bombs_left = position.bombs - sum(map(position.cells.count, b"F" + KNOWN_BOMBS))
        picture = Picture(position.grid, position.cells, spotlight=lit, is_puzzle=True)
        reply = Reply(*parts, picture=picture)
        return reply.after(Aside(_VERDICTS[outcome][0])) if outcome in _VERDICTS else reply

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to do on this board."""
        return self.outcome in ("right", "shown")

    def next(self) -> Reply:
        return self.go_on() if self.is_settled else self.run("SKIP")

    def on_enter(self) -> Reply:
        return self.go_on() if self.is_settled else self.question()

    def obey(self, line: str) -> Reply:
        if self.outcome == "wrong":  # That verdict was on an earlier line.
            self.outcome = None
        return super().obey(line)

    @property
    def news_due(self) -> float | None:
        """A script goes on at once, where a player presses Enter."""
        return 0 if self.is_settled and not self.sitting.at_terminal else None

    def tick(self, milliseconds: int) -> Reply | None:
        return None if self.news_due is None else self.go_on()

    def help(self) -> Reply:
        return Reply(
            "Type a row and a column, such as 3 4, to dig. F 3 4 flags. NUDGE says where to look, "
            "SHOW gives an answer, and SKIP gives this one up."
        )

    def chips(self) -> list[Chip]:
        chips = [Chip(f"bombs left {self._bombs_left}", sign="bombs", short=str(self._bombs_left))]
        return [*chips, Chip(*_VERDICTS[self.outcome])] if self.outcome in _VERDICTS else chips

    def status(self) -> list[str]:
        return [f"bombs left {self._bombs_left}"]

    def shortcuts(self) -> Sequence[Shortcut]:
        if self.is_settled:
            again = Shortcut("RETRY", "Retry", "this one")
            return [Shortcut("", "Next", "goes on"), again, *super().shortcuts()]
        helpers = [
            Shortcut("NUDGE", "Nudge", "for help"),
            Shortcut("SHOW", "Show", "the answer"),
            Shortcut("SKIP", "Skip", ""),
        ]
        return [*helpers, *super().shortcuts()]

    @property
    def cell_verbs(self) -> Sequence[str]:
        return () if self.is_settled else ("dig", "flag")

    def line_for(self, cell: Cell, gesture: Gesture) -> str | None:
        if self.is_settled:
            return ""
        if gesture == "mark" and self.picture and self.picture.cells[self.grid.index(cell)] in OPEN:
            return None  # It may be the start of a chord.
        return f"F {typed(cell)}" if gesture in ("mark", "flag") else typed(cell)


class Stop(Practice):
    """A lesson, or a board of the journey. It is told how to go on to the one after it."""

    def __init__(self, sitting: Sitting, go_on: Callable[[], Reply]) -> None:
        super().__init__(sitting)
        self._go_on = go_on

    def go_on(self) -> Reply:
        return self._go_on()

    def store_as_done(self, *names: str) -> list[str]:
        """It returns any notice."""
        try:
            if self.sitting.games.are_stored:
                with self.sitting.games.database as database:
                    for name in names:
                        practice.finish_lesson(database, name)
        except StorageError as error:
            return [f"{error} Your place is not kept."]
        return []

    def last_words(self) -> list[str]:
        return ["sweeper learn goes on with the first lesson or board not done."]

    def shortcuts(self) -> Sequence[Shortcut]:
        return [*super().shortcuts(), Shortcut("LESSONS", "Lessons", "")]
