"""Reading lines with no cursor movement: for a dumb terminal, or output that goes to a pipe."""

from __future__ import annotations

import os
import select
import sys

from sweeper.session.reply import Reply
from sweeper.ui.output import emit
from sweeper.ui.terminal.loop import TICK, Console


class DumbReader:
    def __init__(self, console: Console) -> None:
        self._console = console

    def read(self) -> str | Reply:
        viewport = self._console.viewport
        emit(viewport.status())
        print(viewport.prompt(), end="", flush=True)
        try:
            if late := self._wait():
                print()
                return late
            line = self._line()
        except KeyboardInterrupt:
            print()
            return Reply()
        if not line:
            print()
            raise EOFError
        return line.rstrip("\r\n")

    def hide_board(self) -> None:
        emit([""] * self._console.viewport.size.lines)

    def _line(self) -> str:
        if sys.platform == "win32":
            return sys.stdin.readline()
        # Unbuffered, a terminal gives one line at a time, so `select` still sees the next one.
        return os.read(sys.stdin.fileno(), 65536).decode(errors="replace")

    def _wait(self) -> Reply | None:
        """Wait for a line, or for time to run out. Windows finds that out with the next line."""
        if sys.platform != "win32":
            import termios

            while not select.select([sys.stdin], [], [], TICK)[0]:
                if self._console.signalled:
                    raise EOFError
                if late := self._console.tick():
                    termios.tcflush(sys.stdin, termios.TCIFLUSH)  # Drop what was half typed.
                    return late
        return None
