"""The patterns that players know by name. Any turn or mirror image of one counts."""

from __future__ import annotations

from functools import cache
from typing import Literal, NamedTuple

from sweeper.engine.topology import Topology
from sweeper.text import InputError, listed

Pattern = Literal[
    "all-bombs", "all-safe", "1-1", "1-2", "1-2-1", "1-2-2-1", "hole", "triangle", "chain", "count"
]


class About(NamedTuple):
    #: 1 takes one number, 2 takes the rule for two numbers, and 3 takes more.
    depth: int
    #: The idea in a sentence, which names no cell.
    idea: str


#: In the order in which they are learnt.
PATTERNS: dict[Pattern, About] = {
    "all-bombs": About(1, "A number with only as many hidden cells as bombs makes them all bombs."),
    "all-safe": About(1, "Once a number has all its bombs, its other cells are safe."),
    "1-1": About(2, "Two numbers share the same bombs, so the one with more cells has safe ones."),
    "1-2": About(
        2, "The cells that two numbers share hold only so many bombs. The rest must go elsewhere."
    ),
    "1-2-1": About(2, "Along a line of hidden cells, the bombs of a 1-2-1 are opposite the 1s."),
    "1-2-2-1": About(
        2, "Along a line of hidden cells, the bombs of a 1-2-2-1 are opposite the 2s."
    ),
    "hole": About(
        2,
        "A number dug into the hidden cells may get all its bombs from beside the hole. Then the "
        "cells beyond are safe.",
    ),
    "triangle": About(
        2, "Two numbers share three cells. Count the bombs that must be among those three."
    ),
    "chain": About(
        3,
        "It takes three or more numbers together. Suppose that a cell is a bomb, and follow it "
        "through.",
    ),
    "count": About(3, "If the numbers need all the bombs that are left, other cells are safe."),
}

_SHAPES_OF_SQUARES = ("1-2-1", "1-2-2-1", "hole", "triangle")


@cache
def patterns_on(topology: Topology) -> tuple[Pattern, ...]:
    """Those that are true of that grid. Where a shape is not, a pair is a 1-1 or a 1-2."""
    has_shapes = topology.kind.has_shapes
    return tuple(name for name in PATTERNS if has_shapes or name not in _SHAPES_OF_SQUARES)


def check_pattern(pattern: str, topology: Topology) -> None:
    if pattern not in patterns_on(topology):
        names = listed(patterns_on(topology), "or")
        raise InputError(
            f"The {pattern} is a shape of the square board. On {topology}, choose {names}."
        )
