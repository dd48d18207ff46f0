"""A game in progress: moves go in, turns come out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from sweeper.engine import rng
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import (
    BOMB,
    COVERED,
    DETONATED,
    DIGGABLE,
    FLAG,
    HIDDEN,
    QUESTION,
    Cell,
)
from sweeper.engine.cells.layout import Deal, Layout
from sweeper.engine.moves import IllegalMoveError, Move
from sweeper.engine.play.effects import EFFECTS, Context, draw_offer
from sweeper.engine.play.legality import check_move, check_playing
from sweeper.engine.play.turn import Draws, Event, Reason, Standing, State, Turn
from sweeper.engine.position import Allowed, Position
from sweeper.engine.rules import EffectName, FirstDig, time_allowed

_LONG_TURN = 1000  # After each so many moves, a turn is condensed to save memory.
_MARKS = {"flag": FLAG, "unflag": HIDDEN, "question": QUESTION, "unquestion": HIDDEN}

#: A layout to change to; None to leave it; or "unjudged" where the solver's bound was met.
Ruling = Layout | Literal["unjudged"] | None
#: In fair or cruel play, it rules on a dig. That takes the solver, so it comes from a higher layer.
#: It is given what the player had seen when they chose the dig; all that they have been shown,
#: which a new layout must fit; the cell; whether that is a bomb as things lie; and random numbers.
Arbiter = Callable[[Position, Position, Cell, bool, rng.Roll], Ruling]


class GameState:
    """Applies the rules.

    A method that involves chance draws from the seed. To replay a logged turn, give it that
    turn's ``draws``, and it repeats those instead.
    """

    def __init__(self, deal: Deal, *, closed: bool = False) -> None:
        """With ``closed``, the deal's start cell waits for :meth:`start`."""
        self.deal = deal
        self.rules = deal.rules
        self.board = LiveBoard(deal.layout)
        self.grid = deal.layout.grid
        allowed = time_allowed(deal.rules, deal.layout.bombs)
        self.standing = Standing(deal.rules.lives, 1000 * allowed if allowed else None)
        self.started = False  # The clock has been set going.
        self.elapsed = 0  # Milliseconds.
        #: The layout is final. This is set once the player has learnt anything about it, so that
        #: the first dig cannot move a bomb that they know of.
        self.fixed = deal.origin != "seed"
        #: Called after each move, with how a dig was protected before it, and what came of it.
        self.on_move: Callable[[FirstDig, list[Event]], None] | None = None
        #: For fair and cruel play. Once the whole layout has been shown, no bomb is redrawn.
        self.arbiter: Arbiter | None = None
        self.layout_shown = False
        self.redrawn: list[Cell] = []  # The digs for which bombs moved.
        #: A full set of flags has failed to win, which tells the player that one was wrong.
        self.flags_failed = False
        #: The start cell, for as long as it is closed.
        self.closed_start = deal.start
        if not closed:
            self._open_start()

    def start(self) -> None:
        """Open the start cell, and set the clock going without a move."""
        self.started = True
        self._open_start()

    def _open_start(self) -> None:
        if self.closed_start:
            self.fixed = True
            self.board.open(self.grid.index(self.closed_start), self.rules.flood)
            self.board.take_patches()
            self.closed_start = None
            self._settle()

    def copy(self) -> GameState:
        twin = object.__new__(GameState)
        vars(twin).update(vars(self), board=self.board.copy(), redrawn=self.redrawn[:])
        twin.standing = Standing.restored(self.standing.snapshot())
        return twin

    @property
    def playing(self) -> bool:
        return self.standing.state == "playing"

    @property
    def is_under_way(self) -> bool:
        return self.started and self.playing

    @property
    def seconds(self) -> int:
        return self.elapsed // 1000

    @property
    def time_left(self) -> int | None:
        deadline = self.standing.deadline
        return None if deadline is None else deadline // 1000 - self.seconds

    @property
    def protection(self) -> FirstDig:
        """How a dig made now would be protected."""
        full = self.board.layout.bombs == self.grid.area
        return "any" if self.fixed or full else self.rules.first_dig

    @property
    def may_redraw(self) -> bool:
        return self.deal.is_fair_or_cruel and not self.layout_shown

    def position(self) -> Position:
        """What the player sees now."""
        grid, board, standing = self.grid, self.board, self.standing
        allowed = Allowed(self.playing, dig=standing.digs_left != 0, sweep=standing.sweeps > 0)
        cells = bytes(board.cells)
        return Position(grid, board.layout.bombs, cells, self.protection, allowed)

    def advance(self, milliseconds: int) -> None:
        """Move a running clock on. It may lose the game."""
        if self.is_under_way:
            self.elapsed += milliseconds
            deadline = self.standing.deadline
            if deadline is not None and self.elapsed >= deadline:
                self.elapsed = deadline
                self._finish("lost", "time")

    def play(
        self, moves: Iterable[Move], draws: Draws | None = None, *, until_offer: bool = False
    ) -> Turn:
        """Play one line's moves in order, up to a refusal or the end of the game.

        With ``until_offer``, each dig may bring an offer, which ends the line.
        """
        turn = Turn(draws)
        board, standing = self.board, self.standing
        detonated, flags_had_failed = board.detonated, self.flags_failed
        until_offer = until_offer and self.rules.effects != "off"
        dug = False
        for count, move in enumerate(moves):
            try:
                index = check_move(move, board, standing)
            except IllegalMoveError as error:
                turn.refusal = error
                break
            if not count:
                self._begin(turn)
            elif not count % _LONG_TURN:
                turn.condense()
            turn.moves.append(move)
            if self.on_move:
                protection, events = self.protection, len(turn.events)
                self._make(move, index, turn)
                self.on_move(protection, turn.events[events:])
            else:
                self._make(move, index, turn)
            digs = move.action in ("dig", "chord")
            if digs:
                dug, standing.immunity = True, False
            if standing.state != "playing" or (until_offer and digs and self._draw_offer(turn)):
                break
        if dug and self.playing and board.detonated == detonated:
            standing.offer = offer = self._draw_offer(turn)
            turn.draws = turn.draws._replace(offer=offer)
            if offer and self.rules.effects == "accept":
                self._apply(offer, self.standing.last_dug, turn)
        turn.flags_failed = self.flags_failed and not flags_had_failed
        return self._close(turn)

    def answer(self, take: bool, draws: Draws | None = None) -> Turn:
        """Take or decline the effect on offer."""
        offer = self.standing.offer
        if offer is None:
            raise IllegalMoveError("No mystery effect is on offer.")
        turn = Turn(draws)
        self.standing.offer = None
        if take:
            self._apply(offer, self.standing.last_dug, turn)
        return self._close(turn)

    def try_effect(self, effect: EffectName, draws: Draws | None = None) -> Turn:
        """Apply an effect by name. This is a move."""
        check_playing(self.standing)
        turn = Turn(draws)
        self._begin(turn)
        self.standing.trials += 1
        # An offered effect is seeded by the index dug. No cell was dug here, so the key is a
        # number above every index.
        self._apply(effect, self.grid.size + self.standing.trials, turn)
        return self._close(turn)

    def end(self) -> None:
        check_playing(self.standing)
        self._finish("ended", None)

    def _begin(self, turn: Turn) -> None:
        self.started = True
        if self.standing.offer:
            self.standing.offer = None
            turn.declined = True

    def _close(self, turn: Turn) -> Turn:
        turn.patches = self.board.take_patches()
        return turn

    def _make(self, move: Move, index: Index, turn: Turn) -> None:
        if move.action == "dig":
            self._dig(index, move.cell, turn)
        elif move.action == "chord":
            self._chord(index, turn)
        elif move.action == "sweep":
            self._sweep(index, turn)
        else:
            self.board.put(index, _MARKS[move.action])
            turn.events.append(Event(move.action, move.cell))
            self._settle()

    def _dig(self, index: Index, cell: Cell, turn: Turn, seen: Position | None = None) -> None:
        """A chord gives the position ``seen`` before it, on which all its digs were chosen."""
        board, standing = self.board, self.standing
        is_protected = not self.fixed and self.protection != "any"
        if not self.fixed:
            self._make_room(cell, turn)
        if self.may_redraw and not is_protected:
            self._redraw(cell, turn, seen)
        standing.last_dug = index
        if standing.digs_left:
            standing.digs_left -= 1
        if board.layout.truth[index] != BOMB:
            standing.safe_digs += 1
            turn.events.append(Event("dug", cell, board.open(index, self.rules.flood)))
        elif standing.immunity:
            board.put(index, BOMB)
            turn.events.append(Event("shielded", cell))
        else:
            turn.blasts.append((cell, len(board.patches)))
            board.put(index, DETONATED)
            standing.lives -= 1
            turn.events.append(Event("detonated", cell))
        self._settle()

    def _redraw(self, cell: Cell, turn: Turn, seen: Position | None) -> None:
        deal, is_bomb = self.deal, self.board.layout.is_bomb(cell)
        if not ((deal.fair and is_bomb) or (deal.cruel and not is_bomb)):
            return
        if turn.logged:
            ruling: Ruling = dict(turn.logged.redraws).get(cell)
        else:
            assert self.arbiter
            now = self.position()
            shown = now._replace(cells=self.board.shown())
            roll = rng.stream(deal.seed, rng.REDRAW, self.grid.index(cell))
            ruling = self.arbiter(seen or now, shown, cell, is_bomb, roll)
        if ruling == "unjudged":
            turn.events.append(Event("unjudged", cell))
        elif ruling:
            if not self.board.may_become(ruling):
                raise IllegalMoveError(
                    "A redraw must keep the count of bombs, and all that was shown."
                )
            self.board.redraw(ruling)
            self.redrawn.append(cell)
            turn.draws = turn.draws._replace(redraws=(*turn.draws.redraws, (cell, ruling)))

    def _make_room(self, cell: Cell, turn: Turn) -> None:
        """Move bombs away from the first dig, after which the layout is final."""
        layout, seed = self.board.layout, self.deal.seed
        moved = turn.logged.moved if turn.logged else layout.make_room(cell, self.protection, seed)
        cells = {cell for pair in moved for cell in pair if cell in self.grid}
        if len(cells) != 2 * len(moved) or any(
            layout.is_bomb(target) or not layout.is_bomb(source) for source, target in moved
        ):
            raise IllegalMoveError("The first dig can only move a bomb to a free cell.")
        self.board.relocate(moved)
        turn.draws = turn.draws._replace(moved=moved)
        self.fixed = True

    def _chord(self, index: Index, turn: Turn) -> None:
        board = self.board
        seen = self.position() if self.may_redraw else None
        patches, blasts = len(board.patches), len(turn.blasts)
        hit = False
        for target in board.neighbours(index, DIGGABLE):
            if not self.playing or self.standing.digs_left == 0:
                break
            if board.cells[target] in DIGGABLE:  # The chord's own flood may have opened it.
                self._dig(target, self.grid.cell(target), turn, seen)
                hit |= board.layout.truth[target] == BOMB
        # The position before each of its blasts is the one before the whole chord.
        turn.blasts[blasts:] = [(cell, patches) for cell, _ in turn.blasts[blasts:]]
        if hit:
            turn.events += [
                Event("wrong-flag", self.grid.cell(at))
                for at in board.neighbours(index, b"F")
                if board.layout.truth[at] != BOMB
            ]

    def _sweep(self, index: Index, turn: Turn) -> None:
        board = self.board
        self.fixed = True
        self.standing.sweeps -= 1
        before = board.opened
        shown = []
        for at in sorted([index, *board.neighbours(index, COVERED)]):
            if board.layout.truth[at] == BOMB:
                board.put(at, BOMB)
                shown.append(Event("shown", self.grid.cell(at)))
            elif board.cells[at] in COVERED:
                board.put(at, HIDDEN)
                board.open(at, self.rules.flood)
        turn.events += [Event("swept", self.grid.cell(index), board.opened - before), *shown]
        self._settle()

    def _draw_offer(self, turn: Turn) -> EffectName | None:
        if self.rules.effects == "off":
            return None
        if turn.logged:
            return turn.logged.offer
        # A redraw could make a dig limit impossible to meet, so those games are spared it too.
        no_guess = self.deal.origin == "no-guess" or self.deal.is_fair_or_cruel
        return draw_offer(self.rules.effect_pool, self.deal.seed, self.standing.last_dug, no_guess)

    def _apply(self, effect: EffectName, key: int, turn: Turn) -> None:
        def pick(pool: Sequence[Index], fits: Callable[[Index], bool]) -> Index | None:
            if turn.logged:
                target = turn.logged.target
                index = self.grid.index(target) if target and target in self.grid else None
                if index is None or index not in pool or not fits(index):
                    return None
            else:
                index = rng.choose(rng.stream(self.deal.seed, rng.TARGET, key), pool, fits)
            if index is not None:
                turn.draws = turn.draws._replace(target=self.grid.cell(index))
            return index

        self.standing.offer = None
        self.fixed |= EFFECTS[effect].tells_layout
        turn.effect = effect
        context = Context(self.board, self.standing, self.elapsed, self.rules.flood, pick)
        turn.effect_acted = EFFECTS[effect].act(context)
        self._settle()
        self.advance(0)  # A cut in the time may have left none.

    def _settle(self) -> None:
        """End the game if it is decided. The order here is the order of precedence."""
        standing, flag_win = self.standing, self.rules.flag_win
        if flag_win and standing.lives and self.board.has_wrong_full_set:
            self.flags_failed = True
        if standing.lives and standing.digs_left != 0 and not self.board.may_be_won():
            return
        if not standing.lives:
            self._finish("lost", "bomb")
        elif self.board.cleared:
            self._finish("won", "cleared")
        elif flag_win and self.board.flagged:
            self._finish("won", "flagged")
        elif standing.digs_left == 0 and not flag_win and not standing.sweeps:
            self._finish("lost", "digs")

    def _finish(self, state: State, reason: Reason | None) -> None:
        self.standing.state, self.standing.reason = state, reason
        self.standing.offer = None
        self.fixed = self.layout_shown = True  # The end reveals the board.
