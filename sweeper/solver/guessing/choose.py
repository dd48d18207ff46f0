"""Choosing a guess: the safest cell, or the one most likely to win."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index, lanes_showing, masked
from sweeper.engine.cells.grid import CLOSED, COVERED, HIDDEN, Cell, SquareGrid
from sweeper.engine.position import Position
from sweeper.solver.analysis import Analysis
from sweeper.solver.errors import Budget, TooComplexError
from sweeper.solver.guessing.endgame import all_layouts, best_dig
from sweeper.solver.guessing.lookahead import SEARCH, Effort, rate
from sweeper.solver.guessing.unavoidable import unavoidable_fifty_fifty, walled_off

ENDGAME_LAYOUTS = 500
SEARCH_STEPS = 150_000
INTERIOR_CHOICES = 12


def first_dig(position: Position) -> Cell:
    """A corner, which is the likeliest blank. If a blank is promised, further in opens more."""
    if position.first_dig != "opening":
        return 0, 0
    grid = position.grid
    inset = 3 if min(grid.width, grid.height) > 9 else 2
    return min(inset, (grid.height - 1) // 2), min(inset, (grid.width - 1) // 2)


def protected_dig(position: Position) -> Cell | None:
    """Where to make a first dig that is sure to be safe, if there is one to make."""
    if position.first_dig == "any":
        return None
    cell = first_dig(position)
    return cell if position.face(cell) in "#?" else next(iter(position.hidden()), None)


def interior_cells(analysis: Analysis, most: int) -> list[Index]:
    """Up to ``most`` interior cells that are worth a guess.

    A quarter have the fewest unknown neighbours, so they are the likeliest to be blanks. The others
    have the fewest interior neighbours, so their numbers would say the most about the frontier.
    """
    grid = analysis.grid
    if not (interior := analysis.interior & lanes_showing(analysis.position.cells, COVERED)):
        return []
    found: list[Index] = []
    for crowd, wanted in (analysis.known.unknown, max(1, most // 4)), (analysis.interior, most):
        counts = grid.unpack(masked(grid.block_sum(crowd), interior))
        for count in range(1, 10):
            index = counts.find(count)
            while index >= 0 and len(found) < wanted:
                if index not in found:
                    found.append(index)
                index = counts.find(count, index + 1)
    return found


def candidates(analysis: Analysis, interior: int) -> list[tuple[float, Index]]:
    """(chance of a bomb, cell) pairs, safest first: for the cells that could be guessed.

    Those are the frontier, less certain bombs and closed cells, and ``interior`` interior cells.
    """
    cells = analysis.position.cells
    found = [(analysis.interior_chance, cell) for cell in interior_cells(analysis, interior)]
    found += sorted(
        (chance, cell) for cell, chance in analysis.chances.items() if cells[cell] != CLOSED
    )
    return sorted([item for item in found if item[0] < 1], key=lambda item: round(item[0], 12))


def safest(analysis: Analysis) -> Index | None:
    """The cell with the lowest chance of a bomb. In the interior, that is a corner if possible."""
    return next((cell for _, cell in candidates(analysis, 1)), None)


def strongest(analysis: Analysis) -> Index | None:
    """The guess most likely to win, as far as a bounded search can tell."""
    if is_barely_open(analysis.position) and analysis.odds and analysis.odds.layouts:
        return _remembered(analysis.position)
    return weigh_guesses(analysis).best


def is_barely_open(position: Position) -> bool:
    """Whether no more than three cells are open or marked."""
    return position.grid.area - position.cells.count(HIDDEN) <= 3


@lru_cache(maxsize=512)
def _remembered(position: Position) -> Index | None:
    """Most games begin with the same few positions."""
    return weigh_guesses(Analysis(position).solve()).best


class Guesses(NamedTuple):
    best: Index | None
    #: The chance to win, if the whole game was searched.
    win_chance: float | None = None
    #: What each guess is worth, if the best was found by looking ahead.
    worths: dict[Index, float] | None = None


def weigh_guesses(analysis: Analysis, effort: Effort = SEARCH) -> Guesses:
    """What :func:`strongest` chooses, and on what grounds."""
    if analysis.odds is None or analysis.odds.layouts is None:
        return Guesses(safest(analysis))
    choices = candidates(analysis, INTERIOR_CHOICES)
    if len(choices) < 2:
        return Guesses(safest(analysis))
    position, grid = analysis.position, analysis.grid
    if analysis.odds.layouts <= ENDGAME_LAYOUTS:
        with suppress(TooComplexError):
            budget = Budget(SEARCH_STEPS)
            cells = grid.indexes(analysis.known.unknown & lanes_showing(position.cells, COVERED))
            found = best_dig(grid, all_layouts(analysis, budget), cells, budget)
            best, wins = found or (choices[0][1], 1)
            return Guesses(best, win_chance=wins / analysis.odds.layouts)
    if CLOSED not in position.cells:
        with suppress(TooComplexError):
            budget = Budget(SEARCH_STEPS)
            cell = unavoidable_fifty_fifty(analysis)
            if cell := cell or walled_off(analysis, ENDGAME_LAYOUTS, budget):
                return Guesses(cell)
    if not isinstance(grid, SquareGrid):  # The look-ahead's weights were fitted on that alone.
        return Guesses(choices[0][1])
    worths = rate(analysis, choices, effort, Budget(SEARCH_STEPS))
    return Guesses(max(worths, key=worths.__getitem__), worths=worths)
