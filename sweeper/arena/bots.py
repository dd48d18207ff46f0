"""Our own bots. A bot is a function from a View to the cells to dig next."""

from __future__ import annotations

from collections.abc import Callable

from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import Cell
from sweeper.engine.view import View, position_of
from sweeper.solver.analysis import Analysis, analyse
from sweeper.solver.deduce import Deductions
from sweeper.solver.guessing.choose import first_dig, safest, strongest

Bot = Callable[[View], object]


class Digs(list[Cell]):
    """An answer that says whether it is a guess, so that the arena need not work that out."""

    guess = False
    analysis: Analysis | None = None  # Of the position, if the bot had need of one.


def _play(view: View, choose: Callable[[Analysis], Index | None]) -> Digs:
    position = position_of(view)
    if view.first_dig != "any":
        return Digs([first_dig(position)])
    grid = position.grid
    known = Deductions(grid, position.cells)
    if safe := known.step() or (known.step_pairs() | known.step()):
        return Digs(map(grid.cell, grid.indexes(safe)))
    analysis = analyse(position)
    digs = Digs(map(grid.cell, analysis.certain(bomb=False)))
    if not digs and (index := choose(analysis)):
        digs.append(grid.cell(index))
        digs.guess, digs.analysis = True, analysis
    return digs


def fast(view: View) -> Digs:
    """Dig every safe cell, or else the one with the lowest chance of a bomb."""
    return _play(view, safest)


def strong(view: View) -> Digs:
    """Dig every safe cell, or else the guess most likely to win."""
    return _play(view, strongest)


BOTS: dict[str, Bot] = {"fast": fast, "strong": strong}
