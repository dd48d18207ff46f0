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

from sweeper.engine.cells.bitboard import Index, Offset, masked, shifted, without
from sweeper.solver.analysis import Analysis
from sweeper.solver.conditional import JointChances
from sweeper.solver.errors import Budget, TooComplexError

# A cell is *in doubt* if it is proved neither safe nor a bomb. A trap with more flanks in doubt
# than this is too unlikely to count.
_MOST_DOUBTS = 2


class _Shape(NamedTuple):
    """Offsets from the trap's first cell."""

    one: tuple[Offset, ...]  # Either these are its bombs,
    other: tuple[Offset, ...]  # or these.
    flanks: tuple[Offset, ...]


def _shapes(row: Offset) -> list[_Shape]:
    def line(along: Offset, across: Offset) -> _Shape:
        ends = -along, 2 * along
        return _Shape((0,), (along,), tuple(end + k * across for end in ends for k in (-1, 0, 1)))

    corners = -row - 1, -row + 2, 2 * row - 1, 2 * row + 2
    return [line(1, row), line(row, 1), _Shape((0, row + 1), (1, row), corners)]


def reliefs(analysis: Analysis, budget: Budget) -> dict[Index, float]:
    """Each cell's relief: half the chance of each trap that it is in or beside.

    Only traps that reach the frontier are counted.
    """
    found: dict[Index, float] = {}
    chances = JointChances(analysis, budget)
    with suppress(TooComplexError):
        for trap in _traps(analysis):
            # No number can tell a trap's two solutions apart, so they are equally likely.
            if loss := chances.of(trap):
                for cell in trap:
                    found[cell] = found.get(cell, 0.0) + loss
    return found


def _traps(analysis: Analysis) -> Iterator[dict[Index, bool]]:
    """Each place where a trap could be, as one of its solutions: which cells are then bombs."""
    grid, known = analysis.grid, analysis.known
    doubts = analysis.in_doubt()
    if analysis.interior_chance == 1:
        doubts ^= analysis.interior
    in_doubt = grid.unpack(doubts)
    # A flank in doubt scores 1. One that is safe scores above the limit, which rules the trap out.
    spoilers = doubts + (_MOST_DOUBTS + 1) * (known.numbers | known.safe)
    frontier = without(doubts, analysis.interior)
    for one, other, flanks in _shapes(grid.stride):
        firsts = doubts  # The cells at which this shape fits on cells that are in doubt.
        for offset in one + other:
            firsts &= shifted(doubts, offset)
        reaching = 0  # Those at which it has a cell or a flank on the frontier.
        for offset in one + other + flanks:
            reaching |= shifted(frontier, offset)
        spoilt = grid.unpack(masked(sum(shifted(spoilers, offset) for offset in flanks), firsts))
        for first in grid.indexes(firsts & reaching):
            if spoilt[first] <= _MOST_DOUBTS:
                cells = [first + offset for offset in one + other + flanks]
                yield {cell: cell - first not in other for cell in cells if in_doubt[cell]}
