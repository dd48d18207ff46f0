"""``sweeper drill``."""

from __future__ import annotations

from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.resume import find_game
from sweeper.cli.sitting import Launch, player_options
from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.engine.topology import SQUARE
from sweeper.session.drill import Drill
from sweeper.session.options import Options
from sweeper.session.rush import Rush
from sweeper.storage.looks import note_look
from sweeper.text import InputError
from sweeper.training.cut import puzzles_of


@click.command(cls=arguments.Command)
@click.argument("source", required=False, shell_complete=arguments.complete_files)
@click.option(
    "--pattern",
    type=arguments.choice(list(PATTERNS)),
    metavar="NAME",
    help=f"Drill one pattern: {', '.join(PATTERNS)}.",
)
@click.option("--count", type=arguments.number(1), metavar="N", help="Stop after N puzzles.")
@arguments.seed_option(
    "The same seed gives the same puzzles. [default: 0 in a script, or else random]"
)
@arguments.grid_options
@arguments.flag("--rush", text="Three minutes of puzzles that grow harder, for a best score.")
@arguments.flag("--json", "as_json", text="Print puzzles and marks as JSON, one object a line.")
@player_options
def drill(
    source: str | None,
    pattern: Pattern | None,
    count: int | None,
    seed: int | None,
    grid: str | None,
    wrap: bool,
    rush: bool,
    **given: Any,
) -> None:
    """Practise on puzzles, from your own mistakes first.

    SOURCE is a save, a replay file or a game's number, and gives that game's mistakes and
    the positions where it was slow.

    \b
    Examples:
      sweeper drill
      sweeper drill --pattern 1-2-1 --count 10
      sweeper drill game.txt
      sweeper drill --rush
    """
    if source is not None and pattern:
        raise InputError("A game and --pattern each choose the puzzles: give one of them.")
    if rush and (source is not None or pattern or count):
        raise InputError(
            "--rush chooses its own puzzles, so it takes no game, --pattern or --count."
        )
    topology = arguments.topology(grid, wrap)
    if topology != SQUARE and rush:
        raise InputError("--rush has one best score, so its puzzles are all on the square board.")
    if (grid or wrap) and source is not None:
        raise InputError("A game has its own grid: leave out --grid and --wrap.")
    launch = Launch(given)
    seed = seed if launch.at_terminal else seed or 0
    sitting, terminal, puzzles = launch.sitting(Options(topology=topology)), launch.terminal, None
    if rush:
        launch.run(
            sitting, lambda: sitting.enter(Rush(sitting, seed, ends_sitting=not launch.at_terminal))
        )
        return
    if source is not None:
        history = find_game(source, terminal, "stored").history
        terminal.notify(note_look(sitting.games.database, history, at_answer=True))
        with terminal.progress("Reviewing"):
            puzzles = list(puzzles_of(history))
        if not puzzles:
            tell = terminal.notify if launch.as_json else terminal.write
            tell(["That game has no mistake to drill, and no long pause."])
            return
    launch.run(
        sitting,
        lambda: sitting.enter(
            Drill(
                sitting,
                pattern or puzzles,
                count,
                seed,
                ends_sitting=count is not None or not launch.at_terminal,
                is_one_try=launch.as_json,
            )
        ),
    )
