"""How a proof's numbers and cell are named in its words."""

from __future__ import annotations

from sweeper.coach.proof import Proof
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import label
from sweeper.solver.counting.deduce import number_name
from sweeper.text import plural


def sentence(step: str) -> str:
    return f"{step[0].upper()}{step[1:]}."


class Narrator:
    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.evidence = proof.evidence
        self.target = label(self.evidence.grid.cell(proof.cell))
        self.verdict = f"{self.target} is {'a bomb' if proof.bomb else 'safe'}"
        self._named: set[Index] = set()

    def name(self, number: Index) -> str:
        """With its place the first time. After that, "the 2" or "the left 2" if that is clear."""
        evidence, value = self.evidence, self.evidence.value(number)
        twins = [
            one for one in self.proof.all_numbers if one != number and evidence.value(one) == value
        ]
        if number not in self._named or len(twins) > 1 or not value:
            self._named.add(number)
            return number_name(evidence.grid, evidence.cells, number)
        if not twins:
            return f"the {value}"
        (row, col), (twin_row, twin_col) = map(evidence.grid.cell, (number, twins[0]))
        if row == twin_row:
            return f"the {'left' if col < twin_col else 'right'}-hand {value}"
        return f"the {'upper' if row < twin_row else 'lower'} {value}"

    def bombs(self, number: Index) -> str:
        """What the number needs: "2 bombs", or "1 more bomb" if it has some already."""
        need = self.evidence.reduced(number)[0]
        return plural(need, "bomb" if need == self.evidence.value(number) else "more bomb")
