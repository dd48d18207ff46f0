"""EXPORT."""

from pathlib import Path

import pytest

from sweeper.formats import detect
from sweeper.formats.registry import board_writers
from tests.support.command import run
from tests.support.player import Player


def read(data):
    (found,) = detect.read(data.encode() if isinstance(data, str) else data)
    return found


@pytest.mark.parametrize("name", list(board_writers()))
def test_export_and_generate_write_the_same(name):
    player = Player((9, 7, 10), no_guess=True)
    assert player(f"EXPORT {name} out").assisted
    assert (
        Path("out").read_bytes() == run("generate", "9x7", 10, "--no-guess", "--format", name).raw
    )
    assert read(player(f"EXPORT {name}").message).layout.rows() == player.truth
    assert ("no start cell" in player.reply.message) == (not board_writers()[name].keeps_start)


def test_exporting_a_position_or_a_finished_board_is_no_help():
    assert not Player()("EXPORT mine; D 6 6 1 2; EXPORT text").assisted


@pytest.mark.parametrize(
    ("board", "name", "limit"), [((256, 6, 1), "mbf", "255"), ((6, 6, 30), "tatham", "9 safe")]
)
def test_a_board_that_a_format_cannot_hold(board, name, limit):
    got = Player(board)(f"EXPORT {name}")
    assert (got.ok, got.assisted, limit in got.message) == (False, False, True)


def test_an_existing_file_is_replaced_only_on_a_yes():
    Path("out").write_text("mine")
    assert not Player()("EXPORT text out").ok
    player = Player(at_terminal=True)
    player("EXPORT text out; N; EXPORT text out; B; Y")
    assert Path("out").read_text() == "mine"
    player("EXPORT text out; Y")
    assert Path("out").read_text().startswith("*.*...")


def test_a_link_that_the_sites_cannot_open_says_so():
    assert "at most 100 cells a side" in Player((101, 6, 1))("EXPORT link").message
    assert "100 cells" not in Player((100, 6, 1))("EXPORT link").message
