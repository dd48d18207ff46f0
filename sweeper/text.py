"""Reading what people type or save, and quoting it back safely."""

from __future__ import annotations

import io
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from datetime import date

MAX_LINE = 100_000
MAX_FILE = 16 * 1024 * 1024
MAX_NUMBER = 1_000_000_000
LONGEST_NAME = 16
RACE_CODE_PREFIX = "swprace"
TEXT = "text in UTF-8, or in UTF-16 with a BOM"  # What we read, in the words of a refusal.


class InputError(ValueError):
    """Something a user gave us cannot be used. The message says why, ready to show."""


class ManyLinesError(InputError):
    """Its message is laid out in lines, and any text of the user's in it is already escaped."""


def prefixed(words: str, error: InputError) -> InputError:
    """With ``words`` before its message, which keeps its lines."""
    kind = ManyLinesError if isinstance(error, ManyLinesError) else InputError
    return kind(f"{words}: {error}")


def error_lines(error: InputError) -> list[str]:
    """The message, safe to print."""
    lines = str(error).split("\n") if isinstance(error, ManyLinesError) else [str(error)]
    return list(map(printable, lines))


def printable(text: str) -> str:
    """Escape control characters, so that echoed text cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else " " if char in "\t\xa0" else ascii(char)[1:-1]
        for char in text
    )


def quoted(text: str, limit: int = 40) -> str:
    """A user's words in quotes, cut short enough for a message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def checked_name(text: str) -> str:
    """The name that a player has chosen, to be shown to others."""
    name = " ".join(text.split())
    if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME):
        raise InputError(
            f"A name is 1 to {LONGEST_NAME} characters that can be printed, not {quoted(text)}."
        )
    return name


def as_name(text: str) -> str:
    """A name from a file or a code, made safe and short enough to show. It may be empty."""
    return printable(" ".join(text.split()))[:LONGEST_NAME].strip()


def has_race_code(text: str) -> bool:
    """Whether one begins in it, whole or not, however it is wrapped."""
    return RACE_CODE_PREFIX in "".join(filter(str.isalnum, text)).lower()


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def whole_number(text: str, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    """Read plain ASCII digits. ``int`` alone would take ``1_0``, and choke on a long run."""
    digits = text.lstrip("0") or "0"
    if is_digits(text) and len(digits) <= len(str(high)) and low <= int(digits) <= high:
        return int(digits)
    raise InputError(f"{what} must be a whole number from {low} to {high}, not {quoted(text)}.")


def as_int(value: Any) -> Any:
    """Any kind of integer, NumPy's among them, as an ``int``. Other values are left to a check."""
    is_other_kind = not isinstance(value, int) and hasattr(value, "__index__")
    with suppress(TypeError):  # An array has the method too.
        return operator.index(value) if is_other_kind else value
    return value


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listed(items: Iterable[str], word: str = "and") -> str:
    """Join as a sentence does.

    >>> listed("abc")
    'a, b and c'
    """
    *others, last = items
    return f"{', '.join(others)} {word} {last}" if others else last


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def in_seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.2f} s"


def percent_done(progress: float) -> str:
    """It is rounded down, so that only the whole reads as 100%."""
    return f"{int(100 * progress + 1e-9)}%"


def percent(chance: float) -> str:
    """A chance in words. Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


def _decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding. That is UTF-8, unless a BOM says UTF-16."""
    import webencodings  # It costs a twentieth of what click does, and most commands read no text.

    text, encoding = webencodings.decode(data, "utf-8")
    return text, encoding.codec_info.name


def decode_lines(data: bytes) -> list[str]:
    """The lines of a text file, whatever its line ends."""
    text, _ = _decode(data)
    text = visible(text)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def stream_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines as they arrive, in bounded memory. One that is too long, or not text, is an error."""
    for line in lines_or_faults(stream, MAX_LINE):
        if isinstance(line, InputError):
            raise line
        yield line


def lines_or_faults(stream: io.BufferedReader, longest: int) -> Iterator[str | InputError]:
    """The same, but such an error stands in its line's place, and the next lines follow."""
    # webencodings' own stream decoder waits for three bytes, which a bot's "H\n" would never bring.
    _, encoding = _decode(stream.peek())
    reader = io.TextIOWrapper(stream, encoding, "replace")
    try:
        for number, raw in enumerate(iter(lambda: reader.readline(longest + 2), ""), 1):
            line = raw.rstrip("\n")
            if len(line.removeprefix("\ufeff")) > longest:
                yield InputError(f"line {number} is longer than {longest:,} characters.")
                rest = raw
                while rest and not rest.endswith("\n"):
                    rest = reader.readline(longest)
            elif "\0" in line:
                yield InputError(f"line {number} has a zero byte, so it is not {TEXT}.")
            else:
                yield visible(line)
    finally:
        reader.detach()  # The stream is the caller's to close.


def visible(text: str) -> str:
    """Without what editors leave and nobody sees: a BOM, a zero-width space, DOS's end of file."""
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\x1a", "")


def parse_date(text: str) -> date:
    """Only YYYY-MM-DD. Newer Pythons' ``fromisoformat`` takes other forms too."""
    from datetime import date

    parts = text.strip().split("-")
    if [len(part) for part in parts] == [4, 2, 2] and all(map(is_digits, parts)):
        with suppress(ValueError):
            return date(*map(int, parts))
    raise InputError(f"{quoted(text)} is not a date. Give YYYY-MM-DD, as in 2026-03-14.")
