"""The cells that the coach speaks of, for a driver to light or to name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sweeper.engine.cells.grid import Cell


class Spotlight(NamedTuple):
    target: Cell | None = None
    is_bomb: bool | None = None  # What the target is proved to be, if anything.
    numbers: tuple[Cell, ...] = ()
    #: The undecided cells that the words are about: mostly those that the numbers share.
    shared: tuple[Cell, ...] = ()
    bombs: tuple[Cell, ...] = ()  # Unflagged bombs that are found on the way.
    played: Cell | None = None  # A dig that the player made here, for better or worse.
    # Only a step has these.
    safe: tuple[Cell, ...] = ()  # Hidden cells that are found safe on the way.
    #: What is supposed, or follows from that, on the way to a contradiction. It is not proved.
    supposed_bombs: tuple[Cell, ...] = ()
    supposed_safe: tuple[Cell, ...] = ()

    def cells(self) -> Iterable[Cell]:
        settled = [*self.bombs, *self.safe, *self.supposed_bombs, *self.supposed_safe]
        return filter(None, [self.target, self.played, *self.numbers, *self.shared, *settled])


class Step(NamedTuple):
    """One step of a proof. The target is lit only once it is proved."""

    sentence: str
    spotlight: Spotlight
