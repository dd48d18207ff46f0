"""The cells that the coach speaks of, for a front end to light or to name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sweeper.engine.cells.grid import Cell


class Spotlight(NamedTuple):
    target: Cell | None = None
    is_bomb: bool | None = None  # What the target is proved to be, if anything.
    numbers: tuple[Cell, ...] = ()
    shared: tuple[Cell, ...] = ()  # The cells that those numbers share.
    bombs: tuple[Cell, ...] = ()  # Unflagged bombs that are found on the way.
    played: Cell | None = None  # A dig that the player made here, for better or worse.

    def cells(self) -> Iterable[Cell]:
        return filter(None, [self.target, self.played, *self.numbers, *self.shared, *self.bombs])
