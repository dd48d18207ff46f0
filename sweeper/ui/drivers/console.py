"""A sitting with a player at it, for either driver: the wall clock, signals, and the way out."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

from sweeper.session.reply import Reply
from sweeper.session.sitting import Sitting
from sweeper.ui.render.hud import Tip
from sweeper.ui.terminal import Terminal

TICK = 0.1  # Seconds between looks at the clock while the player thinks.

Handler = Callable[[int, FrameType | None], None]

_KEY_NAMES = {" ": "Space", "c-c": ""}


class Console:
    def __init__(self, sitting: Sitting, terminal: Terminal) -> None:
        self.sitting, self.terminal = sitting, terminal
        #: The signal that asked us to stop. A driver that sees one ends its input.
        self.signalled = 0
        self._since = terminal.clock()
        self._was_suspended = False

    def tick(self) -> Reply | None:
        """A reply if the activity has news, or a game was paused by Ctrl-Z."""
        news = self.sitting.tick(self._lap())
        suspended, self._was_suspended = self._was_suspended, False
        if suspended and not news and self.sitting.activity.is_clock_running:
            return self.submit("PAUSE")
        return news

    def submit(self, line: str, *, is_click: bool = False) -> Reply:
        """A click was timed as it arrived, and the clock runs on through it, as in any program."""
        if self._was_suspended:  # The line came before a tick could record the pause.
            self.tick()
        work, activity = self.sitting.work, self.sitting.activity
        try:
            with (
                self._handling({"SIGINT": lambda number, frame: work.interrupt()}),
                self.terminal.progress(lambda: work.doing),
            ):
                return self.sitting.answer(line, 0 if is_click else self._lap())
        finally:
            if not is_click or self.sitting.activity is not activity:
                self._lap()  # Our time is not the player's.

    def tips(self, *, with_hotkeys: bool = True) -> list[Tip]:
        """The activity's shortcuts, each by the key or the command that gives it."""
        activity = self.sitting.activity
        keys = {"": "Enter"}
        for key, line in reversed(list(activity.hotkeys.items()) if with_hotkeys else []):
            if key != "f2" or self.sitting.has_mouse:  # A player who types is told the command.
                keys[line] = _KEY_NAMES.get(key, key.capitalize())
        return [
            (keys.get(one.line) or one.line, one.tip, one.line)
            for one in activity.shortcuts()
            if one.tip is not None
        ]

    @contextmanager
    def running(self) -> Iterator[None]:
        """However the sitting ends, unwind in order: the terminal is restored, the game is kept."""
        stops: dict[str, Handler] = dict.fromkeys(["SIGTERM", "SIGHUP", "SIGQUIT"], self._stop)
        with self._handling({**stops, "SIGTSTP": self._suspend}):
            try:
                yield
                self.tick()
                self.terminal.write(self.sitting.end())
            finally:
                self.tick()
                self.sitting.games.close()
        if self.signalled:
            sys.exit(128 + self.signalled)

    def _lap(self) -> int:
        milliseconds = int(1000 * (self.terminal.clock() - self._since))
        self._since += milliseconds / 1000
        return milliseconds

    @contextmanager
    def _handling(self, handlers: Mapping[str, Handler]) -> Iterator[None]:
        """Signals belong to the process, so only the sitting on its own terminal takes them."""
        before = {
            number: signal.signal(number, handler)
            for name, handler in handlers.items()
            if self.terminal.is_own and (number := getattr(signal, name, None))
        }
        try:
            yield
        finally:
            for number, handler_before in before.items():
                signal.signal(number, handler_before)

    def _stop(self, number: int, frame: FrameType | None) -> None:
        # Only long work is broken into, and never prompt_toolkit as it sets the terminal up.
        self.signalled = number
        self.sitting.work.interrupt()

    def _suspend(self, number: int, frame: FrameType | None) -> None:
        """Stop as Ctrl-Z asks, and keep the time spent stopped off the clock."""
        began = self.terminal.clock()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
        signal.signal(number, self._suspend)
        self._since += self.terminal.clock() - began
        self._was_suspended = True
