"""``sweeper stats``."""

from __future__ import annotations

import json

import click

from sweeper.cli import arguments
from sweeper.storage.database import Database
from sweeper.storage.records import summaries
from sweeper.ui.output import emit
from sweeper.ui.reports.stats import summary_lines, summary_object


@click.command(cls=arguments.Command)
@arguments.flag("--json", "as_json", text="Print one JSON object.")
@arguments.flag("--clear", text="Ask, and then erase the records and the stored games.")
def stats(as_json: bool, clear: bool) -> None:
    """Show games, wins, streaks and best times."""
    with Database() as database:
        if clear:
            _clear(database)
            return
        found = summaries(database)
    if as_json:
        totals = {
            "games": sum(summary.games for summary in found),
            "wins": sum(summary.wins for summary in found),
        }
        emit([json.dumps(totals | {"boards": list(map(summary_object, found))})])
    elif found:
        emit(["\n\n".join("\n".join(summary_lines(summary)) for summary in found)])
    else:
        emit(["No game has been finished yet. Games on a terminal count; scripts do not."])


def _clear(database: Database) -> None:
    if not database.exists():
        emit(["Nothing is stored."])
    elif _agrees("Erase all records and stored games, the unfinished ones too?"):
        database.erase()
        emit(["Erased."])
    else:
        emit(["Nothing was erased."])


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:  # No answer is a no.
        click.echo()
        return False
