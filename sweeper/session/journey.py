"""The activity of clearing one board of the journey, by proved moves alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sweeper.coach import advice
from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.grid import DIGGABLE, FLAG, OPEN, Cell, label
from sweeper.engine.moves import Action, Move, typed
from sweeper.engine.play.legality import check_move
from sweeper.engine.play.turn import Standing
from sweeper.session.advice import explained_plainly
from sweeper.session.game.words import about
from sweeper.session.practice import Outcome, Stop
from sweeper.session.reply import Chip, Part, Reply
from sweeper.session.sitting import Sitting
from sweeper.text import listed, plural
from sweeper.training.journey import JOURNEY, Stage
from sweeper.training.puzzle import mark
from sweeper.training.tasks import position_of

_TAKES = {
    "basic": "One number at a time is enough.",
    "pairs": "Somewhere it takes two numbers together.",
    "deep": "Somewhere it takes three numbers or more, or the count of bombs.",
    "evil": "It takes three numbers or more, or the count of bombs, again and again.",
}
_RULE = "Clear the board. Make only moves that you can prove: a guess is wrong, however lucky."


class Journeying(Stop):
    """A wrong move is not made, so every flag on the board is proved, and so is every chord."""

    kind = "journey"

    def __init__(self, sitting: Sitting, stage: Stage, go_on: Callable[[], Reply]) -> None:
        super().__init__(sitting, go_on)
        self._stage, self._board = stage, stage.opened()
        self._mistakes = self._nudges = 0  # The nudges are those since the last move.
        self._had_help = False

    @property
    def title(self) -> str:
        place = JOURNEY.index(self._stage) + 1
        return f"Journey, board {place} of {len(JOURNEY)}: {self._stage.title}"

    def greet(self) -> Reply:
        return self.question()

    def question(self) -> Reply:
        return self._page([_RULE, _TAKES[self._stage.grade]])

    def help(self) -> Reply:
        return Reply(
            "3 4 digs, or digs round a number that has its flags. F 3 4 flags. NUDGE says where to "
            "look, SHOW gives a move, RETRY begins again, and SKIP goes on to the next board.",
            *about(self.grid.topology),
        )

    def retry(self) -> Reply:
        return self.sitting.enter(Journeying(self.sitting, self._stage, self._go_on))

    def skip(self) -> Reply:
        return self.go_on()

    def nudge(self) -> Reply:
        if self.is_settled:
            return self._cleared()
        found = advice.nudge(position_of(self._board), name_it=self._nudges > 0)
        self._nudges, self._had_help = self._nudges + 1, True
        return self._page([found.explanation], found.spotlight)

    def show(self) -> Reply:
        if self.is_settled:
            return self._cleared()
        found, self._had_help = advice.next_move(position_of(self._board)), True
        assert found.move and found.proof
        line = typed(found.move.cell) if found.move.action == "dig" else found.move
        return self._page([f"One move is {line}.", explained_plainly(found.proof)], found.spotlight)

    def move(self, action: Action, cell: Cell) -> Reply:
        board, index = self._board, self.grid.index(cell)
        if self.is_settled:
            return self._cleared()
        self.focus = cell
        if action == "chord" or (action == "dig" and board.cells[index] in OPEN):
            check_move(Move("chord", cell), board, Standing(lives=1, deadline=None))
            return self._dig(board.neighbours(index, DIGGABLE), f"Dug round {label(cell)}.")
        is_right, reason = mark(position_of(board), Move(action, cell))
        if not is_right:
            self._mistakes += 1
            why = explained_plainly(reason.proof) if reason.proof else reason.explanation
            return self._page([why, "That move is not made."], reason.spotlight, "wrong")
        if action == "dig":
            return self._dig([index], f"Dug {label(cell)}.")
        board.put(index, FLAG)
        self._nudges = 0
        return self._page([f"Flagged {label(cell)}."])

    def _dig(self, indexes: Sequence[int], done: str) -> Reply:
        board, self._nudges = self._board, 0
        for index in indexes:
            if board.cells[index] in DIGGABLE:
                board.open(index)
        if not board.cleared:
            return self._page([done])
        for index in board.layout.bomb_indexes:
            board.put(index, FLAG)
        is_perfect = not (self._mistakes or self._had_help)
        names = [self._stage.name, *([self._stage.perfect_name] if is_perfect else [])]
        return self._cleared().add(*self.store_as_done(*names))

    def _cleared(self) -> Reply:
        flaws = [plural(self._mistakes, "mistake")] if self._mistakes else []
        flaws += ["help"] if self._had_help else []
        words = f"Cleared, with {listed(flaws)}." if flaws else "Cleared, and perfect!"
        return self._page([words], outcome="right")

    def chips(self) -> list[Chip]:
        return [*super().chips(), Chip(f"mistakes {self._mistakes}")]

    def status(self) -> list[str]:
        return [*super().status(), f"mistakes {self._mistakes}"]

    def _page(
        self,
        parts: Sequence[str | Part],
        lit: Spotlight | None = None,
        outcome: Outcome | None = None,
    ) -> Reply:
        return self.page(position_of(self._board), parts, lit, outcome)
