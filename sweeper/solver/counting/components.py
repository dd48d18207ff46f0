"""Splitting constraints into connected components, which can then be counted one at a time."""

from __future__ import annotations

from collections.abc import Iterable

from sweeper.engine.cells.bitboard import Index

#: What one number says: exactly so many bombs are among these cells.
Constraint = tuple[int, tuple[Index, ...]]
#: Constraints that are linked by the cells that they share.
Component = tuple[Constraint, ...]


def split(constraints: Iterable[Constraint]) -> list[Component]:
    """Sort constraints into components that share no cell, by breadth-first search.

    >>> split([(1, (1, 2)), (1, (7, 8)), (2, (2, 3, 4))])
    [((1, (1, 2)), (2, (2, 3, 4))), ((1, (7, 8)),)]
    """
    distinct = list(dict.fromkeys(constraints))
    by_cell: dict[Index, list[int]] = {}  # The places in `distinct` of each cell's constraints.
    for at, (_, cells) in enumerate(distinct):
        for cell in cells:
            if cell in by_cell:
                by_cell[cell].append(at)
            else:
                by_cell[cell] = [at]
    components = []
    seen = [False] * len(distinct)
    for first, constraint in enumerate(distinct):
        if seen[first]:
            continue
        seen[first] = True
        component = [constraint]
        for _, cells in component:  # The list is the search's queue, and grows as it is read.
            for cell in cells:
                for at in by_cell.pop(cell, ()):
                    if not seen[at]:
                        seen[at] = True
                        component.append(distinct[at])
        components.append(tuple(component))
    return components
