"""Every cell's chance of a bomb."""

from __future__ import annotations

from functools import lru_cache
from math import comb
from operator import itemgetter

from sweeper.engine.view import View
from sweeper.solver.combine import Odds, combine
from sweeper.solver.count import Part, Sweep, Tally, split
from sweeper.solver.deduce import Clue, Deductions, number_name
from sweeper.solver.errors import Budget, ImpossiblePositionError
from sweeper.text import plural

#: The most steps for one part of the frontier, and for a whole position.
PART_STEPS = 300_000
STEPS = 1_500_000


@lru_cache(maxsize=4096)
def count_part(part: Part) -> tuple[Tally | Clue, int]:
    """A part's tally, or a clue that cannot be met; and the steps that it took.

    Most parts outlast a move, hence the cache. A hit is charged like a miss, so that what was
    asked before never changes an answer.
    """
    if len(part) == 1:
        need, cells = part[0]
        ways = comb(len(cells), need)
        return Tally(need, [ways], [[ways * need]], [cells]), 1
    budget = Budget(PART_STEPS)
    sweep = Sweep(part, budget)
    return sweep.failed or sweep.tallies()[0], PART_STEPS - budget.left


class Analysis:
    """A position cut into proved cells, the parts of the frontier, and the free cells off it.

    It has no chances until :meth:`solve`, or the estimate that stands in for it, has run.
    """

    def __init__(self, view: View, known: Deductions | None = None) -> None:
        self.view = view
        self.grid = grid = view._grid
        self.known = known = (known or Deductions(grid, view._cells)).run()
        known.step_pairs()  # Far cheaper than counting, and it cuts parts in two.
        self.clues = known.clues()
        self.parts = split(self.clues.values())
        self.free = known.unknown ^ (known.unknown & grid.spread(known.numbers))
        self.free_count = self.free.bit_count()
        self.bombs_left = view.bombs - known.bombs.bit_count()
        #: The chance for each cell of the frontier, by index.
        self.chances: dict[int, float] = {}
        self.free_chance = 0.0
        #: None while the chances are only an estimate.
        self.odds: Odds | None = None

    @property
    def exact(self) -> bool:
        return self.odds is not None

    def tally(self, part: Part, budget: Budget) -> Tally:
        result, steps = count_part(part)
        if not isinstance(result, Tally):
            raise self.known.contradiction(
                next(at for at, clue in self.clues.items() if clue == result)
            )
        budget.spend(steps)
        return result

    def solve(self) -> Analysis:
        budget = Budget(STEPS)
        tallies = [self.tally(part, budget) for part in self.parts]
        odds = combine(tallies, self.free_count, self.bombs_left, budget)
        if odds is None:
            raise self._wrong_total()
        self.odds = odds
        self.free_chance = odds.free_chance
        self.chances = {cell: chance for chance, group in odds.groups() for cell in group}
        return self

    def chance(self, index: int) -> float:
        if index in self.chances:
            return self.chances[index]
        return (
            self.free_chance
            if self.free >> 8 * index & 1
            else float(self.known.bombs >> 8 * index & 1)
        )

    def certain(self, bomb: bool) -> list[int]:
        """The cells proved to be bombs, or safe, in reading order. Open cells are left out."""
        cells = self.known.bombs if bomb else self.known.safe
        if self.free_chance == bomb:
            cells |= self.free
        found = [cell for cell, chance in self.chances.items() if chance == bomb]
        return sorted(found + self.grid.indexes(cells)) if cells else sorted(found)

    def rows(self) -> list[list[float]]:
        grid = self.grid
        values = (0.0, 1.0, self.free_chance)
        flat = list(itemgetter(*grid.unpack(self.known.bombs + 2 * self.free))(values))
        for index, chance in self.chances.items():
            flat[index] = chance
        starts = range(grid.stride + 1, grid.size - grid.stride, grid.stride)
        return [flat[start : start + grid.width] for start in starts]

    def _wrong_total(self) -> ImpossiblePositionError:
        known = self.known
        hidden = known.unknown | known.bombs | known.safe
        numbers = list(self.clues) or self.grid.indexes(self.grid.spread(hidden) & known.numbers)
        what = "its cells"
        if numbers:
            what = f"the numbers, {number_name(self.grid, known.cells, numbers[0])} among them,"
        return ImpossiblePositionError(
            f"No layout of bombs fits this position: {what} "
            f"do not allow a total of {plural(self.view.bombs, 'bomb')}."
        )


def probabilities(view: View) -> list[list[float]]:
    """Each cell's exact chance of a bomb, as rows. A certain cell is exactly 0 or 1.

    Flags are not trusted. An open cell is 0, and a shown or detonated bomb is 1. It raises
    :class:`ImpossiblePositionError` or :class:`TooComplexError` rather than give a wrong answer.

    >>> probabilities(View.from_rows(["1##", "###"], bombs=2))[0]
    [0.0, 0.3333333333333333, 0.5]
    """
    return Analysis(view).solve().rows()
