"""Unavoidable guesses: those that nothing dug elsewhere can ever settle.

Their risk has to be run at some time. So a bot takes them first, which costs nothing and may tell
something. And a player is not to blame for taking one while some cell is provably safe.

Two tests can show that digging the safe cells could not change a guess's risk. The first is local,
so it works on a board of any size. It looks for a *pocket*: undecided cells that always hold the
same count of bombs, and that no number outside them can ever tell anything about. The two cells in
this corner are one:

>>> from sweeper.engine.position import Position
>>> position = Position.from_rows(["#1.#", "#31#", "**##"], bombs=3)
>>> analysis, grid = Analysis(position).solve(), position.grid
>>> sorted(map(grid.cell, pocket_round(analysis, grid.index((0, 0)))))
[(0, 0), (1, 0)]

The second tries every number that the safe cells may show, and the cells that those prove in turn.
It is exact, but can finish only where few such cells are left, as at the end of a game.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction

from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import COVERED, OPEN
from sweeper.solver.analysis import COMPONENT_STEPS, Analysis
from sweeper.solver.counting.components import Component
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.errors import Budget, ImpossiblePositionError, TooComplexError
from sweeper.solver.guessing.endgame import best_dig


def unavoidable_fifty_fifty(analysis: Analysis) -> Index | None:
    """A cell of a pattern with two solutions that give every cell outside it the same number."""
    bombs = {cell for cell, chance in analysis.chances.items() if chance == 1}
    known, around = analysis.known, analysis.grid.around
    # A witness is a cell that shows a number, or may yet show one.
    witnesses = analysis.grid.unpack(known.numbers | known.safe | analysis.in_doubt())

    def hidden_from_all(one: Collection[Index], other: Collection[Index]) -> bool:
        """Whether bombs on ``one`` and bombs on ``other`` look the same to every witness."""
        balance = Counter(near for cell in one for near in around(cell))
        balance.subtract(near for cell in other for near in around(cell))
        return not any(
            count and witnesses[cell] and cell not in one and cell not in other
            for cell, count in balance.items()
        )

    partners: dict[Index, list[Index]] = {}
    for component in analysis.components:
        for need, cells in component:
            rest = [cell for cell in cells if cell not in bombs]
            if len(rest) == 2 and need == len(cells) - 1:
                partners.setdefault(rest[0], []).append(rest[1])
                partners.setdefault(rest[1], []).append(rest[0])
    while partners:
        # Along a chain of two-cell, one-bomb numbers, bombs and safe cells alternate.
        first = next(iter(partners))
        chain, sides = [first], {first: True}
        for cell in chain:
            for partner in partners.pop(cell):
                if partner not in sides:
                    sides[partner] = not sides[cell]
                    chain.append(partner)
        one = {cell for cell in chain if sides[cell]}
        other = set(chain) - one
        if len(one) == len(other) and hidden_from_all(one, other):
            return first
    return None


def walled_off(analysis: Analysis, most_layouts: int, budget: Budget) -> Index | None:
    """The best dig in a component with a fixed count of bombs and no unknown cell beside it."""
    assert analysis.odds
    grid = analysis.grid
    unknown = grid.unpack(analysis.known.unknown)
    for component, tally in zip(analysis.components, analysis.odds.tallies, strict=True):
        if len(tally.ways) > 1 or not 1 < tally.ways[0] <= most_layouts:
            continue
        cells = {cell for group in tally.groups for cell in group}
        if all(near in cells or not unknown[near] for cell in cells for near in grid.around(cell)):
            layouts = LayoutCounter(component, budget).layouts(1 << tally.fewest)
            if found := best_dig(grid, layouts, sorted(cells), budget):
                return found[0]
    return None


_LARGEST_POCKET = 64  # Cells.
_SEARCH_STEPS = 200_000
_STEPS_TO_SOLVE = 500  # For any position, and one more for each of its cells.


def pocket_round(analysis: Analysis, cell: Index) -> set[Index]:
    """The pocket that holds an undecided cell. Empty if none was found."""
    with suppress(TooComplexError):
        return _PocketSearch(analysis).grow(cell)
    return set()


class _PocketSearch:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._budget = Budget(COMPONENT_STEPS)
        self._component_of = {
            cell: component
            for component in analysis.components
            for _, cells in component
            for cell in cells
        }

    def grow(self, first: Index) -> set[Index]:
        """Take in each cell whose chance depends on the pocket, or whose number would tell of it.

        Only an undecided cell of the frontier can be taken in, so any other ends the search.
        """
        pocket: set[Index] = set()
        wanted = {first}
        while wanted:
            cell = wanted.pop()
            is_undecided = 0 < self._analysis.chances.get(cell, 0) < 1
            if not is_undecided or len(pocket) == _LARGEST_POCKET:
                return set()
            pocket.add(cell)
            wanted |= self._dependent_on(cell) - pocket
            wanted = wanted or self._informers(pocket)
        return pocket if self._has_fixed_count(pocket) else set()

    def _dependent_on(self, cell: Index) -> set[Index]:
        constraints = self._constraints_round([cell])
        before, after = self._chances(constraints), self._chances((*constraints, (1, (cell,))))
        return {other for other, chance in after.items() if chance != before[other]}

    def _chances(self, constraints: Component) -> dict[Index, Fraction]:
        """By the numbers alone, with no regard to the total."""
        return {
            cell: Fraction(sum(shares), sum(tally.ways) * len(group))
            for tally in LayoutCounter(constraints, self._budget).tallies().values()
            for group, shares in zip(tally.groups, zip(*tally.shares, strict=True), strict=True)
            for cell in group
        }

    def _informers(self, pocket: set[Index]) -> set[Index]:
        """The cells outside it that show, or may yet show, a number that varies with its layout."""
        analysis = self._analysis
        faces, around = analysis.position.cells, analysis.grid.around
        rim = {near for cell in pocket for near in around(cell)} - pocket
        return {
            cell
            for cell in rim
            if faces[cell] in OPEN + COVERED and analysis.chance(cell) < 1
            if not self._has_fixed_count(pocket.intersection(around(cell)))
        }

    def _has_fixed_count(self, cells: set[Index]) -> bool:
        counter = LayoutCounter(self._constraints_round(cells), self._budget, sorted(cells))
        return len(counter.tallies()) == 1

    def _constraints_round(self, cells: Collection[Index]) -> Component:
        """Their components, and a constraint for each cell of those that is settled."""
        components = dict.fromkeys(self._component_of[cell] for cell in sorted(cells))
        constraints = [constraint for component in components for constraint in component]
        chances = self._analysis.chances
        settled = {cell for _, some in constraints for cell in some if chances[cell] in (0, 1)}
        return (*constraints, *((int(chances[cell]), (cell,)) for cell in sorted(settled)))


def outlasts_safe_digs(analysis: Analysis, cell: Index) -> bool:
    """Whether a cell's chance stays the same, whatever the provably safe digs come to show.

    It is false if that could not be shown within the bound on work.
    """
    if not analysis.exact:
        return False
    chance, pending, budget = analysis.chance(cell), [analysis], Budget(_SEARCH_STEPS)
    with suppress(TooComplexError):
        while pending:
            before = pending.pop()
            if dig := _nearest_telling_dig(before, cell, budget):
                outcomes = _outcomes(before, dig, budget)
                if not all(math.isclose(after.chance(cell), chance) for after in outcomes):
                    return False
                pending += outcomes
        return True
    return False


def _nearest_telling_dig(analysis: Analysis, cell: Index, budget: Budget) -> Index | None:
    """The safe dig nearest to ``cell`` that has an undecided neighbour. Others tell nothing."""
    grid, faces = analysis.grid, analysis.position.cells
    digs = [index for index in analysis.certain(bomb=False) if faces[index] in COVERED]
    budget.spend(len(digs))
    digs.sort(key=lambda dig: math.dist(grid.cell(dig), grid.cell(cell)))
    for dig in digs:
        if any(0 < analysis.chance(near) < 1 for near in grid.around(dig)):
            return dig
    return None


def _outcomes(analysis: Analysis, dig: Index, budget: Budget) -> list[Analysis]:
    """The position after a safe dig, for each number that it may show."""
    position = analysis.position
    chances = list(map(analysis.chance, position.grid.around(dig)))
    fewest, most = chances.count(1), len(chances) - chances.count(0)
    found = []
    for face in OPEN[fewest : most + 1]:
        budget.spend(_STEPS_TO_SOLVE + position.grid.area)
        cells = bytearray(position.cells)
        cells[dig] = face
        with suppress(ImpossiblePositionError):
            found.append(Analysis(position._replace(cells=bytes(cells))).solve())
    return found
