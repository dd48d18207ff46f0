"""Fair and cruel play: which digs must come out otherwise than the board has them."""

from __future__ import annotations

from typing import Literal

from sweeper.engine.cells.bitboard import Index, contains
from sweeper.engine.cells.grid import BOMB, COVERED, EDGE, Cell
from sweeper.engine.position import Position
from sweeper.engine.rng import Roll
from sweeper.solver.analysis import Analysis
from sweeper.solver.deduce import Deductions
from sweeper.solver.errors import ImpossiblePositionError, TooComplexError
from sweeper.solver.sampling import sample_layout


def new_bombs(
    seen: Position, shown: Position, cell: Cell, is_bomb: bool, roll: Roll
) -> list[Index] | Literal["unjudged"] | None:
    """The bombs of a layout that turns the dig's outcome round, if it is to be turned.

    A bomb is turned, under fair play, if the dig was forced. A safe cell is turned, under cruel
    play, if the dig was needless. The caller knows which of those rules are in force.
    """
    index = seen.grid.index(cell)
    if contains(Deductions(seen.grid, seen.cells).step(), index):
        return None
    try:
        analysis = Analysis(seen).solve()
        is_forced = not any(seen.cells[at] in COVERED for at in analysis.certain(bomb=False))
        if analysis.chance(index) in (0, 1) or is_forced != is_bomb:
            return None
        cells = bytearray(shown.cells)
        cells[index] = EDGE if is_bomb else BOMB  # As an edge, it is safe and shows no number.
        return sample_layout(shown._replace(cells=bytes(cells)), roll)
    except ImpossiblePositionError:  # What a chord or an undo has shown since leaves no choice.
        return None
    except TooComplexError:
        return "unjudged"
