"""The solver as a judge for other programs: the stream, and sets of puzzles."""

from __future__ import annotations

import json
import subprocess
from functools import partial
from itertools import cycle, islice
from random import Random

from harness import SWEEPER, against_click, ratio, report, sweeper, timed

from sweeper import Game, Move, View, hint, judge, probabilities
from sweeper.engine.topology import TOPOLOGIES

_POSITIONS = 1000  # Far more than the solver's caches hold.


def _expert_questions() -> list[dict]:
    """From games that follow the coach, each with a dig on any hidden cell."""
    random, questions = Random(0), []
    for seed in range(_POSITIONS):
        game = Game.from_level("expert", seed=seed)
        while game.state == "playing" and len(questions) < _POSITIONS:
            game.play(hint(game.view).move)
            if game.state == "playing" and random.random() < 0.05:
                dig = random.choice(game.view.hidden())
                questions.append({"board": game.view.rows, "bombs": 99, "dig": dig})
    return questions


def _in_python(questions: list[dict]) -> None:
    for question in questions:
        view = View.from_rows(question["board"], question["bombs"])
        probabilities(view)
        hint(view)
        if "dig" in question:
            judge(view, Move("dig", question["dig"]))


def _through_a_pipe(solver: subprocess.Popen[bytes], lines: list[bytes]) -> None:
    for line in lines:
        solver.stdin.write(line)
        solver.stdin.flush()
        if b'"probabilities"' not in solver.stdout.readline():
            raise RuntimeError(f"{line!r} was not answered.")


def stream() -> None:
    with_digs = _expert_questions()
    plain = [{"board": question["board"], "bombs": 99} for question in with_digs]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*SWEEPER, "analyse", "-", "--stream"], **pipes) as solver:
        for name, questions in ("An expert position", plain), ("  with a dig", with_digs):
            lines = [f"{json.dumps(question)}\n".encode() for question in questions]
            figure = ratio(
                partial(timed, partial(_through_a_pipe, solver, lines)),
                partial(timed, partial(_in_python, questions)),
            )
            report(f"{name}, streamed against in Python", figure, "at most 2")

    peaks = []
    for count in 10_000, 100_000:
        numbered = enumerate(islice(cycle(with_digs), count))
        script = "".join(f"{json.dumps(one | {'id': number})}\n" for number, one in numbered)
        peaks.append(sweeper("analyse - --stream", script).megabytes())
    report("Memory for 100,000 lines against 10,000", peaks[1] / peaks[0], "flat")
    report("  for 100,000", peaks[1], "", " MB")


def puzzle_sets() -> None:
    for topology in TOPOLOGIES.values():
        making = sweeper(f"puzzles --count 1000 --json{topology.as_options()}")
        target = "" if topology.as_options() else "at most 100"
        report(f"1,000 puzzles: {topology}", against_click(making, 5 if target else 3), target)
