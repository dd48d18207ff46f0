"""A process that plays the games it is sent, and reports each as it ends."""

from __future__ import annotations

import ctypes
import hashlib
import multiprocessing
import os
import random
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection

from sweeper.arena.bots import Bot
from sweeper.arena.loading import load_bot
from sweeper.arena.match import BoardSpec, play_game
from sweeper.engine.view import View
from sweeper.text import InputError

#: A seed, and which bot is to play it.
Task = tuple[int, int]


def work(pipe: Connection, pulse: ctypes.c_long, names: Sequence[str], spec: BoardSpec) -> None:
    """Send None once the bots are loaded, or why they are not; and then an outcome for each task.

    ``pulse`` is shared, and goes up each time a bot is asked.
    """
    threading.Thread(target=_die_with_parent, daemon=True).start()
    os.dup2(2, 1)  # What a bot prints must not get into the report.
    try:
        bots = [_with_pulse(load_bot(name, slot), pulse) for slot, name in enumerate(names)]
    except InputError as error:
        pipe.send(str(error))
        return
    try:
        pipe.send(None)
        while True:
            for seed, slot in pipe.recv():
                # A bot's draws differ from board to board, but not from worker to worker.
                random.seed(hashlib.sha256(b"%d" % seed).digest())
                pipe.send(tuple(play_game(bots[slot], spec, seed)))
    except (EOFError, OSError):
        return


def _with_pulse(bot: Bot, pulse: ctypes.c_long) -> Bot:
    def ask(view: View) -> object:
        pulse.value += 1
        return bot(view)

    return ask


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
