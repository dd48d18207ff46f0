"""Counting the layouts of one connected part of the frontier.

Cells that touch the same numbers form a group, and a group of n cells holds k bombs in C(n, k)
ways. The groups are swept in order. A *state* is what each number that is started but not
finished still needs, four bits each. Its value is a polynomial in the bombs used, with all its
coefficients packed into one integer. A sweep back and a sweep forth give each group's share.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations, count
from math import comb
from typing import NamedTuple

from sweeper.solver.deduce import Clue
from sweeper.solver.errors import Budget

Part = tuple[Clue, ...]
Group = tuple[int, ...]

#: A group's cells, its ways to hold each count of bombs, whether it is watched, and its edges:
#: each a state, the bombs put in the group, and the state that follows.
_Layer = tuple[list[int], list[int], bool, list[tuple[int, int, int]]]

_CHOOSE = [[comb(size, bombs) for bombs in range(size + 1)] for size in range(9)]

_FEW_GROUPS = 24  # With no more, the order in which they were found is good enough.

# Arithmetic on a polynomial of this many bits costs about as much as a step of the sweep.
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


def _ordered_groups(part: Part, watched: Sequence[int]) -> list[tuple[tuple[int, ...], list[int]]]:
    """Each group's clues and cells. Finishing the most nearly finished clue keeps states few."""
    touching: dict[int, tuple[int, ...]] = {}
    for number, (_, cells) in enumerate(part):
        for cell in cells:
            touching[cell] = (*touching[cell], number) if cell in touching else (number,)
    for cell in watched:
        touching[cell] = (*touching.get(cell, ()), -1)
    groups: dict[tuple[int, ...], list[int]] = {}
    for cell, numbers in touching.items():
        if numbers in groups:
            groups[numbers].append(cell)
        else:
            groups[numbers] = [cell]
    if len(groups) <= _FEW_GROUPS:
        return list(groups.items())
    members: list[list[tuple[int, ...]]] = [[] for _ in range(len(part) + 1)]
    for numbers in groups:
        for number in numbers:
            members[number].append(numbers)
    order = []
    # The last clue that `split` found is at a far end of the part, which is a good place to start.
    for first in (*range(len(part) - 1, -1, -1), -1):
        started = {first: len(members[first])} if groups else {}
        while started:
            current = min(started, key=started.__getitem__)
            for numbers in members[current]:
                if numbers in groups:
                    order.append((numbers, groups.pop(numbers)))
                    for number in numbers:
                        if number >= 0:
                            left = (started.get(number) or len(members[number])) - 1
                            if left:
                                started[number] = left
                            else:
                                started.pop(number, None)
            started.pop(current, None)
    return order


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
        for clue in part:
            if not 0 <= clue[0] <= len(clue[1]):
                self.failed = clue
                return
        self._explore(part, watched)

    def _explore(self, part: Part, watched: Sequence[int]) -> None:
        room = [len(cells) for _, cells in part]
        slots = [-1] * len(part)
        spare: list[int] = []
        fresh = count(0, 4)
        states = {0: 1}
        steps, most_steps = 0, self._budget.left
        for numbers, cells in _ordered_groups(part, watched):
            size = len(cells)
            is_watched = numbers[-1] < 0
            begun = unit = 0
            limits, finished = [], []
            for number in numbers[:-1] if is_watched else numbers:
                slot = slots[number]
                if slot < 0:
                    slot = slots[number] = spare.pop() if spare else next(fresh)
                    begun += part[number][0] << slot
                unit += 1 << slot
                room[number] = left = room[number] - size
                limits.append((slot, left))
                if not left:
                    finished.append(slot)
            spare += finished
            choose = _CHOOSE[size]
            edges = []
            after: dict[int, int] = {}
            for state in states:
                needs = state + begun
                least, most = 0, size
                for slot, left in limits:
                    need = needs >> slot & 15
                    if need < most:
                        most = need
                    if need - left > least:
                        least = need - left
                while least <= most:
                    following = needs - least * unit
                    edges.append((state, least, following))
                    ways = states[state] * choose[least]
                    after[following] = after[following] + ways if following in after else ways
                    least += 1
            steps += len(edges)
            if steps > most_steps:
                break
            if not after:
                self.failed = part[numbers[0]]
                break
            self._layers.append((cells, choose, is_watched, edges))
            states = after
        else:
            self.total = states[0]
            self.groups = [tuple(layer[0]) for layer in self._layers]
        self._budget.spend(steps)

    def tallies(self) -> list[Tally]:
        """One tally for each count of bombs that the watched cells can hold."""
        if not self.total:
            return []
        width = self.total.bit_length() + 3  # A share is at most 8 bombs in each layout.
        bomb = width * self._values
        rests = []
        rest = {0: 1}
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
        whole = rest[0]
        shares = []
        done = {0: 1}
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
        reach = [{0: 1}]
        for *_, edges in reversed(self._layers):
            before: dict[int, int] = {}
            for state, bombs, following in edges:
                before[state] = before.get(state, 0) | reach[-1].get(following, 0) << bombs
            reach.append(before)
        return reach

    def counts(self) -> int:
        """Bit k is set if some layout has k bombs."""
        return self._reach()[-1][0] if self.total else 0

    def layouts(self, counts: int) -> list[tuple[int, ...]]:
        """The bombs of each layout that has k of them, for each bit k set in ``counts``."""
        reach = self._reach()[:-1]
        partial: dict[int, list[tuple[int, ...]]] = {0: [()]}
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
        return partial.get(0, [])


def counts_allowed(bombs: int, free: int) -> int:
    """Bit k is set if ``free`` other cells can hold what k leaves of ``bombs``."""
    return (1 << bombs + 1) - (1 << max(0, bombs - free))
