"""The ``fast`` bot's policy, with ms_toollib's probabilities in place of ours."""

from __future__ import annotations

from collections.abc import Sequence

import ms_toollib

from sweeper import View
from sweeper.arena.bots import Digs
from sweeper.engine.view import position_of
from sweeper.solver.deduce import Deductions
from sweeper.solver.guessing.choose import first_dig

_CODES = bytes.maketrans(b".12345678#", bytes([*range(9), 10]))


def peer_chances(rows: Sequence[str], bombs: int) -> list[list[float]]:
    grid = [list(row.encode().translate(_CODES)) for row in rows]
    return ms_toollib.cal_probability_onboard(grid, bombs)[0]


def play(view: View) -> Digs:
    position = position_of(view)
    if view.first_dig != "any":
        return Digs([first_dig(position)])
    grid = position.grid
    if safe := Deductions(grid, position.cells).step():
        return Digs(map(grid.cell, grid.indexes(safe)))
    chances = peer_chances(view.rows, view.bombs)
    risks = [(chances[row][col], (row, col)) for row, col in view.hidden()]
    lowest = min(risks)[0]
    best = [cell for risk, cell in risks if risk <= lowest + 1e-12]
    if lowest < 1e-12:
        return Digs(best)
    corners = [
        (row, col)
        for row, col in best
        if row in (0, view.height - 1) and col in (0, view.width - 1)
    ]
    digs = Digs((corners or best)[:1])
    digs.guess = True
    return digs
