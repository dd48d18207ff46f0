"""Turning what the player asked for into a deal: the board, the options, and the seed."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sweeper.engine.cells.grid import MAX_SIDE, Grid
from sweeper.engine.cells.layout import Deal, Grade, Origin
from sweeper.engine.levels import LEVELS, Level, level_on
from sweeper.engine.rng import seed_after
from sweeper.engine.rules import Rules
from sweeper.engine.topology import SQUARE, Topology
from sweeper.generate.dealing import board_for
from sweeper.text import InputError, listed, quoted, whole_number

MIN_SIDE = 6


class Options(NamedTuple):
    """The options that were typed. They carry over to a level that is started by name."""

    rules: str | None = None
    changes: Mapping[str, Any] = {}
    no_guess: bool = False
    grade: Grade | None = None
    fair: bool = False
    cruel: bool = False
    topology: Topology = SQUARE

    @classmethod
    def of(cls, deal: Deal) -> Options:
        """Those that give more boards of this one's kind."""
        is_no_guess, topology = deal.origin == "no-guess", deal.layout.grid.topology
        return cls(None, {}, is_no_guess, deal.grade, deal.fair, deal.cruel, topology)

    def level(self, name: str) -> Level:
        return level_on(self.topology, name)

    def check(self) -> None:
        """Raise if the rules would spoil a no-guess board."""
        if self.no_guess or self.grade:
            for rule, option, reason in (
                ("flood", "--no-flood", "its start cell must flood to give logic a footing"),
                (
                    "first_dig",
                    "--first-dig",
                    "it makes the first dig for you, and no bomb may move",
                ),
            ):
                if rule in self.changes:
                    asked = "--grade" if self.grade else "--no-guess"
                    raise InputError(f"{asked} cannot be used with {option}: {reason}.")

    def rules_over(self, default: str) -> Rules:
        return Rules(self.rules or default, **self.changes)

    def deal(self, level: Level, seed: int) -> Deal:
        return self.deal_on(level.grid, level.bombs, self.rules_over(level.rules), seed)

    def deal_on(self, grid: Grid, bombs: int, rules: Rules, seed: int) -> Deal:
        layout, start = board_for(grid, bombs, seed, no_guess=self.no_guess, grade=self.grade)
        # A redraw may leave a no-guess board needing a guess, which must then be safe.
        fair = self.fair or (self.cruel and start is not None)
        origin: Origin = "no-guess" if start else "seed"
        return Deal(
            rules, layout, seed, origin, start, grade=self.grade, fair=fair, cruel=self.cruel
        )


def parse_board(words: Sequence[str], topology: Topology = SQUARE) -> tuple[Level, list[str]]:
    """A level, or a size and bombs; and any notices."""
    size, *rest = (word.strip() for word in words)
    if size.lower() in LEVELS:
        if rest:
            raise InputError(
                f"{size.lower()} has its own bombs, so {quoted(rest[0])} cannot follow it. For "
                "your own, give a size, as in 9 8."
            )
        return level_on(topology, size.lower()), []
    sides = re.split("[xX\xd7]", size)
    if len(sides) > 2 or not all(re.fullmatch(r"[-+.0-9]+", side) for side in sides):
        raise InputError(
            f"{quoted(size)} is not a board. Give a level ({listed(LEVELS, 'or')}), or a "
            "size of up to "
            f"{MAX_SIDE} and a count of bombs, as in 9 8 or 30x16 99."
        )
    asked = [whole_number(side, "A side", 0, MAX_SIDE) for side in sides]
    shortest = 0 if topology.wrap else MIN_SIDE  # A size that cannot wrap is refused instead.
    width, height = max(asked[0], shortest), max(asked[-1], shortest)
    topology.check_size(width, height)
    if len(rest) != 1:
        problem = (
            f"{quoted(rest[1])} is one argument too many"
            if rest
            else f"The size {size} needs a count of bombs"
        )
        raise InputError(
            f"{problem}: give a size, then 0 to {width * height} bombs, as in {width}x{height} "
            f"{width * height // 8}."
        )
    bombs = whole_number(rest[0], f"The bombs on a {width}x{height} board", 0, width * height)
    small = (
        [f"A side of {min(asked)} is too small, so it becomes {MIN_SIDE}."]
        if min(asked) < shortest
        else []
    )
    return Level(width, height, bombs, "challenge", topology), small


def random_seed() -> int:
    return int.from_bytes(os.urandom(4), "big")


class Seeds:
    """They count up from the last one. With no ``last``, each is drawn afresh."""

    def __init__(self, last: int | None) -> None:
        self.last = last

    @property
    def are_random(self) -> bool:
        return self.last is None

    def next(self, steps: int = 1) -> int:
        return random_seed() if self.last is None else seed_after(self.last, steps)

    def dealt(self, seed: int) -> None:
        if not self.are_random:
            self.last = seed
