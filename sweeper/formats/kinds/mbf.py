"""MBF and ABF: a width, a height, a count, and each bomb's column and row, as bytes or hex."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import dropwhile
from string import hexdigits

from sweeper.engine.cells.grid import Cell, grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.formats.reading import Reading, is_title, layout_of_cells, reading_as
from sweeper.text import TEXT, InputError, decode_lines, plural

_HEX = re.compile(r"[0-9a-fA-F]{7,}")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x19\x1c-\x1f]")
_HEAD = 4096  # Bytes, which are plenty for 200 characters in any encoding.
_MAX_SIDE = 255


def has_its_length(data: bytes) -> bool:
    return len(data) == 4 + 2 * int.from_bytes(data[2:4], "big")


def is_whole(data: bytes) -> bool:
    """Whether ``data`` is an MBF board with no fault."""
    with suppress(InputError):
        return has_its_length(data) and bool(read_bytes(data))
    return False


def read_file(data: bytes) -> list[Reading]:
    """MBF has no signature. A file is taken for it if it reads as one, or if it is not text."""
    if is_whole(data):
        return [read_bytes(data)]
    head = "\n".join(decode_lines(data[:_HEAD])[:100])[:200]
    if _CONTROL.search(head) or ("\ufffd" in head and not any(map(str.isascii, head))):
        return [read_bytes(data, f"an MBF board, since it is neither a replay nor {TEXT}")]
    return []


def read_bytes(data: bytes, name: str = "an MBF board") -> Reading:
    with reading_as(name):
        if len(data) < 4:
            raise InputError(
                f"It is cut off after {plural(len(data), 'byte')} of its 4-byte header."
            )
        grid = grid_of(data[0], data[1])
        if not has_its_length(data):
            count = int.from_bytes(data[2:4], "big")
            problem = "it is cut off at" if len(data) < 4 + 2 * count else "it has"
            raise InputError(
                f"{plural(count, 'bomb')} would take {4 + 2 * count} bytes, but {problem} "
                f"{len(data)}."
            )
        return Reading(name, layout_of_cells(grid, zip(data[5::2], data[4::2], strict=True)))


def read_hex(lines: list[str]) -> list[Reading]:
    """No readings, unless the lines under any title are all hex digits."""
    name = "an MBF board in hex"
    filled = list(filter(str.strip, lines))
    if not filled or "".join(filled[-1].split()).strip(hexdigits):  # Most texts are told at once.
        return []
    rows = [line.split() for line in dropwhile(_is_title, filled)]
    digits = "".join(map("".join, rows))
    if not _HEX.fullmatch(digits) or not digits.strip("0"):  # All zeros is a solved, empty grid.
        return []
    is_board = not len(digits) % 2 and is_whole(bytes.fromhex(digits))
    if _is_matrix(rows, is_board):
        return []
    with reading_as(name):
        if len(digits) % 2:
            raise InputError(f"It is cut off in the middle of byte {len(digits) // 2 + 1}.")
    return [read_bytes(bytes.fromhex(digits), name)]


def _is_title(line: str) -> bool:
    return not _HEX.fullmatch("".join(line.split())) and is_title(line)


def _is_matrix(rows: list[list[str]], is_board: bool) -> bool:
    """Whether words of hex digits are more likely the cells of a grid than bytes."""
    words = [word for row in rows for word in row]
    used = set("".join(words).lower())
    if len(words) > len(rows) and all(len(word) == 2 for word in words[:-1]):
        return not is_board and set(words) <= {"10", "11", *"0123456789"}
    if is_board:
        return len(rows) > 1 and (used <= {"0", "1"} or all(len(word) == 1 for word in words))
    return len(words) > 1 and (not used & set("acd") or any(len(word) == 1 for word in words[:-1]))


def write(layout: Layout, start: Cell | None) -> bytes:
    grid = layout.grid
    if max(grid.width, grid.height) > _MAX_SIDE:
        raise InputError(f"MBF holds at most {_MAX_SIDE} cells a side, and this board is {grid}.")
    places = [number for index in layout.bomb_indexes for number in reversed(grid.cell(index))]
    return bytes([grid.width, grid.height, *divmod(layout.bombs, 256), *places])
