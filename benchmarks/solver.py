"""The solver, the generator and the bots, against their peers."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import time
from contextlib import closing
from functools import partial
from itertools import chain, product
from pathlib import Path

from harness import Process, against_click, new_game, ratio, report, sweeper, timed

from sweeper import View, probabilities
from sweeper.arena.bots import Bot, Digs, fast, strong
from sweeper.arena.entrants import Entrant
from sweeper.arena.loading import load
from sweeper.arena.match import BoardSpec, play_game
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.levels import Level
from sweeper.engine.rules import FirstDig
from sweeper.generate.noguess import no_guess_board
from sweeper.session.options import Options
from sweeper.solver.analysis import count_component

SHARED = Path(__file__).resolve().parents[2] / "shared"
POSITIONS = SHARED / "samples" / "positions"
FIRST_DIGS: tuple[FirstDig, ...] = "safe", "opening"


def _cold(rows: list[str], bombs: int) -> float:
    count_component.cache_clear()
    return timed(lambda: probabilities(View.from_rows(rows, bombs)))


def chances() -> None:
    from peer_bot import peer_chances

    if not POSITIONS.is_dir():
        print(f"Skipped: there are no sample positions in {POSITIONS}.")
        return
    for name, target in ("expert", 2.5), ("hard", 10):
        ours, theirs, error = [], [], 0.0
        for case in json.loads((POSITIONS / f"{name}.json").read_text()):
            rows, bombs = case["rows"], case["bombs"]
            view = View.from_rows(rows, bombs)
            mine, peers = probabilities(view), peer_chances(rows, bombs)
            error = max(error, *(abs(mine[r][c] - peers[r][c]) for r, c in view.hidden()))
            pairs = [
                (_cold(rows, bombs), timed(partial(peer_chances, rows, bombs))) for _ in range(5)
            ]
            ours.append(statistics.median(pair[0] for pair in pairs))
            theirs.append(statistics.median(pair[1] for pair in pairs))
        speed = statistics.median(theirs) / statistics.median(ours)
        report(
            f"probabilities on {name}.json, speed against ms_toollib", speed, f"at least {target}"
        )
        print(f"  they differ by at most {error:.0e}")


def chances_against_javascript() -> None:
    """Each side is timed from a built board, as the best of five warm runs of each position."""
    adapter, checkout = SHARED / "peers" / "jsminesweeper.js", os.environ.get("JSMINESWEEPER")
    if not (checkout and adapter.exists() and shutil.which("node")):
        print(f"Skipped: it needs node, {adapter}, and a checkout named in JSMINESWEEPER.")
        return

    def seconds(view: View) -> float:
        count_component.cache_clear()
        return timed(partial(probabilities, view))

    for name, target in ("expert", 1), ("hard", 2):
        path = POSITIONS / f"{name}.json"
        views = [
            View.from_rows(case["rows"], case["bombs"]) for case in json.loads(path.read_text())
        ]
        speeds = []
        for _ in range(5):
            theirs = json.loads(subprocess.check_output(["node", adapter, checkout, path]))
            ours = [min(seconds(view) for _ in range(5)) for view in views]
            speeds.append(
                statistics.median(case["ms"] for case in theirs) / 1000 / statistics.median(ours)
            )
        error = max(
            abs(mine - peers)
            for view, case in zip(views, theirs, strict=True)
            for mine, peers in zip(chain(*probabilities(view)), case["chances"], strict=True)
        )
        work = f"probabilities on {name}.json, speed against JSMinesweeper"
        report(work, statistics.median(speeds), f"at least {target}")
        print(f"  {min(speeds):.2f} to {max(speeds):.2f} in five runs; they differ by {error:.0e}")


def generator() -> None:
    peer = shutil.which("sgt-mines", path=os.environ["PATH"] + ":/usr/games")
    if not peer:
        print("Skipped: sgt-mines is not installed.")
        return
    for size, bombs, count in (
        ("9x9", 10, 20_000),
        ("30x16", 99, 1500),
        ("30x16", 170, 150),
        ("100x100", 2000, 50),
    ):
        theirs = Process([peer, "--generate", str(count), f"{size}n{bombs}#1"])
        ours = sweeper(f"generate {size} {bombs} --no-guess --json --count {count}")
        report(
            f"{count:,} no-guess {size}/{bombs}, speed against sgt-mines",
            ratio(theirs, ours, 5),
            "at least 5",
        )
    grid = grid_of(30, 16)
    plain = statistics.mean(Layout.deal(grid, 99, seed).bbbv.digs for seed in range(2000))
    repaired = statistics.mean(no_guess_board(grid, 99, seed)[0].bbbv.digs for seed in range(2000))
    print(f"  mean 3BV on expert: {plain:.0f}, and {repaired:.0f} with --no-guess")


def large_hint() -> None:
    """The time that HINT adds to a game in which blanks were dug all over the board."""
    play = new_game(Options(changes={"first_dig": "any"}), Level(1000, 1000, 150_000, "classic"), 0)
    rows = play.game.board.layout.rows()
    script = []
    for row, col in product(range(0, 1000, 20), range(0, 900, 18)):
        line = f"D {row + 1} {rows[row].index('.', col) + 1}"
        if not play.sitting.answer(line).error:
            script.append(line)

    script.append("F 1000 1000")  # A flag that nothing proves.
    play.sitting.answer(script[-1])

    def hint() -> float:
        count_component.cache_clear()
        return timed(partial(play.sitting.answer, "HINT"))

    report(
        f"HINT on 1000x1000, after {len(script) - 1:,} floods", against_click(hint), "at most 10"
    )
    process = sweeper("play 1000 150000 --first-dig any --quiet", "\n".join([*script, "HINT"]))
    report("  the process's memory", process.megabytes(), "at most 300", " MB")
    process = sweeper("play 1000 150000 --first-dig opening --quiet", "D 500 500\nHINT")
    report("  a whole process: one dig and HINT", against_click(process), "at most 10")
    play.sitting.answer("AUTO")
    report("  where AUTO has stopped, and a guess is needed", against_click(hint, 3), "at most 10")


def expert_hints() -> None:
    """Each guess of 500 games, with no count cached."""
    times = []

    def watched(view: View) -> Digs:
        count_component.cache_clear()
        began = time.perf_counter()
        if (digs := strong(view)).guess:
            times.append(time.perf_counter() - began)
        return digs

    for seed in range(500):
        play_game(watched, BoardSpec(30, 16, 99, "safe"), seed)
    for name, pick in ("median", statistics.median), ("slowest", max):
        work = f"The {name} of {len(times):,} hints that need a guess, on expert"
        report(work, against_click(partial(pick, times)), "at most 10")


def bots() -> None:
    from peer_bot import play

    def seconds(bot: Bot, seed: int) -> float:
        count_component.cache_clear()
        return timed(partial(play_game, bot, BoardSpec(30, 16, 99, "safe"), seed))

    seconds(play, 0)  # The peer's first call is slow.
    games = [[seconds(bot, seed) for bot in (play, fast, strong)] for seed in range(1000)]
    peer, quick, careful = map(sum, zip(*games, strict=True))
    report("The fast bot, speed against its policy on ms_toollib", peer / quick, "at least 3")
    report("The strong bot, time against that baseline", careful / peer, "at most 4")


def bots_against_the_record() -> None:
    """Both play in the arena, on one core. The peer's first games are left out, for its JIT."""
    if not (command := os.environ.get("HILL_BOT")):
        print("Skipped: HILL_BOT must hold the command that runs David Hill's solver as a bot.")
        return
    with closing(load(f"exec:{command}", slot=0)) as peer:
        for first_dig in FIRST_DIGS:
            spec = BoardSpec(30, 16, 99, first_dig)
            games = [
                [timed(partial(bot.play, spec, seed)) for bot in (Entrant(strong), peer)]
                for seed in range(4000)
            ]
            ours, theirs = map(sum, zip(*games[1000:], strict=True))
            work = f"The strong bot, time against Hill's solver: {first_dig}"
            report(work, ours / theirs, "at most 1")
            print(f"  {ours / 3:.1f} ms a game, against {theirs / 3:.1f}")
