"""``Board``: where the bombs are, as a value. It checks sizes and seeds for the whole API."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import SupportsIndex

from sweeper.engine.cells.grid import Cell, Grid, grid_of
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.engine.moves import as_cell
from sweeper.engine.rng import MAX_SEED
from sweeper.engine.topology import Topology, topology_of
from sweeper.generate.dealing import board_for
from sweeper.text import InputError, as_int, listed


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Rows of ``*`` (bomb) and ``.`` (safe), and perhaps a safe cell that is open from the start.

    >>> board = Board(["*..", "..."], start=(1, 2))
    >>> Board.read(board.write("text")) == board
    True
    """

    rows: tuple[str, ...]
    start: Cell | None
    grid: str
    wrap: bool

    def __init__(
        self,
        rows: Iterable[str],
        start: Cell | None = None,
        *,
        grid: str = "square",
        wrap: bool = False,
    ) -> None:
        layout = Layout.from_rows(rows, topology := topology_of(grid, wrap))
        cell = None if start is None else as_cell(start)
        if cell and (cell not in layout.grid or layout.is_bomb(cell)):
            raise InputError(f"The start must be a safe cell of the board, not {start!r}.")
        vars(self).update(rows=tuple(layout.plain_rows()), start=cell, **topology._asdict())

    def __repr__(self) -> str:
        keywords = Topology(self.grid, self.wrap).as_keywords()
        return f"Board(rows={self.rows!r}, start={self.start!r}{keywords})"

    @classmethod
    def generate(
        cls,
        width: SupportsIndex,
        height: SupportsIndex,
        bombs: SupportsIndex,
        *,
        seed: SupportsIndex = 0,
        no_guess: bool = False,
        grade: Grade | None = None,
        start: Cell | None = None,
        grid: str = "square",
        wrap: bool = False,
    ) -> Board:
        """The board that ``sweeper generate`` prints for that seed, or one round a ``start``."""
        cells, count = checked_size(width, height, bombs, topology_of(grid, wrap))
        cell = None if start is None else as_cell(start)
        if cell and cell not in cells:
            raise InputError(f"The start {start!r} is off the {cells} board.")
        number = checked_seed(seed)
        return as_board(
            *board_for(cells, count, number, no_guess=no_guess, grade=grade, start=cell)
        )

    @classmethod
    def read(
        cls,
        source: str | bytes | os.PathLike[str],
        *,
        bomb: str | None = None,
        grid: str | None = None,
        wrap: bool = False,
    ) -> Board:
        """The first board in a file's content, a link or a game ID, or in the file at a ``Path``.

        ``bomb`` is what marks a bomb in a table, if that is in doubt. ``grid`` and ``wrap`` are for
        a table that does not name its own.
        """
        from sweeper.api.reading import first_in, given_from

        found = first_in(source, given_from(grid, wrap, bomb=bomb))
        if not (layout := found.layout or found.beneath):
            raise InputError(f"{found.how} It has hidden cells, so it is a position, not a board.")
        return as_board(layout, found.start)

    def write(self, format: str = "text") -> str | bytes:
        """As ``sweeper generate --format`` would. Only ``mbf`` gives bytes."""
        from sweeper.formats.registry import board_writers

        kind = board_writers().get(format)
        if not kind or not kind.write_board:
            raise InputError(f"A format is {listed(board_writers(), 'or')}, not {format!r}.")
        layout = as_layout(self)
        kind.check_holds(layout.grid)
        return kind.write_board(layout, self.start)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def bombs(self) -> int:
        return sum(row.count("*") for row in self.rows)

    @property
    def bbbv(self) -> int:
        """Its 3BV: the fewest digs that clear it."""
        return as_layout(self).bbbv.digs

    @cached_property
    def grade(self) -> Grade | None:
        """None if it needs a guess, as any board with no start does, or is too complex to tell."""
        from sweeper.generate.grading import grade_of

        return grade_of(as_layout(self), self.start).grade if self.start else None

    def _repr_html_(self) -> str | None:
        """How a notebook shows it."""
        from sweeper.ui.notebook import as_html

        return as_html(as_layout(self).rows(), Topology(self.grid, self.wrap))


def as_board(layout: Layout, start: Cell | None) -> Board:
    return Board(layout.plain_rows(), start, **layout.grid.topology._asdict())


def as_layout(board: Board) -> Layout:
    return Layout.from_rows(board.rows, Topology(board.grid, board.wrap))


def checked_seed(seed: SupportsIndex) -> int:
    if not isinstance(number := as_int(seed), int) or not 0 <= number <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED}, not {number!r}.")
    return number


def checked_size(
    width: SupportsIndex, height: SupportsIndex, bombs: SupportsIndex, topology: Topology
) -> tuple[Grid, int]:
    grid, count = grid_of(as_int(width), as_int(height), topology), as_int(bombs)
    grid.check_bombs(count)
    return grid, count
