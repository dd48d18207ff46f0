"""Commands that read and write files."""

from __future__ import annotations

from collections.abc import Callable

from sweeper.formats.registry import as_text, writers
from sweeper.session.arguments import path_in
from sweeper.session.game.flow import go_on_with
from sweeper.session.game.play import Play
from sweeper.session.game.playing import Pending
from sweeper.session.reply import Reply, Verbatim
from sweeper.storage import files
from sweeper.text import InputError, listed, quoted


def _asking_first(play: Play, path: str, write: Callable[[bool], Reply]) -> Reply:
    """``write`` is told whether the player has agreed to replace the file. A terminal asks them."""
    try:
        return write(False)
    except files.NeedsConsentError:
        if not play.sitting.at_terminal:
            raise
    play.pending = Pending("replace? ", on_yes=lambda: write(True))
    return Reply(
        f"{files.named(path)} exists, and what it holds would be lost. Replace it? Y or N."
    )


def save(play: Play, path: str) -> Reply:
    def write(agreed: bool) -> Reply:
        play.history.note("clock")
        files.save_game(path, play.kept.saved, agreed=agreed or not play.sitting.at_terminal)
        # The history must know the board, in case the save is looked into.
        notices = play.sitting.games.keep(even_if_untouched=True)
        return Reply(f"Saved the game as {files.named(path)}.", *notices)

    return _asking_first(play, path, write)


def load(play: Play, path: str) -> Reply:
    sitting, left = play.sitting, play.history
    with sitting.work.stoppable("Loading"):
        saved, notes = files.load_game(path)
    # With no history to go on from, going back to a daily's save is an undo, and forgets no hint.
    is_undo = (
        left.game.deal.daily and saved.token == play.kept.token and not sitting.games.are_stored
    )
    if is_undo and (left.assisted or left.game.position() != saved.history.game.position()):
        saved.history.note("assist")
    return go_on_with(sitting, saved, f"Loaded {files.named(path)}:").after(*notes)


def export(play: Play, request: str) -> Reply:
    name, *rest = request.split(maxsplit=1) or [""]
    kind, game = writers().get(name.lower()), play.game
    if not kind:
        problem = f"There is no format {quoted(name)}" if name else "Name a format"
        raise InputError(f"{problem}: choose {listed(writers(), 'or')}.")
    path = path_in(rest[0], "EXPORT text board.txt") if rest else ""
    kind.check_holds(game.grid)
    notes = kind.losses(game.grid, game.deal.start)
    if kind.write_game:
        if not path:
            raise InputError(f"Name a file for it, as in EXPORT {kind.name} game.{kind.name}.")
        written: str | bytes
        with play.sitting.work.stoppable("Writing"):
            written, losses = kind.write_game(play.history)
        notes += losses
    elif kind.write_position:
        written = kind.write_position(game.position())
    else:
        assert kind.write_board
        written = kind.write_board(game.board.layout, game.deal.start)

    def deliver(agreed: bool) -> Reply:
        if path:
            data = written if isinstance(written, bytes) else f"{written}\n".encode()
            to_agree = "A script cannot be asked whether to replace it."
            files.export(path, data, agreed=agreed, to_agree=to_agree)
        reply = Reply(f"Wrote {files.named(path)}." if path else Verbatim(as_text(written)), *notes)
        return reply.add(*play.peek()) if game.playing and not kind.write_position else reply

    return _asking_first(play, path, deliver)
