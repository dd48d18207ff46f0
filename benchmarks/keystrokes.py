"""How many keys it takes to clear no-guess expert boards.

One model player is given each set of controls in turn. It makes no mistakes, and sees all that is
provable. Of the actions that its controls allow, it always takes the one that does the most for
each key. It plays each board with and without flags, and the better game counts.

"Before" is the basic controls: a typed cell for each move, or the arrow keys. Both sets are
compared in one run, on the real dispatcher.
"""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness import report

from sweeper.engine.cells.grid import DIGGABLE, EDGE, FLAG, NUMBERS, OPEN, Cell
from sweeper.engine.moves import typed
from sweeper.engine.rules import LEVELS
from sweeper.session.dispatch import dispatch
from sweeper.session.options import Options
from sweeper.session.session import Session
from sweeper.solver.analysis import analyse
from sweeper.ui.terminal.cursor import frontier_cells, jumped, open_numbers, vi_motion

SEEDS = range(20)

_FLAG_WORTHS = 0, 0.7  # What a flag is worth beside a cell dug. At 0 the player sets none.
_LONGEST_RUN = 6  # A person does not plan further along a row.


class Action(NamedTuple):
    letter: str  # The command that the old controls need for it. Flagging round a number has none.
    cell: Cell
    digs: int
    flags: int


class Choice(NamedTuple):
    keys: int
    action: Action
    line: str = ""  # What is sent to the game, if not the action's own letter and cell.
    route: object = None  # How the cursor got there.


#: Given the last choice, all that the player could do next.
Controls = Callable[[Session, Choice], Iterator[Choice]]


def _actions(session: Session) -> Iterator[Action]:
    board, grid = session.game.board, session.game.grid
    analysis = analyse(session.game.position())
    for letter, is_bomb in ("D", False), ("F", True):
        for index in analysis.certain(is_bomb):
            if board.cells[index] in DIGGABLE:
                yield Action(letter, grid.cell(index), not is_bomb, is_bomb)
    for index in open_numbers(grid, board.cells):
        hidden = len(board.neighbours(index, DIGGABLE))
        need = OPEN.index(board.cells[index]) - board.bombs_marked(index)
        if need in (0, hidden):
            yield Action("" if need else "C", grid.cell(index), hidden - need, need)


def typed_before(session: Session, last: Choice) -> Iterator[Choice]:
    """A bare cell digs. ``f`` and ``c`` need no space, and one serves a line of cells."""
    for action in _actions(session):
        if action.letter:
            new_letter = action.letter not in ("D", last.action.letter)
            yield Choice(len(typed(action.cell)) + 1 + new_letter, action)


def typed_after(session: Session, last: Choice) -> Iterator[Choice]:
    """A bare number chords or flags round itself, and a run such as ``3 4-7`` is one cell more."""
    actions = list(_actions(session))
    safe = {session.game.grid.index(action.cell) for action in actions if action.letter == "D"}
    for action in actions:
        new_letter = action.letter == "F" != last.action.letter
        yield Choice(len(typed(action.cell)) + 1 + new_letter, action)
        if action.letter != "F":
            yield from _runs(session, action.cell, safe)


def _runs(session: Session, first: Cell, safe: set[int]) -> Iterator[Choice]:
    """Each run from ``first`` that the player can see to be right, without knowing new numbers."""
    grid, cells = session.game.grid, session.game.board.cells
    for step in 1, -1, grid.stride, -grid.stride:
        dug, flagged, index = set(), set(), grid.index(first)
        for length in range(_LONGEST_RUN):
            if cells[index] == EDGE or index in dug:  # Its number is not known yet.
                break
            if cells[index] in NUMBERS:
                near = [index + offset for offset in grid.offsets]
                hidden = {at for at in near if cells[at] in DIGGABLE} - dug - flagged
                flags = sum(cells[at] == FLAG or at in flagged for at in near)
                need = OPEN.index(cells[index]) - flags
                if need not in (0, len(hidden)):
                    break
                (flagged if need else dug).update(hidden)
            elif cells[index] in DIGGABLE and index not in flagged:
                if index not in safe:
                    break
                dug.add(index)
            if length:
                (row, col), end = first, grid.cell(index)
                line = f"{row + 1} {col + 1}-{end[1] + 1}"
                line = line if end[0] == row else f"{row + 1}-{end[0] + 1} {col + 1}"
                yield Choice(len(line) + 1, Action("", end, len(dug), len(flagged)), line)
            index += step


def arrows_before(session: Session, last: Choice) -> Iterator[Choice]:
    row, col = last.action.cell
    for action in _actions(session):
        if action.letter:
            yield Choice(abs(action.cell[0] - row) + abs(action.cell[1] - col) + 1, action)


def vi_after(session: Session, last: Choice) -> Iterator[Choice]:
    """At most one jump, then counted steps, then a key to act. Or ``.`` to do all that again."""
    grid, cells, here = session.game.grid, session.game.board.cells, last.action.cell
    starts = {("", 0): here}
    starts |= {(key, 1): vi_motion(key, None, grid, cells, here) for key in "0$G"}
    for key, stops in ("w", frontier_cells(grid, cells)), ("e", open_numbers(grid, cells)):
        starts |= {
            (key, count): jumped(grid, here, stops, count) for count in (1, -1, 2, -2, 3, -3)
        }

    def keys(count: int) -> int:
        return min(abs(count), len(str(abs(count))) + 1)

    for action in _actions(session):
        routes = [
            (jump, action.cell[0] - row, action.cell[1] - col, action.letter == "F")
            for jump, (row, col) in starts.items()
        ]
        costs = [keys(route[0][1]) + keys(route[1]) + keys(route[2]) + 1 for route in routes]
        cost, route = (
            (1, last.route) if last.route in routes else min(zip(costs, routes, strict=True))
        )
        yield Choice(cost, action, route=route)


def count_keys(controls: Controls, seed: int, flag_worth: float) -> int:
    session = Session(Options(no_guess=True), interactive=True)
    session.start(session.options.deal(LEVELS["expert"], seed))
    last, total = Choice(0, Action("D", session.focus, 0, 0)), 0
    while session.game.playing:
        last = max(
            controls(session, last),
            key=lambda choice: (
                (choice.action.digs + flag_worth * choice.action.flags) / choice.keys
            ),
        )
        total += last.keys
        reply = dispatch(session, last.line or f"{last.action.letter} {typed(last.action.cell)}")
        assert reply.ok or reply.turn, reply.error  # A flood may cut a run short.
    assert session.game.standing.state == "won"
    return total


def keystrokes() -> None:
    def mean(controls: Controls) -> float:
        return statistics.mean(
            min(count_keys(controls, seed, worth) for worth in _FLAG_WORTHS) for seed in SEEDS
        )

    for name, old, new in ("typed", typed_before, typed_after), ("vi", arrows_before, vi_after):
        before, after = mean(old), mean(new)
        what = f"Keys to clear expert, {name}: {after:.0f} against {before:.0f} before"
        report(what, after / before, "at most 0.67")
