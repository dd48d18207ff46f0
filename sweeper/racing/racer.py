"""The rules of every race, and one player's way through its board.

Everyone has the same board, with its start open. Flags do not win. A bomb ends nothing, but
freezes the player who dug it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Deal, Layout, bbbv_solved
from sweeper.engine.levels import Level
from sweeper.engine.moves import IllegalMoveError, Move
from sweeper.engine.play.history import History, Stack
from sweeper.engine.play.state import GameState
from sweeper.engine.play.turn import Turn
from sweeper.engine.rules import Rules
from sweeper.generate.noguess import no_guess_board
from sweeper.text import InputError, plural

FREEZE = 5000  # Milliseconds, for each bomb.
LONGEST_SIDE = 100  # Cells. A code has to hold the board.
SEEDS_TRIED = 100  # For a board that its start does not clear.


def check_size(width: int, height: int, longest: int = LONGEST_SIDE) -> None:
    if max(width, height) > longest:
        raise InputError(
            f"A {width}x{height} board is too large for this race: a side is at most {longest}."
        )


def race_on(layout: Layout, start: Cell) -> Deal:
    rules = Rules("classic", lives=layout.bombs + 1, flag_win=False)
    return Deal(rules, layout, 0, "file", start)


def new_race(level: Level, seeds: Iterable[int]) -> Deal:
    """On the no-guess board of the first of these seeds whose start leaves something to do."""
    check_size(level.width, level.height)
    grid = level.grid
    board = f"{grid} with {plural(level.bombs, 'bomb')}"
    for seed in seeds:
        try:
            layout, start = no_guess_board(grid, level.bombs, seed)
        except InputError:
            raise InputError(
                f"A race needs no guess, and {board} is too crowded for that. Try fewer bombs."
            ) from None
        deal = race_on(layout, start)._replace(seed=seed, origin="no-guess")
        if GameState(deal).playing:
            return deal
    raise InputError(f"The start alone clears {board}, so there is no race. Try more bombs.")


class Racer:
    """All times are milliseconds on the race's clock. The board waits closed for :meth:`start`."""

    def __init__(self, deal: Deal, stack: Callable[[], Stack[Any]] = list) -> None:
        self.history = History(deal, stack, closed=True)
        self.game = self.history.game
        self.times: list[int] = []  # When each of the 3BV was solved.
        self.bomb_times: list[int] = []  # When the freeze for each bomb began.
        self.moves = self.mouse_events = 0  # Counts, by which a server bounds the log.

    @property
    def progress(self) -> float:
        return len(self.times) / self.game.deal.layout.bbbv.digs

    @property
    def has_cleared(self) -> bool:
        return self.game.standing.state == "won"

    @property
    def frozen_for(self) -> int:
        if not (self.bomb_times and self.game.playing):
            return 0
        return max(self.bomb_times[-1] + FREEZE - self.game.elapsed, 0)

    def start(self) -> None:
        self.history.note("start")
        self._note_progress()

    def stop(self) -> None:
        """End it unfinished, if it has not ended already."""
        if self.game.playing:
            self.start()
            self.history.note("end")

    def play(self, moves: Iterable[Move], *, skips_freezes: bool = False) -> Turn:
        """A freeze drops the rest of the line. One that is skipped is added to the clock."""
        if self.frozen_for:
            seconds = -(-self.frozen_for // 100) / 10
            raise IllegalMoveError(f"You are frozen for {seconds} s more, so that was not played.")
        turn = self.history.play(self._until_frozen(moves, skips_freezes))
        self.moves += len(turn.moves)
        self._note_progress()
        return turn

    def _until_frozen(self, moves: Iterable[Move], skips_freezes: bool) -> Iterator[Move]:
        for move in moves:
            if self.frozen_for:
                return
            yield move
            while len(self.bomb_times) < self.game.board.detonated:
                self._note_progress()
                self.bomb_times.append(self.game.elapsed + self.frozen_for)
            if skips_freezes:
                self.history.advance(self.frozen_for)

    def _note_progress(self) -> None:
        note_progress(self.times, self.game, self.game.deal.layout, self.game.elapsed)

    def without_freezes(self) -> History:
        """The game with the time spent frozen taken out, so that a review does not blame it."""

        def thawed(time: int) -> int:
            return time - sum(min(max(time - began, 0), FREEZE) for began in self.bomb_times)

        again = History(self.game.deal, closed=True)
        for entry in self.history.log:
            mouse = [(thawed(time), action, x, y) for time, action, x, y in entry.mouse]
            again.replay(entry._replace(time=thawed(entry.time), mouse=mouse))
        return again


def note_progress(times: list[int], game: GameState, layout: Layout, now: int) -> None:
    """Add ``now`` for each of the 3BV that is newly solved. The last is kept for the win."""
    whole = layout.bbbv.digs
    # A flag on a safe cell stops a flood, so every opening may be dug with the board not yet clear.
    is_won = game.standing.state == "won"
    solved = whole if is_won else min(bbbv_solved(layout, game.board.cells), whole - 1)
    times += [now] * (solved - len(times))
