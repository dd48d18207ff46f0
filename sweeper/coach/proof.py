"""Finding a proof: a few numbers that force a cell by themselves.

One number is tried first, and then two. Beyond that, the search widens from the cell until no
layout fits with the cell the other way, and then drops each number that it can do without. The
result is what logicians call a minimal unsatisfiable subset, found by deletion.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index, lanes_showing, select
from sweeper.engine.cells.grid import BOMB, EDGE, KNOWN_BOMBS, OPEN, UNKNOWN, Grid
from sweeper.solver.budget import Budget
from sweeper.solver.counting.components import Constraint, split
from sweeper.solver.counting.counter import LayoutCounter, counts_allowed
from sweeper.solver.counting.deduce import Deductions
from sweeper.solver.errors import TooComplexError

_STEPS = 40_000
_QUICK_TARGETS = 300  # How many cells are tried for a proof by one or two numbers.
_SLOW_TARGETS = 6  # And how many for a longer one.
_FEW_NUMBERS = 8


class Evidence:
    """The numbers of a position as a player reads them, with nothing yet deduced."""

    def __init__(self, grid: Grid, cells: bytes, bombs: int) -> None:
        self.grid = grid
        self.cells = cells
        self.bombs = bombs
        self.bombs_left = bombs - select(cells, KNOWN_BOMBS).count(1)
        self.unknown = select(cells, UNKNOWN).count(1)
        self._constraints: dict[Index, Constraint] = {}

    def constraint(self, number: Index) -> Constraint:
        if number not in self._constraints:
            cells = self.cells
            near = [number + offset for offset in self.grid.offsets]
            need = OPEN.index(cells[number]) - sum([cells[at] in KNOWN_BOMBS for at in near])
            self._constraints[number] = need, tuple([at for at in near if cells[at] in UNKNOWN])
        return self._constraints[number]

    def touching(self, cell: Index) -> list[Index]:
        """The numbers beside ``cell``."""
        return [cell + offset for offset in self.grid.offsets if self.cells[cell + offset] in OPEN]

    def overlapping(self, number: Index) -> list[Index]:
        """The other numbers that share an unknown cell with this one."""
        return sorted(
            {other for cell in self.constraint(number)[1] for other in self.touching(cell)}
            - {number}
        )

    def all_numbers(self) -> list[Index]:
        near = self.grid.spread(lanes_showing(self.cells, UNKNOWN))
        return self.grid.indexes(near & lanes_showing(self.cells, OPEN))

    def pinned(self) -> Evidence:
        """This position, with each cell filled in that is proved without the total of bombs."""
        known = Deductions(self.grid, self.cells).run()
        settled = dict.fromkeys(self.grid.indexes(known.bombs), True)
        settled |= dict.fromkeys(self.grid.indexes(known.safe), False)
        budget = Budget(_STEPS)
        with suppress(TooComplexError):
            for component in split(known.constraints().values()):
                settled |= LayoutCounter(component, budget).tallies()[0].settled()
        cells = bytearray(self.cells)
        for index, bomb in settled.items():
            cells[index] = BOMB if bomb else EDGE
        return Evidence(self.grid, bytes(cells), self.bombs)


class Proof(NamedTuple):
    cell: Index
    bomb: bool
    numbers: tuple[Index, ...]
    evidence: Evidence
    counted: bool = False  # It also needs the total of bombs.
    #: Set if ``evidence`` is a pinned position: how many hidden bombs were filled in.
    pinned: int | None = None


def pair_forces(own: Constraint, other: Constraint, cell: Index, bomb: bool) -> bool:
    """Whether two constraints settle ``cell``, which only the first one touches."""
    if cell in other[1] or cell not in own[1]:
        return False
    shared = len(set(own[1]).intersection(other[1]))
    if bomb:
        return own[0] - min(other[0], shared) == len(own[1]) - shared
    return own[0] == other[0] - (len(other[1]) - shared)


def simplest_proof(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof:
    """The simplest proof found for any of ``targets``, all of which are known to be certain."""
    targets = targets[:_QUICK_TARGETS]
    for cell in targets:
        for number in evidence.touching(cell):
            need, cells = evidence.constraint(number)
            if need == (len(cells) if bomb else 0):
                return Proof(cell, bomb, (number,), evidence)
    for cell in targets:
        for number in evidence.touching(cell):
            for other in evidence.overlapping(number):
                if pair_forces(evidence.constraint(number), evidence.constraint(other), cell, bomb):
                    return Proof(cell, bomb, (other, number), evidence)
    if evidence.bombs_left == (evidence.unknown if bomb else 0):
        return Proof(targets[0], bomb, (), evidence, counted=True)
    return _smallest_set(
        evidence, sorted(targets, key=lambda cell: not evidence.touching(cell)), bomb
    )


def _smallest_set(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof:
    budget = Budget(_STEPS)
    proofs = []
    with suppress(TooComplexError):
        for cell in targets[:_SLOW_TARGETS]:
            for numbers in _widening(evidence, cell):
                if _holds(proof := Proof(cell, bomb, numbers, evidence), budget):
                    proofs.append(_trimmed(proof, budget))
                    break
            if proofs and len(proofs[-1].numbers) <= 3:
                break
    if proofs:
        return min(proofs, key=lambda proof: len(proof.numbers))
    proof = Proof(targets[0], bomb, tuple(evidence.all_numbers()), evidence, counted=True)
    # Late in a game, a proof from the total of bombs may cite nearly every number, and nobody could
    # check such a list. So it starts from the pinned position instead.
    if len(proof.numbers) > _FEW_NUMBERS:
        reduced = evidence.pinned()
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
    if not counter.total or not proof.counted:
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
