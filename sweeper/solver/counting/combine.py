"""Joining the components of the frontier, and the interior, under the board's total of bombs.

Every layout of the whole board is equally likely. A component's layouts are not: one that uses
fewer bombs leaves more for the interior, and so stands for a different number of whole layouts.
That number is its *weight*.

Say a component has 1 layout with one bomb, and 4 with two. The board has 3 bombs, and 10 interior
cells. The weights are C(10, 2) = 45 and C(10, 1) = 10, so 1 * 45 + 4 * 10 = 85 layouts fit. A cell
that is a bomb only in the first has a chance of 45/85.

>>> tally = Tally(1, ways=[1, 4], shares=[[0, 1, 0], [4, 0, 4]], groups=[(0, 1), (2,), (3, 4)])
>>> odds = combine([tally], interior=10, bombs=3, budget=Budget(100))
>>> odds.weights, odds.layouts, odds.groups()[1] == (45 / 85, (2,))
([[45, 10]], 85, True)
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from sweeper.solver.budget import Budget
from sweeper.solver.counting.convolve import weigh, weigh_large
from sweeper.solver.counting.counter import Group, Tally

# Past either of these, exact integers grow too long, and the weights are worked out in floats.
_MOST_INTERIOR = 2500
_MOST_EXTRA = 120

_PRODUCTS_PER_STEP = 8

_comb = lru_cache(maxsize=4096)(math.comb)


class Odds(NamedTuple):
    tallies: Sequence[Tally]
    #: For each tally and each of its counts of bombs, the weight of one such layout.
    weights: list[list[int]]
    interior_count: int
    interior_chance: float  # Of a bomb, in any one interior cell.
    #: How many layouts fit the whole board. None on a board too large to count them.
    layouts: int | None

    def groups(self) -> list[tuple[float, Group]]:
        """(chance, group) pairs for the frontier. The chance is of a bomb in any one cell."""
        found = []
        for tally, weights in zip(self.tallies, self.weights, strict=True):
            if len(weights) == 1:
                whole, shares = tally.ways[0], tally.shares[0]
            else:
                whole = sum(map(mul, tally.ways, weights))
                shares = [
                    sum(map(mul, share, weights)) for share in zip(*tally.shares, strict=True)
                ]
            for group, bombs in zip(tally.groups, shares, strict=True):
                chance = bombs / (whole * len(group))
                found.append(
                    (chance if 0 < chance < 1 else ratio(bombs, whole * len(group)), group)
                )
        return found


def ratio(part: int, whole: int) -> float:
    """Divide, but let no rounding make an uncertain cell look certain."""
    chance = part / whole
    if 0 < chance < 1 or part in (0, whole):
        return chance
    return math.nextafter(chance, 0.5)


def combine(tallies: Sequence[Tally], interior: int, bombs: int, budget: Budget) -> Odds | None:
    """Weigh the tallies. ``interior`` is a count of cells. None if no layout has ``bombs``."""
    left = bombs - sum([tally.fewest for tally in tallies])
    # A component that always holds the same number of bombs has no bearing on the others.
    varying = [tally.ways for tally in tallies if len(tally.ways) > 1]
    most_extra = sum(map(len, varying)) - len(varying)
    if left < 0 or left - most_extra > interior:
        return None
    budget.spend(most_extra * most_extra // _PRODUCTS_PER_STEP)
    # Item j of `outside` and `totals` is for j bombs beyond the fewest on the frontier.
    layouts = None
    if interior <= _MOST_INTERIOR and most_extra <= _MOST_EXTRA:
        outside = [_comb(interior, left - j) if j <= left else 0 for j in range(most_extra + 1)]
        weights, totals = weigh(varying, outside, 1)
        layouts = sum(totals) * math.prod(
            [tally.ways[0] for tally in tallies if len(tally.ways) == 1]
        )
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
