"""How soon the real prompt answers."""

from __future__ import annotations

import statistics
import sys
import tempfile
from contextlib import ExitStack, closing

import pexpect
from harness import Process, ratio, report, timed
from pty_game import answer, spawn

# Keys, and something that their redraw writes.
_MOVES = ("F 2 2\r", "⚑"), ("UF 2 2\r", "from")
_KEYS = ("2", "row"), (" 2", ">"), ("\x03", "\x1b[K")


def _first_prompt() -> float:
    games = []
    seconds = timed(lambda: games.append(spawn("play expert", "home")))
    games[0].close(force=True)
    return seconds


def _key_time(game: pexpect.spawn) -> float:
    return timed(lambda: [answer(game, *key) for key in _KEYS])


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
        key_times = [_key_time(game) for _ in range(100) for game in games[:2]]
        times: list[list[float]] = [[] for _ in games]
        for _ in range(150):
            for game, seconds in zip(games, times, strict=True):
                seconds.append(timed(lambda game=game: [answer(game, *move) for move in _MOVES]))
    expert, large, unsaved, long = map(statistics.median, times)
    on_expert, on_large = (statistics.median(key_times[first::2]) for first in (0, 1))
    report("A key's redraw, 1000x1000 against expert", on_large / on_expert, "at most 1.5")
    report("A move at the prompt, 1000x1000 against expert", large / expert, "at most 2")
    report("A move on expert, with autosave against without", expert / unsaved, "at most 1.2")
    report("  3,000 moves into a game against at its start", long / expert, "about 1")
