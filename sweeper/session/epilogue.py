"""What is said once a game is over: a win's figures, and whether each bomb was avoidable."""

from __future__ import annotations

from sweeper.engine.cells.grid import Cell, label
from sweeper.engine.cells.regions import bbbv_left
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.engine.position import Position
from sweeper.text import percent

_MOST_VERDICTS = 3


def epilogue(history: History) -> list[str]:
    sentences = [_verdict(cell, position) for cell, position in history.detonations(_MOST_VERDICTS)]
    if history.game.standing.state == "won" and history.game.started:
        sentences.append(_figures(history.game))
    return sentences


def _figures(game: GameState) -> str:
    """A win by flags leaves cells covered, so the rates count only the 3BV that was solved."""
    board = game.board
    clicks = game.standing.clicks + bool(game.deal.start)  # 3BV counts the start cell too.
    total = board.layout.bbbv.digs
    solved = (
        total
        if board.cleared
        else max(0, total - bbbv_left(game.grid, board.layout.truth, board.cells).digs)
    )
    seconds = game.elapsed / 1000
    return (
        f"Time {seconds:.1f} s, 3BV {total}{f' ({solved} solved)' if solved < total else ''}, "
        f"3BV/s {f'{solved / seconds:.2f}' if seconds else '-'}, "
        f"efficiency {f'{solved / clicks:.0%}' if clicks else '-'}."
    )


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
