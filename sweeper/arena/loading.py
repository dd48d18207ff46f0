"""Finding a bot by its name: one of ours, FILE.py:NAME, package.module:NAME or exec:COMMAND."""

from __future__ import annotations

import importlib.util
import os
import shutil
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder, SourceFileLoader
from types import ModuleType

from sweeper.arena.bots import BOTS
from sweeper.arena.entrants import Entrant, entrant_for
from sweeper.arena.match import describe_error
from sweeper.arena.program import PREFIX, Program, command_of
from sweeper.text import InputError, listed, quoted

_FORMS = ("FILE.py:NAME", "package.module:NAME", f"{PREFIX}COMMAND")
_INTERPRETERS = {".js": "node", ".mjs": "node", ".rb": "ruby", ".pl": "perl", ".jar": "java -jar"}
_bot_folders: set[str] = set()  # Of the files that have been loaded.


def is_program(name: str) -> bool:
    return name.startswith(PREFIX) and not os.path.isfile(name.rpartition(":")[0])


def _is_module(source: str) -> bool:
    is_file = source.endswith(".py") or os.path.isfile(source)
    return not is_file and all(map(str.isidentifier, source.split(".")))


def check_name(name: str) -> None:
    """What can be checked without running any of the bot."""
    source, _, attribute = name.rpartition(":")
    if name in BOTS or (is_program(name) and command_of(name)):
        return
    if not source or not attribute.isidentifier():
        is_file = os.path.isfile(os.path.expanduser(name))
        forms = _how_to_name(name) if is_file else listed([*BOTS, *_FORMS], "or")
        raise InputError(f"There is no bot {quoted(name, 200)}: give {forms}.")
    if not _is_module(source) and not os.path.isfile(os.path.expanduser(source)):
        raise InputError(f"There is no file {quoted(source, 200)} to load a bot from.")


def _how_to_name(file: str) -> str:
    """What to give for the bot that is in this file."""
    if file.endswith(".py"):
        return f"{file}:NAME"
    path = file if os.path.dirname(file) else os.path.join(os.curdir, file)
    word = f'"{path}"' if " " in path else path
    if interpreter := _INTERPRETERS.get(os.path.splitext(file)[1].lower()):
        return f"its command, as in '{PREFIX}{interpreter} {word}'"
    if shutil.which(os.path.expanduser(path)):
        return f"its command, as in '{PREFIX}{word}'"
    return f"'{PREFIX}COMMAND', with a command that runs it. The file itself is not executable"


def load(name: str, slot: int, on_start: Callable[[int], None] = lambda pid: None) -> Entrant:
    """This runs the bot's code. ``slot`` keeps two bots from the same file apart.

    If that code raises, its exception is the ``__cause__`` of the InputError.
    """
    if name in BOTS:
        return Entrant(BOTS[name])
    if is_program(name):
        return Program(name, on_start)
    source, _, attribute = name.rpartition(":")
    try:
        module = _import(source) if _is_module(source) else _run_file(source, slot)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise InputError(
                f"There is no module {quoted(source, 200)} to load a bot from."
            ) from None
        raise InputError(f"Loading {quoted(source, 200)} raised {describe_error(error)}") from error
    if not hasattr(module, attribute):
        raise InputError(f"{quoted(source, 200)} has no function or class {quoted(attribute)}.")
    return entrant_for(getattr(module, attribute))


def _import(name: str) -> ModuleType:
    sys.path.insert(0, os.getcwd())  # As for python -m.
    return importlib.import_module(name)


def _run_file(source: str, slot: int) -> ModuleType:
    """It may import its neighbours, as a script may, and the package that it is in."""
    path = os.path.abspath(os.path.expanduser(source))
    folder, name = os.path.dirname(path), f"sweeper_bot_{slot}"
    sys.path.insert(0, folder)
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.basename(folder):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    _forget_namesakes(sys.path[:2])
    loader = SourceFileLoader(name, path)
    spec = importlib.util.spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _forget_namesakes(folders: list[str]) -> None:
    """Two versions of a bot may each have a helper.py. The second must not get the first's."""
    for name, module in list(sys.modules.items()):
        top, path = name.partition(".")[0], getattr(module, "__file__", None) or ""
        is_earlier_bots = any(
            path.startswith((os.path.join(folder, f"{top}.py"), os.path.join(folder, top, "")))
            for folder in _bot_folders - set(folders)
        )
        if is_earlier_bots and top != "sweeper" and PathFinder.find_spec(top, folders):
            del sys.modules[name]
    _bot_folders.update(folders)
