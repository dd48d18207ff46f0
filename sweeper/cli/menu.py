"""``sweeper menu``, which is what ``sweeper`` alone runs at a terminal."""

from __future__ import annotations

from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, player_options
from sweeper.session.menu import home
from sweeper.text import InputError


@click.command(cls=arguments.Command)
@player_options
def menu(**given: Any) -> None:
    """Open the menu, as sweeper alone does at a terminal."""
    launch = Launch(given)
    if not launch.at_terminal:
        raise InputError("The menu needs a terminal. For a script, use sweeper play.")
    sitting = launch.sitting()
    launch.run(sitting, lambda: home(sitting.activity))
