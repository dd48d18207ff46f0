"""Whether logic alone clears a given board."""

from __future__ import annotations

from sweeper.engine.grid import Cell
from sweeper.engine.layout import Layout
from sweeper.engine.view import View
from sweeper.generate.walk import Walk, bits, bits_to_lanes, whole_board
from sweeper.solver.estimate import analyse


def needs_guess(layout: Layout, start: Cell) -> bool | None:
    """Whether perfect logic sticks somewhere. None if the position grew too complex to tell."""
    grid = layout.grid
    bombs = bits(layout.truth, b"*")
    if _has_twin(layout, bombs, grid.index(start)):
        return True
    walk = Walk(grid, bombs, grid.index(start))
    while not walk.run():
        analysis = analyse(_view(layout, walk.opened | bombs ^ walk.bombs))
        proved = bytearray(grid.size)
        for index in analysis.certain(bomb=False):
            proved[index] = 1
        if not any(proved):
            return True if analysis.exact else None
        walk.settle(bits(proved, b"\1"))
    return False


def _has_twin(layout: Layout, bombs: int, start: int) -> bool:
    """Whether a bomb can swap with the safe cell beside it and change no number elsewhere.

    Most large boards have such a pair, and finding one spares playing them.
    """
    stride = layout.grid.stride
    safe = whole_board(layout.grid) ^ bombs
    movable = safe ^ 1 << start
    for along, across in (1, stride), (stride, 1):
        lines = safe | safe << across | safe >> across
        pairs = bombs & movable >> along | movable & bombs >> along
        if pairs & ~(lines << along | lines >> 2 * along):
            return True
    return False


def _view(layout: Layout, shown: int) -> View:
    """The board with the ``shown`` cells laid bare, bombs among them."""
    grid = layout.grid
    keep = 255 * bits_to_lanes(shown)
    hidden, truth = (int.from_bytes(cells, "little") for cells in (grid.hidden, layout.truth))
    return View(
        grid.width, grid.height, layout.bombs, grid.unpack(hidden ^ (hidden ^ truth) & keep)
    )
