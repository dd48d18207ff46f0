"""A sitting's games: what the next is dealt from, keeping the current one, and going back."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from sweeper.engine.cells.layout import Deal
from sweeper.engine.play.history import History
from sweeper.session.options import Options, Seeds
from sweeper.storage.spool import Spool
from sweeper.text import minutes, plural

if TYPE_CHECKING:
    from sweeper.formats.kinds.save import Saved
    from sweeper.storage.autosave import Autosave
    from sweeper.storage.database import Database
    from sweeper.storage.looks import Onlooker


class Kept:
    """A game, and what the sitting knows of it."""

    def __init__(self, history: History, token: str, *, at_random: bool = False) -> None:
        self.history = history
        self.token = token  # Its name, under which its result counts once.
        self.at_random = at_random  # Nobody could have known its board.
        self.is_guided = False
        self.is_best = False  # Its win set a best time.
        #: If it is not stored, this tells the history what it has shown.
        self.onlooker: Onlooker | None = None

    @property
    def saved(self) -> Saved:
        from sweeper.formats.kinds.save import Saved, fingerprint

        self.token = self.token or fingerprint(self.history)
        return Saved(self.history, self.token)


class Games:
    def __init__(
        self,
        options: Options,
        open_database: Callable[[], Database],
        *,
        seed: int | None = None,
        at_terminal: bool = False,
        are_stored: bool = False,
        diagnostic: bool = False,
    ) -> None:
        """``seed`` is the one that the player chose for the first game, if they did.

        The database is opened only when it is needed, which in a plain script is never.
        """
        self.options = options
        self.seeds = Seeds(seed if at_terminal else seed or 0)
        self.at_terminal = at_terminal
        self.diagnostic = diagnostic  # It is shown after every move.
        self.current: Kept | None = None  # The latest game, even while the player is elsewhere.
        self.left: Kept | None = None  # The last before that one that was left unfinished.
        self.count = 0  # Of the games that have been taken up.
        self.shared: list[str] = []  # The result of a daily board, to paste into a chat.
        self._open_database = open_database
        self.autosave: Autosave | None = None
        if are_stored:
            from sweeper.storage.autosave import Autosave
            from sweeper.training.losses import cause_of_loss

            self.autosave = Autosave(self.database, cause_of_loss)

    @cached_property
    def database(self) -> Database:
        return self._open_database()

    def start(self, deal: Deal) -> Kept:
        # A script's game gets no random name. `saved` makes one from its content instead, so that
        # the same script always writes the same save.
        token = os.urandom(8).hex() if self.at_terminal else ""
        if deal.is_daily_attempt and self.at_terminal:
            token = _daily_token(str(deal.daily))  # So the day has one result.
        has_own_seed = not (deal.retry or deal.daily or deal.origin == "file")
        at_random = self.seeds.are_random and has_own_seed
        if not deal.retry:
            self.seeds.dealt(deal.seed)
        self._set_aside()
        kept = Kept(History(deal, Spool, closed=self.at_terminal), token, at_random=at_random)
        # What a script deals is on the player's honour.
        return self._take_up(kept, is_watched=self.at_terminal and not at_random)

    def adopt(self, saved: Saved) -> tuple[Kept, list[str]]:
        """Go on with a game that was loaded or resumed. There may be notices."""
        notices: list[str] = []
        deal = saved.history.game.deal
        self._set_aside()
        if self.autosave and deal.is_daily_attempt:
            attempt = self.autosave.daily_attempt(str(deal.daily))
            saved, notices = _attempt_or_practice(saved, *attempt)
        self.seeds = Seeds(None if self.at_terminal else deal.seed)
        history = saved.history.closed_if_unstarted(Spool) if self.at_terminal else saved.history
        return self._take_up(Kept(history, saved.token), is_watched=True), notices

    def go_back(self, kept: Kept) -> Kept:
        """Go on with the ``current`` game after a time elsewhere, or with the one ``left``."""
        if kept is self.left:
            self.left = None
            self._set_aside()
        kept.at_random = kept.at_random and not kept.history.log
        kept.history = self._gone_further(kept) or kept.history
        return self._take_up(kept)

    def catch_up(self) -> bool:
        """If the daily attempt has gone on in another sitting, take it up from there and say so."""
        if not (self.current and self.autosave and self.autosave.may_be_overtaken):
            return False
        if further := self._gone_further(self.current):
            elapsed = self.current.history.game.elapsed
            self.autosave.abandon()
            self.current.history = further
            self._take_up(self.current)
            further.advance(max(0, elapsed - further.game.elapsed))
        self.autosave.claim()
        return further is not None

    def keep(self) -> list[str]:
        """Store what the last line did. It returns notices."""
        for kept in self.left, self.current:
            if kept and kept.onlooker:
                kept.onlooker.watch()
        if not (self.autosave and self.current):
            return []
        self.current.is_best |= self.autosave.keep()
        return self.autosave.notices()

    def put_away(self) -> None:
        """Store the current game with the time on its clock, until it is taken up again."""
        if self.autosave and self.current:
            if self.catch_up():
                self.note_daily_result(self.current.history)
            self.current.history.note("clock")
            self.autosave.leave()

    def note_daily_result(self, history: History) -> bool:
        """Put a daily attempt's first result in words that give nothing of the board away.

        False if this is no such game, or it goes on.
        """
        if history.game.playing or not (
            history.game.deal.is_daily_attempt and history.game.started
        ):
            return False
        first = history.until_first_result()
        game = first.game
        result = {"won": "Won in", "lost": "Lost after"}.get(game.standing.state, "Gave up after")
        self.shared = [
            f"sweeper daily {game.deal.daily}, grade {game.deal.grade}",
            f"{result} {minutes(game.seconds)}, {plural(game.board.detonated, 'mistake')}, "
            f"{'with' if first.assisted else 'no'} help",
        ]
        return True

    def last_words(self) -> list[str]:
        """For a terminal. It stores the game once more, so that what it says of that is true."""
        self.put_away()
        words = (
            self.autosave.last_words(self.current.saved) if self.autosave and self.current else []
        )
        if self.shared and self.at_terminal:
            words += ["Your first attempt at the daily board, to share:", *self.shared]
        return words

    def close(self) -> None:
        """However the sitting has ended, the game is kept."""
        self.put_away()
        if self.autosave:
            self.autosave.close()

    def _set_aside(self) -> None:
        self.put_away()
        if self.current and self.current.history.game.is_under_way:
            self.left = self.current

    def _take_up(self, kept: Kept, *, is_watched: bool = False) -> Kept:
        self.current, history = kept, kept.history
        self.count += 1
        if history.game.may_redraw:
            from sweeper.session.fair_play import arbiter

            history.game.arbiter = arbiter
        if self.autosave:
            self.autosave.follow(kept.saved, at_random=kept.at_random)
        if self.diagnostic:
            history.note("start")
            history.note("peek")
        if is_watched and not self.autosave:
            from sweeper.storage.looks import Onlooker

            kept.onlooker = Onlooker(self.database, history)
        return kept

    def _gone_further(self, kept: Kept) -> History | None:
        """For a daily attempt: the stored one, if that has moves that this one lacks."""
        deal = kept.history.game.deal
        if not (self.autosave and deal.is_daily_attempt):
            return None
        stored = self.autosave.daily_attempt(str(deal.daily)).saved
        if stored and not _goes_on_from(kept.saved, stored):
            return stored.history.closed_if_unstarted(Spool)
        return None


def _attempt_or_practice(
    loaded: Saved, attempt: Saved | None, is_over: bool
) -> tuple[Saved, list[str]]:
    """A daily board is one attempt with one log, whatever save of it is ``loaded``."""
    if attempt and _goes_on_from(attempt, loaded):
        if _goes_on_from(loaded, attempt):
            return attempt, []
        return attempt, ["A daily board is one attempt, so it goes on from your latest move."]
    history = loaded.history
    deal = history.game.deal
    if not (attempt or is_over or history.log):  # Nobody has played anything yet.
        return loaded._replace(token=_daily_token(str(deal.daily))), []
    practice = history.on(deal._replace(retry=True), Spool)
    notice = "This is not your own attempt at that daily board, so it is only practice."
    return loaded._replace(history=practice, token=os.urandom(8).hex()), [notice]


def _goes_on_from(later: Saved, earlier: Saved) -> bool:
    from sweeper.formats.kinds.save import game_lines, goes_on_from

    return goes_on_from(later, game_lines(earlier))


def _daily_token(day: str) -> str:
    from sweeper.storage.dailies import token_for

    return token_for(day)
