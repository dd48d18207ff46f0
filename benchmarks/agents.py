"""The Gymnasium environment, and the arena's cost to a bot that is another program."""

from __future__ import annotations

import json
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from harness import ratio, report, timed

from sweeper.arena.entrants import Entrant
from sweeper.arena.loading import load
from sweeper.arena.match import BoardSpec
from sweeper.engine.levels import LEVELS
from sweeper.engine.view import View

_STEPS = 20_000

_NO_THOUGHT = """
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    print([list(divmod("".join(turn["board"]).index("#"), turn["width"]))], flush=True)
"""


def _random_play(reset: Callable[[], Any], step: Callable[[int], tuple[Any, ...]]) -> None:
    """Both environments show a hidden cell as -1, and get this same policy."""
    roll, board = Random(0).random, reset()
    for _ in range(_STEPS):
        legal = (board.ravel() < 0).nonzero()[0]
        board, _, is_over, *_ = step(legal[int(roll() * len(legal))])
        if is_over:
            board = reset()


def environment() -> None:
    import gymnasium
    from gym_minesweeper.envs.minesweeper import MinesweeperEnv

    for level in "beginner", "expert":
        width, height, bombs, *_ = LEVELS[level]
        ours = gymnasium.make("sweeper.gym:Sweeper-v0", width=width, height=height, bombs=bombs)
        # The peer refuses any column past its height, so its board stands upright.
        peer = MinesweeperEnv(height=width, width=height, num_mines=bombs)
        play_ours = partial(_random_play, lambda env=ours: env.reset()[0], ours.step)
        play_peer = partial(
            _random_play, peer.reset, lambda at, env=peer: env.step(divmod(at, env.width))
        )
        figure = ratio(partial(timed, play_peer), partial(timed, play_ours))
        report(f"Steps a second on {level}, against gym-minesweeper", figure, "at least 2")


def programs() -> None:
    spec, seeds, views = BoardSpec(30, 16, 99, "safe"), range(2000), []

    def no_thought(view: View) -> tuple[int, int]:
        return divmod("".join(view.rows).index("#"), view.width)

    def play(entrant: Entrant) -> float:
        return timed(lambda: [entrant.play(spec, seed) for seed in seeds])

    play(Entrant(lambda view: views.append(view) or no_thought(view)))
    lines = [f"{json.dumps({'width': 30, 'board': view.rows})}\n".encode() for view in views]
    command = [sys.executable, "-c", _NO_THOUGHT]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        closing(load(f"exec:{shlex.join(command)}", 0)) as program,
        subprocess.Popen(command, bufsize=-1, **pipes) as bare,
    ):

        def round_trips() -> None:
            for line in lines:
                bare.stdin.write(line)
                bare.stdin.flush()
                bare.stdout.readline()

        def in_process_and_pipe() -> float:
            return play(Entrant(no_thought)) + timed(round_trips)

        figure = ratio(partial(play, program), in_process_and_pipe)
        each = 1e6 * play(program) / len(lines)
    report(f"An exec: bot ({each:.0f} us a turn), against a function and a bare pipe", figure, "")
