"""A session on a terminal: the wall clock, signals, and the loop that shows and reads."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Protocol

from sweeper.session.dispatch import dispatch, pass_time
from sweeper.session.reply import Reply
from sweeper.ui.output import emit
from sweeper.ui.terminal.viewport import Viewport, terminal_size

TICK = 0.1  # Seconds between looks at the clock while the player thinks.


class Console:
    def __init__(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self.session = viewport.session
        #: The signal that asked us to stop. A reader that sees one ends its input.
        self.signalled = 0
        self._since = time.monotonic()

    def _lap(self) -> int:
        milliseconds = int(1000 * (time.monotonic() - self._since))
        self._since += milliseconds / 1000
        return milliseconds

    def tick(self) -> Reply | None:
        """A reply if time has just run out."""
        return pass_time(self.session, self._lap())

    def resized(self) -> bool:
        before, self.viewport.size = self.viewport.size, terminal_size()
        return before != self.viewport.size

    def submit(self, line: str) -> Reply:
        def interrupt(number: int, frame: FrameType | None) -> None:
            self.session.interrupted = True

        # Ctrl-C must not break into a move. A long command looks at the flag instead.
        handler = signal.signal(signal.SIGINT, interrupt)
        try:
            return dispatch(self.session, line, self._lap())
        finally:
            signal.signal(signal.SIGINT, handler)
            self._lap()  # Our time is not the player's.

    @contextmanager
    def running(self) -> Iterator[None]:
        """However the sitting ends, unwind in order: the terminal is restored, the game is kept."""

        def stop(number: int, frame: FrameType | None) -> None:
            # Raising here could break into prompt_toolkit while it sets the terminal up.
            self.signalled, self.session.interrupted = number, True

        for name in "SIGTERM", "SIGHUP":
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), stop)
        try:
            yield
        finally:
            self.tick()
            self.session.put_away()
            if self.session.autosave:
                self.session.autosave.database.close()
        if self.signalled:
            sys.exit(128 + self.signalled)

    def farewell(self) -> list[str]:
        autosave = self.session.autosave
        kept = autosave and autosave.up_to_date and self.session.game.playing
        return ["The game is kept: sweeper resume goes on with it."] if kept else []


class Reader(Protocol):
    def read(self) -> str | Reply:
        """A line, or something to show that could not wait for one. It may raise EOFError."""

    def hide_board(self) -> None: ...


def converse(console: Console, reader: Reader, reply: Reply) -> None:
    viewport = console.viewport
    while True:
        if console.session.paused:
            reader.hide_board()
        console.resized()
        emit(viewport.frame(reply))
        if reply.leave:
            emit(viewport.status() if reply.show else [])
            break
        try:
            heard = reader.read()
        except EOFError:
            break
        reply = heard if isinstance(heard, Reply) else console.submit(heard)
    emit(console.farewell())
