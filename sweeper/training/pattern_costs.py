"""Which patterns slow a player down, beyond what chance would give."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.storage.records import Timing

_NOTICEABLE = 0.05  # Seconds.
_BEYOND_CHANCE = 3.1  # Standard errors. One player in a thousand gets there by luck.


class PatternCost(NamedTuple):
    pattern: Pattern
    moves: int
    seconds: float  # Their mean thinking, over that for a move that one number proves.


def median(values: Iterable[float]) -> float:
    """Of an even count, it is the lower of the middle two."""
    ordered = sorted(values)
    return ordered[(len(ordered) - 1) // 2]


def steady_mean(values: Iterable[float]) -> float:
    """The mean, with the top tenth cut down to the next. So one distraction counts for little.

    >>> steady_mean([1, 2, 60])
    1.6666666666666667
    """
    ordered = sorted(values)
    top = ordered[int(0.9 * (len(ordered) - 1))]
    return sum(min(value, top) for value in ordered) / len(ordered)


def pattern_costs(timings: Sequence[Timing], fewest_moves: int) -> list[PatternCost]:
    """The one that costs the most in all is first."""
    costs = []
    for pattern in PATTERNS:
        some = [one for one in timings if one.pattern == pattern]
        if len(some) < fewest_moves:
            continue
        seconds, deviations = (
            steady_mean(one.extra for one in some),
            median(one.deviations for one in some),
        )
        # The standard error of a median is 1.25 times that of a mean.
        if seconds >= _NOTICEABLE and deviations * math.sqrt(len(some)) / 1.25 >= _BEYOND_CHANCE:
            costs.append(PatternCost(pattern, len(some), seconds))
    return sorted(costs, key=lambda cost: -cost.moves * cost.seconds)
