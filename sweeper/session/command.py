"""An entry of the command table, and finding one from what is typed, or misspelt, or begun."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib import import_module

from sweeper.engine.moves import split_word
from sweeper.session.arguments import Argument, Expected, Nothing
from sweeper.session.reply import Reply
from sweeper.text import InputError, quoted

#: The name of the entry that takes a line which begins with a cell, such as ``3 4``.
BARE_CELL = "ROW"

# Words that are no command, and not spelt like the one that people mean by them.
_MEANT = {
    **dict.fromkeys(["tutorial", "instructions", "how", "howto", "commands", "man"], "help"),
    **dict.fromkeys(["uncover", "tap", "step", "check", "pick", "press", "try"], "dig"),
    **dict.fromkeys(["bomb", "mine", "put", "place"], "flag"),
    **dict.fromkeys(["unmark", "remove"], "unflag"),
    **dict.fromkeys(["again", "replay"], "retry"),
    **dict.fromkeys(["records", "score", "scores"], "stats"),
    "resume": "back",
    "solve": "auto",
    "show": "hint",
}


class Command:
    def __init__(
        self,
        names: str,
        handler: str,
        summary: str = "",
        argument: Argument | None = None,
        *,
        given: tuple[object, ...] = (),
        synonyms: str = "",
        is_move: bool = False,
        is_honest: bool = False,
        opens_start: bool = False,
    ) -> None:
        """``names`` are in capitals and parted by spaces, with the full name last. ``synonyms``
        work too, but are left out of lists.

        ``handler`` names a method of the activity. With a dot, it names a function in a module of
        this package, which is loaded when it is first used, and is passed the activity. Either is
        then passed any ``given`` values, and what the ``argument`` parses, if there is one.

        At the menu, a command that ``is_move`` first starts the level on offer. Under
        ``--moves-only``, a command is refused unless it ``is_honest``: it stays on this board,
        gives no help, and touches no file. One that ``opens_start`` needs the numbers, so it first
        opens a board that is waiting.
        """
        self.names, self.synonyms = names.split(), synonyms.split()
        self.name = self.names[-1]
        self.summary = summary
        self.argument = argument or Nothing()
        self.is_move, self.is_honest, self.opens_start = is_move, is_honest, opens_start
        self._handler, self._given = handler, given

    @property
    def usage(self) -> str:
        name = "" if self.name == BARE_CELL else self.name
        return f"{name} {self.argument.usage}".strip()

    @cached_property
    def function(self) -> Callable[..., Reply] | None:
        """The handler, unless it is a method."""
        module, _, name = self._handler.rpartition(".")
        return getattr(import_module(f"{__package__}.{module}"), name) if module else None

    def run(self, activity: object, value: object) -> Reply:
        values = self._given if isinstance(self.argument, Nothing) else (*self._given, value)
        if self.function:
            return self.function(activity, *values)
        method: Callable[..., Reply] = getattr(activity, self._handler)
        return method(*values)


def without_comment(line: str) -> str:
    """
    >>> without_comment('SAVE "game #1" # for later')
    'SAVE "game #1"'
    """
    if "#" in line:
        for match in re.finditer(r"""(?<!\S)(?:"[^"]*"|'[^']*'|(#))""", line):
            if match[1]:
                return line[: match.start()].strip()
    return line.strip()


def split_command(text: str) -> tuple[str, str]:
    """A line's command in lower case, and the rest. The command may be a sign, such as ``?``.

    >>> split_command("D3 4"), split_command("? undo"), split_command("3 4")
    (('d', '3 4'), ('?', 'undo'), ('', '3 4'))
    """
    if text[:1] in "0123456789([-+,":
        return "", text
    word, rest = split_word(text)
    if not word:
        word, _, rest = text.replace("\t", " ").partition(" ")
    return word.lower(), rest.strip()


class Lookup:
    """The commands that work in one place. Of two with the same name, the first is found."""

    def __init__(self, commands: Sequence[Command]) -> None:
        #: Every word for a command, in lower case. A bare cell has the empty word.
        self.by_name = {
            "" if name == BARE_CELL else name.lower(): command
            for command in reversed(commands)
            for name in (*command.names, *command.synonyms)
        }
        self.commands = [one for one in commands if self.by_name.get(one.name.lower()) is one]

    def not_found(self, word: str, rest: str = "") -> InputError:
        """With a guess at what was meant. If the ``rest`` has a cell, that is a cell command."""
        from difflib import get_close_matches

        has_cell = bool(re.search(r"[0-9]\W+[0-9]", rest))
        fitting = [
            name
            for name, command in self.by_name.items()
            if len(name) > 2 and (command.argument.takes_cell or not has_cell)
        ]
        guesses = [_MEANT.get(word), *get_close_matches(word[:40], fitting, 1, 0.6)]
        if has_cell:
            guesses.append("dig")
        meant = next((self.by_name[guess] for guess in guesses if guess and guess in fitting), None)
        advice = f"Did you mean {meant.name}? " if meant else ""
        return InputError(f"There is no command {quoted(word or rest)}. {advice}H is for help.")

    def starting_with(self, word: str) -> list[Command]:
        """The commands with a name that begins with ``word``. An exact match is first."""
        exact = self.by_name.get(word.lower())
        found = [
            command
            for command in self.commands
            if command is exact or any(name.startswith(word.upper()) for name in command.names)
        ]
        return sorted(found, key=lambda command: command is not exact)

    def expected(self, line: str) -> Expected:
        """What the word at the end of a half-typed line may be."""
        first, space, rest = line.lstrip().partition(" ")
        if not space:
            return Expected(first, [(one.name, one.summary) for one in self.starting_with(first)])
        command, rest = self.by_name.get(first.lower()), rest.lstrip()
        if not command:
            return Expected(rest)
        found = command.argument.expects(rest)
        if command.name == "HELP" and " " not in rest:  # It also takes a command's name.
            found.words = [*found.words, *self.expected(rest).words]
        return found
