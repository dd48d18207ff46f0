"""Puzzles, reviews, and drills with a long history."""

from __future__ import annotations

import statistics
import time
from itertools import cycle

from harness import against_click, report, sweeper

from sweeper import Game, Rules, hint
from sweeper.coach.patterns import PATTERNS
from sweeper.storage.database import Database
from sweeper.storage.files import load_game
from sweeper.storage.games import store

_SEEDS = 15


def _won_expert_game() -> str:
    """The moves of a player who follows the coach, guesses and all, to a win."""
    for seed in range(1, 100):
        game, lines = Game(30, 16, 99, rules=Rules(flag_win=False), seed=seed), []
        while game.state == "playing":
            lines.append(str(hint(game.view).move))
            game.play(lines[-1])
        if game.state == "won":
            return "\n".join([f"R seed {seed}", *lines])
    raise RuntimeError("The coach won no game.")


def puzzles() -> None:
    medians, slowest = {}, 0.0
    for pattern in PATTERNS:
        runs = [
            sweeper(f"drill --pattern {pattern} --json --seed {seed}") for seed in range(_SEEDS)
        ]
        ratios = [against_click(run, 1) for run in runs]
        medians[pattern], slowest = statistics.median(ratios), max(slowest, *ratios)
    worst = max(medians, key=medians.__getitem__)
    report(
        f"The first puzzle, median seed of the slowest pattern ({worst})",
        medians[worst],
        "at most 5",
    )
    report(f"  the slowest of all {_SEEDS * len(PATTERNS)}", slowest, "")


def reviews() -> None:
    sweeper("play expert --no-flag-win --quiet", f"{_won_expert_game()}\nSAVE won.save")()
    sweeper("play expert --no-guess --quiet", "AUTO\nSAVE auto.save")()
    for name, arguments in ("won move by move", "won.save"), ("won by AUTO", "auto.save"):
        for option in "--review", "--json":
            run = sweeper(f"replay {arguments} {option}")
            report(f"replay {option} of an expert game, {name}", against_click(run), "at most 5")

    sweeper("play expert --no-guess --seed 7 --quiet", "D 12 17\nSAVE lost.save")()
    with Database() as database, database.transaction(write=True) as connection:
        for name in "won.save", "lost.save":
            store(connection, load_game(name)[0], time.time())
        # The two latest games are real. The others are their rows in the list of games, many times.
        connection.execute("UPDATE games SET id = id + 100000")
        connection.execute("UPDATE lines SET game = game + 100000")
        real = connection.execute("SELECT * FROM games").fetchall()
        copies = (
            (number, f"copy{number}", *row[2:])
            for number, row in zip(range(1, 99_999), cycle(real))
        )
        connection.executemany(
            f"INSERT INTO games VALUES ({', '.join('?' * len(real[0]))})", copies
        )
    report(
        "drill with 100,000 games on record", against_click(sweeper("drill --json")), "at most 5"
    )
