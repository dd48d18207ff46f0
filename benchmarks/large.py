"""AUTO, review and resume, as the board grows."""

from __future__ import annotations

import json
import subprocess
from functools import partial

from harness import SWEEPER, new_game, ratio, report, sweeper, timed

from sweeper.engine.levels import Level
from sweeper.session.options import Options


def _auto_for_each_cell(side: int) -> float:
    """Seconds for each cell opened, over enough random boards with 25% bombs to open 100,000."""
    seconds = opened = seed = 0
    while opened < 100_000:
        level = Level(side, side, side * side // 4, "classic")
        play = new_game(Options(changes={"first_dig": "opening"}), level, seed, is_terse=True)
        play.sitting.answer(f"D {side // 2} {side // 2}")
        before, took = play.game.board.opened, timed(partial(play.sitting.answer, "AUTO"))
        if (gained := play.game.board.opened - before) > side * side // 20:  # It got going.
            seconds, opened = seconds + took, opened + gained
        seed += 1
    return seconds / opened


def growth() -> None:
    times = {side: _auto_for_each_cell(side) for side in (100, 316, 1000)}
    each = ", ".join(f"{1e6 * seconds:.0f}" for seconds in times.values())
    figure = max(times.values()) / min(times.values())
    report(f"AUTO at 25%, sides 100, 316, 1000 ({each} us a cell)", figure, "at most 2")
    for side in 100, 316, 1000:
        play = f"play {side} {side * side // 4} --first-dig opening --quiet --seed"
        moves = f"D {side // 2} {side // 2}\nAUTO\n"
        seed = next(
            seed for seed in range(99) if _digs(f"{play} {seed}", moves) > side * side // 20
        )
        sweeper(f"{play} {seed}", f"{moves}SAVE game")()
        figure = ratio(sweeper("replay game --review"), sweeper(f"{play} {seed}", moves), 3)
        report(f"replay --review against its AUTO, on a side of {side}", figure, "at most 5")


def odds_in_colour() -> None:
    line, moves = "play 1000 150000 --first-dig opening --color", "D 500 500\nODDS\n"
    figure = ratio(sweeper(f"{line} always", moves), sweeper(f"{line} never", moves), 3)
    report("ODDS on 1000x1000, in colour against without", figure, "")


def _digs(arguments: str, moves: str) -> int:
    out = subprocess.check_output([*SWEEPER, *arguments.split(), "--json"], input=moves, text=True)
    return json.loads(out)["safe_digs"]
