"""``sweeper analyse``, and boards given to ``play``."""

import json
from contextlib import suppress
from random import Random

import pytest

from sweeper import ImpossiblePositionError, View, probabilities
from sweeper.formats.reading import Reading
from tests.support.analysis import report
from tests.support.brute_force import cells_of, random_position
from tests.support.command import board_file, objects, run
from tests.support.paths import DATA
from tests.support.terminal import Terminal

ROWS = [".*....", "......", "....*.", "*....."]

SOLVED = ["1*1...", "111111", "11.1*1", "*1.111"]

LINK = "https://example.org/#/editor?b=64&m=800a0"


def test_analyse_a_board_and_a_save():
    expected = {
        "width": 6,
        "height": 4,
        "bombs": 3,
        "grid": "square",
        "wrap": False,
        "layout": SOLVED,
        "bbbv": 8,
        "openings": 2,
        "islands": 2,
        "grade": None,
        "start": None,
    }
    assert objects("analyze", LINK) == objects("analyse", board_file(ROWS)) == [expected]
    assert objects("analyse", DATA / "version-1.save")[0]["bombs"] == 14


def test_analyse_a_position():
    name = board_file(["##", "11"])
    assert "--bombs N" in run("analyse", name).out
    assert "analyse" in run("play", "--board", name).err
    assert "cannot be satisfied" in run("analyse", "-", "--bombs", 1, stdin="#3").err
    (got,) = objects("analyse", name, "--bombs", 1)
    assert (got["board"], got["probabilities"], got["hint"]["bomb_chance"]) == (
        ["##", "11"],
        [[0.5, 0.5], [None, None]],
        0.5,
    )


def test_play_opens_the_start_cell():
    assert objects("play", "--board", "6x4:5,0,u4000a0")[0]["board"][:2] == ["##1...", "##1111"]


def test_without_a_total_a_chance_is_given_only_if_every_total_agrees():
    for seed in range(150):
        rows, _ = random_position(Random(seed), marks="##F")
        found = Reading("rows", rows=rows)
        got = json.loads(report(found, as_json=True)[0])
        assert (got["bombs"], got["exact"]) == (None, False)
        by_total = []
        for total in range(len(rows) * len(rows[0]) + 1):
            with suppress(ImpossiblePositionError):
                by_total.append(probabilities(View.from_rows(rows, total)))
        for row, col in cells_of(rows, "#F"):
            chances = {odds[row][col] for odds in by_total}
            chance = got["probabilities"][row][col]
            if chance is None:
                assert chances not in ({0}, {1})
            else:
                assert list(chances) == pytest.approx([chance] * len(chances))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Mine\n####\n#15#\n.1##", "the 1 at (2,2) and the 5 at (2,3), on line 3, disagree"),
        ("xxx\n131\n000", "the 1 at (2,1) and the 3 at (2,2), on line 2, disagree"),
        ("#3", "the 3 at (1,2), on line 1, cannot be satisfied. It touches only 1 cell"),
        ("1\n###\n121", "total of 1 bomb. They need at least 2"),
        ("3\n###\n121", "room for at most 2"),
    ],
)
def test_a_slip_is_pointed_at(text, words):
    done = run("analyse", "-", stdin=text)
    assert (done.code, words in done.err) == (2, True), done.err


def test_an_impossible_position_does_not_stop_the_rest():
    done = run("analyse", "-", "--bombs", 2, "--json", stdin="###\n121\n\n#3\n\n##\n22\n")
    assert [json.loads(line).get("width") for line in done.out.splitlines()] == [3, None, 2]
    assert (done.code, "Board 2." in done.err) == (2, True)


def test_a_link_with_a_board_and_a_position_serves_both():
    link = "https://example.org/?b=54&m=g041&analysis=afaeaaadSldSldT2mW"
    assert "probabilities" in objects("analyse", link)[0]
    assert objects("play", "--board", link)[0]["bombs"] == 3


def test_play_says_how_it_read_the_board():
    name = board_file(["0,0,#", "0,0,0"])
    assert "'#' is a bomb" in objects("play", "--board", name, "--bomb", "#")[0]["message"]
    assert "--board" in run("play", "--bomb", "x").err


def test_typing_a_position_and_correcting_it():
    with Terminal("analyse") as terminal:
        terminal.shows(r"1 \|\Z")
        terminal.type("xxx\r131\r\r")
        terminal.ready(r"'x' is hidden.*the 3 at \(2,2\)\sdisagree")
        terminal.enter("2 2 2", "Hint: D 1 2.*no total")
        terminal.enter("bombs 2", r"3x2, 2 bombs\.")
        terminal.enter("9 9 #", "off the board")
        terminal.type("edit\r")
        terminal.shows(r"1 \| ###\Z")
        terminal.type("\r")
        terminal.shows(r"1 \| ###.*2 \| 121\Z")
        terminal.type("\r000\r\r")
        terminal.ready("3x3, 2 bombs")
        terminal.enter("\x1b[200~00x0\r0000\x1b[201~", "2 ways.*BOMB x")
        terminal.enter("bomb x", "4x2, 1 bomb")
        terminal.type("\x04")
        assert terminal.wait() == 0


def test_typing_a_position_on_a_dumb_terminal():
    with Terminal("analyse", TERM="dumb") as terminal:
        terminal.shows(r"1 \|\Z")
        terminal.enter("###\r121\r", "Hint: D 1 2")
        terminal.type("quit\r")
        assert terminal.wait() == 0
