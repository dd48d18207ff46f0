"""Fair and cruel play in a sitting: the arbiter that a game is given, and what is said of it."""

from __future__ import annotations

from sweeper.engine.cells.grid import BOMB, Cell, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.state import GameState, Ruling
from sweeper.engine.position import Position
from sweeper.engine.rng import Roll
from sweeper.text import listed

_MOST_NAMED = 8


def arbiter(seen: Position, shown: Position, cell: Cell, is_bomb: bool, roll: Roll) -> Ruling:
    from sweeper.coach.arbiter import new_bombs

    bombs = new_bombs(seen, shown, cell, is_bomb, roll)
    if not isinstance(bombs, list):
        return bombs
    plan = bytearray(seen.grid.hidden)
    for index in bombs:
        plan[index] = BOMB
    return Layout.from_plan(seen.grid, plan)


def interventions(game: GameState) -> list[str]:
    """Where the game stepped in, for when it is over."""
    sentences = []
    for to_bomb, words in (
        (False, "Fair play moved a bomb from under {}."),
        (True, "Cruel play put a bomb under {}."),
    ):
        names = [label(cell) for cell in game.redrawn if game.board.layout.is_bomb(cell) == to_bomb]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
        sentences += [words.format(listed(names))] if names else []
    return sentences or ["No bomb had to be moved."]
