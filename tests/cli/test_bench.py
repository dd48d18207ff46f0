"""``sweeper bench``."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

import sweeper
from sweeper import Board, Game
from tests.support.command import COMMAND, is_running, objects, run
from tests.support.paths import ROOT


def bench(*arguments):
    (report,) = objects("bench", *arguments)
    assert report.pop("games_per_second") > 0
    return report


def bot_file(body):
    Path("bot.py").write_text(
        f"import os, random, subprocess, sweeper, sys, time\ndef play(view):\n    {body}\n"
    )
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
    lines = run("bench", 9, 30, "--games", 3).out.splitlines()
    at = next(at for at, line in enumerate(lines) if "sweeper play" in line)
    dig = lines[at - 1].rpartition(" with ")[2].rstrip(":")
    got = objects(*lines[at].split()[1:], stdin=dig)[-1]  # Every word is an argument.
    assert (got["rules"], got["bombs"], got["seed"], got["safe_digs"]) == ("classic", 30, 0, 1)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("random.choice([])", "bot.py, line 3"),
        ("sys.exit()", "SystemExit"),
        ("return None", "no cell"),
        ("return []", "no cell"),
        ("return [(-1, 0)]", "off the board"),
        ("return [(0, 0)]", "already open"),
        ("return 'D 1 1'", "not a (row, col)"),
        ("raise ValueError('long ' * 200 + 'cause')", "long cause ("),
        ("return sweeper.Move('chord', (0, 0))", "Move(action='chord', cell=(0, 0))"),
        ("return sweeper.Move('flag', (0, 0))", "has a flag"),
        ("return sweeper.Move('unflag' if view[0, 0] == 'F' else 'flag', (0, 0))", "without end"),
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
        ("no.such:play", "no module"),
        ("threading:Event", "needs a method play"),
        ("exec:", "needs a command"),
        ("exec:no-such-program", "no program"),
        ("exec:node 'bot", "cannot be read"),
    ],
)
def test_a_bot_that_cannot_be_loaded(name, cause):
    bot_file("pass")
    Path("bad.py").write_text("def (")
    done = run("bench", "easy", "--bot", name)
    assert (done.code, cause in done.err) == (2, True)


# Windows sends Ctrl-C only through a console, so there the command raises it in itself.
INTERRUPTED_BY_A_FILE = [
    sys.executable,
    "-c",
    """
import _thread, os, threading, time
from sweeper.cli import main
def watch():
    while not os.path.exists("ctrl-c"):
        time.sleep(0.05)
    _thread.interrupt_main()
threading.Thread(target=watch, daemon=True).start()
main()
""",
]


def test_ctrl_c_prints_the_result_so_far_and_leaves_no_worker():
    bot = bot_file("open(f'{os.getpid()}.pid', 'a').write('.'); return view.hidden()[0]")
    arguments = [
        *(INTERRUPTED_BY_A_FILE if sys.platform == "win32" else COMMAND),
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
        if sys.platform == "win32":
            Path("ctrl-c").touch()
        else:
            os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err, json.loads(out)["games"] > 0) == (130, b"", True)
    assert_none_is_left()


def test_the_example_bot_wins_some():
    report = bench("beginner", "--bot", f"{ROOT / 'examples' / 'bot.py'}:play", "--games", 20)
    assert (report["wins"] > 10, report["forfeits"]) == (True, 0)


def test_a_bot_may_follow_the_hints_flags_and_all():
    report = bench(9, 13, "--bot", bot_file("return sweeper.hint(view).move"), "--games", 20)
    assert (report["forfeits"], report["wins"] > 3) == (0, True)


def assert_same_score(report):
    second = report["versus"]
    assert second == {key: report[key] for key in second} | {"bot": second["bot"]}


CLASS_BOT = """
from .helper import choose

class Fresh:
    def __init__(self):
        self.turns = 0

    def METHOD(self, view):
        assert (self.turns == 0) == (view.first_dig == "safe")
        self.turns += 1
        return choose(view)
"""


@pytest.mark.parametrize("method", ["play", "__call__"])
@pytest.mark.parametrize("name", ["bots.mine:Fresh", "bots/mine.py:Fresh"])
def test_a_class_in_a_package_gets_an_instance_for_each_game(name, method):
    Path("bots").mkdir()
    Path("bots/__init__.py").touch()
    Path("bots/helper.py").write_text("from sweeper import fast_bot as choose")
    Path("bots/mine.py").write_text(CLASS_BOT.replace("METHOD", method))
    report = bench("beginner", "--bot", name, "--bot", "fast", "--games", 30)
    assert_same_score(report)


def test_lost_games_are_saved_and_every_game_has_a_line():
    bot = bot_file(
        "return sweeper.hint(view).move if random.random() < 0.97 else view.hidden()[:2]"
    )
    arguments = "--bot", bot, "--games", 40, "--save-losses", "lost", "--results", "games"
    report = bench("beginner", *arguments)
    games = list(map(json.loads, Path("games").read_text().splitlines()))
    assert [(game["seed"], game["bot"]) for game in games] == [(seed, bot) for seed in range(40)]
    assert sum(game["guesses"] for game in games) == report["guesses"]
    lost = [game for game in games if not game["won"]]
    assert Counter(game["cause"] for game in lost) == +Counter(report["losses"])
    assert set(os.listdir("lost")) == {f"seed-{game['seed']}.save" for game in lost}
    assert len(lost) == 40 - report["wins"] > 5
    assert all(Game.load(path).reason == "bomb" for path in Path("lost").iterdir())
    careless = next(game for game in lost if game["cause"] != "bad_luck")
    assert "board" in objects("drill", f"lost/seed-{careless['seed']}.save")[0]


def test_results_never_replace_another_kind_of_file():
    bot = bot_file("pass")
    done = run("bench", "easy", "--bot", bot, "--results", "bot.py")
    assert (done.code, "def play" in Path("bot.py").read_text()) == (2, True)


def test_debug_gives_the_whole_traceback_and_the_debugger():
    def debug(body, stdin=""):
        command = [*COMMAND, "bench", "easy", "--debug", "--games", "2", "--json", "--bot"]
        return subprocess.run(
            [*command, bot_file(body)], input=stdin, capture_output=True, text=True
        )

    done = debug("return (lambda: 1 / 0)()")
    assert all(part in done.stderr for part in ("Traceback", "in play", "in <lambda>"))
    assert (done.returncode, json.loads(done.stdout)["complete"]) == (1, False)
    done = debug("breakpoint(); return None\n    pass", "p view.width * 111\nc\nc\n")
    assert ("999" in done.stderr, json.loads(done.stdout)["games"]) == (True, 2)
    assert bench("easy", "--games", 30, "--debug") == bench("easy", "--games", 30)


def program(body, setup=""):
    """A bot that notes its process's ID, and runs ``body`` for each line."""
    Path("program.py").write_text(
        f"import json, os, subprocess, sweeper, sys, time\nopen(f'{{os.getpid()}}.pid', 'w')\n"
        f"{setup}\nfor turn in map(json.loads, sys.stdin):\n    {body}\nopen('ended', 'w')\n"
    )
    return f'exec:"{sys.executable}" -u program.py'


CHILD = (
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'], "
    "stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL); "
    "open(f'{child.pid}.pid', 'w')"
)


def assert_none_is_left():
    pids = [int(path.stem) for path in Path().glob("*.pid")]
    deadline = time.monotonic() + 20
    while (alive := list(filter(is_running, pids))) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert pids and not alive


def test_a_program_plays_the_same_games_in_one_process():
    bot = program(
        "assert turn['new_game'] == (turn['first_dig'] == 'safe');"
        "assert turn['new_game'] == (turn['board'] == ['#' * 9] * 8);"
        "assert (turn['width'], turn['height']) == (9, 8);"
        "view = sweeper.View.from_rows(turn['board'], turn['bombs']);"
        "print(json.dumps(sweeper.fast_bot(view)))"
    )
    report = bench("9x8", 12, "--bot", bot, "--bot", "fast", "--games", 30, "--jobs", 1)
    assert_same_score(report)
    assert (len(list(Path().glob("*.pid"))), Path("ended").exists()) == (1, True)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("time.sleep(99)", "no answer"),
        ("os._exit(3)", "exit code 3"),
        ("print('D 1 1')", "answered 'D 1 1'"),
        ("print('[' * 9999)", "not one line with a JSON list"),
        ("print([[0, 0.5]])", "not a (row, col)"),
        ("while True: print('x' * 9999, end='')", "no line end"),
        ("while True: sys.stdout.write('[[0, 0]]\\n' * 9)", "not one line"),
    ],
)
def test_a_faulty_program_forfeits_and_leaves_nothing_running(body, cause):
    timeout = 2 if "sleep" in body else 30
    report = bench(9, 30, "--bot", program(body, CHILD), "--games", 2, "--timeout", timeout)
    assert [cause in fault["cause"] for fault in report["faults"]] == [True, True]
    assert_none_is_left()


@pytest.mark.parametrize("ending", ["time.sleep(99)", "return None"])
def test_a_functions_child_is_not_left_running(ending):
    bench(9, 30, "--bot", bot_file(f"{CHILD}; {ending}"), "--games", 1, "--timeout", 2)
    assert_none_is_left()


def test_killing_the_arena_leaves_nothing_running():
    command = [*COMMAND, "bench", "easy", "--jobs", "1", "--bot", program("time.sleep(99)", CHILD)]
    with subprocess.Popen(command) as arena:
        while len(list(Path().glob("*.pid"))) < 2 and arena.poll() is None:
            time.sleep(0.05)
        arena.kill()
    assert_none_is_left()


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_javascript_bot_wins_some():
    report = bench("beginner", "--bot", f"exec:node '{ROOT}/examples/bot.js'", "--games", 40)
    assert (report["wins"] > 15, report["forfeits"]) == (True, 0)


def test_two_versions_of_a_bot_keep_their_own_helpers_and_are_heard(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    for folder, helper in (
        ("old", "def pick(view): print('hm')"),
        ("new", "from sweeper import fast_bot as pick"),
    ):
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(helper)
        Path(folder, "bot.py").write_text("from helper import pick")
    done = run(
        "bench",
        "easy",
        "--bot",
        "old/bot.py:pick",
        "--bot",
        "new/bot.py:pick",
        "--games",
        3,
        "--json",
    )
    report = json.loads(done.out)
    assert (report["forfeits"], report["versus"]["forfeits"], done.err.count("hm")) == (3, 0, 3)


def test_results_are_replaced_only_by_a_run_that_has_some():
    for games, bot in (5, "fast"), (3, "fast"), (9, bot_file("pass") + "typo"):
        run("bench", "easy", "--games", games, "--bot", bot, "--results", "games", "--force")
    assert len(Path("games").read_text().splitlines()) == 3


@pytest.mark.parametrize("options", ["--no-guess", "--grade deep"])
def test_on_boards_that_need_no_guess_our_bot_makes_none(options):
    report = bench(9, 14, "--games", 20, *options.split())
    assert (report["wins"], report["guesses"], report["no_guess"]) == (20, 0, True)
    assert report["grade"] == ("deep" if "deep" in options else None)


def test_a_graded_board_is_that_of_the_seed_wherever_it_is_played():
    options = "--grade", "pairs", "--seed", 6
    bot = bot_file("return view.hidden()[0]")
    done = run("bench", "beginner", "--bot", bot, "--games", 1, *options, "--save-losses", "lost")
    lost = Game.load("lost/seed-6.save")
    assert lost.layout == Board.generate(9, 9, 10, seed=6, grade="pairs")
    assert lost.review()[-1].verdict == "needless"
    assert "--grade pairs" in done.out
    result = sweeper.bench(
        lambda view: view.hidden()[0], "beginner", games=1, seed=6, grade="pairs"
    )
    assert list(result.lost_seeds) == [6]


def test_a_board_with_its_start_open_has_no_first_dig():
    done = run("bench", "beginner", "--no-guess", "--first-dig", "any")
    assert (done.code, "start open" in done.err) == (2, True)


def test_a_seed_with_no_board_of_the_grade_leaves_the_result_so_far():
    done = run("bench", "beginner", "--grade", "evil", "--seed", 8, "--games", 2, "--json")
    report = json.loads(done.out)
    assert (done.code, report["games"], report["complete"]) == (2, 1, False)
    assert "seed 9" in done.err
