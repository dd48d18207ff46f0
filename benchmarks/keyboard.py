"""How soon the real prompt answers."""

from __future__ import annotations

import statistics
import sys
import tempfile
from contextlib import ExitStack, closing

from harness import Process, ratio, report, timed
from pty_game import answer, spawn

_MOVES = ("F 2 2", "Flagged"), ("UF 2 2", "Removed")


def _first_prompt() -> float:
    games = []
    seconds = timed(lambda: games.append(spawn("play expert", "home")))
    games[0].close(force=True)
    return seconds


def prompt() -> None:
    imports = Process([sys.executable, "-c", "import click, prompt_toolkit"])
    report(
        "The first prompt, against importing prompt_toolkit",
        ratio(_first_prompt, imports, 15),
        "at most 1.3",
    )
    settings = ["expert", "1000 150000", "expert --no-history", "expert"]
    with ExitStack() as stack:
        games = [
            stack.enter_context(closing(spawn(f"play {setting}", tempfile.mkdtemp(dir="."))))
            for setting in settings
        ]
        for _ in range(1500):
            for move in _MOVES:
                answer(games[3], *move)
        times: list[list[float]] = [[] for _ in games]
        for _ in range(150):
            for game, seconds in zip(games, times, strict=True):
                seconds.append(timed(lambda game=game: [answer(game, *move) for move in _MOVES]))
    expert, large, unsaved, long = map(statistics.median, times)
    report("A move at the prompt, 1000x1000 against expert", large / expert, "at most 2")
    report("A move on expert, with autosave against without", expert / unsaved, "at most 1.2")
    report("  3,000 moves into a game against at its start", long / expert, "about 1")
