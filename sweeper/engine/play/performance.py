"""Measures by which competitive players compare games: time, clicks, efficiency and ZiNi."""

from __future__ import annotations

import heapq
from collections import Counter
from typing import Literal, NamedTuple

from sweeper.engine.cells.bitboard import Index, positions, select
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BLANK, BOMB, DIGGABLE, EDGE, FLAG, HIDDEN, NUMBERS, Cell
from sweeper.engine.cells.layout import Layout, bbbv_solved
from sweeper.engine.levels import Level
from sweeper.engine.play.clicks import clicks_of
from sweeper.engine.play.history import History
from sweeper.engine.play.turn import State
from sweeper.engine.topology import SQUARE

Outcome = Literal["won", "lost", "unfinished"]

# STNB is defined only on the three boards of the world's lists, by width, height and bombs.
_STNB_FACTORS = {(8, 8, 10): 36, (16, 16, 40): 162, (30, 16, 99): 435}


class Performance(NamedTuple):
    """Clicks are named for a mouse's buttons: left digs, and right sets or removes a mark."""

    result: Outcome
    seconds: float
    bbbv: int
    bbbv_solved: int
    left: int
    right: int
    chords: int
    #: The digs of safe cells, the chords that dug anything, and the first flag on each bomb.
    effective: int

    @classmethod
    def of(cls, history: History) -> Performance:
        game, layout = history.game, history.game.board.layout
        made: Counter[str] = Counter()
        flagged: set[Cell] = set()
        effective, last = 0, None
        for _, kind, _, move in clicks_of(history):
            made[kind] += 1
            last = move or last
            if move and move.action == "flag" and layout.is_bomb(move.cell):
                flagged.add(move.cell)
            elif move and kind != "mark" and not layout.is_bomb(move.cell):
                effective += 1
        board = game.board
        if game.standing.reason == "bomb" and last and last.action == "chord":
            board = _with_whole_chord(board, last.cell)
        return cls(
            outcome_of(game.standing.state),
            game.elapsed / 1000,
            layout.bbbv.digs,
            bbbv_solved(layout, board.cells),
            made["dig"],
            made["mark"],
            made["chord"],
            effective + len(flagged),
        )

    @property
    def clicks(self) -> int:
        return self.left + self.right + self.chords

    @property
    def speed(self) -> float | None:
        """3BV solved a second."""
        return self.bbbv_solved / self.seconds if self.seconds else None

    @property
    def ioe(self) -> float | None:
        """The index of efficiency: 3BV solved for each click."""
        return self.bbbv_solved / self.clicks if self.clicks else None

    def measures(self, level: Level) -> dict[str, object]:
        """Its JSON. These keys are promised."""
        solved, stnb = self.bbbv_solved, None
        factor = _STNB_FACTORS.get((level.width, level.height, level.bombs))
        if self.seconds and self.bbbv and factor and level.topology == SQUARE:
            stnb = factor * solved / self.seconds**1.7 * (solved / self.bbbv) ** 0.5
        return {
            "result": self.result,
            "time": self.seconds,
            "bbbv": self.bbbv,
            "bbbv_solved": solved,
            "left": self.left,
            "right": self.right,
            "chords": self.chords,
            "ioe": self.ioe,
            "correctness": self.effective / self.clicks if self.clicks else None,
            "throughput": solved / self.effective if self.effective else None,
            "stnb": stnb,
        }


def outcome_of(state: State) -> Outcome:
    return state if state in ("won", "lost") else "unfinished"


def _with_whole_chord(board: LiveBoard, number: Cell) -> LiveBoard:
    """Our chord stops at a fatal bomb. In other programs it opens the rest too, which counts."""
    board = board.copy()
    for index in board.neighbours(board.grid.index(number), DIGGABLE):
        if board.layout.truth[index] != BOMB and board.cells[index] in DIGGABLE:
            board.open(index)
    return board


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
            for near in self._grid.around(index):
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
        hidden = [at for at in (index, *self._grid.around(index)) if cells[at] == HIDDEN]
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
            start + at
            for start, delta in self._board.take_patches()
            for at, byte in enumerate(delta)
            if byte
        }
        for index in changed.union(*map(self._grid.around, changed)):
            if self._truth[index] not in (BLANK, BOMB, EDGE):
                self._offer(index)

    def _chord_while_it_pays(self) -> None:
        board = self._board
        while self._best:
            loss, _, index = heapq.heappop(self._best)
            if self._gain(index) != -loss:
                continue
            self._clicks += self._clicks_to_chord(index)
            for at in (index, *self._grid.around(index)):
                if board.cells[at] != HIDDEN:
                    continue
                if self._truth[at] == BOMB:
                    self._clicks += 1
                    board.put(at, FLAG)
                else:
                    board.open(at)
            self._offer_what_changed()
