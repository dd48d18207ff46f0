"""What one number, or a pair, proves. Each rule is applied to the whole board at once.

A number's *need* is its value less the bombs known beside it. The rules for one number are often
called the single-point strategy: if its need is 0, its unknown neighbours are safe, and if its need
equals the count of them, they are bombs.

>>> from sweeper.engine.position import Position
>>> position = Position.from_rows(["#1#", "11#", "..#"], bombs=1)
>>> known = Deductions(position.grid, position.cells).run()
>>> def cells(lanes):
...     return [position.grid.cell(index) for index in position.grid.indexes(lanes)]
>>> cells(known.bombs), cells(known.safe)
([(0, 0)], [(0, 2), (1, 2), (2, 2)])
"""

from __future__ import annotations

from sweeper.engine.cells.bitboard import (
    FIRST_FLAG,
    SECOND_FLAG,
    THIRD_FLAG,
    Cells,
    Index,
    Lanes,
    masked,
    without,
)
from sweeper.engine.cells.grid import KNOWN_BOMBS, OPEN, UNKNOWN, Grid, SquareGrid, label
from sweeper.solver import square
from sweeper.solver.counting import rules
from sweeper.solver.counting.components import Constraint
from sweeper.solver.errors import ImpossiblePositionError

# For `split_fields`: each face's value, and whether it is a number, unknown or a bomb.
_FIELD_OF = (
    {face: value + FIRST_FLAG for value, face in enumerate(OPEN)}
    | dict.fromkeys(UNKNOWN, SECOND_FLAG)
    | dict.fromkeys(KNOWN_BOMBS, THIRD_FLAG)
)
_FIELDS = bytes(_FIELD_OF.get(face, 0) for face in range(256))

# A chain of deductions can be as long as the board, and each round costs a pass over all of it.
# So the rounds are few, and counting settles whatever is left.
_ROUNDS = 6


def number_name(grid: Grid, cells: Cells, index: Index) -> str:
    """A number as messages name it: "the 2 at (3,4)"."""
    return f"the {OPEN.index(cells[index]) or 'blank'} at {label(grid.cell(index))}"


def constraint_at(grid: Grid, cells: Cells, number: Index) -> Constraint:
    """What one number says, with nothing yet deduced."""
    need, unknown = OPEN.index(cells[number]), []
    for index in grid.around(number):
        face = cells[index]
        if face in UNKNOWN:
            unknown.append(index)
        elif face in KNOWN_BOMBS:
            need -= 1
    return need, tuple(unknown)


class Deductions:
    """A position's cells, sorted into four sets. A flag counts as unknown, since it may be wrong.

    ``numbers`` are the open cells, blanks included, and ``values`` holds what each shows. The
    rules move cells from ``unknown`` to ``bombs`` and ``safe``.
    """

    def __init__(self, grid: Grid, cells: bytes) -> None:
        self.grid = grid
        self.cells = cells
        self.values, self.numbers, self.unknown, self.bombs = grid.split_fields(
            cells.translate(_FIELDS)
        )
        self.safe: Lanes = 0

    def step(self) -> Lanes:
        """Apply the two rules for one number once, and return the cells newly proved safe."""
        grid, values, numbers = self.grid, self.values, self.numbers
        all_bombs = grid.equal(values, grid.block_sum(self.bombs | self.unknown), numbers)
        bombs = grid.spread(all_bombs) & self.unknown
        self.bombs |= bombs
        self.unknown ^= bombs
        satisfied = grid.equal(values, grid.block_sum(self.bombs), numbers)
        safe = grid.spread(satisfied) & self.unknown
        self.safe |= safe
        self.unknown ^= safe
        return safe

    def run(self) -> Deductions:
        """Repeat :meth:`step` while it finds safe cells, for a few rounds at most."""
        for _ in range(_ROUNDS):
            if not self.step():
                break
        return self

    def step_pairs(self) -> Lanes:
        """Apply the pair rule (players' 1-1 and 1-2), and return the cells newly proved safe.

        On the plain square board, only numbers side by side are tried.

        >>> from sweeper.engine.position import Position
        >>> position = Position.from_rows(["####", "*23*"], bombs=4)  # They need 1 and 2.
        >>> grid = position.grid
        >>> known = Deductions(grid, position.cells)
        >>> [grid.cell(index) for index in grid.indexes(known.step_pairs())]
        [(0, 0)]
        >>> grid.index((0, 3)) in grid.indexes(known.bombs)
        True
        """
        grid, unknown = self.grid, self.unknown
        if isinstance(grid, SquareGrid):
            safe, bombs = square.by_pairs(grid, self.values, self.numbers, unknown, self.bombs)
        else:
            safe, bombs = map(grid.set_of, rules.by_pairs(self.constraints().values()))
        bombs &= unknown
        safe = without(safe & unknown, bombs)
        self.bombs |= bombs
        self.safe |= safe
        self.unknown ^= bombs | safe
        return safe

    def unsatisfiable(self) -> Lanes:
        """The numbers that have too many bombs beside them, or too little room for more."""
        grid = self.grid
        found, room = grid.block_sum(self.bombs), grid.block_sum(self.unknown)
        return self.numbers ^ grid.between(found, self.values, found + room, self.numbers)

    def check(self) -> None:
        """Raise ImpossiblePositionError unless each number by itself can still be satisfied."""
        if broken := self.unsatisfiable():
            raise self.contradiction(self.grid.unpack(broken).index(1))

    def constraints(self) -> dict[Index, Constraint]:
        """For each number that touches an unknown cell: its need, and those cells."""
        self.check()
        grid = self.grid
        needs = grid.unpack(self.values - masked(grid.block_sum(self.bombs), self.numbers))
        numbers = grid.indexes(grid.spread(self.unknown) & self.numbers)
        if isinstance(grid, SquareGrid):
            return square.constraints(grid, numbers, needs, self.unknown)
        is_unknown = grid.unpack(self.unknown).__getitem__
        return {at: (needs[at], tuple(filter(is_unknown, grid.around(at)))) for at in numbers}

    def contradiction(self, index: Index) -> ImpossiblePositionError:
        """The error that blames the number at ``index``."""
        name = number_name(self.grid, self.cells, index)
        error = ImpossiblePositionError(
            f"No layout of bombs fits this position: {name} cannot be satisfied."
        )
        error.number = index
        return error
