"""The text driver with a player at it: for a screen reader, a dumb terminal, or output to a pipe.

Each reply is printed under the last, and nothing ticks.
"""

from __future__ import annotations

import os
import select
import sys
from collections.abc import Callable

from sweeper.session.reply import Reply, Verbatim
from sweeper.themes import PLAIN, Look
from sweeper.ui.drivers.console import TICK, Console
from sweeper.ui.drivers.script import TextDriver
from sweeper.ui.escape_sequences import as_typed
from sweeper.ui.render.screen import Screen
from sweeper.ui.render.text import printed, wrapped


class TypedDriver:
    def __init__(self, console: Console, look: Look, *, is_spoken: bool) -> None:
        self._console, self._sitting, self._terminal = console, console.sitting, console.terminal
        self._screen = Screen(console.sitting, look, console.terminal.size())
        self._speaker = TextDriver(self._sitting, self._terminal, PLAIN, is_spoken=True)
        self._is_spoken = is_spoken
        self._shown = self._sitting.activity, False  # And whether its board was in sight.

    def run(self, reply: Reply, read: Callable[[], str | Reply] | None = None) -> None:
        """``read`` gives a line, or news that could not wait for one. It may raise EOFError."""
        while True:
            self._say(reply)
            if reply.ends_sitting:
                return
            try:
                heard = (read or self._read)()
            except EOFError:
                return
            reply = heard if isinstance(heard, Reply) else self._console.submit(heard)

    def _say(self, reply: Reply) -> None:
        activity, screen = self._sitting.activity, self._screen
        screen.size = size = self._terminal.size()
        last, had_board = self._shown
        self._shown = activity, bool(activity.picture)
        if last is activity and had_board and not activity.picture:  # As when a game is paused.
            self._terminal.write([""] * size.lines)
        tips = [] if reply.ends_sitting else self._console.tips(with_hotkeys=False)
        screen.show(reply, in_steps=False)
        if self._is_spoken:
            lines = [*self._speaker.lines_for(reply), reply.error]
            if not any(isinstance(part, Verbatim) for part in reply.parts):
                lines = [
                    piece for line in lines for piece in wrapped(line, max(screen.columns, 10))
                ]
            if reply.picture and reply.picture.is_puzzle:  # It has no sentence on what comes next.
                lines += [f"{key} {does}." for key, does, line in tips if not line]
            self._terminal.write([line for line in lines if line])
        elif reply.picture or (
            activity.choices()[0] and not reply.ends_sitting and not reply.error
        ):
            self._terminal.write(printed(screen.printout(size.lines, tips)))
        elif not reply.ends_sitting:
            bar = screen.status_bar(screen.columns)
            self._terminal.write(printed(screen.pager.words(screen.columns) + bar))

    def _read(self) -> str | Reply:
        """With no editing keys, and no cursor movement."""
        output, activity = self._terminal.output, self._sitting.activity
        if activity.draft:  # It cannot be edited here, so it is shown, and Enter keeps it.
            print(f"{activity.prompt}{activity.draft}", file=output)
        print(activity.prompt, end="", file=output, flush=True)
        try:
            heard = self._wait_for_line()
        except KeyboardInterrupt:
            print(file=output)
            return activity.hotkeys.get("c-c") or Reply()
        if isinstance(heard, str) and heard:
            return as_typed(heard).rstrip("\r\n") or activity.draft
        print(file=output)
        if not heard:
            raise EOFError
        return heard

    def _wait_for_line(self) -> str | Reply:
        """Empty at the end of the input. Windows learns any news only with the next line."""
        keyboard = self._terminal.input
        assert keyboard
        if sys.platform == "win32":
            return keyboard.readline()
        import termios

        while not select.select([keyboard], [], [], TICK)[0]:
            if self._console.signalled:
                return ""
            if news := self._console.tick():
                termios.tcflush(keyboard, termios.TCIFLUSH)  # Drop what was half typed.
                return news
        # Unbuffered, a terminal gives one line at a time, so `select` still sees the next one.
        return os.read(keyboard.fileno(), 65536).decode(errors="replace")
