"""The evaluation function for a guess: its chance of being safe, less a price for what it leaves.

Each price below is a share of the chance to win. They are a least-squares fit to expert games in
which each of several guesses was played out to the end on the same board.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import prod
from operator import mul

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.analysis import Analysis
from sweeper.solver.conditional import Outcome
from sweeper.solver.counting.combine import Odds

# What is added to a guess's value, for the cell that is dug.
_RELIEF = 0.83  # Times its relief (see `fifty_fifty`).
_PER_NEIGHBOUR = -0.0033  # For each unknown neighbour.
_PER_INTERIOR_NEIGHBOUR = 0.0038  # For each of those that is in the interior.
_INTERIOR = -0.008  # If the cell is in the interior itself.
_CORNER = 0.013  # If it is, and has just three unknown neighbours, all in the interior too.

# What is taken off, for the position that it leaves. A *lead* is a cell that is then proved safe,
# and whose number may tell something.
_NO_LEADS = 0.62, 0.21, 0.20  # With no lead: times the costs of the three cheapest next guesses.
_FEW_LEADS = {1: 0.365, 2: 0.141}  # With one or two leads: times the cost of the cheapest.
_LEADS_FAIL = 0.44  # Times that cost again, and the chance that every lead comes to nothing.
# The chance that one lead comes to nothing, by how many of its neighbours are in doubt.
_LEAD_FAILS = 1.0, 0.25, 0.25, 0.4, 0.55, 0.7, 0.7, 0.7, 0.7
_VARIANCE = 0.0274  # For each unit added to the sum of all cells' variances.
_BOMBS_TO_INTERIOR = 0.0525  # Given back for each bomb more that is expected in the interior.

# A next guess is not searched. Its cost is its chance of a bomb, plus these: for each unknown
# neighbour, for each interior one, and times its relief.
_NEXT_NEIGHBOUR, _NEXT_INTERIOR_NEIGHBOUR, _NEXT_RELIEF = 0.002, 0.004, -0.6
_NEXT_INTERIOR = 3 * (_NEXT_NEIGHBOUR + _NEXT_INTERIOR_NEIGHBOUR)  # As for a corner.


class Evaluator:
    """Prices the guesses of one position. ``reliefs`` is from ``fifty_fifty.reliefs``."""

    def __init__(self, analysis: Analysis, reliefs: dict[Index, float]) -> None:
        assert analysis.odds
        self._analysis = analysis
        self._reliefs = reliefs
        self._unknown = analysis.grid.unpack(analysis.known.unknown)
        self._variance = _variance(
            analysis.odds.groups(), analysis.interior_chance, analysis.interior_count
        )
        #: Each unknown cell's unknown neighbours.
        self.near = cache(self._near)
        counted = {cells for _, cells in analysis.constraints.values()} | {()}
        #: A dead cell's number is already known from another number, so digging it tells nothing.
        self.dead = {
            cell
            for cell in analysis.chances
            if self.near(cell) in counted or tuple(sorted((*self.near(cell), cell))) in counted
        }

    def _near(self, cell: Index) -> tuple[Index, ...]:
        around = [cell + offset for offset in self._analysis.grid.offsets]
        return tuple([other for other in around if self._unknown[other]])

    def worth(self, cell: Index, outcomes: list[Outcome]) -> float:
        """The value of digging ``cell``, which has one outcome for each number it may show."""
        frontier, near = self._analysis.chances, self.near(cell)
        room = sum([other not in frontier for other in near])
        value = (
            1
            + _RELIEF * self._reliefs.get(cell, 0.0)
            + _PER_NEIGHBOUR * len(near)
            + _PER_INTERIOR_NEIGHBOUR * room
        )
        if cell not in frontier:
            value += _INTERIOR + _CORNER * (room == len(near) == 3)

        @cache
        def surcharge(guess: Index) -> float:
            """What a next guess costs, beyond its chance of a bomb."""
            crowd = [other for other in self.near(guess) if other != cell]
            room = [other for other in crowd if other not in frontier and other not in near]
            relief = self._reliefs.get(guess, 0.0)
            return (
                _NEXT_NEIGHBOUR * len(crowd)
                + _NEXT_INTERIOR_NEIGHBOUR * len(room)
                + _NEXT_RELIEF * relief
            )

        total = sum(
            likelihood * (value - self._price(cell, odds, surcharge))
            for likelihood, odds in outcomes
        )
        return round(total, 10)  # So that the last bit of a float cannot choose between equals.

    def _price(self, dug: Index, odds: Odds, surcharge: Callable[[Index], float]) -> float:
        """What to take off for the position that has these ``odds``."""
        groups, interior, interior_chance = odds.groups(), odds.interior_count, odds.interior_chance
        price = _VARIANCE * (_variance(groups, interior_chance, interior) - self._variance)
        price -= _BOMBS_TO_INTERIOR * interior * (interior_chance - self._analysis.interior_chance)
        chances = {cell: chance for chance, group in groups for cell in group}
        costs = (
            [interior_chance + _NEXT_INTERIOR] * min(interior, len(_NO_LEADS))
            if interior_chance < 1
            else []
        )
        leads = []
        for cell, chance in chances.items():
            if chance == 1 or cell == dug or cell in self.dead:
                continue
            if chance:
                costs.append(chance + surcharge(cell))
            elif doubts := sum(
                [0 < chances.get(other, interior_chance) < 1 for other in self.near(cell)]
            ):
                leads.append(_LEAD_FAILS[doubts])
        if not costs or (interior and not interior_chance):
            return price
        costs.sort()
        if leads:
            return price + costs[0] * (_FEW_LEADS.get(len(leads), 0.0) + _LEADS_FAIL * prod(leads))
        return price + sum(map(mul, _NO_LEADS, costs + costs[-1:] * len(_NO_LEADS)))


def _variance(
    groups: list[tuple[float, tuple[Index, ...]]], interior_chance: float, interior: int
) -> float:
    frontier = sum([len(group) * chance * (1 - chance) for chance, group in groups])
    return frontier + interior * interior_chance * (1 - interior_chance)
