"""Why a move cannot be made, and what to type instead."""

from __future__ import annotations

from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import (
    BOMB,
    CLOSED,
    DETONATED,
    DIGGABLE,
    FLAG,
    HIDDEN,
    NUMBERS,
    OPEN,
    QUESTION,
    Cell,
    Grid,
    label,
)
from sweeper.engine.moves import Action, IllegalMoveError, Move, typed
from sweeper.engine.play.turn import Standing
from sweeper.text import plural

NEW_GAME_ADVICE = " R starts a new one."

_OUT_OF_PLAY = {
    CLOSED: "is closed for good",
    BOMB: "is a shown bomb",
    DETONATED: "is a bomb that has gone off",
}

# For each action, the covered faces that it refuses.
_MARK_PROBLEMS = {
    ("dig", FLAG): "{at} has a flag. UF {cell} removes it, and then you can dig.",
    ("flag", FLAG): "{at} already has a flag. UF {cell} removes it.",
    ("unflag", HIDDEN): "{at} has no flag. F {cell} sets one.",
    ("unflag", QUESTION): "{at} has a question mark, not a flag. UQ {cell} removes it.",
    ("question", QUESTION): "{at} already has a question mark. UQ {cell} removes it.",
    ("unquestion", HIDDEN): "{at} has no question mark. Q {cell} sets one.",
    ("unquestion", FLAG): "{at} has a flag, not a question mark. UF {cell} removes it.",
}


def check_on_board(grid: Grid, cell: Cell) -> None:
    if cell not in grid:
        raise IllegalMoveError(
            f"{label(cell)} is off the board: rows run from 1 to {grid.height}, "
            f"columns from 1 to {grid.width}."
        )


def check_playing(standing: Standing) -> None:
    if standing.state != "playing":
        raise IllegalMoveError(f"The game is over.{NEW_GAME_ADVICE}")


def check_move(move: Move, board: LiveBoard, standing: Standing) -> Index:
    """The index of the move's cell. It raises :class:`IllegalMoveError` unless it can be made."""
    grid, (row, col) = board.grid, move.cell
    if standing.state != "playing" or row >= grid.height or col >= grid.width:
        check_playing(standing)
        check_on_board(grid, move.cell)
    index = grid.index(move.cell)
    if board.cells[index] == HIDDEN and move.action in ("dig", "flag") and standing.digs_left != 0:
        return index  # As nearly every move does.
    if problem := _problem(move.action, index, board, standing):
        raise IllegalMoveError(problem.format(at=label(move.cell), cell=typed(move.cell)))
    return index


def _problem(action: Action, index: Index, board: LiveBoard, standing: Standing) -> str | None:
    """In its words, ``{at}`` is the cell as messages name it, and ``{cell}`` as it is typed."""
    face = board.cells[index]
    if action == "sweep" and not standing.sweeps:
        return "You have no bombsweep: a mystery effect can bring one. D {cell} digs."
    if action in ("dig", "chord") and standing.digs_left == 0:
        if standing.sweeps:
            return "No digs are left. S ROW COL spends your bombsweep."
        return "No digs are left. F ROW COL can still flag the bombs."
    if face in _OUT_OF_PLAY:
        return f"{{at}} {_OUT_OF_PLAY[face]}. Choose a hidden cell."
    if action == "chord":
        return _chord_problem(board, index)
    if face in OPEN:
        if action == "dig" and face in NUMBERS and board.neighbours(index, DIGGABLE):
            return "{at} is already open. Once its bombs are flagged, C {cell} digs around it."
        return "{at} is already open. Choose a hidden cell."
    return _MARK_PROBLEMS.get((action, face))


def _chord_problem(board: LiveBoard, index: Index) -> str | None:
    face = board.cells[index]
    if face not in OPEN:
        return "A chord needs an open number, and {at} is not open. D {cell} digs it."
    number, marked = OPEN.index(face), board.bombs_marked(index)
    if marked != number:
        remedy = "F ROW COL sets a flag" if marked < number else "UF ROW COL removes a flag"
        return (
            f"{{at}} touches {plural(number, 'bomb')}, but has {marked} marked around it. {remedy}."
        )
    if not board.neighbours(index, DIGGABLE):
        return "Nothing is left to dig around {at}. Choose another number."
    return None
