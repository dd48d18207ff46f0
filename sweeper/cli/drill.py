"""``sweeper drill``."""

from __future__ import annotations

import click

from sweeper.cli import arguments, completion
from sweeper.cli.practising import display_options, practise
from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.session.seeds import random_seed
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.storage.looks import note_look
from sweeper.text import InputError
from sweeper.ui.output import at_terminal, emit
from sweeper.ui.progress import Progress


@click.command(cls=arguments.Command)
@click.argument("source", required=False, shell_complete=completion.files)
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
@arguments.flag("--json", "as_json", text="Print puzzles and marks as JSON, one object a line.")
@display_options
def drill(
    source: str | None,
    pattern: Pattern | None,
    count: int | None,
    seed: int | None,
    as_json: bool,
    theme: str | None,
    color: str,
    screen_reader: bool,
    no_history: bool,
) -> None:
    """Practise on puzzles, from your own mistakes first.

    SOURCE is a save, a replay file or a game's number, and gives that game's mistakes.

    \b
    Examples:
      sweeper drill
      sweeper drill --pattern 1-2-1 --count 10
      sweeper drill game.txt
    """
    from sweeper.cli.resume import find_game
    from sweeper.training.cut import mistakes_of
    from sweeper.training.deck import Deck
    from sweeper.training.drill import Drill

    if source is not None and pattern:
        raise InputError("A game and --pattern each choose the puzzles: give one of them.")
    interactive = at_terminal() and not as_json
    if seed is None:
        seed = random_seed() if interactive else 0
    with whole_history(Database()) as database:
        deck = Deck(database, seed, keep=interactive and not no_history)
        if source is not None:
            history = find_game(source, unfinished=False).history
            arguments.notify(note_look(database, history, at_answer=True))
            with Progress("Reviewing"):
                puzzles = list(mistakes_of(history))
            if not puzzles:
                (arguments.notify if as_json else emit)(["That game has no mistake to drill."])
                return
            draws, count = deck.of_mistakes(puzzles), min(count or len(puzzles), len(puzzles))
        else:
            draws = deck.of_pattern(pattern) if pattern else deck.personal()
        sitting = Drill(deck, draws, count, named=bool(pattern))
        if as_json:
            from sweeper.ui.training.jsonl import run_json

            run_json(sitting)
        else:
            practise(sitting, theme, color, screen_reader)
