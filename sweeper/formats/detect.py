"""Telling a format from the content."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from urllib.parse import unquote

from sweeper.formats import grids, links, mbf, mine, save, screen, tatham
from sweeper.formats.found import Found, reading
from sweeper.text import InputError, decode_lines

MAX_BOARDS = 100_000
MAX_LINES = 1_000_000
_LONGEST_CODE = 1_100_000  # The largest board at a character a cell, and some to spare.

_DRESSING = re.compile(r"\x1b\[[0-9;]*m|^```\w*\s*$")  # Colour codes, and a chat's code fences.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x19\x1c-\x1f]")
_GRID_ROW = re.compile(r"\s*[*.#0-8][ *.#?FH0-8]*", re.IGNORECASE)
_WRAPPING = "\"'`<>()[],.;\u2018\u2019\u201c\u201d"


def read(data: bytes) -> list[Found]:
    """Every board or position in ``data``. There is at least one, or it raises InputError."""
    if mbf.has_its_length(data):
        with suppress(InputError):
            return [mbf.read_bytes(data)]
    lines = decode_lines(data)
    if save.is_save(lines):
        with reading(name := "a sweeper save"):
            game = save.read(lines).history.game
        return [Found(name, game.board.layout, game.deal.start)]
    head = "\n".join(lines[:100])[:200]
    if _CONTROL.search(head) or (head and not any(map(str.isascii, head))):
        return [mbf.read_bytes(data, "an MBF board, since it is not text")]
    if len(lines) > MAX_LINES:
        raise InputError(f"It has more than {MAX_LINES:,} lines, and a board at most 1000 rows.")
    if (longest := max(map(len, lines))) > _LONGEST_CODE:
        raise InputError(f"It has a line of {longest:,} characters, which no board needs.")
    lines = [_undressed(line) for line in lines]
    found = (
        screen.read(lines)
        or _codes_unless_titles(lines)
        or _limited(mine.read(lines))
        or mbf.read_hex(lines)
        or _limited(grids.read(lines))
    )
    if not found:
        raise InputError("It holds no board. A board file is rows of * (bomb) and . (safe).")
    return found


def read_code(text: str) -> list[Found]:
    """The links, IDs or hex that were typed in place of a file's name. There may be none."""
    return _limited(_codes([text])) or mbf.read_hex([text])


def _undressed(line: str) -> str:
    """Without what a terminal, a chat or a word processor adds."""
    return _DRESSING.sub("", line).replace("\xa0", " ").replace("\u2026", "...")


def _codes_unless_titles(lines: list[str]) -> list[Found]:
    """Beside a grid, what only looks like a link or an ID, as a time of day may, is a title."""
    has_grid = any(all(map(_GRID_ROW.fullmatch, pair)) for pair in pairwise(lines[:100]))
    try:
        found = _limited(_codes(lines))
    except InputError:
        if has_grid:
            return []
        raise
    return [one for one in found if not (has_grid and one.layout and not one.layout.bombs)]


def _codes(lines: list[str]) -> Iterator[Found]:
    alone = sum(len(line.split(maxsplit=1)) for line in lines) == 1
    for line in lines:
        if any(mark in line for mark in "=:#%"):
            for word in line.split():
                code = unquote(word).strip(_WRAPPING)
                if found := links.read(code) or tatham.read(code, alone=alone):
                    yield found


def _limited(boards: Iterator[Found]) -> list[Found]:
    found = list(islice(boards, MAX_BOARDS + 1))
    if len(found) > MAX_BOARDS:
        raise InputError(f"It holds more than {MAX_BOARDS:,} boards.")
    return found
