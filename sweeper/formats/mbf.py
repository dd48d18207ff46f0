"""MBF and ABF: a width, a height, a count, and each bomb's column and row, as bytes or hex."""

from __future__ import annotations

import re

from sweeper.engine.grid import BOMB, grid_of, label
from sweeper.engine.layout import Layout
from sweeper.formats.found import Found, is_title, reading
from sweeper.text import InputError, plural

_HEX = re.compile(r"[0-9a-fA-F]{7,}")
_MAX_SIDE = 255


def has_its_length(data: bytes) -> bool:
    return len(data) == 4 + 2 * int.from_bytes(data[2:4], "big")


def read_bytes(data: bytes, name: str = "an MBF board") -> Found:
    with reading(name):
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
        plan = bytearray(grid.hidden)
        for number, cell in enumerate(zip(data[5::2], data[4::2], strict=True), 1):
            if cell not in grid:
                raise InputError(f"Bomb {number}, at {label(cell)}, is off the {grid} board.")
            if plan[grid.index(cell)] == BOMB:
                raise InputError(f"Bomb {number}, at {label(cell)}, is given twice.")
            plan[grid.index(cell)] = BOMB
    return Found(name, Layout.from_plan(grid, plan))


def read_hex(lines: list[str]) -> list[Found]:
    """Nothing, unless the lines under any title are all hex digits."""
    name = "an MBF board in hex"
    first = next(
        (
            at
            for at, line in enumerate(lines)
            if line.strip() and (_HEX.fullmatch("".join(line.split())) or not is_title(line))
        ),
        len(lines),
    )
    digits = "".join("".join(lines[first:]).split())
    if not _HEX.fullmatch(digits) or not digits.strip("0"):  # All zeros is a solved, empty grid.
        return []
    with reading(name):
        if len(digits) % 2:
            raise InputError(f"It is cut off in the middle of byte {len(digits) // 2 + 1}.")
    return [read_bytes(bytes.fromhex(digits), name)]


def write(layout: Layout) -> bytes:
    grid = layout.grid
    if max(grid.width, grid.height) > _MAX_SIDE:
        raise InputError(f"MBF holds at most {_MAX_SIDE} cells a side, and this board is {grid}.")
    places = [number for index in layout.bomb_indexes for number in reversed(grid.cell(index))]
    return bytes([grid.width, grid.height, *divmod(layout.bombs, 256), *places])
