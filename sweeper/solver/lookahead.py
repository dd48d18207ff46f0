"""Judging a guess by the position that it leaves.

A guess scores its chance of surviving both itself and the next move, with a bonus for turning up
safe cells. The constants were tuned on expert.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sweeper.solver.analysis import Analysis
from sweeper.solver.combine import combine
from sweeper.solver.count import Sweep
from sweeper.solver.errors import Budget, TooComplexError

_CUTOFF = 0.9  # A cell must be at least this many times as safe as the safest.
_PROGRESS_BONUS = 0.1
_DEAD_END = 0.4  # The chance that a safe cell leads nowhere.
_MOST_CHOICES = 40

#: A chance of a bomb, and the cells that have it.
_Risks = list[tuple[float, Sequence[int]]]


def look_ahead(analysis: Analysis, choices: list[tuple[float, int]], budget: Budget) -> int:
    """The best of ``choices``, which are cells after their chance of a bomb, safest first."""
    unknown = analysis.grid.unpack(analysis.known.unknown)
    dead = _dead_cells(analysis, unknown)
    best, best_score, floor = choices[0][1], 0.0, 0.0
    with suppress(TooComplexError):
        for chance, cell in choices[:_MOST_CHOICES]:
            safety = 1 - chance
            if safety < floor or safety * (1 + _PROGRESS_BONUS) <= best_score:
                break
            if (
                cell in dead
                or len(outcomes := list(_outcomes(analysis, unknown, cell, budget))) < 2
            ):
                continue
            floor = floor or _CUTOFF * safety
            if (score := _score(outcomes, dead)) > best_score:
                best, best_score = cell, score
    return best


def _dead_cells(analysis: Analysis, unknown: bytes) -> set[int]:
    """Cells that can tell nothing, since a number already counts the bombs round them."""
    counted = {cells for _, cells in analysis.clues.values()}
    dead = set()
    for cell in analysis.chances:
        near = tuple([cell + step for step in analysis.grid.offsets if unknown[cell + step]])
        if not near or near in counted or tuple(sorted((*near, cell))) in counted:
            dead.add(cell)
    return dead


def _score(outcomes: list[tuple[float, _Risks]], dead: set[int]) -> float:
    survival = progress = 0.0
    for likelihood, risks in outcomes:
        safe, next_risk = 0, 1.0
        for risk, cells in risks:
            if risk < next_risk and not dead.issuperset(cells):
                if risk:
                    next_risk = risk
                else:
                    safe += len(cells)
        stuck = _DEAD_END**safe
        survival += likelihood * (1 - stuck * next_risk if next_risk < 1 else 1)
        progress += likelihood * (1 - stuck if next_risk < 1 else 1)
    # Rounded, so that the last bit of a float cannot choose between equals.
    return round(survival * (1 + _PROGRESS_BONUS * progress), 10)


def _outcomes(
    analysis: Analysis, unknown: bytes, cell: int, budget: Budget
) -> Iterator[tuple[float, _Risks]]:
    """For each number that ``cell`` may show: how likely that is, and the risks it leaves."""
    assert analysis.odds and analysis.odds.layouts
    near = [cell + step for step in analysis.grid.offsets if unknown[cell + step]]
    touched = {cell, *near}
    clues, others = [], []
    for part, tally in zip(analysis.parts, analysis.odds.tallies, strict=True):
        if all(map(touched.isdisjoint, tally.groups)):
            others.append(tally)
        else:
            clues += [(need, tuple([at for at in cells if at != cell])) for need, cells in part]
    free = analysis.free_count - len(touched.difference(analysis.chances))
    for tally in Sweep(tuple(clues), budget, near).tallies():
        budget.spend(len(analysis.chances))
        odds = combine([tally, *others], free, analysis.bombs_left, budget)
        if odds and odds.layouts:
            # The free cells have no indexes to hand, so each stands as 0, which is no cell's.
            risks: _Risks = [*odds.groups(), (odds.free_chance, [0] * min(free, 8))]
            yield odds.layouts / analysis.odds.layouts, risks
