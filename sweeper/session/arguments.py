"""The types of what may follow a command's name.

A type gives the usage that help shows, parses the text into the value that the handler gets, and
says what may be typed next, from which completion follows.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from itertools import product
from typing import Protocol

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.moves import (
    ACTION_WORDS,
    PUNCTUATION,
    Action,
    MalformedMoveError,
    no_column,
    parse_cells,
    parse_numbers,
)
from sweeper.engine.play.legality import check_on_board
from sweeper.engine.rng import MAX_SEED
from sweeper.text import InputError, listed, quoted, whole_number

#: An action on a cell, and whether that is part of a run. The action is None for a bare cell.
Order = tuple[Action | None, Cell, bool]

_MOST_CELLS = 100_000  # More than the longest line could name without runs.
# An action's word, unless it is part of a longer word. A slip such as `3d4` is not taken for one.
_ACTION_WORD = rf"(?ia)(?<![^\s,)\]])({'|'.join(ACTION_WORDS)})(?![a-z])"


class Place(Protocol):
    """Where a line is typed."""

    @property
    def grid(self) -> Grid:
        """It raises InputError if there is no board."""


class Expected:
    """What may be typed at the end of a line."""

    def __init__(self, typed: str, words: Sequence[tuple[str, str]] = (), *, path: bool = False):
        self.typed = typed  # As much of it as has been typed.
        self.words = words  # Each word that it may become, with any help on it.
        self.path = path  # It is a file's name.


class Aim:
    """Where a half-typed line points."""

    def __init__(
        self,
        row: int,
        col: int | None = None,
        earlier: Sequence[Cell] = (),
        action: Action | None = None,
    ) -> None:
        self.row, self.col = row, col  # The column is None until it is typed.
        self.cell = None if col is None else (row, col)
        self.earlier = earlier  # The line's other cells.
        self.action = action


class Argument:
    usage = ""
    takes_cell = False

    def parse(self, text: str, command: str, place: Place) -> object:
        """Read all that follows the name ``command``, or raise InputError."""
        raise NotImplementedError

    def aim(self, text: str, place: Place) -> Aim | None:
        """The row or cell that ``text``, the argument as typed so far, points at.

        It raises as :meth:`parse` does for text that is wrong already.
        """
        numbers = parse_numbers(text) if self.takes_cell else []
        if len(numbers) not in (1, 2):
            return None
        row, col = numbers[0], numbers[1] if len(numbers) == 2 else None
        check_on_board(place.grid, (row, col or 0))
        return Aim(row, col)

    def words(self) -> Sequence[str]:
        """The fixed words that it may begin with, in lower case."""
        return ()

    def choices(self) -> str:
        """What stands for ``{choices}`` in a command's help."""
        return listed(self.words(), "or") if self.words() else ""

    def expects(self, text: str) -> Expected:
        """For completion: what ``text``, the argument as typed so far, may become."""
        return Expected(
            text, [(word, "") for word in self.words() if word.startswith(text.lower())]
        )


class Nothing(Argument):
    def parse(self, text: str, command: str, place: Place) -> None:
        if text:
            problem = f"{command} takes nothing after it, but {quoted(text)} follows."
            if text[0].isdigit():
                problem += " A cell is ROW COL, two numbers: D 3 4 digs one."
            raise InputError(problem)


class Text(Argument):
    """The rest of the line, for the handler to read. ``words`` are offered for completion."""

    def __init__(self, usage: str, words: Collection[str] = ()) -> None:
        self.usage = usage
        self._words = words

    def parse(self, text: str, command: str, place: Place) -> str:
        return text

    def words(self) -> Sequence[str]:
        return list(self._words)


class OneOf(Text):
    """One of the words, or if the usage is in brackets, perhaps none."""

    def parse(self, text: str, command: str, place: Place) -> str:
        word = "-".join(text.lower().replace("_", " ").split()).removeprefix("--")
        allowed = list(self._words)
        if self.usage.startswith("["):
            allowed.append("nothing")
            if not text:
                return ""
        if word not in self._words:
            given = f", not {quoted(text)}" if text else ""
            raise InputError(f"{command} takes {listed(allowed, 'or')}{given}.")
        return word


class OneCell(Argument):
    """If it is ``optional``, None stands for no cell."""

    usage = "ROW COL"
    takes_cell = True

    def __init__(self, example: str = "3 4", *, optional: bool = False) -> None:
        self._example, self._optional = example, optional

    def parse(self, text: str, command: str, place: Place) -> Cell | None:
        if self._optional and not text:
            return None
        cells = parse_cells(text)
        for cell in cells:
            check_on_board(place.grid, cell)
        if len(cells) != 1:
            raise InputError(f"Name one cell, as in {f'{command} {self._example}'.strip()}.")
        return cells[0]


class RowOrCell(Argument):
    usage = "ROW [COL]"
    takes_cell = True

    def parse(self, text: str, command: str, place: Place) -> int | Cell:
        match parse_numbers(text):
            case [row]:
                check_on_board(place.grid, (row, 0))
                return row
            case [row, col]:
                check_on_board(place.grid, (row, col))
                return row, col
        raise InputError(f"Name a row or a cell, as in {command} 3 or {command} 3 4.")


class CellAndMark(Argument):
    usage = "ROW COL MARK"
    takes_cell = True

    def parse(self, text: str, command: str, place: Place) -> tuple[Cell, str]:
        match = re.fullmatch(r"([(\[]?[0-9]+[ ,]+[0-9]+[)\]]?)[ ,=:]+(\S)", text)
        if not match:
            raise InputError("Give a row, a column and a mark: 2 3 # hides row 2, column 3.")
        (cell,) = parse_cells(match[1])
        check_on_board(place.grid, cell)
        return cell, match[2]

    def aim(self, text: str, place: Place) -> Aim | None:
        return super().aim(" ".join(text.split()[:2]), place)


class Orders(Argument):
    """Cells for the ``first`` action, and then any more cell commands: ``6 6 f 1 3-5``."""

    usage = "ROW COL ..."
    takes_cell = True

    def __init__(self, first: Action | None) -> None:
        self._first = first

    def parse(self, text: str, command: str, place: Place) -> list[Order]:
        parts, orders = self._parts(text), list[Order]()
        for action, cells in parts:
            spans = _spans(cells)
            if len(spans) % 2:
                raise no_column(spans[-1][0])
            if "-" in cells and re.search("-(?![0-9])", cells):
                raise MalformedMoveError("A run needs both of its ends, as in 3 4-7.")
            if not spans and len(parts) > 1:
                raise MalformedMoveError(
                    f"{quoted(action or text)} has no cell. Each command on a line needs one, as "
                    "in D 6 6 F 1 3."
                )
            _add_orders(orders, action, spans, place.grid)
        if not (orders or self._first):
            raise InputError(f"{quoted(text)} names no cell. A cell is ROW COL, as in 3 4.")
        return orders

    def aim(self, text: str, place: Place) -> Aim | None:
        orders: list[Order] = []
        for action, typed in self._parts(text):
            spans = _spans(typed)
            _add_orders(orders, action, spans, place.grid)
        cells = [cell for _, cell, _ in orders]
        if len(spans) % 2:
            check_on_board(place.grid, (spans[-1][0], 0))
            return Aim(spans[-1][0], None, cells, action)
        return Aim(*cells[-1], cells[:-1], action) if cells else None

    def _parts(self, text: str) -> list[tuple[Action | None, str]]:
        """Each action, with the text of its cells."""
        if not any(map(str.isalpha, text)):
            return [(self._first, text)]
        own, *others = re.split(_ACTION_WORD, text)
        actions = [self._first, *(ACTION_WORDS[word.lower()] for word in others[::2])]
        return list(zip(actions, [own, *others[1::2]], strict=True))


def _spans(text: str) -> list[list[int]]:
    """Each row or column that is typed, from 0, with the last of its run if it has one.

    >>> _spans("(3, 4-7)")
    [[2], [3, 6]]
    """
    spans = []
    for word in text.translate(PUNCTUATION).split():
        run = re.fullmatch(r"([0-9]+)-([0-9]*)", word) if "-" in word else None
        spans.append(parse_numbers(" ".join(run.groups()) if run else word))
    return spans


def _add_orders(
    orders: list[Order], action: Action | None, spans: list[list[int]], grid: Grid
) -> None:
    """A row with no column after it is left out."""
    for rows, cols in zip(spans[::2], spans[1::2], strict=False):
        if len(rows) == len(cols) == 2:
            raise MalformedMoveError("A run goes along one row or one column: 3 4-7, or 3-6 4.")
        check_on_board(grid, (rows[0], cols[0]))
        check_on_board(grid, (rows[-1], cols[-1]))
        in_run = len(rows) != len(cols)
        orders += [(action, cell, in_run) for cell in product(_through(rows), _through(cols))]
        if len(orders) > _MOST_CELLS:
            raise MalformedMoveError(f"A line may name at most {_MOST_CELLS:,} cells.")


def _through(span: list[int]) -> range:
    first, last = span[0], span[-1]
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


class Seconds(Argument):
    usage = "SECONDS"

    def parse(self, text: str, command: str, place: Place) -> int:
        if not text:
            raise InputError(f"Say how many seconds, as in {command} 10.")
        return whole_number(text, "The seconds")


#: The bombs and the seed, each None if it is not given.
NewGame = tuple[int | None, int | None]


class BombsAndSeed(Argument):
    usage = "[BOMBS] [seed N]"

    def parse(self, text: str, command: str, place: Place) -> NewGame:
        parts = text.lower().split()
        seed = bombs = None
        if parts[-2:-1] == ["seed"]:
            seed = whole_number(parts.pop(), "The seed", 0, MAX_SEED)
            parts.pop()
        if parts == ["game"]:  # As in NEW GAME.
            parts.pop()
        if len(parts) > 1 or parts == ["seed"]:
            raise InputError(f"{quoted(text)} is not {self.usage}, as in R 10 seed 7.")
        if parts:
            bombs = whole_number(parts[0], f"The bombs on a {place.grid} board", 0, place.grid.area)
        return bombs, seed

    def words(self) -> Sequence[str]:
        return ("seed",)


def path_in(text: str, example: str) -> str:
    """The rest of a line as a path: as typed, with quotes and ``~`` understood."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    if not text:
        raise InputError(f"Name a file, as in {example}.")
    if "\0" in text:
        raise InputError("A file's name cannot hold a NUL character.")
    return os.path.expanduser(text)


class FileName(Argument):
    usage = "FILE"

    def parse(self, text: str, command: str, place: Place) -> str:
        return path_in(text, f"{command} game.txt")

    def expects(self, text: str) -> Expected:
        return Expected(text, path=True)


class FormatAndFile(Text):
    """It loads the formats only for help or completion, so that a plain game loads none."""

    def words(self) -> Sequence[str]:
        from sweeper.formats.registry import writers

        return list(writers())

    def choices(self) -> str:
        from sweeper.formats.registry import board_writers, game_writers, position_writers

        boards, positions, games = (
            listed(kinds(), "or") for kinds in (board_writers, position_writers, game_writers)
        )
        return f"the board as {boards}, the position as {positions}, or the game as {games}"

    def expects(self, text: str) -> Expected:
        _, space, path = text.partition(" ")
        return Expected(path.lstrip(), path=True) if space else super().expects(text)
