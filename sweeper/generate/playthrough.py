"""Playing a known layout by logic, to see how far a player could get without a guess.

Each *wave* applies a rule to the whole board at once. Sets of cells are bit sets here, with one bit
for each index. No counting is needed, since the bombs are known: a number has all its bombs exactly
when it touches no bomb that logic has yet to reach.

The boards that seeds give depend on these very rules, and on how the waves are counted.
"""

from __future__ import annotations

from functools import lru_cache

from sweeper.engine.cells.bitboard import BitSet, Cells, Index, Offset, select
from sweeper.engine.cells.grid import Grid

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FLOOD = range(6)  # Up to six waves look for safe cells between two that look for bombs.


def bits(cells: Cells, faces: bytes) -> BitSet:
    """The set of cells that show one of ``faces``."""
    return int(select(cells, faces).translate(_DIGITS)[::-1], 2)


@lru_cache(maxsize=4)
def whole_board(grid: Grid) -> BitSet:
    return bits(grid.hidden, b"#")


def spread(cells: BitSet, stride: Offset) -> BitSet:
    """The cells and all that touch them."""
    row = cells | (cells << 1) | (cells >> 1)
    return row | (row << stride) | (row >> stride)


class Playthrough:
    """``opened`` cells, and the ``safe`` cells and ``bombs`` that logic has not reached yet."""

    def __init__(self, grid: Grid, bombs: BitSet, start: Index) -> None:
        self.grid, self.stride = grid, grid.stride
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
        # This loop is most of the generator's time, so `spread` is written out.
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
        """The cells that the pair rule proves (see ``Deductions.step_pairs`` in the solver).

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
