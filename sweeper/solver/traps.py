"""50/50s that may lie in wait.

Two cells in line, with one bomb between them, can never be told apart if the three cells at each
end are all bombs or off the board. Nor can the diagonals of a square of four, if the cells off its
corners are. Such a *trap* loses half the games that hold it. Some of the games that a dig in it
or on its flank loses were half lost already, so that dig's risk is less than it looks.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sweeper.solver.analysis import Analysis
from sweeper.solver.deduce import Clue
from sweeper.solver.errors import Budget, TooComplexError
from sweeper.solver.suppose import chance_that

_MOST_DOUBTS = 2  # With more flanks that may be safe, a trap is too unlikely to count.


class _Shape(NamedTuple):
    """Offsets from the trap's first cell."""

    pairs: tuple[tuple[int, int], ...]  # Each holds one bomb.
    flanks: tuple[int, ...]


def _shapes(row: int) -> list[_Shape]:
    def line(along: int, across: int) -> _Shape:
        ends = -along, 2 * along
        return _Shape(((0, along),), tuple(end + k * across for end in ends for k in (-1, 0, 1)))

    corners = -row - 1, -row + 2, 2 * row - 1, 2 * row + 2
    return [line(1, row), line(row, 1), _Shape(((0, 1), (0, row), (1, row + 1)), corners)]


def reliefs(analysis: Analysis, budget: Budget) -> dict[int, float]:
    """For each cell of a trap at the frontier: the chance of losing to one that its dig removes."""
    found: dict[int, float] = {}
    with suppress(TooComplexError):
        for clues in _traps(analysis):
            cells = {cell for _, some in clues for cell in some}
            if not cells.isdisjoint(analysis.chances):
                loss = chance_that(analysis, clues, budget) / 2
                for cell in cells:
                    found[cell] = found.get(cell, 0.0) + loss
    return found


def _traps(analysis: Analysis) -> Iterator[list[Clue]]:
    """Each place where a trap could be, as the clues that would make it one."""
    grid, known = analysis.grid, analysis.known
    doubts = known.unknown ^ sum(1 << 8 * cell for cell, p in analysis.chances.items() if p == 1)
    if analysis.free_chance == 1:
        doubts ^= analysis.free
    in_doubt = grid.unpack(doubts)
    # A flank that is known to be safe counts for more doubts than are allowed.
    spoilers = doubts + (_MOST_DOUBTS + 1) * (known.numbers | known.safe)
    for pairs, flanks in _shapes(grid.stride):
        firsts = doubts
        for _, other in pairs:
            firsts &= _moved(doubts, other)
        spoilt = grid.unpack(sum(_moved(spoilers, step) for step in flanks) & firsts * 255)
        for first in grid.indexes(firsts):
            if spoilt[first] <= _MOST_DOUBTS:
                clues: list[Clue] = [(1, (first + one, first + other)) for one, other in pairs]
                yield clues + [(1, (first + step,)) for step in flanks if in_doubt[first + step]]


def _moved(lanes: int, step: int) -> int:
    """In each lane, what was in the one ``step`` cells on."""
    return lanes >> 8 * step if step > 0 else lanes << -8 * step
