"""Which moves an order stands for, on the board as it is now."""

from __future__ import annotations

from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import DIGGABLE, FLAG, KNOWN_BOMBS, NUMBERS, OPEN, QUESTION, UNKNOWN
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.history import History
from sweeper.session.arguments import Order
from sweeper.session.sitting import Sitting

# The faces that an action in a run is made on, where those are not just the ones that can be dug.
_WORK_FOR: dict[Action | None, bytes] = {
    "unflag": b"F",
    "question": b"#F",
    "unquestion": b"?",
    "chord": b"",
}


def moves_for(sitting: Sitting, history: History, order: Order) -> list[Move]:
    """A bare cell acts in the mode, where it toggles a mark. At a terminal, a bare number chords
    or flags round itself instead. A run passes over the cells that have nothing left to do."""
    (action, cell, in_run), board, mode = order, history.game.board, history.mode
    index = board.grid.index(cell)
    face = board.cells[index]
    works_number = face in NUMBERS and (action == "chord" or (not action and sitting.at_terminal))
    if in_run and works_number and not board.neighbours(index, DIGGABLE):
        return []
    if in_run and not works_number and face not in _WORK_FOR.get(action, DIGGABLE):
        return []
    if action:
        return [Move(action, cell)]
    if works_number and sitting.settings.auto_flag and _has_only_bombs_left(board, index):
        return [Move("flag", board.grid.cell(at)) for at in board.neighbours(index, DIGGABLE)]
    if works_number:
        return [Move("chord", cell)]
    if (mode, face) == ("flag", FLAG):
        return [Move("unflag", cell)]
    return [Move("unquestion" if (mode, face) == ("question", QUESTION) else mode, cell)]


def _has_only_bombs_left(board: LiveBoard, number: int) -> bool:
    """Whether it has hidden neighbours, and they must all be bombs."""
    possible_bombs = len(board.neighbours(number, UNKNOWN + KNOWN_BOMBS))
    is_full = possible_bombs == OPEN.index(board.cells[number])
    return is_full and bool(board.neighbours(number, DIGGABLE))
