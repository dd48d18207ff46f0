"""Whether any layout fits a position, and if none does, which of its numbers disagree."""

from __future__ import annotations

from contextlib import suppress

from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import OPEN
from sweeper.engine.position import Position
from sweeper.solver.analysis import COMPONENT_STEPS, STEPS, Analysis, AnalysisWithoutTotal
from sweeper.solver.counting.components import split
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.deduce import Deductions, constraint_at
from sweeper.solver.errors import Budget, ImpossiblePositionError, TooComplexError

_WIDEST_SEARCH = 12  # Cells from the number at which the trouble showed.


def is_possible(position: Position, total: int | None) -> bool:
    """Whether the numbers can hold with that total, or with any. It is yes if too hard to tell."""
    try:
        if total is None:
            totals_allowed(position)
        else:
            Analysis(position._replace(bombs=total)).solve()
    except ImpossiblePositionError:
        return False
    except TooComplexError:
        pass
    return True


def totals_allowed(position: Position) -> tuple[int, int]:
    """The fewest and the most bombs that the numbers allow. Some between may be ruled out.

    The position's own total is ignored. It raises as :meth:`Analysis.solve` does.
    """
    analysis, budget = Analysis(position), Budget(STEPS)
    tallies = [analysis.tally(component, budget) for component in analysis.components]
    fewest = analysis.known.bombs.bit_count() + sum(tally.fewest for tally in tallies)
    spare = analysis.interior_count + sum(len(tally.ways) - 1 for tally in tallies)
    return fewest, fewest + spare


def disagreeing(position: Position) -> list[Index]:
    """Numbers that cannot all hold, of which none can be spared. Empty if none were found.

    The search widens from where the trouble shows, and then drops each number that it can.

    >>> position = Position.from_rows(["###", "131"], bombs=0)
    >>> [position.grid.cell(index) for index in disagreeing(position)]
    [(1, 0), (1, 1)]
    """
    grid, budget = position.grid, Budget(COMPONENT_STEPS)
    if alone := Deductions(grid, position.cells).unsatisfiable():
        return grid.indexes(alone)[:1]
    centre = None
    try:
        AnalysisWithoutTotal(position)
    except ImpossiblePositionError as error:
        centre = error.number
    if centre is None:
        return []

    def clash(numbers: list[Index]) -> bool:
        budget.spend(len(numbers))
        parts = split(constraint_at(grid, position.cells, number) for number in numbers)
        return any(not LayoutCounter(part, budget).total for part in parts)

    numbers: list[Index] = []
    with suppress(TooComplexError):
        for reach in range(1, _WIDEST_SEARCH + 1):
            if clash(near := _numbers_round(position, centre, reach)):
                numbers = near
                break
        for spare in numbers[::-1]:
            if clash(rest := [number for number in numbers if number != spare]):
                numbers = rest
    return sorted(numbers) or [centre]


def _numbers_round(position: Position, centre: Index, reach: int) -> list[Index]:
    """Those that touch an unknown cell, nearest first."""
    grid, (row, col) = position.grid, position.grid.cell(centre)
    steps = range(-reach, reach + 1)
    cells = sorted(
        ((row + down, col + across) for down in steps for across in steps),
        key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col),
    )
    is_endless = grid.topology.wrap
    indexes = dict.fromkeys(
        grid.index(grid.wrapped(one)) for one in cells if is_endless or one in grid
    )
    return [
        at
        for at in indexes
        if position.cells[at] in OPEN and constraint_at(grid, position.cells, at)[1]
    ]
