"""Merging another machine's history into this one. To do it again changes nothing."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from sweeper.formats.kinds import save
from sweeper.storage import games, records
from sweeper.storage.database import Database, upgraded_copy
from sweeper.storage.home import DATABASE
from sweeper.storage.records import Result
from sweeper.text import InputError

_SIGNATURE = b"SQLite format 3\0"
_BATCH = 500  # Rows to a transaction, so that a game which ends meanwhile need not wait long.

# For each other table: what to read of theirs, and how to add a row unless we have it or better.
_COPIES = {
    "SELECT * FROM shown": "INSERT OR IGNORE INTO shown VALUES (?, ?, ?, ?)",
    "SELECT * FROM lessons": "INSERT OR IGNORE INTO lessons VALUES (?)",
    "SELECT * FROM rushes": "INSERT OR IGNORE INTO rushes VALUES (?, ?)",
    "SELECT * FROM cards": """INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (board, bombs) DO UPDATE
        SET (showings, due, memory) = (excluded.showings, excluded.due, excluded.memory)
        WHERE excluded.showings > showings""",
    "SELECT pattern, correct, seconds, time FROM answers ORDER BY id": """INSERT INTO answers
        SELECT NULL, ?1, ?2, ?3, ?4
        WHERE NOT EXISTS (SELECT 1 FROM answers WHERE pattern = ?1 AND time = ?4)""",
}


class Merged(NamedTuple):
    is_news: bool
    token: str  # Ours for that game, under which its result counts.
    was_played_here: bool


def is_history(path: str, own: Database) -> bool:
    """The user's own is refused unopened, since closing it would drop this process's locks."""
    if not os.path.isfile(path):
        return False
    if own.exists() and os.path.samefile(path, own.path):
        raise InputError("It is this machine's own history.")
    if os.path.basename(path) == DATABASE:
        return True
    with open(path, "rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def merge_history(database: Database, path: str) -> tuple[int, int, int]:
    """Count the games that were added or went further, those that we had, and the new results."""
    added = known = counted = 0
    with upgraded_copy(path) as theirs:
        theirs.execute("CREATE INDEX timings_by_token ON timings (token)")
        for batch in _batches(theirs, "SELECT * FROM games ORDER BY id"):
            whole = [(row, games.stored_lines(theirs, row.pop("id"))) for row in batch]
            with database.transaction(write=True) as ours:
                merged = [merge_game(ours, row, lines) for row, lines in whole]
            news = sum(one.is_news for one in merged)
            for row, one in zip(batch, merged, strict=True):
                if one.token != row["token"]:  # The copy takes our name for that game.
                    for table in "results", "timings":
                        rename = f"UPDATE OR IGNORE {table} SET token = ? WHERE token = ?"
                        theirs.execute(rename, (one.token, row["token"]))
            added, known = added + news, known + len(batch) - news
        for batch in _batches(
            theirs, f"SELECT {', '.join(Result._fields)} FROM results ORDER BY id"
        ):
            timings = [
                theirs.execute("SELECT * FROM timings WHERE token = :token", row).fetchall()
                for row in batch
            ]
            with database.transaction(write=True) as ours:
                counted += sum(
                    _merge_result(ours, *one) for one in zip(batch, timings, strict=True)
                )
        for query, insert in _COPIES.items():
            for batch in _batches(theirs, query):
                with database.transaction(write=True) as ours:
                    ours.executemany(insert, [tuple(row.values()) for row in batch])
    return added, known, counted


def _batches(connection: sqlite3.Connection, query: str) -> Iterator[list[dict[str, Any]]]:
    cursor = connection.execute(query)
    names = [column[0] for column in cursor.description]
    while rows := list(islice(cursor, _BATCH)):
        yield [dict(zip(names, row, strict=True)) for row in rows]


def merge_game(ours: sqlite3.Connection, row: dict[str, Any], lines: list[str]) -> Merged:
    """Add a game from elsewhere, unless we have it. It replaces one that it goes on from.

    Its token tells a game that sweeper wrote, and if two went different ways, both are kept. A
    replay file has no token of its own, so there the signature tells.
    """
    query = """SELECT id, token, signature, player IS NOT NULL FROM games
        WHERE token = :token OR signature = :signature ORDER BY token != :token"""
    moves, is_from_file, replaced = _essential(lines), row["player"] is not None, None
    for number, token, signature, was_from_file in ours.execute(query, row).fetchall():
        had = _essential(games.stored_lines(ours, number))
        is_same_replay = signature == row["signature"] and signature in (token, row["token"])
        if is_same_replay or had[: len(moves)] == moves:
            if row["is_own"]:
                ours.execute("UPDATE games SET is_own = TRUE WHERE id = ?", (number,))
            return Merged(False, token, was_played_here=not was_from_file)
        if moves[: len(had)] == had and was_from_file == is_from_file:
            replaced = number
    games.write(ours, replaced, row, lines)
    return Merged(True, row["token"], was_played_here=False)


def _essential(lines: list[str]) -> list[str]:
    return save.essential_lines("\n".join(lines).split("\n"))


def _merge_result(ours: sqlite3.Connection, row: dict[str, Any], timings: list[Any]) -> bool:
    query = "SELECT 1 FROM results WHERE token = :token AND (final OR NOT :final)"
    if ours.execute(query, row).fetchall():
        return False
    records.add(ours, Result(**row), [records.Timing(*timing[2:]) for timing in timings])
    return True


def order_results_by_date(database: Database, last_old: int) -> None:
    """Put the results after ``last_old`` among the others, whose order stays. Streaks follow it."""
    with database.transaction(write=True) as connection:
        connection.execute("CREATE TEMP TABLE places (id INTEGER PRIMARY KEY, place INTEGER)")
        connection.execute(
            """INSERT INTO places SELECT id, row_number() OVER (ORDER BY date, id) FROM (
                SELECT id, CASE WHEN id > :last THEN played
                    ELSE max(played) OVER (ORDER BY id) END AS date FROM results)""",
            {"last": last_old},
        )
        connection.execute(
            "UPDATE results SET id = (SELECT -place FROM places WHERE places.id = results.id)"
        )
        connection.execute("UPDATE results SET id = -id")
        connection.execute("DROP TABLE places")
