"""Finding a bot by its name, or as FILE.py:FUNCTION."""

from __future__ import annotations

import importlib.util
import os
import sys
from importlib.machinery import SourceFileLoader

from sweeper.arena.bots import BOTS, Bot
from sweeper.arena.match import describe_error
from sweeper.text import InputError, listed, quoted


def check_name(name: str) -> None:
    path, _, function = name.rpartition(":")
    if name in BOTS:
        return
    if not path or not function.isidentifier():
        raise InputError(
            f"There is no bot {quoted(name, 200)}: give "
            f"{listed([*BOTS, 'FILE.py:FUNCTION'], 'or')}."
        )
    if not os.path.isfile(os.path.expanduser(path)):
        raise InputError(f"There is no file {quoted(path, 200)} to load a bot from.")


def load_bot(name: str, slot: int) -> Bot:
    """This runs the bot's file, so only a worker calls it. ``slot`` names its module apart."""
    if name in BOTS:
        return BOTS[name]
    path, _, function = name.rpartition(":")
    path = os.path.abspath(os.path.expanduser(path))
    loader = SourceFileLoader(f"sweeper_bot_{slot}", path)
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, os.path.dirname(path))  # As for a script: it may import its neighbours.
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"Loading {quoted(path, 200)} raised {describe_error(error)}") from None
    bot: Bot | None = getattr(module, function, None)
    if not callable(bot):
        raise InputError(f"{quoted(path, 200)} has no function {quoted(function)}.")
    return bot
