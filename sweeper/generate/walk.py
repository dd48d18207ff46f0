"""Playing a known layout by logic, a wave at a time.

Sets of cells are integers with one bit a cell. Since the bombs are known, "this rule applies" is a
mask test over the whole board. The boards that seeds give depend on these very rules.
"""

from __future__ import annotations

from functools import lru_cache

from sweeper.engine.grid import Cells, Grid, select

_DIGITS = bytes.maketrans(b"\0\1", b"01")


_VALUES = bytes.maketrans(b"01", b"\0\1")
_FLOOD = range(6)  # Waves of safe cells for each look for bombs.


def bits(cells: Cells, faces: bytes) -> int:
    return int(select(cells, faces).translate(_DIGITS)[::-1], 2)


def bits_to_lanes(cells: int) -> int:
    return int.from_bytes(format(cells, "b").encode().translate(_VALUES), "big")


@lru_cache(maxsize=4)
def whole_board(grid: Grid) -> int:
    return bits(grid.hidden, b"#")


def spread(cells: int, stride: int) -> int:
    """The cells and all that touch them."""
    row = cells | cells << 1 | cells >> 1
    return row | row << stride | row >> stride


class Walk:
    """``opened`` cells, and the ``safe`` cells and ``bombs`` that logic has not reached yet."""

    def __init__(self, grid: Grid, bombs: int, start: int) -> None:
        self.stride = grid.stride
        self.bombs = bombs
        self.waves = 0
        self.opened = 1 << start
        self.board = whole_board(grid)
        self.safe = self.board ^ bombs ^ self.opened

    def settle(self, cells: int) -> None:
        """Take ``cells`` as worked out."""
        self.opened |= cells & self.safe
        self.safe &= ~cells
        self.bombs &= ~cells

    def run(self) -> bool:
        """Go as far as one number, two side by side, and the count of bombs allow."""
        while True:
            self._by_single_numbers()
            if not self.safe or not self.bombs:
                return True
            if not (cells := self._by_pairs()):
                return False
            self.settle(cells)

    def _by_single_numbers(self) -> None:
        # This loop is most of the generator's time, so `spread` is written out.
        stride, opened, safe, bombs = self.stride, self.opened, self.safe, self.bombs
        waves = 0
        found = bombs
        while found and safe and bombs:
            # Round a cell that touches no unreached bomb, all is safe.
            near = bombs | bombs << 1 | bombs >> 1
            calm = self.board ^ (self.board & (near | near << stride | near >> stride))
            waves += 1
            for _ in _FLOOD:
                near = opened & calm
                near |= near << 1 | near >> 1
                if not (found := safe & (near | near << stride | near >> stride)):
                    break
                opened |= found
                safe ^= found
            if not safe:
                break
            # Round a number that touches no unreached safe cell, all are bombs.
            near = safe | safe << 1 | safe >> 1
            near = opened ^ (opened & (near | near << stride | near >> stride))
            near |= near << 1 | near >> 1
            near = bombs & (near | near << stride | near >> stride)
            bombs ^= near
            found |= near
        self.opened, self.safe, self.bombs = opened, safe, bombs
        self.waves += 2 * waves

    def _by_pairs(self) -> int:
        """Each of two adjacent numbers has a line of three cells to itself. If one line has only
        bombs left and the other only safe cells, the difference of the numbers proves both."""
        opened, safe, bombs = self.opened, self.safe, self.bombs
        proved = 0
        for along, across in (1, self.stride), (self.stride, 1):
            some_safe = safe | safe << across | safe >> across
            some_bomb = bombs | bombs << across | bombs >> across
            mixed = (some_safe << along | some_bomb >> 2 * along) & (
                some_bomb << along | some_safe >> 2 * along
            )
            pairs = opened & opened >> along
            pairs ^= pairs & mixed
            lines = pairs >> along | pairs << 2 * along
            proved |= lines | lines << across | lines >> across
        self.waves += 2
        return proved & (safe | bombs)
