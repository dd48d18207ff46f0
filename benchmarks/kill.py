"""Kill games with SIGKILL at random moments, and check that no answered move is lost.

Usage: python benchmarks/kill.py [KILLS]
"""

from __future__ import annotations

import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice, product
from typing import Any

import pexpect
import pyte
from pty_game import COMMAND, spawn

Move = tuple[str, str]  # The keys, and a pattern for the answer on the screen.


def answered_until_killed(command: str, home: str, delay: float, moves: Iterable[Move]) -> int:
    """Type each move, wait for its answer, and return how many were answered.

    The ``delay`` runs from the first answer, so that every kill has something to lose.
    """
    game = spawn(command, home)
    killer = threading.Timer(delay, os.kill, (game.pid, signal.SIGKILL))
    answered = 0
    screen = pyte.Screen(80, 24)
    stream = pyte.Stream(screen)
    game.send("\x0c")  # Ctrl-L draws the whole screen again, for the emulator to start from.
    try:
        for keys, answer in moves:
            game.send(keys)
            # The cursor is hidden while the screen is half drawn.
            while screen.cursor.hidden or not re.search(answer, "\n".join(screen.display)):
                stream.feed(game.read_nonblocking(65536, 120))
            answered += 1
            if answered == 1:
                killer.start()
    except (pexpect.EOF, OSError):
        pass
    killer.join()
    game.close()
    return answered


def ask(home: str, *arguments: str) -> dict[str, Any]:
    environment = os.environ | {"SWEEPER_HOME": home}
    done = subprocess.run(
        [*COMMAND, *arguments, "--json"], input=b"", capture_output=True, env=environment
    )
    return json.loads(done.stdout or "{}")


def flags(home: str, delay: float) -> tuple[int, int]:
    """The moves that were answered, and those that were stored."""
    cells = product(range(1, 101), repeat=2)
    moves = ((f"F {row} {col}\r", rf"Flagged \({row},{col}\)") for row, col in cells)
    answered = answered_until_killed("play 100 2000 --no-flag-win", home, delay, moves)
    return answered, "".join(ask(home, "resume").get("board", "")).count("F")


def fair_digs(home: str, delay: float) -> tuple[int, int]:
    """On so dense a board nearly every dig is a guess, and many make the bombs move."""
    cells = list(product(range(1, 60, 4), repeat=2))
    moves = ((f"D {row} {col}\r", rf"\({row},{col}\)(:| was| is)") for row, col in cells)
    answered = answered_until_killed("play 60 1700 --fair --lives 999 --seed 1", home, delay, moves)
    board = ask(home, "resume").get("board")
    return answered, sum(board[row - 1][col - 1] != "#" for row, col in cells[:answered] if board)


def drill(home: str, delay: float) -> tuple[int, int]:
    """Each puzzle is given up, which counts as an answer."""
    moves = cycle([("show\r", "One answer is"), ("next\r", "Find a move")])
    answered = (answered_until_killed("drill --pattern 1-1", home, delay, moves) + 1) // 2
    return answered, sum(pattern["puzzles"] for pattern in ask(home, "stats")["patterns"])


def main(kills: int) -> int:
    moments = random.Random(0)
    totals, lost = Counter[str](), 0
    for kind in islice(cycle([flags, fair_digs, drill]), kills):
        with tempfile.TemporaryDirectory() as home:
            answered, stored = kind(home, moments.uniform(0.2, 0.8))
            totals[kind.__name__] += answered
            if stored < answered:
                print(f"{kind.__name__}: {answered} answered, but {stored} stored")
                lost += answered - stored
    kinds = ", ".join(f"{answered} in {kind}" for kind, answered in totals.items())
    print(f"{kills} kills, {totals.total()} moves answered ({kinds}), {lost} lost")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
