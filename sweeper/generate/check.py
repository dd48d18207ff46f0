"""Whether logic alone clears a given board."""

from __future__ import annotations

from sweeper.engine.cells.bitboard import BitSet, Index, bits_to_lanes, masked, pack
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.generate.playthrough import Playthrough, bits, whole_board
from sweeper.solver.estimate import analyse


def needs_guess(layout: Layout, start: Cell) -> bool | None:
    """Whether perfect logic sticks somewhere. None if the position grew too complex to tell."""
    grid = layout.grid
    bombs = bits(layout.truth, b"*")
    if _has_twin(layout, bombs, grid.index(start)):
        return True
    play = Playthrough(grid, bombs, grid.index(start))
    while not play.run():
        analysis = analyse(_position(layout, play.opened | (bombs ^ play.bombs)))
        proved = bytearray(grid.size)
        for index in analysis.certain(bomb=False):
            proved[index] = 1
        if not any(proved):
            return True if analysis.exact else None
        play.settle(bits(proved, b"\1"))
    return False


def _has_twin(layout: Layout, bombs: BitSet, start: Index) -> bool:
    """Whether a bomb can swap with the safe cell beside it and change no number elsewhere.

    That is a 50/50 which no logic can settle. Most large boards have one, so they need not be
    played through.
    """
    stride = layout.grid.stride
    safe = whole_board(layout.grid) ^ bombs
    movable = safe ^ (1 << start)
    for along, across in (1, stride), (stride, 1):
        lines = safe | (safe << across) | (safe >> across)
        pairs = (bombs & (movable >> along)) | (movable & (bombs >> along))
        if pairs & ~((lines << along) | (lines >> (2 * along))):
            return True
    return False


def _position(layout: Layout, shown: BitSet) -> Position:
    """The board with the ``shown`` cells uncovered, whether they are safe or bombs."""
    grid = layout.grid
    hidden = pack(grid.hidden)
    cells = hidden ^ masked(hidden ^ pack(layout.truth), bits_to_lanes(shown))
    return Position(grid.width, grid.height, layout.bombs, grid.unpack(cells))
