"""What is said once a game is over: a win's figures, and whether each bomb was avoidable."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.grid import Cell, label
from sweeper.engine.cells.regions import bbbv_left
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.engine.position import Position
from sweeper.session.reply import Ending
from sweeper.text import percent

_MOST_VERDICTS = 3


class Figures(NamedTuple):
    """How well a finished game was played. The rates count only the 3BV that was solved."""

    seconds: float
    bbbv: int
    solved: int
    clicks: int

    @classmethod
    def of(cls, game: GameState) -> Figures:
        board = game.board
        total = board.layout.bbbv.digs
        left = 0 if board.cleared else bbbv_left(game.grid, board.layout.truth, board.cells).digs
        clicks = game.standing.clicks + bool(game.deal.start)  # 3BV counts the start cell too.
        return cls(game.elapsed / 1000, total, max(0, total - left), clicks)

    @property
    def speed(self) -> str:
        return f"3BV/s {f'{self.solved / self.seconds:.2f}' if self.seconds else '-'}"

    @property
    def efficiency(self) -> str:
        return f"efficiency {f'{self.solved / self.clicks:.0%}' if self.clicks else '-'}"

    @property
    def size(self) -> str:
        return f"3BV {self.bbbv}{f' ({self.solved} solved)' if self.solved < self.bbbv else ''}"


def epilogue(history: History) -> list[str]:
    sentences = [_verdict(cell, before) for cell, before in history.detonations(_MOST_VERDICTS)]
    if history.game.standing.state == "won" and history.game.started:
        of = Figures.of(history.game)
        sentences.append(
            Ending(f"Time {of.seconds:.1f} s, {of.size}, {of.speed}, {of.efficiency}.")
        )
    return sentences


def _verdict(cell: Cell, position: Position) -> str:
    from sweeper.coach.review import judge

    verdict = judge(position, cell)
    chance = f"{'' if verdict.exact else 'an estimated '}{percent(verdict.chance)}"
    if verdict.safe:
        what = "provably a bomb" if verdict.chance == 1 else f"a needless risk ({chance})"
        return f"{label(cell)} was {what}, and {label(verdict.safe)} was provably safe."
    if verdict.chance == 1:
        return f"{label(cell)} was provably a bomb, though no cell was provably safe."
    if verdict.exact:
        return f"{label(cell)} was a forced guess ({chance}): no cell was provably safe."
    return f"{label(cell)} was a guess ({chance}) in a position too complex to count."
