"""Positions as programs hand them over: rows that are parsed already, and lines of JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from sweeper.engine.topology import topology_of
from sweeper.formats.kinds.grids.choice import choose
from sweeper.formats.kinds.grids.marks import is_cell
from sweeper.formats.kinds.grids.pieces import Piece
from sweeper.formats.kinds.grids.tables import Table, split
from sweeper.formats.reading import Given, Reading
from sweeper.text import InputError, quoted

_SAMPLE = 20  # Lines.
_OURS = b"#.12345678F?X*/"
_QUESTIONS = "id", "dig"  # These keys say nothing of the board.
# Python writes NaN for a missing number, though JSON has no such word.
_DECODER = json.JSONDecoder(parse_constant=lambda name: None)


def parse(line: str) -> Any:
    try:
        return _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InputError(f"It is not JSON: {error.msg}: column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise InputError("It has too long a number, or its lists are too deep.") from None


def are_records(lines: list[str]) -> bool:
    """Whether each line is meant for a whole board. The rows of one board are not."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE))
    if not sample or sample[0].rstrip().endswith(("[", ",")):
        return False
    values: list[Any] = [None] * len(sample)
    for at, line in enumerate(sample):
        with suppress(InputError):
            values[at] = parse(line)
    objects = sum(isinstance(value, dict) for value in values)
    if isinstance(values[0], dict):
        return 2 * objects >= len(sample)
    tables = sum(map(_is_table, values)) if _is_table(values[0]) else 0
    return 2 * (objects + tables) > len(sample) > 1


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
    if type(bombs) is not int and bombs is not None:
        raise InputError(f"bombs must be a whole number, not {quoted(json.dumps(bombs))}.")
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
