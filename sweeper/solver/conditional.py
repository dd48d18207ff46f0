"""Conditional chances: the odds that would hold if one more thing were known.

Only the components that the new constraint touches are counted again.
"""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.analysis import Analysis
from sweeper.solver.budget import Budget
from sweeper.solver.counting.combine import Odds, combine
from sweeper.solver.counting.components import Constraint
from sweeper.solver.counting.counter import LayoutCounter

#: How likely something is, and the odds if it turns out so.
Outcome = tuple[float, Odds]


def if_dug(analysis: Analysis, cell: Index, near: Sequence[Index], budget: Budget) -> list[Outcome]:
    """An outcome for each number that ``cell`` may show. ``near`` is its unknown neighbours."""
    return _outcomes(analysis, [(0, (cell,))], near, budget)


def chance_that(analysis: Analysis, constraints: Sequence[Constraint], budget: Budget) -> float:
    """The chance that all of ``constraints``, which speak of unknown cells, hold as well."""
    return sum(likelihood for likelihood, _ in _outcomes(analysis, constraints, (), budget))


def _outcomes(
    analysis: Analysis, supposed: Sequence[Constraint], watched: Sequence[Index], budget: Budget
) -> list[Outcome]:
    assert analysis.odds and analysis.odds.layouts
    touched = {cell for _, cells in supposed for cell in cells}.union(watched)
    constraints, others = list(supposed), []
    for component, tally in zip(analysis.components, analysis.odds.tallies, strict=True):
        if all(map(touched.isdisjoint, tally.groups)):
            others.append(tally)
        else:
            constraints += component
    interior = analysis.interior_count - len(touched.difference(analysis.chances))
    found = []
    for tally in LayoutCounter(tuple(constraints), budget, watched).tallies():
        budget.spend(len(analysis.chances))
        odds = combine([tally, *others], interior, analysis.bombs_left, budget)
        if odds and odds.layouts:
            found.append((odds.layouts / analysis.odds.layouts, odds))
    return found
