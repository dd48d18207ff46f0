"""``sweeper analyse``, and boards given to ``play``."""

from tests.support.command import board_file, objects, run
from tests.support.paths import DATA

ROWS = [".*....", "......", "....*.", "*....."]

SOLVED = ["1*1...", "111111", "11.1*1", "*1.111"]

LINK = "https://example.org/#/editor?b=64&m=800a0"


def test_analyse_a_board_and_a_save():
    expected = {
        "width": 6,
        "height": 4,
        "bombs": 3,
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
    assert "--bombs" in run("analyse", name).err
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
