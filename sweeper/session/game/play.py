"""The activity of playing one game. A new game is a new activity."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from sweeper.engine.cells.grid import COVERED, FLAG, NUMBERS, OPEN, QUESTION, Cell, Grid, label
from sweeper.engine.mouse import ClickKind, MouseAction, Place, off_board
from sweeper.engine.moves import Action, typed
from sweeper.engine.play.history import History
from sweeper.engine.play.legality import NEW_GAME_ADVICE, check_move
from sweeper.engine.play.state import GameState
from sweeper.engine.play.turn import Turn
from sweeper.session.arguments import Aim
from sweeper.session.command import Command, without_comment
from sweeper.session.game import words
from sweeper.session.game.orders import moves_for
from sweeper.session.games import Kept
from sweeper.session.reply import Aside, Block, Chip, Picture, Reply, Shortcut, Table
from sweeper.session.sitting import Activity, Gesture, Sitting
from sweeper.text import InputError, minutes, plural, quoted

if TYPE_CHECKING:
    from sweeper.engine.position import Position

_FIRST_STEPS = {
    "prompt": "D 3 4 digs row 3, column 4, and F 3 4 flags it. H is for help.",
    "mouse": "A click digs, and a right click flags. H is for help.",
    "arrows": "Enter or a click digs. Space or a right click flags.",
    "vi": "h j k l move the cursor, d digs, and f flags. ? lists the keys.",
}


class Pending:
    """What the game has asked of the player. Any other command drops it."""

    def __init__(
        self, prompt: str, action: Action | None = None, on_yes: Callable[[], Reply] | None = None
    ) -> None:
        self.prompt = prompt
        self.action = action  # It waits for a cell.
        self.on_yes = on_yes  # It waits for a yes or a no.


_PAUSED = Pending("paused> ")


class GameOnShow(Activity):
    """What playing a game and replaying one have in common: how it is shown."""

    @property
    def history(self) -> History:
        raise NotImplementedError

    @property
    def game(self) -> GameState:
        return self.history.game

    @property
    def grid(self) -> Grid:
        return self.game.grid

    @property
    def is_over(self) -> bool:
        return not self.game.playing

    def board(self, turn: Turn | None = None) -> Picture:
        game, board = self.game, self.game.board
        if game.playing:
            return Picture(game.grid, board.cells, turn=turn, start=game.closed_start)
        is_won = game.standing.state == "won"
        return Picture(game.grid, board.cells, board.layout.truth, is_won, turn=turn)

    def chips(self) -> list[Chip]:
        return words.counters(self.game) if self.game.playing else words.result(self.game)

    def progress(self) -> float | None:
        board = self.game.board
        return board.opened / max(board.opened + board.safe_left, 1) if self.game.playing else None

    def status(self) -> list[str]:
        return words.status(self.game)


class Play(GameOnShow):
    kind = "game"
    hotkeys: ClassVar = {"f2": "R"}

    def __init__(self, sitting: Sitting, kept: Kept) -> None:
        super().__init__(sitting)
        self.kept = kept
        self.pending: Pending | None = None
        self.asked: Pending | None = None  # What was pending when the current line came.
        self.nudged: Position | None = None  # Where NUDGE was last asked.
        self._is_ending_told = False
        self._is_click = False  # The next line stands for a click that the game has noted.
        if self.history.has_mouse and self.game.playing:  # It may have been left in mid-click.
            self.history.note_mouse("cancel", off_board(self.grid))
        moved = (entry.moves[-1].cell for entry in reversed(self.history.log) if entry.moves)
        self.focus = next(moved, self.game.deal.start)

    @property
    def history(self) -> History:
        return self.kept.history

    @property
    def tells_seed(self) -> bool:
        """A seed gives the layout away."""
        return not (self.sitting.moves_only and self.game.playing)

    @property
    def first_steps(self) -> str:
        """How to make a move, with the player's own keys."""
        settings = self.sitting.settings
        if not self.sitting.has_screen:
            return _FIRST_STEPS["prompt"]
        is_mouse_only = settings.keys == "prompt" and settings.has_mouse
        return _FIRST_STEPS["mouse" if is_mouse_only else settings.keys]

    # Answering.

    def greet(self) -> Reply:
        game, picture = self.game, self.board()
        reply = Reply(*words.opening(game, with_seed=self.tells_seed), picture=picture)
        if picture.caption:  # The seed and the rules are not said twice.
            reply.picture = picture._replace(caption=words.details(game))
        if self.sitting.games.count == 1:
            reply.add(self.first_steps)
        if game.standing.offer:
            reply.add(words.OFFER)
        if game.closed_start:
            reply.add(Aside(f"Enter opens {label(game.closed_start)} and starts the clock."))
        return reply

    def answer(self, line: str) -> Reply:
        was_overtaken, was_closed = self.sitting.games.catch_up(), self.game.closed_start
        self.asked, self.pending = self.pending, None
        is_click, self._is_click = self._is_click, False
        if self.buttons.is_any_down and not is_click:
            self.use_mouse("cancel", None)
        reply = super().answer(line)
        if is_click:  # If it made no move, it is kept all the same.
            self.history.note("clock")
        if self.sitting.activity is not self:
            return reply
        if self.sitting.moves_only:
            reply.error = reply.error.removesuffix(NEW_GAME_ADVICE)
        if was_overtaken:
            reply.after("Your attempt has gone on in another terminal, and is taken up.")
        was_resumed = self.asked is _PAUSED and not self.is_paused and not reply.ends_sitting
        if was_overtaken or was_resumed or was_closed != self.game.closed_start:
            reply.picture = reply.picture or self.board()
        return reply

    def obey(self, line: str) -> Reply:
        """A line that cannot be understood leaves the request for a cell standing."""
        try:
            return self._obey(without_comment(line))
        except InputError:
            self.pending = self.asked if self.asked and self.asked.action else None
            raise

    def _obey(self, text: str) -> Reply:
        if self.asked and self.asked.on_yes and text.lower() in ("y", "yes", "n", "no"):
            return self.asked.on_yes() if text[0] in "yY" else Reply("The file is left as it was.")
        if " " in text or not re.fullmatch("[A-Za-z][0-9]+", text):
            return super().obey(text)
        # `b4` names a cell as chess does. A script may mean `r5` as a new game with 5 bombs, but at
        # a terminal that would throw a game away.
        advice = "A cell is ROW COL, two numbers: D 3 4 digs row 3, column 4."
        not_a_cell = InputError(f"{quoted(text)} is not a cell. {advice}")
        if self.sitting.at_terminal:
            raise not_a_cell
        try:
            return self.run(text)
        except InputError:
            raise not_a_cell from None

    def on_enter(self) -> Reply:
        """It opens a board that waits. At a terminal, it is also the way out of a question."""
        if self.game.closed_start and not self.asked:
            return self.open_start()
        if self.asked and (
            self.asked.on_yes or (self.asked.action and not self.sitting.at_terminal)
        ):
            self.pending = self.asked
        is_lit = self.sitting.has_screen and self.picture and self.picture.spotlight
        is_redrawn = is_lit or (self.sitting.at_terminal and self.is_over)
        return Reply(picture=self.board() if is_redrawn else None)

    def prepare_for(self, command: Command) -> None:
        if command.opens_start:
            self.history.note("start")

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
        shared = self.sitting.games.shared if self.sitting.is_terse else []
        return [*shared, f"Result: {result}{reason} after {minutes(self.game.seconds)}{help_had}"]

    # Commands.

    def open_start(self) -> Reply:
        start = self.game.closed_start
        assert start
        self.history.note("start")
        opened = plural(self.game.board.opened, "cell")
        return Reply(f"Opened {label(start)}: {opened} in all.", picture=self.board())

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
        return Reply(words.GOAL, Table("", basics), Block(more))

    def rules(self) -> Reply:
        reply = Reply(words.GOAL)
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
    def prompt(self) -> str:
        return self.pending.prompt if self.pending else f"{self.history.mode}> "

    @property
    def is_clock_running(self) -> bool:
        return self.game.is_under_way and not self.is_paused

    @property
    def is_paused(self) -> bool:
        return self.pending is _PAUSED

    def cancel(self) -> bool:
        if not self.pending or self.is_paused:
            return False
        self.pending = None
        return True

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
        """These keys are promised."""
        game, picture = self.game, reply.picture
        board, standing = game.board, game.standing
        data: dict[str, Any] = {
            "ok": not reply.error,
            "message": reply.message,
            "state": standing.state,
            "reason": standing.reason,
            "width": game.grid.width,
            "height": game.grid.height,
            "bombs": board.layout.bombs,
            "seed": game.deal.seed if self.tells_seed else None,
            "rules": game.rules.name,
            "board": game.grid.rows(board.cells),
            "bombs_left": board.bombs_left,
            "lives": standing.lives,
            "detonated": board.detonated,
            "safe_digs": standing.safe_digs,
            "elapsed": game.seconds,
            "time_left": game.time_left,
            "digs_left": standing.digs_left,
            "offer": standing.offer is not None,
            "effect": picture.turn.effect if picture and picture.turn else None,
            "immunity": standing.immunity,
            "sweeps": standing.sweeps,
            "mode": self.history.mode,
            "assisted": self.history.assisted,
        }
        if self.sitting.games.diagnostic or self.is_over or (picture and picture.truth):
            data["layout"] = board.layout.rows()
        return data | reply.facts() | {"line": line}

    # Pointing at cells.

    @property
    def cell_verbs(self) -> Sequence[str]:
        return ("dig", "flag") if self.game.playing and not self.game.closed_start else ()

    def use_mouse(self, action: MouseAction, place: Place | None) -> str | None:
        is_news = place or self.pointer or action != "move"
        if self.cell_verbs and is_news:
            self.history.note_mouse(action, place or off_board(self.grid))
        return super().use_mouse(action, place)

    def line_for_click(self, cell: Cell | None, click: ClickKind) -> str | None:
        """A right press on an open cell does nothing, since it may be the start of a chord."""
        line = super().line_for_click(cell, click)
        if not self.cell_verbs:  # A click that comes just too late must not wipe the result away.
            return None if self.is_over and self.picture and self.picture.truth else line
        if cell and click == "mark" and self.game.board.cells[self.grid.index(cell)] not in COVERED:
            line = None
        if self.pending and self.pending.action in ("unflag", "unquestion", "chord"):
            self.pending = None  # A left click on a hidden cell must always do something.
        self._is_click = line is not None
        if not self._is_click:
            self.history.note("clock")
        return line

    def line_for(self, cell: Cell, gesture: Gesture) -> str | None:
        if not self.cell_verbs:
            return ""
        face = self.game.board.cells[self.grid.index(cell)]
        if gesture == "act":
            return typed(cell)
        if gesture == "chord":
            return f"C {typed(cell)}" if face in OPEN else None
        if face == FLAG:
            is_cycling = gesture == "mark" and self.sitting.settings.question_marks
            return f"{'Q' if is_cycling else 'UF'} {typed(cell)}"
        if face == QUESTION and gesture == "mark":
            return f"UQ {typed(cell)}"
        # A bare number is sent only if it would flag round itself: this gesture never digs.
        moves = moves_for(self.sitting, self.history, (None, cell, False))
        return typed(cell) if face in NUMBERS and moves[0].action == "flag" else f"F {typed(cell)}"

    def outcome_of(self, aim: Aim) -> str:
        game, cell = self.game, aim.cell
        if not cell:
            return f"row {aim.row + 1}, column ..."
        if game.closed_start:
            return "open the board" + ("" if cell == game.closed_start else f", then {label(cell)}")
        if aim.earlier:  # The moves before it may change what it does.
            return f"{len(aim.earlier) + 1} cells, ending at {label(cell)}"
        action = aim.action or (self.pending.action if self.pending else None)
        move = moves_for(self.sitting, self.history, (action, cell, False))[0]
        try:
            check_move(move, game.board, game.standing)
        except InputError:
            return f"cannot {move.action} {label(cell)}"
        return f"{move.action}{'' if move.cell == cell else ' round'} {label(cell)}"
