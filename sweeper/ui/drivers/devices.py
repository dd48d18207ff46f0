r"""A terminal as prompt_toolkit's input and output, and reading its mouse reports.

prompt_toolkit would type out an escape sequence that it does not know. It reads mouse reports too,
but raises on some, drops urxvt's buttons, and moves a click that is past the end of a line back
onto that line, which would dig a cell. So we read the SGR, urxvt and X10 forms ourselves.

>>> read_reports("\x1b[<2;7;3M"), read_reports("\x1b[34;7;3M") == read_reports("\x1b[M\"'#")
([Report(what='press', button='right', x=6, y=2)], True)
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
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from sweeper.ui.escape_sequences import as_typed, split_unfinished
from sweeper.ui.terminal import Terminal

_START_OF_PASTE, _END_OF_PASTE = "\x1b[200~", "\x1b[201~"

Button = Literal["left", "middle", "right", "shift-left", "other"]
Happening = Literal["press", "release", "move", "wheel-up", "wheel-down"]


class Report(NamedTuple):
    what: Happening
    #: A press with Alt or Ctrl is "other". None is a move with no button down, or a release in one
    #: of the older forms, which do not say which button it was.
    button: Button | None
    x: int  # From 0 at the top left.
    y: int


_NUMBERS = re.compile(r"\x1b\[(<?)([0-9]{1,5});([0-9]{1,5});([0-9]{1,5})([Mm])")
_RUN_OF_REPORTS = re.compile(f"(?:{_NUMBERS.pattern})+")
_X10 = "\x1b[M"
_OFFSET = 32  # The older forms add this to each number.
_NO_BUTTON, _SHIFT, _ALT_OR_CTRL, _MOTION, _WHEEL_UP, _WHEEL_DOWN = 3, 4, 8 | 16, 32, 64, 65
_BUTTONS: dict[int, Button | None] = {0: "left", 1: "middle", 2: "right", _NO_BUTTON: None}


def read_reports(text: str) -> list[Report]:
    """One report, or a run of them. Any that the game has no use for is left out."""
    if text.startswith(_X10) and len(text) == 6:
        # A byte past 127 is not UTF-8, so it arrives as a surrogate with that byte as its low half.
        code, x, y = (ord(char) % 256 - _OFFSET for char in text[3:])
        found = [_report(code, x, y, is_release=False)]
    else:
        found = [
            _report(int(code) - (0 if is_sgr else _OFFSET), int(x), int(y), is_release=end == "m")
            for is_sgr, code, x, y, end in _NUMBERS.findall(text)
        ]
    return list(filter(None, found))


def _report(code: int, x: int, y: int, *, is_release: bool) -> Report | None:
    plain = code & ~(_SHIFT | _ALT_OR_CTRL)
    if plain in (_WHEEL_UP, _WHEEL_DOWN):
        return Report("wheel-up" if plain == _WHEEL_UP else "wheel-down", None, x - 1, y - 1)
    if plain & ~_MOTION not in _BUTTONS:
        return None
    button = _BUTTONS[plain & ~_MOTION]
    if plain & _MOTION:
        return Report("move", button, x - 1, y - 1)
    if is_release or not button:
        return Report("release", button, x - 1, y - 1)
    if code != plain:
        button = "shift-left" if code == _SHIFT else "other"
    return Report("press", button, x - 1, y - 1)


def _is_understood(sequence: str) -> bool:
    """An X10 report goes on for three characters after its escape sequence."""
    is_report = sequence == _X10 or bool(_NUMBERS.fullmatch(sequence))
    return is_report or sequence in ANSI_SEQUENCES or sequence == _END_OF_PASTE


class KeyFilter:
    """It stands before prompt_toolkit's parser, and passes on only what that understands."""

    def __init__(self, parser: Vt100Parser) -> None:
        self._parser = parser
        self._unfinished = ""
        self._is_in_paste = False

    def feed(self, data: str) -> None:
        whole, self._unfinished = split_unfinished(self._unfinished + data)
        # The parser takes a character at a time, which is too slow for a stream of moves.
        if not self._is_in_paste and _RUN_OF_REPORTS.fullmatch(whole):
            self._parser.feed_key_callback(KeyPress(Keys.Vt100MouseEvent, whole))
            return
        if _START_OF_PASTE in whole or _END_OF_PASTE in whole:
            self._is_in_paste = whole.rfind(_START_OF_PASTE) > whole.rfind(_END_OF_PASTE)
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
