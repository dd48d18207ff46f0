"""Judging every dig of a game in turn, at a cost that does not grow with the board."""

from __future__ import annotations

from collections.abc import Iterable

from sweeper.coach.patterns import Pattern
from sweeper.coach.proofs.evidence import Evidence
from sweeper.coach.proofs.named import shallow_proof
from sweeper.coach.review import CERTAIN, Verdict, judge, pattern_of
from sweeper.engine.cells.bitboard import Index, Patch, contains, positions
from sweeper.engine.cells.grid import FLAG, Cell, grid_of
from sweeper.engine.position import Position
from sweeper.solver.frontier import Cutout, Frontier

_LARGE = 2000  # Cells. On a smaller board, it is quicker to solve each position afresh.
_NEAR = Cutout(1)  # All that the rules for one number can need, to prove a cell.
_REACH = 10  # No named pattern, with its groundwork, rests on a cell further away.


class RunningJudge:
    """It gives what :func:`judge` and :func:`pattern_of` would. Tell it of every change.

    A dig that the numbers prove is judged from the cells near it. Any other needs its chance,
    and that depends on the whole board.
    """

    def __init__(self, position: Position, *, fair_or_cruel: bool = False) -> None:
        self._fair_or_cruel = fair_or_cruel
        self._frontier = Frontier(position)
        self._grid = position.grid
        self._is_large = position.grid.area >= _LARGE

    def apply(self, patches: Iterable[Patch]) -> None:
        self._frontier.apply(patches)

    def position(self) -> Position:
        return self._frontier.position()

    def verdict(self, cell: Cell) -> Verdict:
        if self._is_large and self._frontier.is_safe(self._grid.index(cell)):
            return CERTAIN
        return judge(self.position(), cell, fair_or_cruel=self._fair_or_cruel)

    def pattern(self, cell: Cell, verdict: Verdict) -> Pattern | None:
        index = self._grid.index(cell)
        if not (self._is_large and self._frontier.is_safe(index)):
            return pattern_of(self.position(), cell, verdict)
        if self._has_satisfied_number(index):
            return "all-safe"
        evidence, centre = self._evidence_round(cell)
        proof = shallow_proof(evidence, [centre], False)
        return proof.pattern if proof else "chain"

    def _has_satisfied_number(self, index: Index) -> bool:
        """Whether a number beside it has all its bombs, counting those that single numbers find."""
        found = _NEAR.deductions(_NEAR.cut(self._frontier.cells, index, self._grid.stride))
        return contains(found.step(), _NEAR.corner_lane)

    def _evidence_round(self, cell: Cell) -> tuple[Evidence, Index]:
        """The square round a cell as a board of its own, and that cell's index on it."""
        board, cells = self._grid, self._frontier.cells
        top, left = (max(0, at - _REACH) for at in cell)
        height = min(board.height, cell[0] + _REACH + 1) - top
        width = min(board.width, cell[1] + _REACH + 1) - left
        grid = grid_of(width, height)
        starts = [board.index((top + row, left)) for row in range(height)]
        square = grid.pad(bytes(cells[at : at + width]) for at in starts)
        flags = {at: grid.cell(at) for at in positions(square, FLAG)}
        trusted = {
            at: True for at, (y, x) in flags.items() if self._frontier.is_bomb(starts[y] + x)
        }
        return Evidence(grid, square, 0, trusted), grid.index((cell[0] - top, cell[1] - left))
