"""Stored games: writing one, listing them, and reading one back."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from sweeper.engine.rules import LEVELS
from sweeper.formats.kinds import save
from sweeper.storage.database import END_OF_TIME, Database, StorageError
from sweeper.storage.records import category, is_category, is_seconds
from sweeper.storage.schema import VERSION
from sweeper.storage.spool import Spool
from sweeper.text import InputError

#: Which games are wanted. Every game is a stored one.
Kind = Literal["unfinished", "finished", "stored"]

_SEE_THE_LIST = "sweeper resume --list shows the games."


class Listing(NamedTuple):
    game: int
    board: str
    rules: str
    opened: int  # Percent of the safe cells.
    elapsed: float
    updated: float


def store(connection: sqlite3.Connection, saved: save.Saved, when: float) -> None:
    """Add to the stored game that this one goes on from. If there is none, it is a new game."""
    game, log = saved.history.game, saved.history.log
    opened = 100 * game.board.opened // max(game.grid.area - game.board.layout.bombs, 1)
    values = *category(game.deal), game.standing.state, opened, game.elapsed / 1000, when, len(log)
    columns = "board, rules, state, opened, elapsed, updated, length"
    number = _stored_beginning(connection, saved)
    if number is None:
        insert = f"INSERT INTO games (token, version, {columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        number = connection.execute(insert, (saved.token, VERSION, *values)).lastrowid
    else:
        update = f"UPDATE games SET ({columns}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?"
        connection.execute(update, (*values, number))
    texts = chain(["\n".join(save.header(saved))], map(save.entry_line, log))
    connection.execute("DELETE FROM lines WHERE game = ?", (number,))
    connection.executemany(
        "INSERT INTO lines VALUES (?, ?, ?)", ((number, *line) for line in enumerate(texts))
    )


def _stored_beginning(connection: sqlite3.Connection, saved: save.Saved) -> int | None:
    query = "SELECT id FROM games WHERE token = ? ORDER BY length DESC"
    for (game,) in connection.execute(query, (saved.token,)).fetchall():
        rows = connection.execute("SELECT text FROM lines WHERE game = ? ORDER BY number", (game,))
        if save.goes_on_from(saved, "\n".join(str(text) for (text,) in rows).split("\n")):
            return int(game)
    return None


def is_from_earlier_release(connection: sqlite3.Connection, token: str) -> bool:
    """Whether the game was begun when leaving one did not count against the player."""
    query = "SELECT 1 FROM games WHERE token = ? AND version < 3"
    return bool(connection.execute(query, (token,)).fetchall())


def listings(database: Database, kind: Kind) -> Iterator[Listing]:
    """The latest first. A game whose row is damaged is left out."""
    query = """SELECT id, board, rules, opened, elapsed, updated FROM games
        WHERE CASE state WHEN 'playing' THEN ? ELSE ? END ORDER BY updated DESC, id DESC"""
    rows = database.rows(query, kind != "finished", kind != "unfinished")
    return filter(_is_sound, map(Listing._make, rows))


def _is_sound(listing: Listing) -> bool:
    return (
        tuple(map(type, listing)) == (int, str, str, int, float, float)
        and is_category(listing.board, listing.rules)
        and is_seconds(listing.elapsed)
        and 0 <= listing.updated < END_OF_TIME
    )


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


def latest(database: Database, kind: Kind) -> tuple[save.Saved | None, list[str]]:
    """The latest game that is not damaged, and a notice for each later one that is."""
    return first_undamaged(database, (one.game for one in listings(database, kind)))


def last_level(database: Database) -> str | None:
    """The level whose board was last begun, if any was."""
    names = {f"{level.width}x{level.height}/{level.bombs}": name for name, level in LEVELS.items()}
    places = ", ".join("?" for _ in names)
    query = f"SELECT board FROM games WHERE board IN ({places}) ORDER BY id DESC LIMIT 1"
    return next((names[board] for (board,) in database.rows(query, *names)), None)
