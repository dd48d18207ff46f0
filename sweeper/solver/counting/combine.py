"""Joining the components of the frontier, and the interior, under the board's total of bombs.

Every layout of the whole board is equally likely. A component's layouts are not: one that uses
fewer bombs leaves more for the interior, and so stands for a different number of whole layouts.
That number is its *weight*.

Say a component has 1 layout with one bomb, and 4 with two. The board has 3 bombs, and 10 interior
cells. The weights are C(10, 2) = 45 and C(10, 1) = 10, so 1 * 45 + 4 * 10 = 85 layouts fit. A cell
that is a bomb only in the first has a chance of 45/85. Weights are kept in proportion, and short.

>>> tally = Tally(1, ways=[1, 4], shares=[[0, 1, 0], [4, 0, 4]], groups=[(0, 1), (2,), (3, 4)])
>>> odds = combine([tally], interior=10, bombs=3, budget=Budget(100))
>>> odds.weights, odds.layouts, odds.chances()[2] == 45 / 85
([[9, 2]], 85, True)
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.budget import Budget
from sweeper.solver.counting.convolve import weigh, weigh_large
from sweeper.solver.counting.counter import Tally

# Past either of these, exact integers grow too long, and the weights are worked out in floats.
_MOST_INTERIOR = 2500
_MOST_EXTRA = 120

_PRODUCTS_PER_STEP = 8

_NO_ROUNDING = 2**48  # With fewer layouts, no share of them rounds to 0 or 1.


class Odds(NamedTuple):
    tallies: Sequence[Tally]
    #: For each tally and each of its counts of bombs, the weight of one such layout.
    weights: list[list[int]]
    interior_count: int
    interior_chance: float  # Of a bomb, in any one interior cell.
    #: How many layouts fit the whole board. None on a board too large to count them.
    layouts: int | None

    def chances(self) -> dict[Index, float]:
        """For each cell of the frontier, its chance of a bomb."""
        found = {}
        for at, tally in enumerate(self.tallies):
            chances = iter(chances_in(tally, self.weights[at]))
            for group in tally.groups:
                chance = next(chances)
                for cell in group:
                    found[cell] = chance
        return found


def chances_in(tally: Tally, weights: list[int]) -> list[float]:
    """For each of a tally's groups, the chance of a bomb in any one of its cells."""
    _, ways, shares, groups = tally
    whole = 0
    weighted = []
    for extra, weight in enumerate(weights):
        whole += ways[extra] * weight
        weighted.append((shares[extra], weight))
    chances = []
    for at, group in enumerate(groups):
        bombs = 0
        for row, weight in weighted:
            bombs += row[at] * weight
        cells = whole * len(group)
        chances.append(bombs / cells if whole < _NO_ROUNDING else ratio(bombs, cells))
    return chances


def ratio(part: int, whole: int) -> float:
    """Divide, but let no rounding make an uncertain cell look certain."""
    chance = part / whole
    if 0 < chance < 1 or part in (0, whole):
        return chance
    return math.nextafter(chance, 0.5)


@lru_cache(maxsize=4096)
def _interior_ways(interior: int, left: int, most_extra: int) -> tuple[int, list[int]]:
    """C(interior, left - j) for each j, as a common factor and the short numbers that it leaves."""
    ways = [math.comb(interior, left - j) if j <= left else 0 for j in range(most_extra + 1)]
    factor = math.gcd(*ways)
    return factor, [each // factor for each in ways]


def combine(tallies: Sequence[Tally], interior: int, bombs: int, budget: Budget) -> Odds | None:
    """Weigh the tallies. ``interior`` is a count of cells. None if no layout has ``bombs``."""
    left, most_extra, fixed = bombs, 0, 1
    varying = []
    for fewest, ways, _, _ in tallies:
        left -= fewest
        if len(ways) > 1:
            varying.append(ways)
            most_extra += len(ways) - 1
        else:  # A component that always holds the same number of bombs has no bearing on others.
            fixed *= ways[0]
    if left < 0 or left - most_extra > interior:
        return None
    budget.spend(most_extra * most_extra // _PRODUCTS_PER_STEP)
    # Item j of `outside` and `totals` is for j bombs beyond the fewest on the frontier.
    layouts = None
    if interior <= _MOST_INTERIOR and most_extra <= _MOST_EXTRA:
        factor, outside = _interior_ways(interior, left, most_extra)
        weights, totals = weigh(varying, outside)
        layouts = sum(totals) * factor * fixed
    else:
        weights, totals = weigh_large(varying, interior, left, most_extra)
    if not (whole := sum(totals)):
        return None
    interior_bombs = sum(map(mul, totals, range(left, -1, -1)))
    each = iter(weights)
    return Odds(
        tallies,
        [next(each) if len(tally.ways) > 1 else [1] for tally in tallies],
        interior,
        ratio(interior_bombs, whole * interior) if interior else 0.0,
        layouts,
    )
