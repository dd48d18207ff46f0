"""A live game's own file, which each move is appended to. The database gets it when it is left.

A journal holds one *stint*: an unbroken stretch of play on one game. The first line describes the
stint, and the rest is the game, as in a save. Its sitting holds a lock on a file beside it, so a
journal with no lock was left behind by a kill or by a busy database. Whoever reads the history
*gathers* the journals into the database first.
"""

from __future__ import annotations

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sweeper.engine.play.history import History
from sweeper.formats.kinds import save
from sweeper.storage import games, records, shown
from sweeper.storage.database import DamagedError, Database, StorageError, is_locked, lock
from sweeper.storage.files import write_whole
from sweeper.storage.home import JOURNALS, files_in
from sweeper.storage.spool import Spool
from sweeper.text import InputError

_MAGIC = "sweeper-journal-1"
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)  # It never makes the file.

#: Gives the cause of a game's loss, as the table of results holds it, and the timings of its moves.
Judge = Callable[[History], tuple[str | None, list[records.Timing]]]


class Stint(NamedTuple):
    saved: save.Saved
    name: str
    #: How the game stood as the stint began: the length of its log, and what it had shown.
    entries_before: int
    shown_before: int
    #: Whether it can give the game a result. It cannot if the game had one, or is a retry.
    counts: bool
    #: Whether it began with a deal from a random seed. Only such a stint can set a best time.
    at_random: bool

    @classmethod
    def begin(cls, saved: save.Saved, *, at_random: bool) -> Stint:
        history = saved.history
        counts = not (history.first_result or history.game.deal.retry)
        name = os.urandom(8).hex()
        return cls(saved, name, len(history.log), shown.shown_by(history), counts, at_random)

    @property
    def was_played(self) -> bool:
        """Whether the player did more than look at the game as it stood."""
        log = self.saved.history.log
        latest = islice(reversed(log), max(0, len(log) - self.entries_before))
        return any(entry.moves or entry.verb in ("start", "effect") for entry in latest)


def ask_what_was_shown(connection: sqlite3.Connection, stint: Stint) -> bool:
    """If the player has seen more of the board than this game showed, log that, and say so."""
    history = stint.saved.history
    others = shown.elsewhere(connection, history.game.deal, stint.name)
    if history.assisted or not others & ~stint.shown_before:
        return False
    history.note("seen")
    return True


def store(
    connection: sqlite3.Connection,
    stint: Stint,
    *,
    is_left: bool,
    when: float,
    judge: Judge | None = None,
) -> records.Placing | None:
    """Store the stint as it stood at the time ``when``. If that gave a result, say how it stands.

    It may be stored again later, or by another sweeper: each fact is counted once. With no
    ``judge``, a loss is stored with no cause, and training judges it when it next counts losses.
    """
    history, token = stint.saved
    game, placing = history.game, None
    if game.started and stint.counts and not records.has_final_result(connection, token):
        if history.first_result:
            ask_what_was_shown(connection, stint)
            first = history.until_first_result()
            cause, timings = judge(first) if judge else (None, [])
            result = records.Result.of(first, token, when, may_rank=stint.at_random)
            placing = records.add(connection, result._replace(cause=cause), timings)
        elif is_left and stint.was_played and not games.is_from_earlier_release(connection, token):
            board, rules = records.category(game.deal)
            left = records.Result(token, board, rules, won=False, final=False, played=when)
            records.add(connection, left)
    if game.started:
        games.store(connection, stint.saved, when)
    shown.add(connection, game.deal, stint.name, shown.shown_by(history))
    return placing


def _folder(database: Database) -> str:
    return os.path.join(database.folder, JOURNALS)


def _lock_of(path: str) -> str:
    return f"{path}.lock"


def _remove(*paths: str) -> None:
    for path in paths:
        with suppress(OSError):
            os.remove(path)


class Journal:
    def __init__(self, database: Database, stint: Stint) -> None:
        self.stint = stint
        self.path = os.path.join(_folder(database), f"{stint.name}.journal")
        self._entries: int | None = None  # How many the file has. None if it must be written whole.
        self._lock: sqlite3.Connection | None = None

    @property
    def is_written(self) -> bool:
        return self._entries is not None

    @property
    def was_taken(self) -> bool:
        """Whether another sweeper has removed it."""
        return self.is_written and not os.path.exists(self.path)

    def write(self, *, sync: bool = False) -> None:
        """Bring it up to date, or raise OSError. With ``sync``, it outlives a power cut too."""
        entries, self._entries = self._entries, None
        if entries is None or sync or not self._append(entries):
            self._write_whole(sync)
        self._entries = len(self.stint.saved.history.log)

    def remove(self) -> None:
        self._entries = None
        _remove(self.path)
        self.unlock()

    def unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            _remove(_lock_of(self.path))

    def _append(self, entries: int) -> bool:
        """False if the file has gone. It is closed each time, which a network drive needs."""
        log = self.stint.saved.history.log
        newest = list(islice(reversed(log), len(log) - entries))[::-1]
        try:
            with open(os.open(self.path, _APPEND), "wb") as file:
                file.writelines(f"{save.entry_line(entry)}\n".encode() for entry in newest)
        except FileNotFoundError:
            return False
        return True

    def _write_whole(self, sync: bool) -> None:
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        if not (self._lock and os.path.exists(_lock_of(self.path))):
            self.unlock()
            self._lock = lock(_lock_of(self.path))
        stint = self.stint
        first = (
            f"{_MAGIC} {stint.name} {stint.entries_before} {stint.shown_before:x} "
            f"{stint.counts:d} {stint.at_random:d}"
        )
        text = "\n".join([first, *save.game_lines(stint.saved), ""])
        write_whole(self.path, text.encode(), sync=sync)


def _stint_in(data: bytes) -> Stint | None:
    """None if it cannot be read. After a power cut its end may be torn, and is then dropped."""
    try:
        first, *lines, _ = data.decode(errors="replace").split("\n")
        magic, name, entries_before, shown_before, counts, at_random = first.split()
        # Each line of the log begins with its time, and no line of the header with a digit.
        log_start = next((at for at, line in enumerate(lines) if line[:1].isdigit()), len(lines))
        saved = save.restore(lines[:log_start], Spool)
        with suppress(InputError):
            for line in lines[log_start:]:
                save.replay_line(saved.history, line)
        saved = saved._replace(history=saved.history.closed_if_unstarted(Spool))
        before = int(entries_before), int(shown_before, 16)
    except ValueError:
        return None
    return Stint(saved, name, *before, counts == "1", at_random == "1") if magic == _MAGIC else None


class _Found(NamedTuple):
    """A journal, as another sweeper has read it."""

    path: str
    is_live: bool
    size: int
    written: float
    stint: Stint

    @classmethod
    def at(cls, path: str) -> _Found | None:
        is_live = is_locked(_lock_of(path))
        with suppress(OSError):
            written, data = os.path.getmtime(path), Path(path).read_bytes()
            if stint := _stint_in(data):
                return cls(path, is_live, len(data), written, stint)
        return None

    def run_clock_on(self) -> None:
        """Add the time for which its sitting has shown the board since the last line."""
        history = self.stint.saved.history
        if not any(entry.verb == "pause" for entry in islice(reversed(history.log), 1)):
            history.advance(max(0, round(1000 * (time.time() - self.written))))
            history.note("clock")

    def afresh(self) -> _Found | None:
        """As it is now, or None if it has gone."""
        with suppress(OSError):
            return self if os.path.getsize(self.path) == self.size else self.at(self.path)
        return None


def gather(database: Database, *, but: Journal | None = None, taking_daily: str = "") -> None:
    """Store what the journals hold, and remove those that were left behind.

    The journals of the date ``taking_daily`` are removed even if they are live. That tells their
    sittings that the attempt goes on elsewhere.
    """
    paths = [path for path in files_in(_folder(database)) if path.endswith(".journal")]
    if but and but.path in paths:
        paths.remove(but.path)
    found = list(filter(None, map(_Found.at, paths)))
    if not found:
        return
    found.sort(key=lambda one: one.written)
    taken = {one.path for one in found if one.stint.saved.history.game.deal.daily == taking_daily}
    try:
        with database.transaction(write=True) as connection:
            _store_found(connection, found, taken)
    except DamagedError:
        raise
    except StorageError:  # It is busy or read-only, but it can still be read.
        with database.copy_to_read() as connection:
            _store_found(connection, found, taken)
        return
    for one in found:
        if not one.is_live:
            _remove(one.path, _lock_of(one.path))
        elif one.path in taken:
            _remove(one.path)


def _store_found(connection: sqlite3.Connection, found: list[_Found], taken: set[str]) -> None:
    # While we waited for the database, a game may have gone on, or been stored by its own sitting.
    for one in filter(None, map(_Found.afresh, found)):
        is_left = not one.is_live or one.path in taken
        if one.is_live and is_left:
            one.run_clock_on()
        store(connection, one.stint, is_left=is_left, when=one.written)


@contextmanager
def whole_history(database: Database) -> Iterator[Database]:
    """The database, with the games that are running or were killed. It is closed afterwards."""
    with database:
        gather(database)
        yield database


def has_history(database: Database) -> bool:
    """A first game may be in its journal, with no database yet."""
    return database.exists() or bool(files_in(_folder(database)))


def erase(database: Database) -> None:
    """Erase the whole history. A game that is running writes its journal again at its next move."""
    shutil.rmtree(_folder(database), ignore_errors=True)
    database.erase()
