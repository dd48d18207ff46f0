"""``sweeper stats``."""

from __future__ import annotations

import json
from datetime import date

import click

from sweeper.cli import arguments
from sweeper.coach.patterns import PATTERNS
from sweeper.storage import dailies, journals, practice
from sweeper.storage.database import Database
from sweeper.storage.records import summaries
from sweeper.training.losses import losses
from sweeper.ui.output import emit
from sweeper.ui.reports.daily import daily_lines, daily_object
from sweeper.ui.reports.progress import progress_lines, progress_object
from sweeper.ui.reports.stats import summary_lines, summary_object


@click.command(cls=arguments.Command)
@arguments.flag("--json", "as_json", text="Print one JSON object.")
@arguments.flag("--clear", text="Ask, and then erase the records, games, drills and lessons done.")
def stats(as_json: bool, clear: bool) -> None:
    """Show wins, best times, and what to practise."""
    if clear:
        with Database() as database:
            _clear(database)
        return
    with journals.whole_history(Database()) as database:
        found, lost = summaries(database), losses(database)
        days, today = dailies.results(database), date.today()
        answers = {pattern: practice.answers(database, pattern) for pattern in PATTERNS}
    if as_json:
        totals = {
            "games": sum(summary.games for summary in found),
            "wins": sum(summary.wins for summary in found),
        }
        boards = {"boards": list(map(summary_object, found))}
        emit(
            [
                json.dumps(
                    totals | boards | daily_object(days, today) | progress_object(lost, answers)
                )
            ]
        )
    elif blocks := list(
        filter(
            None,
            [*map(summary_lines, found), daily_lines(days, today), progress_lines(lost, answers)],
        )
    ):
        emit(["\n\n".join(map("\n".join, blocks))])
    else:
        emit(["No game has been finished yet. Games on a terminal count; scripts do not."])


def _clear(database: Database) -> None:
    if not journals.has_history(database):
        emit(["Nothing is stored."])
    elif _agrees(
        "Erase all records, drills, lessons done and stored games, the unfinished ones too?"
    ):
        journals.erase(database)
        emit(["Erased."])
    else:
        emit(["Nothing was erased."])


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:  # No answer is a no.
        click.echo()
        return False
