"""Counting a position again with one more thing known. Only the parts it touches are swept."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.solver.analysis import Analysis
from sweeper.solver.combine import Odds, combine
from sweeper.solver.count import Sweep
from sweeper.solver.deduce import Clue
from sweeper.solver.errors import Budget

#: How likely something is, and the odds if it turns out so.
Outcome = tuple[float, Odds]


def if_dug(analysis: Analysis, cell: int, near: Sequence[int], budget: Budget) -> list[Outcome]:
    """An outcome for each number that ``cell`` may show. ``near`` is its unknown neighbours."""
    return _outcomes(analysis, [(0, (cell,))], near, budget)


def chance_that(analysis: Analysis, clues: Sequence[Clue], budget: Budget) -> float:
    """The chance that all of ``clues``, which speak of unknown cells, hold as well."""
    return sum(likelihood for likelihood, _ in _outcomes(analysis, clues, (), budget))


def _outcomes(
    analysis: Analysis, supposed: Sequence[Clue], watched: Sequence[int], budget: Budget
) -> list[Outcome]:
    assert analysis.odds and analysis.odds.layouts
    touched = {cell for _, cells in supposed for cell in cells}.union(watched)
    clues, others = list(supposed), []
    for part, tally in zip(analysis.parts, analysis.odds.tallies, strict=True):
        if all(map(touched.isdisjoint, tally.groups)):
            others.append(tally)
        else:
            clues += part
    free = analysis.free_count - len(touched.difference(analysis.chances))
    found = []
    for tally in Sweep(tuple(clues), budget, watched).tallies():
        budget.spend(len(analysis.chances))
        odds = combine([tally, *others], free, analysis.bombs_left, budget)
        if odds and odds.layouts:
            found.append((odds.layouts / analysis.odds.layouts, odds))
    return found
