"""Our bots and the arena, as Python programs use them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import SupportsIndex

from sweeper.api.board import checked_seed, checked_size
from sweeper.api.game import checked_level
from sweeper.arena import bots
from sweeper.arena.entrants import Run, entrant_for, play_here
from sweeper.arena.match import BoardSpec, BotError
from sweeper.arena.score import Score
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Grade
from sweeper.engine.rules import FirstDig, Rules
from sweeper.engine.topology import topology_of
from sweeper.engine.view import View, position_of
from sweeper.solver.analysis import analyse
from sweeper.text import InputError, as_int


def fast_bot(view: View) -> list[Cell]:
    """Cells that are sure to be safe, or else the one with the lowest chance of a bomb."""
    return _diggable(view, bots.fast)


def strong_bot(view: View) -> list[Cell]:
    """Cells that are sure to be safe, or else the guess most likely to win."""
    return _diggable(view, bots.strong)


def _diggable(view: View, bot: Callable[[View], list[Cell]]) -> list[Cell]:
    """The arena's bots never meet a flag or a closed cell, but these may."""
    cells = bot(view)
    if diggable := [cell for cell in cells if view[cell] in "#?"]:
        return diggable
    if not cells:
        return []
    chances = analyse(position_of(view)).rows()
    return sorted(view.hidden(), key=lambda cell: chances[cell[0]][cell[1]])[:1]


@dataclass(frozen=True)
class BenchResult:
    """What :func:`bench` returns. The fields mean what the keys of ``bench --json`` do."""

    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    guesses: int
    losses: Mapping[str, int]
    forfeits: int
    lost_seeds: tuple[int, ...] = field(repr=False)  # All of them.
    faults: Mapping[int, str] = field(repr=False)  # The cause of each forfeit, by its seed.


def bench(
    bot: Callable[..., object],
    board: str | tuple[SupportsIndex, SupportsIndex, SupportsIndex],
    *,
    games: SupportsIndex = 1000,
    seed: SupportsIndex = 0,
    first_dig: FirstDig = "safe",
    no_guess: bool = False,
    grade: Grade | None = None,
    grid: str = "square",
    wrap: bool = False,
) -> BenchResult:
    """Play the games of ``sweeper bench`` in this process, with a function or a class.

    ``board`` is a level's name, or ``(width, height, bombs)``. There is no time limit, and an
    exception in the bot is raised here.
    """
    if not isinstance(count := as_int(games), int) or count < 1:
        raise InputError(f"The games must be a whole number from 1, not {games!r}.")
    topology = topology_of(grid, wrap)
    size = checked_level(board, topology)[:3] if isinstance(board, str) else board
    if not isinstance(size, Sequence) or len(size) != 3:
        raise InputError(f"The board must be a level or (width, height, bombs), not {board!r}.")
    cells, bombs = checked_size(size[0], size[1], size[2], topology)
    protection = Rules(first_dig=first_dig).first_dig
    spec = BoardSpec.checked(cells, bombs, protection, no_guess, grade)
    score = Score("")
    lost: list[int] = []
    faults: dict[int, str] = {}
    try:
        with closing(play_here([entrant_for(bot)], Run(spec, checked_seed(seed), count))) as played:
            for number, (outcome,) in played:
                score.add(number, outcome)
                if not outcome.won:
                    lost.append(number)
                if outcome.fault:
                    faults[number] = outcome.fault
    except BotError as error:
        raise error.__cause__ or error from None
    return BenchResult(
        score.games,
        score.wins,
        score.rate,
        score.interval,
        score.guesses,
        dict(score.losses.items()),
        score.forfeits,
        tuple(lost),
        faults,
    )
