"""Seeded random numbers. The same seed gives the same game in every release.

Python promises a stable sequence only for ``random()`` from a given seed, so everything here is
built on that alone. Changing any of it changes the games that seeds give.
"""

from __future__ import annotations

from _random import Random  # The generator of `random.Random`, which is slow to import.
from collections.abc import Callable, Sequence

MAX_SEED = 2**32 - 1

#: Returns the next number of a stream, from 0 up to 1.
Roll = Callable[[], float]

# Each purpose has a stream of its own, so that one draw never shifts another.
LAYOUT, FIRST_DIG, OFFER, TARGET, NO_GUESS, PUZZLES, GRADED, REDRAW = range(8)

_TRIES = 40


def stream(seed: int, purpose: int, key: int = 0) -> Roll:
    """``key`` picks one of many streams for a purpose: one for each cell, say."""
    return Random(seed | (purpose << 32) | (key << 40)).random


def seed_after(seed: int, steps: int = 1) -> int:
    return (seed + steps) & MAX_SEED


def choose(roll: Roll, items: Sequence[int], fits: Callable[[int], bool]) -> int | None:
    """One of the items that fit, each equally likely, or None if none does.

    It uses rejection sampling, and lists the items that fit only after many misses.
    """
    if not items:
        return None
    for _ in range(_TRIES):
        item = items[int(roll() * len(items))]
        if fits(item):
            return item
    fitting = list(filter(fits, items))
    return fitting[int(roll() * len(fitting))] if fitting else None
