"""Where the cursor's keys take it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from sweeper.engine.cells.bitboard import Cells, Index, lanes_showing
from sweeper.engine.cells.grid import DIGGABLE, NUMBERS, Cell, Grid

STEPS = {"h": (0, -1), "j": (1, 0), "k": (-1, 0), "l": (0, 1)}


def stepped(grid: Grid, cell: Cell, rows: int, cols: int) -> Cell:
    """It stops at the edge of the board."""
    return min(max(cell[0] + rows, 0), grid.height - 1), min(max(cell[1] + cols, 0), grid.width - 1)


def _beside(grid: Grid, cells: Cells, faces: bytes, others: bytes) -> list[Index]:
    return grid.indexes(lanes_showing(cells, faces) & grid.spread(lanes_showing(cells, others)))


def frontier_cells(grid: Grid, cells: Cells) -> list[Index]:
    """The hidden, unflagged cells that touch a number."""
    return _beside(grid, cells, DIGGABLE, NUMBERS)


def open_numbers(grid: Grid, cells: Cells) -> list[Index]:
    """The numbers that still touch a hidden, unflagged cell."""
    return _beside(grid, cells, NUMBERS, DIGGABLE)


def jumped(grid: Grid, cell: Cell, stops: list[Index], count: int) -> Cell:
    """So many ``stops`` on in reading order, or back if ``count`` is negative. It wraps round."""
    if not stops:
        return cell
    index = grid.index(cell)
    here = bisect_right(stops, index) - 1 if count > 0 else bisect_left(stops, index)
    return grid.cell(stops[(here + count) % len(stops)])


def vi_motion(key: str, count: int | None, grid: Grid, cells: Cells, cell: Cell) -> Cell | None:
    """Where a vi key, typed after ``count``, moves the cursor. None if it is no motion."""
    (row, col), times = cell, count or 1
    if key in STEPS:
        return stepped(grid, cell, STEPS[key][0] * times, STEPS[key][1] * times)
    if key in ("w", "b"):
        return jumped(grid, cell, frontier_cells(grid, cells), times if key == "w" else -times)
    if key in ("e", "E"):
        return jumped(grid, cell, open_numbers(grid, cells), times if key == "e" else -times)
    places = {
        "0": (row, 0),
        "^": (row, 0),
        "$": (row, grid.width),
        "|": (row, times - 1),
        "g": (times - 1, col),
        "G": ((count or grid.height) - 1, col),
    }
    return stepped(grid, places[key], 0, 0) if key in places else None
