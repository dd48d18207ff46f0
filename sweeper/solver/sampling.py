"""Drawing one layout, uniformly among all that fit a position.

First each component of the frontier gets its count of bombs, by its exact weight. Then its cells
are decided one at a time, each by its exact chance given those before it. The interior gets the
bombs that are left.

The order of the draws depends only on the position, and every chance is exact. So a later solver
turns the same random numbers into the same layout.

>>> from random import Random
>>> position = Position.from_rows(["#1##"], bombs=2)
>>> layouts = {tuple(sample_layout(position, Random(seed).random)) for seed in range(20)}
>>> sorted([position.grid.cell(index)[1] for index in layout] for layout in layouts)
[[0, 3], [2, 3]]
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from sweeper.engine.cells.bitboard import Index
from sweeper.engine.position import Position
from sweeper.engine.rng import Roll
from sweeper.solver.analysis import STEPS, Analysis
from sweeper.solver.counting.combine import suffix_products
from sweeper.solver.counting.components import Component, split
from sweeper.solver.counting.counter import LayoutCounter, Tally
from sweeper.solver.errors import Budget, TooComplexError

_MOST_EXTRA = 400  # Bombs by which the frontier's total may vary. The weights grow with its cube.
_PRECISION = 53  # Bits of a roll.


def sample_layout(position: Position, roll: Roll) -> list[Index]:
    """All the bombs of the layout, shown ones included, in reading order.

    It raises TooComplexError or ImpossiblePositionError as the solver does.
    """
    analysis, budget = Analysis(position).solve(), Budget(STEPS)
    bombs = analysis.certain(bomb=True)
    is_bomb = set(bombs)
    undecided = {cell for cell, chance in analysis.chances.items() if 0 < chance < 1}
    constraints = [
        (need - len(is_bomb.intersection(cells)), rest)
        for need, cells in analysis.constraints.values()
        if (rest := tuple(cell for cell in cells if cell in undecided))
    ]
    components = sorted(split(constraints), key=lambda component: min(_cells(component)))
    tallies = [LayoutCounter(component, budget).tallies()[0] for component in components]
    interior = analysis.grid.indexes(analysis.interior) if 0 < analysis.interior_chance < 1 else []
    counts = _draw_counts(tallies, len(interior), position.bombs - len(bombs), roll)
    for component, tally, count in zip(components, tallies, counts, strict=True):
        bombs += _draw_component(component, tally, count, roll, budget)
    for done in range(position.bombs - len(bombs)):  # The start of a Fisher-Yates shuffle.
        at = done + int(roll() * (len(interior) - done))
        bombs.append(interior[at])
        interior[at] = interior[done]
    return sorted(bombs)


def _cells(component: Component) -> set[Index]:
    return {cell for _, cells in component for cell in cells}


def _pick(weights: Sequence[int], roll: Roll) -> int:
    """An index, each as likely as its weight. Only a real choice takes a random number."""
    if sum(weight > 0 for weight in weights) == 1:
        return next(index for index, weight in enumerate(weights) if weight)
    point = (int(roll() * 2**_PRECISION) * sum(weights)) >> _PRECISION
    return next(index for index, reach in enumerate(accumulate(weights)) if point < reach)


def _draw_counts(tallies: list[Tally], interior: int, bombs: int, roll: Roll) -> list[int]:
    """Each component's count of bombs. See `counting.combine` for "extra" bombs."""
    left = bombs - sum(tally.fewest for tally in tallies)
    most_extra = sum(len(tally.ways) - 1 for tally in tallies)
    if most_extra > _MOST_EXTRA:
        raise TooComplexError
    # Integers in proportion to C(interior, left - j), which are far shorter than those themselves.
    low, high = max(0, left - interior), min(most_extra, left)
    falling = list(accumulate((left - j for j in range(low, high)), mul, initial=1))
    rising = list(accumulate((interior - left + j for j in range(high, low, -1)), mul, initial=1))
    outside = [0] * low + list(map(mul, falling, reversed(rising))) + [0] * (most_extra - high)
    suffixes = suffix_products([tally.ways for tally in tallies], outside)
    counts, extra = [], 0
    for tally in tallies:
        more = _pick(list(map(mul, tally.ways, suffixes.pop()[extra:])), roll)
        counts.append(tally.fewest + more)
        extra += more
    return counts


def _draw_component(
    component: Component, tally: Tally, count: int, roll: Roll, budget: Budget
) -> list[Index]:
    bombs = []
    for cell in sorted(_cells(component)):
        ways, shares = tally.ways[count - tally.fewest], tally.shares[count - tally.fewest]
        share, group = next(
            pair for pair in zip(shares, tally.groups, strict=True) if cell in pair[1]
        )
        as_bomb = share // len(group)
        is_bomb = _pick([ways - as_bomb, as_bomb], roll) == 1
        if is_bomb:
            bombs.append(cell)
        if 0 < as_bomb < ways:
            component = (*component, (int(is_bomb), (cell,)))
            tally = LayoutCounter(component, budget).tallies()[0]
    return bombs
