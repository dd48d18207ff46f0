"""What a proof is made of: a position as a player reads it, and the numbers that force a cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sweeper.coach.patterns import Pattern
from sweeper.engine.cells.bitboard import Cells, Index, lanes_showing, select
from sweeper.engine.cells.grid import BOMB, EDGE, FLAG, KNOWN_BOMBS, OPEN, UNKNOWN, Grid
from sweeper.engine.position import Position
from sweeper.solver.counting.components import Constraint
from sweeper.solver.deduce import constraint_at


class Evidence:
    """It is read one number at a time, with nothing deduced. A flag is an unknown cell."""

    def __init__(self, grid: Grid, cells: Cells, bombs: int) -> None:
        self.grid = grid
        self.cells = cells
        self.bombs = bombs
        self._constraints: dict[Index, Constraint] = {}
        self._reduced: dict[Index, Constraint] = {}
        self._finders: dict[Index, Index | None] = {}

    def given(self, settled: Mapping[Index, bool]) -> Evidence:
        """The same, once it is known whether each of these cells is a bomb."""
        faces = bytearray(self.cells)
        for index, is_bomb in settled.items():
            faces[index] = BOMB if is_bomb else EDGE  # As an edge, it is safe and shows no number.
        return Evidence(self.grid, faces, self.bombs)

    @cached_property
    def bombs_left(self) -> int:
        return self.bombs - select(self.cells, KNOWN_BOMBS).count(1)

    @cached_property
    def unknown(self) -> int:
        return select(self.cells, UNKNOWN).count(1)

    def value(self, number: Index) -> int:
        return OPEN.index(self.cells[number])

    def constraint(self, number: Index) -> Constraint:
        if number not in self._constraints:
            self._constraints[number] = self._read(number)
        return self._constraints[number]

    def _read(self, number: Index) -> Constraint:
        return constraint_at(self.grid, self.cells, number)

    def finder(self, cell: Index) -> Index | None:
        """A number that makes this cell a bomb by itself, if there is one."""
        if cell not in self._finders:
            self._finders[cell] = next(filter(self._is_all_bombs, self.touching(cell)), None)
        return self._finders[cell]

    def _is_all_bombs(self, number: Index) -> bool:
        need, cells = self.constraint(number)
        return need == len(cells)

    def reduced(self, number: Index) -> Constraint:
        """Its constraint, less the bombs that single numbers find, flagged or not."""
        if number not in self._reduced:
            need, cells = self.constraint(number)
            rest = tuple([cell for cell in cells if self.finder(cell) is None])
            self._reduced[number] = need - len(cells) + len(rest), rest
        return self._reduced[number]

    def touching(self, cell: Index) -> list[Index]:
        """The numbers beside ``cell``."""
        return [at for at in self.grid.around(cell) if self.cells[at] in OPEN]

    def overlapping(self, number: Index) -> list[Index]:
        """The other numbers that share an unknown cell with this one."""
        _, cells = self.constraint(number)
        return sorted({other for cell in cells for other in self.touching(cell)} - {number})

    def all_numbers(self) -> list[Index]:
        near = self.grid.spread(lanes_showing(self.cells, UNKNOWN))
        return self.grid.indexes(near & lanes_showing(self.cells, OPEN))


def evidence_of(position: Position, bombs: Sequence[Index]) -> Evidence:
    """The position, trusting those of its flags that are on ``bombs``, which are proved."""
    flags = {index: True for index in bombs if position.cells[index] == FLAG}
    return Evidence(position.grid, position.cells, position.bombs).given(flags)


class Proof(NamedTuple):
    cell: Index
    bomb: bool
    pattern: Pattern
    numbers: tuple[Index, ...]  # Those that make the pattern.
    evidence: Evidence
    #: Numbers that each settle their cells by themselves first, for the pattern to build on.
    groundwork: tuple[Index, ...] = ()
    #: If the pattern only finds bombs: the number that they satisfy, which makes the cell safe.
    finisher: Index | None = None
    #: The bombs that a pattern of two to four numbers finds.
    pattern_bombs: frozenset[Index] = frozenset()
    #: For a count: what the numbers alone settle, if that was filled into ``evidence`` first.
    pinned: Mapping[Index, bool] = {}

    @property
    def all_numbers(self) -> tuple[Index, ...]:
        """With the known bombs, and for ``count`` the total, these force the cell by themselves."""
        last = () if self.finisher is None else (self.finisher,)
        return tuple(dict.fromkeys([*self.groundwork, *self.numbers, *last]))
