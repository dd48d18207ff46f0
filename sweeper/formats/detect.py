"""Telling a format from the content."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any
from urllib.parse import unquote

from sweeper.formats import json_lines
from sweeper.formats.kinds.grids.marks import is_known, mark_of
from sweeper.formats.reading import NOTHING_GIVEN, Given, Reading, check_lines, or_fault, reading_as
from sweeper.formats.registry import FORMATS, Format
from sweeper.text import InputError, decode_lines, quoted

MAX_BOARDS = 100_000
_LONGEST_LINE = 1_100_000  # The largest board at a character a cell, and some to spare.

_DRESSING = re.compile(r"\x1b\[[0-9;]*m|^ *```\w*\s*$")  # Colour codes, and a chat's code fences.
_MAY_HOLD_CODE = re.compile("[=:#%?]")
_WRAPPING = "\"'`<>()[],.;\u2018\u2019\u201c\u201d"


def read(data: bytes, given: Given = NOTHING_GIVEN) -> Iterator[Reading]:
    """Each board or position in ``data``, in turn. If there is none, it raises InputError."""
    for kind in reversed(FORMATS):
        if kind.read_bytes and (
            first := next(found := _checked(kind.read_bytes(data), given), None)
        ):
            return chain([first], found)
    lines = [_undressed(line) for line in check_lines(decode_lines(data))]
    _check_marks(lines, given)
    if records := json_lines.records_in(lines, with_faults=given.with_faults):
        each = (read_record(record, given) for record in records)
        return _checked(chain.from_iterable(each), given)
    return _read_lines(lines, given)


def read_record(record: json_lines.Record, given: Given) -> list[Reading]:
    """The boards of one JSON value, or else its fault, each with what the value asks."""
    asked: dict[str, Any] = {}
    given = given._replace(first_line=record.line)
    try:
        value = json_lines.parse(record.text)
        asked = json_lines.take_questions(value)
        value = json_lines.with_shared(value, record.shared)
        given = given._replace(is_position=True) if "dig" in asked else given
        found = list(_in_value(value, given))
    except InputError as error:
        found = [Reading("", fault=error)]
    except RecursionError:
        found = [Reading("", fault=InputError("Its lists are too deep."))]
    return [one._replace(asked=asked) for one in found]


def _in_value(value: Any, given: Given) -> Iterable[Reading]:
    """Where a position is expected, one that has our own keys need not be searched for."""
    if given.is_position and isinstance(value, dict) and "board" in value:
        if isinstance(value["board"], list) and "bombs" in value:
            return [json_lines.read_object(value, given)]
        value.pop("layout", None)
    return _read_lines([json.dumps(value, ensure_ascii=False)], given)


def _read_lines(lines: list[str], given: Given) -> Iterator[Reading]:
    # A word processor may have made these of spaces and dots.
    lines = [line.replace("\xa0", " ").replace("\u2026", "...") for line in lines]
    # Marks are given for a grid, so then no other format is asked. One text may mix links and
    # game IDs, so they are all looked for together, and once.
    kinds = [kind for kind in reversed(FORMATS) if kind.read_grid or not given.marks]
    with_codes = next((kind for kind in kinds if kind.read_code), None)
    for kind in kinds:
        found = _checked(
            _codes_unless_titles(lines) if kind is with_codes else _read_text(kind, lines, given),
            given,
        )
        if first := next(found, None):
            return chain([first], found)
    raise InputError("No grid found.")


def read_code(text: str, given: Given = NOTHING_GIVEN) -> Iterator[Reading]:
    """The links, IDs or hex that were typed in place of a file's name. There may be none."""
    found = _checked(_codes([text]), given)
    if first := next(found, None):
        return chain([first], found)
    readers = [kind.read_lines for kind in reversed(FORMATS) if kind.can_be_typed]
    return _checked((one for reader in readers if reader for one in reader([text])), given)


def _read_text(kind: Format, lines: list[str], given: Given) -> Iterable[Reading]:
    if not (kind.read_grid or kind.read_lines):
        return ()
    if not kind.has_long_lines and (longest := max(map(len, lines))) > _LONGEST_LINE:
        raise InputError(f"It has a line of {longest:,} characters, which no board needs.")
    if kind.read_grid:
        return kind.read_grid(lines, given)
    return kind.read_lines(lines) if kind.read_lines else ()


def _check_marks(lines: list[str], given: Given) -> None:
    if len(given.marks) == 2 and len(set(map(mark_of, given.marks))) == 1:
        raise InputError(f"--hidden and --bomb are both {quoted(given.marks[0])}.")
    for option, mark in ("--hidden", given.hidden), ("--bomb", given.bomb):
        if mark and mark.strip() and not any(mark.upper() in line.upper() for line in lines):
            advice = " The total is given by --bombs N." if mark.isdigit() else ""
            raise InputError(f"{option} is {quoted(mark)}, but no cell holds that.{advice}")


def _undressed(line: str) -> str:
    """Without what a terminal or a chat adds."""
    return _DRESSING.sub("", line) if "\x1b" in line or "```" in line else line


def _is_plainly_cells(line: str) -> bool:
    return bool(line.strip()) and all(char in ",;|:" or is_known(char) for char in set(line))


def _codes_unless_titles(lines: list[str]) -> Iterable[Reading]:
    """The links and IDs in a text. If it also has a grid, faulty or bombless ones are ignored.

    A title such as "Board 12:30" can look much like an ID, and so can a row such as ``1x1##``.
    """
    cells = [_is_plainly_cells(line) and not re.search("[0-9]:[0-9]", line) for line in lines[:100]]
    if not any(map(all, pairwise(cells))):
        return _codes(lines)
    try:
        for _ in _checked(_codes(lines), NOTHING_GIVEN):
            pass
    except InputError:
        return ()
    return (one for one in _codes(lines) if not one.layout or one.layout.bombs)


def _codes(lines: list[str]) -> Iterator[Reading]:
    alone = sum(len(line.split(maxsplit=1)) for line in lines) == 1
    readers = [kind.read_code for kind in reversed(FORMATS) if kind.read_code]
    for line in lines:
        if _MAY_HOLD_CODE.search(line):
            for word in line.split():
                if len(word) > 2:
                    code = _unwrapped(unquote(word))
                    readings = (or_fault(reader, code, alone) for reader in readers)
                    yield from islice(filter(None, readings), 1)


def _unwrapped(word: str) -> str:
    """Without quotes or punctuation round it. Dots at its very end may be a part of it."""
    rest = word.lstrip(_WRAPPING)
    code = rest.rstrip(_WRAPPING)
    after = rest[len(code) :]
    return code + after[: len(after) - len(after.lstrip("."))]


def _checked(boards: Iterable[Reading], given: Given) -> Iterator[Reading]:
    """They must be few enough, sound, and on any grid that was asked for."""
    for count, board in enumerate(boards):
        if count == MAX_BOARDS:
            raise InputError(f"It holds more than {MAX_BOARDS:,} boards.")
        try:
            if board.fault:
                raise board.fault
            with reading_as(board.format):
                given.topology(*board.topology)
        except InputError as error:
            if not given.with_faults:
                raise
            yield Reading("", asked=board.asked, fault=error)
        else:
            yield board
