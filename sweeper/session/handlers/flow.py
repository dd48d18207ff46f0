"""Commands that start, hold and leave a game."""

from __future__ import annotations

from sweeper.engine.cells.grid import label
from sweeper.engine.cells.layout import Deal
from sweeper.engine.rules import LEVELS
from sweeper.session import messages
from sweeper.session.arguments import NewGame
from sweeper.session.options import Options
from sweeper.session.reply import Reply
from sweeper.session.seeds import Seeds
from sweeper.session.session import Session
from sweeper.text import InputError, minutes

_MAKING = "Making the board"

WAY_BACK = "BACK resumes the game that you left."


def _begin(session: Session, deal: Deal) -> Reply:
    first, was_over = session.choosing, not session.game.playing
    session.start(deal)
    reply = messages.introduction(session)
    if first:
        reply.sentences.append(session.first_steps)
    elif session.can_go_back and session.interactive and not was_over:
        reply.sentences.append(WAY_BACK)
    return reply


def open_start(session: Session) -> Reply:
    """Open a board that is waiting for the player."""
    start = session.game.closed_start
    assert start
    session.history.note("start")
    return Reply(f"Opened {label(start)}.", show="board")


def retry(session: Session, _: None) -> Reply:
    old = session.game
    digs = (move for entry in session.history.log for move in entry.moves if move.action == "dig")
    first_dig = None if old.deal.start else next(digs, None)
    peeked = session.history.peeked
    session.history.note("assist")  # If it is unfinished, the retry may give its layout away.
    # The layout is as the first dig left it, and from now on no dig moves a bomb.
    reply = _begin(session, old.deal._replace(layout=old.board.layout, retry=True))
    if peeked or (old.fixed and (not session.game.fixed or session.game.may_redraw)):
        session.history.note("peek")
        reply.sentences[:2] = messages.opening(session.game)
    still = ["No bomb will move."] * (old.fixed and old.deal.is_fair_or_cruel)
    reply.sentences[:0] = ["The same board again, for no record.", *still]
    if first_dig:
        reply.sentences.append(f"Last time you began at {label(first_dig.cell)}.")
        session.focus = first_dig.cell
    return reply


def back(session: Session, _: None) -> Reply:
    if not session.go_back():
        raise InputError(
            "There is no game to go back to. sweeper resume --list shows the unfinished ones."
        )
    return messages.introduction(session, "Resumed:")


def reset(session: Session, wanted: NewGame) -> Reply:
    old, (bombs, seed) = session.game.deal, wanted
    if old.origin == "file" and bombs is None and seed is None:
        peeked = session.history.peeked
        reply = _begin(session, old._replace(seed=session.seeds.next(), retry=False))
        if peeked:
            session.history.note("peek")
        return reply
    with session.work.stoppable(_MAKING):
        deal = Options.of(old).deal_on(
            old.layout.grid,
            old.layout.bombs if bombs is None else bombs,
            old.rules,
            session.seeds.next() if seed is None else seed,
        )
    if seed is not None:
        session.seeds = Seeds(seed)
    return _begin(session, deal)


def level(name: str, session: Session, _: None) -> Reply:
    old, assisted = session.game, session.history.assisted
    played = old.started or old.deal.retry
    with session.work.stoppable(_MAKING):
        deal = session.options.deal(LEVELS[name], session.seeds.next(1 if played else 0))
    reply = _begin(session, deal)
    # With no move made, a seed that counts up stays the same, and so may the board.
    if assisted and (deal.seed, deal.layout) == (old.deal.seed, old.deal.layout):
        session.history.note("peek" if old.fixed else "assist")
    return reply


def wait(session: Session, seconds: int) -> Reply:
    game = session.game
    if not game.is_under_way:
        return Reply("The clock is not running.")
    session.history.advance(1000 * seconds)
    if session.autosave:
        session.history.note("clock")
    return Reply(f"The clock now shows {minutes(game.seconds)}.")


def pause(session: Session, _: None) -> Reply:
    if not session.game.playing:
        return Reply("The game is over, so the clock has stopped already.")
    session.paused = True
    session.history.note("pause")
    return Reply(
        f"Paused. {'Enter, or any move,' if session.interactive else 'The next line'} goes on."
    )


def end(session: Session, _: None) -> Reply:
    if session.game.playing:
        session.history.note("end")
    reply = Reply()
    reply.leave = True
    return reply


def leave(session: Session, _: None) -> Reply:
    reply = Reply()
    reply.leave = True
    return reply
