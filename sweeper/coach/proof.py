"""Why a cell is safe or a bomb: the numbers that force it, and the pattern that they make."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.coach.evidence import Evidence
from sweeper.coach.patterns import Pattern
from sweeper.engine.cells.bitboard import Index


class Proof(NamedTuple):
    cell: Index
    bomb: bool
    pattern: Pattern
    numbers: tuple[Index, ...]  # Those that make the pattern.
    evidence: Evidence
    #: Numbers that each settle their cells by themselves first, for the pattern to build on.
    groundwork: tuple[Index, ...] = ()
    #: If the pattern only finds bombs: the number that they satisfy, which makes the cell safe.
    finisher: Index | None = None
    #: Set if ``evidence`` is a pinned position: how many hidden bombs were filled in.
    pinned: int | None = None

    @property
    def all_numbers(self) -> tuple[Index, ...]:
        """With the known bombs, and for ``count`` the total, these force the cell by themselves."""
        last = () if self.finisher is None else (self.finisher,)
        return tuple(dict.fromkeys([*self.groundwork, *self.numbers, *last]))
