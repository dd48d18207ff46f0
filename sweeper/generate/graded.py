"""Making a no-guess board of exactly one grade, by steering a random one towards it.

The board is played through, always by the simplest step, and changed wherever play sticks:

- If a deep step is wanted, the maker takes one that is there, or *plants* one: it tries small
  changes at the frontier that leave a deep step as the only way on. It then locks the cells that
  the step read, and searches for the next one, shuffling the bombs beyond them as often as it must.
- Otherwise it *eases* the place, by changes that a simpler step may get through.

Every change swaps a bomb with a safe cell close by, so bombs are not driven across the board and do
not bunch. A change may spoil what was played before it, so the board is played again until a pass
needs none. That pass is its grading.

Seeds are promised, so nothing here may be tuned: not the rules, the draws, nor the bounds. It asks
the solver only for facts, with no limit on its work, so a later solver gives the same boards.
"""

from __future__ import annotations

from collections import Counter
from copy import copy

from sweeper.engine import rng
from sweeper.engine.cells.bitboard import BitSet, Index, bits_to_lanes, members
from sweeper.engine.cells.grid import Cell, Grid, SquareGrid, grid_of
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.generate.grading import (
    MOST_DEEP_STEPS,
    grade_for,
    loops,
    short_deep_step,
)
from sweeper.generate.playthrough import (
    SPARE_DEALS,
    Playthrough,
    bits_of,
    is_won_at_once,
    playthrough,
    whole_board,
)
from sweeper.solver.counting.components import Constraint
from sweeper.text import InputError, plural

_WANTED_DEEP_STEPS = {"basic": 0, "pairs": 0, "deep": 1, "evil": MOST_DEEP_STEPS + 1}

_REACH = 2  # A swap's two cells are at most this many rows and columns apart.
_BATCH = 24  # Each easing makes 1 + stuck // _BATCH swaps.
_EASINGS = 6  # With no progress, before cells that play has reached may change too.
_PLANTINGS = 12  # Changes that are tried at one place, to plant a deep step.
_PLANTINGS_IN_A_LOOP = 60  # On other grids, only loops of numbers are tried, but for longer.
_MOST_SHARED_CELLS = 70  # In those loops. With more, they may be too wide to count quickly.
_FEWEST_IN_A_DEEP_STEP = 3  # Numbers.
_MOST_PLANTING_CELLS = 150  # Of the frontier.
_SHUFFLES = 60  # In the search for one more deep step, before the board is dealt again.
_FINISHES = 5  # Tries to finish a board that has its deep steps.
_PASSES = 40  # In one such try.
# Until a quarter of the work is spent, deep steps are this percentage of the safe cells apart, or
# on a large board this many cells.
_SPACING, _MOST_SPACING = 8, 40
# To leave room for so many more deep steps, no more than this percentage may be open.
_MOST_OPEN = (100, 80, 55)

# Work is counted in waves, each weighed by the grid's size plus an overhead.
_WAVE_OVERHEAD = 12_000
_WORK = 12_000_000_000
_WORK_PER_CELL = 200_000
_MORE_WORK_ELSEWHERE = 6  # Times as much, on other grids.
_SWAP_WAVES, _SHUFFLE_WAVES, _SOLVER_WAVES = 8, 20, 60

# Which boards are not worth a search. Since seeds are promised, these bounds may take in only
# boards that the search hardly ever finds.
_FEWEST_BOMBS = {"basic": 0, "pairs": 2, "deep": 2, "evil": 3}
# Above so many cells, the highest percentage of bombs.
_DENSEST = ((0, 50), (200, 36), (2500, 26), (40_000, 21))
# On the largest boards, the search runs out of work sooner. It does not for `pairs`, the grade that
# a board comes to by itself.
_DENSEST_BUT_FOR_PAIRS = (*_DENSEST, (400_000, 20))
# Likewise, about the percentage with which a board is soonest found.
_BEST = ((0, 25), (200, 20), (40_000, 15))
# Below this percentage, the start floods so much that no room is left for three deep steps. On a
# small or narrow board, a few bombs may still hold the flood back.
_SPARSEST_EVIL = 3
_SMALL, _NARROW = 2500, 16  # Cells, and cells in the shorter side.

# Deep steps are readily found on boards between these two.
_SMALLEST_READY, _LARGEST_READY = grid_of(9, 9), grid_of(200, 200)
_ADVISED_LARGE = grid_of(100, 100)

_ONE = ord("1")


def graded_board(
    grid: Grid, bombs: int, seed: int, grade: Grade, start: Cell | None = None
) -> tuple[Layout, Cell]:
    """A layout of that grade, and its blank start cell, which may be given."""
    grid.check_bombs(bombs)
    if reason := hopeless(grid, bombs, grade):
        raise InputError(f"{reason} Try {suggestion(grid, bombs, grade, searched=False)}.")
    maker = _Maker(grid, bombs, seed, grade)
    if not maker.make(start):
        raise InputError(
            f"No {grid} board with {plural(bombs, 'bomb')} of grade {grade} was found for seed "
            f"{seed}. Try {suggestion(grid, bombs, grade, searched=True)}."
        )
    return Layout(grid, bits_to_lanes(maker.bombs)), grid.cell(maker.start)


def _shared_cells(constraints: list[Constraint]) -> int:
    uses = Counter(cell for _, cells in constraints for cell in cells)
    return sum(count > 1 for count in uses.values())


class _Maker:
    def __init__(self, grid: Grid, count: int, seed: int, grade: Grade) -> None:
        self.grid, self.spread = grid, grid.spread_bits
        self.count = count
        self.grade = grade
        self.roll = rng.stream(seed, rng.GRADED)
        self.bombs: BitSet = 0
        self.start: Index = 0
        self.allowed: BitSet = 0  # Where a bomb may be: anywhere but round the start.
        self.locked: BitSet = 0  # The cells that the deep steps so far have read.
        self.waves = (_WORK + _WORK_PER_CELL * grid.area) // (grid.size + _WAVE_OVERHEAD)
        self.waves *= 1 if isinstance(grid, SquareGrid) else _MORE_WORK_ELSEWHERE
        self.strict_until = self.waves * 3 // 4  # After that, a less even board will do.
        steps = range(-_REACH, _REACH + 1)
        self.nearby = [(down, right) for down in steps for right in steps if down or right]

    def make(self, start: Cell | None) -> bool:
        """Deal and steer until a board is done. False if the bound on work is met first."""
        spare_deals = SPARE_DEALS
        while self.waves > 0:
            self.start = self.grid.index(
                start or divmod(self.below(self.grid.area), self.grid.width)
            )
            self.allowed = whole_board(self.grid) & ~self.spread(1 << self.start)
            if start and self.allowed.bit_count() < self.count:
                break
            self.bombs = self.scattered(self.allowed, self.count)
            play: Playthrough | None = self.new_play()
            self.locked = 0
            for still_wanted in reversed(range(_WANTED_DEEP_STEPS[self.grade])):
                play = play and self.add_deep_step(play, still_wanted)
            if play and self.finish(play):
                if not (spare_deals and is_won_at_once(self.grid, self.bombs)):
                    return True
                spare_deals -= 1
        return False

    def new_play(self) -> Playthrough:
        return playthrough(self.grid, self.bombs, self.start, every_pair=True)

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def scattered(self, among: BitSet, count: int) -> BitSet:
        """``count`` of those cells at random, by the start of a Fisher-Yates shuffle."""
        cells, roll, marks = members(among), self.roll, bytearray(b"0" * self.grid.size)
        for done in range(min(count, len(cells))):
            at = done + int(roll() * (len(cells) - done))
            marks[cells[at]], cells[at] = _ONE, cells[done]
        self.waves -= _SHUFFLE_WAVES
        return int(marks[::-1], 2)

    def shuffled(self, checkpoint: Playthrough, bombs: BitSet) -> Playthrough:
        """Go back to ``checkpoint`` and its ``bombs``, and deal the unlocked ones again."""
        play, self.bombs = copy(checkpoint), bombs
        loose = (play.safe | play.bombs) & self.allowed & ~self.locked
        self.flip(play, (bombs & loose) ^ self.scattered(loose, (bombs & loose).bit_count()))
        play.waves = 0
        return play

    def add_deep_step(self, checkpoint: Playthrough, still_wanted: int) -> Playthrough | None:
        """Play on to just after one more deep step, with room for ``still_wanted`` after it."""
        bombs, safe_cells = self.bombs, self.grid.area - self.count
        earliest = self.spacing() + checkpoint.opened.bit_count() if self.locked else 0
        # On other grids, the shuffles after one bad start could use up all of the work.
        give_up_at = 0 if isinstance(self.grid, SquareGrid) else self.waves * 9 // 10
        for _ in range(_SHUFFLES):
            play, easings, last_stuck = self.shuffled(checkpoint, bombs), 0, 0
            while easings < _EASINGS and not play.run():
                opened = play.opened.bit_count()
                if 100 * opened > _MOST_OPEN[still_wanted] * safe_cells or play.waves > self.waves:
                    break
                easings, last_stuck = (easings + 1 if opened == last_stuck else 0), opened
                if opened >= earliest and not easings and (settled := self.plant(play)):
                    self.locked = self.spread(play.opened)
                    play.settle(settled)
                    self.waves -= play.waves
                    return play
                self.ease(play, self.locked)
            self.waves -= play.waves
            if self.waves <= give_up_at:
                break
        return None

    def spacing(self) -> int:
        """The cells that must be opened between two deep steps.

        On other grids such steps are too rare to be choosy.
        """
        cells = min(_SPACING * (self.grid.area - self.count) // 100, _MOST_SPACING)
        return cells if self.waves > self.strict_until and isinstance(self.grid, SquareGrid) else 0

    def plant(self, play: Playthrough) -> BitSet:
        """The cells that a deep step settles, if one is there or can be planted. Otherwise none."""
        frontier, plantings = self.spread(play.opened), _PLANTINGS
        if not isinstance(self.grid, SquareGrid):
            looped = loops(play.constraints())
            if len(looped) < _FEWEST_IN_A_DEEP_STEP or _shared_cells(looped) > _MOST_SHARED_CELLS:
                return 0
            frontier = bits_of(self.grid, (cell for _, cells in looped for cell in cells))
            plantings = _PLANTINGS_IN_A_LOOP
        if settled := self.short_deep_step(play):
            return settled
        among = (play.safe | play.bombs) & ~self.locked
        frontier &= among
        if frontier.bit_count() > _MOST_PLANTING_CELLS:
            return 0
        for _ in range(plantings):
            flips = self.swaps(play, frontier, among, most=1)
            self.flip(play, flips)
            if not (flips and play.is_stuck()):
                self.flip(play, flips)
            elif settled := self.short_deep_step(play):
                return settled
        return 0

    def ease(self, play: Playthrough, locked: BitSet) -> None:
        among = (play.safe | play.bombs) & ~locked
        self.flip(play, self.swaps(play, self.stuck_cells(play) & among, among))

    def stuck_cells(self, play: Playthrough) -> BitSet:
        """The hidden cells round the numbers that are stuck, or else all that bombs wall off."""
        numbers = play.opened & self.spread(play.safe)
        return (self.spread(numbers) & (play.safe | play.bombs)) or play.safe

    def finish(self, checkpoint: Playthrough) -> bool:
        """Ease the rest of the board, and say whether it comes out even, and of the grade."""
        bombs = self.bombs
        for _ in range(_FINISHES if self.locked else 1):
            self.shuffled(checkpoint, bombs)
            if self.grade_when_stable() == self.grade and self.is_even():
                return True
        return False

    def grade_when_stable(self) -> Grade | None:
        """Play until a pass changes nothing, and give its grade. None if no pass does."""
        for _ in range(_PASSES):
            before, play = self.bombs, self.new_play()
            deep_steps = self.play_through(play)
            self.waves -= play.waves
            if self.waves <= 0:
                break
            if deep_steps is not None and self.bombs == before:
                return grade_for(play.used_pairs, deep_steps)
        return None

    def play_through(self, play: Playthrough) -> int | None:
        """One pass, with changes, and its count of deep steps. None if it has to begin again."""
        most = {"deep": MOST_DEEP_STEPS, "evil": self.grid.area}.get(self.grade, 0)
        deep_steps = easings = last_stuck = 0
        while not play.run(with_pairs=self.grade != "basic"):
            opened = play.opened.bit_count()
            easings, last_stuck = (easings + 1 if opened == last_stuck else 0), opened
            if play.waves > self.waves:
                return None
            if deep_steps < most and not easings and (settled := self.short_deep_step(play)):
                play.settle(settled)
                deep_steps += 1
            elif easings < _EASINGS:
                self.ease(play, self.locked if easings < _EASINGS // 2 else 0)
            else:
                self.bombs ^= self.swaps(play, self.stuck_cells(play), self.allowed)
                return None
        return deep_steps

    def short_deep_step(self, play: Playthrough) -> BitSet:
        play.waves += _SOLVER_WAVES
        if not isinstance(self.grid, SquareGrid):  # There, counting may be most of the work.
            if (shared := _shared_cells(loops(play.constraints()))) > _MOST_SHARED_CELLS:
                return 0
            play.waves += shared**3 // 48
        return short_deep_step(play.position(self.bombs))

    def swaps(
        self, play: Playthrough, at: BitSet, among: BitSet, most: int | None = None
    ) -> BitSet:
        """Pairs of a bomb and a safe cell that are close together: one cell of each pair is from
        ``at``, and the other from ``among``."""
        grid, cells = self.grid, members(at)
        kinds = format(self.bombs, "b")[::-1].ljust(grid.size, "0")
        free = format(among, "b")[::-1].ljust(grid.size, "0")
        taken: set[Index] = set()
        tries = most or 1 + len(cells) // _BATCH
        for _ in range(tries if cells else 0):
            one = cells[self.below(len(cells))]
            row, col = grid.cell(one)
            near = [(row + down, col + right) for down, right in self.nearby]
            others = [
                other
                for other in map(grid.index, filter(grid.__contains__, near))
                if free[other] == "1" and kinds[other] != kinds[one] and other not in taken
            ]
            if others and one not in taken:
                taken |= {one, others[self.below(len(others))]}
        play.waves += _SWAP_WAVES + len(taken) * _WAVE_OVERHEAD // (grid.size + _WAVE_OVERHEAD)
        return sum(1 << index for index in taken)

    def flip(self, play: Playthrough, cells: BitSet) -> None:
        """Turn unreached cells from bombs to safe cells, and the reverse."""
        self.bombs ^= cells
        play.bombs ^= cells
        play.safe ^= cells

    def is_even(self) -> bool:
        """Whether the nearest and the furthest third of the board, from the start, each have their
        share of the bombs: to within 3%, or a little of the spread among random boards."""
        grid, (row, col) = self.grid, self.grid.cell(self.start)
        cells = members(self.allowed)
        cells.sort(
            key=lambda at: (at // grid.stride - 1 - row) ** 2 + (at % grid.stride - 1 - col) ** 2
        )
        bombs, total, size = set(members(self.bombs)), len(cells), len(cells) // 3
        variance = size * (total - size) * self.count * (total - self.count)
        halves = 3 if self.waves > self.strict_until else 5  # Of a standard deviation.
        for third in cells[:size], cells[total - size :]:
            excess = abs(len(bombs.intersection(third)) * total - size * self.count)
            if (
                4 * excess**2 * (total - 1) > halves**2 * variance
                and 100 * excess > 3 * size * self.count
            ):
                return False
        return True


def _bombs_by(percentages: tuple[tuple[int, int], ...], grid: Grid) -> int:
    return min(percent for cells, percent in percentages if grid.area > cells) * grid.area // 100


def hopeless(grid: Grid, bombs: int, grade: Grade) -> str | None:
    """Why a search would be in vain, if it would."""
    fewest = _FEWEST_BOMBS[grade]
    if grade == "evil" and grid.area > _SMALL and min(grid.width, grid.height) >= _NARROW:
        fewest = (_SPARSEST_EVIL * grid.area + 99) // 100
    most = _bombs_by(_DENSEST if grade == "pairs" else _DENSEST_BUT_FOR_PAIRS, grid)
    if bombs < fewest:
        return f"A {grid} board of grade {grade} needs at least {fewest:,} bombs."
    if bombs > most:
        return f"A {grid} board of grade {grade} may have at most {most:,} bombs."
    return None


def suggestion(grid: Grid, bombs: int, grade: Grade, *, searched: bool) -> str:
    """The words that follow "Try". Only after a search can another seed help."""
    if grade == "evil" and grid.area < _SMALLEST_READY.area:
        return f"a larger board, such as {_example(_SMALLEST_READY)}, or an easier grade"
    if grade in ("deep", "evil") and grid.area > _LARGEST_READY.area:
        return f"a smaller board, such as {_example(_ADVISED_LARGE)}"
    best = _bombs_by(_BEST, grid)
    if bombs < 0.85 * best:
        return f"more bombs (about {best:,}), or an easier grade"
    if bombs > 1.15 * best:
        return f"fewer bombs (about {best:,}){', or another seed' if searched else ''}"
    return "another seed" if searched else "a larger board"


def _example(grid: Grid) -> str:
    return f"{grid} with about {_bombs_by(_BEST, grid):,} bombs"
