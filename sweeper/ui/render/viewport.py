"""The part of a board that is drawn, and the size of its cells."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.session.arguments import Aim
from sweeper.ui.render import honeycomb

_WIDE = 16  # A board wider than this has row labels on both sides, if there is room.


class Viewport(NamedTuple):
    grid: Grid
    #: On a wrapped board, these two may run past its edges, and so come round again.
    rows: range
    cols: range
    margin: int  # Characters for a row's label and the space after it.
    step: int  # Characters for a cell.
    cell_lines: int = 1
    both_sides: bool = False
    has_rim: bool = False  # Hexagons in outline have a zigzag above and below them all.

    @classmethod
    def whole(cls, grid: Grid, columns: int) -> Viewport:
        """All of the board, in cells of three characters if those fit ``columns``, or else two.

        Three cannot be halved, as an indent must be.
        """
        margin = max(3, len(str(grid.height))) + 1
        is_roomy = margin + 3 * grid.width <= columns and not grid.topology.kind.is_staggered
        whole = cls(grid, range(grid.height), range(grid.width), margin, 3 if is_roomy else 2)
        return whole._replace(both_sides=grid.width > _WIDE and whole.width + margin <= columns)

    def outlined(self, columns: int, lines: float) -> Viewport:
        """Hexagons in outline, if there is room for them. Otherwise it is as it was."""
        if self.grid.topology.kind.is_staggered:
            large = self._replace(step=honeycomb.STEP, cell_lines=2, both_sides=False)
            for viewport in large._replace(has_rim=True), large:
                if viewport.width <= columns and viewport.height <= lines:
                    return viewport
        return self

    def slid(self, corner: Cell) -> Viewport:
        """On a wrapped board whose rows or columns are all in sight, they begin at ``corner``."""
        if not self.grid.topology.wrap:
            return self
        (top, left), height, width = self.grid.wrapped(corner), self.grid.height, self.grid.width
        return self._replace(
            rows=range(top, top + height) if len(self.rows) == height else self.rows,
            cols=range(left, left + width) if len(self.cols) == width else self.cols,
        )

    @property
    def row_numbers(self) -> list[int]:
        return [row % self.grid.height for row in self.rows]

    @property
    def col_numbers(self) -> list[int]:
        return [col % self.grid.width for col in self.cols]

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.row_numbers and cell[1] in self.col_numbers

    @property
    def indent(self) -> int:
        """The characters by which every other row may be moved to the right."""
        return self.step // 2 if self.grid.topology.kind.is_staggered else 0

    @property
    def is_outlined(self) -> bool:
        return self.indent == honeycomb.INDENT

    @property
    def label_lines(self) -> int:
        """Column numbers that are too long for their cells are stacked, a digit to a line."""
        digits = len(str(min(self.cols.stop, self.grid.width)))
        return 1 if digits < self.step else digits

    @property
    def width(self) -> int:
        cells = self.step * len(self.cols) + self.indent + (1 if self.is_outlined else 0)
        return self.margin * (2 if self.both_sides else 1) + cells

    @property
    def height(self) -> int:
        rim = (1 if self.has_rim else -1) if self.is_outlined else 0
        return self.label_lines + self.cell_lines * len(self.rows) + rim

    def refitted(
        self, columns: int, lines: int, focus: Aim | None, centre: bool = False
    ) -> Viewport:
        """As much of the board as fits. It stays where this one is, if the focus is in sight."""
        grid = self.grid
        whole, width = Viewport.whole(grid, columns), grid.width
        if whole.width > columns:
            whole = whole._replace(both_sides=columns >= 60)
            width = (columns - whole.width) // whole.step + grid.width
        height = min(max(lines - whole.label_lines, 1), grid.height)
        row, col = (focus.row, focus.col) if focus else (None, None)

        def follow(first: int, size: int, total: int, place: int | None) -> range:
            """Stay put while that place and those beside it are in sight."""
            if place is not None:
                depth = (place - first) % total if grid.topology.wrap else place - first
                first = place - size // 2 if centre or not 0 < depth < size - 1 else first
            first = first % total if grid.topology.wrap else max(0, min(first, total - size))
            return range(first, first + size)

        return whole._replace(
            rows=follow(self.rows.start, height, grid.height, row),
            cols=follow(self.cols.start, max(width, 1), grid.width, col),
        )
