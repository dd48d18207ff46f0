"""``sweeper config``."""

from __future__ import annotations

import os

import click

from sweeper.cli import arguments
from sweeper.engine.rules import LEVELS
from sweeper.storage.config import KEYS, config_path, read_settings
from sweeper.storage.database import Database
from sweeper.storage.games import last_level
from sweeper.storage.journals import whole_history
from sweeper.text import listed, printable
from sweeper.themes import THEMES
from sweeper.ui.output import emit, suitable_theme


@click.command(cls=arguments.Command)
def config() -> None:
    """Show where the settings are kept, and those in force.

    To change one, put its line in that file with an editor.
    """
    settings, problems = read_settings()
    arguments.notify(problems)
    with whole_history(Database()) as database:
        level = settings.level or last_level(database) or "easy"
    path = config_path()
    rows = [
        (f'theme = "{settings.theme or suitable_theme()}"', listed(THEMES, "or")),
        (f'keys = "{settings.keys}"', listed(KEYS, "or")),
        (
            f'level = "{level}"' if settings.level else f'# level = "{level}"',
            listed(LEVELS, "or") if settings.level else "unless set, the last level played",
        ),
        (
            f"question_marks = {str(settings.question_marks).lower()}",
            "whether a right click passes through ?",
        ),
    ]
    emit(
        [
            f"# {printable(path)}{'' if os.path.exists(path) else ' (not there yet)'}",
            *(f"{setting:24} # {meaning}" for setting, meaning in rows),
        ]
    )
