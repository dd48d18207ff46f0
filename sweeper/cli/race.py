"""``sweeper race``."""

from __future__ import annotations

import sys
from itertools import chain
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, game_options
from sweeper.session.options import Options
from sweeper.session.race import choosing
from sweeper.session.reply import Reply
from sweeper.text import InputError, checked_name
from sweeper.ui.drivers.script import read_lines


@click.command(cls=arguments.Command)
@click.argument(
    "what",
    nargs=-1,
    metavar="[LEVEL | SIZE BOMBS | CODE | FILE | NUMBER]",
    shell_complete=arguments.complete_files,
)
@arguments.seed_option(
    "The same seed gives the same board. [default: 0 in a script, or else random]"
)
@click.option("--name", type=checked_name, metavar="NAME", help="Sign your code with this name.")
@arguments.grid_options
@game_options
def race(
    what: tuple[str, ...],
    seed: int | None,
    name: str | None,
    grid: str | None,
    wrap: bool,
    **given: Any,
) -> None:
    """Set a time for a friend to beat, or race theirs.

    Clear the board, and you get a code to send. Whoever races it has the same board, with your
    progress beside it. A bomb ends nothing, but costs five seconds.

    \b
    Examples:
      sweeper race beginner        set a time
      sweeper race swprace3Fk...   race a friend's code
      sweeper race 12              race a win from sweeper games
      sweeper race champion.avf    race a replay file or a save
    """
    launch = Launch(given)
    option = "--seed" if seed is not None else "--grid" if grid else "--wrap" if wrap else None
    if option and what and not choosing.is_board(what):
        raise InputError(f"{option} is for a level or a size. A code or a game has its own board.")
    sitting = launch.sitting(Options(topology=arguments.topology(grid, wrap)), seed=seed)
    sitting.settings = sitting.settings._replace(name=name or sitting.settings.name)
    lines = read_lines(launch.terminal)
    if not (what or launch.as_json or launch.at_terminal):
        if not (first := next(lines, None)):
            raise InputError("Say what to race: a level, as in sweeper race beginner, or a code.")
        lines = chain([first], lines)

    def begin() -> Reply:
        if what or launch.as_json:
            return choosing.begin(sitting, what or ["beginner"])
        return choosing.race(sitting.activity, "")

    sys.exit(launch.run(sitting, begin, lines))
