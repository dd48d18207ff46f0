"""The real prompt on a pseudo-terminal, driven as fast as it answers."""

from __future__ import annotations

import os
import sys

import pexpect

COMMAND = [sys.executable, "-m", "sweeper"]


def spawn(arguments: str, home: str) -> pexpect.spawn:
    environment = os.environ | {"TERM": "xterm-256color", "SWEEPER_HOME": home}
    game = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments.split()],
        env=environment,
        dimensions=(24, 80),
        timeout=120,
        maxread=65536,
    )
    game.delaybeforesend = game.delayafterread = None
    game.expect_exact("dig>")
    return game


def answer(game: pexpect.spawn, line: str, words: str) -> None:
    """Type a line, and wait for ``words`` and the next prompt."""
    game.send(f"{line}\r")
    game.expect_exact(words)
    game.expect_exact("dig>")
