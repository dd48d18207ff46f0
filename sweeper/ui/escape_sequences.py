r"""The escape sequences that a terminal sends, which must never be taken for typed text.

A terminal keeps the modes that the last program left it in. So it may report each change of focus,
or send a sequence for each key of the keypad.

>>> as_typed("\x1b[Id \x1bOs \x1bOt\x1b[O")
'd 3 4'
"""

from __future__ import annotations

import re
from collections.abc import Callable

_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[ [0-9]+ \$  # A key with Shift, on rxvt.
      | \[ \[? [ -?]* [@-~]  # CSI. The Linux console doubles its bracket.
      | O [0-9;]* (?P<key>[ @-~])  # SS3, perhaps with modifiers.
      | [\]P_] [ -~]* (?:\x07|\x1b\\)  # A reply that holds a string.
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b(?:\[(?![0-9]+\$)\[?[ -?]*|O[0-9;]*|[\]P_][ -~]*\x1b?)?\Z")
# By the letter that follows SS3, in the keypad's application mode.
_KEYPAD = dict(zip("pqrstuvwxyjklmnoX IM", "0123456789*+,-./= \t\r", strict=True))


def as_typed(text: str, is_wanted: Callable[[str], bool] = lambda sequence: False) -> str:
    """With the keypad's keys as their characters, and no other sequence that is not wanted."""
    return _SEQUENCE.sub(
        lambda found: found[0] if is_wanted(found[0]) else _KEYPAD.get(found["key"], ""), text
    )


def split_unfinished(text: str) -> tuple[str, str]:
    """What is whole, and the start of a sequence whose end has yet to arrive."""
    found = _UNFINISHED.search(text)
    return (text[: found.start()], found[0]) if found else (text, "")
