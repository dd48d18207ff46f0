"""Autosaved games: adding to one, listing them, and reading one back."""

from __future__ import annotations

import sqlite3
import time
from itertools import islice
from typing import NamedTuple

from sweeper.engine.rules import LEVELS
from sweeper.formats.kinds import save
from sweeper.storage.database import END_OF_TIME, Database, expect_sound
from sweeper.storage.records import category, is_category, is_seconds
from sweeper.storage.spool import Spool
from sweeper.text import InputError


class Place(NamedTuple):
    """Where a game is stored, and how many of its entries are."""

    game: int
    length: int


class Listing(NamedTuple):
    game: int
    board: str
    rules: str
    opened: int  # Percent of the safe cells.
    elapsed: float
    updated: float


def store(connection: sqlite3.Connection, saved: save.Saved, place: Place | None) -> Place:
    """Append the entries after ``place``. If another process has done so, insert a new game."""
    game, log = saved.history.game, saved.history.log
    opened = 100 * game.board.opened // max(game.grid.area - game.board.layout.bombs, 1)
    progress = game.standing.state, opened, game.elapsed / 1000, time.time(), len(log)
    update = """UPDATE games SET state = ?, opened = ?, elapsed = ?, updated = ?, length = ?
        WHERE id = ? AND length = ?"""
    place = place or _stored_beginning(connection, saved)
    if not (place and connection.execute(update, (*progress, *place)).rowcount):
        values = saved.token, *category(game.deal), *progress
        row = connection.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        place = Place(row.lastrowid or 0, 0)
        header = "\n".join(save.header(saved))
        connection.execute("INSERT INTO lines VALUES (?, 0, ?)", (place.game, header))
    newest = islice(reversed(log), len(log) - place.length)
    rows = [
        (place.game, len(log) - age, save.entry_line(entry)) for age, entry in enumerate(newest)
    ]
    connection.executemany("INSERT INTO lines VALUES (?, ?, ?)", reversed(rows))
    return Place(place.game, len(log))


def _stored_beginning(connection: sqlite3.Connection, saved: save.Saved) -> Place | None:
    """Find a stored game whose log is the start of this one's, as a loaded game may have."""
    query = "SELECT id, length FROM games WHERE token = ? AND length <= ? ORDER BY length DESC"
    for place in map(
        Place._make, connection.execute(query, (saved.token, len(saved.history.log))).fetchall()
    ):
        entries = map(save.entry_line, islice(saved.history.log, place.length))
        if _texts(connection, place.game) == ["\n".join(save.header(saved)), *entries]:
            return place
    return None


def _texts(connection: sqlite3.Connection, game: int) -> list[str]:
    rows = connection.execute("SELECT text FROM lines WHERE game = ? ORDER BY number", (game,))
    return [str(text) for (text,) in rows]


def listings(database: Database, *, unfinished: bool, most: int = -1) -> list[Listing]:
    """The latest first."""
    if not database.exists():
        return []
    with database.transaction() as connection:
        rows = connection.execute(
            "SELECT id, board, rules, opened, elapsed, updated FROM games "
            "WHERE state = 'playing' OR NOT ? ORDER BY updated DESC, id DESC LIMIT ?",
            (unfinished, most),
        )
        found = list(map(Listing._make, rows))
        for listing in found:
            expect_sound(
                tuple(map(type, listing)) == (int, str, str, int, float, float)
                and is_category(listing.board, listing.rules)
                and is_seconds(listing.elapsed)
                and 0 <= listing.updated < END_OF_TIME
            )
    return found


def fetch(database: Database, game: int) -> tuple[save.Saved, Place]:
    texts = []
    if database.exists():
        with database.transaction() as connection:
            texts = _texts(connection, game)
    if not texts:
        raise InputError(f"There is no game {game}. sweeper resume --list shows the games.")
    try:
        saved = save.restore([*texts[0].split("\n"), *texts[1:]], Spool)
    except InputError as error:
        raise InputError(f"Cannot open game {game}. {error}") from None
    return saved, Place(game, len(texts) - 1)


def last_level(database: Database) -> str | None:
    """The level whose board was last begun, if any was."""
    names = {f"{level.width}x{level.height}/{level.bombs}": name for name, level in LEVELS.items()}
    query = (
        f"SELECT board FROM games WHERE board IN ({', '.join('?' * len(names))}) ORDER BY id DESC"
    )
    return next((names[board] for (board,) in database.rows(f"{query} LIMIT 1", *names)), None)
