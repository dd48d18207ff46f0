"""The frontier of the plain square board, whose parts are square *sectors*.

A sector is solved as a small board, its *cutout*, which has a margin all round. The rules for one
or two numbers reach three cells from a change, so that is the margin. A number on the cutout's rim
has lost some neighbours, and must be left out. Sectors lie on the padded board, so a cutout at its
side takes in the padding and what is beyond it. That does no harm, since any number there is still
beside its own neighbours.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from math import ceil
from typing import TypeAlias

from sweeper.engine.cells.bitboard import Cells, Index, Lanes, lanes_showing, pack, without
from sweeper.engine.cells.grid import BOMB, HIDDEN, OPEN, Grid, SquareGrid
from sweeper.engine.position import Position
from sweeper.solver.deduce import Deductions
from sweeper.solver.frontier.any_grid import SAFE, Frontier

#: A sector's number, in reading order.
Sector: TypeAlias = int

_SIDE, _MARGIN = 20, 3
_ACROSS = _SIDE + 2 * _MARGIN
_CUTOUT = SquareGrid(_ACROSS - 1, _ACROSS - 2)  # With its padding, this is `_ACROSS` each way.
#: The set of a cutout's cells that are not on its rim.
_INNER = pack(bytes(_ACROSS) + (b"\0" + b"\1" * (_ACROSS - 2) + b"\0") * (_ACROSS - 2))


class _Sectors:
    def __init__(self, grid: Grid) -> None:
        self._stride = stride = grid.stride
        across, down = ceil(stride / _SIDE), grid.size // stride // _SIDE + 1
        self.all = range(across * down)
        #: For each sector, the index at which its cutout begins. That may be off the board.
        self._corners = [
            _SIDE * (sector // across * stride + sector % across) - _MARGIN * (stride + 1)
            for sector in self.all
        ]
        #: For each index, the sector that it is in.
        self.at = array("H")
        for first in range(0, across * down, across):
            self.at += array("H", [first + col // _SIDE for col in range(stride)]) * _SIDE
        #: For each lane of a cutout, how far its cell is from the corner.
        self._steps = [row * stride + col for row in range(_ACROSS) for col in range(_ACROSS)]

    def cutout(self, cells: Cells, sector: Sector) -> bytes:
        first, stride = self._corners[sector], self._stride
        end = first + (_ACROSS - 1) * stride + _ACROSS
        if first < 0 or end > len(cells):
            above = b"\n" * -first
            cells, first = (above + cells[max(first, 0) : end]).ljust(end - first, b"\n"), 0
        starts = range(first, first + _ACROSS * stride, stride)
        return b"".join([cells[at : at + _ACROSS] for at in starts])

    def indexes(self, lanes: Lanes, sector: Sector) -> list[Index]:
        """A set of the cutout's cells, as indexes on the board."""
        corner, steps = self._corners[sector], self._steps
        return [corner + steps[lane] for lane in _CUTOUT.indexes(lanes)]


class SquareFrontier(Frontier):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._sectors = _Sectors(self.grid)
        self._part_at = self._sectors.at
        self._counted: dict[Sector, bytes] = {}  # Each one's cutout, when it was last counted.

    def _all_parts(self) -> set[Sector]:
        self._counted.clear()
        return set(self._sectors.all)

    def _by_one_number(self, parts: set[Sector]) -> set[Sector]:
        return self._deduce(parts, Deductions.step)

    def _by_pairs(self, parts: set[Sector]) -> set[Sector]:
        return self._deduce(parts, Deductions.step_pairs)

    def _deduce(self, sectors: set[Sector], rule: Callable[[Deductions], Lanes]) -> set[Sector]:
        """Apply a rule to each sector, and return those that still have an undecided cell."""
        unfinished = set()
        for sector in sectors:
            cells = self._sectors.cutout(self._known, sector)
            if HIDDEN not in cells or not cells.strip(b"#\n"):
                continue
            found = Deductions(_CUTOUT, cells)
            found.numbers &= _INNER
            bombs_before = found.bombs
            if safe := rule(found):
                self._settle(self._sectors.indexes(safe, sector), SAFE)
            if bombs := found.bombs ^ bombs_before:
                self._settle(self._sectors.indexes(bombs, sector), BOMB)
            if found.unknown:
                unfinished.add(sector)
        return unfinished

    def _changed_numbers(self, parts: set[Sector]) -> set[Index]:
        return {number for sector in parts for number in self._changed_in(sector)}

    def _changed_in(self, sector: Sector) -> list[Index]:
        """Those that touch an undecided cell, and one that has changed since the last count."""
        before = self._counted.get(sector, b"")
        now = self._counted[sector] = self._sectors.cutout(self._known, sector)
        same = lanes_showing(_CUTOUT.unpack(pack(now) ^ pack(before)), b"\0")
        near = _CUTOUT.spread(without(_INNER, same)) & _CUTOUT.spread(lanes_showing(now, b"#"))
        return self._sectors.indexes(near & lanes_showing(now, OPEN) & _INNER, sector)
