"""Hexagons, knights and wrapped edges: their speed, the solver's bound, and their levels."""

from __future__ import annotations

import statistics
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count, product

from harness import IMPORT_CLICK, Process, against_click, report, sweeper, timed

from sweeper import TooComplexError, View, bench, hint, probabilities
from sweeper.arena.bots import fast, strong
from sweeper.engine.cells.layout import GRADES, Layout
from sweeper.engine.levels import LEVELS, level_on
from sweeper.engine.topology import SQUARE, TOPOLOGIES, Topology
from sweeper.solver.analysis import count_component

_OTHERS = [topology for topology in TOPOLOGIES.values() if topology != SQUARE]


def grid_boards() -> None:
    for topology in _OTHERS:
        for option in "--no-guess", *(f"--grade {grade}" for grade in GRADES):
            command = f"generate expert {option}{topology.as_options()} --seed"
            ratios = [against_click(sweeper(f"{command} {seed}"), 1) for seed in range(11)]
            what = f"{topology}, {option}: median seed (slowest {max(ratios):.1f}x)"
            report(what, statistics.median(ratios), "at most 10" if "guess" in option else "")


def _games(topology: Topology, games: int) -> Iterator[list[tuple[View, bool]]]:
    """For each expert game of the strong bot: its views, and whether each needed a guess."""
    views: list[tuple[View, bool]] = []

    def watched(view: View) -> object:
        digs = strong(view)
        views.append((view, digs.guess))
        return digs

    for seed in range(games):
        bench(watched, "expert", games=1, seed=seed, **topology._asdict())
        yield views[:]
        views.clear()


def grid_hints() -> None:
    click = statistics.median(Process(IMPORT_CLICK)() for _ in range(11))
    for topology in _OTHERS:
        times = []
        for view in [view for game in _games(topology, 100) for view, guess in game if guess]:
            count_component.cache_clear()  # The bot has just counted it.
            times.append(timed(partial(hint, view)) / click)
        what = f"{topology}: median hint that needs a guess (slowest {max(times):.1f}x)"
        report(what, statistics.median(times), "at most 1")


def _is_counted(view: View) -> bool:
    with suppress(TooComplexError):
        return bool(probabilities(view))
    return False


def grid_bounds() -> None:
    """The bot needs exact odds only where it is stuck, but a player may ask at any move."""
    for topology in TOPOLOGIES.values():
        at_guess = anywhere = 0
        for game in _games(topology, 1000):
            met = [guess for view, guess in game if not _is_counted(view)]
            at_guess, anywhere = at_guess + any(met), anywhere + bool(met)
        what = f"{topology}: of 1,000 games, past the bound ({at_guess} at a guess)"
        report(what, anywhere, "under 10", "")


@cache
def _win_rate(topology: Topology, name: str, bombs: int) -> float:
    level = level_on(topology, name)
    size = level.width, level.height, bombs
    return bench(fast, size, games=10_000, **topology._asdict()).win_rate


def _mean_bbbv(topology: Topology, name: str, bombs: int) -> float:
    grid = level_on(topology, name).grid
    return statistics.mean(Layout.deal(grid, bombs, seed).bbbv.digs for seed in range(500))


def _matching_bombs(topology: Topology, name: str) -> int:
    """Walk from the level's own count to the one whose win rate is nearest to that on squares.

    But a board must take at least half as many digs as there, or one might clear most of it.
    """
    usual, bombs = LEVELS[name].bombs, level_on(topology, name).bombs
    digs = _mean_bbbv(SQUARE, name, usual) / 2
    fewest = next(one for one in count(usual // 2) if _mean_bbbv(topology, name, one) >= digs)

    def gap(bombs: int) -> float:
        return _win_rate(topology, name, bombs) - _win_rate(SQUARE, name, usual)

    bombs = max(bombs, fewest)
    step = 1 if gap(bombs) > 0 else -1
    while bombs + step >= fewest and step * gap(bombs + step) > 0:
        bombs += step
    return min(bombs, max(bombs + step, fewest), key=lambda one: abs(gap(one)))


def grid_levels() -> None:
    print("The bombs that match the square board, and the fast bot's wins in 10,000 games")
    for name, topology in product(LEVELS, TOPOLOGIES.values()):
        best, own = _matching_bombs(topology, name), level_on(topology, name).bombs
        rate = _win_rate(topology, name, best)
        print(f"  {name:13}{topology!s:15}{best:4} {rate:6.1%}   it has {own}", flush=True)
