"""Positions as programs hand them over: rows that are parsed already, and records of JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import filterfalse, islice
from typing import Any, NamedTuple

from sweeper.engine.topology import topology_of
from sweeper.formats.kinds.grids.choice import choose
from sweeper.formats.kinds.grids.figures import count_in
from sweeper.formats.kinds.grids.marks import is_cell
from sweeper.formats.kinds.grids.pieces import Piece, is_row
from sweeper.formats.kinds.grids.tables import Table, split
from sweeper.formats.reading import Given, Reading
from sweeper.text import InputError, whole_number

_SAMPLE = 20  # Records.
_NO_GAP = re.compile(r"[^\s,:]")
_MOST_SHARED, _LONGEST_SHARED = 50, 1000  # Keys and characters. They are read with every board.
_OURS = b"#.12345678F?X*/"
_SPOILERS = "|>!<"  # What a chat puts round a cell.
_QUESTIONS = "id", "dig"  # These keys say nothing of the board.
# Python writes NaN for a missing number, though JSON has no such word.
_DECODER = json.JSONDecoder(parse_constant=lambda name: None)


class Record(NamedTuple):
    line: int  # On which it begins.
    text: str
    shared: Mapping[str, Any] = {}  # The keys beside the list that it is in, such as a total.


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
    sample = list(islice(_line_records(lines), _SAMPLE))
    if not sample:
        return []
    first = sample[0].text.strip()
    if first.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return _boards_in("\n".join(lines))
    is_in_list = first.endswith(("[", "{")) or any(one.text.endswith("},") for one in sample[:3])
    if is_in_list or not _are_boards(sample):
        return []
    found = _line_records(lines)
    return [one for one in found if with_faults or one.text.lstrip().startswith(("[", "{"))]


def _line_records(lines: list[str]) -> Iterator[Record]:
    """One for each line that is neither blank nor a comment."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith(("#", "//")):
            yield Record(number, line)


def _boards_in(text: str) -> list[Record]:
    """Values that follow each other, or the items of a list or of an object's lists."""
    values = _values_from(text, 0, 1)
    if len(values) == 1:
        (whole,) = values
        if whole.text.startswith("["):
            values = _items_of(whole)
        elif whole.text.startswith("{") and (listed := _listed_in(whole)):
            return listed
    return values if _are_boards(values[:_SAMPLE]) else []


def _listed_in(whole: Record) -> list[Record]:
    """The boards of an object such as ``{"bombs": 10, "positions": [...]}``."""
    parts = _items_of(whole)
    boards: list[Record] = []
    others: dict[str, Any] = {}
    for name, part in zip(parts[::2], parts[1::2], strict=True):
        key, items = parse(name.text), _items_of(part) if part.text.startswith("[") else []
        if key != "board" and _are_boards(items[:_SAMPLE]):
            boards += items
        elif _holds_board({key: (value := parse(part.text))}):
            return []
        elif key not in _QUESTIONS and len(part.text) <= _LONGEST_SHARED:
            others[key] = value
    shared = dict(islice(others.items(), _MOST_SHARED))
    return [one._replace(shared=shared) for one in boards]


def _items_of(outer: Record) -> list[Record]:
    """Those of a list, or an object's keys and values in turn."""
    return _values_from(outer.text[:-1], 1, outer.line)


def _values_from(text: str, start: int, line: int) -> list[Record]:
    """The text begins on that ``line``. From ``start`` on, it must all be JSON."""
    found, counted = [], 0
    while (start := _after_gap(text, start)) < len(text):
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
    """Whether it lists rows, and not cells. A cell may be a word, such as ``"hidden"``."""
    if not isinstance(value, list):
        return False
    strings = [row for row in value[:_SAMPLE] if isinstance(row, str)]
    rows = sum(is_row(row) and not is_cell(row.strip(_SPOILERS)) for row in strings)
    return 2 * rows > len(strings) or any(isinstance(row, list) for row in value)


def with_shared(value: Any, shared: Mapping[str, Any]) -> Any:
    """What a board says of itself outweighs what is said of them all."""
    if not shared:
        return value
    own = dict(value) if isinstance(value, dict) else {"board": value}
    if isinstance(own.get("grid"), list):  # The shared key would be the grid's name.
        own.setdefault("board", own.pop("grid"))
    if any(map(_states_total, own.items())):
        return dict(filterfalse(_states_total, shared.items())) | own
    return {**shared, **own}


def _states_total(key_and_value: tuple[str, Any]) -> bool:
    return count_in(["{}: {}".format(*key_and_value)]) is not None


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
