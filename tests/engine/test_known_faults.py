"""Faults that other Minesweepers shipped."""

import pytest

from tests.support.brute_force import cells_of
from tests.support.command import objects
from tests.support.player import BOARD_A, Player


def test_a_flood_does_not_overflow_the_stack():
    got = Player((1000, 1000, 1))("D 500 500")
    assert (got.state, "".join(got.board).count("#")) == ("won", 1)


@pytest.mark.parametrize("seed", range(100))
def test_the_first_dig_does_not_lose(seed):
    player = Player((6, 6, 27), seed=seed)
    assert player("D 1 1").detonated == 0
    assert "".join(player.truth).count("*") == 27


@pytest.mark.parametrize("bombs", [28, 35, 36])
def test_placing_bombs_ends(bombs):
    player = Player((6, 6, bombs), first_dig="opening")
    assert player("D 3 3").detonated == (bombs == 36)
    assert "".join(player.truth).count("*") == bombs


def test_flagging_everything_does_not_win():
    lines = [f"F {row + 1} {col + 1}" for row, col in reversed(cells_of(BOARD_A))]
    got = Player()(";".join(lines))
    assert (got.state, got.bombs_left) == ("playing", -34)


@pytest.mark.parametrize("lines", ["F 1 1; F 6 6; F 1 3; UF 6 6", "F 1 1; EFFECT reveal"])
def test_a_win_is_checked_after_every_change(lines):
    got = Player()(lines)
    assert (got.state, got.reason) == ("won", "flagged")


def test_a_flood_leaves_a_flag():
    got = Player()("F 5 5; D 6 6")
    assert (got.board[4], got.bombs_left) == ("....F.", 1)


def test_a_flag_cannot_be_dug():
    got = Player()("F 1 1; D 1 1")
    assert not got.ok
    assert "UF 1 1" in got.message


def test_digging_a_number_does_not_chord():
    player = Player()
    got = player("D 2 1; F 2 2; D 2 1")
    assert (got.ok, got.detonated) == (False, 0)
    got = player("C 2 1")
    assert got.detonated == 1
    assert "flag at (2,2) is wrong" in got.message


def test_the_clock_runs_only_during_the_game():
    player = Player("easy", effects="off")
    player("WAIT 5; D 1 1; WAIT 5")
    row, col = cells_of(player.truth, "*")[0]
    got = player(f"D {row + 1} {col + 1}; WAIT 500")
    assert (got.elapsed, got.reason) == (5, "bomb")


@pytest.mark.parametrize(
    "line", ["D x y", "D 1", "D 1.5 2", "D 0 0", "D -1 -1", "D 7 1", "D \xb2 1", "D 1_0 1"]
)
def test_bad_input_changes_nothing(line):
    player = Player()
    before = player.state
    assert not player(line).ok
    assert player.state == before


def test_no_guess_needs_no_guess_when_dense():
    assert (
        objects("play", 6, 25, "--no-guess", "--no-flag-win", stdin="AUTO")[-1]["reason"]
        == "cleared"
    )
