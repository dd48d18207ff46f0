"""Adding outcomes up, in constant memory and whatever order they come in."""

from __future__ import annotations

import math
from bisect import insort
from typing import NamedTuple

from sweeper.arena.match import LOSSES, GameResult

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.
_EXAMPLES = 3
_FAULTS = 5


class Example(NamedTuple):
    seed: int
    outcome: GameResult


def _keep_lowest(examples: list[Example], new: Example, most: int) -> None:
    insort(examples, new, key=lambda example: example.seed)
    del examples[most:]


class Score:
    def __init__(self, name: str) -> None:
        self.name = name
        self.games = self.wins = self.guesses = self.forfeits = 0
        self.losses = dict.fromkeys(LOSSES, 0)  # Of the games in which it dug a bomb.
        self.lost_games: list[Example] = []  # Those with the lowest seeds.
        self.faults: list[Example] = []

    def add(self, seed: int, outcome: GameResult) -> None:
        self.games += 1
        self.wins += outcome.won
        self.guesses += outcome.guesses
        if outcome.loss:
            self.losses[outcome.loss] += 1
        if not outcome.won:
            _keep_lowest(self.lost_games, Example(seed, outcome), _EXAMPLES)
        if outcome.fault:
            self.forfeits += 1
            _keep_lowest(self.faults, Example(seed, outcome), _FAULTS)

    @property
    def rate(self) -> float:
        return self.wins / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up near 0% and 100%."""
        pull = _Z**2
        centre = (self.wins + pull / 2) / (self.games + pull)
        half = _Z * math.sqrt(self.wins * (1 - self.rate) + pull / 4) / (self.games + pull)
        low = centre - half if self.wins else 0.0
        high = centre + half if self.wins < self.games else 1.0
        return low, high


class Comparison:
    """The first bot's rate less the second's, on the same boards."""

    def __init__(self) -> None:
        self.games = self.only_first = self.only_second = 0

    def add(self, first: GameResult, second: GameResult) -> None:
        self.games += 1
        self.only_first += first.won and not second.won
        self.only_second += second.won and not first.won

    @property
    def difference(self) -> float:
        return (self.only_first - self.only_second) / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Min's 95% interval: half a game is added to each of the four outcomes."""
        games = self.games + 2
        gap, split = self.only_first - self.only_second, self.only_first + self.only_second + 1
        half = _Z * math.sqrt(split - gap**2 / games) / games
        return max(gap / games - half, -1.0), min(gap / games + half, 1.0)
