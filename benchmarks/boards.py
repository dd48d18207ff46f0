"""Graded boards, and fair and cruel play."""

from __future__ import annotations

import statistics
from collections.abc import Iterable
from functools import partial
from itertools import count
from random import Random

from harness import IMPORT_CLICK, Process, against_click, report, sweeper, timed

from sweeper.engine.cells.grid import Cell, grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.deal import GRADES
from sweeper.engine.moves import typed
from sweeper.engine.rules import LEVELS
from sweeper.generate.graded import graded_board
from sweeper.generate.noguess import no_guess_board
from sweeper.session.dispatch import dispatch
from sweeper.session.options import Options
from sweeper.session.session import Session
from sweeper.solver.estimate import analyse

_SEEDS = range(21)
_BANDS = 4


def grades() -> None:
    for board, grade, target in [
        *(("expert", *pair) for pair in zip(GRADES, (3, 3, 6, 30), strict=True)),
        ("30x20 130", "evil", 30),
    ]:
        runs = (sweeper(f"generate {board} --grade {grade} --seed {seed}") for seed in _SEEDS)
        ratios = [against_click(run, 1) for run in runs]
        what = f"{grade} on {board}: median seed (slowest {max(ratios):.1f}x)"
        report(what, statistics.median(ratios), f"at most {target}")


def _densities(boards: Iterable[tuple[Layout, Cell]]) -> str:
    """The percentage of bombs in each quarter of the cells, by distance from the start."""
    bands: list[list[bool]] = [[] for _ in range(_BANDS)]
    for layout, (row, col) in boards:
        grid = layout.grid
        cells = [
            (r, c)
            for r in range(grid.height)
            for c in range(grid.width)
            if max(abs(r - row), abs(c - col)) > 1
        ]
        cells.sort(key=lambda cell: (cell[0] - row) ** 2 + (cell[1] - col) ** 2)
        for place, cell in enumerate(cells):
            bands[_BANDS * place // len(cells)].append(layout.is_bomb(cell))
    return " ".join(f"{100 * statistics.mean(band):5.1f}" for band in bands)


def bunching() -> None:
    grid, seeds = grid_of(30, 16), range(40)

    def random_board(bombs: int, seed: int) -> tuple[Layout, Cell]:
        layout, start = Layout.deal(grid, bombs, seed), divmod(Random(seed).randrange(480), 30)
        return layout.moved(layout.make_room(start, "opening", seed)), start

    print("Percent bombs on 30x16, in quarters from the start outwards")
    for bombs in 99, 150:
        makers = {"random": random_board, "--no-guess": partial(no_guess_board, grid)}
        makers |= {grade: partial(graded_board, grid, grade=grade) for grade in GRADES}
        for name, make in makers.items():
            print(f"  {bombs:3} bombs, {name:11} {_densities(make(bombs, seed) for seed in seeds)}")


def fair_digs() -> None:
    """1,000 digs on expert that each redraw the bombs."""
    random, seconds = Random(0), []
    session = Session(Options(changes={"lives": 99}, fair=True, cruel=True))
    for seed in count():
        session.start(session.options.deal(LEVELS["expert"], seed), chosen=True)
        game = session.game
        dispatch(session, "D 8 15")
        while game.playing and len(seconds) < 1000:
            analysis = analyse(game.position())
            safe = [game.grid.cell(index) for index in analysis.certain(bomb=False)]
            open_to_chance = [
                cell
                for cell in game.position().hidden()
                if 0 < analysis.chance(game.grid.index(cell)) < 1
            ]
            turned = [
                cell for cell in open_to_chance if game.board.layout.is_bomb(cell) != bool(safe)
            ]
            if turned and (not safe or random.random() < 0.3):
                seconds.append(
                    timed(partial(dispatch, session, f"D {typed(random.choice(turned))}"))
                )
            else:
                for cell in safe or open_to_chance[:1]:
                    dispatch(session, f"D {typed(cell)}")
        if len(seconds) == 1000:
            break
    baseline = statistics.median(Process(IMPORT_CLICK)() for _ in range(9))
    for name, value in ("median", statistics.median(seconds)), ("slowest", max(seconds)):
        report(
            f"A dig that redraws expert: {name} of 1,000 ({1000 * value:.1f} ms)",
            value / baseline,
            "",
        )
