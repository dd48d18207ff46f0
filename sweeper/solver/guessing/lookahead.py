"""A search one move deep: each likely guess is judged by the positions that it may leave."""

from __future__ import annotations

from contextlib import suppress

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.analysis import Analysis
from sweeper.solver.budget import Budget
from sweeper.solver.conditional import if_dug
from sweeper.solver.errors import TooComplexError
from sweeper.solver.guessing.evaluation import Evaluator
from sweeper.solver.guessing.fifty_fifty import reliefs

_CUTOFF = 0.88  # Skip cells rated below this share of the best one whose number is in doubt.
_MOST_CHOICES = 40


def look_ahead(analysis: Analysis, choices: list[tuple[float, Index]], budget: Budget) -> Index:
    """The best of ``choices``, which are (chance of a bomb, cell) pairs, safest first."""
    relief = reliefs(analysis, Budget(budget.left // 4))
    # A quick first rating, which decides the cells to search and their order.
    promise = {
        cell: round((1 - chance) * (1 + relief.get(cell, 0.0)), 10) for chance, cell in choices
    }
    cells = sorted(promise, key=lambda cell: -promise[cell])
    evaluator = Evaluator(analysis, relief)
    worths: dict[Index, float] = {}
    floor = 0.0
    with suppress(TooComplexError):
        for cell in [cell for cell in cells if cell not in evaluator.dead][:_MOST_CHOICES]:
            if promise[cell] < floor:
                break
            outcomes = if_dug(analysis, cell, evaluator.near(cell), budget)
            if len(outcomes) > 1:
                floor = floor or _CUTOFF * promise[cell]
                worths[cell] = evaluator.worth(cell, outcomes)
    return max(worths, key=worths.__getitem__, default=cells[0])
