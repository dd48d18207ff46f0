"""The SQLite database: where it is, bringing it up to date, and what to do when it is damaged."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from sweeper.storage.files import named
from sweeper.storage.home import home
from sweeper.storage.schema import MIGRATIONS, TABLES, VERSION
from sweeper.text import InputError

END_OF_TIME = 2**34  # Every platform can write out a date before this.

# Before Python 3.11, sqlite3 gives no error codes. Only SQLite's own words tell damage from a lock.
_DAMAGE_MESSAGES = ("no such", "table ", "Could not decode", "unsupported file format")

_PATIENCE = 2.0  # Seconds to wait for another game's write, which takes well under a millisecond.


class StorageError(InputError):
    """The database cannot be used just now."""


class DamagedError(StorageError):
    """The database was damaged, and has been set aside. The next use starts a new one."""


class Database:
    """It opens on first use, and again after a failure."""

    def __init__(self) -> None:
        self.path = os.path.join(home(), "history.sqlite3")
        self._connection: sqlite3.Connection | None = None
        self._patience = _PATIENCE

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def exists(self) -> bool:
        return os.path.exists(self.path)

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        """What a query finds. Reading never makes a database."""
        if not self.exists():
            return []
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = connection = self._connection or self._open()
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with connection:
                yield connection
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self.close()
            self._patience = 0.05  # A database that stays locked must not hold up every move.
            if _is_damage(error):
                raise self._set_aside() from None
            cause = error.strerror if isinstance(error, OSError) else error
            raise StorageError(f"Cannot use {named(self.path)}: {cause}.") from None

    def erase(self) -> None:
        with self.transaction(write=True) as connection:
            for table in TABLES:
                connection.execute(f"DELETE FROM {table}")
        with suppress(sqlite3.OperationalError):  # The rows are gone; this only frees their pages.
            connection.execute("VACUUM")

    def _open(self) -> sqlite3.Connection:
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=self._patience, isolation_level=None)
        try:
            if _version(connection) == 0:
                self._use_write_ahead_log(connection)
            if _version(connection) < VERSION:
                connection = _upgraded(connection)
            if (version := _version(connection)) > VERSION:
                raise StorageError(
                    f"{named(self.path)} has version {version}, from a newer sweeper, and is "
                    "left as it is."
                )
            # With a write-ahead log, this outlives a killed process without a sync for each move.
            connection.execute("PRAGMA synchronous = NORMAL")
        except BaseException:
            connection.close()
            raise
        return connection

    def _use_write_ahead_log(self, connection: sqlite3.Connection) -> None:
        deadline = time.monotonic() + self._patience
        while True:  # SQLite does not wait for the lock that this takes.
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _set_aside(self) -> StorageError:
        aside = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        try:
            for suffix in "-wal", "-shm", "":
                with suppress(FileNotFoundError):
                    os.rename(self.path + suffix, aside + suffix)
        except OSError as error:
            return StorageError(
                f"{named(self.path)} is damaged, and cannot be set aside: {error.strerror}."
            )
        return DamagedError(f"The history was damaged, and is set aside as {named(aside)}.")


def _upgraded(connection: sqlite3.Connection) -> sqlite3.Connection:
    """If the file cannot be written just now, a copy in memory is upgraded, for reading only."""
    try:
        _migrate(connection)
    except sqlite3.OperationalError as error:
        if _is_damage(error) or not _version(connection):
            raise
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with closing(connection):
            connection.backup(copy)
        _migrate(copy)
        copy.execute("PRAGMA query_only = ON")
        return copy
    return connection


def _migrate(connection: sqlite3.Connection) -> None:
    """All in one transaction, so that a kill leaves the old version whole."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        version = _version(connection)  # Another game may have got here first.
        expect_sound(version >= 0)
        for steps in MIGRATIONS[version:]:
            for statement in steps:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {max(version, VERSION)}")


def expect_sound(row_is_sound: object) -> None:
    """In a transaction, treat a malformed row as damage. SQLite has no checksums to find it."""
    if not row_is_sound:
        raise sqlite3.DatabaseError("a row is malformed")


def _is_damage(error: Exception) -> bool:
    """As opposed to a lock or a full disk, which may pass."""
    if type(error) is sqlite3.OperationalError:
        return str(error).startswith(_DAMAGE_MESSAGES)
    return type(error) in (sqlite3.DatabaseError, sqlite3.IntegrityError, UnicodeDecodeError)


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version
