"""Playing every certain move."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence

from sweeper.engine.cells.bitboard import Index, Patch
from sweeper.engine.cells.grid import COVERED, DIGGABLE, FLAG, OPEN, Cell, Grid, grid_of
from sweeper.engine.moves import Move, unchecked_move
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.solver.counting.deduce import Deductions
from sweeper.solver.frontier import Frontier
from sweeper.solver.guessing.choose import protected_dig

# The order of the digs decides which of them flood, and which offer comes first. So where offers
# can come, or a board has fewer cells than this, it stays as scripts know it: the whole board is
# solved afresh, and between times the rules for one number are applied to a tile round each dig.
_LARGE = 100 * 100
_TILE = 32
_MARGIN = 4
_HIDE_NUMBERS = bytes.maketrans(OPEN, b"\n" * len(OPEN))


class CertainMoves:
    """An iterator of moves that are proved right. Make each before asking for the next.

    ``cells`` is the board's own, which changes as they are made, and ``patches`` is the list that
    those changes are added to.
    """

    def __init__(
        self, position: Position, cells: bytearray, patches: Sequence[Patch], *, has_offers: bool
    ) -> None:
        self._keeps_frontier = position.grid.area >= _LARGE and not has_offers
        self._first = position
        self._grid = position.grid
        self._cells = cells
        self._patches = patches
        #: False if it stopped at a position too complex to count.
        self.exact = True

    def __iter__(self) -> Iterator[Move]:
        if start := protected_dig(self._first):
            yield unchecked_move("dig", start)
        bombs = yield from (self._along_frontier if self._keeps_frontier else self._afresh)()
        for index in bombs:
            if self._cells[index] in DIGGABLE:
                yield unchecked_move("flag", self._grid.cell(index))

    def _now(self) -> Position:
        return self._first._replace(cells=bytes(self._cells), first_dig="any")

    def _digs(self, safe: list[Index]) -> Iterator[Move]:
        for index in safe:
            if self._cells[index] == FLAG:
                yield unchecked_move("unflag", self._grid.cell(index))
            if self._cells[index] in DIGGABLE:
                yield unchecked_move("dig", self._grid.cell(index))

    def _along_frontier(self) -> Generator[Move, None, list[Index]]:
        """The digs, and then the bombs."""
        frontier, seen = Frontier(self._now()), len(self._patches)
        while True:
            safe = frontier.take_safe()
            if not safe and not frontier.total_may_matter():
                self.exact = frontier.exact
                return frontier.bombs()
            if not safe:
                analysis = analyse(self._now())
                safe = [at for at in analysis.certain(bomb=False) if self._cells[at] in COVERED]
                if not safe:
                    self.exact = analysis.exact
                    return sorted(frontier.bombs() + analysis.certain(bomb=True))
            yield from self._digs(safe)
            frontier.apply(self._patches[seen:])
            seen = len(self._patches)

    def _afresh(self) -> Generator[Move, None, list[Index]]:
        """The digs, and then the bombs."""
        while True:
            analysis = analyse(self._now())
            safe, moved = analysis.certain(bomb=False), False
            tiles: dict[Cell, None] = {}
            while safe or tiles:
                for move in self._digs(safe):
                    yield move
                    moved, tiles[move.cell[0] // _TILE, move.cell[1] // _TILE] = True, None
                safe = _safe_in_tile(self._grid, self._cells, tiles.popitem()[0]) if tiles else []
            if not moved:
                self.exact = analysis.exact
                return analysis.certain(bomb=True)


def _safe_in_tile(board: Grid, cells: bytearray, tile: Cell) -> list[Index]:
    top, left = (max(0, at * _TILE - _MARGIN) for at in tile)
    bottom = min(board.height, (tile[0] + 1) * _TILE + _MARGIN)
    right = min(board.width, (tile[1] + 1) * _TILE + _MARGIN)
    # Cut the tile out with a rim of one cell. Numbers on the rim are hidden, since some of their
    # neighbours are cut off.
    starts = [board.index((row, left - 1)) for row in range(top - 1, bottom + 1)]
    first, *middle, last = (bytes(cells[at : at + right - left + 2]) for at in starts)
    rows = [
        first.translate(_HIDE_NUMBERS),
        *(
            row[:1].translate(_HIDE_NUMBERS) + row[1:-1] + row[-1:].translate(_HIDE_NUMBERS)
            for row in middle
        ),
        last.translate(_HIDE_NUMBERS),
    ]
    grid = grid_of(len(first), len(rows))
    safe = grid.indexes(Deductions(grid, grid.pad(rows)).step())
    return [board.index((row + top - 1, col + left - 1)) for row, col in map(grid.cell, safe)]
