"""Making puzzles for a pattern, without end.

Small random boards are played, always by the simplest step there is, until the pattern is the
simplest way forward. So a puzzle looks as it would in a game. Which puzzle a seed gives may change
between releases, as the coach's choices do.

The coach is slow beside a playthrough, so it is asked only where a step of the right depth is next.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from sweeper.coach.advice import next_proof
from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.engine import rng
from sweeper.engine.cells.bitboard import BitSet, members
from sweeper.engine.cells.grid import Grid, grid_of
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE, Topology
from sweeper.generate.playthrough import Playthrough, bits_of, playthrough, whole_board
from sweeper.solver.analysis import analyse
from sweeper.training.puzzle import Puzzle, safest_digs

_WIDTH, _HEIGHT = 7, 6
_FEWEST_BOMBS, _MOST_BOMBS = 7, 10
# After so many boards with no puzzle, the next have a bomb more. Past the most, it starts over.
_BOARDS_A_BOMB, _MOST_EXTRA_BOMBS = 2, 16
_FEWEST_HIDDEN = 4  # With fewer, a puzzle could be answered by trying them.
_PLAINLY_SAFER = 0.05  # The least by which any wrong dig is riskier than the safest.
# The long patterns are rare, so a board is dealt round the cells that face their numbers.
_WALLS: dict[Pattern | None, str] = {"1-2-1": "*.*", "1-2-2-1": ".**."}


class _Wall(NamedTuple):
    """A line of hidden cells, with a long pattern's numbers before it."""

    bombs: BitSet = 0
    numbers: BitSet = 0
    safe: BitSet = 0  # The rest of the line, the numbers, and the cells behind them.


def invent(
    pattern: Pattern | None, seed: int, series: int = 0, topology: Topology = SQUARE
) -> Iterator[Puzzle]:
    """With no ``pattern``, a guess is forced. Each ``series`` of a seed has its own boards."""
    roll, grid = rng.stream(seed, rng.PUZZLES, series), grid_of(_WIDTH, _HEIGHT, topology)
    cells, in_vain = members(whole_board(grid)), 0
    while True:
        count = _FEWEST_BOMBS + int(roll() * (_MOST_BOMBS - _FEWEST_BOMBS + 1))
        if topology != SQUARE:  # On some grids, play hardly ever sticks among so few bombs.
            count += in_vain // _BOARDS_A_BOMB % _MOST_EXTRA_BOMBS
        in_vain += 1
        wall = _wall(grid, _WALLS[pattern], roll) if pattern in _WALLS else _Wall()
        bombs = wall.bombs
        while bombs.bit_count() < count:
            bombs |= (1 << cells[int(roll() * len(cells))]) & ~wall.safe
        for play in _likely_stages(pattern, grid, bombs, roll):
            if wall.bombs & ~play.bombs:  # It has been found, so the pattern is past.
                break
            if wall.numbers & ~play.opened:  # They are not all in sight yet.
                continue
            if _is_puzzle(position := _seen(play, bombs), pattern):
                yield Puzzle(tuple(position.rows()), count, pattern, topology=topology)
                in_vain = 0
                break


def _wall(grid: Grid, facing: str, roll: rng.Roll) -> _Wall:
    is_across, side = roll() < 0.5, 1 if roll() < 0.5 else -1
    lines, length = (grid.height, grid.width) if is_across else (grid.width, grid.height)
    line, first = 1 + int(roll() * (lines - 2)), int(roll() * (length - len(facing) + 1))
    bombs = numbers = safe = 0
    for place, face in enumerate(facing, first):
        for step in range(3):
            cell = (line + side * step, place) if is_across else (place, line + side * step)
            if (face, step) == ("*", 0):
                bombs |= 1 << grid.index(cell)
            elif cell in grid:
                safe |= 1 << grid.index(cell)
                numbers |= (step == 1) << grid.index(cell)
    return _Wall(bombs, numbers, safe)


def _is_puzzle(position: Position, pattern: Pattern | None) -> bool:
    hidden = position.cells.count(b"#")
    if hidden < _FEWEST_HIDDEN:
        return False
    analysis = analyse(position)
    if pattern:
        proof = next_proof(analysis)
        return proof is not None and proof.pattern == pattern
    chances = sorted(analysis.chance(position.grid.index(cell)) for cell in position.hidden())
    safest = len(safest_digs(analysis))
    # Most digs must be wrong, and by enough for a person to tell.
    return 2 * safest <= hidden and chances[safest] - chances[0] >= _PLAINLY_SAFER


def _likely_stages(
    pattern: Pattern | None, grid: Grid, bombs: BitSet, roll: rng.Roll
) -> Iterator[Playthrough]:
    """Play the board, and pause at each stage at which the pattern may be the simplest step."""
    blanks = whole_board(grid) & ~grid.spread_bits(bombs)
    if not blanks:
        return
    play = playthrough(grid, bombs, _one_of(blanks, roll), every_pair=True)
    if pattern == "all-safe":
        while found := play.by_one_number():
            first = (found & grid.spread_bits(play.opened & blanks)) or (found & bombs)
            if not first:
                yield play
            play.settle(first or found)
        return
    depth = PATTERNS[pattern].depth if pattern else None
    while True:
        play.by_single_numbers()
        if not (play.safe and play.bombs):
            return
        if found := play.by_pairs():
            if depth == 2:
                yield play
        elif depth != 2:
            analysis = analyse(_seen(play, bombs))
            safe = analysis.certain(bomb=False)
            found = bits_of(grid, safe) | (bits_of(grid, analysis.certain(bomb=True)) & play.bombs)
            if (found and depth == 3) or not (found or pattern):
                yield play
            # The coach prefers any safe dig to a flag, so a bomb is only the move if there is none.
            if pattern == "all-bombs" and not safe:
                yield _before_the_last_flags(play, bombs)
        # Where play is stuck, it makes a guess that comes off.
        near = play.safe & grid.spread_bits(play.opened)
        if not (found or near):
            return
        play.settle(found or 1 << _one_of(near, roll))


def _one_of(cells: BitSet, roll: rng.Roll) -> int:
    return members(cells)[int(roll() * cells.bit_count())]


def _seen(play: Playthrough, bombs: BitSet) -> Position:
    position = play.position(bombs)
    return position._replace(cells=position.cells.replace(b"*", b"F"))


def _before_the_last_flags(play: Playthrough, bombs: BitSet) -> Playthrough:
    """Without the flags that are beside hidden cells."""
    earlier = copy(play)
    earlier.bombs |= bombs & play.grid.spread_bits(play.safe | play.bombs)
    return earlier
