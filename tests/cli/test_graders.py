"""Marking: ``--moves-only``, ``--expect``, ``--fail-needless``, and the manual's assignment."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from sweeper import Board, Game, View, probabilities
from sweeper.session.command import Command
from sweeper.session.commands import commands_for
from tests.support.brute_force import cells_of
from tests.support.command import COMMAND, board_file, objects, run
from tests.support.paths import ROOT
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


def assignment():
    """The manual's commands: the teacher's first, the student's, and the teacher's second."""
    page = (ROOT / "docs" / "scripting.rst").read_text("utf-8").replace("\\\n", "")
    section = page[page.index("Setting and marking") : page.index("Exit codes")]
    return re.findall(r"^    sweeper (.*) [<>] (\S+)$", section, re.MULTILINE)


@pytest.fixture
def homework():
    (setting, file), *_ = assignment()
    Path(file).write_text(run(*setting.split()).out)
    return Board.read(Path(file))


def marked(moves):
    return run(*assignment()[2][0].split(), stdin="\n".join(moves))


def test_a_student_who_reads_only_the_screen_passes(homework):
    moves = ["# Ada"]
    while "Result: unfinished" in (
        screen := run(*assignment()[1][0].split(), stdin="\n".join(moves)).out
    ):
        view = View.read(screen, homework.bombs)
        chances = probabilities(view)
        moves += [f"D {row + 1} {col + 1}" for row, col in view.hidden() if not chances[row][col]]
    done = marked(moves)
    assert (done.code, done.out.endswith(", 100% cleared\n")) == (0, True)
    half = marked(moves[:2])
    assert half.code == 1 and re.search(r"unfinished, with [1-9]\d?% cleared", half.err)


def test_a_script_written_from_the_layout_wins_but_fails(homework):
    game, moves = Game.from_board(homework), []
    for row, col in cells_of(homework.rows, "."):
        if game.view[row, col] == "#":
            moves.append(f"D {row + 1} {col + 1}")
            game.play(moves[-1])
    done = marked(moves)
    assert (done.code, "Result: won" in done.out, "needless guess" in done.err) == (1, True, True)
    flags = marked([f"F {row + 1} {col + 1}" for row, col in cells_of(homework.rows, "*")])
    assert (flags.code, "Result: unfinished" in flags.out) == (1, True)


def test_a_forced_guess_does_not_fail_and_the_share_cleared_is_reported():
    game = "play", "--board", board_file(["*...", "...."]), "--fail-needless"
    assert [one["cleared"] for one in objects(*game, stdin="D 1 4\nD 2 1")] == [0, 6 / 7, 1]
