"""A board's grade: how hard the hardest step is, for a player who always takes the simplest.

The steps are one number (or the plain count), then two numbers, and then a *deep step*, which
settles all that an exact solver proves. ``basic`` needs only the first kind and ``pairs`` the
second too. ``deep`` needs one or two deep steps, and ``evil`` more.

The grade is a fact about the board and its start, whatever solver finds it.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from sweeper.engine.cells.bitboard import (
    BitSet,
    Index,
    Offset,
    bits_to_lanes,
    masked,
    pack,
    without,
)
from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.engine.position import Position
from sweeper.generate.playthrough import Playthrough, bits, spread, whole_board
from sweeper.solver.analysis import analyse
from sweeper.solver.counting.combine import combine
from sweeper.solver.counting.components import Component, Constraint, split
from sweeper.solver.counting.counter import LayoutCounter, Tally
from sweeper.solver.counting.deduce import Deductions
from sweeper.solver.errors import Budget

MOST_DEEP_STEPS = 2  # Of a `deep` board.

# The limits of `short_deep_step`.
_MOST_NUMBERS = 60  # In a component.
_MOST_CONSTRAINTS = 2000  # In all.
_SHORT = 6  # Numbers in a proof.
_FEW_CELLS = 12  # With no more left, a proof from the count is short too.
_ENDLESS = 10**18


class Grading(NamedTuple):
    grade: Grade | None  # None if the board needs a guess.
    decided: bool = True  # False if it grew too complex to tell.


def grade_for(used_pairs: bool, deep_steps: int) -> Grade:
    if deep_steps:
        return "deep" if deep_steps <= MOST_DEEP_STEPS else "evil"
    return "pairs" if used_pairs else "basic"


@lru_cache(maxsize=4)
def _pair_shapes(offsets: tuple[Offset, ...]) -> list[tuple[Offset, list[Offset], list[Offset]]]:
    """Each way that two numbers can share a cell: the offset from the first to the second, and the
    offsets from the first to the cells that each has to itself."""
    near = set(offsets)
    gaps = sorted({one + other for one in offsets for other in offsets if one + other > 0})
    others = [{gap + offset for offset in offsets} for gap in gaps]
    return [
        (gap, sorted(near - far), sorted(far - near)) for gap, far in zip(gaps, others, strict=True)
    ]


def _gathered(cells: BitSet, offsets: list[Offset]) -> BitSet:
    """The cells that have one of ``cells`` at one of these offsets from them."""
    found = 0
    for offset in offsets:
        found |= cells >> offset if offset > 0 else cells << -offset
    return found


class GradedPlay(Playthrough):
    """A playthrough with the pair rule for any two numbers that share a cell."""

    def is_stuck(self) -> bool:
        """Whether neither one number nor two prove any cell."""
        stride, safe, bombs = self.stride, self.safe, self.bombs
        one_kind = self.opened & ~(spread(safe, stride) & spread(bombs, stride))
        easy = spread(one_kind, stride) & (safe | bombs)
        return not (easy or self.by_pairs())

    def by_pairs(self) -> BitSet:
        """Numbers side by side come first, and then pairs in every shape. The rule holds exactly
        where one number's own cells have no bomb left, and the other's no safe cell."""
        if cells := super().by_pairs():
            return cells
        opened, safe, bombs = self.opened, self.safe, self.bombs
        proved = 0
        for gap, own, others in _pair_shapes(self.grid.offsets):
            mixed = (_gathered(bombs, own) | _gathered(safe, others)) & (
                _gathered(safe, own) | _gathered(bombs, others)
            )
            pairs = opened & (opened >> gap)
            pairs ^= pairs & mixed
            proved |= _gathered(pairs, [-offset for offset in own + others])
        self.waves += 20
        return proved & (safe | bombs)

    def position(self, all_bombs: BitSet) -> Position:
        """What the player sees, with the bombs that are worked out shown."""
        grid = self.grid
        layout, hidden = Layout(grid, bits_to_lanes(all_bombs)), pack(grid.hidden)
        shown = bits_to_lanes(self.opened | (all_bombs ^ self.bombs))
        cells = hidden ^ masked(hidden ^ pack(layout.truth), shown)
        return Position(grid.width, grid.height, layout.bombs, grid.unpack(cells))


def _bits_of(grid: Grid, indexes: list[Index]) -> BitSet:
    marks = bytearray(grid.size)
    for index in indexes:
        marks[index] = 1
    return bits(marks, b"\1")


def grade_of(layout: Layout, start: Cell) -> Grading:
    grid = layout.grid
    bombs = bits(layout.truth, b"*")
    if _has_twin(layout, bombs, grid.index(start)):
        return Grading(None)
    play, deep_steps = GradedPlay(grid, bombs, grid.index(start)), 0
    while not play.run():
        analysis = analyse(play.position(bombs))
        safe = analysis.certain(bomb=False)
        if not (safe and analysis.exact):
            return Grading(None, analysis.exact)
        play.settle(_bits_of(grid, safe + analysis.certain(bomb=True)))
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
    if safe and (known.unknown.bit_count() <= _FEW_CELLS or _has_short_proof(constraints, safe)):
        return _bits_of(grid, [cell for cell, chance in chances.items() if chance in (0, 1)])
    return 0


def _has_short_proof(constraints: list[Constraint], safe: set[Index]) -> bool:
    """Whether one number, with the few that share a cell with it, proves a cell safe."""
    by_cell: dict[Index, list[Constraint]] = {}
    for constraint in constraints:
        for cell in constraint[1]:
            by_cell.setdefault(cell, []).append(constraint)
    for _, cells in constraints:
        group = tuple(dict.fromkeys(other for cell in cells for other in by_cell[cell]))
        if (
            len(group) <= _SHORT
            and any(safe.intersection(near) for _, near in group)
            and False in _tally(group).settled().values()
        ):
            return True
    return False
