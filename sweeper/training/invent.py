"""Making puzzles for a pattern, without end.

Small random boards are played, always by the simplest step there is, until the pattern is the
simplest way forward. So a puzzle looks as it would in a game. Which puzzle a seed gives may change
between releases, as the coach's choices do.
"""

from __future__ import annotations

from collections.abc import Iterator

from sweeper.coach.advice import next_move
from sweeper.coach.patterns import Pattern
from sweeper.coach.proofs.evidence import evidence_of
from sweeper.coach.proofs.named import by_pattern
from sweeper.engine import rng
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BLANK, BOMB, DIGGABLE, FLAG, OPEN, grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE, Topology
from sweeper.solver.analysis import analyse
from sweeper.solver.deduce import Deductions
from sweeper.training.puzzle import Puzzle, turned

_WIDTH, _HEIGHT = 7, 6
_FEWEST_BOMBS, _MOST_BOMBS = 7, 10
# After so many boards with no puzzle, the next have a bomb more. Past the most, it starts over.
_BOARDS_A_BOMB, _MOST_EXTRA_BOMBS = 2, 16
_FEWEST_HIDDEN = 4  # With fewer, a puzzle could be answered by trying them.
# The long patterns are rare, so only boards with their numbers in a line are played.
_WALLS = {"1-2-1": ("121", "232"), "1-2-2-1": ("1221", "2332")}


def invent(
    pattern: Pattern, seed: int, series: int = 0, topology: Topology = SQUARE
) -> Iterator[Puzzle]:
    """Within one ``series`` of a seed, every pattern is looked for on the same boards."""
    roll, grid = rng.stream(seed, rng.PUZZLES, series), grid_of(_WIDTH, _HEIGHT, topology)
    in_vain = 0
    while True:
        bombs = _FEWEST_BOMBS + int(roll() * (_MOST_BOMBS - _FEWEST_BOMBS + 1))
        if topology != SQUARE:  # On some grids, play hardly ever sticks among so few bombs.
            bombs += in_vain // _BOARDS_A_BOMB % _MOST_EXTRA_BOMBS
        layout = Layout.deal(grid, bombs, int(roll() * rng.MAX_SEED))
        if pattern in _WALLS and not _has_line(layout, _WALLS[pattern]):
            continue
        in_vain += 1
        for position in _likely_positions(pattern, LiveBoard(layout), roll):
            if len(position.hidden()) >= _FEWEST_HIDDEN and next_move(position).pattern == pattern:
                yield Puzzle(tuple(position.rows()), bombs, pattern, topology=topology)
                in_vain = 0
                break


def _has_line(layout: Layout, lines: tuple[str, ...]) -> bool:
    rows = layout.rows()
    text = " ".join([*rows, *turned(rows, 4)])
    return any(line in text for line in lines)


def _likely_positions(pattern: Pattern, board: LiveBoard, roll: rng.Roll) -> Iterator[Position]:
    """Play the board, and give each position at which the pattern may be the simplest step."""
    grid, truth, cells = board.grid, board.layout.truth, board.cells

    def is_safe_to_open(index: Index) -> bool:
        return cells[index] in DIGGABLE and truth[index] != BOMB

    start = rng.choose(roll, range(grid.size), lambda index: truth[index] == BLANK)
    safe = [start] if start else []
    bombs: list[Index] = []
    while safe or bombs:
        for index in bombs:
            board.put(index, FLAG)
        for index in filter(is_safe_to_open, safe):
            board.open(index)
        if board.cleared or not board.bombs_left:
            return
        position = Position(grid, board.layout.bombs, bytes(cells))
        names, safe, bombs = _simplest_step(position)
        # The coach prefers any safe dig to a flag, so a bomb is only the move if there is none.
        if pattern in names and (safe or not analyse(position).certain(bomb=False)):
            yield position
        if not (safe or bombs):  # Play is stuck, so make a guess that comes off.
            lucky = rng.choose(
                roll,
                range(grid.size),
                lambda at: is_safe_to_open(at) and bool(board.neighbours(at, OPEN)),
            )
            safe = [lucky] if lucky else []


def _simplest_step(position: Position) -> tuple[list[Pattern], list[Index], list[Index]]:
    """What it may be called, and the safe cells and bombs that it finds. Every flag is right."""
    grid = position.grid
    known = Deductions(grid, position.cells.replace(b"F", b"*"))
    before = known.bombs
    known.step()
    if known.bombs != before:
        return ["all-bombs"], [], grid.indexes(known.bombs ^ before)
    if known.safe:
        return ["all-safe"], grid.indexes(known.safe), []
    analysis = analyse(position)
    safe, certain = analysis.certain(bomb=False), analysis.certain(bomb=True)
    bombs = [index for index in certain if position.cells[index] != FLAG]
    evidence = evidence_of(position, certain)
    if len(safe) + len(bombs) == evidence.unknown and not (safe and bombs):
        return [], safe, bombs  # The plain count, which needs no pattern.
    for targets, is_bomb in (safe, False), (bombs, True):
        proof = by_pattern(evidence, targets, is_bomb)
        if proof and proof.finisher is None:
            found = [proof.cell]
            return ([proof.pattern], [], found) if is_bomb else ([proof.pattern], found, [])
    return ["chain", "count"] if safe or bombs else [], safe, bombs
