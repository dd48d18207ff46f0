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

Two independent components hold a total of n bombs in as many ways as the convolution of their
counts gives. Each component needs the convolution of all the *others*. A pass from each end gives
them all (prefix and suffix products), where one at a time would take quadratic work.

Here bombs are counted from the fewest that each component can hold. ``ways[k]`` is a component's
layouts with k such extra bombs, and ``outside[j]`` is the interior's layouts if the whole frontier
has j.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import mul, or_
from typing import NamedTuple, TypeVar

from sweeper.engine.cells.bitboard import BitSet, Index
from sweeper.solver.counting.counter import Tally, counts_allowed
from sweeper.solver.errors import Budget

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


N = TypeVar("N", int, float)

_PRECISION = 2**70


def suffix_products(components: list[list[N]], outside: list[N]) -> list[list[N]]:
    """For each component, last first: the ways to fill all that comes after it, by the extra bombs
    used so far."""
    suffixes = [outside]
    for ways in reversed(components[1:]):
        rest, size = suffixes[-1], len(ways)
        suffixes.append(
            [sum(map(mul, ways, rest[j : j + size])) for j in range(len(rest) - size + 1)]
        )
    return suffixes


def weigh(varying: list[list[N]], outside: list[N]) -> tuple[list[list[N]], list[N]]:
    """Given each component's ``ways``, return two things.

    The first has, for each component and each k, the ways to fill all the rest of the board. The
    second has, for each j, the layouts of the whole board.

    >>> weigh([[1, 4], [2, 1]], outside=[6, 4, 1])
    ([[16, 9], [22, 8]], [12, 36, 4])

    With no extra bomb in the first component, the rest is filled in 2 * 6 + 1 * 4 = 16 ways.
    """
    if not varying:
        return [], outside
    suffixes = suffix_products(varying, outside)
    prefix, weights = varying[0], [suffixes.pop()]
    for ways in varying[1:]:
        rest, size = suffixes.pop(), len(ways)
        weights.append([sum(map(mul, prefix, rest[k:])) for k in range(size)])
        longer: list[N] = [0] * (len(prefix) + size - 1)
        for k, count in enumerate(ways):
            for j, before in enumerate(prefix, k):
                longer[j] += before * count
        prefix = longer
    return weights, list(map(mul, prefix, outside))


def weigh_large(
    varying: list[list[int]], interior: int, left: int, most_extra: int
) -> tuple[list[list[int]], list[int]]:
    """:func:`weigh` in floats, for ``left`` extra bombs. Each list is right up to a common factor.

    The counts of a large board are far past the range of a float. So every layout is multiplied
    by e**tilt for each of its bombs (exponential tilting). All whole layouts have the same bombs,
    so no chance changes. The tilt is chosen so that the terms that matter are the largest, and
    then none of them overflows or vanishes. Which counts are possible at all is worked out
    apart, in bit sets, so that certainty stays exact.
    """
    tilt = _choose_tilt(varying, interior, left)
    low, high = max(0, left - interior), min(most_extra, left)
    logs = [0.0]  # Of C(interior, left - j), tilted, each from the one before.
    for j in range(low, high):
        logs.append(logs[-1] + math.log((left - j) / (interior - left + j + 1)) - tilt)
    outside = [0.0] * low + _normalised(logs) + [0.0] * (most_extra - high)
    tilted = [_tilted(ways, tilt) for ways in varying]
    float_weights, float_totals = weigh(tilted, outside)

    # The two passes of `weigh` again, with bit j for "j is possible" in place of a count.
    allowed = counts_allowed(high, high - low)
    suffixes = [allowed]
    for ways in reversed(varying[1:]):
        suffixes.append(_union([suffixes[-1] >> k for k, count in enumerate(ways) if count]))
    prefix: BitSet = 1
    weights = []
    for ways, own, others in zip(varying, tilted, float_weights, strict=True):
        rest = suffixes.pop()
        possible = [bool(count and (prefix << k) & rest) for k, count in enumerate(ways)]
        shares, scale = _integers(list(map(mul, own, others)), possible), max(ways)
        weights.append(
            [
                share * scale // count if share else 0
                for share, count in zip(shares, ways, strict=True)
            ]
        )
        prefix = _union([prefix << k for k, count in enumerate(ways) if count])
    prefix &= allowed
    possible = [bool((prefix >> j) & 1) for j in range(most_extra + 1)]
    return weights, _integers(float_totals, possible)


def _union(sets: list[BitSet]) -> BitSet:
    return reduce(or_, sets, 0)


def _integers(shares: list[float], possible: list[bool]) -> list[int]:
    """Integers in the same proportions, which are 0 exactly where ``possible`` is false."""
    whole = sum(shares) or 1.0
    return [
        int(share / whole * _PRECISION) + 1 if fits else 0
        for share, fits in zip(shares, possible, strict=True)
    ]


def _normalised(logs: list[float]) -> list[float]:
    """The numbers that have these logarithms, scaled to add up to 1 (softmax)."""
    top = max(logs)
    terms = [math.exp(log - top) for log in logs]
    whole = sum(terms)
    return [term / whole for term in terms]


def _tilted(ways: Sequence[int], tilt: float) -> list[float]:
    return _normalised(
        [math.log(count) + k * tilt if count else -math.inf for k, count in enumerate(ways)]
    )


def _choose_tilt(varying: list[list[int]], interior: int, left: int) -> float:
    """By bisection, the tilt at which ``left`` is the expected count of extra bombs."""
    shapes = Counter(map(tuple, varying))
    low, high = -40.0, 40.0
    for _ in range(24):
        tilt = (low + high) / 2
        expected = interior / (1 + math.exp(-tilt)) + sum(
            times * k * chance
            for shape, times in shapes.items()
            for k, chance in enumerate(_tilted(shape, tilt))
        )
        low, high = (tilt, high) if expected < left else (low, tilt)
    return (low + high) / 2
