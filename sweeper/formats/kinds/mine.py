"""``.mine``: a position under a WIDTHxHEIGHTxBOMBS header; a board if every bomb is marked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from sweeper.engine.cells.grid import Grid, read_rows
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.formats.reading import Reading, check_numbers, is_title, or_fault, reading_as, sized
from sweeper.text import InputError, quoted, whole_number

_NAME = "a .mine file"
_AS_BOARD = (
    "Its marks add up to all the bombs, so it was read as a board. "
    "analyse --bombs N reads it as a position."
)
_HEADER = re.compile(r"([0-9]+)x([0-9]+)x([0-9]+)", re.IGNORECASE)
_CELLS = "012345678HhFfMm?"
_AS_VIEW = str.maketrans("0HhfMm?", ".##FF##")
_AS_PLAN = bytes.maketrans(b"0FfMm?", b".*****")


def read(lines: list[str]) -> Iterator[Reading]:
    """No readings, unless a header is among the first lines. Other text is passed over."""
    filled: Iterator[str] = filter(None, map(str.strip, lines))
    header = None
    for line in islice(filled, 5):
        if (header := _HEADER.fullmatch(line)) or not is_title(line):
            break
    below = list(islice(filled, 1))
    if header and below and _is_text_grid(header, below[0]):
        return
    if not header:
        return
    for line in filled:
        if following := _HEADER.fullmatch(line):
            yield or_fault(_read_one, header, below)
            header, below = following, []
        else:
            below.append(line)
    yield or_fault(_read_one, header, below)


def _read_one(header: re.Match[str], below: list[str]) -> Reading:
    """``below`` are the lines up to the next header."""
    with reading_as(_NAME):
        grid = sized(header[1], header[2])
        bombs = whole_number(header[3], "The count of bombs", 0, grid.area)
        found = _read_rows(grid, bombs, below[: grid.height])
        if len(below) > grid.height and not (after := below[grid.height]).strip(_CELLS):
            raise InputError(f"{quoted(after)} is a row more than its {grid.height}.")
        return found


def _is_text_grid(header: re.Match[str], row: str) -> bool:
    """The header may be only its title, or its first row if its bombs are x."""
    is_row = len(header[0]) == len(row) and header[1] != str(len(row))
    return is_row or bool(set(row) & set("*.#-_xX"))


def _read_rows(grid: Grid, bombs: int, rows: list[str]) -> Reading:
    for number, row in enumerate(rows, 1):
        if len(row) != grid.width:
            raise InputError(
                f"Row {number} has {len(row)} cells, but the header says {grid.width}."
            )
    if len(rows) < grid.height:
        raise InputError(f"It is cut off after row {len(rows)} of {grid.height}.")
    plan = read_rows(rows, _CELLS)[1].translate(_AS_PLAN)
    position = Reading(_NAME, rows=[row.translate(_AS_VIEW) for row in rows], bombs=bombs)
    layout = Layout.from_plan(grid, plan)
    if layout.bombs != bombs:
        return position
    try:
        check_numbers(layout, plan)
    except InputError:
        if set("".join(rows)) & set("Mm?"):
            raise
        return position  # Mere flags may be wrong.
    return position._replace(layout=layout, notes=(_AS_BOARD,))


def write(position: Position) -> str:
    table = str.maketrans(".#?/*X", "0HHHFF")
    rows = [row.translate(table) for row in position.rows()]
    return "\n".join([f"{position.grid}x{position.bombs}", *rows])
