"""Commands that change the board."""

from __future__ import annotations

from sweeper.engine.moves import Action
from sweeper.engine.play.legality import check_playing
from sweeper.engine.play.turn import Turn
from sweeper.session.arguments import Order
from sweeper.session.game import words
from sweeper.session.game.orders import moves_for
from sweeper.session.game.playing import Pending, Playing
from sweeper.session.reply import Reply
from sweeper.text import InputError

_BARE_CELL_DOES = {
    "dig": "digs",
    "flag": "sets or removes a flag",
    "question": "sets or removes a question mark",
}


def report(play: Playing, turn: Turn) -> Reply:
    """The reply to a turn, with the focus moved to where it happened."""
    game = play.game
    reply = Reply(*play.narrate(turn), error=str(turn.refusal or ""))
    if turn.draws.offer and game.standing.offer:
        reply.add(words.OFFER)
    if turn.moves or not turn.refusal:
        reply.picture = play.board(turn)
        play.focus = turn.draws.target or (turn.moves[-1].cell if turn.moves else play.focus)
    if turn.effect == "sweep" and play.sitting.at_terminal and game.playing:
        play.pending = Pending("sweep ROW COL> ", "sweep")
        reply.add("Which cell? Type ROW COL, or any command to keep it for later.")
    return reply


def act(play: Playing, action: Action, orders: list[Order]) -> Reply:
    """With no cell, it asks for one."""
    if orders:
        return _play(play, orders)
    check_playing(play.game.standing)
    if action == "sweep" and not play.game.standing.sweeps:
        raise InputError("You have no bombsweep: a mystery effect can bring one.")
    play.pending = Pending(f"{action} ROW COL> ", action)
    way_out = ", or Enter for none" if play.sitting.at_terminal else ""
    reply = Reply(f"{action.capitalize()} which cell? Type ROW COL{way_out}.")
    if action == "question":
        reply.add("Q sets a question mark: E ends the game, and QUIT leaves.")
    return reply


def bare_cells(play: Playing, orders: list[Order]) -> Reply:
    """A bare ``3 4`` answers the question that was asked, or else acts in the mode."""
    asked = play.asked.action if play.asked else None
    reply = _play(play, orders, asked)
    if asked and not reply.picture and play.game.playing:  # It was refused, so it is asked again.
        play.pending = play.asked
    return reply


def _play(play: Playing, orders: list[Order], asked: Action | None = None) -> Reply:
    check_playing(play.game.standing)
    if start := play.game.closed_start:
        opened = play.open_start()
        # To dig the start is to open it.
        orders = [order for order in orders if order[:2] not in ((None, start), ("dig", start))]
        if not (orders and play.game.playing):
            return opened
    # A generator, so that each order is worked out after the moves before it are made.
    turn = play.make(
        move
        for action, cell, in_run in orders
        for move in moves_for(play.sitting, play.history, (action or asked, cell, in_run))
    )
    if not (turn.moves or turn.refusal):
        raise InputError("Nothing is left to do along that run.")
    return report(play, turn)


def mode(play: Playing) -> Reply:
    play.history.note("mode")
    now = play.history.mode
    return Reply(f"Mode: {now}. A bare ROW COL now {_BARE_CELL_DOES[now]}.")


def answer(play: Playing, take: bool) -> Reply:
    if not play.game.standing.offer:
        return Reply("No mystery effect is on offer.")
    turn = play.history.answer(take)
    return report(play, turn) if take else Reply("You declined the offer.")


def effect(play: Playing, name: str) -> Reply:
    return report(play, play.history.try_effect(name))


def undo(play: Playing) -> Reply:
    return _undone(play, play.history.undo(), "Undid the last move. REDO makes it again.")


def redo(play: Playing) -> Reply:
    return _undone(play, play.history.redo(), "Made the move again.")


def _undone(play: Playing, turn: Turn, sentence: str) -> Reply:
    """The reply to an undo or a redo, with the focus on a cell that it changed."""
    reply = report(play, turn).add(sentence)
    if play.game.standing.offer:
        reply.add(words.OFFER)
    if turn.patches:
        start, delta = turn.patches[len(turn.patches) // 2]
        play.focus = play.grid.cell(start + len(delta) - len(delta.lstrip(b"\0")))
    return reply
