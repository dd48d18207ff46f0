"""Commands that start, hold and leave a game."""

from __future__ import annotations

from sweeper.engine.dice import MAX_SEED, seed_after
from sweeper.engine.rules import LEVELS
from sweeper.engine.state import Deal
from sweeper.session import words
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.session.setup import new_deal
from sweeper.text import InputError, minutes, quoted, whole_number

FIRST_STEPS = "D 3 4 digs row 3, column 4, and F 3 4 flags it. H is for help."


def _begin(session: Session, deal: Deal, *, chosen: bool) -> Reply:
    first = session.choosing
    session.start(deal, chosen=chosen)
    reply = Reply(*words.opening(session.game), show="board")
    if first:
        reply.sentences.append(FIRST_STEPS)
    return reply


def reset(session: Session, text: str) -> Reply:
    old = session.game.deal
    grid = old.layout.grid
    parts = text.lower().split()
    seed = bombs = None
    if parts[-2:-1] == ["seed"]:
        seed = whole_number(parts.pop(), "The seed", 0, MAX_SEED)
        parts.pop()
    if len(parts) > 1 or parts == ["seed"]:
        raise InputError(f"{quoted(text)} is not [BOMBS] [seed N], as in R 10 seed 7.")
    if parts:
        bombs = whole_number(parts[0], f"The bombs on a {grid} board", 0, grid.area)
    if old.origin == "file" and bombs is None and seed is None:
        return _begin(session, old._replace(seed=seed_after(old.seed)), chosen=True)
    deal = new_deal(
        grid,
        old.layout.bombs if bombs is None else bombs,
        old.rules,
        seed_after(old.seed) if seed is None else seed,
        old.origin == "no-guess",
    )
    return _begin(session, deal, chosen=session.chosen or seed is not None)


def level(name: str, session: Session, _: str) -> Reply:
    old, assisted = session.game, session.history.assisted
    deal = session.options.deal(LEVELS[name], seed_after(old.deal.seed, old.started))
    # With no move made the seed stays, and so does what help or a save has shown of it.
    known = (assisted or session.restored) and not old.started
    reply = _begin(session, deal, chosen=session.chosen or known)
    if known and assisted and deal.layout == old.deal.layout:
        session.history.note("peek" if old.fixed else "assist")
    return reply


def wait(session: Session, text: str) -> Reply:
    if not text:
        raise InputError("Say how many seconds, as in WAIT 10.")
    seconds = whole_number(text, "The seconds")
    game = session.game
    if not (game.started and game.playing):
        return Reply("The clock is not running.")
    session.history.advance(1000 * seconds)
    if session.autosave:
        session.history.note("clock")
    return Reply(f"The clock now shows {minutes(game.seconds)}.")


def pause(session: Session, _: str) -> Reply:
    if not session.game.playing:
        return Reply("The game is over, so the clock has stopped already.")
    session.paused = True
    session.history.note("pause")
    return Reply(f"Paused. {'Enter' if session.interactive else 'The next line'} goes on.")


def end(session: Session, _: str) -> Reply:
    if session.game.playing:
        session.history.note("end")
    reply = Reply()
    reply.leave = True
    return reply


def leave(session: Session, _: str) -> Reply:
    reply = Reply()
    reply.leave = True
    return reply
