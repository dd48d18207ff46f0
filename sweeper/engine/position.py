"""What the player can see, in the form that the solver and the coach work on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sweeper.engine.cells.bitboard import positions, select
from sweeper.engine.cells.grid import DIGGABLE, UNNUMBERED, Cell, Grid, read_rows
from sweeper.engine.rules import FirstDig
from sweeper.engine.topology import SQUARE, Topology


class Allowed(NamedTuple):
    """Which kinds of move the game would accept now, so that a hint never names another."""

    playing: bool = True
    dig: bool = True
    sweep: bool = False


class Position(NamedTuple):
    """It holds neither the layout nor the seed. Programs get it as a ``View``.

    >>> position = Position.from_rows(["F1", "#1"], bombs=1)
    >>> position.cells[position.grid.index((0, 1))] == ord("1")
    True
    """

    grid: Grid
    bombs: int
    cells: bytes  # The face of each cell, padded as `Grid` describes.
    first_dig: FirstDig = "any"  # How the next dig is protected.
    allowed: Allowed = Allowed()

    @classmethod
    def from_rows(cls, rows: Iterable[str], bombs: int, topology: Topology = SQUARE) -> Position:
        grid, cells = read_rows(rows, "#.12345678F?X*/" + chr(UNNUMBERED), topology)
        grid.check_bombs(bombs)
        return cls(grid, bombs, cells)

    def rows(self) -> list[str]:
        return self.grid.rows(self.cells)

    def face(self, cell: Cell) -> str:
        return chr(self.cells[self.grid.index(cell)])

    def hidden(self) -> list[Cell]:
        """The cells that can be dug, in reading order."""
        return list(map(self.grid.cell, positions(select(self.cells, DIGGABLE))))
