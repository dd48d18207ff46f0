"""Splitting constraints into independent components, and packing each one, ready to be counted.

A *state* is one integer, with a slot of five bits for each constraint: its need, and above that a
*guard* bit, which is set. A cell's *signature* has a 1 in the slot of each constraint that it is
in, so placing a bomb there is one subtraction. A need that would go below 0 borrows its guard
instead, so one ``&`` tests every constraint at once.

>>> guards, signature = 0b10000_10000, 0b00001_00001
>>> state = guards + 0b00010_00001  # The first constraint needs 1, and the second 2.
>>> for bombs in 1, 2:
...     after = state - bombs * signature
...     print(f"{after >> 5:05b} {after % 32:05b}", (after & guards) == guards)
10001 10000 True
10000 01111 False
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import comb
from typing import TypeAlias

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


#: Cells that are in the same constraints.
Group = tuple[Index, ...]
#: A small number for each constraint, each in its slot.
Packed: TypeAlias = int

MOST_CELLS = 8  # Of a constraint.
SLOT = 5  # Bits: four for a need of up to 8, and a guard.
#: For each size of group, its ways to hold each count of bombs.
CHOOSE = [tuple(comb(size, bombs) for bombs in range(size + 1)) for size in range(MOST_CELLS + 1)]

_FEW_GROUPS = 24  # With no more, the order in which they were found is good enough.


class States:
    """If ``failed`` holds a constraint, that can never be met, and nothing else is worked out."""

    def __init__(self, component: Component, watched: Sequence[Index] = ()) -> None:
        self.failed: Constraint | None = None
        signatures: dict[Index, Packed] = {}
        needs = room = 0
        slot = 1
        for need, cells in component:
            if not 0 <= need <= len(cells) <= MOST_CELLS:
                if len(cells) > MOST_CELLS:
                    raise ValueError(f"A constraint has at most {MOST_CELLS} cells.")
                self.failed = need, cells
                return
            for cell in cells:
                signatures[cell] = signatures[cell] + slot if cell in signatures else slot
            needs += need * slot
            room += len(cells) * slot
            slot <<= SLOT
        #: One slot more marks the watched cells, which keeps them in groups of their own.
        self.watched = slot
        for cell in watched:
            signatures[cell] = signatures.get(cell, 0) + slot
        self.cell_count = len(signatures)
        groups: dict[Packed, Group] = {}
        for cell, signature in signatures.items():
            groups[signature] = (*groups[signature], cell) if signature in groups else (cell,)
        if len(groups) > _FEW_GROUPS:
            groups = {each: groups[each] for each in _in_good_order(component, signatures, groups)}
        #: By signature, in the order in which to fill them.
        self.groups = groups
        one_in_each_slot = (slot - 1) // (2**SLOT - 1)
        #: This is also the last state, in which nothing is needed.
        self.guards = guards = one_in_each_slot << (SLOT - 1)
        self.start = needs + guards
        #: Each constraint's count of cells. The guards are added twice, since subtracting a state
        #: takes one away. So a slot of `room - state` has its guard exactly when the need fits.
        self.room = room + 2 * guards


def _in_good_order(
    component: Component, signatures: dict[Index, Packed], groups: dict[Packed, Group]
) -> list[Packed]:
    """The groups' signatures, in an order that keeps the states few.

    States multiply with the constraints that are begun but not finished. So this greedily takes the
    groups of whichever begun constraint has the fewest left.
    """
    members: list[list[Packed]] = []  # For each constraint, its groups.
    touched: dict[Packed, list[int]] = {signature: [] for signature in groups}
    for number, (_, cells) in enumerate(component):
        its_groups = []
        for cell in cells:
            if (signature := signatures[cell]) not in its_groups:
                its_groups.append(signature)
                touched[signature].append(number)
        members.append(its_groups)
    order = []
    left = list(map(len, members))  # For each constraint, its groups that are not yet in order.
    # The last constraint that `split` found is at a far end, which is a good place to start.
    for first in reversed(range(len(component))):
        begun = {first: left[first]} if left[first] else {}
        while begun:
            current = min(begun, key=begun.__getitem__)
            for signature in members[current]:
                if signature in touched:
                    order.append(signature)
                    for number in touched.pop(signature):
                        left[number] -= 1
                        begun[number] = left[number]
                        if not left[number]:
                            del begun[number]
    return order + list(touched)
