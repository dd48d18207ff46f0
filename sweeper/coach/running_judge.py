"""Judging every dig of a game in turn, at a cost that does not grow with the board."""

from __future__ import annotations

from collections.abc import Iterable

from sweeper.coach.patterns import Pattern
from sweeper.coach.proofs.evidence import Evidence, evidence_of
from sweeper.coach.proofs.named import by_pattern, shallow_proof
from sweeper.coach.proofs.search import simplest_proof
from sweeper.coach.review import CERTAIN, Verdict, in_words, missed_proof, verdict_on
from sweeper.coach.wording import explain
from sweeper.engine.cells.bitboard import Index, Patch
from sweeper.engine.cells.grid import FLAG, KNOWN_BOMBS, OPEN, UNKNOWN, Cell
from sweeper.engine.moves import Move
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.solver.counting.components import Constraint
from sweeper.solver.frontier import Frontier, frontier_of


class RunningJudge:
    """Tell it of every change to the board.

    A dig that the numbers prove is judged from the cells near it. Any other needs its chance,
    and that depends on the whole board.
    """

    def __init__(self, position: Position, *, fair_or_cruel: bool = False) -> None:
        self._fair_or_cruel = fair_or_cruel
        self._frontier = frontier_of(position)
        self._grid = position.grid

    def apply(self, patches: Iterable[Patch]) -> None:
        self._frontier.apply(patches)

    def position(self) -> Position:
        return self._frontier.position()

    def verdict(self, cell: Cell) -> Verdict:
        if self._frontier.is_safe(self._grid.index(cell)):
            return CERTAIN
        return verdict_on(self.position(), cell, fair_or_cruel=self._fair_or_cruel)

    def pattern(self, cell: Cell, verdict: Verdict) -> Pattern | None:
        """The pattern that proved a dig, or was missed. A forced guess has none."""
        if verdict.kind == "forced":
            return None
        if verdict.kind == "needless":
            return missed_proof(self.position(), cell, verdict).pattern
        index, frontier = self._grid.index(cell), self._frontier
        if not frontier.is_safe(index):  # It may rest on a flag that only the total proves.
            position = self.position()
            evidence = evidence_of(position, analyse(position).certain(bomb=True))
            frontier = frontier_of(position._replace(cells=bytes(evidence.cells)))
            if not frontier.is_safe(index):
                return "count"
        evidence = _LiveEvidence(frontier)
        if any(evidence.reduced(number)[0] == 0 for number in evidence.touching(index)):
            return "all-safe"
        proof = by_pattern(evidence, [index], False)
        return proof.pattern if proof else "chain"

    def reasons(self, cell: Cell, verdict: Verdict) -> tuple[Pattern | None, str]:
        """That pattern, and the verdict in words, with its proof."""
        if verdict.kind == "forced":
            return None, in_words(cell, verdict)
        if verdict.kind == "needless":
            proof = missed_proof(self.position(), cell, verdict)
            if not proof.bomb:  # Speak of the safe cell that is proved.
                verdict = verdict._replace(safe=(self._grid.cell(proof.cell),))
            return proof.pattern, f"{in_words(cell, verdict)} {explain(proof, named=False)}"
        index = self._grid.index(cell)
        if self._frontier.is_safe(index):
            proof = simplest_proof(_LiveEvidence(self._frontier), [index], False, with_total=False)
        else:
            position = self.position()
            evidence = evidence_of(position, analyse(position).certain(bomb=True))
            proof = simplest_proof(evidence, [index], False)
        return self.pattern(cell, verdict), explain(proof, named=False)

    def pattern_of(self, move: Move) -> Pattern | None:
        """What the numbers prove a dig, a chord or a flag by. None if they do not prove it."""
        index, frontier = self._grid.index(move.cell), self._frontier
        if move.action == "chord":
            return "all-safe" if self.proves_chord(index) else None
        if move.action == "dig" and frontier.is_safe(index):
            return self.pattern(move.cell, CERTAIN)
        if move.action != "flag" or not frontier.is_bomb(index):
            return None
        proof = shallow_proof(_LiveEvidence(frontier), [index], True)
        return proof.pattern if proof else "chain"

    def proves_chord(self, number: Index) -> bool:
        """Whether all of that number's bombs are proved, and no other cell beside it is flagged."""
        cells, is_bomb = self._frontier.cells, self._frontier.is_bomb
        near = self._grid.around(number)
        bombs = [at for at in near if cells[at] in UNKNOWN + KNOWN_BOMBS and is_bomb(at)]
        is_misflagged = any(cells[at] == FLAG and at not in bombs for at in near)
        return len(bombs) == OPEN.index(cells[number]) and not is_misflagged


class _LiveEvidence(Evidence):
    """It reads the frontier's own cells, and checks a flag only when a number touches it."""

    def __init__(self, frontier: Frontier) -> None:
        super().__init__(frontier.grid, frontier.cells, bombs=0)
        self._is_bomb = frontier.is_bomb

    def _read(self, number: Index) -> Constraint:
        need, cells = super()._read(number)
        rest = tuple([at for at in cells if not (self.cells[at] == FLAG and self._is_bomb(at))])
        return need - len(cells) + len(rest), rest
