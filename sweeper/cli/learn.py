"""``sweeper learn``."""

from __future__ import annotations

from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, player_options
from sweeper.session import learning
from sweeper.training.journey import WAY


@click.command(cls=arguments.Command)
@click.argument("lesson", required=False)
@arguments.flag("--list", "show_list", text="List the lessons and boards, and which are done.")
@player_options
def learn(lesson: str | None, show_list: bool, **given: Any) -> None:
    """Learn to play, one idea at a time.

    After the course comes a journey: whole boards, through the grades and the grids. It goes on
    from the first that is not done, or from LESSON: a number or a name.

    \b
    Examples:
      sweeper learn
      sweeper learn --list
      sweeper learn 1-2-1
      sweeper learn hex
      sweeper learn journey
    """
    launch = Launch(given)
    sitting = launch.sitting()
    if not show_list:
        launch.run(sitting, lambda: learning.learn(sitting.activity, lesson or ""))
        return
    done, trouble = learning.stops_done(sitting)
    launch.terminal.notify([trouble] if trouble else [])
    for stop in WAY:
        number, standing = learning.number_of(stop), learning.standing_of(stop, done)
        launch.terminal.write([f"{number:>2}  {stop.name:10}{stop.title:30}{standing}".rstrip()])
