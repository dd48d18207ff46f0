"""The parts of a line that every command shares: comments and quotes."""

from __future__ import annotations

import os
import re

from sweeper.text import InputError

_QUOTE_OR_COMMENT = re.compile(r"""(?<!\S)(?:"[^"]*"|'[^']*'|(#))""")


def strip_comment(line: str) -> str:
    """
    >>> strip_comment('SAVE "game #1" # for later')
    'SAVE "game #1"'
    """
    if "#" in line:
        for match in _QUOTE_OR_COMMENT.finditer(line):
            if match[1]:
                return line[: match.start()].strip()
    return line.strip()


def file_name(text: str, example: str) -> str:
    """The rest of a line as a path: as typed, with quotes and ``~`` understood."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    if not text:
        raise InputError(f"Name a file, as in {example}.")
    if "\0" in text:
        raise InputError("A file's name cannot hold a NUL character.")
    return os.path.expanduser(text)
