"""No-guess boards and ``sweeper generate``."""

from random import Random

import pytest

from sweeper import Game, Move, Rules, probabilities
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.generate.grading import grade_of
from sweeper.generate.noguess import no_guess_board
from sweeper.text import InputError
from tests.support.brute_force import cells_of
from tests.support.command import board_file, objects, run
from tests.support.player import Player


def logic_clears(layout, start):
    game = Game.from_rows(layout.plain_rows(), rules=Rules(flag_win=False))
    safe = [start]
    while safe and game.state == "playing":
        for cell in safe:
            if game.view[cell] == "#":
                game.play(Move("dig", cell))
        chances = probabilities(game.view)
        safe = [(r, c) for r, c in game.view.hidden() if chances[r][c] == 0]
    return game.state == "won"


def test_logic_clears_every_board_at_any_shape_and_density():
    random = Random(0)
    for seed in range(400):
        grid = grid_of(random.randint(6, 16), random.randint(6, 12))
        bombs = int(grid.area * random.uniform(0, 0.6))
        layout, start = no_guess_board(grid, bombs, seed)
        assert (layout.bombs, layout.rows()[start[0]][start[1]]) == (bombs, ".")
        assert logic_clears(layout, start)


def test_the_check_agrees_with_playing():
    answers = set()
    for seed in range(300):
        layout = Layout.deal(grid_of(7, 5), 4 + seed % 12, seed)
        start = (cells_of(layout.rows(), ".") or cells_of(layout.rows(), "12345678"))[0]
        answers.add(answer := not grade_of(layout, start).grade)
        assert answer != logic_clears(layout, start)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("width", "height", "most"),
    [(6, 6, 32), (9, 1, 7), (101, 100, 4040), (201, 200, 11_256), (1000, 1000, 220_000)],
)
def test_a_board_past_the_limit_is_refused_by_naming_it(width, height, most):
    with pytest.raises(InputError, match=f"may have at most {most:,} bombs. Try fewer bombs"):
        no_guess_board(grid_of(width, height), most + 1, 0)


@pytest.mark.parametrize(("width", "height", "most"), [(6, 6, 32), (9, 1, 7), (101, 100, 4040)])
def test_a_board_at_the_limit_is_made(width, height, most):
    assert no_guess_board(grid_of(width, height), most, 0)[0].bombs == most


def test_the_start_is_open_with_no_clock_and_no_offer_and_reset_makes_another():
    player = Player("hard", no_guess=True)
    got = player("WAIT 9")
    assert (got.elapsed, got.offer, got.safe_digs, "." in "".join(got.board)) == (0, False, 0, True)
    assert player("R").board == Player("hard", seed=1, no_guess=True)("B").board != got.board
    assert (player("R 225").ok, player("B").seed) == (False, 1)


@pytest.mark.parametrize("options", [[], ["--no-guess"]])
def test_each_seed_gives_the_board_that_play_starts_with(options):
    boards = objects("generate", "12x7", 15, "--seed", 2**32 - 1, "--count", 2, *options)
    assert [board["seed"] for board in boards] == [2**32 - 1, 0]
    for board in boards:
        (game,) = objects("play", "12x7", 15, "--seed", board["seed"], "--diag", *options)
        assert board["layout"] == game["layout"]
        assert bool(board["start"]) == bool(options)
        if board["start"]:
            assert game["board"][board["start"][0] - 1][board["start"][1] - 1] == "."


def test_what_generate_prints_is_a_board_file():
    name = board_file(run("generate", "beginner", "--no-guess").out.splitlines())
    assert (
        objects("play", "--board", name)[0]["board"]
        == objects("play", "beginner", "--no-guess")[0]["board"]
    )
    assert "Logic alone clears it" in run("analyse", name).out
    assert len(objects("analyse", "-", stdin=run("generate", 9, 9, "--count", 3).out)) == 3
