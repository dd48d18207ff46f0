"""``sweeper resume``."""

from __future__ import annotations

import os
import sys
import time
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, game_options
from sweeper.formats.kinds.save import Saved
from sweeper.session.game.flow import go_on_with
from sweeper.session.options import Options
from sweeper.storage import games, library
from sweeper.storage.database import Database
from sweeper.storage.files import load_game
from sweeper.storage.journals import whole_history
from sweeper.storage.looks import take_in_what_was_shown
from sweeper.text import InputError, is_digits, minutes, whole_number
from sweeper.ui.terminal import Terminal


@click.command(cls=arguments.Command)
@click.argument(
    "game", required=False, metavar="[NUMBER | FILE]", shell_complete=arguments.complete_files
)
@arguments.flag("--list", "show_list", text="List the unfinished games, with their numbers.")
@game_options
def resume(game: str | None, show_list: bool, **given: Any) -> None:
    """Go on with an unfinished game or a save.

    \b
    Examples:
      sweeper resume            the latest unfinished game
      sweeper resume --list     the others
      sweeper resume 12         one of them
      sweeper resume game.txt   a file that SAVE wrote
    """
    launch = Launch(given)
    if show_list:
        with whole_history(Database()) as database:
            launch.terminal.write(
                listing_lines(list(library.listings(database, library.Query.own("unfinished"))))
            )
        return
    saved = find_game(game, launch.terminal, "unfinished")
    sitting = launch.sitting(Options.of(saved.history.game.deal))
    if not (sitting.games.are_stored or is_file(game)):
        take_in_what_was_shown(sitting.games.database, saved)
    sys.exit(launch.run(sitting, lambda: go_on_with(sitting, saved)))


def listing_lines(listings: list[library.Listing]) -> list[str]:
    if not listings:
        return ["There is no unfinished game."]
    width = max(16, *(len(game.board) for game in listings))
    lines = [f"{'Game':>5}  {'Last played':16}  {'Board':{width}} {'Open':>4} {'Clock':>6}  Rules"]
    for game in listings:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
        clock = minutes(int(game.elapsed))
        board = f"{game.board:{width}} {game.opened:3}%"
        lines.append(f"{game.number:5}  {when}  {board} {clock:>6}  {game.rules}")
    return [*lines, "sweeper resume NUMBER goes on with one."]


def find_game(name: str | None, terminal: Terminal, kind: library.Kind) -> Saved:
    """A save file, a stored game by its number, or else the latest game of that ``kind``."""
    saved: Saved | None
    with terminal.progress("Loading"):
        if name is not None and is_file(name):
            saved, notices = load_game(os.path.expanduser(name))
        else:
            with whole_history(Database()) as database:
                if name is not None:
                    return games.fetch(database, whole_number(name, "A game's number"))
                saved, notices = library.latest(database, kind)
    terminal.notify(notices)
    if not saved:
        raise InputError(f"There is no {kind} game. sweeper play starts one.")
    return saved


def is_file(name: str | None) -> bool:
    """As opposed to a stored game's number."""
    return name is not None and (os.path.isfile(name) or not is_digits(name))
