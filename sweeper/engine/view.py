"""What the player can see. It holds neither the layout nor the seed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sweeper.engine.grid import DIGGABLE, EDGE, Cell, Grid, grid_of, positions, read_rows, select
from sweeper.engine.rules import FirstDig


@dataclass(frozen=True, repr=False)
class View:
    """A frozen picture of a board, from :attr:`Game.view` or :meth:`from_rows`.

    ``#`` is hidden, ``.`` blank, ``1`` to ``8`` a number, ``F`` a flag, ``?`` a question mark,
    ``X`` a detonated bomb, ``*`` a shown bomb and ``/`` a closed cell.

    >>> view = View.from_rows(["F1.", "#1."], bombs=1)
    >>> view.width, view.height, view[0, 1]
    (3, 2, '1')
    >>> view.hidden()
    [(1, 0)]
    >>> view.neighbours((0, 0))
    [(0, 1), (1, 0), (1, 1)]
    """

    width: int
    height: int
    bombs: int
    _cells: bytes
    #: How the next dig is protected: "safe" or "opening" before a first dig, or else "any".
    first_dig: FirstDig = "any"
    # Which moves would be accepted, so that a hint never names another.
    _playing: bool = True
    _can_dig: bool = True
    _can_sweep: bool = False

    @classmethod
    def from_rows(cls, rows: Iterable[str], bombs: int) -> View:
        """Build a view from rows of the board's characters, and the total of bombs."""
        grid, cells = read_rows(rows, "#.12345678F?X*/")
        grid.check_bombs(bombs)
        return cls(grid.width, grid.height, bombs, cells)

    def __repr__(self) -> str:
        return f"View.from_rows({list(self.rows)!r}, bombs={self.bombs})"

    def __getitem__(self, cell: Cell) -> str:
        return chr(self._cells[self._index(cell)])

    __iter__ = None  # Or Python would try to iterate through `__getitem__`.

    @cached_property
    def rows(self) -> tuple[str, ...]:
        """One string a row, one character a cell."""
        return tuple(self._grid.rows(self._cells))

    def hidden(self) -> list[Cell]:
        """The cells that can be dug, in reading order: ``#`` and ``?``."""
        return list(map(self._grid.cell, positions(select(self._cells, DIGGABLE))))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that touch ``cell``, in reading order."""
        grid, index = self._grid, self._index(cell)
        return [
            grid.cell(index + step) for step in grid.offsets if self._cells[index + step] != EDGE
        ]

    @property
    def _grid(self) -> Grid:
        return grid_of(self.width, self.height)

    def _index(self, cell: Cell) -> int:
        grid = self._grid
        if cell not in grid:
            raise IndexError(f"{cell} is off the {grid} board")
        return grid.index(cell)
