"""``sweeper stats``."""

from __future__ import annotations

import json
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, look_options
from sweeper.session.records import all_records
from sweeper.storage import journals
from sweeper.storage.database import Database


@click.command(cls=arguments.Command)
@arguments.flag("--json", "as_json", text="Print one JSON object.")
@arguments.flag("--clear", text="Ask, and then erase the records, games, drills and lessons done.")
@look_options
def stats(clear: bool, **given: Any) -> None:
    """Show wins, best times, and what to practise."""
    launch = Launch(given)
    with Database() as database:
        if clear:
            lines = [_cleared(database)]
        else:
            records = all_records(database)
            lines = [json.dumps(records.facts())] if launch.as_json else launch.report(records)
    launch.terminal.write(lines)


def _cleared(database: Database) -> str:
    if not journals.has_history(database):
        return "Nothing is stored."
    if not _agrees(
        "Erase all records, drills, lessons done and stored games, the unfinished ones too?"
    ):
        return "Nothing was erased."
    journals.erase(database)
    return "Erased."


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:  # No answer is a no.
        click.echo()
        return False
