"""Sharing games among worker processes, and replacing any that crash or hang."""

from __future__ import annotations

import ctypes
import multiprocessing
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from sweeper.arena.entrants import Played, Run
from sweeper.arena.loading import is_program, load
from sweeper.arena.match import GameResult, board_of
from sweeper.arena.processes import adopt, ignoring_ctrl_c, kill_group
from sweeper.arena.program import GRACE
from sweeper.text import InputError

_BATCH = 16  # Seeds sent to a worker at a time.
_LOADING_FACTOR = 3  # Loading may take this many times as long as a move.
_POLL = 0.1
_MOST_PIPES = 60  # Windows cannot wait on many more at once.

#: A seed, and which bot is to play it.
_Assignment = tuple[int, int]


class _Signs(NamedTuple):
    """What the arena can see of a worker, even one that hangs. It is in shared memory."""

    pulse: ctypes.c_long  # It goes up each time that a bot is asked.
    is_dealing: ctypes.c_bool  # The time that a board takes to make is no bot's.
    programs: ctypes.Array[ctypes.c_long]  # For each bot, the ID of its own process, or 0.

    def beat(self) -> None:
        self.pulse.value += 1

    def kill_programs(self) -> None:
        for pid in filter(None, self.programs):
            kill_group(pid)


def _work(pipe: Connection, signs: _Signs, names: Sequence[str], run: Run) -> None:
    """A worker's whole life. It sends None once the bots are loaded, or else why they are not.

    Then it sends the outcome of each task that it is given, or why its board cannot be made.
    """
    adopt(os.getpid())
    threading.Thread(target=_die_with_parent, args=(signs,), daemon=True).start()
    os.dup2(2, 1)  # What a bot prints must not get into the report.
    sys.stdout = sys.stderr  # Nor wait in a buffer, since a worker ends by being killed.
    try:
        entrants = [
            load(name, slot, partial(signs.programs.__setitem__, slot))
            for slot, name in enumerate(names)
        ]
    except InputError as error:
        pipe.send(str(error))
        return
    for entrant in entrants:
        entrant.on_turn = signs.beat
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            for seed, slot in pipe.recv():
                signs.is_dealing.value = True
                try:
                    board_of(run.spec, seed)
                except InputError as error:
                    pipe.send(str(error))
                    continue
                signs.beat()
                signs.is_dealing.value = False
                pipe.send(tuple(entrants[slot].play(run.spec, seed, keep_moves=run.keep_moves)))
    for entrant in entrants:
        entrant.close()
    _die(signs)


def _die_with_parent(signs: _Signs) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _die(signs)


def _die(signs: _Signs) -> None:
    signs.kill_programs()
    kill_group(os.getpid())
    os._exit(1)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, names: Sequence[str], run: Run) -> None:
        self._names = names
        self._run = run
        self.tasks: deque[_Assignment] = deque()  # Sent, and not yet answered.
        self.outcomes: list[GameResult] = []  # So far, for the seed being played.
        self.start()

    def start(self) -> None:
        # A fresh interpreter: a bot inherits nothing from the arena, and no other worker's pipe.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._signs = _Signs(
            context.RawValue(ctypes.c_long, 0),
            context.RawValue(ctypes.c_bool, False),
            context.RawArray(ctypes.c_long, len(self._names)),
        )
        arguments = theirs, self._signs, self._names, self._run
        self.process = context.Process(target=_work, args=arguments)
        with ignoring_ctrl_c():  # The parent decides when to stop.
            self.process.start()
        theirs.close()
        self._is_loaded = False
        self._seen, self._since = 0, time.monotonic()

    def stop(self) -> None:
        """With every process that its bots have started."""
        assert self.process.pid
        kill_group(self.process.pid)
        self.process.kill()
        self.process.join()
        self._signs.kill_programs()
        self.pipe.close()

    def give(self, tasks: list[_Assignment]) -> None:
        if not self.tasks:
            self._since = time.monotonic()
        self.tasks += tasks
        with suppress(OSError):  # It has died, which the next look at it will find.
            self.pipe.send(tasks)

    def look(self, timeout: float, *, has_spoken: bool) -> GameResult | None:
        """The result of the game in hand, if it has ended or must be forfeited."""
        is_dealing = self._signs.is_dealing.value  # It is read first, since it is cleared last.
        if self._signs.pulse.value != self._seen:
            self._seen, self._since = self._signs.pulse.value, time.monotonic()
        silence = time.monotonic() - self._since
        # A process that it forked may hold its pipe open, so its death is not always heard.
        if has_spoken or (silence > _POLL and not self.process.is_alive()):
            with suppress(EOFError, OSError):
                if has_spoken or self.pipe.poll():
                    return self._receive()
            self.process.join(1)
            return self._replace(f"ended its process, with exit code {self.process.exitcode}")
        limit = timeout if self._is_loaded else _LOADING_FACTOR * max(timeout, 10)
        if silence <= limit or is_dealing or self.pipe.poll():
            return None
        _, slot = self.tasks[0]
        advice = (
            " (a program must end its line, and flush)" if is_program(self._names[slot]) else ""
        )
        return self._replace(f"gave no answer in {limit:g} s{advice}", timed_out=True)

    def _receive(self) -> GameResult | None:
        message = self.pipe.recv()
        if isinstance(message, str):
            raise InputError(message)
        self._is_loaded, self._since = True, time.monotonic()
        return GameResult(*message) if message else None

    def _replace(self, fault: str, *, timed_out: bool = False) -> GameResult:
        """Forfeit the game in hand, and hand the rest to a new process."""
        if not self._is_loaded:
            raise InputError(f"While it was being loaded, the bot {fault}.")
        self.stop()
        self.start()
        if rest := list(self.tasks)[1:]:
            self.pipe.send(rest)
        return GameResult(False, fault=fault, timed_out=timed_out)


def play_all(names: Sequence[str], run: Run, jobs: int, timeout: float) -> Played:
    """The seeds come in no set order."""
    seeds, games = run.seeds(), run.games
    batch = max(1, min(_BATCH, games // (4 * jobs)))
    workers: list[_Worker] = []
    try:
        for _ in range(min(jobs, games)):
            workers.append(_Worker(names, run))
        while True:
            for worker in workers:
                is_running_low = len(worker.tasks) <= batch * len(names) // 2
                if is_running_low and (some := list(islice(seeds, batch))):
                    worker.give([(seed, slot) for seed in some for slot in range(len(names))])
            if not (busy := [worker for worker in workers if worker.tasks]):
                break
            pipes = [worker.pipe for worker in busy]
            heard = wait(pipes[:_MOST_PIPES], _POLL)
            heard += [pipe for pipe in pipes[_MOST_PIPES:] if pipe.poll()]
            for worker in busy:
                if outcome := worker.look(timeout, has_spoken=worker.pipe in heard):
                    seed, _ = worker.tasks.popleft()
                    worker.outcomes.append(outcome)
                    if len(worker.outcomes) == len(names):
                        outcomes, worker.outcomes = worker.outcomes, []
                        yield seed, outcomes
        if any(map(is_program, names)):  # Let each see the end of its input, and tidy up.
            for worker in workers:
                worker.pipe.close()
            for worker in workers:
                worker.process.join(len(names) * GRACE + 1)
    finally:
        for worker in workers:
            worker.stop()
