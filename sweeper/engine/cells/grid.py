r"""The geometry of a board, and the faces that its cells can show.

A board is a string of bytes, one for each cell. A newline stands between the rows, and a row of
newlines above and below. Thanks to this *padding* (a "mailbox", in chess programs), every cell of
the plain square board has eight neighbours at fixed offsets, and no edge needs a test.

>>> grid = grid_of(3, 2)
>>> grid.pad([b"#1.", b"#1."])
b'\n\n\n\n\n#1.\n#1.\n\n\n\n\n'
>>> grid.index((0, 0)), grid.index((1, 2)), grid.offsets
(5, 11, (-5, -4, -3, -1, 1, 3, 4, 5))

On any other grid, the offsets depend on a cell's *place*: how near it is to each edge, and whether
its row is indented. There are few such places, so the whole board is still worked on at once. Each
offset has the set of cells that have a neighbour there.

>>> grid = grid_of(3, 2, Topology("hex"))
>>> grid.around(5), grid.around(9)
([6, 9], [5, 6, 10])
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product

from sweeper.engine.cells import scanline
from sweeper.engine.cells.bitboard import (
    Bitboard,
    BitSet,
    Cells,
    Index,
    Lanes,
    Offset,
    SquareBitboard,
    bits_showing,
    lanes_showing,
    mask_of,
    shifted,
)
from sweeper.engine.topology import REACH, SQUARE, Topology
from sweeper.engine.topology import Cell as Cell
from sweeper.text import InputError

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
    """Boards of one size and topology: their indexes and neighbours. Get one by `grid_of`."""

    def __init__(self, width: int, height: int, topology: Topology = SQUARE) -> None:
        for name, side in ("width", width), ("height", height):
            if not isinstance(side, int) or not 1 <= side <= MAX_SIDE:
                raise InputError(f"The {name} must be from 1 to {MAX_SIDE}, not {side!r}.")
        topology.check_size(width, height)
        self.topology = topology
        self.width = width
        self.height = height
        self.area = width * height
        stride = width + 1
        super().__init__(stride, size=(height + 2) * stride + 1)
        self.dimensions = f"{width}x{height}"

    def __str__(self) -> str:
        return self.topology.after(self.dimensions)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Grid) and str(self) == str(other))

    def __hash__(self) -> int:
        return self.size

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> Index:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: Index) -> Cell:
        row, col = divmod(index, self.stride)
        return row - 1, col - 1

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that touch ``cell``, in reading order."""
        return [self.cell(at) for at in self.around(self.index(cell)) if self.hidden[at] != EDGE]

    def way(self, start: Cell, end: Cell) -> tuple[int, int]:
        """The rows down and the columns right: on a wrapped board, the shorter way round."""
        down, right = end[0] - start[0], end[1] - start[1]
        if self.topology.wrap:
            down = (down + self.height // 2) % self.height - self.height // 2
            right = (right + self.width // 2) % self.width - self.width // 2
        return down, right

    def distance(self, start: Cell, end: Cell) -> int:
        """The rows and the columns of the way, in all."""
        down, right = self.way(start, end)
        return abs(down) + abs(right)

    def wrapped(self, cell: Cell) -> Cell:
        """Where a row and a column that may be past the edges come round to."""
        return cell[0] % self.height, cell[1] % self.width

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

    # Who is a neighbour.

    def around(self, index: Index) -> Sequence[Index]:
        """Its neighbours, in reading order. On the plain square board, some may be padding."""
        places, offsets = self._places
        return [index + offset for offset in offsets[places[index]]]

    def moved(self, index: Index, down: int, right: int) -> Index:
        """The index so many rows and columns on. Off the board, it is one in the padding."""
        row, col = self.cell(index)
        cell = row + down, col + right
        return self.index(self.wrapped(cell)) if self.topology.wrap or cell in self else 0

    def block_sum(self, lanes: Lanes) -> Lanes:
        """In each cell's lane, the sum over that cell and its neighbours."""
        return sum([shifted(lanes, offset) & mask for offset, mask in self._lane_masks], lanes)

    def spread(self, cells: Lanes) -> Lanes:
        """The set ``cells``, and every cell that touches one."""
        found = cells
        for offset, mask in self._lane_masks:
            found |= shifted(cells, offset) & mask
        return found

    def spread_bits(self, cells: BitSet) -> BitSet:
        """The same, for a set with one bit for each cell."""
        found = cells
        for offset, mask in self._bit_masks:
            found |= ((cells >> offset) & mask) | ((cells & mask) << offset)
        return found

    def visit_region(self, mask: bytearray, index: Index) -> None:
        """Turn the 1s that are connected to ``index`` into some other byte."""
        self.take_region(mask, index)

    def take_region(self, mask: bytearray, index: Index) -> list[Index]:
        """Turn the 1s that are connected to ``index`` into 0s, and list them."""
        places, offsets = self._places
        region, mask[index] = [index], 0
        for cell in region:  # The list is the search's queue, and grows as it is read.
            for offset in offsets[places[cell]]:
                if mask[cell + offset] == 1:
                    mask[cell + offset] = 0
                    region.append(cell + offset)
        return region

    @cached_property
    def _places(self) -> tuple[bytes, list[tuple[Offset, ...]]]:
        """Each cell's place, as a number; and for each number, the offsets to the neighbours."""
        rows, cols = _alike(self.height), _alike(self.width)
        numbers: dict[Cell, int] = {}
        offsets: list[tuple[Offset, ...]] = [()] * (EDGE + 1)  # The padding has no neighbours.
        for cell in product(set(rows), set(cols)):
            near = self.topology.neighbours(cell, self.width, self.height)
            numbers[cell] = len(offsets)
            offsets.append(tuple(self.index(other) - self.index(cell) for other in near))
        lines = {row: bytes(numbers[row, col] for col in cols) for row in set(rows)}
        return self.pad(lines[row] for row in rows), offsets

    @cached_property
    def _places_by_offset(self) -> dict[Offset, bytes]:
        """For each offset, the places that have a neighbour there."""
        _, offsets = self._places
        return {
            offset: bytes(place for place, some in enumerate(offsets) if offset in some)
            for offset in set().union(*offsets)
        }

    @cached_property
    def _lane_masks(self) -> list[tuple[Offset, Lanes]]:
        return [
            (offset, mask_of(lanes_showing(self._places[0], places)))
            for offset, places in self._places_by_offset.items()
        ]

    @cached_property
    def _bit_masks(self) -> list[tuple[Offset, BitSet]]:
        """Only for the offsets above 0, since each has its opposite."""
        return [
            (offset, bits_showing(self._places[0], places))
            for offset, places in self._places_by_offset.items()
            if offset > 0
        ]


def _alike(count: int) -> list[int]:
    """For each row or column, the first that is as near to the edges, and as odd or even.

    >>> _alike(9)
    [0, 1, 2, 3, 2, 3, 2, 7, 8]
    """
    return [REACH + (at - REACH) % 2 if REACH <= at < count - REACH else at for at in range(count)]


class SquareGrid(SquareBitboard, Grid):
    """The plain square board, which has short cuts here, in the solver and in the generator."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        #: From a cell to each of its neighbours, in reading order.
        self.offsets = tuple(self.around(0))

    def around(self, index: Index) -> Sequence[Index]:
        up, down = index - self.stride, index + self.stride
        return up - 1, up, up + 1, index - 1, index + 1, down - 1, down, down + 1

    def moved(self, index: Index, down: int, right: int) -> Index:
        end = index + down * self.stride + right
        return end if 0 < index % self.stride + right < self.stride and 0 < end < self.size else 0

    def visit_region(self, mask: bytearray, index: Index) -> None:
        scanline.visit_region(mask, index, self.stride)


@lru_cache(maxsize=16, typed=True)
def grid_of(width: int, height: int, topology: Topology = SQUARE) -> Grid:
    return SquareGrid(width, height) if topology == SQUARE else Grid(width, height, topology)


def read_rows(rows: Iterable[str], allowed: str, topology: Topology = SQUARE) -> tuple[Grid, bytes]:
    """Check that ``rows`` are a rectangle of ``allowed`` characters, and pad them."""
    if isinstance(rows, str):
        raise InputError("Give the rows as a list of strings, not as one string.")
    lines = list(rows)
    if not lines or not all(isinstance(line, str) for line in lines):
        raise InputError("A board needs at least one row, and each row must be a string.")
    grid = grid_of(len(lines[0]), len(lines), topology)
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


def count_regions(grid: Grid, cells: Lanes) -> int:
    mask = bytearray(grid.unpack(cells))
    count = 0
    index = mask.find(1)
    while index >= 0:
        grid.visit_region(mask, index)
        count += 1
        index = mask.find(1, index)
    return count
