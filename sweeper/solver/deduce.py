"""What single numbers prove, for the whole board at once. Sets of cells are lanes."""

from __future__ import annotations

from functools import lru_cache

from sweeper.engine.grid import KNOWN_BOMBS, OPEN, UNKNOWN, Grid, label
from sweeper.solver.errors import ImpossiblePositionError

#: A number's demand: so many bombs among these cells.
Clue = tuple[int, tuple[int, ...]]

# One lane carries a cell's number in its low half, and its kind in the bits above.
_NUMBER, _UNKNOWN, _BOMB = 4, 5, 6
_CODE = bytes(
    (1 << _NUMBER | OPEN.index(face) if face in OPEN else 0)
    | (face in UNKNOWN) << _UNKNOWN
    | (face in KNOWN_BOMBS) << _BOMB
    for face in range(256)
)

# A chain of deductions can be as long as the board. What is left after these rounds is counted.
_ROUNDS = 6


@lru_cache(maxsize=8)
def _constants(size: int) -> tuple[int, int, int]:
    ones = int.from_bytes(b"\1" * size, "little")
    return ones, 15 * ones, 128 * ones


@lru_cache(maxsize=8)
def _offsets_by_pattern(offsets: tuple[int, ...]) -> list[tuple[int, ...]]:
    subsets: list[tuple[int, ...]] = [()]
    for step in offsets:
        subsets += [(*subset, step) for subset in subsets]
    return subsets


def number_name(grid: Grid, cells: bytes, index: int) -> str:
    """A number as explanations cite it."""
    return f"the {OPEN.index(cells[index]) or 'blank'} at {label(grid.cell(index))}"


class Deductions:
    """A position, sorted into bombs, safe cells and unknown ones. Flags count as unknown."""

    def __init__(self, grid: Grid, cells: bytes) -> None:
        ones, low_halves, self._top = _constants(grid.size)
        code = int.from_bytes(cells.translate(_CODE), "little")
        self.grid = grid
        self.cells = cells
        self.values = code & low_halves
        self.numbers = code >> _NUMBER & ones
        self.unknown = code >> _UNKNOWN & ones
        self.bombs = code >> _BOMB & ones
        self.safe = 0

    def _showing(self, counts: int) -> int:
        """The numbers that equal their lane of ``counts``."""
        return self._top - (self.values ^ counts) >> 7 & self.numbers

    def step(self) -> int:
        """Apply each rule once, and return the cells newly proved safe."""
        grid = self.grid
        crowded = self._showing(grid.around(self.bombs | self.unknown))
        bombs = grid.spread(crowded) & self.unknown
        self.bombs |= bombs
        self.unknown ^= bombs
        safe = grid.spread(self._showing(grid.around(self.bombs))) & self.unknown
        self.safe |= safe
        self.unknown ^= safe
        return safe

    def run(self) -> Deductions:
        for _ in range(_ROUNDS):
            if not self.step():
                break
        return self

    def step_pairs(self) -> int:
        """Apply the rule for two numbers side by side, and return the cells newly proved safe.

        Each has a line of three cells to itself. If one needs as many more bombs than the other as
        its line has unknown cells, those are bombs, and the other's line is safe.
        """
        unknown, values, known = self.unknown, self.values, self.grid.around(self.bombs)
        bombs = safe = 0
        for along, across in (8, 8 * self.grid.stride), (8 * self.grid.stride, 8):
            lines = unknown + (unknown << across) + (unknown >> across)
            pairs = self.numbers & self.numbers >> along  # Each is marked on its first number.
            first, second = values + (known >> along), (values >> along) + known
            first_full = self._top - (first ^ second + (lines << along)) >> 7 & pairs
            second_full = self._top - (second ^ first + (lines >> 2 * along)) >> 7 & pairs
            full = first_full >> along | second_full << 2 * along
            empty = first_full << 2 * along | second_full >> along
            bombs |= full | full << across | full >> across
            safe |= empty | empty << across | empty >> across
        self.bombs |= bombs & unknown
        safe &= unknown & ~bombs
        self.safe |= safe
        self.unknown &= ~(bombs | safe)
        return safe

    def check(self) -> None:
        """Raise unless each number by itself can still be satisfied."""
        grid, top = self.grid, self._top
        known, room = grid.around(self.bombs), grid.around(self.unknown)
        fits = (top + self.values - known) & (top + known + room - self.values)
        if broken := self.numbers ^ (fits >> 7 & self.numbers):
            raise self.contradiction(grid.unpack(broken).index(1))

    def clues(self) -> dict[int, Clue]:
        """What each number still demands of the unknown cells, by the number's index."""
        self.check()
        grid = self.grid
        # Gather each cell's unknown neighbours into the eight bits of its lane, in reading order.
        left, right, shift = self.unknown << 8, self.unknown >> 8, 8 * grid.stride
        row = left | self.unknown << 1 | right << 2
        patterns = grid.unpack(row << shift | left << 3 | right << 4 | row >> shift << 5)
        needs = grid.unpack(self.values - (grid.around(self.bombs) & 15 * self.numbers))
        offsets = _offsets_by_pattern(grid.offsets)
        return {
            index: (needs[index], tuple([index + step for step in offsets[patterns[index]]]))
            for index in grid.indexes(grid.spread(self.unknown) & self.numbers)
        }

    def contradiction(self, index: int) -> ImpossiblePositionError:
        name = number_name(self.grid, self.cells, index)
        return ImpossiblePositionError(
            f"No layout of bombs fits this position: {name} cannot be satisfied."
        )
