"""Choosing among the safer guesses by the positions that each may leave."""

from __future__ import annotations

from contextlib import suppress

from sweeper.solver.analysis import Analysis
from sweeper.solver.errors import Budget, TooComplexError
from sweeper.solver.suppose import if_dug
from sweeper.solver.traps import reliefs
from sweeper.solver.worth import Appraiser

_CUTOFF = 0.88  # A cell must be at least this many times as promising as the most promising.
_MOST_CHOICES = 40


def look_ahead(analysis: Analysis, choices: list[tuple[float, int]], budget: Budget) -> int:
    """The best of ``choices``, which are cells after their chance of a bomb, safest first."""
    relief = reliefs(analysis, Budget(budget.left // 4))
    promise = {
        cell: round((1 - chance) * (1 + relief.get(cell, 0.0)), 10) for chance, cell in choices
    }
    cells = sorted(promise, key=lambda cell: -promise[cell])
    appraiser = Appraiser(analysis, relief)
    worths: dict[int, float] = {}
    floor = 0.0
    with suppress(TooComplexError):
        for cell in [cell for cell in cells if cell not in appraiser.dead][:_MOST_CHOICES]:
            if promise[cell] < floor:
                break
            outcomes = if_dug(analysis, cell, appraiser.near(cell), budget)
            if len(outcomes) > 1:
                floor = floor or _CUTOFF * promise[cell]
                worths[cell] = appraiser.worth(cell, outcomes)
    return max(worths, key=worths.__getitem__, default=cells[0])
