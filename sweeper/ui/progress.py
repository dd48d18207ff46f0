"""Showing that long work is going on."""

from __future__ import annotations

import sys
import time

_QUIET_SECONDS = 0.5


class Progress:
    """Call it often. After a moment it counts the seconds at the cursor, if that is on a terminal.

    It backs over its own text, so the cursor stays where it is. Leaving the ``with`` rubs it out.
    """

    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._began = time.monotonic()
        self._shown = ""

    def __call__(self) -> None:
        seconds = time.monotonic() - self._began
        if (
            seconds > _QUIET_SECONDS
            and (text := f" {self._doing}, {seconds:.0f} s. Ctrl-C stops.") != self._shown
        ):
            self._write(text)

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *error: object) -> None:
        if self._shown:
            self._write(" " * len(self._shown))

    def _write(self, text: str) -> None:
        self._shown = text
        if sys.stderr and sys.stderr.isatty():
            sys.stderr.write(text + "\b" * len(text))
            sys.stderr.flush()
