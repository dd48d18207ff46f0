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
    by_cell: dict[Index, list[Constraint]] = {}
    distinct = dict.fromkeys(constraints)
    for constraint in distinct:
        for cell in constraint[1]:
            if cell in by_cell:
                by_cell[cell].append(constraint)
            else:
                by_cell[cell] = [constraint]
    components = []
    seen = set()
    for first in distinct:
        if first in seen:
            continue
        seen.add(first)
        component = [first]
        for _, cells in component:  # The list is the search's queue, and grows as it is read.
            for cell in cells:
                for constraint in by_cell.pop(cell, ()):
                    if constraint not in seen:
                        seen.add(constraint)
                        component.append(constraint)
        components.append(tuple(component))
    return components
