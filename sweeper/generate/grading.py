"""A board's grade: how hard the hardest step is, for a player who always takes the simplest.

The steps are one number (or the plain count), then two numbers, and then a *deep step*, which
settles all that an exact solver proves. ``basic`` needs only the first kind and ``pairs`` the
second too. ``deep`` needs one or two deep steps, and ``evil`` more.

The grade is a fact about the board and its start, whatever solver finds it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from sweeper.engine.cells.bitboard import (
    BitSet,
    Index,
    bits_showing,
    without,
)
from sweeper.engine.cells.grid import Cell, SquareGrid
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.engine.position import Position
from sweeper.generate.playthrough import bits_of, playthrough, whole_board
from sweeper.solver.analysis import analyse
from sweeper.solver.counting.combine import combine
from sweeper.solver.counting.components import Component, Constraint, split
from sweeper.solver.counting.counter import LayoutCounter, Tally
from sweeper.solver.deduce import Deductions
from sweeper.solver.errors import Budget

MOST_DEEP_STEPS = 2  # Of a `deep` board.

# The limits of `short_deep_step`.
_MOST_NUMBERS = 60  # In a component.
_MOST_CONSTRAINTS = 2000  # In all.
_SHORT = 6  # Numbers in a proof.
_SHORT_ELSEWHERE = 12  # On any other grid.
_FEW_CELLS = 12  # With no more left, a proof from the count is short too.
_ENDLESS = 10**18


class Grading(NamedTuple):
    grade: Grade | None  # None if the board needs a guess.
    decided: bool = True  # False if it grew too complex to tell.


def grade_for(used_pairs: bool, deep_steps: int) -> Grade:
    if deep_steps:
        return "deep" if deep_steps <= MOST_DEEP_STEPS else "evil"
    return "pairs" if used_pairs else "basic"


def grade_of(layout: Layout, start: Cell) -> Grading:
    grid = layout.grid
    bombs = bits_showing(layout.truth, b"*")
    if isinstance(grid, SquareGrid) and _has_twin(layout, bombs, grid.index(start)):
        return Grading(None)
    play, deep_steps = playthrough(grid, bombs, grid.index(start), every_pair=True), 0
    while not play.run():
        analysis = analyse(play.position(bombs))
        safe = analysis.certain(bomb=False)
        if not (safe and analysis.exact):
            return Grading(None, analysis.exact)
        play.settle(bits_of(grid, safe + analysis.certain(bomb=True)))
        deep_steps += 1
    return Grading(grade_for(play.used_pairs, deep_steps))


def _has_twin(layout: Layout, bombs: BitSet, start: Index) -> bool:
    """Whether a bomb can swap with the safe cell beside it and change no number elsewhere.

    That is a 50/50 which no logic can settle. Most large boards have one, so they need not be
    played through.
    """
    stride = layout.grid.stride
    safe = whole_board(layout.grid) ^ bombs
    movable = safe ^ (1 << start)
    for along, across in (1, stride), (stride, 1):
        lines = safe | (safe << across) | (safe >> across)
        pairs = (bombs & (movable >> along)) | (movable & (bombs >> along))
        if pairs & ~((lines << along) | (lines >> (2 * along))):
            return True
    return False


def _tally(component: Component) -> Tally:
    return LayoutCounter(component, Budget(_ENDLESS)).tallies()[0]


def short_deep_step(position: Position) -> BitSet:
    """Every cell that can be proved, if some safe one has a short proof. Otherwise none.

    Graded boards depend on this, so it must not be tuned. It asks the solver only for facts, with
    no limit on its work. Its own limits are on the position's shape, which no solver changes.
    """
    grid = position.grid
    known = Deductions(grid, position.cells)
    constraints = list(dict.fromkeys(known.constraints().values()))
    components = split(constraints)
    is_square = isinstance(grid, SquareGrid)
    if len(constraints) > _MOST_CONSTRAINTS or max(map(len, components), default=0) > _MOST_NUMBERS:
        return 0
    interior = without(known.unknown, grid.spread(known.numbers))
    left = position.bombs - known.bombs.bit_count()
    odds = combine(list(map(_tally, components)), interior.bit_count(), left, Budget(_ENDLESS))
    assert odds  # The true layout fits.
    chances = odds.chances()
    if odds.interior_chance in (0, 1):
        chances |= dict.fromkeys(grid.indexes(interior), odds.interior_chance)
    safe = {cell for cell, chance in chances.items() if chance == 0}
    groups = _overlapping(constraints)
    if not is_square:
        groups = chain(groups, split(loops(constraints)))
    longest = _SHORT if is_square else _SHORT_ELSEWHERE
    short = (group for group in groups if len(group) <= longest)
    if safe and (
        known.unknown.bit_count() <= _FEW_CELLS or any(_proves(one, safe) for one in short)
    ):
        return bits_of(grid, [cell for cell, chance in chances.items() if chance in (0, 1)])
    return 0


def _proves(group: Component, safe: set[Index]) -> bool:
    """Whether these numbers by themselves prove a cell safe."""
    touches_one = any(safe.intersection(cells) for _, cells in group)
    return touches_one and False in _tally(group).settled().values()


def _overlapping(constraints: list[Constraint]) -> Iterator[Component]:
    """Each constraint, with those that share a cell with it."""
    by_cell: dict[Index, list[Constraint]] = {}
    for constraint in constraints:
        for cell in constraint[1]:
            by_cell.setdefault(cell, []).append(constraint)
    for _, cells in constraints:
        yield tuple(dict.fromkeys(other for cell in cells for other in by_cell[cell]))


def loops(constraints: list[Constraint]) -> list[Constraint]:
    """Those that are left once each loose end is dropped: a constraint that shares only one cell.

    Where one number at a time proves nothing, a loose end allows that cell either way. So only
    loops can prove more, and on hexagons they are rare.

    >>> loops([(1, (1, 2)), (1, (2, 3)), (1, (1, 3, 4)), (1, (4, 5))])
    [(1, (1, 2)), (1, (2, 3)), (1, (1, 3, 4))]
    """
    kept = list(dict.fromkeys(constraints))
    while True:
        uses = Counter(cell for _, cells in kept for cell in cells)
        tied = [one for one in kept if sum(uses[cell] > 1 for cell in one[1]) > 1]
        if len(tied) == len(kept):
            return kept
        kept = tied
