"""``sweeper import``."""

from __future__ import annotations

import os
import sys

import click

from sweeper.cli import arguments
from sweeper.storage.database import Database
from sweeper.storage.importing import Import
from sweeper.storage.journals import whole_history
from sweeper.text import plural, printable
from sweeper.training.losses import judge_result
from sweeper.ui.terminal import Terminal


@click.command("import", cls=arguments.Command)
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", shell_complete=arguments.complete_files
)
@arguments.flag("--mine", text="You played these replays or saves: count them in your records.")
def import_games(paths: tuple[str, ...], mine: bool) -> None:
    """Add replay files, or another machine's history.

    A PATH is a replay file, a save, a folder of them, or the history.sqlite3 of another machine.
    A bad file is named and passed over, and no game is added twice.

    \b
    Examples:
      sweeper import champions/
      sweeper import --mine arbiter/*.avf
      sweeper import laptop/history.sqlite3
    """
    terminal = Terminal.own()
    with whole_history(Database()) as database:
        work = Import(
            database,
            judge_result if mine else None,
            lambda problem: terminal.notify([printable(problem)]),
        )
        try:
            with terminal.progress(lambda: f"Importing file {work.files:,}"):
                work.run(map(os.path.expanduser, paths))
        finally:
            terminal.write([_summary(work, mine)])
    if work.files == work.bad_files:
        sys.exit(2)


def _summary(work: Import, mine: bool) -> str:
    sentences = [f"Added {plural(work.added, 'game')}."]
    if work.known:
        sentences.append(f"{plural(work.known, 'game was', 'games were')} there already.")
    if work.bad_files:
        sentences.append(f"Passed over {plural(work.bad_files, 'file')}.")
    lines = [" ".join(sentences)]
    if work.counted:
        lines.append(f"Your records have {plural(work.counted, 'more result')}: see sweeper stats.")
    elif work.added and not mine:
        lines.append("sweeper games lists them. To count them in your records, add --mine.")
    return "\n".join(lines)
