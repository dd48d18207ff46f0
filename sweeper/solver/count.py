"""Counting the layouts of one connected part of the frontier.

Cells that touch the same numbers form a group, and a group of n cells holds k bombs in C(n, k)
ways. The groups are swept in order. A *state* is what each number still needs, packed into one
integer. Its value is a polynomial in the bombs used, with all its coefficients packed into
another. A sweep back and a sweep forth give each group's share.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from sweeper.solver.deduce import Clue
from sweeper.solver.errors import Budget, TooComplexError

Part = tuple[Clue, ...]
Group = tuple[int, ...]

#: A group's cells, its ways to hold each count of bombs, whether it is watched, and its edges:
#: each a state, the bombs put in the group, and the state that follows.
_Layer = tuple[list[int], list[int], bool, list[tuple[int, int, int]]]

_CHOOSE = [[comb(size, bombs) for bombs in range(size + 1)] for size in range(9)]

_SLOT = 5  # Bits of a state for each clue.
_MOST_CLUES = 4000  # Past this, the states alone would be too long.
_FEW_GROUPS = 24  # With no more, the order in which they were found is good enough.

# Arithmetic on an integer of this many bits costs about as much as a step of the sweep.
_BITS_PER_STEP = 3000


class Tally(NamedTuple):
    """Item ``k`` of ``ways`` and ``shares`` is for those with ``fewest + k`` bombs."""

    fewest: int
    ways: list[int]
    shares: list[list[int]]  # For each group in turn, its bombs summed over those layouts.
    groups: list[Group]

    def settled(self) -> dict[int, bool]:
        """The cells that are the same in every layout, and whether each is a bomb."""
        totals = map(sum, zip(*self.shares, strict=True))
        return {
            cell: bombs > 0
            for group, bombs in zip(self.groups, totals, strict=True)
            if bombs in (0, sum(self.ways) * len(group))
            for cell in group
        }


def split(clues: Iterable[Clue]) -> list[Part]:
    """Sort clues into parts that share no cell."""
    by_cell: dict[int, list[Clue]] = {}
    distinct = dict.fromkeys(clues)
    for clue in distinct:
        for cell in clue[1]:
            if cell in by_cell:
                by_cell[cell].append(clue)
            else:
                by_cell[cell] = [clue]
    parts = []
    seen = set()
    for first in distinct:
        if first in seen:
            continue
        seen.add(first)
        part = [first]
        for _, cells in part:
            for cell in cells:
                for clue in by_cell.pop(cell, ()):
                    if clue not in seen:
                        seen.add(clue)
                        part.append(clue)
        parts.append(tuple(part))
    return parts


def _in_good_order(part: Part, units: dict[int, int], groups: dict[int, list[int]]) -> list[int]:
    """Finishing the most nearly finished clue first keeps the states few."""
    members = [dict.fromkeys([units[cell] for cell in cells]) for _, cells in part]
    touched: dict[int, list[int]] = {unit: [] for unit in groups}
    for number, its_units in enumerate(members):
        for unit in its_units:
            touched[unit].append(number)
    order = []
    # The last clue that `split` found is at a far end of the part, which is a good place to start.
    for first in reversed(range(len(part))):
        started = {first: len(members[first])}
        while started:
            current = min(started, key=started.__getitem__)
            for unit in members[current]:
                if unit in touched:
                    order.append(unit)
                    for number in touched.pop(unit):
                        started[number] = started.get(number, len(members[number])) - 1
            del started[current]
    return order + list(touched)


class Sweep:
    """Every way through a part's groups. ``watched`` cells have their bombs counted apart."""

    def __init__(self, part: Part, budget: Budget, watched: Sequence[int] = ()) -> None:
        self.groups: list[Group] = []
        self.total = 0
        #: If no layout fits, a clue that could not be met.
        self.failed: Clue | None = None
        self._budget = budget
        self._values = len(watched) + 1
        self._layers: list[_Layer] = []
        self._first = self._last = 0  # The states before and after all the groups.
        if len(part) > _MOST_CLUES:
            raise TooComplexError
        self._explore(part, watched)

    def _explore(self, part: Part, watched: Sequence[int]) -> None:
        # A cell's unit has a 1 in the slot of each clue that it touches.
        units: dict[int, int] = {}
        needs = room = 0
        slot = 1
        for need, cells in part:
            if not 0 <= need <= len(cells):
                self.failed = need, cells
                return
            for cell in cells:
                units[cell] = units[cell] + slot if cell in units else slot
            needs += need * slot
            room += len(cells) * slot
            slot <<= _SLOT
        for cell in watched:
            units[cell] = units.get(cell, 0) + slot
        groups: dict[int, list[int]] = {}
        for cell, unit in units.items():
            if unit in groups:
                groups[unit].append(cell)
            else:
                groups[unit] = [cell]
        # The top bit of each slot is a guard, which a subtraction clears if it goes below 0.
        guards = (slot - 1) // (2**_SLOT - 1) << _SLOT - 1
        room += 2 * guards
        states = {needs + guards: 1}
        self._first, self._last = needs + guards, guards
        steps, cost = 0, 1 + _SLOT * len(part) // _BITS_PER_STEP
        for unit in groups if len(groups) <= _FEW_GROUPS else _in_good_order(part, units, groups):
            group = groups[unit]
            if is_watched := unit >= slot:
                unit -= slot
            room -= len(group) * unit
            choose = _CHOOSE[len(group)]
            edges = []
            after: dict[int, int] = {}
            for state, ways in states.items():
                following = state
                for bombs, choices in enumerate(choose):
                    if room - following & guards == guards:
                        edges.append((state, bombs, following))
                        after[following] = after.get(following, 0) + ways * choices
                    following -= unit
                    if following & guards != guards:
                        break
            steps += cost * len(edges)
            if steps > self._budget.left:
                break
            if not after:
                self.failed = part[unit.bit_length() // _SLOT]
                break
            self._layers.append((group, choose, is_watched, edges))
            states = after
        else:
            self.total = states[guards]
            self.groups = [tuple(layer[0]) for layer in self._layers]
        self._budget.spend(steps)

    def tallies(self) -> list[Tally]:
        """One tally for each count of bombs that the watched cells can hold."""
        if not self.total:
            return []
        width = self.total.bit_length() + 3  # A share is at most 8 bombs in each layout.
        bomb = width * self._values
        rests = []
        rest = {self._last: 1}
        for _, choose, is_watched, edges in reversed(self._layers):
            shift = bomb + width if is_watched else bomb
            rests.append(rest)
            before: dict[int, int] = {}
            for state, bombs, following in edges:
                if following in rest:
                    value = rest[following] * choose[bombs] << bombs * shift
                    before[state] = before[state] + value if state in before else value
            rest = before
            if (bits := value.bit_length()) > _BITS_PER_STEP:
                self._budget.spend(len(edges) * (bits // _BITS_PER_STEP) ** 2)
        whole = rest[self._first]
        shares = []
        done = {self._first: 1}
        for _, choose, is_watched, edges in self._layers:
            shift = bomb + width if is_watched else bomb
            rest = rests.pop()
            after: dict[int, int] = {}
            share = 0
            for state, bombs, following in edges:
                if following in rest and state in done:
                    value = done[state] * choose[bombs] << bombs * shift
                    after[following] = after[following] + value if following in after else value
                    if bombs:
                        share += value * bombs * rest[following]
            shares.append(share)
            done = after
        return self._unpack(whole, shares, width)

    def _unpack(self, whole: int, shares: list[int], width: int) -> list[Tally]:
        mask, bomb = (1 << width) - 1, width * self._values
        skipped = ((whole & -whole).bit_length() - 1) // bomb
        tallies = []
        for value in range(self._values):
            fewest = skipped
            ways: list[int] = []
            by_count = []
            for place in range(skipped * bomb + value * width, whole.bit_length(), bomb):
                if (layouts := whole >> place & mask) or ways:
                    ways.append(layouts)
                    by_count.append([share >> place & mask for share in shares])
                else:
                    fewest += 1
            while ways and not ways[-1]:
                del ways[-1], by_count[-1]
            if ways:
                tallies.append(Tally(fewest, ways, by_count, self.groups))
        return tallies

    def _reach(self) -> list[dict[int, int]]:
        """From the last group back: for each state, bit k if the groups left can hold k bombs."""
        reach = [{self._last: 1}]
        for *_, edges in reversed(self._layers):
            before: dict[int, int] = {}
            for state, bombs, following in edges:
                before[state] = before.get(state, 0) | reach[-1].get(following, 0) << bombs
            reach.append(before)
        return reach

    def counts(self) -> int:
        """Bit k is set if some layout has k bombs."""
        return self._reach()[-1][self._first] if self.total else 0

    def layouts(self, counts: int) -> list[tuple[int, ...]]:
        """The bombs of each layout that has k of them, for each bit k set in ``counts``."""
        reach = self._reach()[:-1]
        partial: dict[int, list[tuple[int, ...]]] = {self._first: [()]}
        for group, *_, edges in self._layers:
            rest = reach.pop()
            after: dict[int, list[tuple[int, ...]]] = {}
            for state, bombs, following in edges:
                for placed in partial.get(state, ()):
                    if rest.get(following, 0) << len(placed) + bombs & counts:
                        after.setdefault(following, []).extend(
                            placed + more for more in combinations(group, bombs)
                        )
            partial = after
        return partial.get(self._last, [])


def counts_allowed(bombs: int, free: int) -> int:
    """Bit k is set if ``free`` other cells can hold what k leaves of ``bombs``."""
    return (1 << bombs + 1) - (1 << max(0, bombs - free))
