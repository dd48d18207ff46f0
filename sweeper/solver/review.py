"""Judging a dig by what the player could know when making it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sweeper.engine.grid import COVERED, Cell
from sweeper.engine.view import View
from sweeper.solver.deduce import Deductions
from sweeper.solver.estimate import analyse


class Verdict(NamedTuple):
    kind: Literal["certain", "forced guess", "needless risk", "unproved guess"]
    chance: float = 0.0
    exact: bool = True
    safe: Cell | None = None  # The nearest cell that was provably safe.


def judge(view: View, cell: Cell) -> Verdict:
    grid = view._grid
    index = grid.index(cell)
    if view.first_dig != "any" or Deductions(grid, view._cells).step() >> 8 * index & 1:
        return Verdict("certain")
    analysis = analyse(view)
    chance, exact = analysis.chance(index), analysis.exact
    if not chance:
        return Verdict("certain")
    safe = [grid.cell(at) for at in analysis.certain(bomb=False) if view._cells[at] in COVERED]
    if safe:
        nearest = min(safe, key=lambda other: abs(other[0] - cell[0]) + abs(other[1] - cell[1]))
        return Verdict("needless risk", chance, exact, nearest)
    if chance == 1:
        return Verdict("needless risk", chance)
    return Verdict("forced guess" if exact else "unproved guess", chance, exact)
