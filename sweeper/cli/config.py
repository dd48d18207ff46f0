"""``sweeper config``."""

from __future__ import annotations

import os

import click

from sweeper.cli import arguments
from sweeper.storage import config as settings_file
from sweeper.text import listed, printable
from sweeper.ui.terminal import Terminal


@click.command(cls=arguments.Command)
@click.argument(
    "key",
    required=False,
    shell_complete=lambda ctx, param, typed: [
        name for name in settings_file.CHOICES if name.startswith(typed)
    ],
)
@click.argument("value", required=False)
def config(key: str | None, value: str | None) -> None:
    """Show the settings, or change one.

    The settings are kept in a file, whose comments and other lines stay as they are. The value
    auto takes the theme, the mouse, the level or the name out of it.

    \b
    Examples:
      sweeper config               all of them, and where they are kept
      sweeper config theme         one of them
      sweeper config theme light
      sweeper config mouse on
    """
    terminal, path = Terminal.own(), settings_file.config_path()
    key = None if key is None else settings_file.key_named(key)
    if key and value is not None:
        settings_file.change(path, key, settings_file.parse(key, value))
    settings, problems = settings_file.read(path)
    terminal.notify(problems)
    lines = [f"# {printable(path)}{'' if os.path.exists(path) else ' (not there yet)'}"]
    for name in [key] if key else settings_file.CHOICES:
        now = getattr(settings, name)
        written = str(now).lower() if isinstance(now, bool) else f'"{now or "auto"}"'
        choices = listed(settings_file.words_for(name), "or")
        if name == "name":
            choices = "it signs the codes of your races"
        lines.append(f"{f'{name} = {written}':24} # {choices}")
    terminal.write(lines[1:] if key else lines)
