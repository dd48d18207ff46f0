"""The networks' inputs that need no counting: those of a position, and of each guess in it."""

from __future__ import annotations

from functools import cache
from math import log, prod
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index, masked
from sweeper.engine.cells.grid import CLOSED
from sweeper.solver.analysis import Analysis
from sweeper.solver.counting.combine import Odds
from sweeper.solver.counting.components import Group

#: A number's need, and the cells in doubt that it touches.
Clue = tuple[int, frozenset[Index]]

_POCKET = 40  # A region of cells in doubt is explored no further than this.
_FAR = 3  # From an edge.


class PositionFeatures(NamedTuple):
    """Counts are capped, here and in the other features, at about what an expert board has."""

    interior: float  # The log of its size.
    interior_chance: float  # With no interior, the lowest chance stands in for it.
    lateness: float
    lowest_chance: float


class DigFeatures(NamedTuple):
    chance: float
    relief: float
    is_interior: float
    nearer_edge: float  # The distance to it.
    further_edge: float  # In the other direction.
    neighbours: float  # That are in doubt.
    interior_neighbours: float
    blank_chance: float  # As if those were independent.
    neighbours_variance: float
    neighbours_relief: float
    clues: float  # The numbers that touch it.
    proves_bombs: float  # Whether one of those would then have only bombs left.
    # Of the number that is most like its own: the cells that only one of the two would touch.
    only_its_own: float
    only_the_others: float
    # Of its component.
    count_varies: float  # Whether its count of bombs does.
    doors: float  # The log of the interior cells beside it.
    pocket: float  # The log of the cells in doubt that it is joined to.
    pocket_interior: float  # And of those that are interior.


class GroupFacts(NamedTuple):
    size: int
    enclosed: int  # Its cells with no interior neighbour.
    relief: float  # Summed.
    chance: float  # Before any dig.
    live: list[Index]  # Its cells that are neither dead nor closed.


def log_of(count: float, cap: int) -> float:
    return log(1 + min(count, cap))


def lateness(odds: Odds) -> float:
    """It rises as the layouts get fewer."""
    assert odds.layouts
    return 1 / (3 + log(odds.layouts))


class Scene:
    """A cell is *in doubt* if it is not open, nor a sure bomb. See ``fifty_fifty`` for reliefs."""

    def __init__(self, analysis: Analysis, reliefs: dict[Index, float]) -> None:
        assert analysis.odds and analysis.odds.layouts
        self.analysis, self.reliefs = analysis, reliefs
        grid, chances = analysis.grid, analysis.chances
        doubts = analysis.in_doubt()
        self._in_doubt = in_doubt = grid.unpack(doubts)
        #: Each cell's neighbours that are in doubt.
        self.near = cache(self._near)
        self.group_facts = cache(self._group_facts)
        self._tallies = analysis.odds.tallies
        self._regions: dict[Index, tuple[float, float, float, float]] = {}
        #: For each cell in doubt, how many cells of its 3x3 block are in doubt, and are interior.
        self.crowd = grid.unpack(masked(grid.block_sum(doubts), doubts))
        self.room = grid.unpack(masked(grid.block_sum(analysis.interior), doubts))
        #: The corners of the interior: cells with three neighbours in doubt.
        self.corners = grid.unpack(masked(grid.block_sum(doubts), analysis.interior)).count(4)

        #: For each cell in doubt on the frontier, the numbers that touch it.
        self.clues: dict[Index, list[Clue]] = {}
        counted: set[tuple[Index, ...]] = {()}
        for component in analysis.components:
            for need, cells in component:
                counted.add(rest := tuple([cell for cell in cells if in_doubt[cell]]))
                clue = need - len(cells) + len(rest), frozenset(rest)
                for cell in rest:
                    self.clues.setdefault(cell, []).append(clue)
        #: A dead cell's number is already known from another number, so digging it tells nothing.
        self.dead = {
            cell
            for cell in self.clues
            if self.near(cell) in counted or tuple(sorted((*self.near(cell), cell))) in counted
        }

        lowest = min([chances[cell] for cell in self.clues if cell not in self.dead], default=1)
        if analysis.interior_count:
            lowest = min(lowest, analysis.interior_chance)
        self.features = PositionFeatures(
            interior=log_of(analysis.interior_count, 500),
            interior_chance=min(
                0.5, analysis.interior_chance if analysis.interior_count else lowest
            ),
            lateness=lateness(analysis.odds),
            lowest_chance=min(0.5, lowest),
        )

    def _near(self, cell: Index) -> tuple[Index, ...]:
        return tuple(filter(self._in_doubt.__getitem__, self.analysis.grid.around(cell)))

    def _group_facts(self, group: Group) -> GroupFacts:
        analysis, faces = self.analysis, self.analysis.position.cells
        return GroupFacts(
            len(group),
            sum([not self.room[cell] for cell in group]),
            sum([self.reliefs.get(cell, 0.0) for cell in group]),
            analysis.chances.get(group[0], analysis.interior_chance),
            [cell for cell in group if cell not in self.dead and faces[cell] != CLOSED],
        )

    def dig_features(self, cell: Index) -> DigFeatures:
        analysis = self.analysis
        chances, interior_chance, grid = analysis.chances, analysis.interior_chance, analysis.grid
        near, clues = self.near(cell), self.clues.get(cell, [])
        safeties = [1 - chances.get(other, interior_chance) for other in near]
        row, col = grid.cell(cell)
        edges = min(row, grid.height - 1 - row, _FAR), min(col, grid.width - 1 - col, _FAR)
        is_interior = cell not in chances
        return DigFeatures(
            chances.get(cell, interior_chance),
            self.reliefs.get(cell, 0.0),
            is_interior,
            min(edges),
            max(edges),
            len(near),
            self.room[cell] - 1 if is_interior else self.room[cell],
            prod(safeties),
            sum([safety * (1 - safety) for safety in safeties]),
            sum([self.reliefs.get(other, 0.0) for other in near]),
            len(clues),
            any(need == len(cells) - 1 for need, cells in clues),
            *self._likeness(cell),
            *self._region(cell),
        )

    def _likeness(self, cell: Index) -> tuple[int, int]:
        """Two numbers prove the most when they touch nearly the same cells."""
        near, clues = self.near(cell), self.clues
        differences = []
        for _, cells in {clue for other in near for clue in clues.get(other, ())}:
            shared = len(cells.intersection(near))
            own, others = len(near) - shared, len(cells) - shared - (cell in cells)
            differences.append((own + others, others, own))
        _, others, own = min(differences, default=(0, 2, len(near)))
        return own, others

    def _region(self, cell: Index) -> tuple[float, float, float, float]:
        """The last four features, which all the cells of a component share."""
        if cell not in self._regions:
            frontier, near = self.analysis.chances, self.near
            cells, count_varies, doors = [cell], False, 0
            for tally in self._tallies:
                if cell in frontier and any(cell in group for group in tally.groups):
                    cells = [each for group in tally.groups for each in group]
                    beside = {other for each in cells for other in near(each)}
                    count_varies, doors = len(tally.ways) > 1, len(beside - frontier.keys())
            pocket = self._pocket(cells)
            self._regions |= dict.fromkeys(cells, (count_varies, log_of(doors, 40), *pocket))
        return self._regions[cell]

    def _pocket(self, cells: list[Index]) -> tuple[float, float]:
        pocket, latest = set(cells), set(cells)
        # A cell with only interior round it means open ground, which need not be explored.
        while latest and len(pocket) < _POCKET and 9 not in map(self.room.__getitem__, latest):
            latest = {other for cell in latest for other in self.near(cell)} - pocket
            pocket |= latest
        size, interior = len(pocket), len(pocket - self.analysis.chances.keys())
        if latest:
            size, interior = _POCKET, self.analysis.interior_count
        return log_of(size, _POCKET), log_of(interior, _POCKET)
