"""Conditional chances: the odds that would hold if more were known.

Only the components that the news touches are counted again.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.analysis import Analysis, count_component
from sweeper.solver.counting.combine import Odds, combine
from sweeper.solver.counting.components import Component, Constraint
from sweeper.solver.counting.counter import LayoutCounter, Tally
from sweeper.solver.errors import Budget, TooComplexError


class Outcome(NamedTuple):
    """A position as it may be after some digs."""

    likelihood: float  # That they are all safe, and show these numbers.
    dug: tuple[Index, ...]
    components: list[Component]  # The first is all that the last dig touched.
    odds: Odds

    @classmethod
    def of_no_dig(cls, analysis: Analysis) -> Outcome:
        assert analysis.odds
        return cls(1.0, (), analysis.components, analysis.odds)


def if_dug(
    analysis: Analysis, before: Outcome, cell: Index, near: Sequence[Index], budget: Budget
) -> list[Outcome]:
    """An outcome for each number that ``cell`` may show. ``near`` is its unknown neighbours."""
    assert before.odds.layouts
    touched = {cell, *near}
    joined: Component = ((0, (cell,)),)  # That the cell is safe, and all that it touches.
    components, tallies = [], []
    for component, tally in zip(before.components, before.odds.tallies, strict=True):
        if all(map(touched.isdisjoint, tally.groups)):
            components.append(component)
            tallies.append(tally)
        else:
            joined += component
    from_interior = touched.difference(*[cells for _, cells in joined[1:]])
    interior = before.odds.interior_count - len(from_interior)
    found = []
    for bombs, tally in LayoutCounter(joined, budget, near).tallies().items():
        budget.spend(len(analysis.chances))
        if odds := combine([tally, *tallies], interior, analysis.bombs_left, budget):
            if not odds.layouts:
                raise TooComplexError
            shown = (*joined, (bombs, tuple(near)))
            likelihood = before.likelihood * (odds.layouts / before.odds.layouts)
            found.append(Outcome(likelihood, (*before.dug, cell), [shown, *components], odds))
    return found


class JointChances:
    """The chance that several unknown cells are each a bomb, or not, all at once."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        assert analysis.odds and analysis.odds.layouts
        self._analysis, self._budget = analysis, budget
        self._tallies, self._layouts = analysis.odds.tallies, analysis.odds.layouts
        self._component_of = {
            cell: number
            for number, tally in enumerate(self._tallies)
            for group in tally.groups
            for cell in group
        }

    def of(self, supposed: Mapping[Index, bool]) -> float:
        analysis = self._analysis
        interior, bombs = analysis.interior_count, analysis.bombs_left
        by_component: dict[int, list[Constraint]] = {}
        for cell, is_bomb in supposed.items():
            if (number := self._component_of.get(cell)) is not None:
                by_component.setdefault(number, []).append((int(is_bomb), (cell,)))
            else:
                interior -= 1
                if is_bomb:
                    bombs -= 1
        tallies = list(self._tallies)
        self._budget.spend(len(tallies))
        for number, constraints in by_component.items():
            tally, steps = count_component((*analysis.components[number], *constraints))
            self._budget.spend(steps)
            if not isinstance(tally, Tally):
                return 0.0
            tallies[number] = tally
        odds = combine(tallies, interior, bombs, self._budget)
        return odds.layouts / self._layouts if odds and odds.layouts else 0.0
