"""The activity of playing one game. A new game is a new activity."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from sweeper.engine.cells.grid import label
from sweeper.engine.play.history import History
from sweeper.engine.play.legality import NEW_GAME_ADVICE
from sweeper.engine.play.turn import Turn
from sweeper.session.game import words
from sweeper.session.game.playing import Pending, Playing, game_json
from sweeper.session.games import Kept
from sweeper.session.reply import Aside, Block, Chip, Picture, Reply, Shortcut, Table
from sweeper.session.sitting import Sitting
from sweeper.text import minutes, percent_done

if TYPE_CHECKING:
    from sweeper.engine.position import Position

_PAUSED = Pending("paused> ")


class Play(Playing):
    kind = "game"
    hotkeys: ClassVar = {"f2": "R"}

    def __init__(self, sitting: Sitting, kept: Kept) -> None:
        self.kept = kept
        super().__init__(sitting)
        self.nudged: Position | None = None  # Where NUDGE was last asked.
        self._is_ending_told = False

    @property
    def history(self) -> History:
        return self.kept.history

    @property
    def tells_seed(self) -> bool:
        """A seed gives the layout away."""
        return not (self.sitting.moves_only and self.game.playing)

    # Answering.

    def greet(self) -> Reply:
        game, picture = self.game, self.board()
        reply = Reply(*words.opening(game, with_seed=self.tells_seed), picture=picture)
        if picture.caption:  # The seed and the rules are not said twice.
            reply.picture = picture._replace(caption=words.details(game))
        reply.add(*(about := self.about_grid))
        if self.sitting.games.count == 1:  # A screen has no room for both.
            reply.add(Aside(self.first_steps) if about else self.first_steps)
        if game.standing.offer:
            reply.add(words.OFFER)
        if game.closed_start:
            reply.add(Aside(f"Enter opens {label(game.closed_start)} and starts the clock."))
        return reply

    def answer(self, line: str) -> Reply:
        was_overtaken = self.sitting.games.catch_up()
        reply = super().answer(line)
        if self.sitting.activity is not self:
            return reply
        if self.sitting.moves_only:
            reply.error = reply.error.removesuffix(NEW_GAME_ADVICE)
        if was_overtaken:
            reply.after("Your attempt has gone on in another terminal, and is taken up.")
        was_resumed = self.asked is _PAUSED and not self.is_paused and not reply.ends_sitting
        if was_overtaken or was_resumed:
            reply.picture = reply.picture or self.board()
        return reply

    def tick(self, milliseconds: int) -> Reply | None:
        """There is a reply only if time ran out."""
        board = self.game.board
        # By the rules of the mouse, flags before the first dig do not start the clock.
        is_before_dig = self.history.has_mouse and not (board.opened or board.detonated)
        if self.is_paused or is_before_dig or not self.history.advance(milliseconds):
            return None
        self.pending = None
        return Reply()

    def conclude(self, reply: Reply) -> None:
        """Autosave, and announce an end."""
        games, had_best = self.sitting.games, self.kept.is_best
        notices = games.keep()  # First, since the history may know of help that the game does not.
        has_ended = self.is_over and not self._is_ending_told
        self._is_ending_told = self.is_over
        if has_ended:
            reply.picture = reply.picture or self.board()
            reply.add(Aside(words.outcome(self.game)))
            if not self.sitting.is_terse:
                self._look_back(reply)
            if games.note_daily_result(self.history):
                shared = games.shared
                reply.facts = lambda: {"share": "\n".join(shared)}
                is_in_last_words = reply.ends_sitting and self.sitting.at_terminal
                if not is_in_last_words:
                    reply.add(*map(Block, shared))
        if has_ended and (best := self._best_chip()) and not had_best:
            reply.add(
                Aside(f"{best.text[0].upper()}{best.text[1:]}{'.' if self.kept.last_best else ''}")
            )
        reply.add(*notices)
        if has_ended and not (reply.ends_sitting or self.sitting.moves_only):
            next_steps = "R starts a new game, RETRY plays this board again, and REVIEW looks back."
            reply.add(Aside(next_steps))

    def _look_back(self, reply: Reply) -> None:
        """Say whether each bomb was avoidable, and give a win's figures."""
        game = self.game
        if game.board.detonated:
            from sweeper.session.game.hindsight import on_detonations

            reply.add(*on_detonations(self.history))
        if game.deal.is_fair_or_cruel:
            reply.add(*words.interventions(game))
        if game.standing.state == "won" and game.started:
            reply.add(Aside(f"Time {', '.join(words.time_and_speed(game))}."))
            reply.add(words.efficiency(self.history))

    def leave(self) -> list[str]:
        if self.sitting.games.current is self.kept:  # Otherwise the next game has seen to that.
            self.sitting.games.put_away()
        return []

    def last_words(self) -> list[str]:
        """A script is told the result."""
        if self.sitting.at_terminal:
            return []
        standing = self.game.standing
        result = "unfinished" if self.game.playing else standing.state
        reason = f" ({standing.reason})" if standing.reason else ""
        help_had = ", assisted" if self.history.assisted else ""
        outcome = f"Result: {result}{reason} after {minutes(self.game.seconds)}{help_had}"
        if self.sitting.moves_only:  # It is being marked.
            outcome += f", {percent_done(self.game.board.share_cleared)} cleared"
        shared = self.sitting.games.shared if self.sitting.is_terse else []
        return [*shared, outcome]

    # Commands.

    def help(self) -> Reply:
        """All that a first game needs. It fits under an expert board at 80x24."""
        basics = [
            ("D 3 4", "dig row 3, column 4"),
            ("F 3 4", "flag a bomb"),
            ("HINT", "the next move"),
            ("UNDO", "take it back"),
            ("R", "a new game"),
            ("QUIT", "leave"),
        ]
        more = "HELP ALL lists everything, and HELP EFFECTS the mystery effects."
        if self.sitting.has_screen:
            switch = "off" if self.sitting.settings.has_mouse else "on"
            more = f"MENU goes home. MOUSE turns the mouse {switch}. HELP ALL lists everything."
        elif self.sitting.at_terminal:
            more = "MENU goes home. HELP ALL lists everything."
        return Reply(words.goal(self.grid.topology), Table("", basics), Block(more))

    def rules(self) -> Reply:
        reply = Reply(words.goal(self.grid.topology))
        if self.grid.topology.wrap:
            reply.add("SCROLL ROW COL slides that cell to the middle.")
        if self.game.rules.flag_win:
            reply.add("Flagging every bomb, and nothing else, wins too.")
        return reply.add("This game:", *words.opening(self.game, with_seed=self.tells_seed))

    def pause(self) -> Reply:
        if self.is_over:
            return Reply("The game is over, so the clock has stopped already.")
        self.pending, self.picture = _PAUSED, None
        self.history.note("pause")
        way_on = "Enter, or any move," if self.sitting.at_terminal else "The next line"
        return Reply(f"Paused. {way_on} goes on.")

    def wait(self, seconds: int) -> Reply:
        if not self.game.is_under_way:
            return Reply("The clock is not running.")
        self.history.advance(1000 * seconds)
        if self.sitting.games.are_stored:
            self.history.note("clock")
        return Reply(f"The clock now shows {minutes(self.game.seconds)}.")

    def end(self) -> Reply:
        if self.game.playing:
            self.history.note("end")
        return self.quit()

    def diagnostic(self, switch: str) -> Reply:
        if switch:
            self.sitting.games.diagnostic = switch == "on"
        if switch == "off":
            return Reply("The diagnostic is off.", picture=self.board())
        lead = "The diagnostic is on." if switch else "This is the diagnostic."
        return Reply(lead, *self.peek(), picture=self._with_diagnostic(self.board()))

    def peek(self) -> list[str]:
        """Note that the player is shown the layout. It returns any notice of what that changes."""
        was_redrawing = self.game.may_redraw
        self.history.note("peek")
        return ["Now that the layout is shown, no bomb will move."] if was_redrawing else []

    # What is shown.

    @property
    def is_clock_running(self) -> bool:
        return self.game.is_under_way and not self.is_paused

    @property
    def is_paused(self) -> bool:
        return self.pending is _PAUSED

    def board(self, turn: Turn | None = None) -> Picture:
        picture = super().board(turn)
        return self._with_diagnostic(picture) if self.sitting.games.diagnostic else picture

    def _with_diagnostic(self, picture: Picture) -> Picture:
        caption = " ".join([*words.opening(self.game), words.details(self.game)])
        return picture._replace(truth=self.game.board.layout.truth, caption=caption)

    def chips(self) -> list[Chip]:
        chips = super().chips()
        if self.is_paused:
            chips.append(Chip("paused", "alert"))
        if self.is_over and (best := self._best_chip()):
            chips.insert(2, best)
        return chips

    def _best_chip(self) -> Chip | None:
        last = self.kept.last_best
        if not self.kept.is_best:
            return None if last is None else Chip(f"best {last:.2f} s")
        if last is None:
            return Chip("New best time!", "alert")
        return Chip(f"New best time! Was {last:.2f} s", "alert", short=f"Best! Was {last:.2f} s")

    def shortcuts(self) -> Sequence[Shortcut]:
        game, new_game = self.game, Shortcut("R", "New game")
        back = [Shortcut("BACK", "Back")] if self.game_to_resume else []
        ways_out = [*back, Shortcut("MENU", "Menu"), Shortcut("QUIT", "Quit")]
        if game.standing.offer or (self.pending and self.pending.on_yes):
            return [Shortcut("Y", "Yes"), Shortcut("N", "No"), new_game, *ways_out]
        if game.closed_start:
            opener = Shortcut("", "Start", "opens the marked cell, and starts the clock")
            return [opener, new_game, *ways_out]
        if game.playing:
            helpers = [Shortcut("M", f"Mode: {self.history.mode}"), Shortcut("HINT", "Hint")]
            if self.has_just_detonated:
                helpers.append(Shortcut("DRILL", "Drill", "practises that, but counts as help"))
            return [*helpers, new_game, *ways_out]
        lessons = [Shortcut("WHY", "Why", "explains")] if game.standing.reason == "bomb" else []
        if game.board.detonated:
            lessons.append(Shortcut("DRILL", "Drill", "practises it"))
        again = [Shortcut("R", "New game", "new game"), Shortcut("RETRY", "Retry", "")]
        ways_out = [*back, Shortcut("MENU", "Menu", ""), Shortcut("QUIT", "Quit", "")]
        return [*lessons, *again, Shortcut("REVIEW", "Review", ""), *ways_out]

    @property
    def game_to_resume(self) -> Kept | None:
        return self.sitting.games.set_aside

    @property
    def has_just_detonated(self) -> bool:
        return bool(self.picture and self.picture.turn and self.picture.turn.blasts)

    def as_json(self, reply: Reply, line: int) -> dict[str, Any]:
        has_peeked = bool(reply.picture and reply.picture.truth)
        shows_layout = self.sitting.games.diagnostic or self.is_over or has_peeked
        data = game_json(self.history, reply, tells_seed=self.tells_seed, shows_layout=shows_layout)
        return data | {"line": line}
