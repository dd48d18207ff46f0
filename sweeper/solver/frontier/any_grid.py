"""The frontier of any grid. It looks again at the numbers round each cell that has changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from sweeper.engine.cells.bitboard import (
    Index,
    Patch,
    lanes_showing,
    patched,
    positions,
    without,
)
from sweeper.engine.cells.grid import BOMB, HIDDEN, KNOWN_BOMBS, OPEN, UNKNOWN
from sweeper.engine.position import Position
from sweeper.solver.analysis import count_component
from sweeper.solver.counting import rules
from sweeper.solver.counting.components import Constraint, split
from sweeper.solver.counting.counter import Tally
from sweeper.solver.counting.rules import Proved
from sweeper.solver.deduce import constraint_at
from sweeper.solver.errors import TooComplexError

#: A part of the board that is looked at as one. Here it is a cell, by its index.
Part: TypeAlias = int

SAFE = ord("s")  # Proved, but not yet open.
_AS_KNOWN = bytes.maketrans(UNKNOWN + KNOWN_BOMBS, b"#" * len(UNKNOWN) + b"*" * len(KNOWN_BOMBS))
_IS_NUMBER = bytes(face in OPEN for face in range(256))


class Frontier:
    """The position must be one that a layout fits, as a real game's is."""

    def __init__(self, position: Position) -> None:
        self.grid = position.grid
        self._position = position
        self._part_at: Sequence[Part] = range(self.grid.size)  # By index.
        self.cells = bytearray(position.cells)
        #: Whether every component so far was small enough to count.
        self.exact = True
        #: The cells, but with # on each undecided one, and * or s on each that is proved. It is
        #: empty until it is first needed, and again after an undo.
        self._known = bytearray()
        self._safe: list[Index] = []  # Proved, and not yet taken.
        # The parts that each rule has yet to look at.
        self._for_one: set[Part] = set()
        self._for_pairs: set[Part] = set()
        self._for_counting: set[Part] = set()

    def position(self) -> Position:
        return self._position._replace(cells=bytes(self.cells), first_dig="any")

    def apply(self, patches: Iterable[Patch]) -> None:
        cells, known, part_at = self.cells, self._known, self._part_at
        for start, delta in patches:
            if len(delta) == 1 and known and known[start] == SAFE:  # Nearly every dig.
                cells[start] = face = cells[start] ^ delta[0]
                if _IS_NUMBER[face]:
                    known[start] = face
                    self._for_one.add(part_at[start])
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
            self._for_one.update(self._part_at[start:end])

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
        return self._known[index] == SAFE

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
            self._safe, self.exact = [], True
            self._for_one, self._for_pairs, self._for_counting = self._all_parts(), set(), set()

    def _work(self) -> bool:
        """Apply the cheapest rule that has parts waiting. False if none has."""
        if parts := self._for_one:
            self._for_one = set()
            self._for_pairs |= self._by_one_number(parts)
        elif parts := self._for_pairs:
            self._for_pairs = set()
            self._for_counting |= self._by_pairs(parts)
        elif parts := self._for_counting:
            self._for_counting = set()
            self._count(self._changed_numbers(parts))
        return bool(parts)

    def _all_parts(self) -> set[Part]:
        """Those in which there may be something to prove."""
        grid, known = self.grid, self._known
        near_unknown = grid.spread(lanes_showing(known, b"#"))
        return set(grid.indexes(lanes_showing(known, OPEN) & near_unknown))

    def _by_one_number(self, parts: set[Part]) -> set[Part]:
        """Each rule returns the parts that may still have an undecided cell."""
        return self._apply(rules.by_one, parts.union(*map(self.grid.around, parts)))

    def _by_pairs(self, parts: set[Part]) -> set[Part]:
        around = self.grid.around
        cells = {cell for number in parts for cell in around(number) if self._known[cell] == HIDDEN}
        return self._apply(rules.by_pairs, set().union(*map(around, cells)))

    def _apply(self, rule: Callable[[list[Constraint]], Proved], cells: set[Index]) -> set[Part]:
        """Apply a rule to the numbers among these cells."""
        grid, known = self.grid, self._known
        constraints = {at: constraint_at(grid, known, at) for at in cells if _IS_NUMBER[known[at]]}
        safe, bombs = rule(list(constraints.values()))
        self._settle(list(safe), SAFE)
        self._settle(list(bombs), BOMB)
        return {number for number, (_, unknown) in constraints.items() if unknown}

    def _changed_numbers(self, parts: set[Part]) -> set[Index]:
        """Those whose components must be counted again."""
        return {number for number in parts if constraint_at(self.grid, self._known, number)[1]}

    def _settle(self, cells: list[Index], face: int) -> None:
        known = self._known
        for cell in cells:
            known[cell] = face
        self._for_one.update(map(self._part_at.__getitem__, cells))
        if face == SAFE:
            self._safe += cells

    def _count(self, numbers: set[Index]) -> None:
        known, grid = self._known, self.grid
        constraints: dict[Index, Constraint] = {}
        while numbers:  # Take in the whole component of each.
            constraints |= {number: constraint_at(grid, known, number) for number in numbers}
            cells = {cell for number in numbers for cell in constraints[number][1]}
            near = set().union(*map(grid.around, cells))
            numbers = {at for at in near if _IS_NUMBER[known[at]] and at not in constraints}
        for component in split(constraints[number] for number in sorted(constraints)):
            try:
                tally = count_component(component)[0]
            except TooComplexError:
                self.exact = False
                continue
            assert isinstance(tally, Tally)
            for cell, is_bomb in tally.settled().items():
                self._settle([cell], BOMB if is_bomb else SAFE)
