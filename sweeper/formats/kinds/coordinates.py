"""A list of bombs, as homework has it: ``ROWS COLS``, perhaps a count, and each bomb's place."""

from __future__ import annotations

import re
from itertools import dropwhile

from sweeper.engine.cells.grid import Cell, Grid, grid_of
from sweeper.formats.kinds.grids.pieces import is_row
from sweeper.formats.reading import Reading, layout_of_cells, reading_as
from sweeper.text import InputError

_NAME = "a list of bombs' coordinates"
_NUMBERS = re.compile(r"(?:[\s,;()]*(?:0|[1-9][0-9]{0,6})\b){1,20000}[\s,;()]*")
_COMMENT = re.compile(r"(?:#|//)[^#/]*[^\W\d]{3}.*|^[\s,;#]*$")
_SHORTEST_SIDE = 3  # Under a smaller size, pairs of numbers are as likely the rows of a grid.


def read(lines: list[str]) -> list[Reading]:
    """No readings, unless all that is under any title is a header and pairs of numbers."""
    rows: list[list[int]] = []
    for line in dropwhile(lambda line: not line.strip() or not is_row(line), lines):
        if text := _COMMENT.sub("", line):
            if not _NUMBERS.fullmatch(text) or (len(rows) > 3 and len(rows[-1]) != 2):
                return []
            rows.append(list(map(int, re.findall("[0-9]+", text))))
    numbers = [number for row in rows for number in row]
    header = numbers[: 2 + len(numbers) % 2]
    places = list(zip(numbers[len(header) :: 2], numbers[len(header) + 1 :: 2], strict=True))
    is_counted = header[2:] == [len(places)]
    is_in_pairs = len(rows) > len(places) and all(len(row) == 2 for row in rows[-len(places) :])
    is_list = is_in_pairs or (is_counted and len(rows) <= 2)
    if not (places and is_list) or min(header[:2]) < _SHORTEST_SIDE:
        return []
    with reading_as(_NAME):
        if header[2:] and not is_counted:
            raise InputError(f"It is said to have {header[2]} bombs, but it lists {len(places)}.")
        grid = grid_of(header[1], header[0])
        first = _first_number(grid, places)
        layout = layout_of_cells(grid, [(row - first, col - first) for row, col in places])
    note = f"Each bomb was read as its row and then its column, counted from {first}."
    return [Reading(_NAME, layout, notes=(note,))]


def _first_number(grid: Grid, places: list[Cell]) -> int:
    """Whether rows and columns count from 0 or from 1. Only a bomb at an edge can tell."""
    if any(0 in place for place in places):
        return 0
    if all(place in grid for place in places):
        raise InputError(
            "Its first row could be 0 or 1, since every bomb is on the board either way. Write it "
            "as rows of * (bomb) and . (safe)."
        )
    return 1
