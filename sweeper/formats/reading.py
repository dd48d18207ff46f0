"""What a reader finds, and the checks that the readers share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sweeper.engine.cells.bitboard import lanes_showing, masked, pack, select
from sweeper.engine.cells.grid import OPEN, Cell, Grid, grid_of, label
from sweeper.engine.cells.layout import Layout
from sweeper.text import InputError, plural, whole_number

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


@contextmanager
def reading_as(what: str) -> Iterator[None]:
    """Make a refusal name the format that the input was taken for."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Read as {what}: {error}") from None


def sized(width: str, height: str) -> Grid:
    """Check a header's size before anything is allocated for it."""
    return grid_of(
        whole_number(width, "The width", 1, 1000), whole_number(height, "The height", 1, 1000)
    )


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
    words = " " in line.strip() and sum(map(str.isalpha, foreign)) > 2
    return words or (2 * len(foreign) > len(text) and (len(text) > 8 or not {"*", "."} & set(text)))


def layout_of_bits(grid: Grid, bits: str) -> Layout:
    """The reverse of :func:`bits_of`."""
    return Layout.from_plan(grid, grid.fold(bits.encode().translate(bytes.maketrans(b"01", b".*"))))


def bits_of(layout: Layout) -> str:
    """A 1 for each bomb and a 0 for each safe cell, in reading order."""
    return "".join(layout.plain_rows()).translate(str.maketrans(".*", "01"))


def check_start(layout: Layout, start: Cell) -> Cell:
    if start not in layout.grid:
        raise InputError(f"The start cell {label(start)} is off the {layout.grid} board.")
    if layout.is_bomb(start):
        raise InputError(f"The start cell {label(start)} is a bomb.")
    return start


def check_numbers(layout: Layout, cells: bytes) -> None:
    """Check the open cells among ``cells`` against the bombs."""
    grid = layout.grid
    if wrong := masked(pack(cells) ^ pack(layout.truth), lanes_showing(cells, OPEN)):
        index = select(grid.unpack(wrong), b"\0").index(0)
        raise InputError(
            f"Row {grid.cell(index)[0] + 1}, column {grid.cell(index)[1] + 1} says "
            f"{OPEN.index(cells[index])}, "
            f"but touches {plural(OPEN.index(layout.truth[index]), 'bomb')}."
        )
