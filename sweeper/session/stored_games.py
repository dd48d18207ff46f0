"""The games of a sitting that stores them: autosave, and one attempt at each daily board."""

from __future__ import annotations

import os
from collections.abc import Callable

from sweeper.engine.cells.layout import Deal
from sweeper.engine.play.history import History
from sweeper.formats.kinds.save import Saved, game_lines, goes_on_from
from sweeper.session.games import Games, Kept, Past
from sweeper.session.options import Options
from sweeper.storage import library
from sweeper.storage.autosave import Autosave
from sweeper.storage.dailies import token_for
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.storage.practice import is_newcomer
from sweeper.storage.records import size_of
from sweeper.storage.spool import Spool
from sweeper.training.losses import judge_result


class StoredGames(Games):
    are_stored = True

    def __init__(
        self,
        options: Options,
        open_database: Callable[[], Database],
        *,
        seed: int | None = None,
        at_terminal: bool = True,
        diagnostic: bool = False,
    ) -> None:
        super().__init__(
            options, open_database, seed=seed, at_terminal=at_terminal, diagnostic=diagnostic
        )
        self.autosave = Autosave(self.database, judge_result)

    def past(self) -> Past:
        self.put_away()
        with whole_history(self.database) as database:
            game, unfinished = (
                next(library.listings(database, library.Query.own("unfinished")), None),
                "",
            )
            if game:
                unfinished = f"{size_of(game.board).in_words}, {game.opened}% cleared"
            return is_newcomer(database), library.last_level(database), unfinished

    def latest_unfinished(self) -> tuple[Saved | None, list[str]]:
        with whole_history(self.database) as database:
            return library.latest(database, "unfinished")

    def best_games(self) -> list[tuple[str, int, float]]:
        with self.database as database:
            return library.best_games(database, self.options.topology)

    def daily_attempt(self, day: str) -> tuple[Saved | None, bool]:
        return self.autosave.daily_attempt(day)

    def adopt(self, saved: Saved) -> tuple[Kept, list[str]]:
        """A daily board is one attempt with one log, whatever save of it is loaded."""
        history, notices = saved.history, []
        deal = history.game.deal
        if deal.is_daily_attempt:
            self.put_away()
            attempt, is_over = self.daily_attempt(str(deal.daily))
            if attempt and goes_on_from(attempt, game_lines(saved)):
                if not goes_on_from(saved, game_lines(attempt)):
                    notices = ["A daily board is one attempt, so it goes on from your latest move."]
                saved = attempt
            elif not (attempt or is_over or history.log):  # Nobody has played anything yet.
                saved = Saved(history, self._token_for(deal))
            else:
                saved = Saved(history.on(deal._replace(retry=True), Spool), os.urandom(8).hex())
                notices = [
                    "This is not your own attempt at that daily board, so it is only practice."
                ]
        return super().adopt(saved)[0], notices

    def go_back(self, kept: Kept) -> Kept:
        self.put_away()
        kept.history = self._gone_further(kept) or kept.history
        return super().go_back(kept)

    def catch_up(self) -> bool:
        if not (self.current and self.autosave.may_be_overtaken):
            return False
        if further := self._gone_further(self.current):
            elapsed = self.current.history.game.elapsed
            self.autosave.abandon()
            self.current.history = further
            self._take_up(self.current)
            further.advance(max(0, elapsed - further.game.elapsed))
        self.autosave.claim()
        return further is not None

    def keep(self, *, even_if_untouched: bool = False) -> list[str]:
        if self.current and (placing := self.autosave.keep(even_if_untouched=even_if_untouched)):
            self.current.is_best, self.current.last_best = placing
        return self.autosave.notices()

    def put_away(self) -> None:
        if self.current:
            if self.catch_up():
                self.note_daily_result(self.current.history)
            self.current.history.note("clock")
            self.autosave.leave()

    def last_words(self) -> list[str]:
        """It stores the game once more, so that what it says of that is true."""
        self.put_away()
        words = self.autosave.last_words(self.current.saved) if self.current else []
        return words + super().last_words()

    def close(self) -> None:
        self.put_away()
        self.autosave.close()

    def _token_for(self, deal: Deal) -> str:
        """A daily attempt's is that of its day, so that the day has one result."""
        return token_for(str(deal.daily)) if deal.is_daily_attempt else super()._token_for(deal)

    def _follow(self, kept: Kept, is_known: bool) -> None:
        self.autosave.follow(kept.saved, at_random=kept.at_random)

    def _gone_further(self, kept: Kept) -> History | None:
        """For a daily attempt: the stored one, if that has moves that this one lacks."""
        deal = kept.history.game.deal
        attempt = self.daily_attempt(str(deal.daily))[0] if deal.is_daily_attempt else None
        if attempt and not goes_on_from(kept.saved, game_lines(attempt)):
            return attempt.history.closed_if_unstarted(Spool)
        return None
