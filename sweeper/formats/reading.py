"""What a reader finds, and the checks that the readers share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, ParamSpec, TypeVar

from sweeper.engine.cells.bitboard import lanes_showing, masked, pack, select
from sweeper.engine.cells.grid import BOMB, MAX_SIDE, OPEN, Cell, Grid, grid_of, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE, Topology
from sweeper.text import InputError, plural, prefixed, whole_number

MAX_LINES = 1_000_000

P = ParamSpec("P")
T = TypeVar("T")

_DIMENSIONS = re.compile(r"\d[x\xd7]\d")
_ROW_FIRST = re.compile(r"\s*\**\.[*.]*(?<=[*.]{2})(?!\S)")
_CELLS = dict.fromkeys(map(ord, "*.#?/0123456789FXH"))


class Reading(NamedTuple):
    """A board (``layout``), a position (``rows``), or both if the input could be either."""

    format: str  # In words, to follow "Read as": "a text grid".
    layout: Layout | None = None
    start: Cell | None = None
    rows: Sequence[str] | None = None  # In the characters of a View.
    bombs: int | None = None  # A position's total, if it is stated.
    notes: tuple[str, ...] = ()  # Sentences for the user, on any doubt about the reading.
    history: History | None = None  # The game, of a save or a replay.
    player: str = ""  # As the file has it, so it is not safe to print.
    played: float | None = None  # When, in seconds since 1970, if a replay says.
    is_export: bool = False  # It is a replay that sweeper wrote, of a game that may have had help.
    legend: str = ""  # What its marks were taken to mean, if they are not ours: "where x is ...".
    lines: Sequence[int] = ()  # For each row, its line in the file, if that is known.
    beneath: Layout | None = None  # The board that a position is of, if the input has that too.
    rows_topology: Topology = SQUARE  # A layout has its own.
    asked: Mapping[str, Any] = {}  # The ``id`` and ``dig`` of its line of JSON, if it has them.
    fault: InputError | None = None  # Why it could not be read. See ``Given.with_faults``.

    @property
    def topology(self) -> Topology:
        return self.layout.grid.topology if self.layout else self.rows_topology

    def position(self, bombs: int) -> Position:
        return Position.from_rows(self.rows or (), bombs, self.topology)

    @property
    def needs_telling(self) -> bool:
        """Whether a choice was made in reading it, which even a program's user should hear of."""
        return bool(self.legend) or self.format.endswith("labels")

    @property
    def how(self) -> str:
        return f"Read as {self.format}{', ' if self.legend else ''}{self.legend}."


class Given(NamedTuple):
    """What the user has said of a grid, which settles how to read it."""

    hidden: str | None = None  # The mark of a hidden cell.
    bomb: str | None = None
    total: int | None = None  # Of bombs.
    grid: str | None = None
    wrap: bool = False
    is_position: bool = False  # No mark is to be taken for the bombs of a solved board.
    with_faults: bool = False  # One that cannot be read is given as a fault, and the rest follow.
    first_line: int = 1  # The number of the text's first line, if it is a part of a file.

    def topology(self, grid: str | None, wrap: bool | None) -> Topology:
        """That of a text which names this ``grid`` and ``wrap``. None is where it is silent."""
        stated = Topology(grid or self.grid or SQUARE.grid, self.wrap if wrap is None else wrap)
        if self.grid not in (None, stated.grid) or (self.wrap and not stated.wrap):
            asked = Topology(self.grid or stated.grid, self.wrap or stated.wrap)
            raise InputError(f"It holds a {stated} board, which cannot be read as {asked}.")
        return stated

    @property
    def marks(self) -> list[str]:
        return [mark for mark in (self.hidden, self.bomb) if mark is not None]


NOTHING_GIVEN = Given()


@contextmanager
def reading_as(what: str) -> Iterator[None]:
    """Make a refusal name the format that the input was taken for."""
    try:
        yield
    except InputError as error:
        raise prefixed(f"Read as {what}", error) from None


def or_fault(read: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T | Reading:
    """For a reader of several boards, so that a fault in one does not lose those after it."""
    try:
        return read(*arguments, **options)
    except InputError as error:
        return Reading("", fault=error)


def check_lines(lines: list[str]) -> list[str]:
    if len(lines) > MAX_LINES:
        raise InputError(f"It has more than {MAX_LINES:,} lines, which is the limit.")
    return lines


def sized(width: str, height: str, topology: Topology = SQUARE) -> Grid:
    """Check a header's size before anything is allocated for it."""
    columns = whole_number(width, "The width", 1, MAX_SIDE)
    return grid_of(columns, whole_number(height, "The height", 1, MAX_SIDE), topology)


def topology_lines(topology: Topology) -> list[str]:
    """How our own files name it. The plain square board needs no line."""
    lines = [] if topology.grid == SQUARE.grid else [f"grid {topology.grid}"]
    return [*lines, "wrap yes"] if topology.wrap else lines


def is_title(line: str) -> bool:
    """Whether a line is words, and not a row of cells with a slip in it."""
    text = "".join(line.split())
    if _ROW_FIRST.match(line):
        return False
    if _DIMENSIONS.search(text):
        return True
    if not text.upper().translate(_CELLS):
        return False
    foreign = text.translate(_CELLS)
    has_words = " " in line.strip() and sum(map(str.isalpha, foreign)) > 2
    is_short_row = len(text) <= 8 and ("*" in text or "." in text)
    return has_words or (2 * len(foreign) > len(text) and not is_short_row)


def layout_of_cells(grid: Grid, bombs: Iterable[Cell]) -> Layout:
    plan = bytearray(grid.hidden)
    for number, cell in enumerate(bombs, 1):
        if cell not in grid:
            raise InputError(f"Bomb {number}, at {label(cell)}, is off the {grid} board.")
        if plan[grid.index(cell)] == BOMB:
            raise InputError(f"Bomb {number}, at {label(cell)}, is given twice.")
        plan[grid.index(cell)] = BOMB
    return Layout.from_plan(grid, plan)


def layout_of_bits(grid: Grid, bits: str) -> Layout:
    """The reverse of :func:`bits_of`."""
    return Layout.from_plan(grid, grid.fold(bits.encode().translate(bytes.maketrans(b"01", b".*"))))


def bits_of(layout: Layout) -> str:
    """A 1 for each bomb and a 0 for each safe cell, in reading order."""
    return "".join(layout.plain_rows()).translate(str.maketrans(".*", "01"))


def layout_of_bitmap(grid: Grid, bitmap: bytes) -> Layout:
    """The reverse of :func:`bitmap_of`."""
    return layout_of_bits(grid, f"{int.from_bytes(bitmap, 'big'):0{8 * len(bitmap)}b}"[: grid.area])


def bitmap_of(layout: Layout) -> bytes:
    """The same bits in bytes, of which the last is filled up with zeros."""
    size = (layout.grid.area + 7) // 8
    return int(bits_of(layout).ljust(8 * size, "0"), 2).to_bytes(size, "big")


def check_start(layout: Layout, start: Cell) -> Cell:
    if start not in layout.grid:
        raise InputError(f"The start cell {label(start)} is off the {layout.grid} board.")
    if layout.is_bomb(start):
        raise InputError(f"The start cell {label(start)} is a bomb.")
    return start


def wrong_numbers(layout: Layout, cells: bytes) -> bytes:
    """A byte for each cell, which is above 0 where an open cell disagrees with the bombs."""
    return layout.grid.unpack(masked(pack(cells) ^ pack(layout.truth), lanes_showing(cells, OPEN)))


def check_numbers(layout: Layout, cells: bytes) -> None:
    if (index := select(wrong_numbers(layout, cells), b"\0").find(0)) >= 0:
        (row, col), number = layout.grid.cell(index), OPEN.index(cells[index])
        bombs = plural(OPEN.index(layout.truth[index]), "bomb")
        raise InputError(f"Row {row + 1}, column {col + 1} says {number}, but touches {bombs}.")
