"""Turning what the player asked for into a deal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from sweeper.engine.cells.grid import Cell, Grid, grid_of
from sweeper.engine.cells.layout import Deal, Grade, Layout, Origin
from sweeper.engine.rules import Level, Rules


class Options(NamedTuple):
    """The options that were typed. They carry over to a level that is started by name."""

    rules: str | None = None
    changes: Mapping[str, Any] = {}
    no_guess: bool = False
    grade: Grade | None = None
    fair: bool = False
    cruel: bool = False

    @classmethod
    def of(cls, deal: Deal) -> Options:
        """Those that give more boards of this one's kind."""
        return cls(None, {}, deal.origin == "no-guess", deal.grade, deal.fair, deal.cruel)

    def rules_over(self, default: str) -> Rules:
        return Rules(self.rules or default, **self.changes)

    def deal(self, level: Level, seed: int) -> Deal:
        grid = grid_of(level.width, level.height)
        return self.deal_on(grid, level.bombs, self.rules_over(level.rules), seed)

    def deal_on(self, grid: Grid, bombs: int, rules: Rules, seed: int) -> Deal:
        layout, start = self.board(grid, bombs, seed)
        # A redraw may leave a no-guess board needing a guess, which must then be safe.
        fair = self.fair or (self.cruel and start is not None)
        origin: Origin = "no-guess" if start else "seed"
        return Deal(
            rules, layout, seed, origin, start, grade=self.grade, fair=fair, cruel=self.cruel
        )

    def board(self, grid: Grid, bombs: int, seed: int) -> tuple[Layout, Cell | None]:
        """The layout that a seed gives, and its start cell if it has one."""
        if self.grade:
            from sweeper.generate.graded import graded_board

            return graded_board(grid, bombs, seed, self.grade)
        if self.no_guess:
            from sweeper.generate.noguess import no_guess_board

            return no_guess_board(grid, bombs, seed)
        return Layout.deal(grid, bombs, seed), None
