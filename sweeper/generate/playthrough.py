"""Playing a known layout by logic, to see how far a player could get without a guess.

Each *wave* applies a rule to the whole board at once. Sets of cells are bit sets here, with one bit
for each index. No counting is needed, since the bombs are known: a number has all its bombs exactly
when it touches no bomb that logic has yet to reach.

The boards that seeds give depend on these very rules, and on how the waves are counted.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from sweeper.engine.cells.bitboard import (
    BitSet,
    Index,
    Offset,
    bits_showing,
    bits_to_lanes,
    masked,
    members,
    pack,
)
from sweeper.engine.cells.grid import Grid, SquareGrid
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.solver.counting import rules
from sweeper.solver.counting.components import Constraint

#: So many boards that are won at once are passed over. With very few bombs, there is no other.
SPARE_DEALS = 20
_FLOOD = range(6)  # Up to six waves look for safe cells between two that look for bombs.
# The work of a wave on any other grid, and of its pair rule, counted in waves on squares.
_SLOWER_WAVE, _WAVES_A_NUMBER = 6, 2
_SMALL = 10_000  # Cells. On a board much larger than this, a wave costs as much as many numbers.


@lru_cache(maxsize=4)
def whole_board(grid: Grid) -> BitSet:
    return bits_showing(grid.hidden, b"#")


def bits_of(grid: Grid, indexes: Iterable[Index]) -> BitSet:
    return bits_showing(grid.unpack(grid.set_of(indexes)), b"\1")


def is_won_at_once(grid: Grid, bombs: BitSet) -> bool:
    """Whether one dig clears the board. On the plain square board, seeds keep such a board."""
    return not isinstance(grid, SquareGrid) and Layout(grid, bits_to_lanes(bombs)).bbbv.digs == 1


def playthrough(grid: Grid, bombs: BitSet, start: Index, *, every_pair: bool) -> Playthrough:
    """Without ``every_pair``, the plain square board tries only numbers that are side by side."""
    if isinstance(grid, SquareGrid):
        return _SquarePlaythrough(grid, bombs, start, every_pair=every_pair)
    return Playthrough(grid, bombs, start)


class Playthrough:
    """``opened`` cells, and the ``safe`` cells and ``bombs`` that logic has not reached yet."""

    def __init__(self, grid: Grid, bombs: BitSet, start: Index) -> None:
        self.grid = grid
        self.bombs = bombs
        self.waves = 0
        self.used_pairs = False
        self.opened = 1 << start
        self.board = whole_board(grid)
        self.safe = self.board ^ bombs ^ self.opened

    def settle(self, cells: BitSet) -> None:
        """Take ``cells`` as worked out."""
        self.opened |= cells & self.safe
        self.safe &= ~cells
        self.bombs &= ~cells

    def run(self, *, with_pairs: bool = True) -> bool:
        """Play as far as one number, a pair and the plain count allow. True if that clears it."""
        while True:
            self.by_single_numbers()
            if not self.safe or not self.bombs:
                return True
            if not (with_pairs and (cells := self.by_pairs())):
                return False
            self.used_pairs = True
            self.settle(cells)

    def by_single_numbers(self) -> None:
        while self.safe and self.bombs:
            self.waves += _SLOWER_WAVE
            if not (found := self.by_one_number()):
                break
            self.settle(found)

    def by_one_number(self) -> BitSet:
        """The unreached cells round each number that touches them of only one kind."""
        spread, safe, bombs = self.grid.spread_bits, self.safe, self.bombs
        return spread(self.opened & ~(spread(safe) & spread(bombs))) & (safe | bombs)

    def by_pairs(self) -> BitSet:
        """The cells that any two numbers prove."""
        safe, bombs = rules.by_pairs(self.constraints())
        return bits_of(self.grid, safe | bombs)

    def constraints(self) -> list[Constraint]:
        """What each number says of the cells that logic has not reached."""
        grid, unreached = self.grid, self.safe | self.bombs
        is_unreached, is_bomb = (grid.unpack(bits_to_lanes(one)) for one in (unreached, self.bombs))
        constraints = []
        for number in members(self.opened & grid.spread_bits(unreached)):
            cells = tuple(filter(is_unreached.__getitem__, grid.around(number)))
            constraints.append((sum(map(is_bomb.__getitem__, cells)), cells))
        self.waves += _SLOWER_WAVE + _WAVES_A_NUMBER * len(constraints) * _SMALL // (
            _SMALL + grid.size
        )
        return constraints

    def is_stuck(self) -> bool:
        """Whether neither one number nor two prove any cell."""
        return not (self.by_one_number() or self.by_pairs())

    def position(self, all_bombs: BitSet) -> Position:
        """What the player sees, with the bombs that are worked out shown."""
        grid = self.grid
        layout, hidden = Layout(grid, bits_to_lanes(all_bombs)), pack(grid.hidden)
        shown = bits_to_lanes(self.opened | (all_bombs ^ self.bombs))
        cells = hidden ^ masked(hidden ^ pack(layout.truth), shown)
        return Position(grid, layout.bombs, grid.unpack(cells))


class _SquarePlaythrough(Playthrough):
    """The short cuts of the plain square board."""

    def __init__(self, grid: SquareGrid, bombs: BitSet, start: Index, *, every_pair: bool) -> None:
        super().__init__(grid, bombs, start)
        self.stride, self._offsets, self._every_pair = grid.stride, grid.offsets, every_pair

    def by_single_numbers(self) -> None:
        # This loop is most of the generator's time, so `spread_bits` is written out.
        stride, opened, safe, bombs = self.stride, self.opened, self.safe, self.bombs
        waves = 0
        found = bombs
        while found and safe and bombs:
            # Round a cell that touches no unreached bomb, all is safe.
            near = bombs | (bombs << 1) | (bombs >> 1)
            calm = self.board ^ (self.board & (near | (near << stride) | (near >> stride)))
            waves += 1
            for _ in _FLOOD:
                near = opened & calm
                near |= (near << 1) | (near >> 1)
                if not (found := safe & (near | (near << stride) | (near >> stride))):
                    break
                opened |= found
                safe ^= found
            if not safe:
                break
            # Round a number that touches no unreached safe cell, all are bombs.
            near = safe | (safe << 1) | (safe >> 1)
            near = opened ^ (opened & (near | (near << stride) | (near >> stride)))
            near |= (near << 1) | (near >> 1)
            near = bombs & (near | (near << stride) | (near >> stride))
            bombs ^= near
            found |= near
        self.opened, self.safe, self.bombs = opened, safe, bombs
        self.waves += 2 * waves

    def by_pairs(self) -> BitSet:
        return self._side_by_side() or (self._in_every_shape() if self._every_pair else 0)

    def _side_by_side(self) -> BitSet:
        """The cells that the pair rule proves (see ``solver.square.by_pairs``).

        Each of two adjacent numbers has a line of three cells to itself. The rule applies exactly
        when one line has only bombs left, and the other only safe cells.
        """
        opened, safe, bombs = self.opened, self.safe, self.bombs
        proved = 0
        for along, across in (1, self.stride), (self.stride, 1):
            some_safe = safe | (safe << across) | (safe >> across)
            some_bomb = bombs | (bombs << across) | (bombs >> across)
            # A pair is stored at its first number. `mixed` has those that the rule does not fit.
            mixed = ((some_safe << along) | (some_bomb >> (2 * along))) & (
                (some_bomb << along) | (some_safe >> (2 * along))
            )
            pairs = opened & (opened >> along)
            pairs ^= pairs & mixed
            lines = (pairs >> along) | (pairs << (2 * along))
            proved |= lines | (lines << across) | (lines >> across)
        self.waves += 2
        return proved & (safe | bombs)

    def _in_every_shape(self) -> BitSet:
        """The rule holds exactly where one number's own cells have no bomb left, and the other's
        no safe cell."""
        opened, safe, bombs = self.opened, self.safe, self.bombs
        proved = 0
        for gap, own, others in _pair_shapes(self._offsets):
            mixed = (_gathered(bombs, own) | _gathered(safe, others)) & (
                _gathered(safe, own) | _gathered(bombs, others)
            )
            pairs = opened & (opened >> gap)
            pairs ^= pairs & mixed
            proved |= _gathered(pairs, [-offset for offset in own + others])
        self.waves += 20
        return proved & (safe | bombs)


@lru_cache(maxsize=4)
def _pair_shapes(offsets: tuple[Offset, ...]) -> list[tuple[Offset, list[Offset], list[Offset]]]:
    """Each way that two numbers can share a cell: the offset from the first to the second, and the
    offsets from the first to the cells that each has to itself."""
    near = set(offsets)
    gaps = sorted({one + other for one in offsets for other in offsets if one + other > 0})
    others = [{gap + offset for offset in offsets} for gap in gaps]
    return [
        (gap, sorted(near - far), sorted(far - near)) for gap, far in zip(gaps, others, strict=True)
    ]


def _gathered(cells: BitSet, offsets: list[Offset]) -> BitSet:
    """The cells that have one of ``cells`` at one of these offsets from them."""
    found = 0
    for offset in offsets:
        found |= cells >> offset if offset > 0 else cells << -offset
    return found
