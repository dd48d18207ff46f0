"""What is said once a game is over: a win's figures, and whether each bomb was avoidable."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Deal, bbbv_solved
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.engine.position import Position
from sweeper.session.reply import Ending
from sweeper.text import minutes, plural

_MOST_VERDICTS = 3


class Figures(NamedTuple):
    """How well a finished game was played. The rates count only the 3BV that was solved."""

    seconds: float
    bbbv: int
    solved: int
    clicks: int

    @classmethod
    def of(cls, game: GameState) -> Figures:
        layout = game.board.layout
        clicks = game.standing.clicks + bool(game.deal.start)  # 3BV counts the start cell too.
        solved = bbbv_solved(layout, game.board.cells)
        return cls(game.elapsed / 1000, layout.bbbv.digs, solved, clicks)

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
    blasts, lost = history.detonations(_MOST_VERDICTS), history.game.standing.reason == "bomb"
    sentences = [
        _verdict(cell, before, history.game.deal, fatal=lost and number == len(blasts))
        for number, (cell, before) in enumerate(blasts, 1)
    ]
    if history.game.deal.is_fair_or_cruel:
        from sweeper.session.fair_play import interventions

        sentences += interventions(history.game)
    if history.game.standing.state == "won" and history.game.started:
        of = Figures.of(history.game)
        sentences.append(
            Ending(f"Time {of.seconds:.1f} s, {of.size}, {of.speed}, {of.efficiency}.")
        )
    return sentences


def share_lines(history: History) -> list[str]:
    """The first result of a daily board, in words that give nothing of the board away."""
    first = history.until_first_result()
    game = first.game
    result = {"won": "Won in", "lost": "Lost after"}.get(game.standing.state, "Gave up after")
    return [
        f"sweeper daily {game.deal.daily}, grade {game.deal.grade}",
        f"{result} {minutes(game.seconds)}, {plural(game.board.detonated, 'mistake')}, "
        f"{'with' if first.assisted else 'no'} help",
    ]


def _verdict(cell: Cell, before: Position, deal: Deal, *, fatal: bool) -> str:
    from sweeper.coach.review import in_words, judge

    verdict = judge(before, cell, fair_or_cruel=deal.is_fair_or_cruel)
    blame = "A mistake: " if verdict.kind == "needless" else "Bad luck: " if verdict.exact else ""
    return blame * fatal + in_words(cell, verdict)
