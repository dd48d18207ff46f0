"""Telling the history what the player has been shown of a game, outside any stored stint."""

from __future__ import annotations

import os
from contextlib import suppress

from sweeper.engine.play.history import History
from sweeper.formats.kinds.save import Saved
from sweeper.storage import journals, shown
from sweeper.storage.database import BusyError, DamagedError, Database, StorageError

_NOW_ASSISTED = "That board's game can still go on, and now counts as assisted."


def note_look(database: Database, history: History, *, at_answer: bool) -> list[str]:
    """For a command that shows a game's moves, or ``at_answer`` its layout or the coach's view.

    It returns notices. If the history is busy it raises, so that nothing is shown unnoted.
    """
    try:
        is_news = _note(
            database, history, shown.EVERYTHING if at_answer else shown.shown_by(history)
        )
    except BusyError:
        raise
    except DamagedError as error:  # A sound one has taken its place.
        return [str(error), *note_look(database, history, at_answer=at_answer)]
    except StorageError:  # A history that cannot be written takes no record either.
        return []
    return [_NOW_ASSISTED] if is_news and history.game.playing else []


def _note(database: Database, history: History, cells: int) -> bool:
    """Say whether that was news. Nothing is stored of a board that the history does not know.

    A daily board is the exception, since the player's own attempt may be still to come.
    """
    deal, source = history.game.deal, os.urandom(8).hex()
    with journals.whole_history(database):
        is_news = bool(deal.daily)
        if database.exists():
            with database.transaction() as connection:
                is_known = is_news or shown.has_board(connection, deal)
                is_news = is_known and bool(cells & ~shown.elsewhere(connection, deal, source))
        if is_news:
            with database.transaction(write=True) as connection:
                shown.add(connection, deal, source, cells)
    return is_news


class Onlooker:
    """Watches a game that is not stored, in a script or under ``--no-history``.

    What it shows still counts against the player's stored games. It never starts a history.
    """

    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self.history = history
        self._entries = len(history.log)
        self._shown = shown.shown_by(history)
        self._tell()

    def watch(self) -> None:
        """Call it after each line. One cell more makes a stored game assisted, as all would."""
        if self._shown != shown.EVERYTHING and self._entries != len(self.history.log):
            self._entries = len(self.history.log)
            if shown.shown_by(self.history) != self._shown:
                self._shown = shown.EVERYTHING
                self._tell()

    def _tell(self) -> None:
        if self._shown and journals.has_history(self._database):
            with suppress(StorageError):
                _note(self._database, self.history, self._shown)


def take_in_what_was_shown(database: Database, saved: Saved) -> None:
    """For a sitting that stores nothing: have a stored game know of any look into it."""
    if saved.history.first_result:
        return
    with journals.whole_history(database), database.transaction() as connection:
        journals.ask_what_was_shown(connection, journals.Stint.begin(saved, at_random=False))
