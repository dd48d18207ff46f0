"""What the numbers prove, kept from move to move, so that a move costs only what it changed.

:class:`~sweeper.solver.analysis.Analysis` works on the whole board at once, which is the quickest
way to answer one question. This is for a long run of them on a large board. Each part of the board
is looked at again only after a cell in it has changed. The cheapest rule that gets anywhere is
used: one number, then a pair, and then a count of each changed component. It makes no use of the
total of bombs, and gives no chances.

>>> position = Position.from_rows(["####", "1###"], bombs=2)
>>> grid, frontier = position.grid, frontier_of(position)
>>> frontier.take_safe()
[]
>>> frontier.apply([(grid.index((1, 1)), bytes([ord("#") ^ ord("1")]))])  # A dig shows a 1.
>>> [grid.cell(index) for index in frontier.take_safe()]
[(0, 2), (1, 2)]
"""

from __future__ import annotations

from sweeper.engine.cells.grid import SquareGrid
from sweeper.engine.position import Position
from sweeper.solver.frontier.any_grid import Frontier as Frontier
from sweeper.solver.frontier.square import SquareFrontier


def frontier_of(position: Position) -> Frontier:
    return SquareFrontier(position) if isinstance(position.grid, SquareGrid) else Frontier(position)
