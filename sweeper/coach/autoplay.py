"""Playing every certain move."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence

from sweeper.engine.cells.bitboard import Index, Patch
from sweeper.engine.cells.grid import COVERED, DIGGABLE, FLAG
from sweeper.engine.moves import Move, unchecked_move
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.solver.frontier import frontier_of
from sweeper.solver.guessing.choose import protected_dig


class CertainMoves:
    """An iterator of moves that are proved right. Make each before asking for the next.

    ``cells`` is the board's own, which changes as they are made, and ``patches`` is the list that
    those changes are added to.
    """

    def __init__(self, position: Position, cells: bytearray, patches: Sequence[Patch]) -> None:
        self._first = position
        self._grid = position.grid
        self._cells = cells
        self._patches = patches
        #: False if it stopped at a position too complex to count.
        self.exact = True

    def __iter__(self) -> Iterator[Move]:
        if start := protected_dig(self._first):
            yield unchecked_move("dig", start)
        bombs = yield from self._safe_digs()
        for index in bombs:
            if self._cells[index] in DIGGABLE:
                yield unchecked_move("flag", self._grid.cell(index))

    def _safe_digs(self) -> Generator[Move, None, list[Index]]:
        """Yield digs until no cell is provably safe, and then return the proved bombs."""
        frontier = frontier_of(self._first._replace(cells=bytes(self._cells)))
        seen = len(self._patches)
        while True:
            safe = frontier.take_safe()
            if not safe and not frontier.total_may_matter():
                self.exact = frontier.exact
                return frontier.bombs()
            if not safe:
                analysis = analyse(frontier.position())
                safe = [at for at in analysis.certain(bomb=False) if self._cells[at] in COVERED]
                if not safe:
                    self.exact = analysis.exact
                    return sorted(frontier.bombs() + analysis.certain(bomb=True))
            for index in safe:
                if self._cells[index] == FLAG:
                    yield unchecked_move("unflag", self._grid.cell(index))
                if self._cells[index] in DIGGABLE:
                    yield unchecked_move("dig", self._grid.cell(index))
            frontier.apply(self._patches[seen:])
            seen = len(self._patches)
