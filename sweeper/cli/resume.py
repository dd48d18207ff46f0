"""``sweeper resume``."""

from __future__ import annotations

import os
import sys
from typing import Any

import click

from sweeper.cli import arguments, completion
from sweeper.cli.sitting import new_session
from sweeper.formats.kinds.save import Saved
from sweeper.session.options import Options
from sweeper.storage import games
from sweeper.storage.database import Database, StorageError
from sweeper.storage.files import load_game
from sweeper.storage.journals import whole_history
from sweeper.storage.looks import take_in_what_was_shown
from sweeper.text import InputError, is_digits, whole_number
from sweeper.ui.output import emit
from sweeper.ui.progress import Progress
from sweeper.ui.reports.stats import listing_lines
from sweeper.ui.start import Style, run


@click.command(cls=arguments.Command)
@click.argument("game", required=False, metavar="[NUMBER | FILE]", shell_complete=completion.files)
@arguments.flag("--list", "show_list", text="List the unfinished games, with their numbers.")
@arguments.style_options
def resume(game: str | None, show_list: bool, no_history: bool, **others: Any) -> None:
    """Go on with an unfinished game or a save.

    \b
    Examples:
      sweeper resume            the latest unfinished game
      sweeper resume --list     the others
      sweeper resume 12         one of them
      sweeper resume game.txt   a file that SAVE wrote
    """
    if show_list:
        with whole_history(Database()) as database:
            found = list(games.listings(database, unfinished=True))
        emit(
            [*listing_lines(found), "sweeper resume NUMBER goes on with one."]
            if found
            else ["There is no unfinished game."]
        )
        return
    style = arguments.checked(Style(**others))
    saved = find_game(game, unfinished=True)
    session = new_session(Options.of(saved.history.game.deal), style, no_history=no_history)
    if not (session.autosave or _is_file(game)):
        take_in_what_was_shown(Database(), saved)
    notices = session.adopt(saved)
    sys.exit(run(session, [*notices, "Resumed:"], style))


def find_game(name: str | None, *, unfinished: bool) -> Saved:
    """A save file, a stored game by its number, or the latest stored game."""
    with Progress("Loading"):
        return _found(name, unfinished=unfinished)


def _is_file(name: str | None) -> bool:
    return name is not None and (os.path.isfile(name) or not is_digits(name))


def _found(name: str | None, *, unfinished: bool) -> Saved:
    if name is not None and _is_file(name):
        saved, notes = load_game(os.path.expanduser(name))
        arguments.notify(notes)
        return saved
    with whole_history(Database()) as database:
        if name is not None:
            return games.fetch(database, whole_number(name, "A game's number"))
        for latest in games.listings(database, unfinished=unfinished):
            try:
                return games.fetch(database, latest.game)
            except StorageError:
                raise
            except InputError:
                arguments.notify([f"Game {latest.game} is damaged, and is passed over."])
    raise InputError(
        f"There is no {'unfinished' if unfinished else 'stored'} game. sweeper play starts one."
    )
