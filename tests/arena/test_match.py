"""One game between a bot and a board."""

from random import Random
from zlib import crc32

import pytest

from sweeper import Game, Move, Rules, hint, probabilities
from sweeper.arena.bots import fast, strong
from sweeper.arena.match import BoardSpec, history_of, play_game
from sweeper.solver.guessing import features, lookahead, network, outcomes


@pytest.mark.parametrize("first_dig", ["safe", "opening", "any"])
def test_the_arena_plays_the_games_that_the_engine_does(first_dig):
    for seed in range(40):
        game = Game(9, 8, 14, rules=Rules(first_dig=first_dig, flag_win=False), seed=seed)
        while game.state == "playing":
            for cell in strong(game.view):
                if game.view[cell] == "#":
                    game.play(Move("dig", cell))
        outcome = play_game(strong, BoardSpec(9, 8, 14, first_dig), seed)
        assert outcome.won == (game.state == "won")
        assert (
            play_game(lambda view: list(strong(view)), BoardSpec(9, 8, 14, first_dig), seed)
            == outcome
        )


def test_a_hints_guess_is_the_strong_bots():
    guesses = 0
    for seed in range(8):
        game = Game(16, 16, 55, rules=Rules(flag_win=False), seed=seed)
        while game.state == "playing":
            found = hint(game.view)
            if 0 < found.bomb_chance < 1:
                guesses += 1
                assert [found.move.cell] == strong(game.view)
            game.play(found.move)
    assert guesses > 10


def test_our_bots_win_most_beginner_games():
    for bot in fast, strong:
        assert (
            sum(play_game(bot, BoardSpec(9, 9, 10, "safe"), seed).won for seed in range(300)) > 260
        )


def strong_on_expert(seeds):
    """How many of these games it wins, and each guess that it makes."""
    answers = []

    def watched(view):
        answers.append(strong(view))
        return answers[-1]

    wins = sum(play_game(watched, BoardSpec(30, 16, 99, "safe"), seed).won for seed in seeds)
    return wins, [answer[0] for answer in answers if answer.guess]


def test_strong_is_the_bot_whose_win_rates_the_manual_gives():
    """If a change to its guesses is meant, measure the manual's rates again, and then mend this."""
    wins, guesses = strong_on_expert(range(60))
    assert (wins, crc32(repr(guesses).encode())) == (25, 1257572013)


def test_strong_guesses_the_same_however_floats_are_added_up(monkeypatch):
    """``sum`` rounds differently from Python 3.12 on."""
    forwards = strong_on_expert(range(60, 100))

    def backwards(values, start=0):
        return sum(list(values)[::-1], start)

    for module in features, network, outcomes, lookahead:
        monkeypatch.setattr(module, "sum", backwards, raising=False)
    assert strong_on_expert(range(60, 100)) == forwards


def test_why_a_bot_lost_agrees_with_the_exact_chances():
    random, seen = Random(0), set()
    for seed in range(300):
        last = []

        def careless(view, last=last):
            last[:] = view, random.choice([fast(view)[0]] * 9 + [random.choice(view.hidden())])
            return last[1]

        outcome = play_game(careless, BoardSpec(7, 7, 11, "safe"), seed, keep_moves=True)
        if outcome.won:
            assert outcome.loss is None
            continue
        view, (row, col) = last
        odds = probabilities(view)
        chance, lowest = odds[row][col], min(odds[r][c] for r, c in view.hidden())
        expected = {
            "provable_bomb": chance == 1,
            "needless_guess": lowest == 0,
            "worse_guess": chance != pytest.approx(lowest),
            "bad_luck": True,
        }
        assert outcome.loss == next(filter(expected.get, expected))
        seen.add(outcome.loss)
        replayed = history_of(BoardSpec(7, 7, 11, "safe"), seed, outcome)
        assert replayed.detonations(1)[0][0] == (row, col)
    assert len(seen) == 4
