"""One program that uses every public Python name."""

import copy
import dataclasses
import pickle

import pytest

import sweeper
from sweeper import (
    Game,
    Hint,
    IllegalMoveError,
    ImpossiblePositionError,
    MalformedMoveError,
    Move,
    Rules,
    TooComplexError,
    View,
    hint,
    probabilities,
)


def test_a_program_written_against_the_first_release():
    assert isinstance(sweeper.__version__, str)

    rules = Rules("plus", lives=2, first_dig="opening")
    assert (rules.name, rules.lives, rules.time_limit, rules.seconds_per_bomb) == (
        "plus",
        2,
        240,
        16,
    )
    assert (rules.effects, rules.first_dig, rules.flood, rules.flag_win) == (
        "ask",
        "opening",
        True,
        True,
    )
    assert dataclasses.replace(rules, lives=1, first_dig="safe") == Rules(name="plus")
    changed = Rules(time_limit=9, effects="accept", flood=False, flag_win=False)
    assert (changed.name, changed.seconds_per_bomb, changed.flood) == ("classic", 0, False)

    move = Move(action="dig", cell=(4, 4))
    assert (move.action, move.cell, str(move), Move.parse("d 5,5")) == (
        "dig",
        (4, 4),
        "D 5 5",
        move,
    )
    actions = "flag", "unflag", "question", "unquestion", "chord", "sweep"
    assert [str(Move(action, (0, 1)))[:-4] for action in actions] == [
        "F",
        "UF",
        "Q",
        "UQ",
        "C",
        "S",
    ]

    game = Game(width=9, height=8, bombs=12, rules=rules, seed=1)
    assert (game.state, game.reason, game.lives, game.offer) == ("playing", None, 2, False)
    assert game.view.first_dig == "opening"
    game.play(move)
    game.wait(seconds=2.5)
    assert (game.offer, game.time_left, game.answer(take=True)) == (True, 238, "sweep")
    assert game.answer(False) is None

    view = game.view
    assert (view.width, view.height, view.bombs, view.first_dig) == (9, 8, 12, "any")
    assert view.rows[:4] == ("###2.1###", "###2.111#", "#311...1#", "#2.....1#")
    assert (view[4, 4], view.hidden()[0], view.neighbours((0, 0))) == (
        ".",
        (0, 0),
        [(0, 1), (1, 0), (1, 1)],
    )
    assert View.from_rows(rows=view.rows, bombs=12).rows == view.rows
    assert {game.view, copy.deepcopy(view)} == {view}
    assert pickle.loads(pickle.dumps(view)) == view
    assert sum(map(sum, probabilities(view=view))) == pytest.approx(12)

    found = hint(view=View.from_rows(["###", "121"], bombs=2))
    assert isinstance(found, Hint) and isinstance(found.explanation, str)
    assert (isinstance(found.move, Move), found.bomb_chance, found.exact) == (True, 0, True)

    game = Game.from_rows(rows=["*..", "...", "..."], rules=Rules("challenge"), seed=3)
    game.play(move="D 3 3")
    assert (game.state, game.reason, game.time_left) == ("won", "cleared", None)
    assert (hint(game.view).move, hint(game.view).bomb_chance) == (None, None)

    lattice = ["".join("2" if r % 2 and c % 2 else "#" for c in range(31)) for r in range(31)]
    for error, work in [
        (MalformedMoveError, lambda: game.play("D 1")),
        (IllegalMoveError, lambda: game.play("D 1 1")),
        (ImpossiblePositionError, lambda: probabilities(View.from_rows(["#3"], 1))),
        (TooComplexError, lambda: probabilities(View.from_rows(lattice, 192))),
        (ValueError, lambda: Game(9, 9, 82)),
        (ValueError, lambda: Rules(lives=0)),
        (IndexError, lambda: view[8, 0]),
        (AttributeError, lambda: setattr(view, "bombs", 1)),
    ]:
        with pytest.raises(error):
            work()
    for error in MalformedMoveError, IllegalMoveError, ImpossiblePositionError:
        assert issubclass(error, ValueError)
