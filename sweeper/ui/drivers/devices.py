r"""A terminal as prompt_toolkit's input and output, and reading its mouse reports.

prompt_toolkit would type out an escape sequence that it does not know. It reads mouse reports too,
but raises on some, drops urxvt's buttons, and moves a click that is past the end of a line back
onto that line, which would dig a cell. So we read the SGR, urxvt and X10 forms ourselves.

>>> read_report("\x1b[<2;7;3M"), read_report("\x1b[34;7;3M") == read_report("\x1b[M\"'#")
(Mouse(action='press', button='right', x=6, y=2), True)
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from sweeper.ui.escape_sequences import as_typed, split_unfinished
from sweeper.ui.terminal import Terminal

_END_OF_PASTE = "\x1b[201~"

Button = Literal["left", "middle", "right", "other"]

MouseAction = Literal["press", "release", "wheel-up", "wheel-down"]


class Mouse(NamedTuple):
    action: MouseAction
    button: Button  # "other" includes any that is held with Shift, Alt or Ctrl.
    x: int  # From 0 at the top left.
    y: int


_NUMBERS = re.compile(r"\x1b\[(<?)([0-9]{1,5});([0-9]{1,5});([0-9]{1,5})([Mm])")
_X10 = "\x1b[M"
_BUTTONS: dict[int, Button] = {0: "left", 1: "middle", 2: "right"}
_OFFSET = 32  # The older forms add this to each number.
_RELEASE = 3  # The older forms do not say which button was let go.
_MODIFIERS = 4 | 8 | 16
_MOTION, _WHEEL_UP, _WHEEL_DOWN = 32, 64, 65


def read_report(report: str) -> Mouse | None:
    """None for a report of something that the game has no use for."""
    if numbers := _NUMBERS.fullmatch(report):
        code, x, y = map(int, numbers.group(2, 3, 4))
        code -= 0 if numbers[1] else _OFFSET
        released = numbers[5] == "m"
    elif report.startswith(_X10) and len(report) == 6:
        # A byte past 127 is not UTF-8, so it arrives as a surrogate with that byte as its low half.
        code, x, y = (ord(char) % 256 - _OFFSET for char in report[3:])
        released = False
    else:
        return None
    plain = code & ~_MODIFIERS
    if plain in (_WHEEL_UP, _WHEEL_DOWN):
        return Mouse("wheel-up" if plain == _WHEEL_UP else "wheel-down", "other", x - 1, y - 1)
    if not 0 <= plain < _MOTION:
        return None
    action: MouseAction = "release" if released or plain == _RELEASE else "press"
    return Mouse(action, _BUTTONS.get(code, "other"), x - 1, y - 1)


def _is_understood(sequence: str) -> bool:
    """An X10 report goes on for three characters after its escape sequence."""
    is_report = sequence == _X10 or bool(_NUMBERS.fullmatch(sequence))
    return is_report or sequence in ANSI_SEQUENCES or sequence == _END_OF_PASTE


class KeyFilter:
    """It stands before prompt_toolkit's parser, and passes on only what that understands."""

    def __init__(self, parser: Vt100Parser) -> None:
        self._parser = parser
        self._unfinished = ""

    def feed(self, data: str) -> None:
        whole, self._unfinished = split_unfinished(self._unfinished + data)
        self._parser.feed(as_typed(whole, _is_understood))

    def flush(self) -> None:
        """Nothing more came, so what was held back began with the Escape key itself."""
        held, self._unfinished = self._unfinished, ""
        self._parser.feed_and_flush(held)


@contextmanager
def attached_to(terminal: Terminal) -> Iterator[None]:
    """The applications that are made in the ``with`` run on this terminal, and on no other."""
    keyboard, output = create_input(terminal.input), create_output(terminal.output)
    if sys.platform != "win32":
        from prompt_toolkit.input.vt100 import Vt100Input

        if isinstance(keyboard, Vt100Input):
            keyboard.vt100_parser = KeyFilter(keyboard.vt100_parser)  # type: ignore[assignment]
    if isinstance(output, Vt100_Output):
        output.term = terminal.name
        output.enable_cpr = False  # Nothing needs to know where the cursor is, and some never say.
    with create_app_session(keyboard, output):
        yield


@contextmanager
def interruptible(keyboard: Input) -> Iterator[None]:
    """Have Ctrl-C send its signal, where the application's raw mode would queue it as a key."""
    if sys.platform == "win32":
        with keyboard.cooked_mode():
            yield
        return
    import termios

    terminal = keyboard.fileno()
    raw, with_signals = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    with_signals[3] |= termios.ISIG | termios.NOFLSH  # The local modes.
    disabled = os.fpathconf(terminal, "PC_VDISABLE")
    with_signals[6][termios.VSUSP] = with_signals[6][termios.VQUIT] = disabled  # These stay keys.
    termios.tcsetattr(terminal, termios.TCSANOW, with_signals)
    try:
        yield
    finally:
        with suppress(termios.error):  # The terminal may have hung up meanwhile.
            termios.tcsetattr(terminal, termios.TCSANOW, raw)
