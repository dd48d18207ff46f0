"""The folder that holds the history and the settings."""

from __future__ import annotations

import os

import click


def home() -> str:
    folder = os.environ.get("SWEEPER_HOME")
    if not folder:
        folder = click.get_app_dir("sweeper")
        if not os.path.isabs(folder):  # The XDG spec says to ignore an empty or relative setting.
            folder = os.path.join("~", ".config", "sweeper")
    return os.path.expanduser(folder)
