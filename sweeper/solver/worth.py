"""What a guess is worth: its chance of being safe, less a price for the position that it leaves.

The prices are shares of the chance to win. They are a least-squares fit to expert games in which
each of several guesses was played out to the end on the same board.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import prod
from operator import mul

from sweeper.solver.analysis import Analysis
from sweeper.solver.combine import Odds
from sweeper.solver.suppose import Outcome

# The cell that is dug.
_RELIEF = 0.83  # For each unit of risk from traps that it removes.
_CROWD = -0.0033  # For each unknown neighbour.
_ROOM = 0.0038  # For each of those that is off the frontier.
_FREE = -0.008  # If it is off the frontier itself.
_NOOK = 0.013  # If it is, with three unknown neighbours that all are too: as in a corner.

# The position left. A *lead* is a safe cell whose number may tell something.
_STUCK = 0.62, 0.21, 0.20  # With no lead: the weights of the three cheapest guesses.
_FEW_LEADS = {1: 0.365, 2: 0.141}  # With so many: the weight of the cheapest.
_FIZZLE = 0.44  # And more on that one, times the chance that every lead comes to nothing.
_DEAD_END = 1.0, 0.25, 0.25, 0.4, 0.55, 0.7, 0.7, 0.7, 0.7  # That chance, by neighbours in doubt.
_DOUBT = 0.0274  # For each unit added to the sum of all cells' variances.
_BOMBS_AWAY = 0.0525  # For each bomb shifted off the frontier.

# A next guess is not searched. It costs its chance of a bomb, with these added.
_NEXT_CROWD, _NEXT_ROOM, _NEXT_RELIEF = 0.002, 0.004, -0.6
_NEXT_FREE = 3 * (_NEXT_CROWD + _NEXT_ROOM)


class Appraiser:
    """Prices the guesses of one position. ``reliefs`` is from :mod:`sweeper.solver.traps`."""

    def __init__(self, analysis: Analysis, reliefs: dict[int, float]) -> None:
        assert analysis.odds
        self._analysis = analysis
        self._reliefs = reliefs
        self._unknown = analysis.grid.unpack(analysis.known.unknown)
        self._doubt = _doubt(analysis.odds.groups(), analysis.free_chance, analysis.free_count)
        #: Each unknown cell's unknown neighbours.
        self.near = cache(self._near)
        counted = {cells for _, cells in analysis.clues.values()} | {()}
        #: Cells that can tell nothing, since a number already counts the bombs round them.
        self.dead = {
            cell
            for cell in analysis.chances
            if self.near(cell) in counted or tuple(sorted((*self.near(cell), cell))) in counted
        }

    def _near(self, cell: int) -> tuple[int, ...]:
        around = [cell + step for step in self._analysis.grid.offsets]
        return tuple([other for other in around if self._unknown[other]])

    def worth(self, cell: int, outcomes: list[Outcome]) -> float:
        frontier, near = self._analysis.chances, self.near(cell)
        room = sum([other not in frontier for other in near])
        value = 1 + _RELIEF * self._reliefs.get(cell, 0.0) + _CROWD * len(near) + _ROOM * room
        if cell not in frontier:
            value += _FREE + _NOOK * (room == len(near) == 3)

        @cache
        def surcharge(guess: int) -> float:
            crowd = [other for other in self.near(guess) if other != cell]
            room = [other for other in crowd if other not in frontier and other not in near]
            relief = self._reliefs.get(guess, 0.0)
            return _NEXT_CROWD * len(crowd) + _NEXT_ROOM * len(room) + _NEXT_RELIEF * relief

        total = sum(
            likelihood * (value - self._price(cell, odds, surcharge))
            for likelihood, odds in outcomes
        )
        return round(total, 10)  # So that the last bit of a float cannot choose between equals.

    def _price(self, dug: int, odds: Odds, surcharge: Callable[[int], float]) -> float:
        groups, free, off = odds.groups(), odds.free_count, odds.free_chance
        price = _DOUBT * (_doubt(groups, off, free) - self._doubt)
        price -= _BOMBS_AWAY * free * (off - self._analysis.free_chance)
        chances = {cell: chance for chance, group in groups for cell in group}
        costs = [off + _NEXT_FREE] * min(free, len(_STUCK)) if off < 1 else []
        leads = []
        for cell, chance in chances.items():
            if chance == 1 or cell == dug or cell in self.dead:
                continue
            if chance:
                costs.append(chance + surcharge(cell))
            elif doubts := sum([0 < chances.get(other, off) < 1 for other in self.near(cell)]):
                leads.append(_DEAD_END[doubts])
        if not costs or (free and not off):
            return price
        costs.sort()
        if leads:
            return price + costs[0] * (_FEW_LEADS.get(len(leads), 0.0) + _FIZZLE * prod(leads))
        return price + sum(map(mul, _STUCK, costs + costs[-1:] * len(_STUCK)))


def _doubt(groups: list[tuple[float, tuple[int, ...]]], free_chance: float, free: int) -> float:
    frontier = sum([len(group) * chance * (1 - chance) for chance, group in groups])
    return frontier + free * free_chance * (1 - free_chance)
