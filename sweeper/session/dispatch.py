"""The one way in for a line, whichever front end read it."""

from __future__ import annotations

from sweeper.engine.moves import split_word
from sweeper.engine.play.history import History
from sweeper.engine.rules import LEVELS, time_allowed
from sweeper.session import messages
from sweeper.session.commands import BY_NAME, find
from sweeper.session.comments import strip_comment
from sweeper.session.epilogue import epilogue
from sweeper.session.handlers import flow, moves
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import MAX_LINE, InputError, listed, minutes, plural, quoted


def greet(session: Session, *notices: str) -> Reply:
    """What is shown before the first line: the level menu, or the game."""
    if session.choosing:
        return _menu(session)
    reply = Reply(*notices, *messages.opening(session.game), flow.FIRST_STEPS, show="board")
    if session.game.standing.offer:
        reply.sentences.append(messages.OFFER)
    return _finish(session, reply, None)


def pass_time(session: Session, milliseconds: int) -> Reply | None:
    """Tell the game how long the player has taken. There is a reply only if time ran out."""
    if session.paused or not session.history.advance(milliseconds):
        return None
    session.question = None
    return _finish(session, Reply(), None)


def dispatch(session: Session, line: str, waited: int = 0) -> Reply:
    """Answer a line that arrived after ``waited`` milliseconds."""
    late = pass_time(session, waited)
    over = None if session.game.playing else session.history
    resumed, session.paused, session.interrupted = session.paused, False, False
    question, session.question = session.question, None
    confirm, session.confirm = session.confirm, None
    try:
        if len(line) > MAX_LINE:
            raise InputError(f"That line is longer than {MAX_LINE:,} characters.")
        text = strip_comment(line)
        word, rest = split_word(text)
        if session.choosing:
            reply = _choose(session, text)
        elif not text:
            session.question, session.confirm = question, confirm
            reply = Reply()
        elif confirm and text.lower() in ("y", "yes", "n", "no"):
            reply = confirm() if word[0] == "y" else Reply("The file is left as it was.")
        elif not word and text[0] in "0123456789([-+,":
            reply = moves.bare_cells(session, text, question)
        else:
            reply = find(word or text.split()[0]).run(session, rest)
    except InputError as error:
        session.question = question
        reply = Reply.refusal(error)
    if late:
        reply.sentences[:0] = late.sentences
    if late or (resumed and not session.paused and not reply.leave):
        reply.show = reply.show or "board"
    return _finish(session, reply, over)


def _finish(session: Session, reply: Reply, already_over: History | None) -> Reply:
    """Announce an end, and autosave. ``already_over`` is the game that was over before the line."""
    game = session.game
    ended = not game.playing and session.history is not already_over and not session.choosing
    if ended:
        reply.show = reply.show or "board"
        reply.sentences += [
            messages.ending(game),
            *([] if session.terse else epilogue(session.history)),
        ]
    if session.autosave:
        kept = session.autosave.keep(ranked=session.ranked)
        if kept.best:
            reply.sentences.append("That is a new best time!")
        if kept.notice:
            reply.sentences.append(kept.notice)
    if ended and not reply.leave:
        reply.sentences.append("R starts again.")
    if reply.show == "board" and session.diagnostic:
        reply.show = "diagnostic"
    return reply


def _menu(session: Session) -> Reply:
    reply = Reply("Choose a level by name or number. Enter means easy.")
    rows = []
    for number, (name, level) in enumerate(LEVELS.items(), 1):
        rules = session.options.rules_over(level.rules)
        extras = [
            f"{level.width}x{level.height}",
            plural(level.bombs, "bomb"),
            f"{rules.name} rules",
        ]
        if allowed := time_allowed(rules, level.bombs):
            extras.append(f"{minutes(allowed)} to finish")
        if rules.effects != "off":
            extras.append("mystery effects")
        rows.append((f"{number} {name}", ", ".join(extras)))
    reply.table = rows
    return reply


def _choose(session: Session, text: str) -> Reply:
    """Answer a line at the level menu."""
    names = {str(number): name for number, name in enumerate(LEVELS, 1)}
    answer = names.get(text, text.lower() or "easy")
    command = BY_NAME.get(answer)
    if command and command.at_menu:
        return command.run(session, "")
    word, rest = split_word(text)
    command = BY_NAME.get(word)
    if not (command.is_move if command else not word and len(rest.replace(",", " ").split()) > 1):
        raise InputError(
            f"{quoted(text)} is not a level. Choose {listed(LEVELS, 'or')}, or 1 to {len(LEVELS)}."
        )
    opening = flow.level("easy", session, None)
    try:
        reply = command.run(session, rest) if command else moves.bare_cells(session, text, None)
    except InputError as error:
        reply = Reply.refusal(error)
    reply.sentences[:0] = opening.sentences
    reply.show = "board"
    return reply
