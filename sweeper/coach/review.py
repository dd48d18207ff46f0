"""Judging a dig by what the player could know when making it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sweeper.engine.cells.bitboard import contains
from sweeper.engine.cells.grid import COVERED, Cell
from sweeper.engine.position import Position
from sweeper.solver.counting.deduce import Deductions
from sweeper.solver.estimate import analyse


class Verdict(NamedTuple):
    kind: Literal["certain", "forced guess", "needless risk", "unproved guess"]
    chance: float = 0.0
    exact: bool = True
    safe: Cell | None = None  # The nearest cell that was provably safe.


def judge(position: Position, cell: Cell) -> Verdict:
    grid = position.grid
    index = grid.index(cell)
    if position.first_dig != "any" or contains(Deductions(grid, position.cells).step(), index):
        return Verdict("certain")
    analysis = analyse(position)
    chance, exact = analysis.chance(index), analysis.exact
    if not chance:
        return Verdict("certain")
    safe = [grid.cell(at) for at in analysis.certain(bomb=False) if position.cells[at] in COVERED]
    if safe:
        nearest = min(safe, key=lambda other: abs(other[0] - cell[0]) + abs(other[1] - cell[1]))
        return Verdict("needless risk", chance, exact, nearest)
    if chance == 1:
        return Verdict("needless risk", chance)
    return Verdict("forced guess" if exact else "unproved guess", chance, exact)
