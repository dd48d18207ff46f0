"""The verdict on a dig, as programs get it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from sweeper.coach.patterns import Pattern
from sweeper.coach.review import verdict_in
from sweeper.coach.running_judge import RunningJudge
from sweeper.coach.wording import PROTECTED
from sweeper.engine.cells.grid import COVERED, Cell
from sweeper.engine.moves import IllegalMoveError, MalformedMoveError, Move, as_cell
from sweeper.engine.view import View, position_of
from sweeper.solver.analysis import Analysis, analyse


@dataclass(frozen=True)
class Judgement:
    """What :func:`judge` returns, and what a game's review has for each dig."""

    move: Move
    verdict: Literal["certain", "forced", "needless"]
    bomb_chance: float
    exact: bool
    pattern: Pattern | None
    explanation: str
    #: Only in a review: the seconds on the clock, and those since the move before.
    time: float | None = field(default=None, compare=False, repr=False)
    pause: float | None = field(default=None, compare=False, repr=False)


def judge(view: View, cell: Cell | Move | str) -> Judgement:
    """Whether a dig is proved, a forced guess or a needless risk, as a review would say.

    >>> found = judge(View.from_rows(["###", "121"], bombs=2), (0, 0))
    >>> found.verdict, found.bomb_chance, found.pattern
    ('needless', 1.0, '1-2-1')
    """
    position, move = position_of(view), as_dig(cell)
    if move.cell not in position.grid:
        raise IndexError(f"{move.cell} is off the {position.grid} board")
    return judgement_on(analyse(position), move)


def as_dig(given: Any) -> Move:
    """From a cell, which may be a list, or from a move or its text."""
    move = Move.parse(given) if isinstance(given, str) else given
    if not isinstance(move, Move):
        move = Move("dig", as_cell(move))
    if move.action != "dig":
        raise MalformedMoveError(f"Only a dig is judged, not {move}.")
    return move


def judgement_on(analysis: Analysis, dig: Move) -> Judgement:
    """The ``dig`` must be on the board."""
    position = analysis.position
    if ord(position.face(dig.cell)) not in COVERED:
        raise IllegalMoveError(f"{dig} cannot be judged: its cell is not hidden.")
    if position.first_dig != "any":
        return Judgement(dig, "certain", 0.0, True, None, PROTECTED)
    verdict = verdict_in(analysis, dig.cell)
    pattern, explanation = RunningJudge(position).reasons(dig.cell, verdict)
    return Judgement(dig, verdict.kind, verdict.chance, verdict.exact, pattern, explanation)
