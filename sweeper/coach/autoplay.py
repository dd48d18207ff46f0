"""Playing every certain move."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sweeper.engine.cells.grid import DIGGABLE, FLAG, OPEN, Cell, grid_of
from sweeper.engine.moves import Move
from sweeper.engine.position import Position
from sweeper.solver.counting.deduce import Deductions
from sweeper.solver.estimate import analyse
from sweeper.solver.guessing.choose import protected_dig

# Counting the whole board is slow on a large one. So after each dig, the rules for one number are
# first applied to just the square tile round it, with a margin.
_TILE = 32
_MARGIN = 4
_HIDE_NUMBERS = bytes.maketrans(OPEN, b"\n" * len(OPEN))


class CertainMoves:
    """An iterator of moves that are proved right. Make each before asking for the next.

    ``look`` gives the current position, and ``face`` what one cell shows now.
    """

    def __init__(self, look: Callable[[], Position], face: Callable[[Cell], int]) -> None:
        self._look = look
        self._face = face
        #: False if it stopped at a position too complex to count.
        self.exact = True

    def __iter__(self) -> Iterator[Move]:
        if start := protected_dig(self._look()):
            yield Move("dig", start)
        while True:
            analysis = analyse(self._look())
            cell_at = analysis.grid.cell
            moved = False
            for move in self._spread(list(map(cell_at, analysis.certain(bomb=False)))):
                moved = True
                yield move
            if not moved:
                break
        self.exact = analysis.exact
        for cell in map(cell_at, analysis.certain(bomb=True)):
            if self._face(cell) in DIGGABLE:
                yield Move("flag", cell)

    def _spread(self, safe: list[Cell]) -> Iterator[Move]:
        """Dig the ``safe`` cells, and all that single numbers then prove safe nearby."""
        tiles: dict[Cell, None] = {}
        while True:
            for cell in safe:
                if self._face(cell) == FLAG:
                    yield Move("unflag", cell)
                if self._face(cell) in DIGGABLE:
                    yield Move("dig", cell)
                    tiles[cell[0] // _TILE, cell[1] // _TILE] = None
            if not tiles:
                return
            safe = _safe_in_tile(self._look(), tiles.popitem()[0])


def _safe_in_tile(position: Position, tile: Cell) -> list[Cell]:
    top, left = (max(0, at * _TILE - _MARGIN) for at in tile)
    bottom = min(position.height, (tile[0] + 1) * _TILE + _MARGIN)
    right = min(position.width, (tile[1] + 1) * _TILE + _MARGIN)
    # Cut the tile out with a rim of one cell. Numbers on the rim are hidden, since some of their
    # neighbours are cut off.
    starts = [position.grid.index((row, left - 1)) for row in range(top - 1, bottom + 1)]
    first, *middle, last = (position.cells[at : at + right - left + 2] for at in starts)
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
    return [(row + top - 1, col + left - 1) for row, col in map(grid.cell, safe)]
