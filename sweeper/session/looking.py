"""Commands that show any activity's board, or say what is on it."""

from __future__ import annotations

from itertools import groupby

from sweeper.engine.cells.grid import UNNUMBERED, Cell, label
from sweeper.engine.topology import SQUARE
from sweeper.session.reply import FACES, Picture, Reply
from sweeper.session.sitting import Activity
from sweeper.text import InputError, listed


def _board_of(activity: Activity) -> Picture:
    if not (picture := activity.board()):
        raise InputError("There is no board here.")
    return picture


def board(activity: Activity) -> Reply:
    return Reply(picture=_board_of(activity))


def scroll(activity: Activity, cell: Cell) -> Reply:
    """At a terminal, the odds or the diagnostic stay on show."""
    activity.focus, grid = cell, activity.grid
    if grid.topology.wrap:
        activity.corner = grid.wrapped((cell[0] - grid.height // 2, cell[1] - grid.width // 2))
    on_show = activity.picture if activity.sitting.at_terminal else None
    return Reply(picture=(on_show or _board_of(activity))._replace(centred=True))


def look(activity: Activity, place: int | Cell) -> Reply:
    picture = _board_of(activity)
    if isinstance(place, int):
        return Reply(row_in_words(picture, place))
    if picture.grid.topology != SQUARE:  # Its neighbours are lit too.
        activity.focus = place
    by_face: dict[str, list[str]] = {}
    for other in picture.grid.neighbours(place):
        by_face.setdefault(_face_at(picture, other), []).append(label(other))
    reply = Reply(f"Row {place[0] + 1}, column {place[1] + 1}: {_face_at(picture, place)}.")
    if by_face:
        reply.add("Its neighbours follow.")
    return reply.add(*(f"{face.capitalize()} at {listed(at)}." for face, at in by_face.items()))


def row_in_words(picture: Picture, row: int) -> str:
    runs, first = [], 1
    for face, run in groupby(_face_at(picture, (row, col)) for col in range(picture.grid.width)):
        last = first + len(list(run)) - 1
        runs.append(f"{first} to {last}: {face}" if last > first else f"{first}: {face}")
        first = last + 1
    indent = ", half a cell to the right" if picture.grid.topology.is_indented(row) else ""
    return f"Row {row + 1}{indent}, by column. {'; '.join(runs)}."


def face_name(face: int) -> str:
    return "safe" if face == UNNUMBERED else FACES.get(chr(face), f"number {face:c}")


def _face_at(picture: Picture, cell: Cell) -> str:
    return face_name(picture.cells[picture.grid.index(cell)])
