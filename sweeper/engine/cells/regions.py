"""Connected groups of cells: floods, openings, islands and 3BV."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.bitboard import Cells, Index, Lanes, lanes_showing, without
from sweeper.engine.cells.grid import COVERED, NUMBERS, Grid

VISITED = 2


def visit_region(mask: bytearray, index: Index, stride: int) -> tuple[Index, Index]:
    """Turn the 1s connected to ``index`` into VISITED, and return the span that holds them.

    This is a scanline flood fill: it takes a whole run of a row at a time, and then looks for
    runs above and below. A run of one cell has a shortcut, since a board of narrow corridors,
    which is the slowest kind, is made of those.
    """
    low = high = index
    find = mask.find
    stack = [index]
    push = stack.append
    while stack:
        left = stack.pop()
        if mask[left] != 1:
            continue
        right = left + 1
        if mask[right] or mask[left - 1]:
            left, right = mask.rfind(0, 0, left) + 1, find(0, left)
            mask[left:right] = b"\2" * (right - left)
            for shift in -stride, stride:
                end = right + shift + 1
                at = find(1, left + shift - 1, end)
                while at >= 0:
                    push(at)
                    at = find(1, find(0, at), end)
        else:
            mask[left] = VISITED
            for at in left - stride, left + stride:
                if mask[at] == 1:
                    push(at)
                elif not mask[at]:
                    if mask[at - 1] == 1:
                        push(at - 1)
                    if mask[at + 1] == 1:
                        push(at + 1)
        if left < low:
            low = left
        if right > high:
            high = right
    return low, high


def count_regions(grid: Grid, cells: Lanes) -> int:
    mask = bytearray(grid.unpack(cells))
    count = 0
    index = mask.find(1)
    while index >= 0:
        visit_region(mask, index, grid.stride)
        count += 1
        index = mask.find(1, index)
    return count


class Bbbv(NamedTuple):
    """The 3BV of a board's covered cells: one dig for each opening and for each lone number."""

    openings: int
    lone_numbers: Lanes  # The numbers that no opening uncovers.

    @property
    def digs(self) -> int:
        """The fewest digs that open them all."""
        return self.openings + self.lone_numbers.bit_count()


def bbbv_left(grid: Grid, truth: bytes, cells: Cells) -> Bbbv:
    covered = lanes_showing(cells, COVERED)
    blanks = lanes_showing(truth, b".") & covered
    numbers = lanes_showing(truth, NUMBERS) & covered
    return Bbbv(count_regions(grid, blanks), without(numbers, grid.spread(blanks)))
