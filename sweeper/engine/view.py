"""The picture of a board that programs and bots get. It holds neither the layout nor the seed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, SupportsIndex

from sweeper.engine.cells.grid import Cell, Grid, grid_of
from sweeper.engine.position import Allowed, Position
from sweeper.engine.rules import FirstDig
from sweeper.engine.topology import Topology, topology_of
from sweeper.text import as_int

_ANY_MOVE = Allowed()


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
    _allowed: Allowed = _ANY_MOVE
    #: "square", "hex" or "knight".
    grid: str = "square"
    #: Whether opposite edges meet.
    wrap: bool = False

    @classmethod
    def from_rows(
        cls, rows: Iterable[str], bombs: SupportsIndex, *, grid: str = "square", wrap: bool = False
    ) -> View:
        """Build a view from rows of the board's characters, and the total of bombs."""
        return view_of(Position.from_rows(rows, as_int(bombs), topology_of(grid, wrap)))

    if TYPE_CHECKING:  # The engine reads no format, so `sweeper.api` adds this.

        @staticmethod
        def read(
            source: object,
            bombs: SupportsIndex | None = None,
            *,
            hidden: str | int | None = None,
            bomb: str | int | None = None,
            grid: str | None = None,
            wrap: bool = False,
        ) -> View: ...

    def __repr__(self) -> str:
        keywords = Topology(self.grid, self.wrap).as_keywords()
        return f"View.from_rows({list(self.rows)!r}, bombs={self.bombs}{keywords})"

    def __getitem__(self, cell: Cell) -> str:
        return chr(self._cells[self._grid_with(cell).index(cell)])

    __iter__ = None  # Or Python would try to iterate through `__getitem__`.

    @cached_property
    def rows(self) -> tuple[str, ...]:
        """One string a row, one character a cell."""
        return tuple(position_of(self).rows())

    def hidden(self) -> list[Cell]:
        """The cells that can be dug, in reading order: ``#`` and ``?``."""
        return position_of(self).hidden()

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that touch ``cell``, in reading order."""
        return self._grid_with(cell).neighbours(cell)

    def _grid_with(self, cell: Cell) -> Grid:
        """The grid, or IndexError if ``cell`` is off it."""
        if cell not in self._geometry:
            raise IndexError(f"{cell} is off the {self._geometry} board")
        return self._geometry

    @cached_property
    def _geometry(self) -> Grid:
        return grid_of(self.width, self.height, Topology(self.grid, self.wrap))


def view_of(position: Position) -> View:
    """Give a position to a program."""
    grid, bombs, cells, first_dig, allowed = position
    return View(grid.width, grid.height, bombs, cells, first_dig, allowed, *grid.topology)


def position_of(view: View) -> Position:
    """Take a view back from a program, for the solver to work on."""
    if not isinstance(view, View):
        raise TypeError(f"A View is needed, such as game.view, not {type(view).__name__}.")
    cells, allowed = view._cells, view._allowed  # noqa: SLF001 (they are private only to programs)
    grid = grid_of(view.width, view.height, Topology(view.grid, view.wrap))
    return Position(grid, view.bombs, cells, view.first_dig, allowed)
