"""Scripts, floods, saves and analysis."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import against_click, new_game, ratio, report, sweeper, timed

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.levels import Level
from sweeper.session.options import Options
from sweeper.storage.files import load_game

SIDE = 1000
FLAGS = "F 2 2\nUF 2 2\n"


def _spiral(row: int, col: int) -> bool:
    """Nested rings four cells apart, each with a gap, so that one narrow corridor winds inward."""
    ring = min(row, col, SIDE - 1 - row, SIDE - 1 - col)
    return ring % 4 == 2 and not (row == ring and 0 < col - ring < 4)


def _drawn(is_bomb: Callable[[int, int], bool]) -> list[str]:
    return ["".join(".*"[is_bomb(row, col)] for col in range(SIDE)) for row in range(SIDE)]


def _write(name: str, rows: list[str]) -> str:
    Path(name).write_text("\n".join(rows))
    return name


def scripts() -> None:
    short = sweeper("play 9 8", "D 5 5\nF 1 1\nQ 9 9\nUF 1 1\nE\n")
    report("A short 9x9 script", against_click(short, 21), "at most 1.5")
    flood = sweeper("play 1000 10 --quiet", "D 500 500")
    report("One dig that floods 1000x1000", against_click(flood), "at most 5")
    layouts = {
        "a spiral": _drawn(_spiral),
        "8% bombs": Layout.deal(grid_of(SIDE, SIDE), 80_000, 3).plain_rows(),
        "corridors 1 wide": _drawn(lambda row, col: row > 2 and col % 4 == 2 and row % 3 == 0),
        "corridors 2 wide": _drawn(lambda row, col: row > 2 and col % 5 == 3 and row % 3 == 0),
    }
    for name, rows in layouts.items():
        top = Layout.from_rows(rows).rows()[0]
        blank = top.index("..." if "..." in top else ".")
        dig = sweeper(f"play --board {_write('board.txt', rows)} --quiet", f"D 1 {blank + 1}")
        report(f"One dig on 1000x1000, {name}", against_click(dig, 3), "at most 15")
        report("  its memory", dig.megabytes(), "at most 150", " MB")
    report(
        "A one-cell move, 1000x1000 against 9x9", ratio(_flagging(SIDE), _flagging(9)), "about 1"
    )
    long, short = (sweeper("play 9 8 --quiet", FLAGS * count) for count in (100_000, 10_000))
    report("A script of 200,000 lines against 20,000", ratio(long, short, 3), "about 10")
    report("  its memory against theirs", long.megabytes() / short.megabytes(), "about 1")


def _flagging(side: int, moves: int = 2000) -> Callable[[], float]:
    play = new_game(Options(), Level(side, side, 8, "classic"), 0)
    return partial(
        timed, lambda: [play.sitting.answer(line) for line in FLAGS.splitlines() * (moves // 2)]
    )


def storage() -> None:
    loads = []
    for count in 100_000, 10_000:
        sweeper("play 9 8 --quiet", f"{FLAGS * (count // 2)}SAVE {count}.save")()
        loads.append(partial(timed, partial(load_game, f"{count}.save")))
    report("Loading 100,000 moves against 10,000", ratio(*loads, 3), "about 10")


def analysis() -> None:
    runs = []
    for height in SIDE, SIDE // 4:
        layout = Layout.deal(grid_of(SIDE, height), SIDE * height * 15 // 100, 0)
        start = f"start {height // 2} {layout.rows()[height // 2 - 1].index('...') + 2}"
        runs.append(sweeper(f"analyse {_write(f'{height}.txt', [*layout.plain_rows(), start])}"))
    report("analyse on 1000x1000 with 15% bombs", against_click(runs[0], 3), "at most 30")
    report("  against a quarter of the cells", ratio(*runs, 3), "at most about 4")
