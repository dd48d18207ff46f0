"""Lines of moves, such as ``d 6 6 f 1 3-5``: parsing them, and what a bare cell does."""

from __future__ import annotations

import re
from itertools import product
from typing import NamedTuple

from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import (
    DIGGABLE,
    FLAG,
    KNOWN_BOMBS,
    NUMBERS,
    OPEN,
    QUESTION,
    UNKNOWN,
    Cell,
    Grid,
)
from sweeper.engine.moves import (
    ACTION_WORDS,
    PUNCTUATION,
    Action,
    MalformedMoveError,
    Move,
    no_column,
    parse_numbers,
)
from sweeper.engine.play.legality import check_on_board
from sweeper.session.arguments import Aim, Argument
from sweeper.session.session import Session
from sweeper.text import quoted

# An action's word, unless it is part of a longer word. A slip such as `3d4` is not taken for one.
_ACTION_WORD = re.compile(rf"(?<![^\s,)\]])({'|'.join(ACTION_WORDS)})(?![a-z])", re.I | re.A)

_MOST_CELLS = 100_000  # More than the longest line could name without runs.
_OPEN_RUN = re.compile("-(?![0-9])")
_RUN = re.compile(r"([0-9]+)-([0-9]*)")
# The faces that an action in a run is made on, where those are not just the ones that can be dug.
_WORK_FOR: dict[Action | None, bytes] = {
    "unflag": b"F",
    "question": b"#F",
    "unquestion": b"?",
    "chord": b"",
}


class Order(NamedTuple):
    action: Action | None  # None for a bare cell.
    cell: Cell
    in_run: bool = False


def _spans(text: str) -> list[tuple[int, int | None]]:
    """Each row or column that is typed, from 0, with the last of its run if it has one.

    >>> _spans("(3, 4-7)")
    [(2, None), (3, 6)]
    """
    spans: list[tuple[int, int | None]] = []
    for word in text.translate(PUNCTUATION).split():
        run = _RUN.fullmatch(word)
        first, *last = parse_numbers(" ".join(run.groups()) if run else word)
        spans.append((first, last[0] if last else None))
    return spans


def _through(first: int, last: int | None) -> range:
    last = first if last is None else last
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _orders(action: Action | None, text: str, grid: Grid) -> list[Order]:
    """The cells of ``text``. A row with no column after it is left out."""
    spans, orders = _spans(text), []
    for rows, cols in zip(spans[::2], spans[1::2], strict=False):
        if rows[1] is not None and cols[1] is not None:
            raise MalformedMoveError("A run goes along one row or one column: 3 4-7, or 3-6 4.")
        check_on_board(grid, (rows[0], cols[0]))
        check_on_board(grid, (_through(*rows)[-1], _through(*cols)[-1]))
        in_run = (rows[1], cols[1]) != (None, None)
        orders += [
            Order(action, cell, in_run) for cell in product(_through(*rows), _through(*cols))
        ]
        _check_count(orders)
    return orders


def _check_count(orders: list[Order]) -> None:
    if len(orders) > _MOST_CELLS:
        raise MalformedMoveError(f"A line may name at most {_MOST_CELLS:,} cells.")


class Orders(Argument[list[Order]]):
    """Cells for the ``first`` action, and then any more cell commands.

    >>> [order[:2] for order in Orders("dig").parse("6 6 f 1 3-2", "DIG", Grid(6, 6))]
    [('dig', (5, 5)), ('flag', (0, 2)), ('flag', (0, 1))]
    """

    usage = "ROW COL ..."
    takes_cell = True

    def __init__(self, first: Action | None) -> None:
        self._first = first

    def _parts(self, text: str) -> list[tuple[Action | None, str]]:
        """Each action, with the text of its cells."""
        own, *others = _ACTION_WORD.split(text)
        actions = [self._first, *(ACTION_WORDS[word.lower()] for word in others[::2])]
        return list(zip(actions, [own, *others[1::2]], strict=True))

    def parse(self, text: str, command: str, grid: Grid) -> list[Order]:
        parts, orders = self._parts(text), []
        for action, cells in parts:
            spans = _spans(cells)
            if len(spans) % 2:
                raise no_column(spans[-1][0])
            if _OPEN_RUN.search(cells):
                raise MalformedMoveError("A run needs both of its ends, as in 3 4-7.")
            if not spans and len(parts) > 1:
                raise MalformedMoveError(
                    f"{quoted(action or text)} has no cell. Each command on a line needs one, as "
                    "in D 6 6 F 1 3."
                )
            orders += _orders(action, cells, grid)
            _check_count(orders)
        return orders

    def aim(self, text: str, grid: Grid) -> Aim | None:
        parts = self._parts(text)
        cells = [order.cell for action, typed in parts for order in _orders(action, typed, grid)]
        action, spans = parts[-1][0], _spans(parts[-1][1])
        if len(spans) % 2:
            check_on_board(grid, (spans[-1][0], 0))
            return Aim(spans[-1][0], None, tuple(cells), action)
        return Aim(*cells[-1], tuple(cells[:-1]), action) if cells else None


def moves_for(session: Session, order: Order, asked: Action | None = None) -> list[Move]:
    """The moves that an order stands for, on the board as it is now.

    A bare cell answers the question that was ``asked``, or else acts in the mode, where it toggles
    a mark. At a terminal, a bare number does the obvious instead. A run passes over the cells that
    have nothing left to do.
    """
    board, mode = session.game.board, session.history.mode
    action, cell = order.action or asked, order.cell
    face = board.cells[board.grid.index(cell)]
    if order.in_run and _is_finished(board, cell, action, session.interactive):
        return []
    if action:
        return [Move(action, cell)]
    if session.interactive and face in NUMBERS:
        return obvious_moves(board, cell)
    if (mode, face) == ("flag", FLAG):
        return [Move("unflag", cell)]
    return [Move("unquestion" if (mode, face) == ("question", QUESTION) else mode, cell)]


def _is_finished(board: LiveBoard, cell: Cell, action: Action | None, interactive: bool) -> bool:
    index = board.grid.index(cell)
    face = board.cells[index]
    if face in NUMBERS and (action == "chord" or (action is None and interactive)):
        return not board.neighbours(index, DIGGABLE)
    return face not in _WORK_FOR.get(action, DIGGABLE)


def obvious_moves(board: LiveBoard, number: Cell) -> list[Move]:
    """Flags round a number whose hidden neighbours must all be bombs, or else a chord."""
    index = board.grid.index(number)
    hidden = board.neighbours(index, DIGGABLE)
    possible_bombs = len(board.neighbours(index, UNKNOWN + KNOWN_BOMBS))
    if hidden and possible_bombs == OPEN.index(board.cells[index]):
        return [Move("flag", board.grid.cell(at)) for at in hidden]
    return [Move("chord", number)]
