"""Taking the comment off a line."""

from __future__ import annotations

import re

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
