"""The mystery effects: what each does, and when one is offered.

To add an effect, write its function and give it an entry in ``EFFECTS``. ``EFFECT NAME``, help,
completion and saves then know it. To have it *offered*, name it in the ``effect_pool`` of a new
rule set or option, in :mod:`sweeper.engine.rules`. Never add it to a released pool: an offer is
drawn by its place in the pool, so every seed would give another game.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sweeper.engine import rng
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, CLOSED, DIGGABLE
from sweeper.engine.cells.layout import Bbbv
from sweeper.engine.play.turn import Standing
from sweeper.engine.rules import EffectName

TIME_STEP = 30
SPARE_DIGS = 2


class Context(NamedTuple):
    """What an effect may read and change. Undo takes back changes to the board and standing."""

    board: LiveBoard
    standing: Standing
    elapsed: int  # Milliseconds.
    flood: bool
    #: ``pick(cells, test)`` returns a random cell that passes the test, or None. Call it at most
    #: once, since the log holds one target for each turn.
    pick: Callable[[Sequence[Index], Callable[[Index], bool]], Index | None]


class Effect(NamedTuple):
    #: Applies the effect, and returns whether it had anything to act on.
    act: Callable[[Context], bool]
    #: What it does, for `HELP EFFECTS`.
    summary: str
    #: What the player is told. ``{target}`` is the cell picked, and ``{digs}`` the digs left.
    done: str
    #: What the player is told if it had nothing to act on.
    idle: str = ""
    #: The player learns something of the layout, so the first dig may no longer move a bomb.
    tells_layout: bool = False
    #: It could force a guess, so it is not offered on a no-guess board.
    may_force_guess: bool = False


def _add_life(context: Context) -> bool:
    context.standing.lives += 1
    return True


def _add_sweep(context: Context) -> bool:
    context.standing.sweeps += 1
    return True


def _give_immunity(context: Context) -> bool:
    was_immune, context.standing.immunity = context.standing.immunity, True
    return not was_immune


def _move_deadline(seconds: int, context: Context) -> bool:
    standing = context.standing
    if standing.deadline is None:
        return False
    standing.deadline = max(context.elapsed, standing.deadline + 1000 * seconds)
    return True


def _limit_digs(context: Context) -> bool:
    board, standing = context.board, context.standing
    fewest = Bbbv(board.layout, board.cells).digs if context.flood else board.safe_left
    if standing.digs_left is not None and standing.digs_left <= fewest + SPARE_DIGS:
        return False
    standing.digs_left = fewest + SPARE_DIGS
    return True


def _reveal_bomb(context: Context) -> bool:
    return _change_one_hidden_cell(context, context.board.layout.bomb_indexes, BOMB)


def _close_cell(context: Context) -> bool:
    return _change_one_hidden_cell(context, range(context.board.grid.size), CLOSED)


def _change_one_hidden_cell(context: Context, among: Sequence[Index], face: int) -> bool:
    board = context.board
    index = context.pick(among, lambda at: board.cells[at] in DIGGABLE)
    if index is not None:
        board.put(index, face)
    return index is not None


EFFECTS: dict[EffectName, Effect] = {
    "reveal": Effect(
        _reveal_bomb,
        "a hidden bomb is shown",
        "there is a bomb at {target}",
        "there is no hidden, unflagged bomb to show",
        tells_layout=True,
    ),
    "life": Effect(_add_life, "one more life", "one more life"),
    "add-time": Effect(
        partial(_move_deadline, TIME_STEP),
        f"{TIME_STEP} seconds more",
        f"{TIME_STEP} seconds more",
        "there is no time limit to add to",
    ),
    "sweep": Effect(
        _add_sweep,
        "S ROW COL once uncovers a cell and its neighbours, safely",
        "a bombsweep. S ROW COL safely uncovers a cell and its neighbours",
    ),
    "immunity": Effect(
        _give_immunity,
        "the next dig cannot detonate",
        "your next dig cannot detonate",
        "your next dig is already immune",
    ),
    "limit": Effect(
        _limit_digs,
        f"digs are limited to the fewest that win, plus {SPARE_DIGS}",
        "only {digs} left",
        "your digs are already limited to {digs}",
        tells_layout=True,
        may_force_guess=True,
    ),
    "close": Effect(
        _close_cell,
        "a hidden cell is closed for good",
        "{target} is closed for good",
        "there is no hidden, unflagged cell to close",
        may_force_guess=True,
    ),
    "cut-time": Effect(
        partial(_move_deadline, -TIME_STEP),
        f"{TIME_STEP} seconds less",
        f"{TIME_STEP} seconds less",
        "there is no time limit to cut",
    ),
}


def draw_offer(
    pool: Sequence[EffectName], seed: int, dug: Index, no_guess: bool
) -> EffectName | None:
    """Half of the time, one effect of ``pool``. The same seed and cell always draw the same."""
    roll = rng.stream(seed, rng.OFFER, dug)
    if roll() < 0.5:
        return None
    if no_guess:
        pool = [name for name in pool if not EFFECTS[name].may_force_guess]
    return pool[int(roll() * len(pool))] if pool else None
