"""Where the settings and the history are kept."""

from __future__ import annotations

import os
import sys

import click

CONFIG = "config.toml"
DATABASE = "history.sqlite3"
JOURNALS = "journals"  # A folder beside the database.


def config_folder() -> str:
    folder = os.environ.get("SWEEPER_HOME")
    if not folder:
        folder = click.get_app_dir("sweeper")
        if not os.path.isabs(folder):  # The XDG spec says to ignore an empty or relative setting.
            folder = os.path.join("~", ".config", "sweeper")
    return os.path.expanduser(folder)


def data_folder() -> str:
    """Only the XDG spec keeps data apart from settings, which people sync and commit."""
    if os.environ.get("SWEEPER_HOME") or sys.platform in ("win32", "darwin"):
        return config_folder()
    from platformdirs import user_data_dir

    return user_data_dir("sweeper")


def history_files(folder: str) -> list[str]:
    """The database there, with SQLite's files beside it and any copies set aside as damaged."""
    return [path for path in files_in(folder) if os.path.basename(path).startswith(DATABASE)]


def files_in(folder: str) -> list[str]:
    """Their paths, in order. A folder that cannot be listed has none."""
    try:
        return sorted(os.path.join(folder, name) for name in os.listdir(folder))
    except OSError:
        return []


def is_part_of_history(path: str) -> bool:
    """By any name or link, whether or not it exists yet. The file is not opened.

    That is the user's own history, or another sitting's that lies where the path leads.
    """
    parent, name = os.path.split(os.path.realpath(path))
    if os.path.isfile(os.path.join(parent, DATABASE)) and name.startswith(DATABASE):
        return True
    if os.path.basename(parent) == JOURNALS and name.endswith((".journal", ".journal.lock")):
        return True
    for folder in {data_folder(), config_folder()}:
        journals = os.path.join(folder, JOURNALS)
        if _is_same(parent, journals) or (_is_same(parent, folder) and name.startswith(DATABASE)):
            return True
        own_files = [journals, *history_files(folder), *files_in(journals)]
        if any(_is_same(path, own) for own in own_files):
            return True
    return False


def _is_same(path: str, other: str) -> bool:
    try:
        return os.path.samefile(path, other)
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)
