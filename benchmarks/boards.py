"""Graded boards, and fair and cruel play."""

from __future__ import annotations

import gc
import statistics
from contextlib import suppress
from functools import partial
from itertools import count, product
from random import Random

from harness import IMPORT_CLICK, Process, against_click, new_game, report, sweeper, timed

from sweeper.engine.cells.grid import Cell, grid_of
from sweeper.engine.cells.layout import GRADES, Layout
from sweeper.engine.levels import LEVELS
from sweeper.engine.moves import typed
from sweeper.generate.graded import graded_board
from sweeper.generate.noguess import no_guess_board
from sweeper.session.options import Options
from sweeper.solver.analysis import analyse
from sweeper.text import InputError

_SEEDS = range(21)
_BANDS = 5


def grades() -> None:
    for board, grade, target in [
        *(("expert", *pair) for pair in zip(GRADES, (3, 3, 6, 30), strict=True)),
        ("30x20 130", "evil", 30),
    ]:
        runs = (sweeper(f"generate {board} --grade {grade} --seed {seed}") for seed in _SEEDS)
        ratios = [against_click(run, 1) for run in runs]
        what = f"{grade} on {board}: median seed (slowest {max(ratios):.1f}x)"
        report(what, statistics.median(ratios), f"at most {target}")


def _spread(boards: list[tuple[Layout, Cell]]) -> str:
    """The percentage of bombs in each fifth of the cells, by distance from the start. Then the
    mean number of bombs that touch a bomb."""
    bands: list[list[bool]] = [[] for _ in range(_BANDS)]
    touching = []
    for layout, (row, col) in boards:
        grid = layout.grid
        every = list(product(range(grid.height), range(grid.width)))
        bombs = set(filter(layout.is_bomb, every))
        for r, c in bombs:
            touching.append(len(bombs.intersection(product(*map(_around, (r, c))))) - 1)
        cells = [(r, c) for r, c in every if max(abs(r - row), abs(c - col)) > 1]
        cells.sort(key=lambda cell: (cell[0] - row) ** 2 + (cell[1] - col) ** 2)
        for place, cell in enumerate(cells):
            bands[_BANDS * place // len(cells)].append(cell in bombs)
    densities = " ".join(f"{100 * statistics.mean(band):5.1f}" for band in bands)
    return f"{densities}   {statistics.mean(touching):.2f}   ({len(boards)} boards)"


def _around(place: int) -> range:
    return range(place - 1, place + 2)


def bunching() -> None:
    grid = grid_of(30, 16)

    def random_board(bombs: int, seed: int) -> tuple[Layout, Cell]:
        layout, start = Layout.deal(grid, bombs, seed), divmod(Random(seed).randrange(480), 30)
        return layout.moved(layout.make_room(start, "opening", seed)), start

    makers = {"random": random_board, "--no-guess": partial(no_guess_board, grid)}
    makers |= {grade: partial(graded_board, grid, grade=grade) for grade in GRADES}
    print("On 30x16: percent bombs, in fifths from the start outwards; bombs that touch a bomb")
    for bombs, (name, make) in product((99, 170), makers.items()):
        boards = []
        for seed in range(40):
            with suppress(InputError):  # The search may find none.
                boards.append(make(bombs, seed))
        print(f"  {bombs:3} bombs, {name:11} {_spread(boards)}")


def fair_digs() -> None:
    """1,000 digs on expert that each redraw the bombs."""
    random, seconds = Random(0), []
    for seed in count():
        gc.collect()  # Or the sittings of earlier games are cleared away during a timed dig.
        play = new_game(
            Options(changes={"lives": 99}, fair=True, cruel=True), LEVELS["expert"], seed
        )
        game = play.game
        play.sitting.answer("D 8 15")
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
                    timed(partial(play.sitting.answer, f"D {typed(random.choice(turned))}"))
                )
            else:
                for cell in safe or open_to_chance[:1]:
                    play.sitting.answer(f"D {typed(cell)}")
        if len(seconds) == 1000:
            break
    baseline = statistics.median(Process(IMPORT_CLICK)() for _ in range(9))
    for name, value in ("median", statistics.median(seconds)), ("slowest", max(seconds)):
        report(
            f"A dig that redraws expert: {name} of 1,000 ({1000 * value:.1f} ms)",
            value / baseline,
            "",
        )
