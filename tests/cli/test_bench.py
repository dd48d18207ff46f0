"""``sweeper bench``."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.command import COMMAND, objects, run
from tests.support.paths import ROOT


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
