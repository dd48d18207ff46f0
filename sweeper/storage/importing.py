"""Adding games from elsewhere: replay files, saves, folders of them, and another history."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from sweeper.formats.kinds import replays, save
from sweeper.storage import games, library, records
from sweeper.storage.database import Database
from sweeper.storage.files import attempt, named, open_to_read, read_limited
from sweeper.storage.home import CONFIG, DATABASE, JOURNALS
from sweeper.storage.journals import Judge
from sweeper.storage.merging import is_history, merge_game, merge_history, order_results_by_date
from sweeper.text import InputError, decode_lines

_BATCH = 25  # Games to a transaction. Each waits for the disk, and keeps other sweepers waiting.


class _Game(NamedTuple):
    """One from a file, ready to be stored."""

    row: dict[str, Any]
    lines: list[str]
    result: records.Result | None  # If it is to count in the records.
    timings: list[records.Timing]


class Import:
    """``judge`` is given only if the files are the player's own games, and are to count."""

    def __init__(
        self, database: Database, judge: Judge | None, tell: Callable[[str], None]
    ) -> None:
        self._database, self._judge, self._tell = database, judge, tell
        self.files = self.bad_files = 0
        self.added = self.known = 0  # Games.
        self.counted = 0  # Results.
        self._batch: list[_Game] = []

    def run(self, paths: Iterable[str]) -> None:
        """What has been read is stored, even if it is stopped."""
        last = self._last_result()
        try:
            for path in chain.from_iterable(map(self._files_under, paths)):
                self.files += 1
                self._add_file(path)
        finally:
            self._store_batch()
            if self._last_result() > last:
                order_results_by_date(self._database, last)

    def _last_result(self) -> int:
        rows = self._database.rows("SELECT coalesce(max(id), 0) FROM results")
        return int(rows[0][0]) if rows else 0

    def _files_under(self, path: str) -> Iterator[str]:
        """Hidden files and folders are left out, and so are those that only go with a history."""
        if not os.path.isdir(path):
            yield path
            return
        for folder, folders, names in os.walk(path, onerror=self._pass_over_folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            if DATABASE in names:
                folders[:] = [name for name in folders if name != JOURNALS]
                others = (name for name in names if not name.startswith((DATABASE, CONFIG)))
                names = [DATABASE, *others]
            yield from (os.path.join(folder, name) for name in sorted(names) if name[0] != ".")

    def _pass_over_folder(self, error: OSError) -> None:
        self.files, self.bad_files = self.files + 1, self.bad_files + 1
        self._tell(f"Cannot import {named(error.filename)}. {error.strerror}.")

    def _add_file(self, path: str) -> None:
        try:
            with attempt("import", path):
                if is_history(path, self._database):
                    added, known, counted = merge_history(self._database, path)
                    self.added, self.known = self.added + added, self.known + known
                    self.counted += counted
                    return
                for game in self._games_in(path):
                    self._batch.append(game)
        except InputError as error:
            self.bad_files += 1
            self._tell(str(error))
        if len(self._batch) >= _BATCH:
            self._store_batch()

    def _games_in(self, path: str) -> Iterator[_Game]:
        with open_to_read(path) as file:
            data, modified = read_limited(file), max(os.fstat(file.fileno()).st_mtime, 0.0)
        if save.is_save(decode_lines(data[:1024])):
            saved = save.read(decode_lines(data))
            # A save does not say whether its board was known beforehand.
            yield self._prepared(saved, games.row_of(saved, modified), may_rank=False)
            return
        found = None
        for found in replays.read_all(data):
            if found.fault:
                raise found.fault
            assert found.history
            played = found.played if found.played and 0 < found.played <= time.time() else modified
            saved = save.Saved(found.history, games.signature(found.history))
            row = games.row_of(saved, played) | {"rules": "classic", "player": found.player}
            yield self._prepared(saved, row, may_rank=not found.is_export)
        if not found:
            raise InputError("It is not a replay file, a save or a history.")

    def _prepared(self, saved: save.Saved, row: dict[str, Any], *, may_rank: bool) -> _Game:
        history, lines = saved.history, list(games.lines_of(saved))
        row = {"player": "", **row, "is_own": bool(self._judge)}
        # It may be the export of a game from an older release, which has no signature yet.
        alike = "board = ? AND abs(elapsed - ?) < 0.01"
        library.measure_older_games(self._database, alike, row["board"], row["elapsed"])
        if not (self._judge and history.first_result and not history.game.deal.retry):
            return _Game(row, lines, None, [])
        first = history.until_first_result()
        cause, timings = self._judge(first)
        result = records.Result.of(first, saved.token, row["updated"], may_rank=may_rank)
        return _Game(row, lines, result._replace(rules=row["rules"], cause=cause), timings)

    def _store_batch(self) -> None:
        batch, self._batch = self._batch, []
        if batch:
            with self._database.transaction(write=True) as connection:
                for game in batch:
                    self._store(connection, game)

    def _store(self, connection: sqlite3.Connection, game: _Game) -> None:
        """A game that was played here has had the result that it earned, if any."""
        is_news, token, was_played_here = merge_game(connection, game.row, game.lines)
        self.added, self.known = self.added + is_news, self.known + (not is_news)
        if game.result and not (was_played_here or records.has_final_result(connection, token)):
            records.add(connection, game.result._replace(token=token), game.timings)
            self.counted += 1
