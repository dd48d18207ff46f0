"""How a game stands, apart from its cells: lives, limits and result. Undo takes it all back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from sweeper.engine.cells.bitboard import Index
from sweeper.engine.rules import EffectName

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
    offer: EffectName | None = None
    last_dug: Index = 0  # It seeds the offer, so undoing and digging again gives the same one.
    trials: int = 0  # How many effects were asked for by name.

    def snapshot(self) -> Snapshot:
        """The values in order: ``Standing(*snapshot)`` is a copy."""
        return tuple(vars(self).values())
