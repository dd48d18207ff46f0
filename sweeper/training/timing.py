"""How long each move took, how much of that was thinking, and what pattern it took."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.coach.running_judge import RunningJudge
from sweeper.engine.cells.grid import Cell
from sweeper.engine.mouse import CELL_SIZE, MouseEvent
from sweeper.engine.moves import Move
from sweeper.engine.play.history import History
from sweeper.storage.records import Timing
from sweeper.training.pattern_costs import median, steady_mean

_LARGEST_BOARD = 255 * 255  # Cells: as many as a replay file can hold.
_LONGEST_GAME, _LONGEST_FOR_RECORDS = 20_000, 3000  # Entries.

# A pointer that stays longer in one cell has stopped, and only setting off again is travel.
_STOPPED, _SETTING_OFF = 0.3, 0.1  # Seconds.

_LONG_FACTOR, _LONG_MARGIN = 2.5, 0.5  # A long pause is so many times the usual, and seconds more.
_BREAK_FACTOR, _SHORTEST_BREAK = 30, 120  # Times the usual, and seconds. A break is past both.

_FEWEST_PLAIN_MOVES = 5  # To know a player's own pace.
_SHORTEST = 0.05  # Seconds, added to each time before its logarithm is taken.
_LEAST_SPREAD = 0.25  # Of those logarithms. Nobody is steadier than this.


class TimedMove(NamedTuple):
    """The first move of a line or a click. Any others on that line took no time."""

    entry: int  # Its place in the log.
    move: Move
    time: float  # On the clock, in seconds as the others are.
    pause: float  # Since the move before.
    travel: float  # The part of that in which the pointer was closing in on it.
    came_from: Cell  # The cell of the move before.

    @property
    def thinking(self) -> float:
        return self.pause - self.travel


def can_be_timed(history: History) -> bool:
    """The clock of a script may never have moved."""
    game = history.game
    return (
        game.elapsed > 0 and game.grid.area <= _LARGEST_BOARD and len(history.log) <= _LONGEST_GAME
    )


def is_long(pause: float, usual: float) -> bool:
    return pause >= max(_LONG_FACTOR * usual, usual + _LONG_MARGIN)


def is_break(pause: float, usual: float) -> bool:
    return pause >= max(_BREAK_FACTOR * usual, _SHORTEST_BREAK)


def cells_apart(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def timed_moves(history: History) -> list[TimedMove]:
    """The move that starts the clock has no pause, and is left out."""
    found, since, came_from = [], 0, history.game.deal.start
    events: list[MouseEvent] = []
    for number, entry in enumerate(history.log):
        events += entry.mouse
        if entry.moves and came_from:
            move, pause = entry.moves[0], (entry.time - since) / 1000
            travel = _travel(events, since, came_from, move.cell)
            found.append(TimedMove(number, move, entry.time / 1000, pause, travel, came_from))
        if entry.moves or entry.verb in ("effect", "undo", "redo"):
            since, events = entry.time, []
            came_from = entry.moves[-1].cell if entry.moves else came_from
    return found


def _travel(events: Sequence[MouseEvent], since: int, start: Cell, goal: Cell) -> float:
    """The time of each step that took the pointer nearer than it had been. To roam is to think."""
    seconds, at, nearest = 0.0, start, math.dist(start, goal)
    for time, _, x, y in events:
        cell = y // CELL_SIZE, x // CELL_SIZE
        if cell == at:
            continue
        if (distance := math.dist(cell, goal)) < nearest:
            step = (time - since) / 1000
            seconds, nearest = seconds + (step if step <= _STOPPED else _SETTING_OFF), distance
        at, since = cell, time
    return seconds


def before_each(
    history: History, moves: Sequence[TimedMove]
) -> Iterator[tuple[TimedMove, RunningJudge, History]]:
    """Play the game again. Just before each of the ``moves``, give a judge and the game so far."""
    again, by_entry = History(history.game.deal), {one.entry: one for one in moves}
    judge = RunningJudge(again.game.position(), fair_or_cruel=again.game.deal.is_fair_or_cruel)
    for number, entry in enumerate(history.log):
        if number in by_entry:
            yield by_entry[number], judge, again
        judge.apply(again.replay(entry).patches)


def timings_of(proved: Sequence[tuple[TimedMove, Pattern | None]]) -> list[Timing]:
    """Each move that took a pattern, against those of the same game that one number proved."""
    plain = [one.thinking for one, pattern in proved if pattern and PATTERNS[pattern].depth == 1]
    if len(plain) < _FEWEST_PLAIN_MOVES:
        return []
    usual, mean = median(plain), steady_mean(plain)

    def log_ratio(seconds: float) -> float:
        return math.log((seconds + _SHORTEST) / (usual + _SHORTEST))

    # The median distance from the median is 0.675 of a standard deviation.
    spread = max(median(abs(log_ratio(seconds)) for seconds in plain) / 0.675, _LEAST_SPREAD)
    return [
        Timing(pattern, one.thinking - mean, log_ratio(one.thinking) / spread)
        for one, pattern in proved
        if pattern and PATTERNS[pattern].depth > 1
    ]


def pattern_timings(history: History) -> list[Timing]:
    """For the records. The end of a game waits for them, so a very long one gives none."""
    if not can_be_timed(history) or len(history.log) > _LONGEST_FOR_RECORDS:
        return []
    moves = before_each(history, timed_moves(history))
    return timings_of([(one, judge.pattern_of(one.move)) for one, judge, _ in moves])
