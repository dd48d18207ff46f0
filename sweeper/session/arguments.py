"""The types of what may follow a command's name.

A type gives the usage that help shows, parses the text into the value that the handler gets, and
says what may be typed next, from which completion follows.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.moves import Action, parse_cells, parse_numbers
from sweeper.engine.play.effects import EFFECTS
from sweeper.engine.play.legality import check_on_board
from sweeper.engine.rng import MAX_SEED
from sweeper.engine.rules import EffectName
from sweeper.text import InputError, listed, quoted, whole_number

if TYPE_CHECKING:
    from sweeper.formats.registry import Format

T = TypeVar("T")


class Expected(NamedTuple):
    """What may be typed at the end of a line."""

    typed: str  # As much of it as has been typed.
    words: Sequence[tuple[str, str]] = ()  # Each word that it may become, with any help on it.
    path: bool = False  # It is a file's name.


class Aim(NamedTuple):
    """Where a half-typed line points."""

    row: int
    col: int | None = None  # None until it is typed.
    earlier: tuple[Cell, ...] = ()  # The line's other cells.
    action: Action | None = None


class Argument(Generic[T]):
    usage = ""
    takes_cell = False

    def parse(self, text: str, command: str, grid: Grid) -> T:
        """Read all that follows the name ``command``, or raise InputError."""
        raise NotImplementedError

    def aim(self, text: str, grid: Grid) -> Aim | None:
        """The row or cell that ``text``, the argument as typed so far, points at.

        It raises as :meth:`parse` does for text that is wrong already.
        """
        numbers = parse_numbers(text) if self.takes_cell else []
        if len(numbers) not in (1, 2):
            return None
        row, col = numbers[0], numbers[1] if len(numbers) == 2 else None
        check_on_board(grid, (row, col or 0))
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


class Nothing(Argument[None]):
    def parse(self, text: str, command: str, grid: Grid) -> None:
        if text:
            advice = " A cell is ROW COL, two numbers: D 3 4 digs one." * text[0].isdigit()
            raise InputError(
                f"{command} takes nothing after it, but {quoted(text)} follows.{advice}"
            )


def cells_on_board(text: str, grid: Grid) -> list[Cell]:
    cells = parse_cells(text)
    for cell in cells:
        check_on_board(grid, cell)
    return cells


class OneCell(Argument[Cell]):
    usage = "ROW COL"
    takes_cell = True

    def __init__(self, example: str = "3 4") -> None:
        self._example = example

    def parse(self, text: str, command: str, grid: Grid) -> Cell:
        cells = cells_on_board(text, grid)
        if len(cells) != 1:
            raise InputError(f"Name one cell, as in {command} {self._example}.")
        return cells[0]


class CellOrNothing(Argument[Cell | None]):
    usage = "ROW COL"
    takes_cell = True

    def parse(self, text: str, command: str, grid: Grid) -> Cell | None:
        return OneCell().parse(text, command, grid) if text else None


class AllOrNothing(Argument[bool]):
    usage = "[ALL]"

    def parse(self, text: str, command: str, grid: Grid) -> bool:
        if text.lower() not in ("", "all", "--all"):
            raise InputError(f"{command} takes ALL or nothing, not {quoted(text)}.")
        return bool(text)

    def words(self) -> Sequence[str]:
        return ("all",)


class RowOrCell(Argument[int | Cell]):
    usage = "ROW [COL]"
    takes_cell = True

    def parse(self, text: str, command: str, grid: Grid) -> int | Cell:
        match parse_numbers(text):
            case [row]:
                check_on_board(grid, (row, 0))
                return row
            case [row, col]:
                check_on_board(grid, (row, col))
                return row, col
        raise InputError(f"Name a row or a cell, as in {command} 3 or {command} 3 4.")


class Seconds(Argument[int]):
    usage = "SECONDS"

    def parse(self, text: str, command: str, grid: Grid) -> int:
        if not text:
            raise InputError(f"Say how many seconds, as in {command} 10.")
        return whole_number(text, "The seconds")


class Switch(Argument[bool | None]):
    """On, off, or None if neither is given."""

    usage = "[ON|OFF]"

    def parse(self, text: str, command: str, grid: Grid) -> bool | None:
        if text and text.lower() not in self.words():
            raise InputError(f"{command} takes ON, OFF or nothing, not {quoted(text)}.")
        return text.lower() == "on" if text else None

    def words(self) -> Sequence[str]:
        return "on", "off"


#: The bombs and the seed, each None if it is not given.
NewGame = tuple[int | None, int | None]


class BombsAndSeed(Argument[NewGame]):
    usage = "[BOMBS] [seed N]"

    def parse(self, text: str, command: str, grid: Grid) -> NewGame:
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
            bombs = whole_number(parts[0], f"The bombs on a {grid} board", 0, grid.area)
        return bombs, seed

    def words(self) -> Sequence[str]:
        return ("seed",)


class NameOfEffect(Argument[EffectName]):
    usage = "NAME"

    def parse(self, text: str, command: str, grid: Grid) -> EffectName:
        name = "-".join(text.lower().replace("_", " ").split())
        if name not in EFFECTS:
            problem = f"There is no effect {quoted(text)}" if text else "Name an effect"
            raise InputError(f"{problem}: choose {self.choices()}.")
        return name

    def words(self) -> Sequence[str]:
        return list(EFFECTS)


def _path(text: str, example: str) -> str:
    """The rest of a line as a path: as typed, with quotes and ``~`` understood."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    if not text:
        raise InputError(f"Name a file, as in {example}.")
    if "\0" in text:
        raise InputError("A file's name cannot hold a NUL character.")
    return os.path.expanduser(text)


class FileName(Argument[str]):
    usage = "FILE"

    def parse(self, text: str, command: str, grid: Grid) -> str:
        return _path(text, f"{command} game.txt")

    def expects(self, text: str) -> Expected:
        return Expected(text, path=True)


#: A format, and the file to write if one is named.
Export: TypeAlias = "tuple[Format, str | None]"


class FormatAndFile(Argument[Export]):
    """Each method imports the registry for itself, so that a plain game loads no format."""

    usage = "FORMAT [FILE]"

    def parse(self, text: str, command: str, grid: Grid) -> Export:
        from sweeper.formats.registry import writers

        name, *rest = text.split(maxsplit=1) or [""]
        if name.lower() not in writers():
            problem = f"There is no format {quoted(name)}" if name else "Name a format"
            raise InputError(f"{problem}: choose {listed(writers(), 'or')}.")
        path = _path(rest[0], f"{command} text board.txt") if rest else None
        return writers()[name.lower()], path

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
