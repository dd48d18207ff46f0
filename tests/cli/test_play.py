"""``sweeper play`` as a process: arguments, scripts, JSON and exit codes."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import sweeper
from tests.support.command import COMMAND, board_file, objects, run
from tests.support.paths import posix_only

SCRIPT = "# caf\xe9\n\nD 2 1  # a number\nF 1 1\nF 1 3\n"


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes)


def test_version_and_help():
    assert run("--version").out == f"sweeper {sweeper.__version__}\n"
    assert "sweeper play 9 8 < moves.txt" in run("--help").out
    assert "sweeper play --diag" in run("play", "--help").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play 9 82", ["'82'", "0 to 81"]),
        ("play 3 37", ["'37'", "0 to 36"]),
        ("play 9", ["9", "count of bombs"]),
        ("play -3 5", ["'-3'", "1000"]),
        ("play 9 -30", ["'-30'", "0 to 81"]),
        ("play nine 5", ["'nine'", "expert"]),
        ("play 9 \xb2", ["\xb2", "0 to 81"]),
        ("play 1001x9 5", ["'1001'", "1000"]),
        ("play 9 8 7", ["'7'", "too many"]),
        ("play easy 7", ["'7'"]),
        ("play easy --lives 0", ["--lives", "'0'", "from 1"]),
        ("play easy --seed -1", ["--seed", "'-1'", "4294967295"]),
        ("play easy --time-limit 1_0", ["'1_0'"]),
        ("play easy --rules x", ["'x'", "classic"]),
        ("play --daig", ["--diag"]),
        ("play --board missing.txt", ["missing.txt", "No such file"]),
        ("play --board .", ["directory"]),
        ("play 9 8 --board x", ["leave out"]),
        ("play --no-guess --board x", ["--no-guess", "--board"]),
        ("play easy --no-guess --no-flood", ["--no-flood"]),
        ("play easy --no-guess --first-dig safe", ["--first-dig"]),
        ("play easy --mouse", ["terminal"]),
        ("play", ["No board"]),
        ("plya", ["sweeper play"]),
        ("expert", ["sweeper play expert"]),
        ("play \x1b[2J", ["\\x1b"]),
        ("generate 6 36 --no-guess", ["fewer bombs"]),
        ("replay --speed nan", ["above 0"]),
        ("resume", ["no unfinished game"]),
        ("resume 5", ["no game 5"]),
    ],
)
def test_bad_arguments(arguments, words):
    done = run(*arguments.split())
    assert (done.code, done.out) == (2, "")
    assert all(word in done.err for word in words), done.err


def test_a_small_side_grows_with_a_notice():
    (got,) = objects("play", "0x7", 40)
    assert (got["width"], got["height"], got["rules"], got["seed"]) == (6, 7, "challenge", 0)
    assert "becomes 6" in got["message"]


def test_each_option_overrides_one_rule():
    options = "--lives 5 --time-limit 9 --effects off --first-dig opening --no-flood --no-flag-win"
    got = objects("play", "easy", *options.split(), stdin="D 5 5")[-1]
    assert (got["rules"], got["lives"], got["time_left"], got["board"][4]) == (
        "plus",
        5,
        9,
        "####.####",
    )


def test_the_json_keys():
    replies = objects("play", "--board", board_file(), stdin=SCRIPT + "oops\n")
    assert [reply["ok"] for reply in replies] == [True, True, True, True, False]
    assert replies[1] | {"message": ""} == {
        "line": 3,
        "ok": True,
        "message": "",
        "state": "playing",
        "grid": "square",
        "wrap": False,
        "reason": None,
        "width": 6,
        "height": 6,
        "bombs": 2,
        "seed": 0,
        "rules": "challenge",
        "board": ["######", "1#####", *["######"] * 4],
        "bombs_left": 2,
        "lives": 3,
        "detonated": 0,
        "safe_digs": 1,
        "cleared": 1 / 34,
        "elapsed": 0,
        "time_left": None,
        "digs_left": None,
        "offer": False,
        "effect": None,
        "immunity": False,
        "sweeps": 0,
        "mode": "dig",
        "assisted": False,
    }
    assert replies[3]["layout"][:3] == ["*2*1..", "1211..", "......"]
    assert objects("play", "--board", "board.txt", "--quiet", stdin=SCRIPT) == [replies[3]]


@pytest.mark.parametrize(
    "data",
    [
        *(SCRIPT.encode(name) for name in ("utf-8-sig", "utf-16", "latin-1")),
        SCRIPT.replace("\n", "\r\n").encode(),
        SCRIPT.replace("\n", "\r").encode(),
        SCRIPT.rstrip().encode(),
        SCRIPT.encode() + b"\x1a",
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(data):
    clean = run("play", "--board", board_file(), stdin=SCRIPT)
    assert clean.out.splitlines()[-1].startswith("Result: won")
    assert run("play", "--board", "board.txt", stdin=data) == clean


def test_a_file_and_a_pipe_give_the_same_bytes_and_store_nothing(home):
    Path("moves.txt").write_text("D 5 5\nWAIT 3\nHINT\n")
    with open("moves.txt") as file:
        redirected = subprocess.run([*COMMAND, "play", "easy"], stdin=file, capture_output=True)
    assert redirected.stdout == run("play", "easy", stdin="D 5 5\nWAIT 3\nHINT\n").raw
    assert redirected.stdout.isascii()
    assert b"\x1b" not in redirected.stdout
    assert not home.exists()


def test_a_refused_line_goes_to_stderr_and_strict_stops_there():
    script = "\nD 99 1\x07\nF 1 1\n"
    lenient, strict = run("play", 9, 8, stdin=script), run("play", 9, 8, "--strict", stdin=script)
    assert (lenient.code, strict.code) == (0, 1)
    assert lenient.err.startswith("line 2: ")
    assert "> D 99 1\\x07" in lenient.out
    assert ("> F 1 1" in lenient.out, "> F 1 1" in strict.out) == (True, False)


@pytest.mark.parametrize(
    ("script", "result", "revealed"),
    [("E\nD 1 1", "ended", True), ("QUIT\nD 1 1", "unfinished", False), ("D 1 1\nE", "lost", True)],
)
def test_quiet_prints_the_board_the_status_and_the_result(script, result, revealed):
    lines = run(
        "play", "--board", board_file(), "--lives", 1, "--quiet", stdin=script
    ).out.splitlines()
    assert len(lines) == 9 + revealed
    assert lines[-1].startswith(f"Result: {result}")


@pytest.mark.parametrize(
    ("script", "opening", "refusals"),
    [
        ("# hi\n\n5\n", "30x16, 99", 0),
        ("HARD\n", "15x15, 30", 0),
        ("D 5 5\n", "9x9, 8", 0),
        ("5 5\n", "9x9, 8", 0),
        ("6\nHINT\n3\n", "9x9, 10", 2),
    ],
)
def test_the_level_menu(script, opening, refusals):
    done = run("play", stdin=script)
    assert f"{opening} bombs, seed 0" in done.out
    assert len(done.err.splitlines()) == refusals
    assert ("Dug (5,5)" in done.out) == ("5 5" in script)


def test_json_has_no_menu_but_takes_a_levels_name():
    assert [(got["bombs"], got["seed"]) for got in objects("play", stdin="expert")] == [
        (8, 0),
        (99, 0),
    ]


def test_the_diagnostic_with_no_input_shows_easy():
    done = run("play", "--diag")
    assert (done.code, done.out.count("_*")) == (0, 8 + 1)
    assert "On offer: nothing" in done.out


def test_the_reveal_tells_every_state_apart():
    lines = run(
        "play",
        "--board",
        board_file(),
        "--no-flood",
        "--quiet",
        stdin="D 1 1 2 1 6 6\nF 2 2\nQ 2 3\nE",
    ).out.splitlines()
    assert lines[1:3] + lines[6:7] == [
        "  1  X _2 _* _1 _. _.",
        "  2  1 !2 ?1 _1 _. _.",
        "  6 _. _. _. _. _.  .",
    ]


def test_expert_fits_80_columns():
    out = run("play", "expert", stdin="D 8 8\nODDS\nH\nE").out
    assert max(map(len, out.splitlines())) <= 80


def test_colour_in_a_script_only_on_request():
    assert (
        "\x1b[38;5;33"
        in run("play", "--board", board_file(), "--color", "always", stdin="D 6 6").out
    )


@posix_only
def test_an_endless_line_or_file_is_refused_at_once():
    with open("/dev/zero") as zeros:
        done = subprocess.run(
            [*COMMAND, "play", "easy"], stdin=zeros, capture_output=True, timeout=60
        )
    assert (done.returncode, done.stderr) == (
        2,
        b"Error: line 1 is longer than 100,000 characters.\n",
    )
    assert "16 MB" in run("play", "--board", "/dev/zero").err


def test_the_limits_on_a_line_and_a_file():
    assert [run("play", "easy", stdin="#" * size + "\r\n").code for size in (100_000, 100_001)] == [
        0,
        2,
    ]
    assert "16 MB" in run("analyse", "-", stdin=bytes(16 * 1024**2 + 1)).err


def test_a_bot_is_answered_at_once_and_its_thinking_is_timed():
    with start("play", "easy", "--json") as game:
        game.stdout.readline()
        for pause in 0, 2:
            time.sleep(pause)
            game.stdin.write(b"M\nQ 1 1\n")
            game.stdin.flush()
            game.stdout.readline()
            elapsed = json.loads(game.stdout.readline())["elapsed"]
    assert elapsed >= 1


@posix_only
def test_ctrl_c_leaves_no_traceback():
    with start("play", "easy") as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert (game.wait(), game.stderr.read()) == (130, b"")


def test_a_closed_pipe_is_a_quiet_end():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, "play", "easy"], input=b"B", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_help_is_grouped_with_a_newcomers_needs_first():
    top, play = run("--help").out, run("play", "--help").out
    assert top.index("Play:") < top.index("daily") < top.index("Improve:") < top.index("bench")
    assert play.index("To begin with:") < play.index("--fullscreen") < play.index("--strict")
