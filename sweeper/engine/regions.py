"""Connected groups of cells: floods, openings, islands and 3BV."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.grid import COVERED, NUMBERS, Cells, Grid, lanes

VISITED = 2


def visit_region(mask: bytearray, index: int, stride: int) -> tuple[int, int]:
    """Turn the 1s connected to ``index`` into VISITED, and return the span that holds them.

    It takes a row's whole run at a time. A run of one cell is spared the searches, since narrow
    corridors are the layouts with the most runs.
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


def count_regions(grid: Grid, cells: int) -> int:
    mask = bytearray(grid.unpack(cells))
    count = 0
    index = mask.find(1)
    while index >= 0:
        visit_region(mask, index, grid.stride)
        count += 1
        index = mask.find(1, index)
    return count


class Work(NamedTuple):
    """What it takes to open the covered safe cells of a board."""

    openings: int
    lone_numbers: int  # Lanes of the numbers that no opening uncovers.

    @property
    def digs(self) -> int:
        """The fewest digs that do it. On an untouched board, this is the 3BV."""
        return self.openings + self.lone_numbers.bit_count()


def work_left(grid: Grid, truth: bytes, cells: Cells) -> Work:
    covered = lanes(cells, COVERED)
    blanks = lanes(truth, b".") & covered
    numbers = lanes(truth, NUMBERS) & covered
    return Work(count_regions(grid, blanks), numbers & ~grid.spread(blanks))
