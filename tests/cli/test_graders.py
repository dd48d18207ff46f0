"""``--moves-only``, ``--expect``, and the line that a reply answers."""

import os
import subprocess

import pytest

from sweeper.session.command import Command
from sweeper.session.commands import commands_for
from tests.support.command import COMMAND, board_file, objects, run
from tests.support.player import Player

HONEST = """ROW DIG FLAG UNFLAG QUESTION UNQUESTION CHORD SWEEP MODE YES NO
HELP BOARD SCROLL LOOK RULES END QUIT WAIT"""


def test_moves_only_refuses_every_other_command_by_any_name():
    player = Player()
    player.sitting.moves_only = True
    before = player("D 6 6") and player.state
    for word, command in commands_for("game", at_terminal=False).by_name.items():
        assert command.is_honest == (command.name in HONEST.split())
        for rest in () if command.is_honest else ("", "out", "text out", "1 1"):
            got = player(f"{word} {rest}")
            assert (got.ok, "--moves-only" in got.message, player.state) == (False, True, before)
    assert os.listdir() == []


def test_a_new_command_is_not_honest_unless_it_says_so():
    assert not Command("PEEK", "peek").is_honest


@pytest.mark.parametrize(
    ("script", "options", "code"),
    [
        ("D 6 6 1 2", "--expect won", 0),
        ("D 6 6", "--expect won", 1),
        ("D 6 6 1 2", "--expect lost", 1),
        ("D 1 1", "--expect lost", 0),
        ("E", "--expect lost", 1),
        ("D 1 1\nR\nD 6 6 1 2", "--expect won", 0),
        ("D 1 1\nR\nD 6 6 1 2", "--expect won --moves-only", 1),
        ("D 6 6 1 2\nHINT", "--expect won --moves-only --strict", 1),
        ("", "--moves-only --diag", 2),
    ],
)
def test_expect(script, options, code):
    done = run("play", "--board", board_file(), "--lives", 1, *options.split(), stdin=script)
    assert done.code == code


def test_moves_only_has_no_menu_to_choose_an_easier_board_from():
    assert "BEGINNER is refused" in run("play", "--moves-only", stdin="beginner").err


def test_a_closed_pipe_is_no_pass():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "play", "easy", "--expect", "won"], input=b"", stdout=writing)
    os.close(writing)
    assert done.returncode == 1


def test_each_reply_names_its_line():
    script = "# a comment\nD 6 6\n\nnonsense\nB\n"
    assert [got["line"] for got in objects("play", "--board", board_file(), stdin=script)] == [
        0,
        2,
        4,
        5,
    ]
    assert objects("play", "easy", "--quiet", stdin=script)[0]["line"] == 5


@pytest.mark.parametrize(
    ("options", "state"), [("--moves-only", "playing"), ("--moves-only --flag-win", "won")]
)
def test_moves_only_turns_off_the_win_by_flags(options, state):
    got = objects("play", "--board", board_file(), *options.split(), stdin="F 1 1 1 3")
    assert got[-1]["state"] == state


def test_moves_only_tells_no_seed_until_the_game_is_over():
    game, script = ("play", "easy", "--moves-only", "--seed", 987654), "RULES\nF 1 1\nB\n"
    assert "987654" not in run(*game, stdin=script).out + run(*game, "--json", stdin=script).out
    assert [got["seed"] for got in objects(*game, stdin="RULES\nEND")] == [None, None, 987654]
