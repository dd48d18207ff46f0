"""``sweeper replay``."""

from __future__ import annotations

import sys

import click

from sweeper.cli import arguments
from sweeper.cli.resume import find_game
from sweeper.session.messages import outcome
from sweeper.session.playback import Playback
from sweeper.ui.output import can_draw, emit, script_look


@click.command(cls=arguments.Command)
@click.argument("game", required=False, metavar="[FILE | NUMBER]")
@click.option(
    "--speed", type=arguments.positive, default="1", metavar="X", help="Play it X times as fast."
)
@arguments.flag("--review", text="List each dig as certain, a forced guess or a needless risk.")
@arguments.theme_option
@arguments.colour_option
def replay(game: str | None, speed: float, review: bool, theme: str | None, color: str) -> None:
    """Play a save, or the last game, back.

    At a terminal, Space pauses, the arrows step, + and - change the speed, and Q leaves.

    \b
    Examples:
      sweeper replay --speed 4
      sweeper replay game.txt --review
    """
    history = find_game(game, unfinished=False)[0].history
    if review:
        from sweeper.ui.reports import review as report

        report.review(history)
    elif can_draw() and sys.stdin is not None and sys.stdin.isatty():
        from sweeper.ui.frontends.steered_replay import SteeredReplay

        look = arguments.players_look(theme, color)
        if SteeredReplay(Playback(history), speed, look).run() and history.game.playing:
            emit([outcome(history.game)])
    else:
        from sweeper.ui.frontends.replay import print_back

        print_back(Playback(history), speed, script_look(color, by_default=can_draw()))
        emit([outcome(history.game)])
