"""Figures in the words round a table. Each is taken only from the word that names it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sweeper.engine.topology import GRIDS
from sweeper.text import InputError, listed, quoted

_NAME = (
    r"(?:(?P<height>rows|height|row count)|(?P<width>cols|columns|width|col(?:umn)? count)|"
    r"(?:bombs|mines)(?: count| total| left| remaining| in all)?|(?:bomb|mine) (?:count|total))"
)
_MAY_NAME = re.compile("bomb|mine|row|col|height|width", re.IGNORECASE)
_NAME_BEFORE = re.compile(rf"\b(?:n|num|total)?{_NAME}(?: is| are| -)?[\s:=>,;]*$")
_NAME_AFTER = re.compile(rf"\s+(?:more |hidden |total |remaining )?(?:{_NAME}|bomb|mine)\b")
_ASSIGNMENT = re.compile(r"[:=][\s>,;]*$")
# It is no part of 9x9, 3/10, 12:30, 2-4, 0.5 or 20%.
_NUMBER = re.compile(r"(?<![\w.])(?<![0-9][/:-])([0-9]{1,7})(?:\.0+)?(?![\w%]|[./:,-][0-9]| ?[%/])")
_CLAUSE_END = re.compile(r"[.,;!?] (?![0-9]+\W*$)|[][|(){}]|(?<=[0-9])[.,;] |[0-9]+ ?x ?[0-9]+")
_STILL_TO_FIND = re.compile(r"\b(?:left|remain\w*|more|unflagged|unmarked)\b")
_NOT_A_TOTAL = re.compile(
    r"\b(?:found|flagged|marked|hit|exploded|adjacent|touch\w*|neighbo\w*|around|near\w*|next|"
    r"surround\w*|max\w*|min|minimum|least|most|per|means?|known|correct\w*|first|last|top)\b"
)
_KIND = f"({'|'.join(GRIDS)})[a-z]{{0,7}}"
_KEY = r"""(?:^\W*{0}\W+|\b{0}["']?\s*[:=]\s*["']?)"""  # At the start of a line, or assigned.
_GRID = re.compile(
    rf"{_KEY.format('grid')}{_KIND}|\b{_KIND}\W{{1,3}}grid\b|(?:\bwrapped|[0-9]x[0-9]+) {_KIND}",
    re.IGNORECASE,
)
_WRAP = re.compile(
    rf"{_KEY.format('wrap(?:ped)?')}(?:(?P<no>no|false|off|0)|yes|true|on|1)\b"
    rf"|^\W*wrap(?:ped)?\W*$|\bwrapped {_KIND}",
    re.IGNORECASE,
)
# As our own files have it, whatever the name. It may be mistyped, or from a newer release.
_OUR_GRID = re.compile(r'^grid ([a-z]{2,20})$|"grid": ?"([a-z]{2,20})", ?"wrap"')


class StatedTopology(NamedTuple):
    """None is where the words are silent."""

    grid: str | None = None
    wrap: bool | None = None


def topology_in(words: Sequence[str]) -> StatedTopology:
    """
    >>> topology_in(['{"grid": "hex", "wrap": false,']), topology_in(["wrap yes"])
    (StatedTopology(grid='hex', wrap=False), StatedTopology(grid=None, wrap=True))
    """
    grid, wrap = (next(filter(None, map(key.search, words)), None) for key in (_GRID, _WRAP))
    name = "".join(grid.groups("")).lower() if grid else None
    return StatedTopology(name, not wrap["no"] if wrap else None)


def check_grid_name(line: str) -> None:
    if (found := _OUR_GRID.search(line)) and not _GRID.search(found[0]):
        raise InputError(f"A grid is {listed(GRIDS, 'or')}, not {quoted(found[1] or found[2])}.")


def names_topology(text: str) -> bool:
    return bool(_GRID.search(text) or _WRAP.search(text))


class StatedCount(NamedTuple):
    bombs: int
    are_left: bool = False  # Flags and shown bombs are not among them.

    def total(self, rows: Iterable[str]) -> int:
        marked = sum(row.count(mark) for row in rows for mark in "F*X")
        return self.bombs + marked if self.are_left else self.bombs


def figures_in(words: Iterable[str]) -> dict[str, int]:
    """``mines: 5`` outweighs ``5 mines``. A figure that is given two values is not taken.

    >>> figures_in(["Rows: 3 Cols: 4 Mines: 5"]), figures_in(["3 rows 4 columns 5 mines left"])
    ({'height': 3, 'width': 4, 'bombs': 5}, {'height': 3, 'width': 4, 'left': 5})
    """
    assigned: dict[str, set[int]] = {}
    mentioned: dict[str, set[int]] = {}
    for line in filter(_MAY_NAME.search, words):
        text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", line[:2000]).lower()
        for clause in _CLAUSE_END.split(re.sub("[\"'`*]", "", text)):
            for figure, value, is_assigned in _named_numbers(clause):
                (assigned if is_assigned else mentioned).setdefault(figure, set()).add(value)
    values = mentioned | assigned
    return {figure: found.pop() for figure, found in values.items() if len(found) == 1}


def count_in(words: Iterable[str]) -> StatedCount | None:
    figures = figures_in(words)
    if "bombs" in figures:
        return StatedCount(figures["bombs"])
    return StatedCount(figures["left"], are_left=True) if "left" in figures else None


def _named_numbers(clause: str) -> Iterator[tuple[str, int, bool]]:
    """Each figure, its value, and whether ``:`` or ``=`` joins the two."""
    pieces = _NUMBER.split(clause)
    phrases, numbers = pieces[::2], pieces[1::2]
    # A name between two numbers goes the way of the rest: "rows 3 mines 5", or "3 rows 5 mines".
    names_lead = bool(phrases[0].strip(" #/%")) and not phrases[-1].strip(" .,;")
    numbers_lead = not phrases[0].strip(" #/%") or _NAME_AFTER.match(phrases[-1])
    for at, phrase in enumerate(phrases):
        is_assigned = bool(_ASSIGNMENT.search(phrase))
        of_next = _NAME_BEFORE.search(phrase) if at < len(numbers) else None
        of_last = _NAME_AFTER.match(phrase) if at else None
        if of_next and of_last and of_next.start() < of_last.end():
            of_next = of_next if is_assigned or names_lead else None
            of_last = of_last if numbers_lead and not of_next else None
        opening = " ".join(phrases[:at])
        if of_last and not _NOT_A_TOTAL.search(f"{opening} {phrase}"):
            yield _figure(of_last, phrase), int(numbers[at - 1]), False
        if of_next and not _NOT_A_TOTAL.search(phrase if is_assigned else f"{opening} {phrase}"):
            yield _figure(of_next, phrase), int(numbers[at]), is_assigned


def _figure(name: re.Match[str], phrase: str) -> str:
    return name.lastgroup or ("left" if _STILL_TO_FIND.search(phrase) else "bombs")
