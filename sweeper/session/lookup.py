"""Finding commands from what is typed: whole, misspelt, or not yet finished."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sweeper.engine.moves import split_word
from sweeper.session.arguments import Expected
from sweeper.session.command import Command
from sweeper.text import InputError, quoted

_CELL = re.compile(r"[0-9]\W+[0-9]")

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


def split_command(text: str) -> tuple[str, str]:
    """A line's command in lower case, and the rest. The command may be a sign, such as ``?``."""
    word, rest = split_word(text)
    if not word:
        word, _, rest = text.replace("\t", " ").partition(" ")
    return word, rest.strip()


class Lookup:
    def __init__(self, commands: Sequence[Command]) -> None:
        self.commands = commands
        #: Every word for a command, in lower case.
        self.by_name = {
            name.lower(): command
            for command in commands
            for name in (*command.names, *command.synonyms)
        }

    def find(self, word: str, rest: str = "") -> Command:
        """The command named ``word``, or InputError with a guess at what was meant.

        If the ``rest`` of the line has a cell, only a command that takes one is guessed.
        """
        if word in self.by_name:
            return self.by_name[word]
        from difflib import get_close_matches

        has_cell = bool(_CELL.search(rest))
        fitting = [
            name
            for name, command in self.by_name.items()
            if len(name) > 2 and (command.argument.takes_cell or not has_cell)
        ]
        near = [_MEANT[word]] if _MEANT.get(word) in fitting else []
        near += get_close_matches(word[:40], fitting, 1, 0.6) + ["dig"] * has_cell
        advice = f"Did you mean {self.by_name[near[0]].name}? " if near else ""
        raise InputError(f"There is no command {quoted(word)}. {advice}H is for help.")

    def starting_with(self, word: str) -> list[Command]:
        """The commands with a name that begins with ``word``. An exact match is first."""
        exact = self.by_name.get(word.lower())
        found = [
            command
            for command in self.commands
            if command is exact or any(name.startswith(word.upper()) for name in command.names)
        ]
        return sorted(found, key=lambda command: command is not exact)

    def names(self, word: str) -> Expected:
        return Expected(word, [(match.name, match.summary) for match in self.starting_with(word)])

    def expected(self, line: str) -> Expected:
        """What the word at the end of a half-typed line may be."""
        first, space, rest = line.lstrip().partition(" ")
        if not space:
            return self.names(first)
        command = self.by_name.get(first.lower())
        return command.argument.expects(rest.lstrip()) if command else Expected(rest)
