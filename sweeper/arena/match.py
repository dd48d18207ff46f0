"""One game between a bot and a board."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from sweeper.arena.bots import Bot, Digs
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.board import Board
from sweeper.engine.cells.grid import BOMB, HIDDEN, Cell, Grid, grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import Move
from sweeper.engine.rules import FirstDig
from sweeper.engine.view import View, position_of
from sweeper.solver.counting.deduce import Deductions
from sweeper.solver.estimate import analyse
from sweeper.text import printable


class BoardSpec(NamedTuple):
    """The kind of board that a run is played on."""

    width: int
    height: int
    bombs: int
    first_dig: FirstDig


class Outcome(NamedTuple):
    won: bool
    guesses: int = 0
    first: Cell | None = None  # The first dig, which may move bombs.
    fault: str | None = None  # Why the bot forfeited.
    timed_out: bool = False


class _Forfeit(Exception):
    pass


def play_game(bot: Bot, spec: BoardSpec, seed: int) -> Outcome:
    """Play under classic rules with no win by flags.

    A bot can only dig, so this works on the board directly, which is faster than a ``GameState``.
    """
    width, height, bombs, protection = spec
    grid = grid_of(width, height)
    board = Board(Layout.deal(grid, bombs, seed))
    cells = board.cells
    if bombs == grid.area:
        protection = "any"
    guesses, first = 0, None
    while not board.cleared:
        view = View(width, height, bombs, bytes(cells), protection)
        try:
            digs, unproved = _ask(bot, view, grid)
        except _Forfeit as forfeit:
            return Outcome(False, guesses, first, printable(str(forfeit))[:300])
        if first is None:
            first = grid.cell(digs[0])
            board.relocate(board.layout.make_room(first, protection, seed))
            if protection != "any":
                unproved.discard(digs[0])
            protection = "any"
        truth = board.layout.truth
        for index in digs:
            if cells[index] == HIDDEN:  # An earlier dig's flood may have opened it.
                if truth[index] == BOMB:
                    cleared = board.cleared
                    return Outcome(cleared, guesses + (not cleared), first)
                guesses += index in unproved
                board.open(index)
    return Outcome(True, guesses, first)


def _ask(bot: Bot, view: View, grid: Grid) -> tuple[list[Index], set[Index]]:
    """The indexes that the bot digs, and those among them that the position does not prove safe."""
    try:
        answer = bot(view)
        if isinstance(answer, Digs) and answer:
            digs = list(map(grid.index, answer))
            return digs, set(digs if answer.guess else ())
        items = _items(answer, grid)
    except (Exception, SystemExit) as error:
        raise _Forfeit(f"raised {describe_error(error)}") from None
    if not items:
        raise _Forfeit("returned no cell")
    position = position_of(view)
    cells = position.cells
    digs = [_index(item, grid, cells) for item in items]
    easy = grid.unpack(Deductions(grid, cells).step())
    unproved = {index for index in digs if not easy[index]}
    if unproved:
        unproved.difference_update(analyse(position).certain(bomb=False))
    return digs, unproved


def _items(answer: object, grid: Grid) -> list[Any]:
    """A bot's answer as a list of cells, though it may have given a single one."""
    if answer is None:
        return []
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return [answer]
    items = list(islice(answer, 9 * grid.area))  # Capped, since it may be an endless iterator.
    return (
        [tuple(items)]
        if items and hasattr(items[0], "__index__") and not hasattr(items[0], "__len__")
        else items
    )


def _index(item: Any, grid: Grid, cells: bytes) -> Index:
    if isinstance(item, Move) and item.action == "dig":
        item = item.cell
    try:
        row, col = map(operator.index, item)
    except (TypeError, ValueError):
        raise _Forfeit(f"returned {reprlib.repr(item)}, which is not a (row, col)") from None
    if (row, col) not in grid:
        raise _Forfeit(f"named {(row, col)}, which is off the board (cells count from 0)")
    if cells[grid.index((row, col))] != HIDDEN:
        raise _Forfeit(f"named {(row, col)}, which is already open")
    return grid.index((row, col))


def describe_error(error: BaseException) -> str:
    """An exception in one line, with the place where it was raised."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = f" ({trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno})" if trace else ""
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else place}"
