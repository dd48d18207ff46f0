"""Kill games with SIGKILL at random moments, and check that no answered move is lost.

Usage: python benchmarks/kill.py [KILLS]
"""

from __future__ import annotations

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading

import pexpect
import pyte
from pty_game import COMMAND, spawn


def play_until_killed(home: str, delay: float) -> int:
    """Flag cells in reading order, and return how many were answered."""
    game = spawn("play 100 2000 --no-flag-win", home)
    killer = threading.Timer(delay, os.kill, (game.pid, signal.SIGKILL))
    killer.start()
    answered = 0
    screen = pyte.Screen(80, 24)
    stream = pyte.Stream(screen)
    game.send("\x0c")  # Ctrl-L draws the whole screen again, for the emulator to start from.
    try:
        while True:
            row, col = divmod(answered, 100)
            game.send(f"F {row + 1} {col + 1}\r")
            while not any(f"Flagged ({row + 1},{col + 1})" in line for line in screen.display):
                stream.feed(game.read_nonblocking(65536, 120))
            answered += 1
    except (pexpect.EOF, OSError):
        killer.join()
        game.close()
    return answered


def flags_on_resume(home: str) -> int:
    done = subprocess.run(
        [*COMMAND, "resume", "--json"],
        input=b"",
        capture_output=True,
        env=os.environ | {"SWEEPER_HOME": home},
    )
    cells = "".join(json.loads(done.stdout)["board"]) if done.stdout else ""
    return len(cells) - len(cells.lstrip("F"))


def main(kills: int) -> int:
    moments = random.Random(0)
    total = lost = 0
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as home:
            answered = play_until_killed(home, moments.uniform(0, 0.6))
            total += answered
            lost += max(0, answered - flags_on_resume(home))
    print(f"{kills} kills, {total} moves answered, {lost} lost")
    return 1 if lost or not total else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
