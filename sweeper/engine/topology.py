"""Who is a neighbour, as data: a kind of grid, and whether opposite edges meet.

>>> Topology("hex").neighbours((1, 0), width=3, height=3)
[(0, 0), (0, 1), (1, 1), (2, 0), (2, 1)]
>>> Topology("knight", wrap=True).neighbours((0, 0), width=5, height=5)[:4]
[(1, 2), (1, 3), (2, 1), (2, 4)]
"""

from __future__ import annotations

from typing import NamedTuple

from sweeper.text import InputError, listed

#: A row and a column, counted from 0.
Cell = tuple[int, int]


class GridKind(NamedTuple):
    #: From a cell in row 1 to each neighbour: rows down, and columns to the right. There are at
    #: most eight, of at most two cells each way, and each has its opposite.
    steps: tuple[tuple[int, int], ...]
    #: What a number counts, to follow "the bombs".
    counts: str
    #: Rows 2, 4, 6 and so on sit half a cell to the right, and are drawn as a honeycomb.
    is_staggered: bool = False
    #: The 1-2-1, the 1-2-2-1, the hole and the triangle are true of it.
    has_shapes: bool = False


#: Race codes hold a grid by its place here, so a new one goes at the end.
GRIDS = {
    "square": GridKind(
        ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)),
        "in the eight squares round it",
        has_shapes=True,
    ),
    "hex": GridKind(
        ((-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)),
        "in the six hexagons round it",
        is_staggered=True,
    ),
    "knight": GridKind(
        ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)),
        "a knight's move away",
    ),
}
REACH = 2  # The longest step, in rows or in columns.
SHORTEST_WRAPPED_SIDE = 2 * REACH + 1


class Topology(NamedTuple):
    """Its fields are also keys of the JSON, and keywords of the Python API."""

    grid: str = "square"
    wrap: bool = False

    def __str__(self) -> str:
        return f"wrapped {self.grid}" if self.wrap else self.grid

    @property
    def kind(self) -> GridKind:
        return GRIDS[self.grid]

    def after(self, words: str) -> str:
        """Such as "9x9 hex". The plain square board goes without saying."""
        return words if self == SQUARE else f"{words} {self}"

    def as_options(self) -> str:
        """For the end of a command line. The defaults are left out."""
        grid = "" if self.grid == SQUARE.grid else f" --grid {self.grid}"
        return f"{grid} --wrap" if self.wrap else grid

    def as_keywords(self) -> str:
        """For the end of a ``repr``. The defaults are left out."""
        grid = "" if self.grid == SQUARE.grid else f", grid={self.grid!r}"
        return f"{grid}, wrap=True" if self.wrap else grid

    def is_indented(self, row: int) -> bool:
        """Whether that row sits half a cell to the right."""
        return self.kind.is_staggered and row % 2 == 1

    def neighbours(self, cell: Cell, width: int, height: int) -> list[Cell]:
        """In reading order."""
        row, col = cell
        found = []
        for down, right in self.kind.steps:
            leaves_indent = self.is_indented(row) and not self.is_indented(row + down)
            to_row, to_col = row + down, col + right + (1 if leaves_indent else 0)
            if self.wrap or (0 <= to_row < height and 0 <= to_col < width):
                found.append((to_row % height, to_col % width))
        return sorted(found)

    def allows_height(self, height: int) -> bool:
        """Staggered rows take turns, and must go on doing so from the last to the first."""
        return not (self.wrap and self.kind.is_staggered and height % 2 == 1)

    def check_size(self, width: int, height: int) -> None:
        if self.wrap and min(width, height) < SHORTEST_WRAPPED_SIDE:
            raise InputError(
                f"A {width}x{height} board is too small to wrap: each side must be at least "
                f"{SHORTEST_WRAPPED_SIDE}, or two neighbours of a cell could be the same cell."
            )
        if not self.allows_height(height):
            raise InputError(
                f"A {self} board needs an even height, so that its last row fits against its "
                f"first. Try {width}x{height + 1} in place of {width}x{height}."
            )


SQUARE = Topology()
#: Each by its name in words, which is also how it is stored.
TOPOLOGIES = {
    str(one): one for one in (Topology(grid, wrap) for grid in GRIDS for wrap in (False, True))
}


def topology_of(grid: str, wrap: bool) -> Topology:
    """From what a program or a file has given."""
    if not isinstance(grid, str) or grid.lower() not in GRIDS:
        raise InputError(f"A grid is {listed(GRIDS, 'or')}, not {grid!r}.")
    if wrap not in (True, False):
        raise InputError(f"wrap must be True or False, not {wrap!r}.")
    return Topology(grid.lower(), bool(wrap))
