"""A sitting at the game: the game being played, and what the player was last asked."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Deal
from sweeper.engine.moves import Action
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.session.long_work import LongWork
from sweeper.session.options import Options
from sweeper.session.reply import Reply
from sweeper.session.seeds import Seeds
from sweeper.storage.spool import Spool
from sweeper.text import InputError

if TYPE_CHECKING:
    from sweeper.engine.position import Position
    from sweeper.formats.kinds.save import Saved
    from sweeper.storage.autosave import Autosave
    from sweeper.storage.looks import Onlooker

TYPED_FIRST_STEPS = "D 3 4 digs row 3, column 4, and F 3 4 flags it. H is for help."


class Session:
    """Call :meth:`start` or :meth:`adopt` before anything else."""

    history: History
    token: str  # The game's name, under which its result counts once.

    def __init__(
        self,
        options: Options,
        *,
        interactive: bool = False,
        diagnostic: bool = False,
        autosave: Autosave | None = None,
        seed: int | None = None,
    ) -> None:
        """``seed`` is the one that the player chose for the first game, if they did."""
        self.options = options
        self.interactive = interactive
        self.diagnostic = diagnostic  # Shown after every move.
        self.autosave = autosave
        self.moves_only = False  # Refuse every command that is not marked as honest.
        self.choosing = False  # The level menu is waiting for an answer.
        self.offered = "easy"  # The level that Enter chooses there.
        self.newcomer = False  # Nothing is on record, so the menu points to the course.
        self.next_program: str | None = None  # A subcommand that was chosen at the menu.
        self.paused = False
        self.question: Action | None = None  # The action that is waiting for a cell.
        self.confirm: Callable[[], Reply] | None = None  # What a yes would do.
        self.focus: Cell | None = None  # Where the player last acted or looked.
        self.seeds = Seeds(seed if interactive else seed or 0)
        self.first_steps = TYPED_FIRST_STEPS  # How to make a move, with the front end's own keys.
        #: The last game that was left unfinished, and its token.
        self._left: tuple[History, str] | None = None
        #: In a sitting that stores nothing, they tell the history what its games have shown.
        self._onlookers: list[Onlooker] = []
        self.nudged: Position | None = None  # Where NUDGE was last asked.
        self.best = False  # This game's win set a best time.
        self.work = LongWork()
        self.shared: list[str] = []  # The result of a daily board, to paste into a chat.
        self.terse = False  # Replies are not shown, so skip the costly comments at a game's end.

    @property
    def game(self) -> GameState:
        return self.history.game

    @property
    def saved(self) -> Saved:
        from sweeper.formats.kinds.save import Saved, fingerprint

        self.token = self.token or fingerprint(self.history)
        return Saved(self.history, self.token)

    @property
    def unfinished(self) -> bool:
        """Whether there is a game with moves in it that could go on."""
        return hasattr(self, "history") and self.game.is_under_way

    @property
    def tells_seed(self) -> bool:
        """A seed gives the layout away."""
        return not (self.moves_only and self.game.playing)

    def offer_level(self, preferred: str | None) -> list[str]:
        """Have the menu offer ``preferred``, or else the last level played. It returns notices."""
        if self.autosave:
            from sweeper.storage.games import last_level
            from sweeper.storage.journals import gather
            from sweeper.storage.practice import is_newcomer

            try:
                gather(self.autosave.database)
                self.newcomer = is_newcomer(self.autosave.database)
                preferred = preferred or last_level(self.autosave.database)
            except InputError as error:
                return [str(error)]
        self.offered = preferred or self.offered
        return []

    def start(self, deal: Deal) -> None:
        # A script's game gets no random name. `saved` makes one from its content instead, so that
        # the same script always writes the same save.
        token = os.urandom(8).hex() if self.interactive else ""
        if deal.is_daily_attempt and self.interactive:
            from sweeper.storage.dailies import token_for

            token = token_for(str(deal.daily))  # So the day has one result.
        has_own_seed = not (deal.retry or deal.daily or deal.origin == "file")
        at_random = self.seeds.are_random and has_own_seed
        self._leave_game()
        self._take_up(History(deal, Spool, closed=self.interactive), token, at_random=at_random)
        if not deal.retry:
            self.seeds.dealt(deal.seed)
        if self.interactive and not at_random:  # What a script deals is on the player's honour.
            self._watch_if_not_stored()

    def adopt(self, saved: Saved) -> list[str]:
        """Go on with a game that was loaded or resumed. It returns notices."""
        notices: list[str] = []
        deal = saved.history.game.deal
        self._leave_game()
        if self.autosave and deal.is_daily_attempt:
            from sweeper.session.daily import attempt_or_practice

            attempt = self.autosave.daily_attempt(str(deal.daily))
            saved, notices = attempt_or_practice(saved, attempt)
        self._resume(saved)
        self.seeds = Seeds(None if self.interactive else deal.seed)
        self._watch_if_not_stored()
        return notices

    @property
    def can_go_back(self) -> bool:
        return self._left is not None

    def go_back(self) -> bool:
        """Go on with the last game that was left unfinished. False if there is none."""
        if not self._left:
            return False
        from sweeper.formats.kinds.save import Saved

        left, self._left = Saved(*self._left), None
        self._leave_game()
        self._resume(self._gone_further(left) or left)
        return True

    def catch_up(self) -> bool:
        """If the daily attempt has gone on in another sitting, take it up from there and say so."""
        if not (self.autosave and self.autosave.may_be_overtaken):
            return False
        if further := self._gone_further(self.saved):
            elapsed = self.game.elapsed
            self.autosave.abandon()
            self._resume(further)
            self.history.advance(max(0, elapsed - self.game.elapsed))
        self.autosave.claim()
        return further is not None

    def keep(self) -> list[str]:
        """Store what the last line did. It returns notices."""
        for onlooker in self._onlookers:
            onlooker.watch()
        if not self.autosave:
            return []
        self.best |= self.autosave.keep()
        return self.autosave.notices()

    def put_away(self) -> None:
        """Store the game with the time on its clock. Nothing more is stored until the next."""
        if self.autosave and hasattr(self, "history"):
            self.catch_up()
            self.history.note("clock")
            self.autosave.leave()

    def _gone_further(self, saved: Saved) -> Saved | None:
        """For a daily attempt: the stored one, if that has moves that this one lacks."""
        deal = saved.history.game.deal
        if not (self.autosave and deal.is_daily_attempt):
            return None
        from sweeper.formats.kinds.save import game_lines, goes_on_from

        stored = self.autosave.daily_attempt(str(deal.daily)).saved
        return stored if stored and not goes_on_from(saved, game_lines(stored)) else None

    def _watch_if_not_stored(self) -> None:
        if not self.autosave:
            from sweeper.storage.database import Database
            from sweeper.storage.looks import Onlooker

            left = self._left[0] if self._left else None
            self._onlookers = [one for one in self._onlookers if one.history is left]
            self._onlookers.append(Onlooker(Database(), self.history))

    def _leave_game(self) -> None:
        self.put_away()
        if self.unfinished:
            self._left = self.history, self.token

    def _resume(self, saved: Saved) -> None:
        history = saved.history.closed_if_unstarted(Spool) if self.interactive else saved.history
        self._take_up(history, saved.token, at_random=False)
        self.focus = next(
            (entry.moves[-1].cell for entry in reversed(history.log) if entry.moves),
            self.focus,
        )

    def _take_up(self, history: History, token: str, *, at_random: bool) -> None:
        self.best = False
        self.history, self.token = history, token
        self.focus = history.game.deal.start
        if history.game.may_redraw:
            from sweeper.session.fair_play import arbiter

            history.game.arbiter = arbiter
        self.choosing = False
        if self.autosave:
            self.autosave.follow(self.saved, at_random=at_random)
        if self.diagnostic:
            history.note("start")
            history.note("peek")
