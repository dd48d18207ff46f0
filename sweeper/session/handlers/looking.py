"""Commands that show the board, or say what is on it."""

from __future__ import annotations

from itertools import groupby

from sweeper.engine.grid import Cell, label
from sweeper.engine.legality import check_on_board
from sweeper.engine.moves import parse_numbers
from sweeper.session.handlers.moves import cells_on_board
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError, listed, quoted

FACES = {
    "#": "hidden",
    ".": "blank",
    "F": "flag",
    "?": "question mark",
    "X": "detonated",
    "*": "shown bomb",
    "/": "closed",
}


def one_cell(session: Session, text: str, example: str) -> Cell:
    cells = cells_on_board(session, text)
    if len(cells) != 1:
        raise InputError(f"Name one cell, as in {example}.")
    return cells[0]


def board(session: Session, _: str) -> Reply:
    return Reply(show="board")


def diagnostic(session: Session, text: str) -> Reply:
    setting = text.lower()
    if setting not in ("", "on", "off"):
        raise InputError(f"DIAG takes ON, OFF or nothing, not {quoted(text)}.")
    if setting:
        session.diagnostic = setting == "on"
    if setting == "off":
        return Reply("The diagnostic is off.", show="board")
    session.history.note("peek")
    return Reply(
        "The diagnostic is on." if setting else "This is the diagnostic.", show="diagnostic"
    )


def scroll(session: Session, text: str) -> Reply:
    session.focus = one_cell(session, text, "SCROLL 40 60")
    reply = Reply(show="board")
    reply.scroll = True
    return reply


def look(session: Session, text: str) -> Reply:
    numbers = parse_numbers(text)
    if len(numbers) not in (1, 2):
        raise InputError("Name a row or a cell, as in LOOK 3 or LOOK 3 4.")
    cell = numbers[0], numbers[1] if len(numbers) == 2 else 0
    check_on_board(session.game.grid, cell)
    view = session.game.view()
    if len(numbers) == 1:
        return Reply(f"Row {cell[0] + 1}, by column. {_runs(view.rows[cell[0]])}.")
    by_face: dict[str, list[str]] = {}
    for other in view.neighbours(cell):
        by_face.setdefault(view[other], []).append(label(other))
    around = [
        f"{face_name(face).capitalize()} at {listed(cells)}." for face, cells in by_face.items()
    ]
    return Reply(
        f"Row {cell[0] + 1}, column {cell[1] + 1}: {face_name(view[cell])}.",
        *(["Its neighbours follow."] if around else []),
        *around,
    )


def face_name(face: str) -> str:
    return FACES.get(face, f"number {face}")


def _runs(row: str) -> str:
    runs, first = [], 1
    for face, run in groupby(row):
        last = first + len(list(run)) - 1
        runs.append(f"{first}{f' to {last}' if last > first else ''}: {face_name(face)}")
        first = last + 1
    return "; ".join(runs)
