"""``sweeper replay``."""

from __future__ import annotations

import json
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.resume import find_game
from sweeper.cli.sitting import Launch, player_options
from sweeper.engine.play.history import History
from sweeper.session.game import words
from sweeper.session.game.hindsight import reviewed, where_the_time_went
from sweeper.session.replay import Replay
from sweeper.session.reply import Block
from sweeper.storage.database import Database
from sweeper.storage.looks import note_look
from sweeper.training.game_review import review_game


@click.command(cls=arguments.Command)
@click.argument(
    "game", required=False, metavar="[FILE | NUMBER]", shell_complete=arguments.complete_files
)
@click.option(
    "--speed", type=arguments.positive, default="1", metavar="X", help="Play it X times as fast."
)
@arguments.flag("--review", text="Show the moments that mattered, and where the time went.")
@arguments.flag("--all", "whole", text="In the review, list every dig.")
@arguments.flag("--json", "as_json", text="Print the review as one JSON object for each dig.")
@player_options
def replay(game: str | None, speed: float, review: bool, whole: bool, **given: Any) -> None:
    """Play back a save, a replay file or the last game.

    A review takes the last game that is finished, unless you name another.

    At a terminal, Space pauses, the arrows step, + and - change the speed, and Q leaves.

    \b
    Examples:
      sweeper replay --speed 4
      sweeper replay game.avf --review
    """
    launch = Launch(given, is_watched=True)
    is_review = review or whole or launch.as_json
    # A review would count as help in a game that goes on, so such a game has to be named.
    history = find_game(game, launch.terminal, "finished" if is_review else "stored").history
    launch.terminal.notify(note_look(Database(), history, at_answer=is_review))
    if is_review:
        launch.terminal.write(_review_lines(history, launch, whole))
        return
    sitting = launch.sitting()
    launch.run(sitting, lambda: sitting.enter(Replay(sitting, history, speed)), lines=())


def _review_lines(history: History, launch: Launch, whole: bool) -> list[str]:
    with launch.terminal.progress("Reviewing"):
        found = review_game(history, with_patterns=whole or launch.as_json)
    if launch.as_json:
        return [json.dumps(dig.as_object()) for dig in found.digs]
    reply = reviewed(found, whole).after(words.outcome(history.game))
    if whole:
        reply.after(*words.opening(history.game))
    elif any(dig.verdict.kind == "needless" for dig in found.digs):
        reply.add(Block("--all lists every dig. sweeper drill makes puzzles of the mistakes."))
    else:
        reply.add(Block("--all lists every dig."))
    with launch.terminal.progress("Reviewing"):
        reply.add(*where_the_time_went(history, found, "sweeper drill --pattern"))
    return launch.report(reply)
