"""Keeping the live game after every move, and playing on when that fails."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.formats.save import Saved
from sweeper.storage import games, records
from sweeper.storage.database import DamagedError, Database, StorageError


class Kept(NamedTuple):
    best: bool = False  # The game has just set a best time.
    notice: str | None = None


class Autosave:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._saved: Saved | None = None
        self._place: games.Place | None = None
        self._result_due = False
        self._result: records.Result | None = None
        self._complained = False

    def follow(self, saved: Saved, place: games.Place | None = None) -> None:
        """Keep this game from now on. ``place`` is where it is already stored."""
        self._saved, self._place = saved, place
        self._result_due = saved.history.first_result is None

    @property
    def up_to_date(self) -> bool:
        return bool(
            self._saved and self._place and self._place.length == len(self._saved.history.log)
        )

    def keep(self, *, ranked: bool) -> Kept:
        """Store what is new. What cannot be stored now is tried again next time."""
        saved = self._saved
        if not saved or not saved.history.game.started:
            return Kept()
        history, game = saved.history, saved.history.game
        if self._result_due and history.first_result:
            won = history.first_result == "won"
            seconds = game.elapsed / 1000 if won else None
            self._result = records.Result(
                saved.token, *records.category(game.deal), won, seconds, ranked and won
            )
            self._result_due = False
        if self.up_to_date and not self._result:
            return Kept()
        try:
            with self.database.transaction(write=True) as connection:
                place = games.store(connection, saved, self._place)
                best = self._result is not None and records.add(connection, self._result)
        except StorageError as error:
            return self._failed(error, ranked)
        self._place, self._result = place, None
        return Kept(best)

    def _failed(self, error: StorageError, ranked: bool) -> Kept:
        if isinstance(error, DamagedError):
            self._place = None
        if self._complained:
            return Kept()
        self._complained = True
        if isinstance(error, DamagedError):
            kept = self.keep(ranked=ranked)
            self._complained = self._place is None
            return kept._replace(notice=f"{error} A new one is begun.")
        return Kept(notice=f"{error} The game goes on without autosave; SAVE FILE may still work.")
