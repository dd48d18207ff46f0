"""Telling a format from the content."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from urllib.parse import unquote

from sweeper.formats.reading import Reading
from sweeper.formats.registry import FORMATS
from sweeper.text import InputError, decode_lines

MAX_BOARDS = 100_000
MAX_LINES = 1_000_000
_LONGEST_CODE = 1_100_000  # The largest board at a character a cell, and some to spare.

_DRESSING = re.compile(r"\x1b\[[0-9;]*m|^```\w*\s*$")  # Colour codes, and a chat's code fences.
_GRID_ROW = re.compile(r"\s*[*.#0-8][ *.#?FH0-8]*", re.IGNORECASE)
_WRAPPING = "\"'`<>()[],.;\u2018\u2019\u201c\u201d"


def read(data: bytes) -> list[Reading]:
    """Every board or position in ``data``. There is at least one, or it raises InputError."""
    for kind in reversed(FORMATS):
        if kind.read_bytes and (reading := kind.read_bytes(data)):
            return [reading]
    lines = decode_lines(data)
    if len(lines) > MAX_LINES:
        raise InputError(f"It has more than {MAX_LINES:,} lines, and a board at most 1000 rows.")
    if (longest := max(map(len, lines))) > _LONGEST_CODE:
        raise InputError(f"It has a line of {longest:,} characters, which no board needs.")
    lines = [_undressed(line) for line in lines]
    # One text may mix links and game IDs, so they are all looked for together, and once.
    readers = [
        _codes_unless_titles if kind.read_code else kind.read_lines for kind in reversed(FORMATS)
    ]
    for reader in dict.fromkeys(readers):
        if reader and (found := _limited(reader(lines))):
            return found
    raise InputError("It holds no board. A board file is rows of * (bomb) and . (safe).")


def read_code(text: str) -> list[Reading]:
    """The links, IDs or hex that were typed in place of a file's name. There may be none."""
    found = _limited(_codes([text]))
    for kind in reversed(FORMATS):
        if not found and kind.can_be_typed and kind.read_lines:
            found = _limited(kind.read_lines([text]))
    return found


def _undressed(line: str) -> str:
    """Without what a terminal, a chat or a word processor adds."""
    return _DRESSING.sub("", line).replace("\xa0", " ").replace("\u2026", "...")


def _codes_unless_titles(lines: list[str]) -> list[Reading]:
    """The links and IDs in a text. If it also has a grid, faulty or bombless ones are ignored.

    A title such as "Board 12:30" can look much like an ID.
    """
    has_grid = any(all(map(_GRID_ROW.fullmatch, pair)) for pair in pairwise(lines[:100]))
    try:
        found = _limited(_codes(lines))
    except InputError:
        if has_grid:
            return []
        raise
    return [one for one in found if not (has_grid and one.layout and not one.layout.bombs)]


def _codes(lines: list[str]) -> Iterator[Reading]:
    alone = sum(len(line.split(maxsplit=1)) for line in lines) == 1
    readers = [kind.read_code for kind in reversed(FORMATS) if kind.read_code]
    for line in lines:
        if any(mark in line for mark in "=:#%"):
            for word in line.split():
                code = unquote(word).strip(_WRAPPING)
                readings = (reader(code, alone) for reader in readers)
                yield from islice(filter(None, readings), 1)


def _limited(boards: Iterable[Reading]) -> list[Reading]:
    found = list(islice(boards, MAX_BOARDS + 1))
    if len(found) > MAX_BOARDS:
        raise InputError(f"It holds more than {MAX_BOARDS:,} boards.")
    return found
