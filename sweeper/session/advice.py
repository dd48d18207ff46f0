"""The coach's advice as part of a reply, for each activity that gives any."""

from __future__ import annotations

from typing import Any

from sweeper.coach.advice import Advice
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.evidence import Proof
from sweeper.coach.wording import explain, steps_of
from sweeper.engine.cells.grid import OPEN
from sweeper.engine.position import Position
from sweeper.session.reply import Chances, Explanation, Part


def explained(advice: Advice) -> Explanation:
    return Explanation(advice.explanation, lambda: advice.steps)


def proved(proof: Proof, *, named: bool = True) -> Explanation:
    return Explanation(explain(proof, named=named), lambda: steps_of(proof, named=named))


def hint_object(advice: Advice) -> dict[str, Any]:
    """These keys are promised."""
    return {
        "command": advice.move and str(advice.move),
        "bomb_chance": advice.bomb_chance,
        "explanation": advice.explanation,
        "pattern": advice.pattern,
    }


def odds_rows(position: Position, chances: Chances) -> Chances:
    """The chances, with None for an open cell."""
    return [
        [None if ord(face) in OPEN else chance for face, chance in zip(row, some, strict=True)]
        for row, some in zip(position.rows(), chances, strict=True)
    ]


def explained_plainly(proof: Proof) -> Part:
    """What one number proves needs no name."""
    return proved(proof, named=PATTERNS[proof.pattern].depth > 1)
