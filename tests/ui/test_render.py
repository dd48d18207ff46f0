"""How boards are drawn."""

import pytest

from sweeper.engine.position import Position
from sweeper.session.reply import Picture
from sweeper.themes import PLAIN
from sweeper.ui.render.plain import draw_plain
from tests.support.command import board_file, run


@pytest.mark.parametrize(("size", "column"), [(15, 12), (100, 12), (100, 100), (1000, 1000)])
def test_column_labels_do_not_drift(size, column):
    lines = run("play", size, 30, "--quiet", stdin=f"F 10 {column}").out.splitlines()
    top = next(at for at, line in enumerate(lines) if "#" in line)
    row = lines[top + 9]
    x = row.index("F")
    assert row.split()[0] == "10"
    assert "".join(line[x - 1 : x + 1].strip() for line in lines[:top]) == str(column)


def test_a_wrong_flag_does_not_look_like_a_bomb():
    out = run(
        "play", "--board", board_file(), "--rules", "classic", "--quiet", stdin="F 2 2\nD 1 1"
    ).out
    assert out.splitlines()[1:3] == ["  1  X _2 _* _1 _. _.", "  2 _1 !2 _1 _1 _. _."]
    assert "!1 wrong flag" in out
    assert "X detonated" in out


def test_rounding_never_shows_an_uncertain_cell_as_certain():
    position = Position.from_rows(["####", "1111"], 2)
    picture = Picture(position.grid, position.cells, odds=[[0.0, 0.001, 0.999, 1.0], [0] * 4])
    assert list(draw_plain(picture, PLAIN))[1] == "  1 ok 01 99 **"


def test_odds_in_narrow_cells_are_letters_that_the_legend_explains():
    out = run("analyse", board_file(["#2" + "#" * 28, "#" * 30]), "--bombs", 9).out
    assert out.splitlines()[3].replace(">", " ").startswith("  1  d 2 d # #")  # > marks the hint.
    assert "d <60% | # the rest, 13%" in out
