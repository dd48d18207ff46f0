"""Lines of styled text: measuring, wrapping and packing them, and their escape codes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest

from sweeper.engine.mouse import CELL_SIZE, Place

#: What a click means: a line to send; or that from here on are cells of the board, with their y,
#: their columns, and the characters for each.
Target = str | tuple[int, Sequence[int], int]
#: A style, as `sweeper.themes` writes one, the text that has it, and perhaps a target.
Span = tuple[str, str] | tuple[str, str, Target]
Line = list[Span]

WIDTH = 80  # Of output that is not fitted to a terminal.

_ATTRIBUTES = {"bold": 1, "underline": 4, "reverse": 7, "nobold": 22, "nounderline": 24}
_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan")
_SIXTEEN = {
    **{f"ansi{name}": 30 + number for number, name in enumerate((*_NAMES, "gray"))},
    **{f"ansibright{name}": 90 + number for number, name in enumerate(_NAMES)},
    "ansiwhite": 97,
}
_CUBE = (0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF)  # The levels of red, green and blue in xterm's 256.


def _xterm_number(colour: str) -> int:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    if red == green == blue and red not in _CUBE:
        return 232 + (red - 8) // 10
    return 16 + 36 * _CUBE.index(red) + 6 * _CUBE.index(green) + _CUBE.index(blue)


@cache
def escape_code(style: str) -> str:
    r"""
    >>> escape_code("#0087ff bg:ansired bold")
    '\x1b[38;5;33;41;1m'
    """
    codes = []
    for word in style.split():
        colour = word.removeprefix("bg:")
        ground = 10 if word.startswith("bg:") else 0  # A background's codes are 10 higher.
        if word in _ATTRIBUTES:
            codes.append(str(_ATTRIBUTES[word]))
        elif colour in _SIXTEEN:
            codes.append(str(_SIXTEEN[colour] + ground))
        else:
            codes.append(f"{38 + ground};5;{_xterm_number(colour)}")
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def styled(style: str, text: str) -> str:
    code = escape_code(style)
    return f"{code}{text}\x1b[0m" if code else text


def printed(lines: Iterable[Line]) -> list[str]:
    """The lines with their escape codes, ready to print."""
    return ["".join([styled(span[0], span[1]) for span in line]).rstrip() for line in lines]


def width(line: Line) -> int:
    return sum([len(span[1]) for span in line])


def columns_of(text: str) -> int:
    """Each of our characters takes one column, but one in a name may take two or none."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    marks = sum(category(char) in ("Mn", "Me") for char in text)
    return len(text) - marks + sum(east_asian_width(char) in "WF" for char in text)


def packed(items: Iterable[Line], columns: int, gap: Span = ("", "  ")) -> list[Line]:
    """Items with a gap between them, on as few lines as hold them."""
    lines: list[Line] = []
    for item in items:
        if lines and width(lines[-1]) + len(gap[1]) + width(item) <= columns:
            lines[-1] += [gap, *item]
        else:
            lines.append(list(item))
    return lines


def wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    """Wrap at spaces, but never inside a command such as ``D 3 4``, nor a time."""
    if not text.isascii():  # A wide character is followed by a filler, so that it counts twice.
        text = "".join([char + "\1" * (columns_of(char) - 1) for char in text])
    if len(text) <= columns:
        return [text.replace("\1", "")] if text else []
    import textwrap

    joined = re.sub(r"\b[A-Z]{1,2} \d+ \d+|\d s\b", lambda whole: whole[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(joined, columns, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", " ").replace("\1", "") for line in lines]


def paragraph(text: str, columns: int, style: str = "") -> list[Line]:
    columns = max(columns, 10)
    return [[(style, line)] for part in text.split("\n") for line in wrapped(part, columns)]


def blank(lines: int) -> list[Line]:
    return [[] for _ in range(lines)]


def indented(lines: Iterable[Line], columns: int) -> list[Line]:
    return [[("", " " * columns), *line] for line in lines]


def widest(lines: Iterable[Line]) -> int:
    return max(map(width, lines), default=0)


def side_by_side(left: list[Line], right: list[Line], gap: int = 2) -> list[Line]:
    indent, nothing = widest(left) + gap, Line()
    return [
        [*one, ("", " " * (indent - width(one))), *other] if other else one
        for one, other in zip_longest(left, right, fillvalue=nothing)
    ]


def target_at(line: Line, x: int) -> str | Place | None:
    """The line to send, or the place on the board, that a click on this character means."""
    for span in line:
        match span:
            case (_, text, str() as command) if 0 <= x < len(text):
                return command
            case (_, _, (int() as y, [*cols], int() as step)):
                if 0 <= x < step * len(cols):
                    place, within = divmod(x, step)
                    return CELL_SIZE * cols[place] + CELL_SIZE * (2 * within + 1) // (2 * step), y
        x -= len(span[1])
    return None
