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
    from sweeper.storage.database import Database
    from sweeper.storage.looks import Onlooker

#: Whether the player is a newcomer, their last level, and a few words on their unfinished game.
Past = tuple[bool, str | None, str]


class Kept:
    """A game, and what the sitting knows of it."""

    def __init__(self, history: History, token: str, *, at_random: bool = False) -> None:
        self.history = history
        self.token = token  # Its name, under which its result counts once.
        self.at_random = at_random  # Nobody could have known its board.
        self.is_guided = False
        self.is_best = False  # Its win set a best time.
        self.last_best: float | None = None  # The best time before its result.
        #: If it is not stored, this tells the history what it has shown.
        self.onlooker: Onlooker | None = None

    @property
    def saved(self) -> Saved:
        from sweeper.formats.kinds.save import Saved, fingerprint

        self.token = self.token or fingerprint(self.history)
        return Saved(self.history, self.token)


class Games:
    """These are not stored, as in a script. ``StoredGames`` has the methods that need a history."""

    are_stored = False

    def __init__(
        self,
        options: Options,
        open_database: Callable[[], Database],
        *,
        seed: int | None = None,
        at_terminal: bool = False,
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
        self.set_aside: Kept | None = None  # The last before that one that was left unfinished.
        self.count = 0  # Of the games that have been taken up.
        self.shared: list[str] = []  # The result of a daily board, to paste into a chat.
        self.race_code = ""  # The latest, likewise.
        self._open_database = open_database
        self._daily_attempts: dict[str, Kept] = {}

    @cached_property
    def database(self) -> Database:
        return self._open_database()

    def start(self, deal: Deal) -> Kept:
        has_own_seed = not (deal.retry or deal.daily or deal.origin == "file")
        at_random = self.seeds.are_random and has_own_seed
        if not (deal.retry or (deal.daily and self.at_terminal)):
            self.seeds.dealt(deal.seed)
        self._make_room()
        history = History(deal, Spool, closed=self.at_terminal)
        # What a script deals is on the player's honour.
        is_known = self.at_terminal and not at_random
        kept = Kept(history, self._token_for(deal), at_random=at_random)
        if deal.is_daily_attempt:
            self._daily_attempts[str(deal.daily)] = kept
            self._spare_from_diagnostic(history)
        return self._take_up(kept, is_known)

    def adopt(self, saved: Saved) -> tuple[Kept, list[str]]:
        """Go on with a game that was loaded or resumed. There may be notices."""
        self._make_room()
        self.seeds = Seeds(None if self.at_terminal else saved.history.game.deal.seed)
        history = saved.history.closed_if_unstarted(Spool) if self.at_terminal else saved.history
        self._spare_from_diagnostic(history)
        is_attempt = self.at_terminal and history.game.deal.is_daily_attempt
        if is_attempt and self.set_aside and self.set_aside.token == saved.token:
            self.set_aside = None  # There is only one of it.
        return self._take_up(Kept(history, saved.token), is_known=True), []

    def go_back(self, kept: Kept) -> Kept:
        """Go on with the ``current`` game after a time elsewhere, or with the one ``set_aside``."""
        if kept is self.set_aside:
            self.set_aside = None
            self._make_room()
        kept.at_random = kept.at_random and not kept.history.log
        self._spare_from_diagnostic(kept.history)
        return self._take_up(kept)

    def in_hand(self) -> list[Kept]:
        """The current game and the one set aside, if they are unfinished. The latest is first."""
        return [
            kept for kept in (self.current, self.set_aside) if kept and kept.history.game.playing
        ]

    def past(self) -> Past:
        return False, None, ""

    def latest_unfinished(self) -> tuple[Saved | None, list[str]]:
        """With any notices."""
        return None, []

    def best_games(self) -> list[tuple[str, int, float]]:
        """Each level that has a best time, with that game's number and its seconds."""
        return []

    def daily_attempt(self, day: str) -> tuple[Saved | None, bool]:
        """The player's attempt at that day's board, and whether it is over."""
        if not (kept := self._daily_attempts.get(day)):
            return None, False
        return kept.saved, kept.history.first_result is not None

    def catch_up(self) -> bool:
        """If the daily attempt has gone on in another sitting, take it up from there and say so."""
        return False

    def keep(self, *, even_if_untouched: bool = False) -> list[str]:
        """Record what the last line did. It returns notices."""
        for kept in self.set_aside, self.current:
            if kept and kept.onlooker:
                kept.onlooker.watch()
        return []

    def put_away(self) -> None:
        """Store the current game with the time on its clock, until it is taken up again."""

    def close(self) -> None:
        """However the sitting has ended, the game is kept."""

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
        words = []
        if self.shared and self.at_terminal:
            words += ["Your first attempt at the daily board, to share:", *self.shared]
        if self.race_code and self.at_terminal:
            words += ["Your last race, for a friend to run with sweeper race CODE:", self.race_code]
        return words

    def _token_for(self, deal: Deal) -> str:
        """A script's game gets no random one. It is made from its content when it is needed, so
        that the same script always writes the same save."""
        return os.urandom(8).hex() if self.at_terminal else ""

    def _make_room(self) -> None:
        self.put_away()
        if self.current and self.current.history.game.is_under_way:
            self.set_aside = self.current

    def _spare_from_diagnostic(self, history: History) -> None:
        """A diagnostic that was left on must not give away a game that the player cares about."""
        if self.at_terminal and not history.peeked:
            self.diagnostic = False

    def _take_up(self, kept: Kept, is_known: bool = False) -> Kept:
        self.current, history = kept, kept.history
        self.count += 1
        if history.game.may_redraw:
            from sweeper.session.fair_play import arbiter

            history.game.arbiter = arbiter
        self._follow(kept, is_known)
        if self.diagnostic:
            history.note("start")
            history.note("peek")
        return kept

    def _follow(self, kept: Kept, is_known: bool) -> None:
        """If the history may know its board, what it shows counts against the games there."""
        if is_known:
            from sweeper.storage.looks import Onlooker

            kept.onlooker = Onlooker(self.database, kept.history)
