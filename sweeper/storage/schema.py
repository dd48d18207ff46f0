"""The database's tables: making them, upgrading them, and rescuing their rows from a damaged file.

They are given as the steps that bring each version to the next. A new database takes them all, from
version 0. Never edit a released step: add another.
"""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any


def digest(data: bytes | None) -> str:
    """A short name for some text. The steps below call it from SQL, so it must not change."""
    return hashlib.sha256(data or b"").hexdigest()[:16]


_TO_VERSION_1 = (
    # `length` counts a game's entries, so that it shows if its last lines are missing.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL, board TEXT NOT NULL,
        rules TEXT NOT NULL, state TEXT NOT NULL, opened INTEGER NOT NULL, elapsed REAL NOT NULL,
        updated REAL NOT NULL, length INTEGER NOT NULL)""",
    "CREATE INDEX games_by_token ON games (token)",
    # The text of a save: number 0 is the header, and the entries follow.
    """CREATE TABLE lines (
        game INTEGER NOT NULL, number INTEGER NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (game, number))""",
    # `seconds` is a win's time, and `ranked` says whether it may be a best.
    """CREATE TABLE results (
        id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, board TEXT NOT NULL,
        rules TEXT NOT NULL, won INTEGER NOT NULL, seconds REAL, ranked INTEGER NOT NULL)""",
    "CREATE INDEX results_by_board ON results (board, rules, id, won, ranked, seconds)",
)
_TO_VERSION_2 = (
    # More about a result, by its game's token. `cause` is a loss's: 'mistake', 'luck' or 'other'.
    """CREATE TABLE verdicts (
        token TEXT PRIMARY KEY, assisted INTEGER NOT NULL, cause TEXT) WITHOUT ROWID""",
    "CREATE INDEX assisted_wins ON verdicts (token) WHERE assisted AND cause IS NULL",
    # A version 1 win was assisted if its log has help before its last move.
    """INSERT INTO verdicts SELECT token, 1, NULL FROM results WHERE won AND NOT ranked AND EXISTS (
        SELECT 1 FROM games JOIN lines ON lines.game = games.id
        WHERE games.token = results.token AND number > 0 AND (
            text GLOB '* assist' OR text GLOB '* peek' OR text GLOB '* undo'
            OR text GLOB '* effect *'
        ) AND number < (
            SELECT max(number) FROM lines AS moves
            WHERE moves.game = games.id AND moves.text GLOB '* [A-Z]*'))""",
    # The columns are those of `practice.Card`.
    """CREATE TABLE cards (
        board TEXT NOT NULL, bombs INTEGER NOT NULL, pattern TEXT NOT NULL, played_row INTEGER,
        played_col INTEGER, showings INTEGER NOT NULL, due REAL NOT NULL, memory TEXT NOT NULL,
        PRIMARY KEY (board, bombs))""",
    "CREATE INDEX cards_by_due ON cards (due)",
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY, pattern TEXT NOT NULL, correct INTEGER NOT NULL,
        seconds REAL NOT NULL, time REAL NOT NULL)""",
    "CREATE INDEX answers_by_pattern ON answers (pattern, id)",
    # The games whose mistakes have been made into cards.
    "CREATE TABLE examined (game INTEGER PRIMARY KEY)",
    "CREATE TABLE lessons (name TEXT PRIMARY KEY)",
)

_TO_VERSION_3 = (
    # A result's verdict moves into its own row. A loss with no `cause` has yet to be judged.
    "ALTER TABLE results ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE results ADD COLUMN cause TEXT",
    """UPDATE results SET (assisted, cause) = (
        SELECT assisted, cause FROM verdicts WHERE verdicts.token = results.token)
        WHERE token IN (SELECT token FROM verdicts)""",
    "DROP TABLE verdicts",
    "CREATE INDEX assisted_wins ON results (board, rules) WHERE assisted AND won",
    # It is false while the game is only left, and could still be finished.
    "ALTER TABLE results ADD COLUMN final INTEGER NOT NULL DEFAULT 1",
    # The version of the database that first held the game, or 2 if that was earlier.
    "ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 2",
    # See the module `shown`. `board` is a digest, and `cells` a set of bits in hex.
    """CREATE TABLE shown (
        board TEXT NOT NULL, seed INTEGER, source TEXT NOT NULL, cells TEXT NOT NULL,
        PRIMARY KEY (board, source))""",
    # An older game has shown everything if it is over or has had help. Any other is just known.
    """INSERT OR IGNORE INTO shown SELECT
        digest(CAST(CASE WHEN text GLOB '*origin seed*'
            THEN substr(board, 1, instr(board, '/') - 1) || ' ' || seed
            ELSE substr(text, instr(text, 'layout ')) END AS BLOB)),
        CASE WHEN text NOT GLOB '*origin file*' THEN seed END,
        id,
        CASE WHEN state != 'playing' OR EXISTS (
            SELECT 1 FROM lines AS log WHERE log.game = id AND log.number > 0 AND (
                log.text GLOB '* assist' OR log.text GLOB '* peek' OR log.text GLOB '* undo'
                OR log.text GLOB '* effect *'))
            THEN '-1' ELSE '0' END
        FROM (
            SELECT id, board, state, text,
                CAST(substr(text, instr(text, char(10) || 'seed ') + 6) AS INTEGER) AS seed
            FROM games JOIN lines ON lines.game = games.id AND number = 0)""",
)

_TO_VERSION_4 = (
    # Only a game from a file has a `player`, which may be empty. It is not the user's own unless
    # they say so. The `signature` is the same for a game whatever format it came in.
    "ALTER TABLE games ADD COLUMN player TEXT",
    "ALTER TABLE games ADD COLUMN is_own INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE games ADD COLUMN signature TEXT",
    # These and the signature are null for an older game, until it is first listed.
    *(
        f"ALTER TABLE games ADD COLUMN {measure} INTEGER"
        for measure in ("bbbv", "bbbv_solved", "lefts", "rights", "chords", "effective")
    ),
    "CREATE INDEX games_by_date ON games (updated)",
    "CREATE INDEX games_by_signature ON games (signature)",
    # When the result came about; and for a win, its 3BV solved, its clicks, and if it used a flag.
    "ALTER TABLE results ADD COLUMN played REAL",
    "ALTER TABLE results ADD COLUMN bbbv INTEGER",
    "ALTER TABLE results ADD COLUMN clicks INTEGER",
    "ALTER TABLE results ADD COLUMN has_flags INTEGER",
    """UPDATE results SET played = (
        SELECT min(updated) FROM games WHERE games.token = results.token)""",
    """UPDATE results SET has_flags = (
        SELECT max(text GLOB '* F [0-9]*') FROM games JOIN lines ON lines.game = games.id
        WHERE games.token = results.token AND number > 0) WHERE won AND ranked""",
    """CREATE INDEX wins_by_date ON results (
        board, rules, played, seconds, bbbv, clicks, assisted, won) WHERE won""",
    "CREATE INDEX best_times ON results (board, rules, has_flags, seconds) WHERE won AND ranked",
    "CREATE INDEX unmeasured_wins ON results (id) WHERE won AND bbbv IS NULL",
    # A result's token and date, and then the columns of `records.Timing`.
    """CREATE TABLE timings (
        token TEXT NOT NULL, played REAL, pattern TEXT NOT NULL, extra REAL NOT NULL,
        deviations REAL NOT NULL)""",
    "CREATE INDEX timings_by_pattern ON timings (pattern, played)",
    "CREATE TABLE rushes (time REAL PRIMARY KEY, score INTEGER NOT NULL)",
)

MIGRATIONS = (_TO_VERSION_1, _TO_VERSION_2, _TO_VERSION_3, _TO_VERSION_4)
VERSION = len(MIGRATIONS)
TABLES = (
    *("games", "lines", "results", "timings", "shown"),
    *("cards", "answers", "examined", "lessons", "rushes"),
)


_UNREADABLE = sqlite3.Error, UnicodeDecodeError, MemoryError
_MOST_MISSES = 2000  # One after another. A page holds far fewer rows.
_LAST_ROWID = 2**63 - 1


def salvage(damaged: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Copy what can be read into ``new``, which has the tables of the same version."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    for (table,) in new.execute(tables).fetchall():
        columns = len(new.execute(f"SELECT * FROM {table} LIMIT 0").description)
        insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * columns)})"
        rows = _from_both_ends if table == "verdicts" else _past_bad_pages  # It has no rowid.
        new.executemany(insert, (row for row in rows(damaged, table) if len(row) == columns))


def _past_bad_pages(damaged: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Reading stops at a bad page. So it begins again from each later rowid, until that works."""
    onward = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid"
    done, misses = -1, 0
    while misses < _MOST_MISSES:
        try:
            for rowid, *row in damaged.execute(onward, (done,)):
                if rowid > done:
                    done, misses = rowid, 0
                yield tuple(row)
            return
        except sqlite3.OperationalError:  # The table itself is gone.
            return
        except _UNREADABLE:
            done, misses = min(done + 1, _LAST_ROWID), misses + 1
        # The module reads a row ahead, so the last one before a bad page is asked for by itself.
        with suppress(*_UNREADABLE):
            yield from damaged.execute(f"SELECT * FROM {table} WHERE rowid = ?", (done,))


def _from_both_ends(damaged: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    for order in "ASC", "DESC":
        with suppress(*_UNREADABLE):
            yield from damaged.execute(f"SELECT * FROM {table} ORDER BY 1 {order}")
