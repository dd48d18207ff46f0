"""``Game``, ``Move``, ``Rules`` and ``View``, as Python programs use them."""

import dataclasses
import pickle

import pytest

import sweeper
from sweeper import Game, IllegalMoveError, MalformedMoveError, Move, Rules, View
from tests.support.player import BOARD_A, Player


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_nothing_more_is_offered_than_is_documented():
    assert all(getattr(sweeper, name) for name in sweeper.__all__)
    game = Game(9, 9, 10)
    assert public(game) == {
        "answer",
        "copy",
        "from_board",
        "from_level",
        "from_rows",
        "layout",
        "load",
        "save",
        "undo",
        "lives",
        "offer",
        "play",
        "reason",
        "review",
        "state",
        "time_left",
        "view",
        "wait",
    }
    assert public(game.view) == {
        "bombs",
        "first_dig",
        "from_rows",
        "grid",
        "wrap",
        "height",
        "hidden",
        "neighbours",
        "read",
        "rows",
        "width",
    }
    assert public(sweeper.hint(game.view)) == {
        "move",
        "bomb_chance",
        "explanation",
        "exact",
        "pattern",
    }


def test_a_seed_gives_the_same_game_as_the_command():
    game = Game(9, 9, 10, seed=7)
    game.play("D 5 5")
    assert list(game.view.rows) == Player((9, 9, 10), seed=7)("D 5 5").board


@pytest.mark.parametrize(
    "value, field, other", [(Move("dig", (0, 1)), "cell", (1, 1)), (Rules("plus"), "lives", 2)]
)
def test_moves_and_rules_are_frozen_values(value, field, other):
    assert {value} == {pickle.loads(pickle.dumps(value)), eval(repr(value))}
    changed = dataclasses.replace(value, **{field: other})
    assert changed != value != dataclasses.astuple(value)
    assert getattr(changed, field) == other
    with pytest.raises(AttributeError):
        setattr(value, field, other)
    with pytest.raises(AttributeError):
        delattr(value, field)


def test_games_that_look_alike_have_equal_frozen_views():
    view = Game(9, 9, 10, seed=1).view
    assert {view} == {Game(9, 9, 10, seed=2).view}
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.bombs = 1
    with pytest.raises(IndexError):
        view[-1, 0]


@pytest.mark.parametrize(
    "move", ["", "D", "D 1", "D 0 1", "X 1 1", "D 1 1 2 2", "UNDO", (1, 1), None]
)
def test_malformed_moves(move):
    with pytest.raises(MalformedMoveError):
        Game(6, 6, 1).play(move)


@pytest.mark.parametrize(
    "values", [("poke", (0, 0)), (["dig"], (0, 0)), ("dig", (-1, 0)), ("dig", (1.0, 0)), ("dig", 3)]
)
def test_a_move_checks_its_values(values):
    with pytest.raises(MalformedMoveError):
        Move(*values)


@pytest.mark.parametrize("move", ["D 7 1", "UF 1 1", "C 1 1"])
def test_illegal_moves(move):
    with pytest.raises(IllegalMoveError):
        Game.from_rows(BOARD_A).play(move)


def test_time_and_offers():
    games = [Game.from_rows(BOARD_A, rules=Rules("plus"), seed=seed) for seed in range(9)]
    for game in games:
        game.play("D 2 1")
    assert {(game.offer, game.answer(True) is None) for game in games} == {
        (True, False),
        (False, True),
    }
    games[0].wait(999)
    assert (games[0].state, games[0].reason, games[0].time_left) == ("lost", "time", 0)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Game(0, 9, 0), "width"),
        (lambda: Game(9, 1001, 0), "1001"),
        (lambda: Game(9, 9, 82), "82"),
        (lambda: Game(9, 9, 1, seed=-1), "seed"),
        (lambda: Game(9, 9, 1).wait(-1), "seconds"),
        (lambda: Game(9, 9, 1, rules="plus"), "Rules"),
        (lambda: Rules(live=2), "no rule"),
        (lambda: Rules(lives=0), "lives"),
        (lambda: Rules("turbo"), "turbo"),
        (lambda: Rules(effects="yes"), "accept"),
        (lambda: View.from_rows([], 0), "row"),
        (lambda: View.from_rows("###", 0), "list"),
        (lambda: View.from_rows(["##", "#"], 0), "Row 2"),
        (lambda: View.from_rows(["#9"], 0), "column 2"),
        (lambda: View.from_rows(["##"], 3), "3"),
    ],
)
def test_bad_values_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_a_rule_sets_name_brings_its_values():
    rules = dataclasses.replace(Rules(name="plus"), lives=2)
    assert (rules.effects, rules.seconds_per_bomb, rules) == ("ask", 16, Rules("plus", lives=2))


def test_a_move_takes_any_kind_of_integer():
    class Two:
        def __index__(self):
            return 2

    assert Move("dig", (Two(), 0)) == Move("dig", (2, 0))


def test_wait_counts_exact_seconds():
    game = Game(9, 9, 10, rules=Rules(time_limit=5000))
    game.play("F 1 1")
    game.wait(4000)
    assert game.time_left == 1000
