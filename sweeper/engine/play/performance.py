"""Measures by which competitive players compare games: time, clicks, efficiency and ZiNi."""

from __future__ import annotations

import heapq
from collections import Counter
from typing import Literal, NamedTuple

from sweeper.engine.cells.bitboard import Index, positions, select
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BLANK, BOMB, EDGE, FLAG, HIDDEN, NUMBERS
from sweeper.engine.cells.layout import Layout, bbbv_solved
from sweeper.engine.moves import Move
from sweeper.engine.play.history import Entry, History
from sweeper.engine.play.state import GameState

_Ending = Literal["won", "lost", "unfinished"]


class Performance(NamedTuple):
    """Clicks are named for a mouse's buttons: left digs, and right sets or removes a mark."""

    result: _Ending
    seconds: float
    bbbv_solved: int
    left: int
    right: int
    chords: int

    @classmethod
    def of(cls, history: History) -> Performance:
        """Of a game that was played here. Its start cell is a dig, since 3BV counts it too."""
        game = history.game
        made = Counter(move.action for _, move in standing_moves(history))
        left, chords = made["dig"] + made["sweep"], made["chord"]
        return cls(
            result_of(game),
            game.elapsed / 1000,
            bbbv_solved(game.board.layout, game.board.cells),
            left + bool(game.deal.start),
            made.total() - left - chords,
            chords,
        )

    @property
    def clicks(self) -> int:
        return self.left + self.right + self.chords

    @property
    def ioe(self) -> float | None:
        """The index of efficiency: 3BV solved for each click."""
        return self.bbbv_solved / self.clicks if self.clicks else None


def result_of(game: GameState) -> _Ending:
    state = game.standing.state
    return state if state in ("won", "lost") else "unfinished"


def standing_moves(history: History) -> list[tuple[int, Move]]:
    """The moves that no undo has taken back, each with the milliseconds on the clock."""
    done: list[Entry] = []
    undone: list[Entry] = []
    for entry in history.log:
        if entry.verb in ("play", "effect"):
            done.append(entry)
        elif entry.verb == "undo":
            undone.append(done.pop())
        elif entry.verb == "redo":
            done.append(undone.pop()._replace(time=entry.time))
    return [(entry.time, move) for entry in done for move in entry.moves]


def zini(layout: Layout) -> int:
    """The clicks of a greedy player who sees the bombs, and flags and chords wherever it pays.

    It is an estimate of the fewest clicks, and not the true minimum. Below, a dig on the 1 in the
    middle, a flag and a chord take 3 clicks, where plain digs take 5.

    >>> zini(Layout.from_rows([".*.", "..."]))
    3
    """
    return _GreedyPlayer(layout).clear()


class _GreedyPlayer:
    """A number's *gain* is the 3BV that a chord on it would solve, less the clicks that it takes.

    The player chords the number with the highest gain. If every gain is below 0, they dig the
    first cell that counts towards the 3BV. Ties go to the leftmost cell, and then the topmost.
    """

    def __init__(self, layout: Layout) -> None:
        self._grid = grid = layout.grid
        self._truth = layout.truth
        self._board = LiveBoard(layout)
        self._block = (0, *grid.offsets)
        #: For each cell that counts towards the 3BV, the first cell of the unit that it is in.
        self._unit = {index: index for index in grid.indexes(layout.bbbv.lone_numbers)}
        for first in positions(self._truth, BLANK):
            if first not in self._unit:
                self._name_opening(first)
        self._clicks = 0
        self._best: list[tuple[int, int, Index]] = []  # A heap. Entries may be out of date.

    def _name_opening(self, first: Index) -> None:
        self._unit[first], queue = first, [first]
        for index in queue:
            for near in [index + step for step in self._grid.offsets]:
                if self._truth[near] == BLANK and near not in self._unit:
                    self._unit[near] = first
                    queue.append(near)

    def clear(self) -> int:
        stride = self._grid.stride
        for index in positions(select(self._truth, NUMBERS)):
            self._offer(index)
        for index in sorted(self._unit, key=lambda at: (at % stride, at)):
            self._chord_while_it_pays()
            if self._board.cells[index] == HIDDEN:
                self._clicks += 1
                self._board.open(index)
                self._offer_what_changed()
        return self._clicks

    def _gain(self, index: Index) -> int:
        cells, truth = self._board.cells, self._truth
        hidden = [index + step for step in self._block if cells[index + step] == HIDDEN]
        solved = len({self._unit[at] for at in hidden if at in self._unit})
        flags = sum([truth[at] == BOMB for at in hidden])
        return solved - flags - self._clicks_to_chord(index)

    def _clicks_to_chord(self, index: Index) -> int:
        """A number that is hidden must be dug first."""
        return 2 if self._board.cells[index] == HIDDEN else 1

    def _offer(self, index: Index) -> None:
        if (gain := self._gain(index)) >= 0:
            heapq.heappush(self._best, (-gain, index % self._grid.stride, index))

    def _offer_what_changed(self) -> None:
        changed = {
            start + at + step
            for start, delta in self._board.take_patches()
            for at, byte in enumerate(delta)
            if byte
            for step in self._block
        }
        for index in changed:
            if self._truth[index] not in (BLANK, BOMB, EDGE):
                self._offer(index)

    def _chord_while_it_pays(self) -> None:
        board = self._board
        while self._best:
            loss, _, index = heapq.heappop(self._best)
            if self._gain(index) != -loss:
                continue
            self._clicks += self._clicks_to_chord(index)
            for at in [index + step for step in self._block]:
                if board.cells[at] != HIDDEN:
                    continue
                if self._truth[at] == BOMB:
                    self._clicks += 1
                    board.put(at, FLAG)
                else:
                    board.open(at)
            self._offer_what_changed()
