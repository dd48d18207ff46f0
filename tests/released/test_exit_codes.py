"""What a shell script or a grader sees."""

import pytest

from .command import sweeper

SMALL = "play --board small.board"


@pytest.mark.parametrize(
    ("arguments", "script", "code"),
    [
        ("--version", "", 0),
        ("--help", "", 0),
        (SMALL, "D 6 6\nD 1 2", 0),
        (f"{SMALL} --lives 1", "D 1 1", 0),
        (SMALL, "D 9 9", 0),
        (f"{SMALL} --strict", "D 2 1", 0),
        (f"{SMALL} --strict", "D 9 9", 1),
        (f"{SMALL} --strict --json", "D 2 1\nD 2 1", 1),
        (f"{SMALL} --screen-reader --no-history --color never", "D 2 1", 0),
        ("play --diag", "", 0),
        ("play", "", 2),
        ("play 9 82", "", 2),
        ("play 1001 5", "", 2),
        ("play easy --lives 0", "", 2),
        ("play easy --no-such-option", "", 2),
        ("play easy --mouse", "", 2),
        ("play --board missing.txt", "", 2),
        ("play --board position.txt", "", 2),
        ("play easy --no-guess --no-flood", "", 2),
        pytest.param("play easy", "#" * 100_001, 2, id="a line past the limit"),
        ("generate 6 36 --no-guess", "", 2),
        ("analyze small.board", "", 0),
        ("analyse position.txt --bombs 0", "", 2),
        ("resume", "", 2),
        ("resume --list", "", 0),
        ("replay", "", 2),
        ("stats", "", 0),
        ("stats --clear", "y", 0),
        ("bench beginner --bot missing.py:play", "", 2),
        ("bench beginner --bot strong --games 2 --first-dig opening --timeout 60", "", 0),
    ],
)
def test_exit_code(arguments, script, code):
    assert sweeper(arguments, script).returncode == code


@pytest.mark.parametrize(
    "arguments", ["resume game", "replay game --speed 99", "replay game --review"]
)
def test_a_save_opens(arguments):
    sweeper(SMALL, "D 6 6\nSAVE game")
    assert sweeper(arguments).returncode == 0


@pytest.mark.parametrize(
    ("script", "result"),
    [("D 6 6 1 2", b"won"), ("D 1 1", b"lost"), ("E", b"ended"), ("D 2 1", b"unfinished")],
)
def test_the_last_line_gives_the_result(script, result):
    out = sweeper(f"{SMALL} --lives 1 --quiet", script).stdout
    assert out.splitlines()[-1].startswith(b"Result: " + result)
