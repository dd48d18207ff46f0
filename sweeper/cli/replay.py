"""``sweeper replay``."""

from __future__ import annotations

import click

from sweeper.cli import arguments
from sweeper.cli.resume import find_game
from sweeper.ui.output import wants_colour


@click.command(cls=arguments.Command)
@click.argument("game", required=False, metavar="[FILE | NUMBER]")
@click.option(
    "--speed", type=arguments.positive, default="1", metavar="X", help="Play it X times as fast."
)
@arguments.flag("--review", text="List each dig as certain, a forced guess or a needless risk.")
@arguments.colour_option
def replay(game: str | None, speed: float, review: bool, color: str) -> None:
    """Play a save, or the last game, back.

    \b
    Examples:
      sweeper replay --speed 4
      sweeper replay game.txt --review
    """
    from sweeper.ui.frontends import replay as front_end

    history = find_game(game, unfinished=False)[0].history
    if review:
        front_end.review(history)
    else:
        front_end.play_back(history, speed, wants_colour(color))
