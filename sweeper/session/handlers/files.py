"""Commands that read and write files. The formats are loaded only then."""

from __future__ import annotations

from collections.abc import Callable

from sweeper.session import messages
from sweeper.session.arguments import Export
from sweeper.session.handlers.looking import peek
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError


def _asking_first(session: Session, path: str, write: Callable[[bool], Reply]) -> Reply:
    """``write`` is told whether the player has agreed to replace the file. A terminal asks them."""
    from sweeper.storage import files

    try:
        return write(False)
    except files.NeedsConsentError:
        if not session.interactive:
            raise
    session.confirm = lambda: write(True)
    return Reply(
        f"{files.named(path)} exists, and what it holds would be lost. Replace it? Y or N."
    )


def save(session: Session, path: str) -> Reply:
    from sweeper.storage import files

    def write(agreed: bool) -> Reply:
        session.history.note("clock")
        files.save_game(path, session.saved, agreed=agreed or not session.interactive)
        if session.autosave:  # The history must know the board, in case the save is looked into.
            session.autosave.keep(even_if_untouched=True)
        return Reply(f"Saved the game as {files.named(path)}.")

    return _asking_first(session, path, write)


def load(session: Session, path: str) -> Reply:
    from sweeper.storage import files

    with session.work.stoppable("Loading"):
        saved, notes = files.load_game(path)
    left = session.history
    is_same_daily = left.game.deal.daily and saved.token == session.token
    notices = session.adopt(saved)
    # With no history to go on from, going back to a save is an undo, and forgets no hint.
    is_undo = is_same_daily and not session.autosave
    if is_undo and (left.assisted or left.game.position() != session.game.position()):
        session.history.note("assist")
    return messages.introduction(session, *notes, *notices, f"Loaded {files.named(path)}:")


def export(session: Session, request: Export) -> Reply:
    from sweeper.formats.registry import as_text
    from sweeper.storage import files

    (kind, path), game = request, session.game
    notes = kind.losses(game.grid, game.deal.start)
    if kind.write_game:
        if not path:
            raise InputError(f"Name a file for it, as in EXPORT {kind.name} game.{kind.name}.")
        written: str | bytes
        with session.work.stoppable("Writing"):
            written, losses = kind.write_game(session.history)
        notes += losses
    elif kind.write_position:
        written = kind.write_position(game.position())
    else:
        assert kind.write_board
        written = kind.write_board(game.board.layout, game.deal.start)

    def deliver(agreed: bool) -> Reply:
        reply = Reply()
        if path:
            data = written if isinstance(written, bytes) else f"{written}\n".encode()
            to_agree = "A script cannot be asked whether to replace it."
            files.export(path, data, agreed=agreed, to_agree=to_agree)
            reply.sentences.append(f"Wrote {files.named(path)}.")
        else:
            reply.verbatim = as_text(written)
        reply.sentences += notes
        if not kind.write_position and game.playing:
            reply.sentences += peek(session)
        return reply

    return _asking_first(session, path or "", deliver)
