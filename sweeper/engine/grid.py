"""The geometry of a board, and arithmetic on all of its cells at once.

A board is a string of bytes, one a cell. A newline stands between the rows, and a row of newlines
above and below, so every cell has eight neighbours at fixed offsets and no edge needs a test.

Read as one integer, such a string is a row of *lanes*, a byte for each cell. Shifting it moves
every cell onto a neighbour, so a few big-integer operations do the work of a loop over the board.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from sweeper.text import InputError

Cell = tuple[int, int]
Cells = bytes | bytearray

MAX_SIDE = 1000

HIDDEN, BLANK, FLAG, QUESTION, DETONATED, BOMB, CLOSED, EDGE = b"#.F?X*/\n"
NUMBERS = b"12345678"
OPEN = b"." + NUMBERS
DIGGABLE = b"#?"
COVERED = b"#?F"
UNKNOWN = COVERED + b"/"
KNOWN_BOMBS = b"*X"


def label(cell: Cell) -> str:
    """A cell as messages name it: row and column, from 1."""
    return f"({cell[0] + 1},{cell[1] + 1})"


@cache
def _selector(faces: bytes) -> bytes:
    return bytes(byte in faces for byte in range(256))


def select(cells: Cells, faces: bytes) -> Cells:
    """1 for each cell that shows one of ``faces``, and 0 for the others."""
    return cells.translate(_selector(faces))


def lanes(cells: Cells, faces: bytes) -> int:
    """:func:`select`, as an integer."""
    return int.from_bytes(cells.translate(_selector(faces)), "little")


def positions(cells: Cells, byte: int = 1) -> list[int]:
    """Every index at which ``byte`` stands."""
    found = []
    index = cells.find(byte)
    while index >= 0:
        found.append(index)
        index = cells.find(byte, index + 1)
    return found


class Grid:
    """Turns ``(row, col)`` into an index and back, for boards of one size."""

    def __init__(self, width: int, height: int) -> None:
        for name, side in ("width", width), ("height", height):
            if not isinstance(side, int) or not 1 <= side <= MAX_SIDE:
                raise InputError(f"The {name} must be from 1 to {MAX_SIDE}, not {side!r}.")
        self.width = width
        self.height = height
        self.area = width * height
        self.stride = stride = width + 1
        self.size = (height + 2) * stride + 1
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.stride)
        return row - 1, col - 1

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
    def edge(self) -> int:
        """The lanes of the padding."""
        return lanes(self.hidden, b"\n")

    def around(self, mask: int) -> int:
        """In each lane, the sum over that cell and its neighbours."""
        row = mask + (mask << 8) + (mask >> 8)
        shift = 8 * self.stride
        return row + (row << shift) + (row >> shift)

    def spread(self, mask: int) -> int:
        """The marked cells and all that touch them."""
        row = mask | mask << 8 | mask >> 8
        shift = 8 * self.stride
        return row | row << shift | row >> shift

    def unpack(self, mask: int) -> bytes:
        return mask.to_bytes(self.size, "little")

    def indexes(self, mask: int) -> list[int]:
        return positions(mask.to_bytes(self.size, "little"))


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
