"""Finding the simplest proof: a named pattern, or else a chain of numbers, or the count of bombs.

For the last two, a search widens from the cell until no layout fits with the cell the other way,
and then drops each number that it can do without. The result is what logicians call a minimal
unsatisfiable subset, found by deletion.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sweeper.coach.proofs.evidence import Evidence, Proof
from sweeper.coach.proofs.named import by_pattern, shallow_proof
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import UNKNOWN
from sweeper.engine.position import Position
from sweeper.solver.analysis import AnalysisWithoutTotal
from sweeper.solver.counting.counter import LayoutCounter, counts_allowed
from sweeper.solver.errors import Budget, TooComplexError

_STEPS = 40_000
_MOST_TARGETS = 6
_FEW_NUMBERS = 8


def simplest_proof(
    evidence: Evidence, targets: Sequence[Index], bomb: bool, *, with_total: bool = True
) -> Proof:
    """The simplest proof found for any of ``targets``, all of which are known to be certain."""
    if proof := shallow_proof(evidence, targets, bomb):
        return proof
    if with_total and evidence.bombs_left == (evidence.unknown if bomb else 0):
        return Proof(targets[0], bomb, "count", (), evidence)
    targets = sorted(targets, key=lambda cell: not evidence.touching(cell))
    if proof := _by_chain(evidence, targets, bomb):
        return proof
    if with_total:
        return _by_count(evidence, targets[0], bomb)
    return Proof(targets[0], bomb, "chain", tuple(evidence.all_numbers()), evidence)


def _by_chain(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof | None:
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
    shortest = min(proofs, key=lambda proof: len(proof.numbers), default=None)
    return _named(shortest) if shortest and len(shortest.numbers) == 2 else shortest


def _named(proof: Proof) -> Proof:
    """A chain of only two numbers, as the simpler pattern that it is."""
    evidence = proof.evidence
    lower, higher = sorted(proof.numbers, key=lambda at: evidence.constraint(at)[0])
    if proof.bomb and not evidence.constraint(lower)[0]:  # It leaves the other no choice.
        return proof._replace(pattern="all-bombs", numbers=(higher,), groundwork=(lower,))
    # It is a pair, which was missed because a third number finds the lower one's bombs.
    unreduced = _Unreduced(evidence.grid, evidence.cells, evidence.bombs)
    return by_pattern(unreduced, [proof.cell], proof.bomb) or proof


class _Unreduced(Evidence):
    """No number is reduced by the bombs that others find."""

    def finder(self, cell: Index) -> None:
        return None


def _by_count(evidence: Evidence, target: Index, bomb: bool) -> Proof:
    proof = Proof(target, bomb, "count", tuple(evidence.all_numbers()), evidence)
    # Late in a game, a proof from the total of bombs may cite nearly every number, and nobody could
    # check such a list. So it starts from what the numbers alone pin down.
    if len(proof.numbers) > _FEW_NUMBERS:
        grid = evidence.grid
        alone = AnalysisWithoutTotal(Position(grid, 0, bytes(evidence.cells)))
        pinned = {
            cell: is_bomb
            for is_bomb in (True, False)
            for cell in alone.certain(is_bomb)
            if evidence.cells[cell] in UNKNOWN
        }
        if pinned and target not in pinned:
            rest = evidence.given(pinned)
            proof = Proof(target, bomb, "count", tuple(rest.all_numbers()), rest, pinned=pinned)
    return _trimmed(proof, Budget(_STEPS))


def needs_every_bomb(proof: Proof) -> bool:
    """Whether a count proves a cell safe because numbers away from it need all the bombs left."""
    constraints = tuple(map(proof.evidence.constraint, proof.numbers))
    if proof.bomb or any(proof.cell in cells for _, cells in constraints):
        return False
    try:
        counts = LayoutCounter(constraints, Budget(_STEPS // 4)).counts()
    except TooComplexError:
        return False
    lowest_bit = counts & -counts
    return lowest_bit == 1 << proof.evidence.bombs_left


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
