"""A ghost is a rival whose race is already run: a board, a name, and a pace."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.racing.racer import Racer, check_size, note_progress, race_on
from sweeper.text import InputError

NO_NAME = "ghost"

_SPLITS = 5


class Ghost(NamedTuple):
    name: str
    layout: Layout
    start: Cell
    times: Sequence[int]  # In milliseconds, when each of the 3BV was solved. The last is the win.

    def progress_at(self, time: int) -> float:
        return bisect_right(self.times, time) / len(self.times)


class Split(NamedTuple):
    """A stretch of the race, from one share of the 3BV to another, and the seconds it took."""

    begins: float
    ends: float
    own: float
    rivals: float
    bombs: int  # That the player dug in it.

    @property
    def gain(self) -> float:
        """To the hundredth, as the two are shown."""
        return round(round(self.rivals, 2) - round(self.own, 2), 2)


def ghost_of_game(history: History, name: str) -> Ghost:
    """It starts where its player did, on the layout that their first dig left."""
    game, layout = history.game, history.game.board.layout
    if game.standing.state != "won":
        raise InputError("That game was not won, so it has no time to race against.")
    check_size(game.grid.width, game.grid.height)
    safe_digs = (
        (entry.time, move.cell)
        for entry in history.log
        for move in entry.moves
        if move.action == "dig" and not layout.is_bomb(move.cell)
    )
    began, start = (0, game.deal.start) if game.deal.start else next(safe_digs, (0, None))
    if not (start and GameState(race_on(layout, start)).playing):
        raise InputError("That game was won with one dig or none, so there is nothing to race.")
    again, times = History(game.deal), list[int]()
    note_progress(times, again.game, layout, 0)
    for entry in history.log:
        if again.replay(entry).patches:
            note_progress(times, again.game, layout, max(entry.time - began, 0))
    return Ghost(name, layout, start, times)


def splits(racer: Racer, ghost: Ghost) -> list[Split]:
    """The race in fifths, or in as many parts as a tiny board has. The racer has cleared it."""
    whole = len(ghost.times)
    ends = sorted({part * whole // _SPLITS for part in range(_SPLITS + 1)})
    own, rivals = [0, *racer.times], [0, *ghost.times]
    return [
        Split(
            first / whole,
            last / whole,
            (own[last] - own[first]) / 1000,
            (rivals[last] - rivals[first]) / 1000,
            sum(own[first] <= time < own[last] for time in racer.bomb_times),
        )
        for first, last in pairwise(ends)
    ]
