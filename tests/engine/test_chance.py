"""Draws are uniform, and what a seed gives never changes."""

import json
from collections import Counter
from hashlib import sha256
from math import comb, sqrt
from random import Random

import pytest

from sweeper.engine import rng
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.effects import draw_offer
from sweeper.engine.rules import Rules
from tests.support.paths import DATA
from tests.support.player import Player


def assert_uniform(draws, kinds):
    """Chi-square at the 0.1% level, by Wilson and Hilferty's approximation."""
    counts = Counter(draws)
    assert len(counts) == kinds
    expected, spread = counts.total() / kinds, 2 / (9 * (kinds - 1))
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert statistic < (kinds - 1) * (1 - spread + 3.09 * sqrt(spread)) ** 3


@pytest.mark.parametrize("seed", [0, 1, rng.MAX_SEED])
def test_a_stream_is_the_sequence_that_python_promises(seed):
    ours, promised = rng.stream(seed, rng.OFFER, 7), Random(seed + (2 << 32) + (7 << 40)).random
    assert [ours() for _ in range(700)] == [promised() for _ in range(700)]


@pytest.mark.parametrize("bombs", [2, 7])
def test_layouts_are_uniform(bombs):
    assert_uniform(
        (Layout.deal(grid_of(3, 3), bombs, seed) for seed in range(5000)), comb(9, bombs)
    )


@pytest.mark.parametrize(("first_dig", "free"), [("safe", 11), ("opening", 8)])
def test_layouts_are_uniform_after_the_first_dig(first_dig, free):
    def dug(seed):
        layout = Layout.deal(grid_of(4, 3), 2, seed)
        return layout.moved(layout.make_room((0, 0), first_dig, seed))

    assert_uniform(map(dug, range(6000)), comb(free, 2))


@pytest.mark.parametrize(
    "draws", [[(seed, 25) for seed in range(6000)], [(7, cell) for cell in range(6000)]]
)
def test_offers_and_effects_are_uniform(draws):
    offers = [draw_offer(Rules().effect_pool, seed, cell, no_guess=False) for seed, cell in draws]
    assert_uniform(map(bool, offers), 2)
    assert_uniform(filter(None, offers), 8)


def test_a_no_guess_game_draws_no_close_and_no_limit():
    drawn = {
        Player("easy", seed=seed, no_guess=True, effects="accept")("AUTO").effect
        for seed in range(150)
    }
    assert drawn - {None} == set(Rules().effect_pool) - {"close", "limit"}


@pytest.mark.parametrize(("effect", "kinds"), [("reveal", 3), ("close", 6)])
def test_the_cell_that_an_effect_picks_is_uniform(effect, kinds):
    boards = (Player(["*.*", ".*."], seed=seed)(f"EFFECT {effect}").board for seed in range(600))
    assert_uniform(map(tuple, boards), kinds)


def outcome(case):
    player = Player(
        case["board"] if isinstance(case["board"], str) else tuple(case["board"]), **case["options"]
    )
    effects = [player(line).effect for line in case["lines"]]
    rows = player("B").board + player.truth
    return {
        "effects": effects,
        "rows": rows if len(rows) < 20 else sha256(" ".join(rows).encode()).hexdigest(),
    }


@pytest.mark.parametrize("case", json.loads((DATA / "golden.json").read_text()))
def test_golden_games(case):
    """A failure here is a broken promise: seeds give other games. Do not edit the data."""
    assert outcome(case) == case["outcome"]
