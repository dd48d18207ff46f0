"""Finding a proof that no small pattern gives: a chain of numbers, or the count of bombs.

The search widens from the cell until no layout fits with the cell the other way, and then drops
each number that it can do without. The result is what logicians call a minimal unsatisfiable
subset, found by deletion.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sweeper.coach.proofs.evidence import Evidence, Proof
from sweeper.coach.proofs.named import shallow_proof
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import UNKNOWN
from sweeper.solver.counting.counter import LayoutCounter, counts_allowed
from sweeper.solver.errors import Budget, TooComplexError

_STEPS = 40_000
_MOST_TARGETS = 6
_FEW_NUMBERS = 8


def simplest_proof(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof:
    """The simplest proof found for any of ``targets``, all of which are known to be certain."""
    return shallow_proof(evidence, targets, bomb) or _by_search(evidence, targets, bomb)


def _by_search(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof:
    """The shortest proof found for any of ``targets``, all of which are known to be certain."""
    if evidence.bombs_left == (evidence.unknown if bomb else 0):
        return Proof(targets[0], bomb, "count", (), evidence)
    targets = sorted(targets, key=lambda cell: not evidence.touching(cell))
    return by_chain(evidence, targets, bomb) or _by_count(evidence, targets[0], bomb)


def by_chain(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof | None:
    """A proof from the numbers alone, which does without the total of bombs."""
    budget = Budget(_STEPS)
    proofs = []
    with suppress(TooComplexError):
        for cell in targets[:_MOST_TARGETS]:
            for numbers in _widening(evidence, cell):
                if _holds(proof := Proof(cell, bomb, "chain", numbers, evidence), budget):
                    proofs.append(_trimmed(proof, budget))
                    break
            if proofs and len(proofs[-1].numbers) <= 3:
                break
    if proofs:
        proof = min(proofs, key=lambda proof: len(proof.numbers))
        # Two numbers that make no pair: one has all its bombs, which leaves the other no choice.
        if len(proof.numbers) == 2:
            satisfied, crowded = sorted(proof.numbers, key=lambda at: evidence.constraint(at)[0])
            return proof._replace(pattern="all-bombs", numbers=(crowded,), groundwork=(satisfied,))
        return proof
    return None


def _by_count(evidence: Evidence, target: Index, bomb: bool) -> Proof:
    proof = Proof(target, bomb, "count", tuple(evidence.all_numbers()), evidence)
    # Late in a game, a proof from the total of bombs may cite nearly every number, and nobody could
    # check such a list. So it starts from the pinned position instead.
    if len(proof.numbers) > _FEW_NUMBERS:
        reduced = evidence.pinned(Budget(_STEPS))
        if reduced.unknown < evidence.unknown and reduced.cells[proof.cell] in UNKNOWN:
            pinned = evidence.bombs_left - reduced.bombs_left
            proof = proof._replace(
                numbers=tuple(reduced.all_numbers()), evidence=reduced, pinned=pinned
            )
    return _trimmed(proof, Budget(_STEPS))


def _widening(evidence: Evidence, cell: Index) -> Iterator[tuple[Index, ...]]:
    """The numbers linked to ``cell``, one ring more each time, nearest first."""
    ring = evidence.touching(cell)
    numbers: dict[Index, None] = {}
    while ring:
        numbers |= dict.fromkeys(ring)
        yield tuple(numbers)
        ring = sorted(
            {other for number in ring for other in evidence.overlapping(number)} - numbers.keys()
        )


def _holds(proof: Proof, budget: Budget) -> bool:
    """Whether the numbers rule out the opposite of what the proof says of its cell."""
    evidence = proof.evidence
    budget.spend(len(proof.numbers))
    counter = LayoutCounter(
        (*map(evidence.constraint, proof.numbers), (int(not proof.bomb), (proof.cell,))), budget
    )
    if not counter.total or proof.pattern != "count":
        return not counter.total
    elsewhere = evidence.unknown - sum(map(len, counter.groups))
    return not counter.counts() & counts_allowed(evidence.bombs_left, elsewhere)


def _trimmed(proof: Proof, budget: Budget) -> Proof:
    """Drop each number that is not needed, farthest first, for as long as the budget lasts."""
    with suppress(TooComplexError):
        for spare in reversed(proof.numbers):
            shorter = proof._replace(
                numbers=tuple(number for number in proof.numbers if number != spare)
            )
            if _holds(shorter, budget):
                proof = shorter
    return proof
