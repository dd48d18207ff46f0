"""How many keys it takes to clear no-guess expert boards.

One model player is given each set of controls in turn. It makes no mistakes, and sees all that is
provable. Of the actions that its controls allow, it always takes the one that does the most for
each key. It plays each board with and without flags, and the better game counts.

The basic controls are a typed cell for each move, or the arrow keys. They are compared with the
short cuts in one run, on the real game.
"""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness import new_game, report

from sweeper.engine.cells.grid import DIGGABLE, EDGE, FLAG, NUMBERS, OPEN, Cell
from sweeper.engine.levels import LEVELS
from sweeper.engine.moves import typed
from sweeper.session.game.play import Play
from sweeper.session.options import Options
from sweeper.solver.analysis import analyse
from sweeper.ui.drivers.vi import frontier_cells, jumped, open_numbers, vi_motion

SEEDS = range(20)

_FLAG_WORTHS = 0, 0.7  # What a flag is worth beside a cell dug. At 0 the player sets none.
_LONGEST_RUN = 6  # A person does not plan further along a row.


class Action(NamedTuple):
    letter: str  # Its command, for the basic controls. Flagging round a number has none.
    cell: Cell
    digs: int
    flags: int


class Choice(NamedTuple):
    keys: int
    action: Action
    line: str = ""  # What is sent to the game, if not the action's own letter and cell.
    route: object = None  # How the cursor got there.


#: Given the last choice, all that the player could do next.
Controls = Callable[[Play, Choice], Iterator[Choice]]


def _actions(play: Play) -> Iterator[Action]:
    board, grid = play.game.board, play.game.grid
    analysis = analyse(play.game.position())
    for letter, is_bomb in ("D", False), ("F", True):
        for index in analysis.certain(is_bomb):
            if board.cells[index] in DIGGABLE:
                yield Action(letter, grid.cell(index), not is_bomb, is_bomb)
    for index in open_numbers(grid, board.cells):
        hidden = len(board.neighbours(index, DIGGABLE))
        need = OPEN.index(board.cells[index]) - board.bombs_marked(index)
        if need in (0, hidden):
            yield Action("" if need else "C", grid.cell(index), hidden - need, need)


def typed_basic(play: Play, last: Choice) -> Iterator[Choice]:
    """A bare cell digs. ``f`` and ``c`` need no space, and one serves a line of cells."""
    for action in _actions(play):
        if action.letter:
            new_letter = action.letter not in ("D", last.action.letter)
            yield Choice(len(typed(action.cell)) + 1 + new_letter, action)


def typed_with_short_cuts(play: Play, last: Choice) -> Iterator[Choice]:
    """A bare number chords or flags round itself, and a run such as ``3 4-7`` is one cell more."""
    actions = list(_actions(play))
    safe = {play.game.grid.index(action.cell) for action in actions if action.letter == "D"}
    for action in actions:
        new_letter = action.letter == "F" != last.action.letter
        yield Choice(len(typed(action.cell)) + 1 + new_letter, action)
        if action.letter != "F":
            yield from _runs(play, action.cell, safe)


def _runs(play: Play, first: Cell, safe: set[int]) -> Iterator[Choice]:
    """Each run from ``first`` that the player can see to be right, without knowing new numbers."""
    grid, cells = play.game.grid, play.game.board.cells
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


def arrows(play: Play, last: Choice) -> Iterator[Choice]:
    row, col = last.action.cell
    for action in _actions(play):
        if action.letter:
            yield Choice(abs(action.cell[0] - row) + abs(action.cell[1] - col) + 1, action)


def vi_keys(play: Play, last: Choice) -> Iterator[Choice]:
    """At most one jump, then counted steps, then a key to act. Or ``.`` to do all that again."""
    grid, cells, here = play.game.grid, play.game.board.cells, last.action.cell
    starts = {("", 0): here}
    starts |= {(key, 1): vi_motion(key, None, grid, cells, here) for key in "0$G"}
    for key, stops in ("w", frontier_cells(grid, cells)), ("e", open_numbers(grid, cells)):
        starts |= {
            (key, count): jumped(grid, here, stops, count) for count in (1, -1, 2, -2, 3, -3)
        }

    def keys(count: int) -> int:
        return min(abs(count), len(str(abs(count))) + 1)

    for action in _actions(play):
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
    play = new_game(Options(no_guess=True), LEVELS["expert"], seed, at_terminal=True)
    play.sitting.answer("")  # Enter opens the board.
    last, total = Choice(0, Action("D", play.focus, 0, 0)), 1
    while play.game.playing:
        last = max(
            controls(play, last),
            key=lambda choice: (
                (choice.action.digs + flag_worth * choice.action.flags) / choice.keys
            ),
        )
        total += last.keys
        reply = play.sitting.answer(last.line or f"{last.action.letter} {typed(last.action.cell)}")
        assert reply.picture, reply.error  # A flood may cut a run short.
    assert play.game.standing.state == "won"
    return total


def keystrokes() -> None:
    def mean(controls: Controls) -> float:
        return statistics.mean(
            min(count_keys(controls, seed, worth) for worth in _FLAG_WORTHS) for seed in SEEDS
        )

    for name, basic, quick in (
        ("typed", typed_basic, typed_with_short_cuts),
        ("vi", arrows, vi_keys),
    ):
        many, few = mean(basic), mean(quick)
        what = f"Keys to clear expert, {name}: {few:.0f} against the basic {many:.0f}"
        report(what, few / many, "at most 0.67")
