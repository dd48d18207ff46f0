"""``View.read``."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from sweeper import View
from sweeper.cli import main
from tests.support.paths import SAMPLES, needs_samples

WALL = View.from_rows(["###", "121"], bombs=2)
NUMBERS = [[-1, -1, -1], [1, 2, 1]]


@pytest.mark.parametrize(
    "source",
    [
        "###\n121",
        b"\xef\xbb\xbf#,#,#\r\n1,2,1\r\n",
        "-1 -1 -1\n1 2 1",
        ["###", "121"],
        (("#", "#", "#"), ("1", "2", "1")),
        NUMBERS,
        json.dumps(NUMBERS),
        [[None, None, None], [1, 2, 1]],
        np.array(NUMBERS, np.int8),
        np.array(NUMBERS, float),
        np.array([[np.nan] * 3, [1, 2, 1]]),
        list(np.array(NUMBERS)),
        {"board": np.array(NUMBERS)},
    ],
    ids=repr,
)
def test_the_forms_of_one_position(source):
    assert View.read(source, bombs=np.int64(2)) == WALL


def test_a_file_may_give_the_total_and_the_grid():
    Path("seen.txt").write_text("grid hex\nMines: 2\n###\n121\n")
    assert View.read(Path("seen.txt")) == View.from_rows(WALL.rows, 2, grid="hex")
    assert View.read(Path("seen.txt"), 3).bombs == 3


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ([[-1, 1], [1, 1]], ("#1", "11")),  # As a solved board, this would fit too.
        ([[-1, 1, 0], [1, 1, 0], [0, 0, 0]], ("#1.", "11.", "...")),
        ([[-1, -1], [-1, -1]], ("##", "##")),
        ([[-1, 1]], ("#1",)),
        ([[-2, 1, -1], [-1, 1, -1]], ("F1#", "#1#")),
    ],
)
def test_minus_one_is_always_hidden(table, rows):
    as_text = "\n".join(",".join(map(str, row)) for row in table)
    for source in table, np.array(table), as_text:
        assert View.read(source, 1).rows == rows


def test_any_mark_can_be_named_hidden():
    assert View.read([[9, 9, 9], [1, 2, 1]], 2, hidden=9) == WALL


@pytest.mark.parametrize(
    ("source", "bombs", "cause"),
    [
        (NUMBERS, None, "bombs=N"),
        (NUMBERS, 2.5, "whole number"),
        ([[-1, -1], [1]], 1, "cell"),
        ([-1, 1], 1, "list of rows"),
        ([], 1, "list of rows"),
        (np.zeros((2, 2, 2)), 1, "."),
        ("5x4:4,1,m1695e", None, "a board, not a position"),
        ({"board": {1, 2}}, 1, "values of JSON"),
        (7, 1, "text, bytes or a Path"),
    ],
    ids=str,
)
def test_what_is_refused(source, bombs, cause):
    with pytest.raises(ValueError, match=cause):
        View.read(source, bombs)


@needs_samples
def test_it_reads_each_position_that_analyse_does():
    paths = [*(SAMPLES / "grids").glob("*"), *(SAMPLES / "mine").glob("*")]
    positions = 0
    for path in paths:
        lines = CliRunner().invoke(main, ["analyse", str(path), "--json"]).stdout.splitlines()
        if lines and "board" in (found := json.loads(lines[0])):
            total = None if found["bombs"] else 5
            assert View.read(path, total).rows == tuple(found["board"]), path
            positions += 1
    assert positions > 5
