"""Commands that show the board, or say what is on it."""

from __future__ import annotations

from itertools import groupby

from sweeper.engine.cells.grid import Cell, label
from sweeper.engine.position import Position
from sweeper.session.reply import FACES, Reply
from sweeper.session.session import Session
from sweeper.text import listed


def board(session: Session, _: None) -> Reply:
    return Reply(show="board")


def peek(session: Session) -> list[str]:
    """Note that the player is shown the layout. It returns any notice of what that changes."""
    was_redrawing = session.game.may_redraw
    session.history.note("peek")
    return ["Now that the layout is shown, no bomb will move."] * was_redrawing


def diagnostic(session: Session, on: bool | None) -> Reply:
    if on is not None:
        session.diagnostic = on
    if on is False:
        return Reply("The diagnostic is off.", show="board")
    notices = peek(session)
    return Reply(
        "The diagnostic is on." if on else "This is the diagnostic.", *notices, show="diagnostic"
    )


def scroll(session: Session, cell: Cell) -> Reply:
    session.focus = cell
    reply = Reply(show="board")
    reply.scroll = True
    return reply


def look(session: Session, place: int | Cell) -> Reply:
    position = session.game.position()
    if isinstance(place, int):
        return Reply(row_in_words(position, place))
    cell = place
    by_face: dict[str, list[str]] = {}
    for other in position.grid.neighbours(cell):
        by_face.setdefault(position.face(other), []).append(label(other))
    around = [
        f"{face_name(face).capitalize()} at {listed(cells)}." for face, cells in by_face.items()
    ]
    return Reply(
        f"Row {cell[0] + 1}, column {cell[1] + 1}: {face_name(position.face(cell))}.",
        *(["Its neighbours follow."] if around else []),
        *around,
    )


def row_in_words(position: Position, row: int) -> str:
    return f"Row {row + 1}, by column. {_runs(position.rows()[row])}."


def face_name(face: str) -> str:
    return FACES.get(face, f"number {face}")


def _runs(row: str) -> str:
    runs, first = [], 1
    for face, run in groupby(row):
        last = first + len(list(run)) - 1
        runs.append(f"{first}{f' to {last}' if last > first else ''}: {face_name(face)}")
        first = last + 1
    return "; ".join(runs)
