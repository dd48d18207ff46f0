"""Commands that read and write files. The formats are loaded only then."""

from __future__ import annotations

import os

from sweeper.formats import BOARD_FORMATS
from sweeper.session import words
from sweeper.session.parse import file_name
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError, listed, quoted

FORMATS = (*BOARD_FORMATS, "mine")


def save(session: Session, text: str) -> Reply:
    from sweeper.storage import files

    path = file_name(text, "SAVE game.txt")
    session.history.note("clock")
    files.save_game(path, session.saved)
    return Reply(f"Saved the game as {files.named(path)}.")


def load(session: Session, text: str) -> Reply:
    from sweeper.storage import files

    path = file_name(text, "LOAD game.txt")
    session.adopt(files.load_game(path))
    reply = Reply(f"Loaded {files.named(path)}:", *words.opening(session.game), show="board")
    if session.game.standing.offer:
        reply.sentences.append(words.OFFER)
    return reply


def export(session: Session, text: str) -> Reply:
    from sweeper.formats import mine
    from sweeper.formats.export import as_text, losses, write_board
    from sweeper.storage import files

    name, *rest = text.split(maxsplit=1) or [""]
    if name.lower() not in FORMATS:
        problem = f"There is no format {quoted(name)}" if name else "Name a format"
        raise InputError(f"{problem}: choose {listed(FORMATS, 'or')}.")
    name, game = name.lower(), session.game
    path = file_name(rest[0], "EXPORT text board.txt") if rest else None
    written = (
        mine.write(game.view())
        if name == "mine"
        else write_board(name, game.board.layout, game.deal.start)
    )

    def deliver() -> Reply:
        reply = Reply(*losses(name, game.deal.start))
        if path:
            with files.attempt("write", path):
                files.write_whole(
                    path, written if isinstance(written, bytes) else f"{written}\n".encode()
                )
            reply.sentences.append(f"Wrote {files.named(path)}.")
        else:
            reply.verbatim = as_text(written)
        if name != "mine" and game.playing:
            session.history.note("peek")
        return reply

    if not path or not os.path.isfile(path):
        return deliver()
    if not session.interactive:
        raise InputError(
            f"{files.named(path)} exists, and a script cannot be asked whether to replace it."
        )
    session.confirm = deliver
    return Reply(f"{files.named(path)} exists. Replace it? Y or N.")
