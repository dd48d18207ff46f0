"""``sweeper learn``."""

from __future__ import annotations

from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, player_options
from sweeper.session import lesson as course
from sweeper.training.lessons import LESSONS


@click.command(cls=arguments.Command)
@click.argument("lesson", required=False)
@arguments.flag("--list", "show_list", text="List the lessons, and which are done.")
@player_options
def learn(lesson: str | None, show_list: bool, **given: Any) -> None:
    """Learn to play, one idea at a time.

    It goes on from the first lesson that is not done, or from LESSON: a number or a name.

    \b
    Examples:
      sweeper learn
      sweeper learn --list
      sweeper learn 1-2-1
    """
    launch = Launch(given)
    sitting = launch.sitting()
    if not show_list:
        launch.run(sitting, lambda: course.learn(sitting.activity, lesson or ""))
        return
    done, trouble = course.lessons_done(sitting)
    launch.terminal.notify([trouble] if trouble else [])
    launch.terminal.write(
        [
            f"{number:2}  {one.name:10}{one.title:30}{'done' if one.name in done else ''}".rstrip()
            for number, one in enumerate(LESSONS, 1)
        ]
    )
