"""Boards and positions in web addresses.

- ``?b=SIZE&m=BOMBS`` is a board.
- ``?analysis=CODE`` is a position, from JSMinesweeper.
- ``?mines/COLS/ROWS/CELLS`` is a *puzzle* at puzz.link: a position with no total of bombs. A saved
  puzzle is the lines ``pzprv3``, ``mines``, ROWS, COLS and the rows. It can be in an address too,
  with a slash for each line end.
"""

from __future__ import annotations

import re
import string
from contextlib import suppress
from itertools import groupby
from urllib.parse import unquote

from sweeper.engine.cells.bitboard import lanes_showing, positions, select
from sweeper.engine.cells.grid import OPEN, Cell, Grid, grid_of, label
from sweeper.engine.cells.layout import Layout
from sweeper.formats.reading import Reading, bits_of, layout_of_bits, reading_as, sized
from sweeper.text import InputError, is_digits, quoted

_SITE = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
_NO_BOMBS = "The link has no m=, so no bombs. If it was cut short at the &, put it in quotes."
_LEVELS = {"1": "9x9", "2": "16x16", "3": "30x16"}
_BASE32 = "0123456789abcdefghijklmnopqrstuv"
_BASE62 = string.ascii_lowercase + string.ascii_uppercase + string.digits

# Each kind of cell has digits of its own, in which the length of a run is written.
_RUN_DIGITS = {
    ".": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "I": "NOPQ",  # A hidden cell that, like F, is not counted in the numbers round it.
    "#": "RSTUVWXYZ0",
    "F": "12345678",
    "O": "9",  # A flag that is counted.
}
_KIND = {digit: kind for kind, digits in _RUN_DIGITS.items() for digit in digits}

_PUZZLE = "a puzz.link address"
_ADDRESS = re.compile(
    r"[?&](?:pzprv3/)?mines(?:_edit|_play)?/(?:[a-z]:?\w*/)?([0-9]+)/([0-9]+)/?([^/&#]*)"
)
_SAVED = re.compile(r"pzprv3(?:\.[0-9]+)?/mines/([0-9]+)/([0-9]+)/([-.0-9][ _+/].*)")
_NUMBERS = dict(zip("012345678", ".12345678", strict=True))
_RUNS = {letter: "#" * length for length, letter in enumerate("ghijklmnopqrstuvwxyz", 1)}
_IN_ADDRESS = {**_NUMBERS, **_RUNS, ".": "s"}
_IN_SAVED = {**_NUMBERS, ".": "#", "-": "s"}


def _parameter(link: str, name: str) -> str | None:
    match = re.search(rf"(?:^|[?&#;]){name}=([^&#]*)", link, re.IGNORECASE)
    return match[1].rstrip(".") if match else None


def read(word: str, alone: bool) -> Reading | None:
    """A link with both is a position to analyse, and a board to play."""
    if (code := _parameter(word, "analysis")) is not None:
        with reading_as(name := "a position link"):
            rows, bombs = _position(code)
        size, code, beneath = _parameter(word, "b"), _parameter(word, "m"), None
        with suppress(InputError):
            beneath = _board(size, code) if size and code else None
        return Reading(name, rows=rows, bombs=bombs, beneath=beneath)
    if (size := _parameter(word, "b")) is not None:
        code = _parameter(word, "m")
        with reading_as(name := "a board link"):
            return Reading(name, _board(size, code), notes=() if code else (_NO_BOMBS,))
    return None


def _board(size: str, code: str | None) -> Layout:
    if size in _LEVELS:
        width, height = _LEVELS[size].split("x")
        grid = sized(width, height)
    elif is_digits(size) and len(size) > 1:
        grid = sized(size[: len(size) // 2], size[len(size) // 2 :])
    else:
        raise InputError(f"b must be 1, 2, 3, or a width and a height, not {quoted(size)}.")
    wanted = (grid.area + 4) // 5
    code = "0" * wanted if code is None else code.lower()
    if stray := code.lstrip(_BASE32):
        raise InputError(
            f"Digit {len(code) - len(stray) + 1} of m is {quoted(stray[0])}, not 0-9 or a-v."
        )
    if len(code) != wanted:
        problem = "it is cut off at" if len(code) < wanted else "it has"
        raise InputError(f"A {grid} board takes {wanted} digits in m, but {problem} {len(code)}.")
    bits = f"{int(code, 32):0{5 * wanted}b}"
    if "1" in bits[grid.area :]:
        raise InputError(f"The last digit of m puts a bomb off the {grid} board.")
    return layout_of_bits(grid, bits[: grid.area])


def write(layout: Layout, start: Cell | None) -> str:
    grid = layout.grid
    width, height = str(grid.width), str(grid.height)
    size = width.zfill(len(height) - 1) + height.zfill(len(width))
    size = next((level for level, name in _LEVELS.items() if name == str(grid)), size)
    bits = bits_of(layout) + "0000"
    code = "".join(_BASE32[int(bits[at : at + 5], 2)] for at in range(0, grid.area, 5))
    return f"{_SITE}?b={size}&m={code}"


def _number(text: str, digits: str, most: int) -> int:
    """Read ``text`` in the base that ``digits`` give, but stop once the value is above ``most``."""
    value = 0
    for digit in text:
        value = value * len(digits) + digits.index(digit)
        if value > most:
            break
    return value


def _position(code: str) -> tuple[list[str], int]:
    if stray := code.lstrip(_BASE62):
        raise InputError(
            f"Character {len(code) - len(stray) + 1} is {quoted(stray[0])}, not a letter or digit."
        )
    if len(code) < 8:
        raise InputError(f"It is cut off after {len(code)} characters of its 8-character header.")
    width, height, bombs = (
        _number(part, _BASE62, 62**4) for part in (code[:2], code[2:4], code[4:8])
    )
    grid = grid_of(width, height)
    grid.check_bombs(bombs)
    flat = bytearray()
    place = 9
    for kind, run in groupby(code[8:], _KIND.__getitem__):
        text, digits = "".join(run), _RUN_DIGITS[kind]
        length = len(text) if len(digits) == 1 else _number(text, digits, grid.area)
        if len(flat) + length > grid.area:
            raise InputError(f"The run at character {place} goes past the end of the {grid} board.")
        flat += kind.encode() * length
        place += len(text)
    if len(flat) < grid.area:
        raise InputError(
            f"It is cut off after {len(flat)} of the {grid} board's {grid.area} cells."
        )
    return _with_full_numbers(grid, grid.fold(flat)), bombs


def _with_full_numbers(grid: Grid, reduced: bytes) -> list[str]:
    """A position link leaves flagged bombs out of its numbers. This adds them back."""
    left_out = grid.unpack(grid.block_sum(lanes_showing(reduced, b"FI")))
    cells = bytearray(reduced.translate(bytes.maketrans(b"IO", b"#F")))
    for index in positions(select(reduced, OPEN)):
        number = OPEN.index(cells[index]) + left_out[index]
        if number > 8:
            raise InputError(f"The number at {label(grid.cell(index))} comes to {number}.")
        cells[index] = OPEN[number]
    return grid.rows(cells)


def read_puzzle(word: str, alone: bool) -> Reading | None:
    address = _ADDRESS.search(word.lower())
    if not address or _SAVED.search(word.lower() + ("" if alone else " ")):
        return None
    with reading_as(_PUZZLE):
        grid = sized(address[1], address[2])
        cells = _faces(list(address[3][: grid.area + 2]), _IN_ADDRESS)
        if len(cells) == grid.area + 1 and address[3].endswith("."):  # It ends a sentence.
            cells = cells[:-1]
        return _puzzle(grid, cells)


def read_saved_puzzle(lines: list[str]) -> list[Reading]:
    """The rows of clues. Those of the player's marks, which follow, are left out."""
    if not any("pzprv3" in line.lower() for line in lines[:20]):
        return []
    saved = _SAVED.search(unquote("/".join(filter(None, map(str.strip, lines)))).lower())
    if not saved:
        return []
    with reading_as(_PUZZLE):
        grid = sized(saved[2], saved[1])
        rows = saved[3].split("/", grid.height)[: grid.height]
        return [_puzzle(grid, _faces(re.findall(r"[^\s_+]+", " ".join(rows)), _IN_SAVED))]


def _faces(codes: list[str], meanings: dict[str, str]) -> str:
    for place, code in enumerate(codes, 1):
        if code not in meanings:
            raise InputError(
                f"Character {place} of its cells is {quoted(code)}, which is neither a number "
                "from 0 to 8 nor hidden cells."
            )
    return "".join(meanings[code] for code in codes)


def _puzzle(grid: Grid, cells: str) -> Reading:
    if len(cells) != grid.area:
        problem = "It is cut off after" if len(cells) < grid.area else "It has"
        raise InputError(f"{problem} {len(cells)} cells, but a {grid} board has {grid.area}.")
    notes = ("s is a safe cell whose number is not given.",) if "s" in cells else ()
    return Reading(_PUZZLE, rows=grid.rows(grid.fold(cells.encode())), notes=notes)
