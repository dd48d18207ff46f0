"""Timing things against each other in one run, and printing the ratios."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sweeper.engine.levels import Level
from sweeper.session.game import flow
from sweeper.session.game.play import Play
from sweeper.session.games import Games
from sweeper.session.options import Options
from sweeper.session.sitting import Sitting
from sweeper.storage.database import Database

SWEEPER = [sys.executable, "-m", "sweeper"]
IMPORT_CLICK = [sys.executable, "-c", "import click"]

# A child's peak memory starts from its parent's, so a small launcher stands between.
_LAUNCHER = (
    "import os, sys; pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ);"
    "print(os.wait4(pid, 0)[2].ru_maxrss, file=sys.stderr)"
)


class Process(NamedTuple):
    """Call it to run the command once, for its seconds."""

    command: Sequence[str]
    script: Path | None = None

    def __call__(self) -> float:
        with open(self.script or os.devnull, "rb") as lines:
            began = time.perf_counter()
            subprocess.run(self.command, stdin=lines, stdout=subprocess.DEVNULL, check=True)
            return time.perf_counter() - began

    def megabytes(self) -> float:
        with open(self.script or os.devnull, "rb") as lines:
            done = subprocess.run(
                [sys.executable, "-S", "-c", _LAUNCHER, *self.command],
                stdin=lines,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        return int(done.stderr.split()[-1]) / (1024**2 if sys.platform == "darwin" else 1024)


def sweeper(arguments: str, script: str | None = None) -> Process:
    path = None
    if script is not None:
        path = Path(f"script-{hash(script):x}.txt")
        path.write_text(script)
    return Process([*SWEEPER, *arguments.split()], path)


def new_game(
    options: Options, level: Level, seed: int, *, at_terminal: bool = False, is_terse: bool = False
) -> Play:
    """In this process. Its ``sitting.answer`` takes a line."""
    sitting = Sitting(Games(options, Database, at_terminal=at_terminal), is_terse=is_terse)
    flow.begin(sitting, options.deal(level, seed))
    return sitting.activity


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def ratio(first: Callable[[], float], second: Callable[[], float], rounds: int = 7) -> float:
    """The median of their ratios. They take turns, so that a busy moment hits both."""
    return statistics.median(first() / second() for _ in range(rounds))


def against_click(process: Callable[[], float], rounds: int = 7) -> float:
    return ratio(process, Process(IMPORT_CLICK), rounds)


def report(work: str, figure: float, target: str, unit: str = "x") -> None:
    print(f"{work:62} {figure:8.2f}{unit:3} {target}", flush=True)
