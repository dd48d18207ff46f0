"""Win rates and their intervals."""

import pytest

from sweeper.arena.match import GameResult
from sweeper.arena.score import Comparison, Score


def test_intervals():
    score, pair = Score("bot"), Comparison()
    for seed in range(100):
        score.add(seed, GameResult(seed < 40))
        pair.add(GameResult(seed < 40), GameResult(10 <= seed < 44))
    assert score.interval == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert (pair.difference, *pair.interval) == pytest.approx((0.06, -0.0147, 0.1324), abs=1e-4)
    assert [example.seed for example in score.lost_games] == [40, 41, 42]
