"""Every cell's chance of a bomb: the share of the layouts that fit in which it is one.

Where a position is too complex to count, or has no total of bombs, part of that can still be said.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from math import comb

from sweeper.engine.cells.bitboard import Index, Lanes, contains, set_of, without
from sweeper.engine.position import Position
from sweeper.engine.view import View, position_of
from sweeper.solver.counting.combine import Odds, combine
from sweeper.solver.counting.components import Component, Constraint, split
from sweeper.solver.counting.counter import LayoutCounter, Tally
from sweeper.solver.counting.one_pass import count_in_one_pass
from sweeper.solver.deduce import Deductions, number_name
from sweeper.solver.errors import Budget, ImpossiblePositionError, TooComplexError
from sweeper.text import plural

#: The most steps for one component, and for a whole position.
COMPONENT_STEPS = 300_000
STEPS = 1_500_000

_SHORT_FRONTIER = 100  # Cells. With no more, counting is quicker without the rule for pairs.


@lru_cache(maxsize=4096)
def count_component(component: Component) -> tuple[Tally | Constraint, int]:
    """A component's tally, or else a constraint that cannot be met; and the steps that it took.

    A move leaves most components as they were, hence the cache. The caller is charged the steps
    even on a hit, so that what was asked before never changes an answer.
    """
    if len(component) == 1:
        need, cells = component[0]
        ways = comb(len(cells), need)
        return Tally(need, [ways], [[ways * need]], [cells]), 1
    budget = Budget(COMPONENT_STEPS)
    result: Tally | Constraint | None = count_in_one_pass(component, budget)
    if not result:
        counter = LayoutCounter(component, budget)
        result = counter.failed or counter.tallies()[0]
    return result, COMPONENT_STEPS - budget.left


class Analysis:
    """A position, cut into proved cells, the components of the frontier, and the interior.

    It has no chances until :meth:`solve` has run. :func:`analyse` is the usual way in, since
    it falls back on an estimate.
    """

    def __init__(
        self, position: Position, known: Deductions | None = None, *, only_chances: bool = False
    ) -> None:
        """With ``only_chances``, it may leave more of the certain cells for counting to find."""
        self.position = position
        self.grid = grid = position.grid
        self.known = known = (known or Deductions(grid, position.cells)).run()
        touched = grid.spread(known.numbers)
        if not only_chances or (known.unknown & touched).bit_count() > _SHORT_FRONTIER:
            known.step_pairs()  # It cuts components in two.
        self.constraints = known.constraints()
        self.components = split(self.constraints.values())
        self.interior = without(known.unknown, touched)
        self.interior_count = self.interior.bit_count()
        self.bombs_left = position.bombs - known.bombs.bit_count()
        #: The chance for each cell of the frontier.
        self.chances: dict[Index, float] = {}
        self.interior_chance = 0.0
        #: None while the chances are only an estimate.
        self.odds: Odds | None = None

    @property
    def exact(self) -> bool:
        return self.odds is not None

    def tally(self, component: Component, budget: Budget) -> Tally:
        result, steps = count_component(component)
        if not isinstance(result, Tally):
            raise self.known.contradiction(
                next(at for at, constraint in self.constraints.items() if constraint == result)
            )
        budget.spend(steps)
        return result

    def solve(self) -> Analysis:
        """Count the chances exactly, or raise TooComplexError or ImpossiblePositionError."""
        budget = Budget(STEPS)
        tallies = [self.tally(component, budget) for component in self.components]
        odds = combine(tallies, self.interior_count, self.bombs_left, budget)
        if odds is None:
            raise self._wrong_total()
        self.odds = odds
        self.interior_chance = odds.interior_chance
        self.chances = odds.chances()
        return self

    def chance(self, index: Index) -> float:
        if index in self.chances:
            return self.chances[index]
        if contains(self.interior, index):
            return self.interior_chance
        return float(contains(self.known.bombs, index))

    def certain(self, bomb: bool) -> list[Index]:
        """The cells proved to be bombs, or safe, in reading order. Open cells are left out."""
        cells, certainty = (self.known.bombs, 1) if bomb else (self.known.safe, 0)
        if self.interior_chance == certainty:
            cells |= self.interior
        found = [cell for cell, chance in self.chances.items() if chance == certainty]
        return sorted(found + self.grid.indexes(cells)) if cells else sorted(found)

    def in_doubt(self) -> Lanes:
        """The unknown cells, less those of the frontier that counting has proved to be bombs."""
        bombs = set_of(cell for cell, chance in self.chances.items() if chance == 1)
        return self.known.unknown ^ bombs

    def rows(self) -> list[list[float]]:
        """Every cell's chance, row by row."""
        grid = self.grid
        by_kind = 0.0, 1.0, self.interior_chance
        flat = [by_kind[kind] for kind in grid.unpack(self.known.bombs + 2 * self.interior)]
        for index, chance in self.chances.items():
            flat[index] = chance
        starts = range(grid.stride + 1, grid.size - grid.stride, grid.stride)
        width = grid.width
        return [flat[start : start + width] for start in starts]

    def _wrong_total(self) -> ImpossiblePositionError:
        known, grid = self.known, self.grid
        hidden = known.unknown | known.bombs | known.safe
        numbers = list(self.constraints) or grid.indexes(grid.spread(hidden) & known.numbers)
        what = "its cells"
        if numbers:
            what = f"the numbers, {number_name(grid, known.cells, numbers[0])} among them,"
        return ImpossiblePositionError(
            f"No layout of bombs fits this position: {what} "
            f"do not allow a total of {plural(self.position.bombs, 'bomb')}."
        )


def probabilities(view: View, *, estimate: bool = False) -> list[list[float]]:
    """Each cell's exact chance of a bomb, as rows. A certain cell is exactly 0 or 1.

    Flags are not trusted. An open cell is 0, and a shown or detonated bomb is 1. It raises
    :class:`ImpossiblePositionError` or :class:`TooComplexError` rather than give a wrong answer.
    With ``estimate``, a position that is too complex gets an estimate instead.

    >>> probabilities(View.from_rows(["1##", "###"], bombs=2))[0]
    [0.0, 0.3333333333333333, 0.5]
    """
    position = position_of(view)
    analysis = analyse(position) if estimate else Analysis(position, only_chances=True).solve()
    return analysis.rows()


_PAIR_ROUNDS = 4
_ROUNDS = 8
_MARGIN = 0.001  # An estimate keeps this far from certainty.


def analyse(position: Position) -> Analysis:
    """Exact within the budget. Past it, a chance of 0 or 1 is proved, and others are estimates."""
    analysis = Analysis(position)
    with suppress(TooComplexError):
        return analysis.solve()
    # What pairs of numbers prove may cut the position into components that can be counted.
    known, unknown = analysis.known, analysis.known.unknown
    for _ in range(_PAIR_ROUNDS):
        known.step_pairs()
        known.step()
    if known.unknown != unknown:
        analysis = Analysis(position, known)
        with suppress(TooComplexError):
            return analysis.solve()
    return _estimated(analysis)


class AnalysisWithoutTotal:
    """What the numbers prove by themselves. The position's own total is ignored.

    A cell has a chance only if that is the same for every total, as in a 50/50:

    >>> AnalysisWithoutTotal(Position.from_rows(["#11##", "#11##"], bombs=0)).rows()[0]
    [0.5, None, None, 0.5, None]
    """

    def __init__(self, position: Position) -> None:
        self.position, self.grid = position, position.grid
        analysis = Analysis(position)
        tallies = _countable(analysis)
        #: False if some component was too complex to count. Its cells then have no chance.
        self.is_complete = len(tallies) == len(analysis.components)
        self._known = analysis.known
        self._chances: dict[Index, float] = {}
        for tally in tallies:
            self._chances |= _whatever_the_total(tally)

    def certain(self, bomb: bool) -> list[Index]:
        """The cells proved to be bombs, or safe, in reading order. Open cells are left out."""
        cells, certainty = (self._known.bombs, 1) if bomb else (self._known.safe, 0)
        counted = [cell for cell, chance in self._chances.items() if chance == certainty]
        return sorted(counted + self.grid.indexes(cells))

    def rows(self) -> list[list[float | None]]:
        """Every cell's chance, row by row. None for an open cell, or if it is unknown."""
        grid = self.grid
        chances = dict.fromkeys(self.certain(bomb=False), 0.0) | self._chances
        chances |= dict.fromkeys(self.certain(bomb=True), 1.0)
        starts = (grid.index((row, 0)) for row in range(grid.height))
        return [list(map(chances.get, range(start, start + grid.width))) for start in starts]


def _countable(analysis: Analysis) -> list[Tally]:
    """The tallies of as many components as one budget allows, smallest first."""
    budget, tallies = Budget(STEPS), []
    for component in sorted(analysis.components, key=len):
        if budget.left <= 0:
            break
        try:
            tallies.append(analysis.tally(component, budget))
        except TooComplexError:
            budget.left -= COMPONENT_STEPS
    return tallies


def _whatever_the_total(tally: Tally) -> dict[Index, float]:
    """The total only sets how likely each count of bombs in a component is. So it has no bearing
    on a group whose chance is the same for every count."""
    chances: dict[Index, float] = {}
    for group, shares in zip(tally.groups, zip(*tally.shares, strict=True), strict=True):
        share, ways = shares[0], tally.ways[0]
        pairs = zip(shares, tally.ways, strict=True)
        if all(other_share * ways == share * other_ways for other_share, other_ways in pairs):
            chances |= dict.fromkeys(group, share / (ways * len(group)))
    return chances


def _estimated(analysis: Analysis) -> Analysis:
    """Estimate each component, and prove what cells it can in those small enough to count."""
    density = _uncertain(analysis.bombs_left / max(analysis.known.unknown.bit_count(), 1))
    for component in sorted(analysis.components, key=len):
        analysis.chances |= _fitted(component, density)
    for tally in _countable(analysis):
        analysis.chances |= {cell: float(bomb) for cell, bomb in tally.settled().items()}
    interior_bombs = analysis.bombs_left - sum(analysis.chances.values())
    analysis.interior_chance = _uncertain(interior_bombs / max(analysis.interior_count, 1))
    return analysis


def _uncertain(chance: float) -> float:
    return min(max(chance, _MARGIN), 1 - _MARGIN)


def _fitted(component: Component, density: float) -> dict[Index, float]:
    """Iterative proportional fitting: start every cell at ``density``, and then scale each
    constraint's cells in turn, so that their chances add up to its need."""
    chances = {cell: density for _, cells in component for cell in cells}
    for _ in range(_ROUNDS if len(component) < 20_000 else 1):
        for need, cells in component:
            scale = need / sum([chances[cell] for cell in cells])
            for cell in cells:
                chances[cell] = _uncertain(chances[cell] * scale)
    return chances
