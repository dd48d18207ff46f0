"""``sweeper daily``."""

from __future__ import annotations

import sys
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, game_options
from sweeper.session.game import flow
from sweeper.text import parse_date


@click.command(cls=arguments.Command)
@click.option("--date", "day", metavar="YYYY-MM-DD", help="Another day's board. [default: today]")
@game_options
def daily(day: str | None, **given: Any) -> None:
    """Play the board of the day.

    Everyone gets the same one, and it needs no guess. It grows harder from Monday to Sunday. Your
    first attempt counts, and can be resumed.
    """
    launch, date = Launch(given), None if day is None else parse_date(day)
    sitting = launch.sitting()
    sys.exit(launch.run(sitting, lambda: flow.daily(sitting.activity, date)))
