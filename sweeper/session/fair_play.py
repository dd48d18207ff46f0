"""The arbiter that a game of fair or cruel play is given.

It joins the coach, which may not know of layouts, to the engine, which may not know of the coach.
"""

from __future__ import annotations

from sweeper.coach.arbiter import new_bombs
from sweeper.engine.cells.grid import BOMB, Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.state import Ruling
from sweeper.engine.position import Position
from sweeper.engine.rng import Roll


def arbiter(seen: Position, shown: Position, cell: Cell, is_bomb: bool, roll: Roll) -> Ruling:
    bombs = new_bombs(seen, shown, cell, is_bomb, roll)
    if not isinstance(bombs, list):
        return bombs
    plan = bytearray(seen.grid.hidden)
    for index in bombs:
        plan[index] = BOMB
    return Layout.from_plan(seen.grid, plan)
