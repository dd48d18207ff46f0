"""``sweeper games``."""

from __future__ import annotations

import json
from datetime import datetime, time, timedelta
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, player_options
from sweeper.engine.topology import GRIDS
from sweeper.session import listing
from sweeper.session.reply import Block, Reply, Sheet
from sweeper.storage import library
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.text import InputError, parse_date
from sweeper.ui.render.text import WIDTH

_FIRST_PAGE = 20


def _midnight(text: str, days_later: int = 0) -> float:
    day = parse_date(text)
    try:
        return (datetime.combine(day, time()) + timedelta(days_later)).timestamp()
    except (OverflowError, OSError, ValueError):
        raise InputError(f"{text} is too far from today.") from None


@click.command(
    cls=arguments.Command,
    groups={
        "Which games": "--level --grid --wrap --result --since --until --under --player",
        "The list": "--sort --reverse --limit --all --json",
    },
)
@click.option(
    "--level",
    type=listing.level_named,
    metavar="LEVEL",
    help="A level, or a size and bombs, as in 8x8/10.",
)
@click.option("--grid", type=arguments.choice(list(GRIDS)), help="Only games on this grid.")
@arguments.flag("--wrap", text="Only games with wrapped edges.")
@click.option(
    "--result", type=arguments.choice(listing.RESULTS), help="Only games with this result."
)
@click.option("--since", type=_midnight, metavar="DATE", help="From this day on: YYYY-MM-DD.")
@click.option(
    "--until",
    "before",
    type=lambda text: _midnight(text, 1),
    metavar="DATE",
    help="Up to this day.",
)
@click.option("--under", type=arguments.positive, metavar="SECONDS", help="Quicker than this.")
@click.option("--player", metavar="NAME", help="Imported games whose player's name has this in it.")
@click.option(
    "--sort",
    type=arguments.choice(list(library.ORDERS)),
    default="date",
    help="First the latest, quickest won, smallest, won or fastest. [default: date]",
)
@arguments.flag("--reverse", "is_reversed", text="Turn that order round.")
@click.option(
    "--limit",
    type=arguments.number(1),
    metavar="N",
    help=f"Print the first N. [default: {_FIRST_PAGE} in a pipe, and all with --json]",
)
@arguments.flag("--all", "is_whole", text="Print them all.")
@arguments.flag("--json", "as_json", text="Print one JSON object for each game.")
@player_options
def games(limit: int | None, is_whole: bool, grid: str | None, wrap: bool, **given: Any) -> None:
    """List your games, to replay, review or retry one.

    \b
    Examples:
      sweeper games
      sweeper games --level expert --result won --sort time
      sweeper games --since 2026-03-01 --json
    """
    launch = Launch(given)
    query = library.Query(
        topology=arguments.topology(grid, wrap) if grid or wrap else None, **given
    )
    with whole_history(Database()) as database:
        with launch.terminal.progress("Reading"):
            numbers = library.numbers(database, query)
        can_choose = launch.at_terminal and launch.terminal.can_draw
        if not (numbers and can_choose) or limit or is_whole:
            most = limit or (len(numbers) if is_whole or launch.as_json else _FIRST_PAGE)
            _print(
                launch,
                database,
                numbers,
                most,
                is_filtered=query._replace(sort="date", is_reversed=False) != library.Query(),
            )
            return
    from sweeper.session.library import Library

    sitting = launch.sitting()
    launch.run(sitting, lambda: sitting.enter(Library(sitting, numbers)))


def _print(
    launch: Launch, database: Database, numbers: list[int], most: int, *, is_filtered: bool
) -> None:
    found = (
        library.measured(database, one) for one in library.listings_of(database, numbers[:most])
    )
    if launch.as_json:
        for game in found:
            launch.terminal.write([json.dumps(listing.as_object(game))])
        return
    if not numbers:
        nothing = "No game is stored yet. Play one, or add replay files with sweeper import."
        launch.terminal.write(["There is no such game." if is_filtered else nothing])
        return
    with launch.terminal.progress("Reading"):
        listed = list(found)
    terminal, labels = launch.terminal, ["Game", *(str(game.number) for game in listed)]
    width = max(map(len, labels))
    rows = listing.table(
        listed, min(terminal.size().columns, WIDTH) - width - 3 if terminal.can_draw else None
    )
    sheet = Sheet(
        [[("key", f"{label:>{width}}  "), *row] for label, row in zip(labels, rows, strict=True)]
    )
    more = f"--all lists the other {len(numbers) - most:,}. " if len(numbers) > most else ""
    advice = f"{more}sweeper replay NUMBER --review reviews one."
    terminal.write(
        launch.report(Reply(sheet, Block(advice))) if terminal.can_draw else [sheet.text, advice]
    )
