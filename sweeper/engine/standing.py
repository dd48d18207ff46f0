"""The part of a game, apart from its cells, that undo takes back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from sweeper.engine.turn import Effect

State = Literal["playing", "won", "lost", "ended"]
Reason = Literal["cleared", "flagged", "bomb", "time", "digs"]

Snapshot = tuple[Any, ...]


@dataclass(eq=False, repr=False)
class Standing:
    lives: int
    deadline: int | None  # In milliseconds on the game's clock.
    state: State = "playing"
    reason: Reason | None = None
    safe_digs: int = 0
    clicks: int = 0
    digs_left: int | None = None
    immunity: bool = False
    sweeps: int = 0
    offer: Effect | None = None
    last_dug: int = 0  # Offers are drawn from this index, so that undo cannot draw again.
    trials: int = 0  # How many effects were asked for by name.

    def snapshot(self) -> Snapshot:
        """The values in order: ``Standing(*snapshot)`` is a copy."""
        return tuple(vars(self).values())
