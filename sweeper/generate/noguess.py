"""Making a board that needs no guess, by generate and repair.

Drawing boards until one can be solved almost never ends at a high density. So a board is played
through instead, and repaired wherever play sticks: bombs are moved so that the hidden cells round a
stuck number are all safe, or all bombs. Simon Tatham's Mines calls this perturbing the board.

Below, ``*`` is a hidden bomb and ``#`` a hidden safe cell. The 1s cannot tell which of two cells is
the bomb. The repair moves it to a cell that play has not reached, so the 1s become blanks, and play
goes on::

    . 1 * # #          . . # # #
    . 1 # # #    ->    . . # # *

A move between two cells that logic has not reached leaves every earlier deduction sound. After any
other move the board is played again from the start, and it is done after a pass with no such move.

>>> from sweeper.engine.cells.grid import grid_of
>>> from sweeper.generate.grading import grade_of
>>> layout, start = no_guess_board(grid_of(5, 4), bombs=5, seed=1)
>>> grade_of(layout, start).grade in ("basic", "pairs")
True

Seeds are promised, so nothing here may be tuned: not the rules, the draws, nor the bounds.
"""

from __future__ import annotations

from sweeper.engine import rng
from sweeper.engine.cells.bitboard import BitSet, bits_to_lanes, positions
from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.cells.layout import Layout
from sweeper.generate.playthrough import (
    SPARE_DEALS,
    Playthrough,
    is_won_at_once,
    playthrough,
    whole_board,
)
from sweeper.text import InputError, plural

_ONE, _ZERO = b"10"

_BATCH = 24  # Each repair mends 1 + stuck // _BATCH of the stuck numbers.
_PASSES_PER_DEAL = 30
# Above so many cells and this percentage of bombs, a search would be long and mostly in vain.
_TOO_DENSE = ((10_000, 40), (40_000, 28), (250_000, 22))
_MOST_WORK = 30_000_000_000  # The bound on waves * (the grid's size + _WAVE_OVERHEAD).
_WAVE_OVERHEAD = 500_000
_REPAIR_WAVES = 8


def no_guess_board(
    grid: Grid, bombs: int, seed: int, start: Cell | None = None
) -> tuple[Layout, Cell]:
    """A layout, and the blank start cell from which logic clears it, which may be given."""
    grid.check_bombs(bombs)
    if bombs > (most := _most_bombs(grid, start or (0, 0))):
        origin = " from that start" if start else ""
        raise InputError(
            f"A {grid} board that needs no guess{origin} may have at most {most:,} "
            f"{'bomb' if most == 1 else 'bombs'}. Try fewer bombs, or leave out --no-guess."
        )
    maker = _Maker(grid, seed, start)
    if not maker.make(bombs):
        raise InputError(
            f"No {grid} board with {plural(bombs, 'bomb')} that needs no guess was found "
            f"for seed {seed}. Try fewer bombs, or leave out --no-guess."
        )
    return Layout(grid, bits_to_lanes(maker.bombs)), grid.cell(maker.start)


def _most_bombs(grid: Grid, start: Cell) -> int:
    limits = [percent * grid.area // 100 for cells, percent in _TOO_DENSE if grid.area > cells]
    kept_clear = 1 + len(grid.neighbours(start))
    return min([grid.area - kept_clear, *limits])


class _Maker:
    def __init__(self, grid: Grid, seed: int, start: Cell | None) -> None:
        self.grid, self.spread = grid, grid.spread_bits
        self.roll = rng.stream(seed, rng.NO_GUESS)
        self.start = grid.index(start or divmod(int(self.roll() * grid.area), grid.width))
        self.bombs: BitSet = 0
        self.allowed: BitSet = 0  # Where a bomb may be: anywhere but round the start.
        self.sound = True  # No repair of this pass has spoilt an earlier deduction.

    def make(self, bombs: int) -> bool:
        """Deal and repair until a board is done. False if the bound on work is met first."""
        grid, board = self.grid, whole_board(self.grid)
        for start in self.start, grid.index((0, 0)):  # A corner needs the least room.
            self.start, self.allowed = start, board & ~self.spread(1 << start)
            if self.allowed.bit_count() >= bombs:
                break
        waves_left = _MOST_WORK // (grid.size + _WAVE_OVERHEAD)
        spare_deals = SPARE_DEALS
        while waves_left > 0:
            self.bombs = self.pick(self.allowed, bombs)
            for attempt in range(_PASSES_PER_DEAL):
                play = playthrough(grid, self.bombs, self.start, every_pair=False)
                cleared = self.play_with_repairs(play, waves_left, balance=not attempt)
                if cleared and self.sound:
                    if not (spare_deals and is_won_at_once(grid, self.bombs)):
                        return True
                    spare_deals -= 1
                    break
                waves_left -= play.waves
                if not cleared:
                    break
        return False

    def play_with_repairs(self, play: Playthrough, most_waves: int, *, balance: bool) -> bool:
        """One pass, with repairs. False if it has to give up."""
        self.sound = True
        while not play.run():
            play.waves += _REPAIR_WAVES
            if play.waves > most_waves or not self.repair(play, balance):
                return False
        return True

    def pick(self, cells: BitSet, count: int) -> BitSet:
        """A random subset of ``cells``, with ``count`` members."""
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

    def repair(self, play: Playthrough, balance: bool) -> bool:
        """Move bombs so that stuck play can go on. False if there is no room to."""
        seen = self.spread(play.opened)
        if stuck := play.opened & self.spread(play.safe):
            near = self.spread(self.pick(stuck, 1 + stuck.bit_count() // _BATCH))
            # Either clear the bombs round those numbers away, or fill their safe cells with bombs.
            clear, fill = near & play.bombs, near & play.safe
            bombs, safe = play.bombs.bit_count(), play.safe.bit_count()
            # Clearing always gets through, but pushes the bombs ahead of it. So a first pass
            # fills instead whenever what is left is denser than the whole board.
            crowded = balance and bombs * self.grid.area > self.bombs.bit_count() * (bombs + safe)
            ways = [(clear, play.safe ^ fill), (fill, play.bombs ^ clear)]
            for flip, pool in reversed(ways) if crowded else ways:
                if self.swap(play, flip, pool & ~seen, pool & seen):
                    return True
            self.sound = False
            return self.swap(
                play, clear, play.safe ^ fill, play.opened & self.allowed
            ) or self.swap(play, fill, play.bombs ^ clear, self.bombs ^ play.bombs)
        # Known bombs wall off what is left. Move some of the wall inside.
        self.sound = False
        wall = self.bombs & seen
        wall = wall & self.spread(play.safe) or wall & self.spread(play.bombs)
        return self.swap(
            play,
            self.pick(wall, 1 + wall.bit_count() // _BATCH),
            play.safe,
            play.opened & self.allowed,
        )

    def swap(self, play: Playthrough, cells: BitSet, first: BitSet, second: BitSet) -> bool:
        """Turn ``cells`` from bombs to safe cells, or the reverse, and keep the total of bombs.

        As many cells are turned the other way. They come from ``first``, and if it has too few,
        from ``second``. False if the two together have too few.
        """
        count = cells.bit_count()
        short = count - first.bit_count()
        if short > second.bit_count():
            return False
        flips = cells | (first | self.pick(second, short) if short > 0 else self.pick(first, count))
        self.bombs ^= flips
        play.opened &= ~flips
        unreached = play.bombs | play.safe | flips
        play.bombs = unreached & self.bombs
        play.safe = unreached ^ play.bombs
        return True
