"""With few layouts left, search for the dig that wins most often."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from sweeper.engine.grid import Grid
from sweeper.solver.analysis import Analysis
from sweeper.solver.count import Sweep, counts_allowed
from sweeper.solver.errors import Budget

Bombs = tuple[int, ...]

#: A cell's index, the layouts in which it is safe, and those cut up by the number it would show.
#: A set of layouts is an integer, with a bit for each.
_Outcomes = tuple[int, int, list[int]]


def all_layouts(analysis: Analysis, budget: Budget) -> list[Bombs]:
    """The undecided bombs of every layout that fits. Only for a position that has few."""
    assert analysis.odds
    sweep = Sweep(tuple(clue for part in analysis.parts for clue in part), budget)
    free = analysis.grid.indexes(analysis.free)
    left = analysis.bombs_left
    return [
        placed + others
        for placed in sweep.layouts(counts_allowed(left, len(free)))
        for others in combinations(free, left - len(placed))
    ]


def best_dig(
    grid: Grid, layouts: Sequence[Bombs], cells: Iterable[int], budget: Budget
) -> tuple[int, int] | None:
    """Which of ``cells`` to dig, and how many of the layouts perfect play then wins.

    None if no dig could tell one layout from another.
    """
    everything = (1 << len(layouts)) - 1
    holding: dict[int, int] = {}
    for number, bombs in enumerate(layouts):
        budget.spend(1 + len(bombs) // 8)
        for cell in bombs:
            holding[cell] = holding.get(cell, 0) | 1 << number
    outcomes = []
    for cell in cells:
        safe = everything ^ holding.get(cell, 0)
        by_number = [safe]
        for step in grid.offsets:
            if bomb := holding.get(cell + step):
                by_number = [
                    same & ~bomb | fewer & bomb
                    for same, fewer in zip([*by_number, 0], [0, *by_number], strict=True)
                ]
        outcomes.append((cell, safe, [some for some in by_number if some]))
    best, wins = _Search(budget).best(everything, outcomes)
    return None if best is None else (best, wins)


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}

    def best(self, layouts: int, outcomes: list[_Outcomes]) -> tuple[int | None, int]:
        self._budget.spend(len(outcomes))
        # A cell that can show only one number tells nothing, now or later.
        telling = []
        for cell, safe, by_number in outcomes:
            if safe := safe & layouts:
                by_number = [left for some in by_number if (left := some & safe)]
                if len(by_number) > 1:
                    telling.append((cell, safe, by_number))
        telling.sort(key=lambda outcome: -outcome[1].bit_count())
        best_cell, best_wins = None, 0
        for cell, safe, by_number in telling:
            wins = safe.bit_count()
            if wins <= best_wins:
                break
            for some in by_number:
                wins -= some.bit_count() - self._count_wins(some, telling)
                if wins <= best_wins:
                    break
            else:
                best_cell, best_wins = cell, wins
            if safe == layouts:  # A safe dig costs nothing, so no other can beat it.
                break
        return best_cell, best_wins or 1

    def _count_wins(self, layouts: int, outcomes: list[_Outcomes]) -> int:
        if not layouts & layouts - 1:
            return 1
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, outcomes)[1]
        return self._wins[layouts]
