"""The board in sentences, for a screen reader."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sweeper.engine.cells.bitboard import lanes_showing, without
from sweeper.engine.cells.grid import BLANK, COVERED, HIDDEN, OPEN, label
from sweeper.engine.play.turn import Turn
from sweeper.session.handlers.looking import face_name
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import listed, percent
from sweeper.ui.render import status

if TYPE_CHECKING:
    from sweeper.coach.spotlight import Spotlight

_FEW = 8
_MOST_CELLS = 40
_MOST_BOMBS = 100

GUIDE = "LOOK ROW reads a row, and LOOK ROW COL a cell and its neighbours."


def describe(session: Session, reply: Reply) -> list[str]:
    """What stands in for a picture."""
    game = session.game
    if reply.spotlight:
        return describe_spotlight(reply.spotlight)
    sentences = _changes(session, reply.turn) if reply.turn else []
    if reply.show == "diagnostic" or not game.playing:
        bombs = game.board.layout.bomb_indexes
        names = [label(game.grid.cell(index)) for index in bombs[:_MOST_BOMBS]]
        if len(bombs) > _MOST_BOMBS:
            names.append(f"{len(bombs) - _MOST_BOMBS} more")
        if names:
            sentences.append(f"The bombs are at {listed(names)}.")
    if reply.show == "diagnostic":
        sentences.append(status.details(session, reply))
    if reply.odds:
        sentences += _odds(session, reply.odds)
    if not reply.odds:
        sentences.append(", ".join(status.fields(session, counters=False)) + ".")
    if reply.show == "board" and game.playing and not reply.turn:
        sentences.append(GUIDE)
    return sentences


def describe_spotlight(lit: Spotlight) -> list[str]:
    """The lit cells that the coach's own words do not place."""
    groups = {"The shared cells": lit.shared, "The bombs found on the way": lit.bombs}
    return [
        f"{name}: {listed(map(label, cells))}."
        for name, cells in groups.items()
        if 0 < len(cells) <= _MOST_CELLS
    ]


def _odds(session: Session, chances: list[list[float]]) -> list[str]:
    """The cells that touch a number, safest first, and then the chance that the others share."""
    grid, cells = session.game.grid, session.game.board.cells
    covered, near = lanes_showing(cells, COVERED), grid.spread(lanes_showing(cells, OPEN))
    frontier = grid.indexes(covered & near)
    ranked = sorted((chances[row][col], (row, col)) for row, col in map(grid.cell, frontier))
    by_chance: dict[str, list[str]] = {}
    for chance, cell in ranked[:_MOST_BOMBS]:
        by_chance.setdefault(percent(chance), []).append(label(cell))
    sentences = [f"Chance {chance} at {listed(names)}." for chance, names in by_chance.items()]
    if interior := without(covered, near):
        row, col = grid.cell(grid.unpack(interior).index(1))
        sentences.append(f"Chance {percent(chances[row][col])} where no number touches.")
    if len(ranked) > _MOST_BOMBS:
        sentences.append("WHY ROW COL gives any other cell's chance.")
    return sentences


def _changes(session: Session, turn: Turn) -> list[str]:
    """The cells that changed, where the reply's own sentences have not named them."""
    grid, cells = session.game.grid, session.game.board.cells
    changed = sorted(
        {start + at for start, delta in turn.patches for at, byte in enumerate(delta) if byte}
    )
    if len(changed) == 1 and (turn.events or turn.effect):
        return []
    if turn.events:
        changed = [index for index in changed if cells[index] in OPEN]
    sentences = []
    notable = changed
    if len(changed) > _FEW:
        notable = [index for index in changed if cells[index] not in (BLANK, HIDDEN)]
        cols = {grid.cell(index)[1] + 1 for index in changed}
        top, bottom = grid.cell(changed[0])[0] + 1, grid.cell(changed[-1])[0] + 1
        sentences.append(
            f"That changed rows {top} to {bottom}, columns {min(cols)} to {max(cols)}."
        )
    by_face: dict[int, list[str]] = {}
    for index in notable[:_MOST_CELLS]:
        by_face.setdefault(cells[index], []).append(label(grid.cell(index)))
    sentences += [
        f"{face_name(chr(face)).capitalize()} at {listed(names)}."
        for face, names in sorted(by_face.items())
    ]
    if len(notable) > _MOST_CELLS:
        sentences.append(f"LOOK reads the other {len(notable) - _MOST_CELLS}.")
    return sentences
