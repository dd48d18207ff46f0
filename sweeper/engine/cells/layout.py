"""Where the bombs are, the 3BV that follows from that, and the deal that a game begins with."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from sweeper.engine import rng
from sweeper.engine.cells.bitboard import (
    Cells,
    Index,
    Lanes,
    lanes_showing,
    positions,
    select,
    without,
)
from sweeper.engine.cells.grid import (
    BLANK,
    BOMB,
    COVERED,
    EDGE,
    NUMBERS,
    OPEN,
    Cell,
    Grid,
    count_regions,
    read_rows,
)
from sweeper.engine.rules import FirstDig, Rules
from sweeper.engine.topology import SQUARE, Topology

#: Bombs that move, each as the cell that it leaves and the cell that it goes to.
Relocation = tuple[tuple[Cell, Cell], ...]

# A cell's code is the count of bombs on it and round it, plus one of these if it is not safe.
_ON_BOMB, _OFF_BOARD = 16, 32
# So codes from 0 give a number, those from 16 a bomb, and those from 32 the padding.
_FACE_OF_CODE = OPEN.ljust(_ON_BOMB).ljust(_OFF_BOARD, b"*").ljust(256, b"\n")


class Layout:
    """The bombs of one board. ``truth`` holds what each cell would show if it were opened."""

    def __init__(self, grid: Grid, bombs: Lanes) -> None:
        self.grid = grid
        codes = grid.block_sum(bombs) + _ON_BOMB * bombs + _OFF_BOARD * grid.edge
        self.truth = grid.unpack(codes).translate(_FACE_OF_CODE)
        self.bombs = bombs.bit_count()

    @classmethod
    def from_plan(cls, grid: Grid, plan: Cells) -> Layout:
        """``plan`` is a padded board with ``*`` on each bomb."""
        return cls(grid, lanes_showing(plan, b"*"))

    @classmethod
    def from_rows(cls, rows: Iterable[str], topology: Topology = SQUARE) -> Layout:
        return cls.from_plan(*read_rows(rows, "*.", topology))

    @classmethod
    def deal(cls, grid: Grid, bombs: int, seed: int) -> Layout:
        """The layout that ``seed`` gives. Every layout is equally likely."""
        grid.check_bombs(bombs)
        area = grid.area
        # Place whichever is rarer, bombs or safe cells, so that at least half of the random picks
        # hit a cell that is still unused.
        rare, common = (BOMB, BLANK) if 2 * bombs <= area else (BLANK, BOMB)
        left = min(bombs, area - bombs)
        flat = bytearray([common]) * area
        roll = rng.stream(seed, rng.LAYOUT)
        while left:
            at = int(roll() * area)
            if flat[at] == common:
                flat[at] = rare
                left -= 1
        return cls.from_plan(grid, grid.fold(flat))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and (self.grid, self.truth) == (other.grid, other.truth)

    def __hash__(self) -> int:
        return hash(self.truth)

    def is_bomb(self, cell: Cell) -> bool:
        return self.truth[self.grid.index(cell)] == BOMB

    @cached_property
    def bomb_indexes(self) -> list[Index]:
        return positions(self.truth, BOMB)

    @cached_property
    def bbbv(self) -> Bbbv:
        return Bbbv(self, self.grid.hidden)

    def rows(self) -> list[str]:
        """Rows of ``*``, ``.`` and ``1`` to ``8``."""
        return self.grid.rows(self.truth)

    def plain_rows(self) -> list[str]:
        """Rows of ``*`` and ``.``, as in a board file."""
        return self.grid.rows(self.truth.translate(bytes.maketrans(OPEN, b"." * len(OPEN))))

    def make_room(self, cell: Cell, first_dig: FirstDig, seed: int) -> Relocation:
        """The bombs that must move for a first dig at ``cell``, and where each goes."""
        grid, truth = self.grid, self.truth
        free = grid.area - self.bombs
        if first_dig == "any" or not free:
            return ()
        index = grid.index(cell)
        zone = [index]
        if first_dig == "opening":
            wide = zone + [at for at in grid.around(index) if truth[at] != EDGE]
            if len(wide) <= free:
                zone = wide
        sources = [at for at in zone if truth[at] == BOMB]
        if not sources:
            return ()
        roll = rng.stream(seed, rng.FIRST_DIG)
        taken = set(zone)
        moves = []
        for source in sources:
            target = rng.choose(
                roll, range(grid.size), lambda at: truth[at] in OPEN and at not in taken
            )
            assert target is not None  # The zone is no larger than the count of free cells.
            taken.add(target)
            moves.append((grid.cell(source), grid.cell(target)))
        return tuple(moves)

    def moved(self, relocation: Relocation) -> Layout:
        if not relocation:
            return self
        plan = bytearray(self.truth)
        for source, target in relocation:
            plan[self.grid.index(source)] = BLANK
            plan[self.grid.index(target)] = BOMB
        return Layout.from_plan(self.grid, plan)


class Bbbv:
    """The 3BV of the covered ``cells``: one dig for each opening and for each lone number."""

    def __init__(self, layout: Layout, cells: Cells) -> None:
        covered = lanes_showing(cells, COVERED)
        blanks = lanes_showing(layout.truth, b".") & covered
        numbers = lanes_showing(layout.truth, NUMBERS) & covered
        self.openings = count_regions(layout.grid, blanks)
        #: The numbers that no opening uncovers.
        self.lone_numbers = without(numbers, layout.grid.spread(blanks))
        #: The fewest digs that open them all.
        self.digs = self.openings + self.lone_numbers.bit_count()


def bbbv_solved(layout: Layout, cells: Cells) -> int:
    """The openings that have no blank still covered, and the lone numbers that are not covered."""
    grid, covered = layout.grid, lanes_showing(cells, COVERED)
    left = (layout.bbbv.lone_numbers & covered).bit_count()
    blanks = bytearray(select(layout.truth, b"."))
    for index in grid.indexes(lanes_showing(layout.truth, b".") & covered):
        if blanks[index] == 1:
            grid.visit_region(blanks, index)
            left += 1
    return layout.bbbv.digs - left


#: Where a layout came from: dealt at random, read from a file, or made to need no guess.
Origin = Literal["seed", "file", "no-guess"]
#: How hard a no-guess board is. See `sweeper.generate.grading`.
Grade = Literal["basic", "pairs", "deep", "evil"]
GRADES: tuple[Grade, ...] = get_args(Grade)


class Deal(NamedTuple):
    """All that is settled before a game's first move."""

    rules: Rules
    layout: Layout
    seed: int
    origin: Origin = "seed"
    start: Cell | None = None  # A safe cell that is open from the outset.
    retry: bool = False  # The player has had this board before, so the game sets no record.
    grade: Grade | None = None  # If one was asked for.
    fair: bool = False  # A forced guess is safe if it can be.
    cruel: bool = False  # A needless guess hits a bomb.
    daily: str | None = None  # The date, as YYYY-MM-DD, if this is that day's board.

    @property
    def is_fair_or_cruel(self) -> bool:
        return self.fair or self.cruel

    @property
    def is_daily_attempt(self) -> bool:
        """Whether it is a daily board, and not just for practice."""
        return bool(self.daily) and not self.retry
