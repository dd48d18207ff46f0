"""Checking the arguments that programs give."""

from __future__ import annotations

from typing import SupportsIndex

from sweeper.engine.cells.grid import Grid, grid_of
from sweeper.engine.rng import MAX_SEED
from sweeper.engine.rules import LEVELS, Level, Rules
from sweeper.text import InputError, as_int, listed


def checked_seed(seed: SupportsIndex) -> int:
    if not isinstance(number := as_int(seed), int) or not 0 <= number <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED}, not {number!r}.")
    return number


def checked_size(
    width: SupportsIndex, height: SupportsIndex, bombs: SupportsIndex
) -> tuple[Grid, int]:
    grid, count = grid_of(as_int(width), as_int(height)), as_int(bombs)
    grid.check_bombs(count)
    return grid, count


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"The rules must be a Rules, such as Rules('plus'), not {rules!r}.")
    return rules


def checked_level(name: str) -> Level:
    if not isinstance(name, str) or name.lower() not in LEVELS:
        raise InputError(f"A level is {listed(LEVELS, 'or')}, not {name!r}.")
    return LEVELS[name.lower()]
