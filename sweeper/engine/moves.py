"""Moves, their text form, and the two ways in which one can be wrong."""

from __future__ import annotations

from operator import attrgetter, index
from typing import Any, Literal

from sweeper.engine.cells.grid import Cell
from sweeper.engine.rules import Frozen
from sweeper.text import InputError, is_digits, listed, quoted


class MalformedMoveError(InputError):
    """The text or values given do not describe a move."""


class IllegalMoveError(InputError):
    """The move is well formed, but cannot be made in this game now."""


Action = Literal["dig", "flag", "unflag", "question", "unquestion", "chord", "sweep"]

LETTERS: dict[Action, str] = {
    "dig": "D",
    "flag": "F",
    "unflag": "UF",
    "question": "Q",
    "unquestion": "UQ",
    "chord": "C",
    "sweep": "S",
}
#: The other words that people try for an action.
SYNONYMS: dict[Action, tuple[str, ...]] = {"dig": ("open", "reveal", "click"), "flag": ("mark",)}
ACTION_WORDS: dict[str, Action] = {
    word.lower(): action
    for action, letter in LETTERS.items()
    for word in (action, letter, *SYNONYMS.get(action, ()))
}

_ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
PUNCTUATION = str.maketrans(",()[]", "     ")


def split_word(text: str) -> tuple[str, str]:
    """The leading word in lower case, which may be empty, and the rest."""
    text = text.strip()
    rest = text.lstrip(_ALPHABET)
    return text.removesuffix(rest).lower(), rest.lstrip()


def parse_numbers(text: str) -> list[int]:
    """Rows and columns as people type them, counted from 1, as numbers from 0."""
    numbers = []
    for word in text.translate(PUNCTUATION).split():
        digits = word.lstrip("0")
        if not is_digits(digits) or len(digits) > 9:
            raise MalformedMoveError(
                f"{quoted(word)} is not a row or column: they are whole numbers, counted from 1."
            )
        numbers.append(int(digits) - 1)
    return numbers


def no_column(row: int) -> MalformedMoveError:
    return MalformedMoveError(f"Row {row + 1} has no column: a cell is ROW COL, as in 3 4.")


def parse_cells(text: str) -> list[Cell]:
    """
    >>> parse_cells("(3, 4) 1 2")
    [(2, 3), (0, 1)]
    """
    numbers = parse_numbers(text)
    if len(numbers) % 2:
        raise no_column(numbers[-1])
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def typed(cell: Cell) -> str:
    return f"{cell[0] + 1} {cell[1] + 1}"


def _is_index(number: Any) -> bool:
    """Any kind of integer from 0 will do, NumPy's among them."""
    return hasattr(number, "__index__") and not isinstance(number, bool) and index(number) >= 0


class Move(Frozen):
    """An action on a cell. ``cell`` is ``(row, col)`` from 0; the text form counts from 1.

    >>> str(Move("flag", (0, 2)))
    'F 1 3'
    >>> Move.parse("dig (3, 4)")
    Move(action='dig', cell=(2, 3))
    """

    __slots__ = ("action", "cell")
    _fields_of = attrgetter(*__slots__)
    action: Action
    cell: Cell

    def __init__(self, action: Action, cell: Cell) -> None:
        if not isinstance(action, str) or action not in LETTERS:
            raise MalformedMoveError(f"An action is {listed(LETTERS, 'or')}, not {action!r}.")
        if not (isinstance(cell, tuple) and len(cell) == 2 and all(map(_is_index, cell))):
            raise MalformedMoveError(f"A cell is a tuple (row, col), counted from 0, not {cell!r}.")
        _set_action(self, action)
        _set_cell(self, (index(cell[0]), index(cell[1])))

    def __reduce__(self) -> tuple[object, ...]:
        return unchecked_move, (self.action, self.cell)

    def __repr__(self) -> str:
        return f"Move(action={self.action!r}, cell={self.cell!r})"

    def __str__(self) -> str:
        return f"{LETTERS[self.action]} {typed(self.cell)}"

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read one typed move, or raise :class:`MalformedMoveError`."""
        word, rest = split_word(text)
        if word not in ACTION_WORDS or len(cells := parse_cells(rest)) != 1:
            raise MalformedMoveError(f"{quoted(text)} is not an action and one cell, as in D 3 4.")
        return cls(ACTION_WORDS[word], cells[0])


# The slots' own setters get past `Frozen`.
_set_action, _set_cell = (vars(Move)[name].__set__ for name in ("action", "cell"))


def unchecked_move(action: Action, cell: Cell) -> Move:
    """A move from values that are known to be sound, in a third of the time."""
    move = object.__new__(Move)
    _set_action(move, action)
    _set_cell(move, cell)
    return move


def as_cell(given: Any) -> Cell:
    """From a program's row and column, which may be in a list or an array."""
    return Move("dig", tuple(given) if hasattr(given, "__iter__") else given).cell
