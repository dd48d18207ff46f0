"""Putting a click or a key on the screen without prompt_toolkit, whose redraw is slow.

prompt_toolkit writes only what differs from its own last drawing, and knows nothing of what is
painted here. So before it draws again, the screen is brought to a state on which that still works.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sweeper.ui.render.screen import Frame
from sweeper.ui.render.text import Line, columns_of, escape_code

_HIDE_CURSOR, _SHOW_CURSOR, _PLAIN = "\x1b[?25l", "\x1b[?25h", "\x1b[0m"
_CLEAR = "\x1b[H\x1b[J"


class Prompt(NamedTuple):
    """The command line, where that is one plain line under the frame."""

    line: Line
    cursor: int  # Its column in that line.


class Overpaint:
    """For a full screen. Its methods give the text to write."""

    def __init__(self) -> None:
        #: As prompt_toolkit last drew the screen, and as it is now.
        self._drawn: tuple[Frame, Prompt | None] = Frame([]), None
        self._shown: tuple[Frame, Prompt | None] = self._drawn

    def paint(self, frame: Frame, prompt: Prompt | None) -> str | None:
        """None if only prompt_toolkit can do it: the prompt has to move, or it is not plain."""
        old, old_prompt = self._shown
        if not (prompt and old_prompt and _has_same_shape(frame, old)):
            return None
        self._shown = frame, prompt
        text = _changes(old.left, frame.left, 0)
        text += _changes([*old.main, old_prompt.line], [*frame.main, prompt.line], frame.indent)
        if not text and prompt == old_prompt:
            return ""
        cursor = f"\x1b[{len(frame.main) + 1};{frame.indent + prompt.cursor + 1}H"
        return f"{_HIDE_CURSOR}{text}{cursor}{_SHOW_CURSOR}"

    def before_drawing(self, frame: Frame, prompt: Prompt | None, *, is_afresh: bool) -> str:
        """What prompt_toolkit takes to be unchanged must be on the screen. Either frame has it.

        If it draws afresh, it need only find the cursor at the top left.
        """
        text, (drawn, drawn_prompt) = None, self._drawn
        if is_afresh:
            text = _CLEAR
        elif self._shown is not self._drawn:
            text = self.paint(frame if _has_same_shape(frame, drawn) else drawn, drawn_prompt)
        self._drawn = self._shown = frame, prompt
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
