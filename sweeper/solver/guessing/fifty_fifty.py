"""50/50s that may be waiting in the unknown cells, and the guesses that would break them up.

Two cells side by side, with one bomb between them, can never be told apart if their *flanks* are
all bombs or off the board. The flanks, ``f``, are the cells that touch only one of the two::

    f . . f
    f A B f
    f . . f

The same goes for the two diagonals of a square of four cells, whose flanks are the four cells off
its corners. Such a *trap* loses half of the games that hold it. So if a dig in a possible trap or
on its flank hits a bomb, that game may have been half lost already, and the dig's risk is less than
it looks. That saving is the cell's *relief*.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index, Offset, masked, set_of, shifted
from sweeper.solver.analysis import Analysis
from sweeper.solver.budget import Budget
from sweeper.solver.conditional import chance_that
from sweeper.solver.counting.components import Constraint
from sweeper.solver.errors import TooComplexError

# A cell is *in doubt* if it is proved neither safe nor a bomb. A trap with more flanks in doubt
# than this is too unlikely to count.
_MOST_DOUBTS = 2


class _Shape(NamedTuple):
    """Offsets from the trap's first cell."""

    pairs: tuple[tuple[Offset, Offset], ...]  # Each holds one bomb.
    flanks: tuple[Offset, ...]


def _shapes(row: Offset) -> list[_Shape]:
    def line(along: Offset, across: Offset) -> _Shape:
        ends = -along, 2 * along
        return _Shape(((0, along),), tuple(end + k * across for end in ends for k in (-1, 0, 1)))

    corners = -row - 1, -row + 2, 2 * row - 1, 2 * row + 2
    return [line(1, row), line(row, 1), _Shape(((0, 1), (0, row), (1, row + 1)), corners)]


def reliefs(analysis: Analysis, budget: Budget) -> dict[Index, float]:
    """Each cell's relief: half the chance of each trap that it is in or beside.

    Only traps that reach the frontier are counted.
    """
    found: dict[Index, float] = {}
    with suppress(TooComplexError):
        for constraints in _traps(analysis):
            cells = {cell for _, some in constraints for cell in some}
            if not cells.isdisjoint(analysis.chances):
                loss = chance_that(analysis, constraints, budget) / 2
                for cell in cells:
                    found[cell] = found.get(cell, 0.0) + loss
    return found


def _traps(analysis: Analysis) -> Iterator[list[Constraint]]:
    """Each place where a trap could be, as the constraints that would make it one."""
    grid, known = analysis.grid, analysis.known
    doubts = known.unknown ^ set_of(
        cell for cell, chance in analysis.chances.items() if chance == 1
    )
    if analysis.interior_chance == 1:
        doubts ^= analysis.interior
    in_doubt = grid.unpack(doubts)
    # A flank in doubt scores 1. One that is safe scores above the limit, which rules the trap out.
    spoilers = doubts + (_MOST_DOUBTS + 1) * (known.numbers | known.safe)
    for pairs, flanks in _shapes(grid.stride):
        firsts = doubts  # The cells at which this shape fits on cells that are in doubt.
        for _, other in pairs:
            firsts &= shifted(doubts, other)
        spoilt = grid.unpack(masked(sum(shifted(spoilers, offset) for offset in flanks), firsts))
        for first in grid.indexes(firsts):
            if spoilt[first] <= _MOST_DOUBTS:
                constraints: list[Constraint] = [
                    (1, (first + one, first + other)) for one, other in pairs
                ]
                yield constraints + [
                    (1, (first + offset,)) for offset in flanks if in_doubt[first + offset]
                ]
