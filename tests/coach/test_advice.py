"""HINT, WHY and ODDS."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from sweeper import Game, Rules, View, hint, probabilities
from sweeper.coach.advice import next_move, why
from sweeper.engine.position import Allowed, Position
from sweeper.engine.view import position_of
from tests.support.brute_force import cells_of, fitting_layouts, lattice, random_position
from tests.support.command import board_file, run
from tests.support.player import Player
from tests.support.random_games import random_line, random_player, randoms

FIFTY_FIFTY = ["*.", "..", ".."]


def cited_numbers(text):
    return {
        (int(r) - 1, int(c) - 1)
        for r, c in re.findall(r"[Tt]he (?:\d|blank) at \((\d+),(\d+)\)", text)
    }


def pinned_down(rows):
    """Bombs that the numbers alone prove are shown. Safe cells that they prove read as blanks."""
    layouts = fitting_layouts(rows, None)
    faces = [list(row) for row in rows]
    for r, c in cells_of(rows, "#F?/"):
        if len(answers := {(r, c) in layout for layout in layouts}) == 1:
            faces[r][c] = "*" if True in answers else "."
    return ["".join(row) for row in faces]


def assert_forced(rows, bombs, cell, is_bomb, text):
    """The numbers in the text, settle the cell.

    They may build on flags that are provably right, and on the count if the text speaks of it.
    """
    certain = set.intersection(*fitting_layouts(rows, bombs))
    trusted = (
        set()
        if cell in certain and rows[cell[0]][cell[1]] == "F"
        else certain & set(cells_of(rows, "F"))
    )
    counted = re.search(r"bombs? (is|are) left", text)
    if trusted:
        rows = [
            "".join("*" if (r, c) in trusted else face for c, face in enumerate(row))
            for r, row in enumerate(rows)
        ]
    if "pin down" in text:
        rows = pinned_down(rows)
    layouts = fitting_layouts(rows, bombs if counted else None, cited_numbers(text))
    assert {cell in layout for layout in layouts} == {is_bomb}, (rows, text)
    return "count" if counted else min(len(cited_numbers(text)), 3)


def test_each_explanation_forces_its_move_by_itself():
    random, kinds = Random(0), Counter()
    for _ in range(1200):
        rows, bombs = random_position(random, 10)
        view = View.from_rows(rows, bombs)
        chances, found = probabilities(view), hint(view)
        safe = [(r, c) for r, c in cells_of(rows, "#?F") if chances[r][c] == 0]
        if not found.move:
            assert all(chances[r][c] == 1 for r, c in cells_of(rows, "#?F"))
            continue
        r, c = found.move.cell
        assert found.bomb_chance == chances[r][c]
        assert (found.bomb_chance == 0) == bool(safe)
        if found.bomb_chance in (0, 1):
            kinds[
                assert_forced(rows, bombs, (r, c), bool(found.bomb_chance), found.explanation)
            ] += 1
            assert set(next_move(position_of(view)).spotlight.numbers) == cited_numbers(
                found.explanation
            )
        else:
            assert "No cell is certainly safe" in found.explanation
    assert min(kinds[kind] for kind in (1, 2, 3, "count")) > 5


@pytest.mark.parametrize("few_numbers", [0, 8])
def test_why_is_right_about_every_cell(few_numbers, monkeypatch):
    monkeypatch.setattr("sweeper.coach.proofs.search._FEW_NUMBERS", few_numbers)
    random = Random(1)
    for _ in range(250):
        rows, bombs = random_position(random, 9)
        view = View.from_rows(rows, bombs)
        chances = probabilities(view)
        for r, c in cells_of(rows, "#?F/"):
            text = why(position_of(view), (r, c)).explanation
            if chances[r][c] in (0, 1):
                assert_forced(rows, bombs, (r, c), bool(chances[r][c]), text)
            else:
                assert "undecided" in text


@pytest.mark.parametrize(
    ("rows", "bombs", "move", "text"),
    [
        (
            ["*1#", "###"],
            1,
            "D 1 3",
            "Pattern: all-safe. The 1 at (1,2) already has its bomb, so (1,3) is safe.",
        ),
        (
            ["1#"],
            1,
            "F 1 2",
            "Pattern: all-bombs. The 1 at (1,1) touches only 1 hidden cell, so (1,2) is a bomb.",
        ),
        (
            ["####", "11##"],
            2,
            "D 1 3",
            "Pattern: 1-1. The 1 at (2,1) needs 1 bomb, somewhere among the 2 cells that it shares "
            "with the 1 at (2,2). That is all that the right-hand 1 needs, so (1,3) is safe.",
        ),
        (
            ["#1##"],
            1,
            "D 1 4",
            "Pattern: count. 1 bomb is left. It takes all of that to satisfy the 1 at (1,2), so "
            "(1,4) is safe.",
        ),
        (
            ["*1F#"],
            2,
            "UF 1 3",
            "The flag at (1,3) is wrong. Pattern: all-safe. The 1 at (1,2) already has its bomb, "
            "so (1,3) is safe.",
        ),
    ],
)
def test_the_simplest_reason_is_given(rows, bombs, move, text):
    found = hint(View.from_rows(rows, bombs))
    assert (str(found.move), found.explanation) == (move, text)


@settings(max_examples=300)
@given(randoms)
def test_a_hint_is_never_refused(random):
    player = random_player(random)
    for _ in range(25):
        player(random_line(random, player))
        command = player("HINT").hint["command"]
        if command:
            assert player(command).ok
            if random.random() < 0.5:
                player("UNDO")


@pytest.mark.parametrize("board", [(9, 9, 10), (30, 16, 99), (12, 12, 50), (6, 6, 25)])
@pytest.mark.parametrize("seed", range(5))
def test_following_hints_clears_a_no_guess_board(board, seed):
    player = Player(board, "classic", seed, no_guess=True)
    while (got := player("HINT")).state == "playing":
        assert got.hint["bomb_chance"] == 0
        player(got.hint["command"])
    assert got.reason == "cleared"


def test_a_hint_on_a_large_board_is_true():
    player = Player((200, 200, 6000), no_guess=True)
    for _ in range(20):
        got = player(player("HINT").hint["command"])
    assert (got.detonated, got.safe_digs) == (0, 20)
    cell = player("HINT").hint["command"].removeprefix("D ")
    assert player(f"F {cell}; HINT").hint["command"] == f"UF {cell}"


def test_only_a_protected_first_dig_is_sure():
    assert hint(Game(9, 9, 10).view).bomb_chance == 0
    assert hint(Game(9, 9, 10, rules=Rules(first_dig="any")).view).bomb_chance == 10 / 81


@pytest.mark.parametrize("line", ["HINT", "WHY 1 1", "ODDS", "AUTO"])
def test_the_coach_marks_the_game_as_assisted(line):
    assert Player()(line).assisted


def test_odds_in_json():
    assert Player(FIFTY_FIFTY)("D 3 1; ODDS").probabilities == [
        [0.5, 0.5],
        [None, None],
        [None, None],
    ]


def test_odds_past_the_budget_say_that_they_are_an_estimate():
    rows, bombs = lattice(31)
    done = run("analyse", board_file(rows), "--bombs", bombs)
    assert (done.code, "estimate" in done.out) == (0, True)


def test_the_coach_is_no_help_to_a_game_that_is_over():
    assert not Player()("D 6 6 1 2; HINT; WHY 1 1; ODDS").assisted


def test_a_guess_under_immunity_is_said_to_be_harmless():
    assert "immune" in Player(FIFTY_FIFTY)("D 3 1; EFFECT immunity; HINT").message


def test_a_chain_is_told_step_by_step():
    assert why(Position.from_rows(["1#1#"], 1), (0, 3)).explanation == (
        "Pattern: all-safe. The 1 at (1,1) touches only 1 hidden cell, so that is a bomb. "
        "The 1 at (1,3) now has its bomb, so (1,4) is safe."
    )


def test_of_several_long_proofs_the_shortest_is_given():
    found = next_move(Position.from_rows(["#2#", "#31", "###", "1#2", "###"], 4))
    assert (str(found.move), len(found.spotlight.numbers)) == ("D 3 1", 4)


def test_on_a_large_board_a_flag_that_two_numbers_prove_wrong_comes_first():
    rows = ["11" + "#" * 118, "##F" + "#" * 117, *["#" * 120] * 99, "#" * 119 + "."]
    assert str(hint(View.from_rows(rows, 900)).move) == "UF 2 3"


@pytest.mark.parametrize(
    ("rows", "bombs", "sweep", "move"),
    [
        (["#1##", "####", "####"], 5, False, "F 1 4"),
        (["#1##", "####", "####"], 5, True, "S 1 4"),
        (["F#", "11"], 1, False, None),
        (["F#", "11"], 1, True, "S 1 2"),
        (["*##", "###"], 2, False, "F 1 2"),
    ],
)
def test_with_no_digs_left_it_names_the_likeliest_bomb_while_one_is_unmarked(
    rows, bombs, sweep, move
):
    position = Position.from_rows(rows, bombs)._replace(allowed=Allowed(dig=False, sweep=sweep))
    found = next_move(position).move
    assert (found and str(found)) == move


def test_a_proof_that_ran_out_of_steps_still_cites_numbers_that_force_its_cell(monkeypatch):
    monkeypatch.setattr("sweeper.coach.proofs.search._STEPS", 0)
    monkeypatch.setattr("sweeper.coach.proofs.search._FEW_NUMBERS", 0)
    found = why(Position.from_rows(["1#1#1#1###"], 3), (0, 7))
    assert found.spotlight.numbers == ((0, 0), (0, 2), (0, 4), (0, 6))
