"""Joining the parts of the frontier, and the cells off it, under the total of bombs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple, TypeVar

from sweeper.solver.count import Tally
from sweeper.solver.errors import Budget

N = TypeVar("N", int, float)

# Past either of these, exact integers grow too long, and the weights are worked out in floats.
_MOST_FREE = 2500
_MOST_SPREAD = 120

_PRECISION = 2**70
_PRODUCTS_PER_STEP = 8

_comb = lru_cache(maxsize=4096)(math.comb)


class Odds(NamedTuple):
    tallies: Sequence[Tally]
    #: For each tally and each of its counts of bombs, the weight of one such layout.
    weights: list[list[int]]
    free_count: int
    free_chance: float
    #: How many layouts fit the whole board. None on a board too large to count them.
    layouts: int | None

    def groups(self) -> list[tuple[float, tuple[int, ...]]]:
        """Each group of the frontier, after the chance of a bomb in any one of its cells."""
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


def combine(tallies: Sequence[Tally], free: int, bombs: int, budget: Budget) -> Odds | None:
    """Weigh the tallies against ``free`` cells that touch no number. None if nothing fits."""
    left = bombs - sum([tally.fewest for tally in tallies])
    varying = [tally.ways for tally in tallies if len(tally.ways) > 1]
    spread = sum(map(len, varying)) - len(varying)
    if left < 0 or left - spread > free:
        return None
    budget.spend(spread * spread // _PRODUCTS_PER_STEP)
    # Item j of `outside` and `ends` is for j bombs beyond the fewest on the frontier.
    layouts = None
    if free <= _MOST_FREE and spread <= _MOST_SPREAD:
        outside = [_comb(free, left - j) if j <= left else 0 for j in range(spread + 1)]
        weights, ends = _weigh(varying, outside, 1)
        layouts = sum(ends) * math.prod(
            [tally.ways[0] for tally in tallies if len(tally.ways) == 1]
        )
    else:
        weights, ends = _weigh_large(varying, free, left, spread)
    if not (whole := sum(ends)):
        return None
    off_frontier = sum(map(mul, ends, range(left, -1, -1)))
    each = iter(weights)
    return Odds(
        tallies,
        [next(each) if len(tally.ways) > 1 else [1] for tally in tallies],
        free,
        ratio(off_frontier, whole * free) if free else 0.0,
        layouts,
    )


def _weigh(varying: list[list[N]], outside: list[N], one: N) -> tuple[list[list[N]], list[N]]:
    """For each part and count, the ways to fill the rest; and the ways for each frontier total."""
    rests = [outside]
    for ways in reversed(varying[1:]):
        rest, size = rests[-1], len(ways)
        rests.append([sum(map(mul, ways, rest[j : j + size])) for j in range(len(rest) - size + 1)])
    done = [one]
    weights: list[list[N]] = []
    for ways in varying:
        rest, size = rests.pop(), len(ways)
        weights.append([sum(map(mul, done, rest[k:])) for k in range(size)])
        margin, backward = [0 * one] * (size - 1), ways[::-1]
        padded = margin + done + margin
        done = [sum(map(mul, backward, padded[j : j + size])) for j in range(len(done) + size - 1)]
    return weights, list(map(mul, done, outside))


def _weigh_large(
    varying: list[list[int]], free: int, left: int, spread: int
) -> tuple[list[list[int]], list[int]]:
    """:func:`_weigh` in floats.

    Each bomb is given the same factor, which cancels out. It is chosen to make the true total the
    expected one, so that no term that matters overflows or vanishes. Which counts are possible
    at all is worked out apart, so certainty stays exact.
    """
    tilt = _tilt(varying, free, left)
    low, high = max(0, left - free), min(spread, left)
    logs = [0.0]
    for j in range(low, high):
        logs.append(logs[-1] + math.log((left - j) / (free - left + j + 1)) - tilt)
    outside = [0.0] * low + _normalised(logs) + [0.0] * (spread - high)
    tilted = [_tilted(ways, tilt) for ways in varying]
    float_weights, float_ends = _weigh(tilted, outside, 1.0)

    allowed = (1 << high + 1) - (1 << low)
    rests = [allowed]
    for ways in reversed(varying[1:]):
        rests.append(_any([rests[-1] >> k for k, count in enumerate(ways) if count]))
    done = 1
    weights = []
    for ways, own, others in zip(varying, tilted, float_weights, strict=True):
        rest = rests.pop()
        possible = [bool(count and done << k & rest) for k, count in enumerate(ways)]
        shares, scale = _integers(list(map(mul, own, others)), possible), max(ways)
        weights.append(
            [share and share * scale // count for share, count in zip(shares, ways, strict=True)]
        )
        done = _any([done << k for k, count in enumerate(ways) if count])
    done &= allowed
    return weights, _integers(float_ends, [bool(done >> j & 1) for j in range(spread + 1)])


def _any(masks: list[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _integers(shares: list[float], possible: list[bool]) -> list[int]:
    whole = sum(shares) or 1.0
    return [
        int(share / whole * _PRECISION) + 1 if fits else 0
        for share, fits in zip(shares, possible, strict=True)
    ]


def _normalised(logs: list[float]) -> list[float]:
    top = max(logs)
    terms = [math.exp(log - top) for log in logs]
    whole = sum(terms)
    return [term / whole for term in terms]


def _tilted(ways: Sequence[int], tilt: float) -> list[float]:
    return _normalised(
        [math.log(count) + k * tilt if count else -math.inf for k, count in enumerate(ways)]
    )


def _tilt(varying: list[list[int]], free: int, left: int) -> float:
    shapes: dict[tuple[int, ...], int] = {}
    for ways in map(tuple, varying):
        shapes[ways] = shapes.get(ways, 0) + 1
    low, high = -40.0, 40.0
    for _ in range(24):
        tilt = (low + high) / 2
        expected = free / (1 + math.exp(-tilt)) + sum(
            times * k * chance
            for shape, times in shapes.items()
            for k, chance in enumerate(_tilted(shape, tilt))
        )
        low, high = (tilt, high) if expected < left else (low, tilt)
    return (low + high) / 2
