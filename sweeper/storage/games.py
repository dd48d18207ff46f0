"""Stored games: writing one, and reading one back."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from itertools import chain
from typing import Any

from sweeper.engine.play.clicks import standing_entries
from sweeper.engine.play.history import History
from sweeper.engine.play.performance import Performance
from sweeper.formats.kinds import save
from sweeper.storage.database import Database, StorageError
from sweeper.storage.records import category
from sweeper.storage.schema import VERSION, digest
from sweeper.storage.spool import Spool
from sweeper.text import InputError

#: The columns that hold a game's `Performance`, after its result and its time.
MEASURES = ("bbbv", "bbbv_solved", "lefts", "rights", "chords", "effective")

_SEE_THE_LIST = "sweeper games lists them all."


def store(connection: sqlite3.Connection, saved: save.Saved, when: float) -> None:
    """Add to the stored game that this one goes on from. If there is none, it is a new game."""
    write(connection, _stored_beginning(connection, saved), row_of(saved, when), lines_of(saved))


def row_of(saved: save.Saved, when: float) -> dict[str, Any]:
    game = saved.history.game
    board, rules = category(game.deal)
    return {
        "token": saved.token,
        "board": board,
        "rules": rules,
        "state": game.standing.state,
        "opened": 100 * game.board.opened // max(game.grid.area - game.board.layout.bombs, 1),
        "elapsed": game.elapsed / 1000,
        "updated": when,
        "length": len(saved.history.log),
        **measures_of(saved.history),
    }


def measures_of(history: History) -> dict[str, Any]:
    measures = dict(zip(MEASURES, Performance.of(history)[2:], strict=True))
    return measures | {"signature": signature(history)}


def signature(history: History) -> str:
    """Of the layout, and of each dig and chord with its time from the first."""
    start = history.game.deal.start
    digs = [(0, start)] if start else []
    for entry in standing_entries(history):
        digs += [(entry.time, move.cell) for move in entry.moves if move.action in ("dig", "chord")]
    text = " ".join(f"{time - digs[0][0]} {row} {col}" for time, (row, col) in digs)
    return digest(history.game.board.layout.truth + text.encode())


def lines_of(saved: save.Saved) -> Iterable[str]:
    return chain(["\n".join(save.header(saved))], map(save.entry_line, saved.history.log))


def write(
    connection: sqlite3.Connection, number: int | None, row: dict[str, Any], lines: Iterable[str]
) -> None:
    """Replace the game of that ``number``, or with None add a game."""
    if number is None:
        row = {"version": VERSION} | row
    columns, values = ", ".join(row), ", ".join(f":{name}" for name in row)
    if number is None:
        number = connection.execute(
            f"INSERT INTO games ({columns}) VALUES ({values})", row
        ).lastrowid
    else:
        update = f"UPDATE games SET ({columns}) = ({values}) WHERE id = :id"
        connection.execute(update, row | {"id": number})
    connection.execute("DELETE FROM lines WHERE game = ?", (number,))
    connection.executemany(
        "INSERT INTO lines VALUES (?, ?, ?)", ((number, *line) for line in enumerate(lines))
    )


def stored_lines(connection: sqlite3.Connection, game: int) -> list[str]:
    """The first is the whole header."""
    rows = connection.execute("SELECT text FROM lines WHERE game = ? ORDER BY number", (game,))
    return [str(text) for (text,) in rows]


def _stored_beginning(connection: sqlite3.Connection, saved: save.Saved) -> int | None:
    """A game from a file stays as it was, even if the player goes on from it."""
    query = "SELECT id FROM games WHERE token = ? AND player IS NULL ORDER BY length DESC"
    for (game,) in connection.execute(query, (saved.token,)).fetchall():
        if save.goes_on_from(saved, "\n".join(stored_lines(connection, game)).split("\n")):
            return int(game)
    return None


def is_from_earlier_release(connection: sqlite3.Connection, token: str) -> bool:
    """Whether the game was begun when leaving one did not count against the player."""
    query = "SELECT 1 FROM games WHERE token = ? AND version < 3"
    return bool(connection.execute(query, (token,)).fetchall())


def fetch(database: Database, game: int) -> save.Saved:
    query = """SELECT text, length FROM lines LEFT JOIN games ON games.id = game
        WHERE game = ? ORDER BY number"""
    if not (rows := database.rows(query, game)):
        raise InputError(f"There is no game {game}. {_SEE_THE_LIST}")
    (header, length), *log = rows
    try:
        if isinstance(length, int) and len(log) < length:
            raise InputError("Some of its moves are missing.")
        return save.restore([*str(header).split("\n"), *(str(text) for text, _ in log)], Spool)
    except InputError as error:
        raise InputError(f"Cannot open game {game}. {error} {_SEE_THE_LIST}") from None


def first_undamaged(
    database: Database, games: Iterable[int]
) -> tuple[save.Saved | None, list[str]]:
    """The first of these games that can be read, and a notice for each that was passed over."""
    notices: list[str] = []
    for game in games:
        try:
            return fetch(database, game), notices
        except StorageError:
            raise
        except InputError:
            notices.append(f"Game {game} is damaged, and is passed over.")
    return None, notices
