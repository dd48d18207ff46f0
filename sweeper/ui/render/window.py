"""The part of a board that is drawn, and where each of its cells falls."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.grid import Cell, Grid

_WIDE = 16  # A board wider than this has row labels on both sides, if there is room.
FEWEST_ROWS = 3


class Window(NamedTuple):
    rows: range
    cols: range
    margin: int  # Characters for a row's label and the space after it.
    step: int  # Characters for a cell: 3, or 2 where that is too wide.
    both_sides: bool = False

    @classmethod
    def whole(cls, grid: Grid, columns: int) -> Window:
        """All of the board, in the widest cells that fit ``columns``, if any do."""
        margin = max(3, len(str(grid.height))) + 1
        step = 3 if margin + 3 * grid.width <= columns else 2
        both_sides = grid.width > _WIDE and 2 * margin + step * grid.width <= columns
        return cls(range(grid.height), range(grid.width), margin, step, both_sides)

    @property
    def label_lines(self) -> int:
        """Column numbers that are too long for their cells are stacked, a digit to a line."""
        digits = len(str(self.cols.stop))
        return 1 if digits < self.step else digits

    @property
    def width(self) -> int:
        return self.margin * (1 + self.both_sides) + self.step * len(self.cols)

    @property
    def height(self) -> int:
        return self.label_lines + len(self.rows)

    def is_whole(self, grid: Grid) -> bool:
        return (len(self.rows), len(self.cols)) == (grid.height, grid.width)

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell drawn at this character of this line."""
        row = self.rows.start + y - self.label_lines
        col = self.cols.start + (x - self.margin) // self.step
        return (row, col) if row in self.rows and col in self.cols else None

    def refitted(
        self,
        grid: Grid,
        columns: int,
        lines: int,
        focus: tuple[int | None, int | None],
        centre: bool,
    ) -> Window:
        """As much of the board as fits. It stays where this one is, if the focus is in sight."""
        whole = Window.whole(grid, columns)
        width = grid.width
        if whole.width > columns:
            whole = whole._replace(both_sides=columns >= 60)
            width = (columns - whole.margin * (1 + whole.both_sides)) // whole.step
        height = min(max(lines - whole.label_lines, 1), grid.height)
        return whole._replace(
            rows=_slide(self.rows.start, height, grid.height, focus[0], centre),
            cols=_slide(self.cols.start, max(width, 1), grid.width, focus[1], centre),
        )


def _slide(first: int, size: int, total: int, focus: int | None, centre: bool) -> range:
    """Stay put while the focus and its neighbours are in sight."""
    if focus is not None and (centre or not first < focus < first + size - 1):
        first = focus - size // 2
    first = max(0, min(first, total - size))
    return range(first, first + size)
