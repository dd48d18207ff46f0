"""Putting a click on the screen without prompt_toolkit, whose redraw visits every character.

prompt_toolkit writes only what differs from its own last drawing, and knows nothing of what is
painted here. So before it draws again, the screen is brought to a state on which that still works.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from sweeper.ui.render.screen import Frame
from sweeper.ui.render.text import Line, columns_of, escape_code

_BEGIN, _END = "\x1b[?25l\x1b7", "\x1b8\x1b[?25h"  # The cursor is hidden, and then put back.
_PLAIN = "\x1b[0m"


class Overpaint:
    """For a full screen. Its methods give the text to write."""

    def __init__(self) -> None:
        self._drawn = self._shown = Frame([])  # By prompt_toolkit, and as it is now.

    def paint(self, frame: Frame) -> str | None:
        """None if the prompt would have to move, which only prompt_toolkit can do."""
        if not _has_same_shape(frame, self._shown):
            return None
        old, self._shown = self._shown, frame
        text = _changes(old.left, frame.left, 0) + _changes(old.main, frame.main, frame.indent)
        return text and f"{_BEGIN}{text}{_END}"

    def before_drawing(self, frame: Frame) -> str:
        """What prompt_toolkit takes to be unchanged must be on the screen. Either frame has it."""
        text = None
        if self._shown is not self._drawn:
            text = self.paint(frame if _has_same_shape(frame, self._drawn) else self._drawn)
        self._drawn = self._shown = frame
        return text or ""


def _has_same_shape(one: Frame, other: Frame) -> bool:
    shapes = [(frame.indent, len(frame.main), len(frame.left)) for frame in (one, other)]
    return shapes[0] == shapes[1]


def _changes(old: Sequence[Line], new: Sequence[Line], indent: int) -> str:
    return "".join(
        [
            _line_change(before, after, y, indent)
            for y, (before, after) in enumerate(zip(old, new, strict=True))
            if before is not after and before != after
        ]
    )


def _line_change(old: Line, new: Line, y: int, indent: int) -> str:
    """The spans from the first that differs, up to the last that does."""
    first, same = 0, min(len(old), len(new))
    while first < same and old[first] == new[first]:
        first += 1
    shrinkage, end = _columns(old[first:]) - _columns(new[first:]), len(new)
    if not shrinkage and len(old) == len(new):
        while old[end - 1] == new[end - 1]:
            end -= 1
    spans = [f"{escape_code(span[0])}{span[1]}{_PLAIN}" for span in new[first:end]]
    return f"\x1b[{y + 1};{indent + _columns(new[:first]) + 1}H{''.join(spans)}{' ' * shrinkage}"


def _columns(line: Line) -> int:
    return sum([_columns_of(span[1]) for span in line])


_columns_of = lru_cache(maxsize=1000)(columns_of)
