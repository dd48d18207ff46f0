"""What every replay format holds, and the tools that their readers share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from sweeper.engine.cells.layout import Layout
from sweeper.text import InputError

MAX_CLICKS = 200_000  # Presses and releases of a button. Moves of the pointer are not counted.
USUAL_CELL = 16  # Pixels.

#: What the mouse did. ``+`` is a press, and ``-`` a release, of the left, right or middle button.
Gesture = Literal[
    "move",
    "L+",
    "L-",
    "R+",
    "R-",
    "M+",
    "M-",
    "shiftL+",  # With Shift held, the left button chords.
    "both",  # The left and right buttons are now both down.
    "preflag",  # A flag that was there before the recording began.
    "marks",  # Question marks are switched on or off.
]
#: Milliseconds, what happened, and the pointer's x and y in pixels, which may be off the board.
MouseEvent = tuple[int, Gesture, int, int]


class Recording(NamedTuple):
    layout: Layout
    cell_size: int
    question_marks: bool
    events: list[MouseEvent]
    player: bytes = b""


def without_moves(events: Iterable[MouseEvent]) -> list[MouseEvent]:
    """Moves of the pointer change nothing. Only the last event matters, for its time."""
    kept: list[MouseEvent] = []
    for event in events:
        if kept and kept[-1][1] == "move":
            kept.pop()
        if len(kept) > MAX_CLICKS:
            raise InputError(f"It has more than {MAX_CLICKS:,} presses and releases of a button.")
        kept.append(event)
    return kept


class Stream:
    """Bytes that are read in order. Numbers are big-endian, and a read past the end is refused."""

    def __init__(self, data: bytes, at: int = 0, part: str = "its header") -> None:
        self.data = data
        self.at = at
        self.part = part  # What is being read, for a refusal.

    def take(self, count: int) -> bytes:
        start, self.at = self.at, self.at + count
        if self.at > len(self.data):
            raise self.cut_off()
        return self.data[start : self.at]

    def number(self, size: int = 1, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), "big", signed=signed)

    def text(self) -> bytes:
        """Up to a zero byte."""
        end = self.data.find(0, self.at)
        if end < 0:
            raise self.cut_off()
        return self.take(end + 1 - self.at)[:-1]

    def cut_off(self) -> InputError:
        return InputError(f"It is cut off in {self.part}.")

    def unknown(self, code: int) -> InputError:
        return InputError(f"It has an event of an unknown kind, {code}.")


def check_mode(mode: int) -> None:
    """EVF and RMV number their modes alike."""
    if mode > 10:
        raise InputError(f"It was played in mode {mode}, whose chords or flags have other rules.")
