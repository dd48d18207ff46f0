"""What drills and the course store: puzzles that will come back, answers, and lessons done."""

from __future__ import annotations

import math
import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from sweeper.storage.database import END_OF_TIME, Database

_MOST_SHOWINGS = 2**31


class Card(NamedTuple):
    """A puzzle that is to come back, and its place in the schedule."""

    board: str  # Its rows, with spaces between them, after any other grid's name and a colon.
    bombs: int
    pattern: str
    played_row: int | None
    played_col: int | None
    showings: int
    due: float
    memory: str  # The scheduler's state for it, as JSON. Empty until it has been answered.


class Answer(NamedTuple):
    pattern: str
    correct: bool
    seconds: float
    time: float


def due_cards(database: Database, until: float) -> list[Card]:
    return _cards(database, "due <= ? ORDER BY due", until)


def cards_of(database: Database, boards: Sequence[str], bombs: int) -> list[Card]:
    """The cards, due or not, that have this many bombs and one of these boards."""
    places = ", ".join("?" for _ in boards)
    return _cards(database, f"board IN ({places}) AND bombs = ?", *boards, bombs)


def _cards(database: Database, condition: str, *values: object) -> list[Card]:
    """A damaged row is passed over."""
    rows = database.rows(f"SELECT * FROM cards WHERE {condition}", *values)
    return [
        Card(board, bombs, pattern, row, col, showings, due, memory)
        for board, bombs, pattern, row, col, showings, due, memory in rows
        if isinstance(board, str) and isinstance(pattern, str) and isinstance(memory, str)
        if isinstance(bombs, int) and isinstance(showings, int) and isinstance(due, float)
        if isinstance(row, int | None) and isinstance(col, int | None)
        if 0 <= showings < _MOST_SHOWINGS
    ]


def put_card(connection: sqlite3.Connection, card: Card, *, replace: bool) -> None:
    how = "REPLACE" if replace else "IGNORE"
    connection.execute(f"INSERT OR {how} INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?)", card)


def add_answer(connection: sqlite3.Connection, answer: Answer) -> None:
    connection.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?)", answer)


def answers(database: Database, pattern: str, most: int = -1) -> list[Answer]:
    """The latest, oldest first. A damaged row is passed over."""
    query = "SELECT correct, seconds, time FROM answers WHERE pattern = ? ORDER BY id DESC LIMIT ?"
    return [
        Answer(pattern, bool(correct), seconds, time)
        for correct, seconds, time in reversed(database.rows(query, pattern, most))
        if isinstance(seconds, float) and isinstance(time, float)
        if 0 <= seconds < math.inf and 0 <= time < END_OF_TIME
    ]


def unexamined_games(database: Database, most: int, longest: int) -> list[int]:
    """Finished games that have not been searched for mistakes: the lost first, the latest first."""
    query = """SELECT id FROM games WHERE state IN (?, ?) AND is_own AND length <= ?
        AND id NOT IN (SELECT game FROM examined) ORDER BY id DESC LIMIT ?"""
    found = database.rows(query, "lost", "lost", longest, most)
    found += database.rows(query, "won", "ended", longest, most - len(found))
    return [game for (game,) in found if isinstance(game, int)]


def mark_examined(connection: sqlite3.Connection, game: int) -> None:
    connection.execute("INSERT OR IGNORE INTO examined VALUES (?)", (game,))


def add_rush(database: Database, score: int) -> None:
    with database.transaction(write=True) as connection:
        connection.execute("INSERT OR REPLACE INTO rushes VALUES (?, ?)", (time.time(), score))


def best_rush(database: Database) -> int | None:
    rows = database.rows("SELECT max(score) FROM rushes WHERE typeof(score) = 'integer'")
    return rows[0][0] if rows else None


def lessons_done(database: Database) -> set[str]:
    return {str(name) for (name,) in database.rows("SELECT name FROM lessons")}


def finish_lesson(database: Database, name: str) -> None:
    with database.transaction(write=True) as connection:
        connection.execute("INSERT OR IGNORE INTO lessons VALUES (?)", (name,))


def is_newcomer(database: Database) -> bool:
    """Whether the player has yet to begin a game or finish a lesson."""
    return not database.rows("SELECT 1 FROM games UNION ALL SELECT 1 FROM lessons LIMIT 1")
