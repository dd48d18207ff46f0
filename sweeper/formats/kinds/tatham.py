"""Simon Tatham's Mines. A game ID is a size, a first click, and a bitmap masked with SHA-1."""

from __future__ import annotations

import hashlib
import re

from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Layout
from sweeper.formats.reading import (
    Reading,
    bitmap_of,
    check_start,
    layout_of_bitmap,
    reading_as,
    sized,
)
from sweeper.text import InputError, quoted, whole_number

_NAME = "a game ID of Simon Tatham's Mines"
_SAVE = "a save of Simon Tatham's Mines"
_FIELD = re.compile(r"([A-Za-z]{2,8}) {0,8}:[0-9]+:(.*)")
_ID = re.compile(r"([0-9]+)(?:x([0-9]+))?(?:[a-z][a-z0-9%]*)?([:#])(.+)")
_BODY = re.compile(r"(?:([0-9]+),([0-9]+),)?([mu]?)(.*)")

_SMALLEST_SIDE = 3
_ROOM = 9


def read(word: str, alone: bool) -> Reading | None:
    """``alone`` says that the word is the whole input."""
    address, mark, fragment = word.lower().partition("#")
    word = fragment if mark and ("/" in address or ".htm" in address) else word.lower()
    match = _ID.fullmatch(word.rstrip("."))
    if not match:
        return None
    # Without a height, it could as well be a row of a position, or the time of day.
    is_plainly_an_id = match[3] == ":" and (alone or not match[4].isdigit())
    if not (match[2] or is_plainly_an_id or "n" in word):
        return None
    with reading_as(_NAME):
        return _from_parts(match)


def _from_parts(match: re.Match[str]) -> Reading:
    grid = sized(match[1], match[2] or match[1])
    if match[3] == "#" or match[4].startswith("r"):
        kind = "a random seed" if match[3] == "#" else "a game before its first click"
        raise InputError(
            f"It is {kind}, which holds no board. Copy the game ID as it reads after the "
            "first click."
        )
    body = _BODY.fullmatch(match[4])
    assert body
    digits, wanted = body[4], (grid.area + 3) // 4
    if stray := digits.lstrip("0123456789abcdef"):
        raise InputError(
            f"Digit {len(digits) - len(stray) + 1} is {quoted(stray[0])}, which is not hex."
        )
    if len(digits) != wanted:
        problem = "it is cut off at" if len(digits) < wanted else "it has"
        raise InputError(f"A {grid} board takes {wanted} hex digits, but {problem} {len(digits)}.")
    data = bytes.fromhex(digits + "0" * (wanted % 2))
    if body[3] == "m":
        head, tail = _halves(data)
        tail = _trimmed(_mixed(tail, head), grid.area)
        data = _mixed(head, tail) + tail
    layout = layout_of_bitmap(grid, data)
    if body[1] is None:
        return Reading(_NAME, layout)
    row = whole_number(body[2], "The first click's row")
    col = whole_number(body[1], "The first click's column")
    return Reading(_NAME, layout, check_start(layout, (row, col)))


def read_save(lines: list[str]) -> list[Reading]:
    """A save is lines of ``KEY:LENGTH:VALUE``, two of which make up the game's ID."""
    fields = (_FIELD.fullmatch(line.strip()) for line in lines)
    values = {field[1].upper(): field[2] for field in fields if field}
    if "SAVEFILE" not in values:
        return []
    with reading_as(_SAVE):
        if (game := values.get("GAME", "Mines")).lower() != "mines":
            raise InputError(f"It is of the puzzle {quoted(game)}, not of Mines.")
        size, board = values.get("CPARAMS", values.get("PARAMS")), values.get("DESC")
        if not size or not board:
            raise InputError(f"It is cut off: it has no {'DESC' if size else 'CPARAMS'} line.")
        if not (parts := _ID.fullmatch(f"{size}:{board}".lower())):
            raise InputError(f"CPARAMS is {quoted(size)}, which is not a size.")
        return [_from_parts(parts)._replace(format=_SAVE)]


def write(layout: Layout, start: Cell | None) -> str:
    grid = layout.grid
    if min(grid.width, grid.height) < _SMALLEST_SIDE or not 0 < layout.bombs <= grid.area - _ROOM:
        raise InputError(
            f"Simon Tatham's Mines needs at least {_SMALLEST_SIDE} cells a side, 1 bomb and "
            f"{_ROOM} safe cells, and this board is {grid} with {layout.bombs}."
        )
    head, tail = _halves(bitmap_of(layout))
    head = _mixed(head, tail)
    digits = (head + _trimmed(_mixed(tail, head), grid.area)).hex()[: (grid.area + 3) // 4]
    click = f"{start[1]},{start[0]}," if start else ""
    return f"{grid}n{layout.bombs}:{click}m{digits}"


def _halves(data: bytes) -> tuple[bytes, bytes]:
    return data[: len(data) // 2], data[len(data) // 2 :]


def _mixed(data: bytes, seed: bytes) -> bytes:
    """``data``, XORed with the digests of ``seed`` and a counter."""
    seeded = hashlib.sha1(seed, usedforsecurity=False)
    stream = bytearray()
    while len(stream) < len(data):
        digest = seeded.copy()
        digest.update(b"%d" % (len(stream) // digest.digest_size))
        stream += digest.digest()
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))


def _trimmed(tail: bytes, cells: int) -> bytes:
    """``tail``, with the bits past the last cell cleared."""
    spare = -cells % 8
    return tail[:-1] + bytes([(tail[-1] >> spare) << spare])
