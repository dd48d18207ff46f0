"""The SQLite database: opening it, locking it, and what to do when it is busy or damaged.

POSIX locks belong to a process, and closing any handle on a file drops them all, another sitting's
too. SQLite allows for that among its own handles, so a file that may be locked is opened only
through SQLite.
"""

from __future__ import annotations

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sweeper.storage.files import named, write_whole
from sweeper.storage.home import DATABASE, config_folder, data_folder, history_files
from sweeper.storage.schema import MIGRATIONS, TABLES, VERSION, digest, salvage
from sweeper.text import InputError

END_OF_TIME = 2**34  # Every platform can write out a date before this.

# Before Python 3.11, sqlite3 gives no error codes. Only SQLite's own words tell damage from a lock.
_DAMAGE_MESSAGES = ("no such", "table ", "duplicate column", "unsupported file format")

_SET_ASIDE = ".damaged-"  # In the name of a damaged file.
_LOGS = ("-journal", "-wal")  # SQLite's files beside a database, which hold part of it.

_PATIENCE = 5.0  # Seconds to wait for another sweeper's write, on a slow drive.
_MOVING_PATIENCE = 30  # Seconds to wait for another sweeper that is moving the history.

_SETTINGS = (
    # A write-ahead log needs shared memory, which machines that share a drive do not have.
    "journal_mode = DELETE",
    # What is committed outlives a power cut. The second is for macOS.
    "synchronous = EXTRA",
    "fullfsync = ON",
    "secure_delete = ON",
)


class StorageError(InputError):
    """The database cannot be used just now."""


class BusyError(StorageError):
    """Another program has held it locked for too long."""


class DamagedError(StorageError):
    """The database was damaged, and is set aside. A new one has what could be read of it."""


class Database:
    """One player's history. Each sitting has its own of these, even if they share a folder.

    It opens on first use, and again after a failure, or if another file has taken its place.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        """With no ``folder``, it is the history of the user who runs this process."""
        self.folder = data_folder() if folder is None else os.fspath(folder)
        #: Releases before 2.0 kept the user's history with the settings.
        self._old_folder = config_folder() if folder is None else self.folder
        self.path = _locate(self._old_folder, self.folder)
        self._connection: sqlite3.Connection | None = None
        self._file: tuple[int, int] | None = None  # The identity of the one that is open.
        self._is_copy = False  # The file cannot be written, so a copy in memory is being read.
        self._patience = _PATIENCE

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def exists(self) -> bool:
        return self._is_copy or os.path.exists(self.path)

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        """What a query finds. Reading never makes a database."""
        if not self.exists():
            return []
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection, self._is_copy = None, False

    def be_patient(self) -> None:
        """Wait for a lock as long as at first, since this try is the last."""
        if self._patience < _PATIENCE:
            self.close()
            self._patience = _PATIENCE

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._naming_trouble():
            connection = self._connected(write)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with connection:
                self._check_version(connection)  # It may be upgraded at any time.
                yield connection

    @contextmanager
    def copy_to_read(self) -> Iterator[sqlite3.Connection]:
        """Change a copy in memory. It is what is read from now on, until something is written."""
        self.close()
        with self._naming_trouble():
            self._connection, self._is_copy = _copy_in_memory(self.path), True
            self._file = _identity(self.path)
            self._check_version(self._connection)
            yield self._connection

    def erase(self) -> None:
        """No trace is left in the file, nor any copy that was set aside as damaged."""
        with self.transaction(write=True) as connection:
            for table in TABLES:
                connection.execute(f"DELETE FROM {table}")
        with self._naming_trouble():
            connection.execute("VACUUM")  # An earlier release may have left text in unused pages.
            for path in history_files(os.path.dirname(self.path)):
                if _SET_ASIDE in os.path.basename(path):
                    os.remove(path)

    @contextmanager
    def _naming_trouble(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            was_copy = self._is_copy
            self.close()
            self._patience = 0.05  # A database that stays locked must not hold up every game.
            if _is_damage(error) and not was_copy:
                raise self._set_aside() from None
            cause = error.strerror if isinstance(error, OSError) else error
            kind = BusyError if _is_busy(error) else StorageError
            raise kind(f"Cannot use {named(self.path)}: {cause}.") from None

    def _connected(self, write: bool) -> sqlite3.Connection:
        will_do = self._file == _identity(self.path) and not (write and self._is_copy)
        if self._connection and will_do:
            return self._connection
        self.close()
        self.path = _locate(self._old_folder, self.folder)
        try:
            self._connection, self._is_copy = self._open(), False
        except sqlite3.OperationalError as error:
            if write or _is_damage(error) or not self.exists():
                raise
            self._connection, self._is_copy = _copy_in_memory(self.path), True
        return self._connection

    def _open(self) -> sqlite3.Connection:
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        if self.exists() and not os.path.isfile(self.path):
            raise StorageError(f"Cannot use {named(self.path)}: it is not an ordinary file.")
        connection = _connect(self.path, self._patience)
        self._file = _identity(self.path)
        try:
            self._check_version(connection)
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            if _version(connection) < VERSION:
                _migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_version(self, connection: sqlite3.Connection) -> None:
        if (version := _version(connection)) > VERSION:
            raise StorageError(
                f"{named(self.path)} has version {version}, from a newer sweeper, and is left as "
                "it is."
            )

    def _set_aside(self) -> StorageError:
        if self._file != _identity(self.path):
            return DamagedError("The history was damaged, and another sweeper has set it aside.")
        aside = f"{self.path}{_SET_ASIDE}{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        try:
            for suffix in *_LOGS, "-shm", "":
                with suppress(FileNotFoundError):
                    os.rename(self.path + suffix, aside + suffix)
        except OSError as error:
            return StorageError(
                f"{named(self.path)} is damaged, and cannot be set aside: {error.strerror}."
            )
        with (
            suppress(sqlite3.Error, OSError, UnicodeDecodeError, StorageError),
            closing(_connect(aside)) as damaged,
            closing(_connect(self.path, _PATIENCE)) as new,
        ):
            damaged.execute("SELECT * FROM sqlite_master").fetchall()  # Or nothing can be read.
            _migrate(new, rescuing=damaged)
        return DamagedError(
            f"The history was damaged, and is set aside as {named(aside)}. A new one has all that "
            "could be read of it."
        )


def _identity(path: str) -> tuple[int, int] | None:
    with suppress(OSError):
        found = os.stat(path)
        return found.st_dev, found.st_ino
    return None


def _connect(path: str, patience: float = 0) -> sqlite3.Connection:
    """A sitting may pass from one thread to another, though it is never in two at once."""
    connection = sqlite3.connect(
        path, timeout=patience, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")  # A row may be bad.
    return connection


def _copy_in_memory(path: str) -> sqlite3.Connection:
    """For reading a database in a read-only folder, or one that cannot be written just now.

    Even to read a log that a kill has left, SQLite needs to write. So the files are copied.
    """
    copy = _connect(":memory:")
    with tempfile.TemporaryDirectory() as folder:
        draft = os.path.join(folder, "history")
        try:
            if os.path.exists(path):
                _copy_unlocked(path, draft)
            with closing(_connect(draft)) as connection:
                connection.backup(copy)
            _migrate(copy)
        except sqlite3.Error as error:  # It was copied in mid-write, perhaps. That is no damage.
            copy.close()
            raise StorageError(f"Cannot read {named(path)}: {error}.") from None
    return copy


@contextmanager
def upgraded_copy(path: str) -> Iterator[sqlite3.Connection]:
    """The rows of another history, in sound tables of this version. The file is left as it is."""
    with tempfile.TemporaryDirectory() as folder:
        draft, upgraded = os.path.join(folder, "draft"), os.path.join(folder, "upgraded")
        try:
            _copy_unlocked(path, draft)
            with closing(_connect(draft)) as theirs, closing(_connect(upgraded)) as copy:
                if (version := _version(theirs)) > VERSION:
                    raise InputError(f"It has version {version}, from a newer sweeper.")
                theirs.execute("SELECT token, opened FROM games LIMIT 1")  # Or it is no history.
                _migrate(copy, rescuing=theirs)
                yield copy
        except sqlite3.Error as error:
            raise InputError(f"It cannot be read as a sweeper history: {error}.") from None


def _copy_unlocked(path: str, draft: str) -> None:
    """Copy the database and its logs as they lie, heeding no lock and dropping none."""
    address = f"file:{quote(os.fsencode(path), safe='')}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as source, closing(_connect(draft)) as target:
        source.execute("PRAGMA writable_schema = ON")  # So that half a write is not refused.
        source.backup(target)
    for suffix in _LOGS:
        with suppress(FileNotFoundError):
            shutil.copyfile(path + suffix, draft + suffix)


def _migrate(connection: sqlite3.Connection, rescuing: sqlite3.Connection | None = None) -> None:
    """All in one transaction, so that a kill leaves the old version whole.

    The rows of a damaged database are rescued at its own version, and upgraded with the rest.
    """
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        if rescuing:
            version = _version(rescuing)
            _upgrade(connection, version if 0 < version < VERSION else VERSION)
            salvage(rescuing, connection)
        _upgrade(connection, VERSION)


def _upgrade(connection: sqlite3.Connection, target: int) -> None:
    version = _version(connection)  # Another game may have got here first.
    if version < 0:
        raise sqlite3.DatabaseError("its version is malformed")
    connection.create_function("digest", 1, digest)
    for steps in MIGRATIONS[version:target]:
        for statement in steps:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {max(version, target)}")


def _is_damage(error: Exception) -> bool:
    """As opposed to a lock or a full disk, which may pass."""
    if type(error) is sqlite3.OperationalError:
        return str(error).startswith(_DAMAGE_MESSAGES)
    return type(error) in (sqlite3.DatabaseError, sqlite3.IntegrityError, UnicodeDecodeError)


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def _locate(old_folder: str, folder: str) -> str:
    """Where the database is. One in ``old_folder`` is first moved, if it can be."""
    old, new = os.path.join(old_folder, DATABASE), os.path.join(folder, DATABASE)
    if os.path.isfile(old) and not os.path.lexists(new):
        with suppress(OSError):  # It is then used where it is, and moved another time.
            _move(old, new)
        if not os.path.exists(new):
            return old
    return new


def _move(old: str, new: str) -> None:
    folder = os.path.dirname(new)
    os.makedirs(folder, exist_ok=True)
    with closing(lock(os.path.join(folder, "moving.lock"), _MOVING_PATIENCE)):
        # Unless an older release has it open, this empties its write-ahead log into it.
        if os.path.exists(new) or is_locked(old, against="PRAGMA journal_mode = DELETE"):
            return
        # The database itself goes last. Until it has arrived, the old one is the history.
        paths = sorted(history_files(os.path.dirname(old)), key=lambda path: path == old)
        for path in paths:
            write_whole(os.path.join(folder, os.path.basename(path)), Path(path).read_bytes())
        for path in reversed(paths):
            os.remove(path)


def lock(path: str, patience: float = 0) -> sqlite3.Connection:
    """Lock a file, waiting for so many seconds, or raise OSError. Closing lets the lock go.

    So does the end of the process, however it ends. SQLite does the locking, so it works between
    threads, and on every platform and drive that the history does.
    """
    with ExitStack() as unless_locked:
        try:
            connection = unless_locked.enter_context(closing(_connect(path, patience)))
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(str(error)) from None
        unless_locked.pop_all()
    return connection


def is_locked(path: str, against: str = "PRAGMA user_version") -> bool:
    """Whether a lock stops the statement ``against``, which by default only reads."""
    if not os.path.exists(path):
        return False
    try:
        with closing(_connect(path)) as connection:
            connection.execute(against)
    except sqlite3.Error as error:  # A file that is damaged or read-only is not locked.
        return _is_busy(error)
    return False


def _is_busy(error: Exception) -> bool:
    """Before Python 3.11, sqlite3 gives no error codes, but only SQLite's own words."""
    return "locked" in str(error)
