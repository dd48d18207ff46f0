"""``sweeper replay``."""

from __future__ import annotations

import json

import click

from sweeper.cli import arguments, completion
from sweeper.cli.resume import find_game
from sweeper.session.messages import outcome
from sweeper.session.playback import Playback
from sweeper.storage.database import Database
from sweeper.storage.looks import note_look
from sweeper.ui.output import PLAIN, at_terminal, can_draw, emit, script_look, terminal_size
from sweeper.ui.progress import Progress
from sweeper.ui.render.text import WIDTH


@click.command(cls=arguments.Command)
@click.argument("game", required=False, metavar="[FILE | NUMBER]", shell_complete=completion.files)
@click.option(
    "--speed", type=arguments.positive, default="1", metavar="X", help="Play it X times as fast."
)
@arguments.flag("--review", text="Sum the game up, and show the moments that mattered.")
@arguments.flag("--all", "whole", text="In the review, list every dig.")
@arguments.flag("--json", "as_json", text="Print the review as one JSON object for each dig.")
@arguments.theme_option
@arguments.colour_option
def replay(
    game: str | None,
    speed: float,
    review: bool,
    whole: bool,
    as_json: bool,
    theme: str | None,
    color: str,
) -> None:
    """Play back a save, a replay file or the last game.

    At a terminal, Space pauses, the arrows step, + and - change the speed, and Q leaves.

    \b
    Examples:
      sweeper replay --speed 4
      sweeper replay game.avf --review
    """
    history = find_game(game, unfinished=False).history
    is_review = review or whole or as_json
    arguments.notify(note_look(Database(), history, at_answer=is_review))
    if is_review:
        from sweeper.training.game_review import review_game
        from sweeper.ui.reports.review import review_lines

        with Progress("Reviewing"):
            found = review_game(history, with_patterns=whole or as_json)
        if as_json:
            emit([json.dumps(dig.as_object()) for dig in found.digs])
        elif can_draw():
            look, columns = arguments.players_look(theme, color), terminal_size().columns - 1
            emit(review_lines(history, found, look, columns, whole=whole))
        else:
            emit(review_lines(history, found, PLAIN, WIDTH, whole=whole))
    elif can_draw() and at_terminal():
        from sweeper.ui.frontends.steered_replay import SteeredReplay

        look = arguments.players_look(theme, color)
        if SteeredReplay(Playback(history), speed, look).run() and history.game.playing:
            emit([outcome(history.game)])
    else:
        from sweeper.ui.frontends.replay import print_back

        print_back(Playback(history), speed, script_look(color, by_default=can_draw()))
        emit([outcome(history.game)])
