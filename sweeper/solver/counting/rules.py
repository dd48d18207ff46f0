"""What one constraint proves, or two that share a cell. Each rule gives safe cells, and bombs."""

from __future__ import annotations

from collections.abc import Iterable

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.counting.components import Constraint

Proved = tuple[set[Index], set[Index]]


def by_one(constraints: Iterable[Constraint]) -> Proved:
    """
    >>> by_one([(0, (1, 2)), (1, (3,)), (1, (4, 5))])
    ({1, 2}, {3})
    """
    safe: set[Index] = set()
    bombs: set[Index] = set()
    for need, cells in constraints:
        if need in (0, len(cells)):
            (bombs if need else safe).update(cells)
    return safe, bombs


def by_pairs(constraints: Iterable[Constraint]) -> Proved:
    """If one needs as many more bombs than another as it has cells of its own, those are bombs,
    and the other's own cells are safe.

    Graded and no-guess boards depend on this, so it must prove no more and no less.

    >>> by_pairs([(1, (1, 2, 3)), (2, (2, 3, 4))])
    ({1}, {4})
    """
    safe: set[Index] = set()
    bombs: set[Index] = set()
    distinct = list(set(constraints))
    earlier: dict[Index, list[int]] = {}  # For each cell, the places of its constraints so far.
    for at, (need, cells) in enumerate(distinct):
        shared: dict[int, int] = {}
        for cell in cells:
            others = earlier.setdefault(cell, [])
            for other in others:
                shared[other] = shared.get(other, 0) + 1
            others.append(at)
        for other, count in shared.items():
            other_need, other_cells = distinct[other]
            if need - other_need == len(cells) - count:
                bombs |= set(cells).difference(other_cells)
                safe |= set(other_cells).difference(cells)
            elif other_need - need == len(other_cells) - count:
                bombs |= set(other_cells).difference(cells)
                safe |= set(cells).difference(other_cells)
    return safe, bombs
