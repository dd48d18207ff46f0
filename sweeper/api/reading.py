"""Reading what a program gives ``Board.read`` or ``View.read``."""

from __future__ import annotations

import json
import os
from typing import Any, SupportsIndex

from sweeper.engine.topology import topology_of
from sweeper.engine.view import View, view_of
from sweeper.formats import detect, json_lines
from sweeper.formats.reading import Given, Reading
from sweeper.storage.files import attempt, open_to_read
from sweeper.storage.sources import read_source
from sweeper.text import InputError, as_int, quoted


def given_from(grid: str | None, wrap: bool, *, hidden: object = None, bomb: object) -> Given:
    """A mark may be a number, as it is in an array."""
    topology = topology_of("square" if grid is None else grid, wrap)
    hidden_mark, bomb_mark = (None if mark is None else str(mark) for mark in (hidden, bomb))
    return Given(hidden_mark, bomb_mark, None, grid and topology.grid, topology.wrap)


def first_in(source: object, given: Given) -> Reading:
    """In a file's content, or in the file at a ``Path``."""
    if isinstance(source, os.PathLike):
        with attempt("use", os.fspath(source)), open_to_read(os.fspath(source)) as file:
            return next(read_source(file, given))
    if isinstance(source, str) and "\n" not in source and os.path.isfile(source):
        raise InputError(f"To read the file {source!r}, give it as a pathlib.Path.")
    if not isinstance(source, str | bytes):
        raise InputError(f"A board is read from text, bytes or a Path, not {quoted(repr(source))}.")
    data = source.encode(errors="replace") if isinstance(source, str) else source
    return next(detect.read(data, given))


def read_view(
    source: Any,
    bombs: SupportsIndex | None = None,
    *,
    hidden: str | int | None = None,
    bomb: str | int | None = None,
    grid: str | None = None,
    wrap: bool = False,
) -> View:
    total = as_int(bombs)
    if total is not None and not isinstance(total, int):
        raise InputError(f"The bombs must be a whole number, not {bombs!r}.")
    given = given_from(grid, wrap, hidden=hidden, bomb=bomb)._replace(total=total, is_position=True)
    source = _as_list(source)
    if isinstance(source, list | tuple):
        found = json_lines.read_table(list(map(_as_list, source)), given)
    elif isinstance(source, dict):
        found = first_in(_as_json(source), given)
    else:
        found = first_in(source, given)
    if found.rows is None:
        raise InputError(
            f"{found.how} It has no hidden cell, so it is a board, not a position. Board.read "
            "takes a board, and hidden= names the mark of a hidden cell."
        )
    total = found.bombs if total is None else total
    if total is None:
        raise InputError(f"{found.how} It does not say how many bombs it has: give bombs=N.")
    return view_of(found.position(total))


def _as_json(source: dict[Any, Any]) -> str:
    try:
        return json.dumps(source, default=_as_list)
    except (TypeError, ValueError):
        raise InputError(
            'A dict needs the keys and values of JSON, as in {"board": rows}.'
        ) from None


def _as_list(value: Any) -> Any:
    """An array of any library as Python's own values. Anything else stays as it is."""
    return value.tolist() if hasattr(value, "tolist") else value
