"""The clicks of a game that could have been spared, and about how long they took."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sweeper.coach.running_judge import RunningJudge
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, COVERED, DIGGABLE, NUMBERS, OPEN, Cell
from sweeper.engine.play.clicks import Click
from sweeper.engine.play.state import GameState
from sweeper.training.pattern_costs import median
from sweeper.training.timing import TimedMove, is_long

WasteKind = Literal["spare-flag", "empty-chord", "empty-click", "chord-cheaper"]


class Waste(NamedTuple):
    kind: WasteKind
    cells: list[Cell]  # One for each such click, unless it was off the board.
    clicks: int  # That could have been spared.
    seconds: float


def empty_clicks(clicks: Sequence[Click], moves: Sequence[TimedMove], usual: float) -> list[Waste]:
    """Those that did nothing.

    Players make many of them for free, as the pointer travels or while they are stuck. So they are
    charged only for as much as the move after them was slower than usual, short of a long pause.
    """
    times = [one.time for one in moves]
    before_move: dict[int, list[Click]] = {}
    for click in clicks:
        if not click.move:
            before_move.setdefault(bisect_left(times, click.time / 1000), []).append(click)
    clean = [one.thinking for at, one in enumerate(moves) if at not in before_move]
    usual_thinking = median(clean or [one.thinking for one in moves])
    found: dict[WasteKind, list[tuple[Cell | None, float]]] = {"empty-chord": [], "empty-click": []}
    for at, some in before_move.items():
        is_charged = at < len(moves) and not is_long(moves[at].pause, usual)
        lost = max(moves[at].thinking - usual_thinking, 0) if is_charged else 0
        for click in some:
            kind: WasteKind = "empty-chord" if click.kind == "chord" else "empty-click"
            found[kind].append((click.cell, min(lost / len(some), usual)))
    return [
        Waste(kind, [cell for cell, _ in some if cell], len(some), sum(lost for _, lost in some))
        for kind, some in found.items()
        if some
    ]


def spare_flags(game: GameState, clicks: Sequence[Click], usual: float) -> list[Waste]:
    """Those that served no chord. Each is charged its own time, up to the ``usual`` for a move."""
    places = _places_of_spare_flags(game, clicks)
    seconds = sum(min((clicks[at].time - clicks[at - 1].time) / 1000, usual) for at in places if at)
    cells = [cell for at in places if (cell := clicks[at].cell)]
    return [Waste("spare-flag", cells, len(places), seconds)] if places else []


def _places_of_spare_flags(game: GameState, clicks: Sequence[Click]) -> list[int]:
    if game.standing.reason == "flagged":  # They all served the win.
        return []
    grid, board = game.grid, game.board
    unused: dict[Cell, int] = {}
    removed = []
    for at, (_, kind, _, move) in enumerate(clicks):
        if move and move.action == "flag":
            unused[move.cell] = at
        elif move and kind == "mark" and move.cell in unused:
            removed.append(unused.pop(move.cell))
        elif move and kind == "chord":
            for cell in grid.neighbours(move.cell):
                unused.pop(cell, None)

    def could_still_serve(flag: Cell) -> bool:
        """Had the game gone on, a number beside it might have been chorded."""
        return any(
            board.cells[near] in COVERED and board.layout.truth[near] != BOMB
            for number in board.neighbours(grid.index(flag), OPEN + COVERED)
            for near in [number, *board.neighbours(number, COVERED)]
        )

    return sorted([*removed, *(at for cell, at in unused.items() if not could_still_serve(cell))])


class CheaperChords:
    """Finds the digs that one chord, with the flags that it needs, would have made in fewer clicks.

    Ask it about each dig in turn. A chord counts only if its bombs could be proved by then.
    """

    def __init__(self, clicks: Sequence[Click]) -> None:
        self._dug = {move.cell for _, _, _, move in clicks if move and move.action == "dig"}
        self._cells: list[Cell] = []
        self._saved = 0

    def consider(self, cell: Cell, board: LiveBoard, judge: RunningJudge) -> None:
        if cell not in self._dug:
            return
        grid, truth, best_saving, best_digs = board.grid, board.layout.truth, 0, []
        for number in board.neighbours(grid.index(cell), NUMBERS):
            safe = (at for at in board.neighbours(number, DIGGABLE) if truth[at] != BOMB)
            digs = [near for near in map(grid.cell, safe) if near in self._dug]
            flags = OPEN.index(board.cells[number]) - board.bombs_marked(number)
            saving = len(digs) - flags - 1
            if saving > best_saving and judge.proves_chord(number):
                best_saving, best_digs = saving, digs
        self._saved += best_saving
        self._cells += best_digs
        self._dug -= {cell, *best_digs}

    def found(self, usual: float) -> list[Waste]:
        waste = Waste("chord-cheaper", self._cells, self._saved, self._saved * usual)
        return [waste] if self._saved else []
