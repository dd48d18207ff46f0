"""The log of a game. Playing it through from the deal gives the game back (event sourcing)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from sweeper.engine.cells.bitboard import Patch, apply_patches
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Deal
from sweeper.engine.mouse import MouseAction, MouseEvent, Place
from sweeper.engine.moves import IllegalMoveError, Move
from sweeper.engine.play.state import GameState
from sweeper.engine.play.turn import Blast, Draws, Snapshot, Standing, State, Turn
from sweeper.engine.position import Position
from sweeper.engine.rules import EffectName

T = TypeVar("T")

Mode = Literal["dig", "flag", "question"]
#: What the log holds besides moves and their undoing.
Note = Literal[
    "start",  # The start cell was opened, and the clock began.
    "end",
    "mode",
    "pause",
    "assist",  # The player had help.
    "peek",  # The player saw the layout.
    "seen",  # The player was shown more of this board outside this game.
    "clock",  # Only time passed, in which the mouse may have moved or clicked in vain.
]
Verb = Literal["play", "effect", "yes", "no", "undo", "redo", Note]

_NEXT_MODE: dict[Mode, Mode] = {"dig": "flag", "flag": "question", "question": "dig"}
_NO_DRAWS = Draws()
_MOST_EVENTS = 1000  # Of the mouse, in one entry.


class Stack(Protocol[T]):
    """What a history needs of a list. A caller may bring one that does not live in memory."""

    def append(self, item: T, /) -> None: ...
    def pop(self) -> T: ...
    def clear(self) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...
    def __reversed__(self) -> Iterator[T]: ...


class Entry(NamedTuple):
    """One line of the log."""

    time: int  # Milliseconds on the game's clock.
    verb: Verb
    moves: Sequence[Move] = ()
    effect: EffectName | None = None
    draws: Draws = _NO_DRAWS
    #: What the mouse did since the entry before. If the last event is a click, it made the moves.
    mouse: Sequence[MouseEvent] = ()


#: One step of undo or redo: a line's patches, its detonations, and the standing to restore.
_UndoStep = tuple[list[Patch], list[Blast], Snapshot]


class History:
    """A game with all that happened in it. The log only grows: an undo is an entry too."""

    def __init__(
        self, deal: Deal, stack: Callable[[], Stack[Any]] = list, *, closed: bool = False
    ) -> None:
        self.game = GameState(deal, closed=closed)
        self.log: Stack[Entry] = stack()
        self.mode: Mode = "dig"
        self._helped = deal.retry
        self.peeked = False  # Whether the player has been shown the layout.
        self.paused = False  # Whether the game has ever been paused.
        #: How the game first ended, which no undo changes.
        self.first_result: State | None = None if self.game.playing else self.game.standing.state
        self.has_mouse = False  # Whether the log has any event of the mouse.
        self._mouse: list[MouseEvent] = []  # Those for the next entry.
        self._entries_to_result: int | None = None
        self._done: Stack[_UndoStep] = stack()
        self._undone: Stack[_UndoStep] = stack()

    @property
    def assisted(self) -> bool:
        return self._helped or self.game.flags_failed

    def copy(self) -> History:
        """Entries and steps never change, so the two share them."""
        twin = object.__new__(History)
        vars(twin).update(vars(self), game=self.game.copy(), log=list(self.log))
        vars(twin).update(_done=list(self._done), _undone=list(self._undone), _mouse=self._mouse[:])
        return twin

    def on(self, deal: Deal, stack: Callable[[], Stack[Any]], *, closed: bool = False) -> History:
        """The same log, played through on a deal of the same board."""
        again = History(deal, stack, closed=closed)
        for entry in self.log:
            again.replay(entry)
        return again

    def closed_if_unstarted(self, stack: Callable[[], Stack[Any]]) -> History:
        """The game as a terminal has it: until the clock runs, its start is not open."""
        game = self.game
        is_open_early = game.deal.start and not (game.started or game.closed_start)
        if is_open_early and game.standing.state != "ended":
            return self.on(game.deal, stack, closed=True)
        return self

    def advance(self, milliseconds: int) -> bool:
        """Move the clock on, and say whether time ran out."""
        playing = self.game.playing
        self.game.advance(milliseconds)
        timed_out = playing and not self.game.playing
        if timed_out:
            self._record("clock")
        return timed_out

    def note_mouse(self, action: MouseAction, place: Place) -> None:
        """It goes into the next entry. After a click, :meth:`play` its moves or note ``clock``."""
        if len(self._mouse) >= _MOST_EVENTS:
            self._record("clock")
        if action != "move" or self.game.started:
            self._mouse.append((self.game.elapsed, action, *place))

    def play(
        self, moves: Iterable[Move], draws: Draws | None = None, *, until_offer: bool = False
    ) -> Turn:
        before = self.game.standing.snapshot()
        turn = self.game.play(moves, draws, until_offer=until_offer)
        if made := turn.moves:
            self._push((turn.patches, turn.blasts, before))
            self._record("play", made, None, turn.draws)
        return turn

    def try_effect(self, effect: EffectName, draws: Draws | None = None) -> Turn:
        before = self.game.standing.snapshot()
        turn = self.game.try_effect(effect, draws)
        self._helped = True
        self._push((turn.patches, [], before))
        self._record("effect", (), effect, turn.draws)
        return turn

    def answer(self, take: bool, draws: Draws | None = None) -> Turn:
        turn = self.game.answer(take, draws)
        if take:  # Merge the effect into the last step, so that one undo takes back both.
            patches, blasts, before = self._done.pop()
            self._push((patches + turn.patches, blasts, before))
        self._record("yes" if take else "no", draws=turn.draws)
        return turn

    def undo(self) -> Turn:
        return self._undo_or_redo("undo", self._done, self._undone)

    def redo(self) -> Turn:
        return self._undo_or_redo("redo", self._undone, self._done)

    def note(self, verb: Note) -> None:
        """Log something that is not a move, unless it would change nothing."""
        if self._is_news(verb):
            self._apply_note(verb)

    def _is_news(self, verb: Note) -> bool:
        match verb:
            case "start":
                return self.game.closed_start is not None
            case "clock":
                logged = next((entry.time for entry in reversed(self.log)), 0)
                return self.game.elapsed != logged or bool(self._mouse)
            case "assist":
                return self.game.playing and not self.assisted
            case "seen":
                return not self.assisted
            case "peek":
                return not self.peeked
        return True

    def _apply_note(self, verb: Note) -> None:
        game = self.game
        match verb:
            case "start":
                game.start()
            case "end":
                game.end()
            case "mode":
                self.mode = _NEXT_MODE[self.mode]
            case "pause":
                self.paused = True
            case "assist" | "seen":
                self._helped = True
            case "peek":
                self.peeked = self._helped = game.fixed = game.layout_shown = True
        self._record(verb)

    def replay(self, entry: Entry) -> Turn:
        """Do again what ``entry`` records, or raise IllegalMoveError if it cannot have happened."""
        if entry.time < self.game.elapsed:
            raise IllegalMoveError("Its time is earlier than that of the move before.")
        self._mouse = list(entry.mouse)
        timed_out = self.advance(entry.time - self.game.elapsed)
        if entry.time != self.game.elapsed:
            raise IllegalMoveError("The clock cannot have shown its time.")
        turn = Turn()
        match entry.verb:
            case "play":
                turn = self.play(entry.moves, entry.draws)
            case "effect":
                assert entry.effect
                turn = self.try_effect(entry.effect, entry.draws)
            case "yes" | "no":
                turn = self.answer(entry.verb == "yes", entry.draws)
            case "undo":
                turn = self.undo()
            case "redo":
                turn = self.redo()
            case "clock" if timed_out:
                pass  # The time-out has logged this very entry.
            case other:
                self._apply_note(other)
        if turn.refusal:
            raise turn.refusal
        if turn.draws != entry.draws or len(turn.moves) != len(entry.moves):
            raise IllegalMoveError("Its outcome does not fit the board.")
        return turn

    def until_first_result(self) -> History:
        """The game as it first ended, before any undo took that back."""
        if len(self.log) == self._entries_to_result:
            return self
        again = History(self.game.deal)
        for entry in self.log:
            # What was seen during a game may come to light only as it ends.
            if again.first_result and entry.verb != "seen":
                break
            again.replay(entry)
        return again

    def detonations(self, most: int) -> list[tuple[Cell, Position]]:
        """The last bombs set off, oldest first, each with the position before its move."""
        game = self.game
        grid, cells = game.grid, bytearray(game.board.cells)
        found: list[tuple[Cell, Position]] = []
        steps, wanted = reversed(self._done), min(most, game.board.detonated)
        while len(found) < wanted:
            patches, blasts, _ = next(steps)
            end = len(patches)
            for cell, start in blasts[::-1][: wanted - len(found)]:
                apply_patches(cells, patches[start:end])
                end = start
                before = Position(grid, game.board.layout.bombs, bytes(cells))
                found.append((cell, before))
            apply_patches(cells, patches[:end])
        return found[::-1]

    def _push(self, step: _UndoStep) -> None:
        self._done.append(step)
        self._undone.clear()

    def _undo_or_redo(
        self, verb: Literal["undo", "redo"], source: Stack[_UndoStep], target: Stack[_UndoStep]
    ) -> Turn:
        """Undo or redo the top step of ``source``, and move it to ``target``."""
        game = self.game
        if game.standing.reason == "time":
            raise IllegalMoveError(
                "Time ran out, and that cannot be taken back. R starts a new game."
            )
        if game.standing.state == "ended":
            raise IllegalMoveError("The game was ended. R starts a new one.")
        if not source:
            raise IllegalMoveError(f"There is nothing to {verb}.")
        patches, blasts, snapshot = next(reversed(source))
        standing = Standing.restored(snapshot)
        if standing.deadline is not None and standing.deadline <= game.elapsed:
            raise IllegalMoveError(f"That {verb} would leave no time on the clock.")
        if game.may_redraw:
            game.board.remember_shown()
        source.pop()
        target.append((patches, blasts, game.standing.snapshot()))
        game.standing = standing
        game.board.toggle(reversed(patches) if verb == "undo" else patches)
        self._helped = True
        self._record(verb)
        turn = Turn()
        turn.patches = patches
        return turn

    def _record(
        self,
        verb: Verb,
        moves: Sequence[Move] = (),
        effect: EffectName | None = None,
        draws: Draws = _NO_DRAWS,
    ) -> None:
        self.log.append(Entry(self.game.elapsed, verb, moves, effect, draws, tuple(self._mouse)))
        if self._mouse:
            self.has_mouse, self._mouse = True, []
        if not self.first_result and not self.game.playing:
            self.first_result, self._entries_to_result = self.game.standing.state, len(self.log)
