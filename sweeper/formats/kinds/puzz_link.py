"""Puzzles at puzz.link, which are positions with no total of bombs.

An address is ``p?mines/COLS/ROWS/CELLS``. A saved puzzle is the lines ``pzprv3``, ``mines``, ROWS,
COLS and the rows. It can be in an address too, with a slash for each line end.
"""

from __future__ import annotations

import re
from urllib.parse import unquote

from sweeper.engine.cells.grid import Grid
from sweeper.formats.reading import Reading, reading_as, sized
from sweeper.text import InputError, quoted

_NAME = "a puzz.link address"
_ADDRESS = re.compile(
    r"[?&](?:pzprv3/)?mines(?:_edit|_play)?/(?:[a-z]:?\w*/)?([0-9]+)/([0-9]+)/?([^/&#]*)"
)
_SAVED = re.compile(r"pzprv3(?:\.[0-9]+)?/mines/([0-9]+)/([0-9]+)/([-.0-9][ _+/].*)")
_NUMBERS = dict(zip("012345678", ".12345678", strict=True))
_RUNS = {letter: "#" * length for length, letter in enumerate("ghijklmnopqrstuvwxyz", 1)}
_IN_ADDRESS = {**_NUMBERS, **_RUNS, ".": "s"}
_IN_SAVED = {**_NUMBERS, ".": "#", "-": "s"}


def read_address(word: str, alone: bool) -> Reading | None:
    address = _ADDRESS.search(word.lower())
    if not address or _SAVED.search(word.lower() + ("" if alone else " ")):
        return None
    with reading_as(_NAME):
        grid = sized(address[1], address[2])
        cells = _faces(list(address[3][: grid.area + 2]), _IN_ADDRESS)
        if len(cells) == grid.area + 1 and address[3].endswith("."):  # It ends a sentence.
            cells = cells[:-1]
        return _position(grid, cells)


def read_saved(lines: list[str]) -> list[Reading]:
    """The rows of clues. Those of the player's marks, which follow, are left out."""
    if not any("pzprv3" in line.lower() for line in lines[:20]):
        return []
    saved = _SAVED.search(unquote("/".join(filter(None, map(str.strip, lines)))).lower())
    if not saved:
        return []
    with reading_as(_NAME):
        grid = sized(saved[2], saved[1])
        rows = saved[3].split("/", grid.height)[: grid.height]
        return [_position(grid, _faces(re.findall(r"[^\s_+]+", " ".join(rows)), _IN_SAVED))]


def _faces(codes: list[str], meanings: dict[str, str]) -> str:
    for place, code in enumerate(codes, 1):
        if code not in meanings:
            raise InputError(
                f"Character {place} of its cells is {quoted(code)}, which is neither a number "
                "from 0 to 8 nor hidden cells."
            )
    return "".join(meanings[code] for code in codes)


def _position(grid: Grid, cells: str) -> Reading:
    if len(cells) != grid.area:
        problem = "It is cut off after" if len(cells) < grid.area else "It has"
        raise InputError(f"{problem} {len(cells)} cells, but a {grid} board has {grid.area}.")
    notes = ("s is a safe cell whose number is not given.",) if "s" in cells else ()
    return Reading(_NAME, rows=grid.rows(grid.fold(cells.encode())), notes=notes)
