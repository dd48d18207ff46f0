"""Our bots, and the arena."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT, objects, run

from sweeper import Game, Move, Rules, hint
from sweeper.arena.bots import fast, strong
from sweeper.arena.match import Field, Outcome, play_game
from sweeper.arena.score import Comparison, Score


@pytest.mark.parametrize("first_dig", ["safe", "opening", "any"])
def test_the_arena_plays_the_games_that_the_engine_does(first_dig):
    for seed in range(40):
        game = Game(9, 8, 14, rules=Rules(first_dig=first_dig, flag_win=False), seed=seed)
        while game.state == "playing":
            for cell in strong(game.view):
                if game.view[cell] == "#":
                    game.play(Move("dig", cell))
        outcome = play_game(strong, Field(9, 8, 14, first_dig), seed)
        assert outcome.won == (game.state == "won")
        assert (
            play_game(lambda view: list(strong(view)), Field(9, 8, 14, first_dig), seed) == outcome
        )


def test_a_hints_guess_is_the_strong_bots():
    guesses = 0
    for seed in range(8):
        game = Game(16, 16, 55, rules=Rules(flag_win=False), seed=seed)
        while game.state == "playing":
            found = hint(game.view)
            if 0 < found.bomb_chance < 1:
                guesses += 1
                assert [found.move.cell] == strong(game.view)
            game.play(found.move)
    assert guesses > 10


def test_our_bots_win_most_beginner_games():
    for bot in fast, strong:
        assert sum(play_game(bot, Field(9, 9, 10, "safe"), seed).won for seed in range(300)) > 260


def bench(*arguments):
    (report,) = objects("bench", *arguments)
    assert report.pop("games_per_second") > 0
    return report


def bot_file(body):
    Path("bot.py").write_text(f"import os, random, sys, time\ndef play(view):\n    {body}\n")
    return "bot.py:play"


def test_the_result_does_not_depend_on_jobs_and_ranges_add_up():
    bots = [
        "--bot",
        "strong",
        "--bot",
        bot_file("print('hm'); return [random.choice(view.hidden())]"),
    ]
    whole = bench(6, 4, *bots, "--games", 60, "--jobs", 1)
    assert whole == bench(6, 4, *bots, "--games", 60, "--jobs", 3)
    assert whole["difference"] == pytest.approx(whole["win_rate"] - whole["versus"]["win_rate"])
    assert whole["wins"] == sum(
        bench(6, 4, "--bot", "strong", "--games", 30, "--seed", seed)["wins"] for seed in (0, 30)
    )


def test_a_bot_draws_other_random_numbers_in_each_game():
    bot = bot_file("return (0, 0) if random.random() < 0.5 else None")
    assert 30 < bench(6, 0, "--bot", bot, "--games", 100)["wins"] < 70


def test_a_lost_seeds_command_plays_that_game():
    line = next(
        line
        for line in run("bench", 9, 30, "--games", 3).out.splitlines()
        if "sweeper play" in line
    )
    command, dig = line.split("#")
    got = objects(*command.split()[1:], stdin=dig)[-1]
    assert (got["rules"], got["bombs"], got["seed"], got["safe_digs"]) == ("classic", 30, 0, 1)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit()", "SystemExit"),
        ("return None", "no cell"),
        ("return []", "no cell"),
        ("return [(-1, 0)]", "off the board"),
        ("return [(0, 0)]", "already open"),
        ("return 'D 1 1'", "not a (row, col)"),
        ("os._exit(7)", "exit code 7"),
        ("time.sleep(999)", "no answer"),
    ],
)
def test_a_faulty_bot_loses_with_its_seed_and_cause(body, cause):
    report = bench(
        9,
        30,
        "--bot",
        bot_file(body),
        "--games",
        3,
        "--seed",
        5,
        "--timeout",
        0.5 if "sleep" in body else 30,
    )
    assert (report["games"], report["wins"]) == (3, 0)
    assert [(fault["seed"], cause in fault["cause"]) for fault in report["faults"]] == [
        (5, True),
        (6, True),
        (7, True),
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("slow", "FILE.py"),
        ("no.py:play", "no file"),
        ("bot.py:other", "no function"),
        ("bad.py:play", "SyntaxError"),
    ],
)
def test_a_bot_that_cannot_be_loaded(name, cause):
    bot_file("pass")
    Path("bad.py").write_text("def (")
    done = run("bench", "easy", "--bot", name)
    assert (done.code, cause in done.err) == (2, True)


def test_ctrl_c_prints_the_result_so_far_and_leaves_no_worker():
    bot = bot_file("open(f'{os.getpid()}.pid', 'a').write('.'); return view.hidden()[0]")
    arguments = [
        *COMMAND,
        "bench",
        "easy",
        "--bot",
        bot,
        "--games",
        "999999999",
        "--jobs",
        "2",
        "--json",
    ]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        while (
            process.poll() is None
            and sum(path.stat().st_size > 999 for path in Path().glob("*.pid")) < 2
        ):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err, json.loads(out)["games"] > 0) == (130, b"", True)
    for path in Path().glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(path.stem), 0)


def test_the_example_bot_wins_some():
    report = bench("beginner", "--bot", f"{ROOT / 'examples' / 'bot.py'}:play", "--games", 20)
    assert (report["wins"] > 10, report["forfeits"]) == (True, 0)


def test_intervals():
    score, pair = Score("bot"), Comparison()
    for seed in range(100):
        score.add(seed, Outcome(seed < 40))
        pair.add(Outcome(seed < 40), Outcome(10 <= seed < 44))
    assert score.interval == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert (pair.difference, *pair.interval) == pytest.approx((0.06, -0.0147, 0.1324), abs=1e-4)
    assert [example.seed for example in score.losses] == [40, 41, 42]
