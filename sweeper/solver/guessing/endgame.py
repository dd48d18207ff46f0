"""With few layouts left, search the whole game tree for the dig that wins most often.

The layouts that fit are equally likely. A dig loses those in which the cell is a bomb, and sorts
the others by the number that it shows. Once a single layout is left, it is won. So the wins of a
dig are the sum, over its numbers, of the wins of the best dig that follows. This is an expectimax
search, with memoisation and branch and bound.

In a row of three cells with one bomb, every cell is as safe as another. But the middle one shows a
1 either way, and leaves a coin toss. An end shows 0 or 1, which tells where the bomb is.

>>> grid = Grid(3, 1)
>>> left, middle, right = (grid.index((0, col)) for col in range(3))
>>> layouts = [(left,), (middle,), (right,)]
>>> best_dig(grid, layouts, [middle, left, right], Budget(100)) == (left, 2)  # It wins 2 of 3.
True
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from sweeper.engine.cells.bitboard import BitSet, Index
from sweeper.engine.cells.grid import Grid
from sweeper.solver.analysis import Analysis
from sweeper.solver.counting.counter import LayoutCounter, counts_allowed
from sweeper.solver.errors import Budget

#: A layout, as the undecided cells that are bombs in it.
Bombs = tuple[Index, ...]

#: A cell, the layouts in which it is safe, and those again, split by the number that it would show.
#: In this module, bit n of a bit set stands for the nth layout.
_Dig = tuple[Index, BitSet, list[BitSet]]


def all_layouts(analysis: Analysis, budget: Budget) -> list[Bombs]:
    """Every layout that fits. Only for a position that has few."""
    assert analysis.odds
    constraints = tuple(each for component in analysis.components for each in component)
    interior = analysis.grid.indexes(analysis.interior)
    left = analysis.bombs_left
    return [
        placed + others
        for placed in LayoutCounter(constraints, budget).layouts(
            counts_allowed(left, len(interior))
        )
        for others in combinations(interior, left - len(placed))
    ]


def best_dig(
    grid: Grid, layouts: Sequence[Bombs], cells: Iterable[Index], budget: Budget
) -> tuple[Index, int] | None:
    """Which of ``cells`` to dig, and how many of the layouts perfect play then wins.

    None if no dig could tell one layout from another.
    """
    everything = (1 << len(layouts)) - 1
    bomb_in: dict[Index, BitSet] = {}
    for number, bombs in enumerate(layouts):
        budget.spend(1 + len(bombs) // 8)
        for cell in bombs:
            bomb_in[cell] = bomb_in.get(cell, 0) | (1 << number)
    digs = []
    for cell in cells:
        safe = everything ^ bomb_in.get(cell, 0)
        by_number = [safe]
        for neighbour in grid.around(cell):
            if bomb := bomb_in.get(neighbour):
                # The layouts in which this neighbour is a bomb move up by one number.
                by_number = [
                    (same & ~bomb) | (fewer & bomb)
                    for same, fewer in zip([*by_number, 0], [0, *by_number], strict=True)
                ]
        digs.append((cell, safe, [some for some in by_number if some]))
    best, wins = _Search(budget).best(everything, digs)
    return None if best is None else (best, wins)


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[BitSet, int] = {}

    def best(self, layouts: BitSet, digs: list[_Dig]) -> tuple[Index | None, int]:
        """The best of ``digs`` when only ``layouts`` are left, and how many of them it wins."""
        self._budget.spend(len(digs))
        # A cell that can show only one number tells nothing, now or later.
        telling = []
        for cell, safe, by_number in digs:
            if safe := safe & layouts:
                by_number = [left for some in by_number if (left := some & safe)]
                if len(by_number) > 1:
                    telling.append((cell, safe, by_number))
        telling.sort(key=lambda dig: -dig[1].bit_count())
        best_cell, best_wins = None, 0
        for cell, safe, by_number in telling:
            # Start from the most that it could win, and stop once that is no better than the best.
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
        # If no dig tells the layouts apart, the player can only pick one of them.
        return best_cell, best_wins or 1

    def _count_wins(self, layouts: BitSet, digs: list[_Dig]) -> int:
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, digs)[1]
        return self._wins[layouts]
