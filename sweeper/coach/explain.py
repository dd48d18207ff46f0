"""Putting a proof into words that a person can check."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sweeper.coach.proof import Proof, pair_forces
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import BLANK, OPEN, label
from sweeper.solver.budget import Budget
from sweeper.solver.counting.components import Constraint
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.counting.deduce import number_name
from sweeper.solver.errors import TooComplexError
from sweeper.text import listed, plural

_MOST_NAMED = 40
_MOST_STEPS = 8


class _Step(NamedTuple):
    """One number settles its remaining cells."""

    number: Index
    cells: tuple[Index, ...]
    bomb: bool


def explain(proof: Proof) -> str:
    return _Story(proof).tell()


def _upper(text: str) -> str:
    return text[0].upper() + text[1:]


def _propagate(
    constraints: dict[Index, Constraint], until: Index | None = None
) -> tuple[list[_Step], Index | None]:
    """Unit propagation: let one number at a time settle its cells, until ``until`` is settled.

    It changes ``constraints``. It returns the steps, and a number that cannot be met, if any.
    """
    steps: list[_Step] = []
    while not (steps and until in steps[-1].cells):
        for number, (need, cells) in constraints.items():
            if not 0 <= need <= len(cells):
                return steps, number
        ready = next(
            (at for at, (need, cells) in constraints.items() if need in (0, len(cells))), None
        )
        if ready is None:
            break
        need, cells = constraints.pop(ready)
        if cells:
            steps.append(_Step(ready, cells, need > 0))
            _assume(constraints, cells, need > 0)
    return steps, None


def _assume(constraints: dict[Index, Constraint], settled: Sequence[Index], bomb: bool) -> None:
    for number, (need, cells) in constraints.items():
        rest = tuple(cell for cell in cells if cell not in settled)
        constraints[number] = need - bomb * (len(cells) - len(rest)), rest


class _Story:
    """Tries the plainest way to tell a proof first: in single steps, then by a pair of numbers,
    then by contradiction. The last resort only names the numbers."""

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.evidence = proof.evidence
        self.constraints = {number: proof.evidence.constraint(number) for number in proof.numbers}
        self.verdict = self._are([proof.cell], proof.bomb)

    def tell(self) -> str:
        if self.proof.counted:
            return self._by_count()
        if len(self.constraints) > _MOST_NAMED:
            return self._together()
        steps, _ = _propagate(self.constraints, until=self.proof.cell)
        if steps and self.proof.cell in steps[-1].cells:
            last = steps.pop()
            if not last.bomb:
                last = last._replace(cells=(self.proof.cell,))
            return " ".join([*self._groundwork(steps), self._step(last, then=bool(steps))])
        return " ".join(
            [*self._groundwork(steps), self._by_pair() or self._by_supposing() or self._together()]
        )

    def _name(self, number: Index) -> str:
        return number_name(self.evidence.grid, self.evidence.cells, number)

    def _names(self, numbers: Iterable[Index]) -> str:
        names = list(map(self._name, numbers))
        return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} numbers"

    def _cells(self, cells: Iterable[Index]) -> str:
        return listed(label(self.evidence.grid.cell(cell)) for cell in cells)

    def _are(self, cells: Sequence[Index], bomb: bool) -> str:
        if len(cells) == 1:
            return f"{self._cells(cells)} is {'a bomb' if bomb else 'safe'}"
        return f"{self._cells(cells)} are {'bombs' if bomb else 'safe'}"

    def _step(self, step: _Step, *, then: bool) -> str:
        name = self._name(step.number)
        if step.bomb:
            reason = self._room(step)
        else:
            is_blank = self.evidence.cells[step.number] == BLANK
            reason = "touches no bomb" if is_blank else "has all its bombs"
        return (
            f"{'Now ' + name if then else _upper(name)} {reason}, so "
            f"{self._are(step.cells, step.bomb)}."
        )

    def _room(self, step: _Step) -> str:
        _, cells = self.evidence.constraint(step.number)
        count = len(step.cells)
        if len(cells) == count == OPEN.index(self.evidence.cells[step.number]):
            return f"touches only {plural(count, 'hidden cell')}"
        return f"needs {plural(count, 'more bomb')} and has only {plural(count, 'cell')} left"

    def _groundwork(self, steps: list[_Step]) -> list[str]:
        if len(steps) < 2:
            return [self._step(step, then=False) for step in steps]
        return [f"{_upper(self._chain(steps))}."]

    def _chain(self, steps: list[_Step]) -> str:
        return "; ".join(map(self._link, steps))

    def _link(self, step: _Step) -> str:
        what = "safe" if not step.bomb else "bombs" if len(step.cells) > 1 else "a bomb"
        return f"{self._name(step.number)} makes {self._cells(step.cells)} {what}"

    def _by_pair(self) -> str | None:
        if len(self.constraints) != 2:
            return None
        own, other = sorted(
            self.constraints, key=lambda number: self.proof.cell not in self.constraints[number][1]
        )
        (need, cells), (other_need, other_cells) = self.constraints[own], self.constraints[other]
        if not pair_forces(
            self.constraints[own], self.constraints[other], self.proof.cell, self.proof.bomb
        ):
            return None
        shared = self._cells(cell for cell in cells if cell in other_cells)
        if self.proof.bomb:
            return (
                f"{_upper(self._name(other))} allows at most {plural(other_need, 'bomb')} "
                f"in {shared}. {_upper(self._name(own))} needs {need}, which takes all of its "
                f"other cells, so {self.verdict}."
            )
        return (
            f"{_upper(self._name(other))} puts {plural(need, 'bomb')} in {shared}. "
            f"That is all that {self._name(own)} needs, so {self.verdict}."
        )

    def _by_supposing(self) -> str | None:
        constraints = dict(self.constraints)
        _assume(constraints, [self.proof.cell], not self.proof.bomb)
        steps, broken = _propagate(constraints)
        if broken is None or not 0 < len(steps) <= _MOST_STEPS:
            return None
        return (
            f"Suppose {self._are([self.proof.cell], not self.proof.bomb)}. Then "
            f"{self._chain(steps)}. "
            f"That leaves {self._name(broken)} with too "
            f"{'many' if constraints[broken][0] < 0 else 'few'} "
            f"bombs, so {self.verdict}."
        )

    def _together(self) -> str:
        return f"In every way to satisfy {self._names(self.constraints)} together, {self.verdict}."

    def _by_count(self) -> str:
        proof, left = self.proof, self.evidence.bombs_left
        count = f"{plural(left, 'bomb is', 'bombs are')} left"
        if proof.pinned is not None:
            found = plural(proof.pinned, "hidden bomb") if proof.pinned else "some safe cells"
            count = f"The numbers alone pin down {found}, and beyond that {count}"
        if not self.constraints:
            room = f" for {plural(self.evidence.unknown, 'hidden cell')}" if proof.bomb else ""
            return f"{count}{room}, so {self.verdict}."
        names = self._names(self.constraints)
        if not proof.bomb and self._take_every_bomb():
            return f"{count}. It takes all of that to satisfy {names}, so {self.verdict}."
        return f"{count}. In every way to satisfy {names} with that count, {self.verdict}."

    def _take_every_bomb(self) -> bool:
        """Whether the numbers need at least all the bombs left, and do not touch the cell."""
        if any(self.proof.cell in cells for _, cells in self.constraints.values()):
            return False
        try:
            counts = LayoutCounter(tuple(self.constraints.values()), Budget(10_000)).counts()
        except TooComplexError:
            return False
        return (counts & -counts) == (1 << self.evidence.bombs_left)  # Its lowest bit.
