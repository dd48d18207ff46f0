"""Graded boards, against a plain, slow grader."""

import json
import re
import signal
from collections import Counter
from hashlib import sha256
from itertools import permutations

import pytest

from sweeper import View, probabilities
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import GRADES, Layout
from sweeper.generate import graded
from sweeper.generate.graded import graded_board, hopeless, suggestion
from sweeper.generate.grading import grade_of
from sweeper.text import InputError
from tests.support.brute_force import around, cells_of
from tests.support.command import objects, run
from tests.support.paths import DATA
from tests.support.player import Player
from tests.support.terminal import Terminal


def simple_step(rows, opened, hidden, bombs_left):
    """The cells that one number or the plain count settles, or else two numbers; and which."""
    if bombs_left in (0, len(hidden)):
        return set(hidden), 1
    needs = [
        (sum(rows[r][c] == "*" for r, c in near), near)
        for cell in opened
        if (near := hidden.intersection(around(rows, cell)))
    ]
    if cells := {cell for need, near in needs if need in (0, len(near)) for cell in near}:
        return cells, 1
    for (need, near), (other_need, other) in permutations(needs, 2):
        if near & other and near != other and other_need - need == len(other - near):
            return near ^ other, 2
    return set(), 3


def slow_grade(rows, start):
    opened, hidden, steps = {start}, set(cells_of(rows)) - {start}, Counter()
    bombs = set(cells_of(rows, "*"))
    while hidden - bombs:
        cells, kind = simple_step(rows, opened, hidden, len(hidden & bombs))
        if kind == 3:
            seen = [
                "".join("#" if (r, c) in hidden else face for c, face in enumerate(row))
                for r, row in enumerate(rows)
            ]
            chances = probabilities(View.from_rows(seen, len(bombs)))
            cells = {(r, c) for r, c in hidden if chances[r][c] in (0, 1)}
            if cells <= bombs:
                return None
        steps[kind] += 1
        opened, hidden = opened | (cells - bombs), hidden - cells
    return "evil" if steps[3] > 2 else "deep" if steps[3] else "pairs" if steps[2] else "basic"


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("board", [(30, 16, 99), (14, 11, 34), (6, 25, 33)])
def test_a_plain_grader_agrees_on_every_generated_board(board, grade):
    for seed in range(4):
        layout, start = graded_board(grid_of(*board[:2]), board[2], seed, grade)
        rows = layout.rows()
        assert (slow_grade(rows, start), layout.bombs, rows[start[0]][start[1]]) == (
            grade,
            board[2],
            ".",
        )


def test_the_grader_agrees_on_random_boards_of_any_shape():
    grades = Counter()
    for seed in range(900):
        grid = grid_of(*[(8, 7), (2, 12), (12, 1), (3, 9)][seed % 4])
        layout = Layout.deal(grid, grid.area // 5, seed)
        start = (cells_of(layout.rows(), ".") or cells_of(layout.rows(), "123"))[0]
        grades[grade := grade_of(layout, start).grade] += 1
        assert grade == slow_grade(layout.rows(), start), (layout.rows(), start)
    assert grades.keys() >= {None, "basic", "pairs", "deep"}


def test_bombs_do_not_bunch_on_dense_boards():
    near = far = 0
    for seed in range(12):
        layout, start = graded_board(grid_of(30, 16), 150, seed, "pairs")
        cells = sorted(
            cells_of(layout.rows()),
            key=lambda at: max(abs(at[0] - start[0]), abs(at[1] - start[1])),
        )
        near += sum(map(layout.is_bomb, cells[9:159]))
        far += sum(map(layout.is_bomb, cells[-150:]))
    assert 0.85 < near / far < 1.15


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("generate 9 1 --grade evil", "more bombs"),
        ("generate 30x16 170 --grade evil --seed 7", "fewer bombs (about 96), or another seed"),
        ("generate expert --grade nasty", "basic"),
        ("play 30x16 240 --grade basic", "fewer bombs"),
        ("play easy --grade deep --no-flood", "--grade cannot"),
        ("play --grade deep --board x", "--board"),
    ],
)
def test_what_cannot_be_given_is_refused(arguments, words):
    done = run(*arguments.split())
    assert (done.code, done.out, words in done.err) == (2, "", True)


@pytest.mark.parametrize(
    ("width", "height", "bombs", "grade", "words"),
    [
        (9, 9, 1, "pairs", "at least 2 bombs. Try more bombs"),
        (30, 16, 173, "basic", "at most 172 bombs. Try fewer bombs"),
        (100, 100, 299, "evil", "at least 300 bombs. Try more bombs"),
        (1000, 1000, 10, "evil", "at least 30,000 bombs. Try a smaller board"),
        (1000, 1000, 209_000, "evil", "at most 200,000 bombs. Try a smaller board"),
        (1000, 1000, 209_000, "deep", "at most 200,000 bombs. Try a smaller board"),
        (1000, 1000, 209_000, "basic", "at most 200,000 bombs. Try fewer bombs"),
        (1000, 1000, 210_001, "pairs", "at most 210,000 bombs. Try fewer bombs"),
    ],
)
def test_a_hopeless_board_is_refused_with_no_search(
    monkeypatch, width, height, bombs, grade, words
):
    monkeypatch.delattr(graded, "_Maker")
    with pytest.raises(InputError, match=words):
        graded_board(grid_of(width, height), bombs, 0, grade)


@pytest.mark.parametrize(
    "board", [(6, 1000, 60), (50, 50, 3), (100, 100, 300), (30, 16, 172), (500, 500, 52_500)]
)
def test_a_board_on_the_bounds_is_searched_for(board):
    assert not hopeless(grid_of(*board[:2]), board[2], "evil")


@pytest.mark.parametrize(
    ("width", "height", "bombs", "grade", "words"),
    [
        (6, 6, 7, "evil", "a larger board"),
        (9, 9, 2, "pairs", "more bombs"),
        (9, 9, 40, "evil", "fewer bombs"),
        (30, 16, 14, "evil", "more bombs"),
        (6, 100, 210, "pairs", "fewer bombs"),
        (300, 300, 18_810, "evil", "a smaller board"),
    ],
)
def test_the_advice_after_a_vain_search_leads_to_a_board(width, height, bombs, grade, words):
    text = suggestion(grid_of(width, height), bombs, grade, searched=True)
    assert text.startswith(words)
    size = re.search(r"(\d+)x(\d+)", text)
    grid = grid_of(*map(int, size.groups())) if size else grid_of(width, height)
    bombs = int(re.search(r"about ([\d,]+)", text)[1].replace(",", ""))
    assert grade_of(*graded_board(grid, bombs, 0, grade)).grade == grade


def test_more_bombs_are_never_advised_on_a_board_that_has_plenty():
    assert "more bombs" not in suggestion(grid_of(1000, 1000), 209_000, "evil", searched=True)
    assert suggestion(grid_of(30, 16), 99, "evil", searched=True) == "another seed"


def test_play_generate_and_analyse_agree_and_r_makes_another():
    (board,) = objects("generate", "intermediate", "--grade", "deep", "--seed", 5)
    _, _, game = objects("play", "intermediate", "--grade", "deep", "--seed", 4, stdin="R\nDIAG")
    assert game["layout"] == board["layout"]
    text = run("generate", "intermediate", "--grade", "deep", "--seed", 5).out
    (facts,) = objects("analyse", "-", stdin=text)
    assert (facts["grade"], facts["start"]) == ("deep", board["start"])
    (facts,) = objects("analyse", "-", stdin="*.\n..\n..\nstart 3 1")
    assert (facts["grade"], facts["start"]) == (None, [3, 1])


def test_a_loaded_game_keeps_its_grade():
    Player("intermediate", kind={"grade": "deep"})("SAVE game")
    assert "grade deep" in Player()("LOAD game; R").message


def test_a_slow_seed_shows_progress_and_ctrl_c_stops_it():
    with Terminal("generate 500 15000 --grade evil --seed 1") as command:
        command.shows("Ctrl-C stops")
        command.child.kill(signal.SIGINT)
        assert command.wait() == 130
    with Terminal("play 1000 100000 --grade basic --seed 1") as game:
        game.ready()
        game.enter("f 1 1", "Flagged")
        game.type("r 200000\r")
        game.shows("Ctrl-C stops")
        game.type("\x03")
        assert game.ready("bombs left 99,?999.*Stopped")


def digest(arguments):
    got = objects(*arguments.split(), stdin="E")[-1]
    return sha256(
        " ".join([*got["layout"], str(got.get("start") or got["board"])]).encode()
    ).hexdigest()[:16]


@pytest.mark.parametrize(
    ("arguments", "expected"), json.loads((DATA / "golden-graded.json").read_text()).items()
)
def test_golden_boards(arguments, expected):
    """A failure here is a broken promise: a seed or date gives another board. Keep the data."""
    assert digest(arguments) == expected
