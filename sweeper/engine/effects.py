"""The mystery effects: when one is offered, and what each does."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sweeper.engine import dice
from sweeper.engine.board import Board
from sweeper.engine.grid import BOMB, CLOSED, DIGGABLE
from sweeper.engine.regions import work_left
from sweeper.engine.standing import Standing
from sweeper.engine.turn import EFFECTS, Effect

TIME_STEP = 30
SPARE_DIGS = 2

#: After one of these the player knows something of the layout, so no bomb may move.
TELLING = ("reveal", "limit")

# A closed cell or a dig limit could force a guess.
_NO_GUESS_EFFECTS = tuple(effect for effect in EFFECTS if effect not in ("close", "limit"))

#: Given indexes and a test, picks one that passes it, or None.
Picker = Callable[[Sequence[int], Callable[[int], bool]], "int | None"]


def draw_offer(seed: int, dug: int, no_guess: bool) -> Effect | None:
    roll = dice.stream(seed, dice.OFFER, dug)
    if roll() < 0.5:
        return None
    effects = _NO_GUESS_EFFECTS if no_guess else EFFECTS
    return effects[int(roll() * len(effects))]


def apply_effect(
    effect: Effect, board: Board, standing: Standing, *, elapsed: int, flood: bool, pick: Picker
) -> bool:
    """Apply ``effect``, and say whether it had anything to act on."""
    match effect:
        case "life":
            standing.lives += 1
        case "sweep":
            standing.sweeps += 1
        case "immunity":
            if standing.immunity:
                return False
            standing.immunity = True
        case "add-time" | "cut-time":
            if standing.deadline is None:
                return False
            step = 1000 * (TIME_STEP if effect == "add-time" else -TIME_STEP)
            standing.deadline = max(elapsed, standing.deadline + step)
        case "limit":
            digs = _fewest_digs(board, flood) + SPARE_DIGS
            if standing.digs_left is not None and standing.digs_left <= digs:
                return False
            standing.digs_left = digs
        case "reveal" | "close":
            pool = board.layout.bomb_indexes if effect == "reveal" else range(board.grid.size)
            index = pick(pool, lambda at: board.cells[at] in DIGGABLE)
            if index is None:
                return False
            board.put(index, BOMB if effect == "reveal" else CLOSED)
    return True


def _fewest_digs(board: Board, flood: bool) -> int:
    return work_left(board.grid, board.layout.truth, board.cells).digs if flood else board.safe_left
