"""What the numbers prove, kept from move to move, so that a move costs only what it changed.

:class:`~sweeper.solver.analysis.Analysis` works on the whole board at once, which is the quickest
way to answer one question. This is for a long run of them on a large board. The board is cut into
square *sectors*, and each is looked at again only after a cell in it has changed. The cheapest rule
that gets anywhere is used: one number, then a pair, and then a count of each changed component. It
makes no use of the total of bombs, and gives no chances.

A sector is solved as a small board, its *cutout*, which has a margin all round. The rules for one
or two numbers reach three cells from a change, so that is the margin. A number on the cutout's rim
has lost some neighbours, and must be left out. Sectors lie on the padded board, so a cutout at its
side takes in the padding and what is beyond it. That does no harm, since any number there is still
beside its own neighbours.

>>> position = Position.from_rows(["####", "1###"], bombs=2)
>>> grid, frontier = position.grid, Frontier(position)
>>> frontier.take_safe()
[]
>>> frontier.apply([(grid.index((1, 1)), bytes([ord("#") ^ ord("1")]))])  # A dig shows a 1.
>>> [grid.cell(index) for index in frontier.take_safe()]
[(0, 2), (1, 2)]
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from math import ceil
from typing import TypeAlias

from sweeper.engine.cells.bitboard import (
    Cells,
    Index,
    Lanes,
    Patch,
    lanes_showing,
    pack,
    patched,
    positions,
    without,
)
from sweeper.engine.cells.grid import BOMB, HIDDEN, KNOWN_BOMBS, OPEN, UNKNOWN, Grid
from sweeper.engine.position import Position
from sweeper.solver.analysis import count_component
from sweeper.solver.counting.components import Constraint, split
from sweeper.solver.counting.counter import Tally
from sweeper.solver.counting.deduce import Deductions, constraint_at
from sweeper.solver.errors import TooComplexError

#: A sector's number, in reading order.
Sector: TypeAlias = int

_SIDE, _MARGIN = 20, 3
_ACROSS = _SIDE + 2 * _MARGIN
_CUTOUT = Grid(_ACROSS - 1, _ACROSS - 2)  # With its padding, this is `_ACROSS` each way.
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


_SAFE = ord("s")  # Proved, but not yet open.
_AS_KNOWN = bytes.maketrans(UNKNOWN + KNOWN_BOMBS, b"#" * len(UNKNOWN) + b"*" * len(KNOWN_BOMBS))
_IS_NUMBER = bytes(face in OPEN for face in range(256))


class Frontier:
    """The position must be one that a layout fits, as a real game's is."""

    def __init__(self, position: Position) -> None:
        self.grid = position.grid
        self._position = position
        self._sectors = _Sectors(self.grid)
        self.cells = bytearray(position.cells)
        #: Whether every component so far was small enough to count.
        self.exact = True
        #: The cells, but with # on each undecided one, and * or s on each that is proved. It is
        #: empty until it is first needed, and again after an undo.
        self._known = bytearray()
        self._counted: dict[Sector, bytes] = {}  # Each one's cutout, when it was last counted.
        self._safe: list[Index] = []  # Proved, and not yet taken.
        # The sectors that each rule has yet to look at.
        self._for_one: set[Sector] = set()
        self._for_pairs: set[Sector] = set()
        self._for_counting: set[Sector] = set()

    def position(self) -> Position:
        return self._position._replace(cells=bytes(self.cells), first_dig="any")

    def apply(self, patches: Iterable[Patch]) -> None:
        cells, known, sector_at = self.cells, self._known, self._sectors.at
        for start, delta in patches:
            if len(delta) == 1 and known and known[start] == _SAFE:  # Nearly every dig.
                cells[start] = face = cells[start] ^ delta[0]
                if _IS_NUMBER[face]:
                    known[start] = face
                    self._for_one.add(sector_at[start])
                continue
            end = start + len(delta)
            old = cells[start:end]
            cells[start:end] = patched(cells, (start, delta))
            if known:
                self._learn(start, old.translate(_AS_KNOWN), cells[start:end].translate(_AS_KNOWN))

    def _learn(self, start: Index, old: bytearray, new: bytearray) -> None:
        """A patch opens cells, or covers them again, but never both."""
        known, end = self._known, start + len(new)
        if new.count(HIDDEN) > old.count(HIDDEN):  # Any proof may have rested on them.
            known.clear()
        elif new != old:
            proofs = known[start:end]
            known[start:end] = new
            for at in positions(new, HIDDEN):
                known[start + at] = proofs[at]
            self._for_one.update(self._sectors.at[start:end])

    def take_safe(self) -> list[Index]:
        """Cells that are newly proved safe. There are none only if the numbers prove no more."""
        self._begin()
        while not self._safe and self._work():
            pass
        found, self._safe = self._safe, []
        return sorted(set(found))  # A cutout on a narrow board holds some cells twice.

    def is_safe(self, index: Index) -> bool:
        """Whether the numbers prove that a covered cell is safe."""
        self._begin()
        while self._known[index] == HIDDEN and self._work():
            self._safe.clear()
        return self._known[index] == _SAFE

    def is_bomb(self, index: Index) -> bool:
        return not self.is_safe(index) and self._known[index] == BOMB

    def bombs(self) -> list[Index]:
        """Those that are proved or shown so far, in reading order."""
        self._begin()
        return positions(self._known, BOMB)

    def total_may_matter(self) -> bool:
        """False if, whatever the frontier holds, the interior has both bombs and safe cells."""
        self._begin()
        grid, known = self.grid, self._known
        unknown = lanes_showing(known, b"#")
        interior = without(unknown, grid.spread(lanes_showing(known, OPEN))).bit_count()
        left = self._position.bombs - known.count(BOMB)
        return not unknown.bit_count() - interior < left < interior

    def _begin(self) -> None:
        if not self._known:
            self._known += self.cells.translate(_AS_KNOWN)
            self._counted, self._safe, self.exact = {}, [], True
            self._for_one = set(self._sectors.all)

    def _work(self) -> bool:
        """Apply the cheapest rule that has sectors waiting. False if none has."""
        if sectors := self._for_one:
            self._for_one = set()
            self._for_pairs |= self._deduce(sectors, Deductions.step)
        elif sectors := self._for_pairs:
            self._for_pairs = set()
            self._for_counting |= self._deduce(sectors, Deductions.step_pairs)
        elif sectors := self._for_counting:
            self._for_counting = set()
            self._count({at for sector in sectors for at in self._changed_numbers(sector)})
        return bool(sectors)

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
                self._settle(self._sectors.indexes(safe, sector), _SAFE)
            if bombs := found.bombs ^ bombs_before:
                self._settle(self._sectors.indexes(bombs, sector), BOMB)
            if found.unknown:
                unfinished.add(sector)
        return unfinished

    def _settle(self, cells: list[Index], face: int) -> None:
        known = self._known
        for cell in cells:
            known[cell] = face
        self._for_one.update(map(self._sectors.at.__getitem__, cells))
        if face == _SAFE:
            self._safe += cells

    def _changed_numbers(self, sector: Sector) -> list[Index]:
        """Those that touch an undecided cell, and one that has changed since the last count."""
        before = self._counted.get(sector, b"")
        now = self._counted[sector] = self._sectors.cutout(self._known, sector)
        same = lanes_showing(_CUTOUT.unpack(pack(now) ^ pack(before)), b"\0")
        near = _CUTOUT.spread(without(_INNER, same)) & _CUTOUT.spread(lanes_showing(now, b"#"))
        return self._sectors.indexes(near & lanes_showing(now, OPEN) & _INNER, sector)

    def _count(self, numbers: set[Index]) -> None:
        known, grid = self._known, self.grid
        constraints: dict[Index, Constraint] = {}
        while numbers:  # Take in the whole component of each.
            constraints |= {number: constraint_at(grid, known, number) for number in numbers}
            cells = {cell for number in numbers for cell in constraints[number][1]}
            near = {cell + step for cell in cells for step in grid.offsets}
            numbers = {at for at in near if _IS_NUMBER[known[at]] and at not in constraints}
        for component in split(constraints[number] for number in sorted(constraints)):
            try:
                tally = count_component(component)[0]
            except TooComplexError:
                self.exact = False
                continue
            assert isinstance(tally, Tally)
            for cell, is_bomb in tally.settled().items():
                self._settle([cell], BOMB if is_bomb else _SAFE)
