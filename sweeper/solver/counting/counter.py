"""Counting the layouts of one component, by dynamic programming over its groups of cells.

Take the constraints ``a + b + c = 1`` and ``c + d + e = 1``. Cells that are in the same constraints
form a *group*: here ``ab``, ``c`` and ``de``. A group of n cells holds k bombs in C(n, k) ways.

The groups are filled one after another. All that matters about those already filled is what each
constraint still needs, and that is a *state*. Ways to fill them that reach the same state are
merged, which is why this is so much quicker than trying every layout. (It is known as
frontier-based search, or the transfer-matrix method.) ::

    start    ab holds                c holds           de holds
    (1, 1)   0 (1 way)   -> (1, 1)   1 -> (0, 0)       0 (1 way)   -> (0, 0)
             1 (2 ways)  -> (0, 1)   0 -> (0, 1)       1 (2 ways)  -> (0, 0)

Each path from the start to "nothing needed" stands for some layouts: 1 with one bomb, and 2 x 2
with two. They are kept apart by their bombs, since that decides how many are left for the rest of
the board.

>>> a, b, c, d, e = range(5)
>>> tally = LayoutCounter(((1, (a, b, c)), (1, (c, d, e))), Budget(100)).tallies()[0]
>>> tally.fewest, tally.ways, tally.groups
(1, [1, 4], [(0, 1), (2,), (3, 4)])
>>> tally.shares  # The one-bomb layout has a bomb in c. The four others each have one in ab and de.
[[0, 1, 0], [4, 0, 4]]
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from sweeper.engine.cells.bitboard import BitSet, Index
from sweeper.solver.counting.components import CHOOSE, SLOT, Component, Group, Packed, States
from sweeper.solver.errors import Budget, TooComplexError

#: A count of layouts for each number of bombs, packed into one integer. See `tallies`.
_Polynomial: TypeAlias = int
#: A state at one point in the filling. Nodes are numbered as they are met, from 0 at the start.
_Node: TypeAlias = int
#: A node, the bombs put in a group, and the node that follows.
_Edge = tuple[_Node, int, _Node]
#: A group's cells, its ways to hold each count of bombs, whether it is watched, and its edges.
_Layer = tuple[Group, tuple[int, ...], bool, list[_Edge]]

_MOST_CONSTRAINTS = 4000  # Past this, the states alone would be too long.

# Arithmetic on an integer of this many bits costs about as much as following one edge.
_BITS_PER_STEP = 3000


class Tally(NamedTuple):
    """A component's layouts. Item k of each list is about those with ``fewest + k`` bombs."""

    fewest: int
    ways: list[int]  # How many such layouts there are.
    shares: list[list[int]]  # For each group in turn, its bombs summed over those layouts.
    groups: list[Group]

    def settled(self) -> dict[Index, bool]:
        """The cells that are the same in every layout, and whether each is a bomb."""
        totals = map(sum, zip(*self.shares, strict=True))
        return {
            cell: bombs > 0
            for group, bombs in zip(self.groups, totals, strict=True)
            if bombs in (0, sum(self.ways) * len(group))
            for cell in group
        }


class LayoutCounter:
    """The graph of states for some constraints, from which their layouts are counted or listed.

    The bombs among the ``watched`` cells are counted apart. Watching a cell's neighbours tells how
    many layouts there are for each number that the cell might show.
    """

    def __init__(self, component: Component, budget: Budget, watched: Sequence[Index] = ()) -> None:
        self.groups: list[Group] = []
        self.total = 0  # How many layouts fit.
        self._budget = budget
        self._watched_counts = len(watched) + 1
        self._layers: list[_Layer] = []
        self._nodes = 0  # The last of them is the end, where nothing is needed.
        if len(component) > _MOST_CONSTRAINTS:
            raise TooComplexError
        states = States(component, watched)
        #: If no layout fits, a constraint that could not be met.
        self.failed = states.failed
        if not self.failed:
            self._explore(component, states)

    def _explore(self, component: Component, states: States) -> None:
        """Build the graph, one layer of edges for each group."""
        guards, room = states.guards, states.room  # `room` counts the cells not yet filled.
        nodes = {states.start: 0}  # The states so far, each with its node.
        ways_to = [1]  # For each node, the ways to reach it.
        steps, cost = 0, 1 + SLOT * len(component) // _BITS_PER_STEP
        steps_left, layers = self._budget.left, self._layers
        for signature, group in states.groups.items():
            if is_watched := signature >= states.watched:
                signature -= states.watched
            size = len(group)
            room -= size * signature
            choose = CHOOSE[size]
            edges = []
            following: dict[Packed, _Node] = {}
            for state, node in nodes.items():
                bombs = 0
                while True:
                    if ((room - state) & guards) == guards:  # Every need can still be met.
                        if state in following:
                            after = following[state]
                            ways_to[after] += ways_to[node] * choose[bombs]
                        else:
                            after = following[state] = len(ways_to)
                            ways_to.append(ways_to[node] * choose[bombs])
                        edges.append((node, bombs, after))
                    if bombs == size or ((state := state - signature) & guards) != guards:
                        break  # Another bomb would be one too many.
                    bombs += 1
            steps += cost * len(edges)
            if steps > steps_left:
                break
            if not following:
                self.failed = component[signature.bit_length() // SLOT]
                break
            layers.append((group, choose, is_watched, edges))
            nodes = following
        else:
            self.total, self._nodes = ways_to[-1], len(ways_to)
            self.groups = list(states.groups.values())
        self._budget.spend(steps)

    def tallies(self) -> dict[int, Tally]:
        """A tally for each count of bombs that the watched cells can hold: just 0, if none is.

        This is the forward-backward algorithm. The backward pass finds, for each state, the ways
        to fill the groups after it. The forward pass finds the ways to fill those before it. The
        layouts that use an edge are then the product: ways before, ways along it, and ways after.

        "Ways" is a polynomial, in which the coefficient of x**k counts the ways with k bombs. It
        is kept as its value at x = 2**width (Kronecker substitution). A bomb more is then a shift,
        and polynomials multiply as integers do. In the module's example, with a width of 8:

        >>> x = 2**8
        >>> before, along, after = 1, 2 * x, 2 * x  # The edge that puts one bomb in ab.
        >>> list((before * along * after).to_bytes(3, "little"))  # 4 layouts with 2 bombs use it.
        [0, 0, 4]

        With watched cells, each power of x has a coefficient for each count of watched bombs.
        """
        if not self.total:
            return {}
        width = self.total.bit_length() + 3  # A share is at most 8 bombs in each layout.
        ways_after = self._backward(width)
        return self._unpack(ways_after[0], self._forward(width, ways_after), width)

    def _backward(self, width: int) -> list[_Polynomial]:
        """For each node, the ways to finish from it."""
        bomb = width * self._watched_counts
        ways_after = [0] * (self._nodes - 1) + [1]
        ways = 0
        for _, choose, is_watched, edges in reversed(self._layers):
            shift = bomb + width if is_watched else bomb
            for node, bombs, following in edges:
                if rest := ways_after[following]:
                    ways = (rest * choose[bombs]) << (bombs * shift) if bombs else rest
                    ways_after[node] += ways
            if (bits := ways.bit_length()) > _BITS_PER_STEP:
                self._budget.spend(len(edges) * (bits // _BITS_PER_STEP) ** 2)
        return ways_after

    def _forward(self, width: int, ways_after: list[_Polynomial]) -> list[_Polynomial]:
        """For each group, its bombs summed over all layouts."""
        bomb = width * self._watched_counts
        shares = []
        ways_before = [1] + [0] * (self._nodes - 1)
        for _, choose, is_watched, edges in self._layers:
            shift = bomb + width if is_watched else bomb
            share = 0
            for node, bombs, following in edges:
                if rest := ways_after[following]:
                    ways = ways_before[node]
                    if bombs:
                        ways = (ways * choose[bombs]) << (bombs * shift)
                        share += ways * bombs * rest
                    ways_before[following] += ways
            shares.append(share)
        return shares

    def _unpack(
        self, whole: _Polynomial, shares: list[_Polynomial], width: int
    ) -> dict[int, Tally]:
        """Read the coefficients out of the polynomials."""
        mask, bomb = (1 << width) - 1, width * self._watched_counts
        lowest_bit = (whole & -whole).bit_length() - 1
        skipped = lowest_bit // bomb  # No layout has fewer bombs.
        tallies = {}
        for watched in range(self._watched_counts):
            fewest = skipped
            ways: list[int] = []
            by_count = []
            for place in range(skipped * bomb + watched * width, whole.bit_length(), bomb):
                if (layouts := (whole >> place) & mask) or ways:
                    ways.append(layouts)
                    by_count.append([(share >> place) & mask for share in shares])
                else:
                    fewest += 1
            while ways and not ways[-1]:
                del ways[-1], by_count[-1]
            if ways:
                tallies[watched] = Tally(fewest, ways, by_count, self.groups)
        return tallies

    def _counts_after(self) -> list[BitSet]:
        """For each node, the counts of bombs that can follow it."""
        reach = [0] * (self._nodes - 1) + [1]
        for *_, edges in reversed(self._layers):
            for node, bombs, following in edges:
                reach[node] |= reach[following] << bombs
        return reach

    def counts(self) -> BitSet:
        """Bit k is set if some layout has k bombs."""
        return self._counts_after()[0] if self.total else 0

    def layouts(self, counts: BitSet) -> list[tuple[Index, ...]]:
        """The bombs of each layout that has k of them, for each bit k set in ``counts``."""
        if not self.total:
            return []
        reach = self._counts_after()
        partial: dict[_Node, list[tuple[Index, ...]]] = {0: [()]}
        for group, *_, edges in self._layers:
            after: dict[_Node, list[tuple[Index, ...]]] = {}
            for node, bombs, following in edges:
                for placed in partial.get(node, ()):
                    if (reach[following] << (len(placed) + bombs)) & counts:
                        after.setdefault(following, []).extend(
                            placed + more for more in combinations(group, bombs)
                        )
            partial = after
        return partial.get(self._nodes - 1, [])


def counts_allowed(bombs: int, other_cells: int) -> BitSet:
    """Bit k is set if, with k of ``bombs`` placed, the rest fit in ``other_cells``.

    >>> bin(counts_allowed(4, other_cells=1))  # 3 or 4.
    '0b11000'
    """
    return (1 << (bombs + 1)) - (1 << max(0, bombs - other_cells))
