"""The marks that people put in cells, and what they may mean.

A *role* is what a cell is: hidden, a bomb, a blank and so on. One mark can have opposite roles in
two files, so this lists every *legend* that makes sense: a role for each mark of a table.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sweeper.formats.reading import Given

DIGITS = frozenset("12345678")
#: The game's own characters, and the face that each becomes. A board's ``.`` is any safe cell.
OWN = dict(zip("#H?F*X/S.0 ", "##?F*X/s...", strict=True))
_SQUARES = "\u25a0\u25a1\u25aa\u22c5\u2588\u2591\u2592\u2593\u2b1b\u2b1c\U0001f7e6\U0001f7e9\xb7"
#: The marks of each *role*. A *blank* is an open 0. A *safe* cell does not say what its number is.
USUAL = {
    "hidden": {*"#?H.-X_E", "11", "NULL", *_SQUARES},
    "bomb": {*"*XM9", "10", "-1", "TRUE", "\U0001f4a3"},
    "blank": {*"0.B/ "},
    "safe": {*".-_0OE ", "FALSE", *_SQUARES},
    "flag": {*"F!\U0001f6a9"},
}
#: These are tried only where no usual meaning fits, or where they make a solved board.
RARE = {
    "hidden": {*" 9O", "FALSE", "10", "-1", "-2"},
    "bomb": {*"BO", "FALSE", "-2"},
    "blank": {*"-_O", *_SQUARES},
    "safe": {"?"},
}
_KNOWN = DIGITS.union(*USUAL.values(), *RARE.values())

_NUMBER_NAMES = ("ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT")
_OTHER_SPELLINGS = {
    **{f":{name}:": str(number) for number, name in enumerate(_NUMBER_NAMES)},
    **dict.fromkeys([":BOMB:", ":BOOM:", ":COLLISION:", "\U0001f4a5"], "\U0001f4a3"),
    **dict.fromkeys([":TRIANGULAR_FLAG_ON_POST:", "\u2691"], "\U0001f6a9"),
    ":WHITE_LARGE_SQUARE:": "\u2b1c",
    ":BLACK_LARGE_SQUARE:": "\u2b1b",
    ":BLUE_SQUARE:": "\U0001f7e6",
    "NONE": "NULL",
    "NAN": "NULL",
    "\xd7": "X",
    "\\*": "*",
    "": " ",
}
# Without what turns a digit into a key cap, and with full-width characters made plain.
_TIDY = dict.fromkeys([0xFE0F, 0x20E3]) | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_DECIMAL = re.compile(r"-?[0-9]{1,2}(\.[0-9]{0,20}|(\.[0-9]{0,20})?E\+0[01])")  # As NumPy saves.

Roles = dict[str, str]  # For each mark that is not a number.
_LONGEST_MARK = 50  # Characters. The rest is cut off, so that no cache holds a long text.
_MOST_MARKS = 6  # Besides the digits. The game's own characters may be more.
_FACES = {"hidden": "#", "bomb": "*", "blank": ".", "safe": "s", "flag": "F", "closed": "/"}
_ROLES = {face: role for role, face in _FACES.items()} | {"?": "hidden", "X": "bomb"}


def mark_of(text: str) -> str:
    """What a cell holds, in the one spelling that the tables above use.

    >>> mark_of("m"), mark_of(":three:"), mark_of("-1.0")
    ('M', '3', '-1')
    """
    return _in_one_spelling(text.strip()[:_LONGEST_MARK])


@lru_cache(maxsize=1024)
def _in_one_spelling(text: str) -> str:
    mark = text.translate(_TIDY).upper()
    if _DECIMAL.fullmatch(mark) and float(mark).is_integer():
        return str(int(float(mark)))
    return _OTHER_SPELLINGS.get(mark, mark)


def is_known(text: str) -> bool:
    return mark_of(text) in _KNOWN


def is_cell(text: str) -> bool:
    """Whether ``text`` is one cell, and not a row of them or a word."""
    return len(text) <= 1 or is_known(text)


class Rank(IntEnum):
    """Of the legends that the numbers bear out, only those of the first rank among them count."""

    OWN = 0  # The game's own characters.
    BOARD = 1  # A mark fits as every bomb.
    USUAL = 2
    RARE = 3


class Legend(NamedTuple):
    rank: Rank
    roles: Roles

    @property
    def is_board(self) -> bool:
        if self.rank == Rank.OWN and "X" in self.roles:  # A blast is only seen in a position.
            return False
        return {"hidden", "flag", "closed"}.isdisjoint(self.roles.values())

    def face(self, mark: str) -> str:
        """The game's own character for a mark."""
        role = self.roles.get(mark)
        keeps_face = (mark, role) in (("?", "hidden"), ("X", "bomb")) and not self.is_board
        return _FACES[role] if role and not keeps_face else mark


@lru_cache(maxsize=256)
def legends(used: frozenset[str], few: frozenset[str], given: Given, small_x: bool) -> list[Legend]:
    """Every legend that makes sense, in order of rank. ``few`` are the marks of very few cells."""
    named = {"hidden": given.hidden, "bomb": given.bomb}
    told = {mark_of(text): role for role, text in named.items() if text is not None}
    if used <= {"0", "1"} and "1" in used and told in ({}, {"0": "bomb"}):  # A matrix of bits.
        told["1"] = "safe" if told else "bomb"
    if given.is_position and "-1" in used - told.keys() and not used & set("#H?"):
        told = told if given.hidden else {**told, "-1": "hidden"}
        if "-2" in used - told.keys():  # It may be a flag, so it is not to be trusted as a bomb.
            told["-2"] = "flag"
    marks = sorted(mark for mark in used if mark not in DIGITS or mark in told)
    has_numbers = len(marks) < len(used)
    own = _own(set(marks), has_numbers, small_x, has_total=given.total is not None)
    is_as_told = own and all(own.roles.get(mark, role) == role for mark, role in told.items())
    found = [own] if own and is_as_told else []
    for roles in _assignments(marks, told) if len(marks) <= _MOST_MARKS else ():
        rank = _rank(roles, few, told, has_numbers)
        if rank is not None and all(roles != legend.roles for legend in found):
            found.append(Legend(rank, roles))
    if given.is_position:  # Our own characters leave no doubt.
        found = [one for one in found if one.rank == Rank.OWN or not one.is_board] or found
    return sorted(found, key=lambda legend: legend.rank)


def _own(used: set[str], has_numbers: bool, small_x: bool, has_total: bool) -> Legend | None:
    """In the game's own characters, several marks may share a role."""
    if not used <= OWN.keys() or (" " in used and used & {".", "0"}):
        return None
    roles = {mark: _ROLES[OWN[mark]] for mark in sorted(used)}
    # Only a position is given a total, so with one, our own X is a blast.
    is_played = used & set("F?/X" if has_total and not small_x else "F?/") and "S" not in used
    if used & set("#H") or (is_played and (has_numbers or "0" in used)):
        # Where only flags are covered, a small x is more likely a hidden cell than a blast.
        return Legend(Rank.USUAL if small_x and not used & set("#H?") else Rank.OWN, roles)
    safe = used & set("." if has_numbers else ". ")
    return Legend(Rank.OWN, roles | dict.fromkeys(safe, "safe")) if used <= set("*.0 ") else None


def _assignments(marks: list[str], told: Roles) -> Iterator[Roles]:
    """Each way to give every mark a role of its own. Only a blast or a ``?`` may share one."""
    options = []
    for mark in marks:
        known = [role for table in (USUAL, RARE) for role in table if mark in table[role]]
        options.append([told[mark]] if mark in told else known or ["bomb", "hidden"])
    for chosen in product(*options):
        roles = dict(zip(marks, chosen, strict=True))
        bombs = {mark for mark in roles if roles[mark] == "bomb"}
        sharing = {"X"} & bombs if bombs <= set("X*M") else set()
        if roles.get("?") == "hidden" and roles.get(".") != "hidden":
            sharing.add("?")
        taken = [role for mark, role in (roles | told).items() if mark not in sharing - set(told)]
        if len(set(taken)) == len(taken):
            yield roles


def _rank(roles: Roles, few: frozenset[str], told: Roles, has_numbers: bool) -> Rank | None:
    """None if nobody would write a grid in this way. ``told`` are the roles that the user gave."""
    marks = {role: mark for mark, role in roles.items()}
    unusual = {mark for mark, role in roles.items() if mark not in USUAL[role] | told.keys()}
    unknown = {mark for mark in unusual if mark not in RARE.get(roles[mark], ())}
    if unknown and not has_numbers:
        return None
    if not marks.keys() & {"hidden", "flag"}:
        rank = _board_rank(marks, told, has_numbers, is_odd=bool(unusual))
        return Rank.RARE if rank and len(unusual) > 1 else rank
    if "safe" in marks or any(roles[mark] == "bomb" or mark in few for mark in unknown):
        return None
    is_sure = "hidden" in marks and ("bomb" not in marks or marks["hidden"] in told)
    if not has_numbers and (unusual or not is_sure):
        return None
    return Rank.RARE if unusual else Rank.USUAL


def _board_rank(marks: dict[str, str], told: Roles, has_numbers: bool, is_odd: bool) -> Rank | None:
    bomb, safe = marks.get("bomb"), marks.get("safe")
    if has_numbers:
        # Only two ways of writing give some numbers and leave others out: ours, and LeetCode's.
        is_partial = safe == "E" or (safe == "." and bomb in told)
        return Rank.BOARD if bomb and (safe is None or is_partial) else None
    if "blank" in marks:
        return Rank.BOARD if (safe, marks["blank"]) == ("E", "B") and bomb else None
    if not bomb or not safe:
        return Rank.RARE
    # With no number to go by, zeros may as well be the blanks of a position.
    return Rank.USUAL if (is_odd or safe == "0") and bomb not in told else Rank.BOARD
