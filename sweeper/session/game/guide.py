"""A guided game: a word of help at the start, after a slip, and when the player is stuck."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.coach.advice import next_move, why
from sweeper.engine.cells.grid import FLAG, label
from sweeper.engine.moves import typed
from sweeper.engine.play.turn import Turn
from sweeper.session.advice import proved
from sweeper.session.game import words
from sweeper.session.game.play import Play
from sweeper.session.games import Kept
from sweeper.session.reply import Aside, Reply, Shortcut
from sweeper.session.sitting import Sitting

_PATIENCE = 15_000  # Milliseconds with no move before a nudge, and as many again before a hint.


class GuidedPlay(Play):
    def __init__(self, sitting: Sitting, kept: Kept) -> None:
        super().__init__(sitting, kept)
        #: Since the last move. None while the player may be reading something.
        self._idle: int | None = None

    def greet(self) -> Reply:
        if not (start := self.game.closed_start):
            return super().greet()
        return Reply(
            words.GOAL,
            "This board needs no guess and has no countdown. You have three lives, and help comes "
            "when you need it.",
            Aside(f"Enter opens {label(start)}."),
            picture=self.board(),
        )

    def obey(self, line: str) -> Reply:
        was_closed, self._idle = self.game.closed_start, None
        reply = super().obey(line)
        if self.sitting.activity is not self or self.is_over or not reply.picture:
            return reply
        said = len(reply.parts)
        if turn := reply.picture.turn:
            self._idle = 0
            self._explain_slip(turn, reply)
        has_help = len(reply.parts) > said or reply.picture.spotlight or reply.picture.odds
        if was_closed and not (self.game.closed_start or has_help):
            self._idle = None
            return self._with_next_move(reply.add("Here is a first move."))
        return reply

    def conclude(self, reply: Reply) -> None:
        if self._is_won and reply.picture and reply.picture.turn:
            command, about = self._next_up
            reply.add(f"Well done! {command} {about}, and MENU has the levels.")
        super().conclude(reply)

    def shortcuts(self) -> Sequence[Shortcut]:
        command, _ = self._next_up
        next_up = [Shortcut(command, command.title(), "")] if self._is_won else []
        return [*next_up, *super().shortcuts()]

    @property
    def _next_up(self) -> tuple[str, str]:
        """Where to go after a win. A first game is basic."""
        if self.game.deal.grade == "basic":
            return "LEARN", "teaches the patterns"
        return "DAILY", "is a board for everyone"

    @property
    def _is_won(self) -> bool:
        return self.game.standing.state == "won"

    def tick(self, milliseconds: int) -> Reply | None:
        super().tick(milliseconds)  # It has no time limit, so that brings no news.
        if self._idle is None or self.pending or self.is_over:
            return None
        idle = self._idle + milliseconds
        if idle >= 2 * _PATIENCE:
            self._idle = None
            return self._with_next_move(Reply("Here is a move."))
        news = self.answer("NUDGE").after("Stuck?") if self._idle < _PATIENCE <= idle else None
        self._idle = idle
        return news

    def _explain_slip(self, turn: Turn, reply: Reply) -> None:
        """Speak up after a bomb, or a flag that nothing proves."""
        position = self.game.position()
        flags = [one.cell for one in turn.events if one.kind == "flag"]
        flags = [cell for cell in flags if position.cells[self.grid.index(cell)] == FLAG]
        unproved = next((cell for cell in flags if why(position, cell).bomb_chance != 1), None)
        if turn.blasts:
            self._with_next_move(reply.add("You never need to guess here."))
        elif unproved:
            self.history.note("assist")
            reply.add(f"But nothing proves a bomb at {label(unproved)}. UNDO takes that back.")

    def _with_next_move(self, reply: Reply) -> Reply:
        """Add the simplest move there is, and its reason with no jargon."""
        self.history.note("assist")
        found, picture = next_move(self.game.position()), reply.picture or self.board()
        reply.picture = picture._replace(spotlight=found.spotlight)
        reply.add(proved(found.proof, named=False) if found.proof else found.explanation)
        if not found.move:
            return reply
        line = typed(found.move.cell) if found.move.action == "dig" else found.move
        if self.sitting.has_mouse:
            click = "Click" if found.move.action == "dig" else "Right-click"
            return reply.add(f"{click} it, or type {line}.")
        return reply.add(f"Type {line} and Enter to {found.move.action} it.")
