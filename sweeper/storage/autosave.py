"""Keeping a sitting's games, and playing on when that fails.

Each move goes to the game's journal. The database is written when a game ends or is left.
"""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from sweeper.formats.kinds.save import Saved
from sweeper.storage import dailies, files, journals
from sweeper.storage.database import DamagedError, Database, StorageError
from sweeper.storage.journals import Journal, Judge, Stint, gather
from sweeper.storage.records import Placing
from sweeper.text import InputError

T = TypeVar("T")

SEEN_BEFORE = "You have been shown more of this board than is open here, so this game is assisted."
SEEN_MEANWHILE = "This board was looked into during the game, so it counts as assisted."


class Autosave:
    """One sitting's. ``judge`` is asked about each result that it stores."""

    def __init__(self, database: Database, judge: Judge) -> None:
        self.database = database
        self._judge = judge
        self._live: Journal | None = None
        self._kept_entries: int | None = None  # Of the live game. None if nothing of it is kept.
        self._claimed: Journal | None = None
        #: Games that have ended or been left, and that the database has yet to take.
        self._waiting: list[Journal] = []
        self._notices: list[str] = []
        self._told: set[str] = set()

    def notices(self) -> list[str]:
        """What there is to tell the player since this was last asked."""
        notices, self._notices = self._notices, []
        return notices

    def follow(self, saved: Saved, *, at_random: bool) -> None:
        """Keep this game from now on. Any other must have been left."""
        stint = Stint.begin(saved, at_random=at_random)
        live = self._live = Journal(self.database, stint)
        self._kept_entries = None
        if stint.counts and not at_random and self._try(lambda: self._was_seen(live)):
            self._notices.append(SEEN_BEFORE)

    def keep(self, *, even_if_untouched: bool = False) -> Placing | None:
        """Keep what is new. If the game has just had its result, say how that stands."""
        if not (live := self._live):
            return None
        history = live.stint.saved.history
        # A daily board has a journal from the outset, for another sitting to find.
        is_wanted = even_if_untouched or history.log or history.game.deal.daily
        if not is_wanted or self._kept_entries == len(history.log):
            return None
        self._write(live)
        if history.game.playing:
            return None
        was_assisted = history.assisted
        placing = self._store(live)
        if self._waiting and live.stint.counts:  # It cannot be written, but may still be read.
            self._try(lambda: self._was_seen(live))
        self._kept_entries = len(history.log)
        if history.assisted and not was_assisted:
            self._notices.append(SEEN_MEANWHILE)
        return placing

    def leave(self) -> None:
        """Store the live game, and follow it no more."""
        self.keep()
        live, self._live = self._live, None
        if not live:
            return
        history = live.stint.saved.history
        if history.game.playing and (history.log or self._kept_entries is not None):
            self._store(live)
        else:
            self._store_waiting()
        if live in self._waiting:  # The player may come back to the game before it is stored.
            saved = live.stint.saved._replace(history=history.copy())
            live.stint = live.stint._replace(saved=saved)

    @property
    def may_be_overtaken(self) -> bool:
        """Whether the live game is a daily attempt that another sitting may have gone on with.

        A sitting takes the attempt over by removing the others' journals. Two that open at the
        same moment miss each other's, so each looks again before its first line.
        """
        live = self._live
        if not (live and live.stint.saved.history.game.deal.daily and live.stint.counts):
            return False
        return live is not self._claimed or live.was_taken

    def claim(self) -> None:
        """The live game has just been brought up to date with the other sittings."""
        self._claimed, self._kept_entries = self._live, None

    def abandon(self) -> None:
        """Follow the live game no more, and store nothing further of it."""
        if self._live:
            self._live.remove()
            self._live = None

    def daily_attempt(self, day: str) -> dailies.Attempt:
        """The player's attempt at that date's board, which this sitting now takes over."""

        def find() -> dailies.Attempt:
            gather(self.database, but=self._live, taking_daily=day)
            return dailies.find(self.database, day)

        return self._try(find) or dailies.Attempt(None, is_over=False)

    def last_words(self, latest: Saved) -> list[str]:
        """At the end of a sitting: try once more, and say where each unfinished game is."""
        self.database.be_patient()
        self.leave()
        self._store_waiting()
        words = []
        for journal in self._waiting:
            game = journal.stint.saved.history.game
            if game.is_under_way or (game.started and not journal.is_written):
                words.append(_rescued(journal.stint.saved))
        is_stored = all(one.stint.saved.token != latest.token for one in self._waiting)
        if is_stored and latest.history.game.is_under_way:
            words.append("The game is kept: sweeper resume goes on with it.")
        return words

    def close(self) -> None:
        """The journals that are still waiting are left for the next sweeper to gather."""
        self.leave()
        for journal in self._waiting:
            journal.unlock()
        self.database.close()

    def _was_seen(self, live: Journal) -> bool:
        """Whether the player has seen more of the board elsewhere. If so, the game logs that."""
        gather(self.database, but=live)
        if not self.database.exists():
            return False
        with self.database.transaction() as connection:
            return journals.ask_what_was_shown(connection, live.stint)

    def _write(self, live: Journal) -> None:
        try:
            live.write()
        except OSError as error:
            self._tell_once(
                "journal",
                f"Cannot write in {files.named(os.path.dirname(live.path))}: "
                f"{error.strerror or error}. The game goes on without autosave; SAVE FILE may "
                "still work.",
            )
        self._kept_entries = len(live.stint.saved.history.log)

    def _store(self, journal: Journal) -> Placing | None:
        """Store it after those that are waiting."""
        if journal not in self._waiting:
            self._waiting.append(journal)
        placing = self._store_waiting()
        if self._waiting:
            with suppress(OSError):
                journal.write(sync=True)
        return placing

    def _store_waiting(self) -> Placing | None:
        """Store all that the database will take, and say how the result of the last stands."""

        def store() -> Placing | None:
            placing = None
            while self._waiting:
                journal = self._waiting[0]
                if journal.stint.saved.history.first_result:  # Its record asks of other games too.
                    gather(self.database, but=journal)
                with self.database.transaction(write=True) as connection:
                    placing = journals.store(
                        connection, journal.stint, is_left=True, when=time.time(), judge=self._judge
                    )
                self._waiting.pop(0).remove()
            return placing

        return self._try(store)

    def _try(self, work: Callable[[], T]) -> T | None:
        """Do something with the database. If it cannot be used, tell the player, and give None."""
        self.database.close()  # It may be a copy that was read while the file was busy.
        try:
            try:
                return work()
            except DamagedError as error:  # A sound one has taken its place.
                self._notices.append(str(error))
                return work()
        except StorageError as error:
            self._tell_once("database", f"{error} Games are stored there as soon as they can be.")
            return None

    def _tell_once(self, trouble: str, notice: str) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            self._notices.append(notice)


def _rescued(saved: Saved) -> str:
    """Save a game that the database would not take, in the folder for temporary files."""
    try:
        with files.attempt("save to", "a temporary folder"):
            path = os.path.join(tempfile.gettempdir(), f"sweeper-{os.urandom(4).hex()}.save")
        files.save_game(path, saved)
    except InputError:
        return "The game could not be stored, so it cannot be resumed."
    return f"The history could not take the game, so it is saved as {files.named(path)}."
