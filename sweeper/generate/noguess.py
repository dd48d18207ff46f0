"""Making a board that needs no guess.

Drawing boards until one can be solved dies out at high density, so a board is repaired instead:
play it, and where play sticks, move bombs so that the cells round a stuck number are all safe or
all bombs. Moving a bomb between two cells that logic has not reached leaves every earlier deduction
sound. Any other move calls for a fresh pass, and a board is done after a pass without one.

Seeds are promised, so nothing here may be tuned: not the rules, the draws, nor the bounds.
"""

from __future__ import annotations

from sweeper.engine import dice
from sweeper.engine.grid import Cell, Grid, positions
from sweeper.engine.layout import Layout
from sweeper.generate.walk import Walk, bits_to_lanes, spread, whole_board
from sweeper.text import InputError, plural

_ONE, _ZERO = b"10"

_BATCH = 24  # One repair at a time for this many stuck numbers.
_PASSES_PER_DEAL = 30
# Above so many cells and this percentage of bombs, a search would be long and mostly in vain.
_TOO_DENSE = ((10_000, 40), (40_000, 28), (250_000, 22))
_MOST_WORK = 30_000_000_000  # Waves, each weighed by the size of the board.
_WAVE_OVERHEAD = 500_000
_REPAIR_WAVES = 8


def no_guess_board(grid: Grid, bombs: int, seed: int) -> tuple[Layout, Cell]:
    """A layout, and the blank start cell from which logic clears it."""
    grid.check_bombs(bombs)
    maker = _Maker(grid, seed)
    if not maker.make(bombs):
        raise InputError(
            f"No {grid} board with {plural(bombs, 'bomb')} that needs no guess was found "
            f"for seed {seed}. Try fewer bombs, or leave out --no-guess."
        )
    return Layout(grid, bits_to_lanes(maker.bombs)), grid.cell(maker.start)


class _Maker:
    def __init__(self, grid: Grid, seed: int) -> None:
        self.grid = grid
        self.roll = dice.stream(seed, dice.NO_GUESS)
        self.start = grid.index(divmod(int(self.roll() * grid.area), grid.width))
        self.bombs = 0
        self.field = 0  # Where a bomb may be.
        self.sound = True

    def make(self, bombs: int) -> bool:
        grid, board = self.grid, whole_board(self.grid)
        for start in self.start, grid.index((0, 0)):  # A corner needs the least room.
            self.start, self.field = start, board & ~spread(1 << start, grid.stride)
            if self.field.bit_count() >= bombs:
                break
        else:
            return False
        for cells, most in _TOO_DENSE:
            if grid.area > cells and 100 * bombs > most * grid.area:
                return False
        waves_left = _MOST_WORK // (grid.size + _WAVE_OVERHEAD)
        while waves_left > 0:
            self.bombs = self.pick(self.field, bombs)
            for attempt in range(_PASSES_PER_DEAL):
                walk = Walk(grid, self.bombs, self.start)
                cleared = self.play(walk, waves_left, balance=not attempt)
                if cleared and self.sound:
                    return True
                waves_left -= walk.waves
                if not cleared:
                    break
        return False

    def play(self, walk: Walk, most_waves: int, *, balance: bool) -> bool:
        """One pass, with repairs. False if it has to give up."""
        self.sound = True
        while not walk.run():
            walk.waves += _REPAIR_WAVES
            if walk.waves > most_waves or not self.repair(walk, balance):
                return False
        return True

    def pick(self, cells: int, count: int) -> int:
        """So many of ``cells``, at random."""
        total, size, roll = cells.bit_count(), cells.bit_length(), self.roll
        if count >= total:
            return cells
        if 2 * count > total:
            return cells ^ self.pick(cells, total - count)
        digits = bytearray(format(cells, "b"), "ascii")
        if count * size < 4 * total * total:
            while count:
                if digits[at := int(roll() * size)] == _ONE:
                    digits[at] = _ZERO
                    count -= 1
        else:  # Too sparse to hit by chance.
            places = positions(digits, _ONE)
            for _ in range(count):
                digits[places.pop(int(roll() * len(places)))] = _ZERO
        return cells ^ int(digits, 2)

    def repair(self, walk: Walk, balance: bool) -> bool:
        stride = walk.stride
        seen = spread(walk.opened, stride)
        if stuck := walk.opened & spread(walk.safe, stride):
            near = spread(self.pick(stuck, 1 + stuck.bit_count() // _BATCH), stride)
            clear, fill = near & walk.bombs, near & walk.safe
            bombs, safe = walk.bombs.bit_count(), walk.safe.bit_count()
            # Clearing always gets through, but pushes the bombs ahead of it. So a first pass
            # fills instead whenever what is left is denser than the whole board.
            crowded = balance and bombs * self.grid.area > self.bombs.bit_count() * (bombs + safe)
            ways = [(clear, walk.safe ^ fill), (fill, walk.bombs ^ clear)]
            for flip, pool in reversed(ways) if crowded else ways:
                if self.swap(walk, flip, pool & ~seen, pool & seen):
                    return True
            self.sound = False
            return self.swap(walk, clear, walk.safe ^ fill, walk.opened & self.field) or self.swap(
                walk, fill, walk.bombs ^ clear, self.bombs ^ walk.bombs
            )
        # Known bombs wall off what is left. Move some of the wall inside.
        self.sound = False
        wall = self.bombs & seen
        wall = wall & spread(walk.safe, stride) or wall & spread(walk.bombs, stride)
        return self.swap(
            walk,
            self.pick(wall, 1 + wall.bit_count() // _BATCH),
            walk.safe,
            walk.opened & self.field,
        )

    def swap(self, walk: Walk, cells: int, first: int, second: int) -> bool:
        """Flip ``cells``, and as many of the other kind: from ``first``, and then ``second``."""
        count = cells.bit_count()
        short = count - first.bit_count()
        if short > second.bit_count():
            return False
        flips = cells | (first | self.pick(second, short) if short > 0 else self.pick(first, count))
        self.bombs ^= flips
        walk.opened &= ~flips
        unreached = walk.bombs | walk.safe | flips
        walk.bombs = unreached & self.bombs
        walk.safe = unreached ^ walk.bombs
        return True
