"""Long work shows progress, and Ctrl-C stops it with the live game whole."""

import os
import re
import signal

import pytest

from sweeper.session.long_work import LongWork
from tests.support.command import objects
from tests.support.terminal import Terminal

LARGE = "1000 150000 --first-dig opening"


def stop(terminal, doing):
    terminal.shows(f"{doing}, [0-9]+ s. Ctrl-C stops")
    terminal.type("\x03")


@pytest.mark.parametrize(
    ("line", "doing"), [("LOAD pipe", "Loading"), ("R 70000", "Making the board")]
)
def test_it_leaves_the_live_game_as_it_was(line, doing):
    with Terminal("play 500 1000 --no-guess --no-flag-win") as terminal:
        os.mkfifo("pipe")
        silent_writer = os.open("pipe", os.O_RDWR)
        terminal.ready()
        terminal.enter("MODE", "flag")
        terminal.type(f"{line}\r")
        stop(terminal, doing)
        terminal.shows(r"Stopped. Nothing has changed.*flag>\Z")
        assert "Ctrl-C" not in terminal.text
        os.close(silent_writer)


def test_auto_keeps_the_moves_that_it_had_made():
    with Terminal(f"play {LARGE} --seed 0") as terminal:
        terminal.ready()
        terminal.enter("D 500 500", "Dug")
        terminal.type("AUTO\r")
        stop(terminal, "Playing")
        terminal.ready("AUTO was interrupted")
        terminal.type("quit\r")
        assert terminal.wait() == 0
    assert 1 < objects("resume")[0]["safe_digs"] < 280_000


@pytest.mark.parametrize(
    ("command", "doing"),
    [("replay --review", "Loading"), ("drill", "Loading"), ("analyse", "Reading")],
)
def test_a_subcommand_stops_with_130(command, doing):
    with Terminal(f"{command} pipe") as terminal:
        os.mkfifo("pipe")
        silent_writer = os.open("pipe", os.O_RDWR)
        stop(terminal, doing)
        assert terminal.wait() == 130
        os.close(silent_writer)


def test_a_move_is_never_broken_into():
    work, made = LongWork(), []
    for item in work.until_stopped("Counting", range(9)):
        if item == 2:
            work.interrupt()
        made.append(item)
    assert made == [0, 1, 2]


def test_finding_a_move_is():
    def endless():
        yield 1
        signal.raise_signal(signal.SIGINT)
        while True:
            yield 2

    work = LongWork()
    handler = signal.signal(signal.SIGINT, lambda *_: work.interrupt())
    try:
        assert list(work.until_stopped("Counting", endless())) == [1]
    finally:
        signal.signal(signal.SIGINT, handler)


def test_puzzles_count_up_while_they_go_to_a_file():
    with Terminal("puzzles --count 100000 --json", pipe="> set.jsonl") as terminal:
        terminal.until(lambda: re.search(r"Making puzzles .* [1-9]\d*/100000", terminal.text))
