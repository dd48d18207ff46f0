"""Choosing a guess: the safest cell, or the one most likely to win."""

from __future__ import annotations

from contextlib import suppress

from sweeper.engine.grid import CLOSED, COVERED, Cell, lanes
from sweeper.engine.view import View
from sweeper.solver.analysis import Analysis
from sweeper.solver.endgame import all_layouts, best_dig
from sweeper.solver.errors import Budget, TooComplexError
from sweeper.solver.forced import fifty_fifty, walled_off
from sweeper.solver.lookahead import look_ahead

ENDGAME_LAYOUTS = 500
SEARCH_STEPS = 150_000
FREE_CHOICES = 6


def first_dig(view: View) -> Cell:
    """A corner is the likeliest blank. Where a blank is promised, further in opens more."""
    if view.first_dig != "opening":
        return 0, 0
    inset = 3 if min(view.width, view.height) > 9 else 2
    return min(inset, (view.height - 1) // 2), min(inset, (view.width - 1) // 2)


def protected_dig(view: View) -> Cell | None:
    """Where to make a first dig that is sure to be safe, if there is one to make."""
    if view.first_dig == "any":
        return None
    cell = first_dig(view)
    return cell if view[cell] in "#?" else next(iter(view.hidden()), None)


def free_cells(analysis: Analysis, most: int) -> list[int]:
    """Cells off the frontier: the likeliest blank, then those that would tell most about it."""
    grid = analysis.grid
    if not (free := analysis.free & lanes(analysis.view._cells, COVERED)):
        return []
    found: list[int] = []
    for crowd, wanted in (analysis.known.unknown, 1), (analysis.free, most):
        counts = grid.unpack(grid.around(crowd) & free * 255)
        for count in range(1, 10):
            index = counts.find(count)
            while index >= 0 and len(found) < wanted:
                if index not in found:
                    found.append(index)
                index = counts.find(count, index + 1)
    return found


def candidates(analysis: Analysis, free: int) -> list[tuple[float, int]]:
    """Cells that can be dug and may be safe, each after its chance of a bomb, safest first."""
    cells = analysis.view._cells
    found = [(analysis.free_chance, cell) for cell in free_cells(analysis, free)]
    found += sorted(
        (chance, cell) for cell, chance in analysis.chances.items() if cells[cell] != CLOSED
    )
    return sorted([item for item in found if item[0] < 1], key=lambda item: round(item[0], 12))


def safest(analysis: Analysis) -> int | None:
    """The lowest chance of a bomb. Off the frontier, a corner if there is one."""
    return next((cell for _, cell in candidates(analysis, 1)), None)


def strongest(analysis: Analysis) -> int | None:
    """The guess most likely to win, as far as a bounded search can tell."""
    if analysis.odds is None or analysis.odds.layouts is None:
        return safest(analysis)
    choices = candidates(analysis, FREE_CHOICES)
    if len(choices) < 2:
        return safest(analysis)
    view, grid = analysis.view, analysis.grid
    if analysis.odds.layouts <= ENDGAME_LAYOUTS:
        with suppress(TooComplexError):
            budget = Budget(SEARCH_STEPS)
            cells = grid.indexes(analysis.known.unknown & lanes(view._cells, COVERED))
            found = best_dig(grid, all_layouts(analysis, budget), cells, budget)
            return found[0] if found else choices[0][1]
    if CLOSED not in view._cells:
        with suppress(TooComplexError):
            budget = Budget(SEARCH_STEPS)
            if cell := fifty_fifty(analysis) or walled_off(analysis, ENDGAME_LAYOUTS, budget):
                return cell
    return look_ahead(analysis, choices, Budget(SEARCH_STEPS))
