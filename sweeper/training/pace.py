"""Where a game's time went: its progress, its long pauses, its wasted clicks and slow patterns."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.coach.proofs.evidence import Evidence, Proof, evidence_of
from sweeper.coach.proofs.named import shallow_proof
from sweeper.coach.proofs.search import simplest_proof
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import DIGGABLE, Cell
from sweeper.engine.cells.layout import bbbv_solved
from sweeper.engine.moves import Move
from sweeper.engine.play.clicks import clicks_of
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.training.pattern_costs import PatternCost, median, pattern_costs
from sweeper.training.timing import (
    TimedMove,
    before_each,
    can_be_timed,
    cells_apart,
    is_break,
    is_long,
    timed_moves,
    timings_of,
)
from sweeper.training.waste import CheaperChords, Waste, empty_clicks, spare_flags

_MOST_STUDIED = 12  # Long pauses.
_MOST_TRIED = 300  # Safe cells, in looking for an easier move.
_FEWEST_OF_A_PATTERN = 2
_SAMPLES = 160  # Of the progress.


class Pause(NamedTuple):
    """A long one, and what was to be found on the board during it."""

    timed: TimedMove
    position: Position
    proof: Proof | None  # Of the move that ended it. None for a guess, or for taking a mark off.
    other: Proof | None  # Of the simplest other safe dig, and of those the nearest.
    has_safe_dig: bool

    @property
    def other_cell(self) -> Cell | None:
        return self.position.grid.cell(self.other.cell) if self.other else None

    @property
    def is_other_easier(self) -> bool:
        if not (self.proof and self.other):
            return self.other is not None
        return PATTERNS[self.other.pattern].depth < PATTERNS[self.proof.pattern].depth

    @property
    def is_other_nearer(self) -> bool:
        """It is no harder, and the move that was played was well over twice as far away."""
        if not (self.proof and self.other and (cell := self.other_cell)):
            return False
        played, other = (
            cells_apart(self.timed.came_from, to) for to in (self.timed.move.cell, cell)
        )
        is_no_harder = PATTERNS[self.other.pattern].depth <= PATTERNS[self.proof.pattern].depth
        return is_no_harder and played >= 2 * other + 3


class Pace(NamedTuple):
    seconds: float
    moves: list[TimedMove]
    usual: float  # The median pause.
    progress: list[tuple[float, int]]  # Seconds, and the 3BV that was solved by then.
    breaks: list[TimedMove]  # Pauses too long to have been thinking.
    long_pauses: list[TimedMove]  # But for those.
    studied: list[Pause]  # The longest of those, the longest first.
    wastes: list[Waste]
    slow_patterns: list[PatternCost]
    end: Position
    has_flags: bool  # The player set one at some time.


def pace_of(history: History) -> Pace | None:
    """None for a game with no time to account for, or too large a one."""
    if not can_be_timed(history) or not (moves := timed_moves(history)):
        return None
    game, clicks = history.game, list(clicks_of(history))
    seconds, usual = game.elapsed / 1000, median(one.pause for one in moves)
    breaks = [one for one in moves if is_break(one.pause, usual)]
    long_pauses = [one for one in moves if is_long(one.pause, usual) and one not in breaks]
    longest = sorted(long_pauses, key=lambda one: -one.pause)[:_MOST_STUDIED]
    positions: dict[TimedMove, Position] = {}
    proved: list[tuple[TimedMove, Pattern | None]] = []
    progress: list[tuple[float, int]] = []
    chords = CheaperChords(clicks)
    for timed, judge, so_far in before_each(history, moves):
        proved.append((timed, judge.pattern_of(timed.move)))
        if timed in longest:
            positions[timed] = so_far.game.position()
        if timed.move.action == "dig":
            chords.consider(timed.move.cell, so_far.game.board, judge)
        if not progress or timed.time - progress[-1][0] >= seconds / _SAMPLES:
            progress.append((timed.time - timed.pause, _solved(so_far)))
    return Pace(
        seconds,
        moves,
        usual,
        [*progress, (moves[-1].time, _solved(history))],
        breaks,
        long_pauses,
        [_studied(timed, positions[timed]) for timed in longest],
        [
            *spare_flags(game, clicks, usual),
            *chords.found(usual),
            *empty_clicks(clicks, moves, usual),
        ],
        pattern_costs(timings_of(proved), _FEWEST_OF_A_PATTERN),
        game.position(),
        any(move and move.action == "flag" for _, _, _, move in clicks),
    )


def _solved(history: History) -> int:
    board = history.game.board
    return bbbv_solved(board.layout, board.cells)


def _studied(timed: TimedMove, position: Position) -> Pause:
    grid, analysis = position.grid, analyse(position)
    bombs = analysis.certain(bomb=True)
    safe = [index for index in analysis.certain(bomb=False) if position.cells[index] in DIGGABLE]
    evidence, played = evidence_of(position, bombs), _cells_played(timed.move, position)
    is_flag, proof = timed.move.action == "flag", None
    if played and set(played) <= set(bombs if is_flag else safe):
        proof = simplest_proof(evidence, played, is_flag)
    others = [index for index in safe if index not in played]
    others.sort(key=lambda index: cells_apart(timed.came_from, grid.cell(index)))
    return Pause(timed, position, proof, _simplest_of(evidence, others), bool(safe))


def _simplest_of(evidence: Evidence, safe: list[Index]) -> Proof | None:
    """Of those that are equally simple, it is the first."""
    best = None
    for index in safe[:_MOST_TRIED]:
        proof = shallow_proof(evidence, [index], False)
        if proof and PATTERNS[proof.pattern].depth == 1:
            return proof
        best = best or proof
    return best or (simplest_proof(evidence, safe, False) if safe else None)


def _cells_played(move: Move, position: Position) -> list[Index]:
    grid = position.grid
    if move.action == "chord":
        near = map(grid.index, grid.neighbours(move.cell))
        return [index for index in near if position.cells[index] in DIGGABLE]
    return [grid.index(move.cell)] if move.action in ("dig", "flag") else []
