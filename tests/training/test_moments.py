"""A review's moment shows every cell that it speaks of."""

import re

import pytest

from sweeper.themes import PLAIN
from sweeper.training.game_review import review_game
from sweeper.ui.render.moments import draw_moment, viewports_of
from sweeper.ui.render.text import printed
from tests.support.command import run
from tests.training.test_puzzles import careless_game


def test_a_dig_that_was_far_from_the_proof_is_drawn():
    script = "D 8 4\nD 7 1\nD 3 7\nREVIEW"
    out = run("play", 9, 10, "--rules", "classic", "--seed", 0, stdin=script).out
    blamed = out[out.rindex("A mistake") :]
    assert "(3,7)" in blamed and re.search(r" 3 .*@#", blamed)


@pytest.mark.parametrize("seed", [0, 1, 3, 4, 5])
def test_each_named_or_marked_cell_is_in_sight(seed):
    moments = review_game(careless_game(seed), with_patterns=False).moments()
    assert moments
    for moment in moments:
        named = re.findall(r"\((\d+),(\d+)\)", " ".join(moment.sentences))
        cells = {(int(row) - 1, int(col) - 1) for row, col in named}
        assert cells == {moment.spotlight.played, moment.spotlight.target} - {None}
        for columns, wanted in (30, cells), (80, set(moment.spotlight.cells())):
            windows = viewports_of(moment, columns)
            assert wanted <= {(r, c) for one in windows for r in one.rows for c in one.cols}
            lines = printed(draw_moment(moment, PLAIN, columns))
            assert max(map(len, lines)) <= columns
            assert len(re.findall("[@>][#F]", "\n".join(lines))) >= len(cells)
