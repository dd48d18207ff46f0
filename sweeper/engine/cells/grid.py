r"""The geometry of a board, and the faces that its cells can show.

A board is a string of bytes, one for each cell. A newline stands between the rows, and a row of
newlines above and below. Thanks to this *padding* (a "mailbox", in chess programs), every cell has
eight neighbours at fixed offsets, and no edge needs a test.

>>> grid = Grid(3, 2)
>>> grid.pad([b"#1.", b"#1."])
b'\n\n\n\n\n#1.\n#1.\n\n\n\n\n'
>>> grid.index((0, 0)), grid.index((1, 2)), grid.offsets
(5, 11, (-5, -4, -3, -1, 1, 3, 4, 5))
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache

from sweeper.engine.cells.bitboard import Bitboard, Cells, Index, Lanes, lanes_showing
from sweeper.text import InputError

#: A row and a column, counted from 0.
Cell = tuple[int, int]

MAX_SIDE = 1000

# A *face* is the byte that a cell shows. Then come the groups of faces.
HIDDEN, BLANK, FLAG, QUESTION, DETONATED, BOMB, CLOSED, EDGE = b"#.F?X*/\n"
UNNUMBERED = ord("s")  # Safe, but its number is not given. Only a puzzle from outside has one.
NUMBERS = b"12345678"
OPEN = b"." + NUMBERS  # `OPEN.index(face)` is the count of bombs that it touches.
DIGGABLE = b"#?"
COVERED = b"#?F"
UNKNOWN = COVERED + b"/"  # The player cannot see whether there is a bomb.
KNOWN_BOMBS = b"*X"


def label(cell: Cell) -> str:
    """A cell as messages name it: row and column, from 1."""
    return f"({cell[0] + 1},{cell[1] + 1})"


class Grid(Bitboard):
    """Turns ``(row, col)`` into an index and back, for boards of one size."""

    def __init__(self, width: int, height: int) -> None:
        for name, side in ("width", width), ("height", height):
            if not isinstance(side, int) or not 1 <= side <= MAX_SIDE:
                raise InputError(f"The {name} must be from 1 to {MAX_SIDE}, not {side!r}.")
        self.width = width
        self.height = height
        self.area = width * height
        stride = width + 1
        super().__init__(stride, size=(height + 2) * stride + 1)
        #: From a cell to each of its neighbours, in reading order.
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> Index:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: Index) -> Cell:
        row, col = divmod(index, self.stride)
        return row - 1, col - 1

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that touch ``cell``, in reading order."""
        index, hidden = self.index(cell), self.hidden
        return [
            self.cell(index + offset) for offset in self.offsets if hidden[index + offset] != EDGE
        ]

    def check_bombs(self, bombs: int) -> None:
        if not isinstance(bombs, int) or not 0 <= bombs <= self.area:
            raise InputError(f"A {self} board holds 0 to {self.area} bombs, not {bombs!r}.")

    def pad(self, rows: Iterable[bytes]) -> bytes:
        margin = b"\n" * (self.stride + 1)
        return margin + b"\n".join(rows) + margin

    def fold(self, flat: Cells) -> bytes:
        """Pad cells that are given as one run, in reading order."""
        cells = bytes(flat)
        return self.pad(cells[at : at + self.width] for at in range(0, self.area, self.width))

    def rows(self, cells: Cells) -> list[str]:
        return cells.decode("ascii").split()

    @cached_property
    def hidden(self) -> bytes:
        """The board before any move."""
        return self.pad([b"#" * self.width] * self.height)

    @cached_property
    def edge(self) -> Lanes:
        """The set of the padding's lanes."""
        return lanes_showing(self.hidden, b"\n")


@lru_cache(maxsize=16, typed=True)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)


def read_rows(rows: Iterable[str], allowed: str) -> tuple[Grid, bytes]:
    """Check that ``rows`` are a rectangle of ``allowed`` characters, and pad them."""
    if isinstance(rows, str):
        raise InputError("Give the rows as a list of strings, not as one string.")
    lines = list(rows)
    if not lines or not all(isinstance(line, str) for line in lines):
        raise InputError("A board needs at least one row, and each row must be a string.")
    grid = grid_of(len(lines[0]), len(lines))
    clean = not "".join(lines).encode(errors="backslashreplace").translate(None, allowed.encode())
    for number, line in enumerate(lines, 1):
        if not clean and (stray := line.lstrip(allowed)):
            raise InputError(
                f"Row {number}, column {len(line) - len(stray) + 1} holds {stray[0]!r}, "
                f"which is none of {' '.join(allowed)}"
            )
        if len(line) != grid.width:
            raise InputError(f"Row {number} has {len(line)} cells, but row 1 has {grid.width}.")
    return grid, grid.pad(map(str.encode, lines))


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
