"""Positions as programs hand them over: rows that are parsed already, and records of JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sweeper.engine.topology import topology_of
from sweeper.formats.kinds.grids.choice import choose
from sweeper.formats.kinds.grids.marks import is_cell
from sweeper.formats.kinds.grids.pieces import Piece
from sweeper.formats.kinds.grids.tables import Table, split
from sweeper.formats.reading import Given, Reading
from sweeper.text import InputError, whole_number

_SAMPLE = 20  # Records.
_NO_GAP = re.compile(r"[^\s,]")
_LISTING = re.compile(r'\s*\{\s*"\w+"\s*:\s*\[(?=\s*\{)')  # As in {"positions": [{...}]}.
_OURS = b"#.12345678F?X*/"
_QUESTIONS = "id", "dig"  # These keys say nothing of the board.
# Python writes NaN for a missing number, though JSON has no such word.
_DECODER = json.JSONDecoder(parse_constant=lambda name: None)


class Record(NamedTuple):
    line: int  # On which it begins.
    text: str


def parse(line: str) -> Any:
    try:
        return _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InputError(f"It is not JSON: {error.msg}: column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise InputError("It has too long a number, or its lists are too deep.") from None


def records_in(lines: list[str], *, with_faults: bool) -> list[Record]:
    """The JSON values of a text in which each is meant for a whole board. Otherwise none.

    They may be lines, values that follow each other, or the items of one list. Since each is read
    alone, a faulty one can neither vanish nor lend its figures to the next.
    """
    numbered = (Record(number, line) for number, line in enumerate(lines, 1) if line.strip())
    found = [one for one in numbered if not one.text.startswith(("#", "//"))]
    if not found:
        return []
    first = found[0].text.strip()
    if first.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            values = _values_in("\n".join(lines))
            return values if _are_boards(values[:_SAMPLE]) else []
    is_in_list = first.endswith(("[", "{")) or any(one.text.endswith("},") for one in found[:3])
    if is_in_list or not _are_boards(found[:_SAMPLE]):
        return []
    return [one for one in found if with_faults or one.text.lstrip().startswith(("[", "{"))]


def _values_in(text: str) -> list[Record]:
    """Those that follow each other, or the items of the one list. It must all be JSON."""
    start, end = 0, len(text)
    whole, after = _DECODER.raw_decode(text, _after_gap(text, 0))
    if _after_gap(text, after) == end:
        if isinstance(whole, list):
            start, end = text.index("[") + 1, after - 1
        elif listing := _LISTING.match(text):
            start, end = listing.end(), _DECODER.raw_decode(text, listing.end() - 1)[1] - 1
            if len(whole) > 1:  # Its other keys may be about them all.
                return []
    found, line, counted = [], 1, 0
    while (start := _after_gap(text, start)) < end:
        line, counted = line + text.count("\n", counted, start), start
        start = _DECODER.raw_decode(text, start)[1]
        found.append(Record(line, text[counted:start]))
    return found


def _after_gap(text: str, start: int) -> int:
    found = _NO_GAP.search(text, start)
    return found.start() if found else len(text)


def _are_boards(sample: list[Record]) -> bool:
    """The rows of one board are not. Nor is a header, or words with a board among them."""
    values: list[Any] = [None] * len(sample)
    for at, record in enumerate(sample):
        with suppress(InputError):
            values[at] = parse(record.text)
    holders = [value for value in values if _holds_board(value)]
    objects = sum(record.text.lstrip().startswith("{") for record in sample)
    if any(key in value for value in holders for key in _QUESTIONS) or (holders and objects > 1):
        return 2 * objects >= len(sample)
    return 2 * sum(map(_is_table, values)) > len(sample) > 1


def _holds_board(value: Any) -> bool:
    return isinstance(value, dict) and ("board" in value or any(map(_is_table, value.values())))


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(row, list) or (isinstance(row, str) and not is_cell(row)) for row in value
    )


def take_questions(value: Any) -> dict[str, Any]:
    """Take the ``id`` and the ``dig`` out of a line's object."""
    if not isinstance(value, dict):
        return {}
    asked = {key: value.pop(key) for key in _QUESTIONS if key in value}
    if not isinstance(asked.get("id", ""), str | int):
        try:
            json.dumps(asked["id"], allow_nan=False)
        except (ValueError, RecursionError):
            raise InputError("Its id has too large a number, or is too deep.") from None
    return asked


def read_object(value: dict[str, Any], given: Given) -> Reading:
    """An object with our own keys: ``board`` as rows, ``bombs``, and any ``grid`` and ``wrap``."""
    grid, wrap, bombs = value.get("grid"), value.get("wrap"), value["bombs"]
    if bombs is not None:  # A spreadsheet or a data frame may have made "10" or 10.0 of it.
        bombs = whole_number(str(bombs).strip().removesuffix(".0"), "bombs")
    stated = topology_of("square" if grid is None else grid, False if wrap is None else wrap)
    topology = given.topology(grid and stated.grid, None if wrap is None else stated.wrap)
    total = bombs if given.total is None else given.total
    given = given._replace(total=total, grid=topology.grid, wrap=topology.wrap)
    return read_table(value["board"], given)._replace(bombs=bombs)


def read_table(rows: Sequence[Any], given: Given) -> Reading:
    """Rows that are strings, or lists of cells. No row is taken for a title or for labels."""
    if rows and all(isinstance(row, str) for row in rows):
        text = "".join(rows).encode(errors="replace")
        is_rectangle = len(set(map(len, rows))) == 1
        if is_rectangle and b"#" in text and not (given.marks or text.translate(None, _OURS)):
            return Reading("rows", rows=rows, rows_topology=given.topology(None, None))
        pieces = [Piece(given.first_line, row, "quoted") for row in rows]
        return choose(split(pieces), given).reading()
    if not rows or not all(isinstance(row, list | tuple) for row in rows):
        raise InputError("A board is a list of rows, which are all strings or all lists.")
    table = Table.of_cells((list(map(str, row)) for row in rows), [given.first_line] * len(rows))
    return choose([table._replace(form="a grid in lists")], given).reading()
