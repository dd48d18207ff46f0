"""``judge``, a game's review, and what a board tells of itself."""

import re
import runpy
from collections import Counter
from random import Random

import numpy as np
import pytest

from sweeper import (
    Board,
    Game,
    IllegalMoveError,
    ImpossiblePositionError,
    MalformedMoveError,
    Move,
    Rules,
    TooComplexError,
    View,
    hint,
    judge,
    probabilities,
)
from tests.support.brute_force import (
    cells_of,
    chances_after_safe_digs,
    fitting_layouts,
    lattice,
    random_position,
)
from tests.support.command import objects
from tests.support.paths import ROOT
from tests.support.random_games import on_every_grid

WALL = View.from_rows(["###", "121"], bombs=2)


@on_every_grid
def test_it_equals_brute_force(topology):
    random, met = Random(5), Counter()
    for number in range(100):
        rows, bombs = random_position(random, 10, "######F/", topology)
        if number % 2:  # With every number shown, a guess is seldom forced where the edges wrap.
            rows = [
                re.sub(r"[.\d]", lambda at: random.choice([at[0], *"sss"]), row) for row in rows
            ]
        view = View.from_rows(rows, bombs, **topology._asdict())
        layouts, hidden = fitting_layouts(rows, bombs, None, topology), set(cells_of(rows, "#F"))
        for cell in hidden:
            chance = sum(cell in layout for layout in layouts) / len(layouts)
            if chance in (0, 1):
                verdict = "needless" if chance else "certain"
            else:
                later = chances_after_safe_digs(rows, layouts, cell, hidden, topology)
                verdict = "forced" if len(later) == 1 else "needless"
            found = judge(view, cell)
            assert (found.verdict, found.exact) == (verdict, True), (rows, bombs, cell)
            assert found.bomb_chance == pytest.approx(chance, abs=1e-12)
            assert (found.pattern is None) == (verdict == "forced")
            assert f"({cell[0] + 1},{cell[1] + 1})" in found.explanation
            met[verdict] += 1
    assert min(met[verdict] for verdict in ("certain", "forced", "needless")) >= 5


@on_every_grid
def test_a_review_says_what_the_judge_said_before_each_dig(topology):
    random, met = Random(1), set()
    for seed in range(8):
        game, said = Game(8, 8, 12, seed=seed, rules=Rules(lives=3), **topology._asdict()), []
        while game.state == "playing":
            move = hint(game.view).move
            if random.random() < 0.15:
                move = Move("dig", random.choice(game.view.hidden()))
            if move.action == "dig":
                said.append(judge(game.view, move))
            game.play(move)
        assert game.review() == said
        met |= {one.verdict for one in said}
    assert met >= {"certain", "needless"}


def test_a_review_is_that_of_the_command_and_waits_for_the_end():
    game = Game.from_level("beginner", seed=3)
    game.play("D 5 5")
    with pytest.raises(ValueError, match="over"):
        game.review()
    while game.state == "playing":
        game.wait(2)
        game.play(Move("dig", game.view.hidden()[0]))
    game.save("game.save")
    keys = "verdict", "bomb_chance", "exact", "pattern", "time", "pause"
    assert [
        {"command": str(dig.move)} | {key: getattr(dig, key) for key in keys}
        for dig in game.review()
    ] == objects("replay", "game.save", "--review")


@pytest.mark.parametrize("cell", [(0, 1), [0, 1], np.array([0, 1]), "D 1 2", Move("dig", (0, 1))])
def test_the_ways_to_name_a_dig(cell):
    found = judge(WALL, cell)
    assert (str(found.move), found.verdict, found.pattern) == ("D 1 2", "certain", "1-2-1")


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        ((1, 0), IllegalMoveError),
        ((2, 0), IndexError),
        ((-1, 0), MalformedMoveError),
        ("F 1 1", MalformedMoveError),
        ((0, 0.5), MalformedMoveError),
        (None, MalformedMoveError),
    ],
)
def test_what_cannot_be_judged(cell, error):
    with pytest.raises(error):
        judge(WALL, cell)


def test_an_impossible_position_has_no_verdict():
    with pytest.raises(ImpossiblePositionError):
        judge(View.from_rows(["###", "121"], bombs=1), (0, 0))


def test_only_a_protected_first_dig_is_certain():
    found = [
        judge(Game(5, 5, 5, rules=Rules(first_dig=rule)).view, (0, 0)) for rule in ("safe", "any")
    ]
    assert [(one.verdict, one.bomb_chance) for one in found] == [("certain", 0), ("forced", 0.2)]


def test_past_the_bound_there_is_an_estimate_for_those_who_ask():
    view = View.from_rows(*lattice(41))
    with pytest.raises(TooComplexError):
        probabilities(view)
    chances, found = probabilities(view, estimate=True), judge(view, (0, 0))
    assert sum(map(sum, chances)) == pytest.approx(view.bombs, rel=0.1)
    assert (found.exact, found.bomb_chance) == (False, chances[0][0])
    assert probabilities(WALL, estimate=True) == probabilities(WALL)


@pytest.mark.parametrize("options", [{}, {"no_guess": True}, {"grade": "deep"}])
def test_a_board_has_the_grade_and_3bv_that_analyse_gives(options):
    board = Board.generate(9, 9, 14, seed=2, **options)
    (found,) = objects("analyse", "-", stdin=board.write())
    assert (board.grade, board.bbbv) == (found["grade"], found["bbbv"])
    assert bool(board.grade) == bool(options)


@on_every_grid
@pytest.mark.parametrize("start", [(0, 0), (4, 9), (7, 3)])
def test_a_board_is_made_round_the_start_that_is_given(topology, start):
    for options in {"no_guess": True}, {"grade": "pairs"}:
        board = Board.generate(10, 8, 14, start=start, **options, **topology._asdict())
        game = Game.from_board(board)
        assert (board.start, board.bombs, game.view[start]) == (start, 14, ".")
        assert board.grade == options.get("grade", board.grade)
        while game.state == "playing":
            game.play(hint(game.view).move)
        assert {dig.verdict for dig in game.review()} == {"certain"}


def test_a_start_is_safe_on_a_plain_board_and_must_be_on_it():
    assert Board.generate(3, 3, 8, start=np.array([1, 2])).rows == ("***", "**.", "***")
    with pytest.raises(ValueError, match="off the"):
        Board.generate(9, 9, 10, start=(9, 0), no_guess=True)


def test_the_example_scores_a_language_model(capsys):
    example = runpy.run_path(str(ROOT / "examples" / "language_model.py"))
    example["main"]()
    counts = dict(re.findall(r"^([a-z ]+?) +(\d+)$", capsys.readouterr().out, re.MULTILINE))
    assert int(counts["certain"]) > int(counts["needless"]) > 0
    assert (counts["forced"], counts["bad reply"]) == ("0", "0")
    replies = iter(["Hm.", "Not D 1 1, but D 1 2", "D 1 2", "D 9 9"])
    game = Game.from_board(Board(["*.*..", ".....", "....*"], start=(2, 0)))
    verdicts = example["play"](game, lambda prompt: next(replies))
    assert (verdicts["bad reply"], verdicts.total(), game.view[0, 1]) == (3, 4, "2")
