"""``sweeper stats``."""

from __future__ import annotations

import json

import click

from sweeper.cli import arguments
from sweeper.session.records import all_records
from sweeper.storage import journals
from sweeper.storage.database import Database
from sweeper.ui.terminal import Terminal


@click.command(cls=arguments.Command)
@arguments.flag("--json", "as_json", text="Print one JSON object.")
@arguments.flag("--clear", text="Ask, and then erase the records, games, drills and lessons done.")
def stats(as_json: bool, clear: bool) -> None:
    """Show wins, best times, and what to practise."""
    with Database() as database:
        if clear:
            text = _cleared(database)
        else:
            records = all_records(database)
            text = json.dumps(records.facts()) if as_json else records.message
    Terminal.own().write([text])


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
