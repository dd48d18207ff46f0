"""Choosing the simplest proof: by one number, by a named pattern, or by a search."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.coach.deep_proof import by_search
from sweeper.coach.evidence import Evidence
from sweeper.coach.proof import Proof
from sweeper.coach.recognise import by_one_number, by_pattern
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import FLAG
from sweeper.engine.position import Position

_MOST_TARGETS = 300


def evidence_of(position: Position, bombs: Sequence[Index]) -> Evidence:
    """The position, trusting those of its flags that are on ``bombs``, which are proved."""
    flags = [index for index in bombs if position.cells[index] == FLAG]
    return Evidence(position.grid, position.cells, position.bombs, flags)


def shallow_proof(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof | None:
    targets = targets[:_MOST_TARGETS]
    return by_one_number(evidence, targets, bomb) or by_pattern(evidence, targets, bomb)


def simplest_proof(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof:
    """The simplest proof found for any of ``targets``, all of which are known to be certain."""
    return shallow_proof(evidence, targets, bomb) or by_search(evidence, targets, bomb)
