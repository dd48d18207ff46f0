"""Which cells stand out, for a reply or for what is being typed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sweeper.engine.cells.grid import Cell
from sweeper.session.arguments import Aim
from sweeper.session.reply import Reply
from sweeper.themes import CITED_MARK, TARGET_MARK

_MOST_ACTED = 8


class Light(NamedTuple):
    role: str  # In the palette.
    mark: str = ""  # It stands before the face, so that the light shows without colour too.


class Lights(NamedTuple):
    cells: Mapping[Cell, Light] = {}
    #: A row and a column to light from end to end.
    row: int | None = None
    col: int | None = None


AIM = Light("aim", TARGET_MARK)
_CITED = Light("cited", CITED_MARK)
_LAST = Light("last")


def coach_lights(target: Cell | None, cited: Iterable[Cell]) -> Lights:
    cells = dict.fromkeys(cited, _CITED)
    return Lights(cells | {target: AIM} if target else cells)


def reply_lights(reply: Reply) -> Lights:
    """The cells that the coach speaks of, or else those that were just dug."""
    if reply.target or not reply.turn:
        return coach_lights(reply.target, reply.cited)
    events = reply.turn.events[-_MOST_ACTED:]
    cells = {event.cell: _LAST for event in events if event.kind in ("dug", "swept")}
    if target := reply.turn.draws.target:
        cells[target] = Light("last", TARGET_MARK)
    return Lights(cells)


def with_aim(lights: Lights, aim: Aim) -> Lights:
    """Add the cells that a half-typed line or the cursor points at."""
    aimed = [*aim.earlier, *([] if aim.col is None else [(aim.row, aim.col)])]
    return Lights({**lights.cells, **dict.fromkeys(aimed, AIM)}, aim.row, aim.col)
