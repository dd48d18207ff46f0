"""Turning what the player asked for into a deal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from sweeper.engine.cells.grid import Grid, grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.deal import Deal
from sweeper.engine.rules import Level, Rules


def new_deal(grid: Grid, bombs: int, rules: Rules, seed: int, no_guess: bool) -> Deal:
    if not no_guess:
        return Deal(rules, Layout.deal(grid, bombs, seed), seed)
    from sweeper.generate.noguess import no_guess_board

    layout, start = no_guess_board(grid, bombs, seed)
    return Deal(rules, layout, seed, "no-guess", start)


class Options(NamedTuple):
    """The options that were typed. They carry over to a level that is started by name."""

    rules: str | None = None
    changes: Mapping[str, Any] = {}
    no_guess: bool = False

    def rules_over(self, default: str) -> Rules:
        return Rules(self.rules or default, **self.changes)

    def deal(self, level: Level, seed: int) -> Deal:
        grid = grid_of(level.width, level.height)
        return new_deal(grid, level.bombs, self.rules_over(level.rules), seed, self.no_guess)
