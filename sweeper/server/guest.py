"""One guest's channel, and the sitting on it: on a screen if it has a terminal, or else in JSON.

What a guest sends waits here, and is worked on a little at a time. One who has used up their
share of the server's time waits until it has built up again, while the others are served.
"""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import asyncssh

from sweeper.racing.room import Room
from sweeper.server import limits
from sweeper.server.remote_terminal import RemoteKeyboard, RemoteTerminal
from sweeper.session.command import without_comment
from sweeper.session.games import Games
from sweeper.session.options import Options
from sweeper.session.race.live import Lobby
from sweeper.session.race.visit import Visit
from sweeper.session.reply import Reply
from sweeper.session.sitting import Sitting
from sweeper.storage.config import Settings
from sweeper.text import InputError, visible
from sweeper.ui.drivers.command_line import ESCAPE_WAIT
from sweeper.ui.drivers.console import TICK, Console
from sweeper.ui.drivers.player import run_on_screen

_PIECE = 256  # Characters that are read as keys at one time.
_IDLE_CHECK = 1  # Seconds.
_TURN = 0.001  # Seconds of keys, after which the others are served.


def _no_history() -> NoReturn:
    raise InputError("A guest has no history.")


class Guest(asyncssh.SSHServerSession[str]):
    def __init__(
        self, room: Room, on_start: Callable[[], None], on_end: Callable[[], None]
    ) -> None:
        """Neither is called unless the game is asked for."""
        self._room, self._on_start, self._on_end = room, on_start, on_end
        self._work = limits.Allowance(limits.WORK_AT_ONCE, limits.WORK_A_SECOND)
        self._waiting = ""
        self._is_all_sent = False
        self._refusal = ""
        self._stirred = asyncio.Event()
        self._heard_at = time.monotonic()
        self.is_unused = False  # Its channel was closed with no game on it.
        self._task: asyncio.Task[None] | None = None

    def send_away(self, reason: str) -> None:
        self._refusal, self._waiting = self._refusal or reason, ""
        self._stirred.set()

    # What asyncssh tells us. It refuses a command or a subsystem by itself.

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        """What it gets is the game."""
        return True

    def session_started(self) -> None:
        self._on_start()
        self._task = asyncio.create_task(self._visit())

    def data_received(self, data: str, datatype: object) -> None:
        if self._refusal:
            return
        self._waiting, self._heard_at = self._waiting + data, time.monotonic()
        lines = max(self._waiting.count("\n"), self._waiting.count("\r"))
        if lines > limits.MOST_LINES_WAITING or len(self._waiting) > limits.MOST_WAITING:
            self.send_away(
                f"Too much was sent too fast: at most {limits.MOST_LINES_WAITING:,} lines, or "
                f"{limits.MOST_WAITING // 1024} KB, may wait for an answer."
            )
        self._stirred.set()

    def eof_received(self) -> bool:
        self._is_all_sent = True
        self._stirred.set()
        return True  # The rest is still to be answered.

    def connection_lost(self, exc: Exception | None) -> None:
        self.send_away("The connection was lost.")
        self.is_unused = not self._task

    # The sitting.

    async def _visit(self) -> None:
        channel, status = self._channel, 1
        name = channel.get_terminal_type()
        environment = {
            key.decode(): value.decode(errors="replace")
            for key, value in channel.get_environment_bytes().items()
        }
        terminal = RemoteTerminal(
            self._send, channel.get_terminal_size, environment | {"TERM": name or ""}, self._work
        )
        has_screen, visit = name is not None, Visit(self._room)
        games = Games(Options(), _no_history, at_terminal=has_screen)
        sitting = Sitting(games, Settings(mouse=True), has_screen=has_screen, is_guest=True)
        try:
            greeting = sitting.conclude(sitting.enter(Lobby(sitting, visit)))
            if has_screen:
                await self._show_screen(Console(sitting, terminal), terminal, greeting)
            else:
                await self._speak_json(Console(sitting, terminal), greeting)
            status = 0
        except Exception as error:
            status, reason = 2, str(error)
            if not isinstance(error, InputError):
                status, reason = 1, "Something went wrong on the server. Please connect again."
                asyncio.get_running_loop().call_exception_handler({"exception": error})
            if has_screen:
                terminal.write([reason])
            else:
                self._send_json(sitting, Reply(error=reason), 0)
        finally:
            visit.leave()
            channel.exit(status)
            self._on_end()

    async def _speak_json(self, console: Console, greeting: Reply) -> None:
        sitting, number = console.sitting, 0
        self._send_json(sitting, greeting, 0)
        while True:
            if news := console.tick():
                self._send_json(sitting, news, 0)
            if (line := self._next_line(sitting)) is None:
                if self._is_all_sent:
                    return
                due = sitting.activity.news_due
                await self._wait(TICK if due is None else min(due / 1000, TICK))
                continue
            number, began = number + 1, time.perf_counter()
            if command := without_comment(line):
                reply = console.submit(command)
                self._send_json(sitting, reply, number)
                if reply.ends_sitting:
                    return
            await self._pay(max(time.perf_counter() - began, limits.LEAST_WORK))

    def _next_line(self, sitting: Sitting) -> str | None:
        self._check_welcome()
        line, end, rest = self._waiting.partition("\n")
        sitting.check_length(line.removesuffix("\r"))
        if not (end or (line and self._is_all_sent)):
            return None
        self._waiting = rest
        return visible(line)

    def _send_json(self, sitting: Sitting, reply: Reply, line: int) -> None:
        self._send(json.dumps(sitting.activity.as_json(reply, line)) + "\n")

    async def _show_screen(
        self, console: Console, terminal: RemoteTerminal, greeting: Reply
    ) -> None:
        if not terminal.can_draw:
            raise InputError("This terminal cannot draw the board. With ssh -T, the game is JSON.")
        keyboard = RemoteKeyboard(self._work)
        with terminal.attached(keyboard):
            screen = asyncio.create_task(run_on_screen(console, greeting, "auto"))
            screen.add_done_callback(lambda _: self._stirred.set())
            try:
                await self._press_keys(keyboard, until=screen.done)
            finally:
                screen.cancel()  # That puts the terminal back as it was.
                with suppress(asyncio.CancelledError):
                    await screen

    async def _press_keys(self, keyboard: RemoteKeyboard, until: Callable[[], bool]) -> None:
        patience = ESCAPE_WAIT
        while not until():
            self._check_welcome()
            if not (self._waiting or keyboard.has_keys):
                if self._is_all_sent:
                    return
                await self._wait(patience)
                patience = ESCAPE_WAIT if self._waiting else _IDLE_CHECK
                if not self._waiting:
                    keyboard.pause()
            began, is_read = time.perf_counter(), True
            if self._waiting and not keyboard.has_keys:
                piece, self._waiting = self._waiting[:_PIECE], self._waiting[_PIECE:]
                keyboard.feed(piece)
            while keyboard.has_keys and is_read and time.perf_counter() < began + _TURN:
                is_read = keyboard.press_next()
            await self._pay(time.perf_counter() - began)

    def _check_welcome(self) -> None:
        if self._room.race_under_way:  # To race, or to wait for a race to end, is not to be idle.
            self._heard_at = time.monotonic()
        if time.monotonic() - self._heard_at > 60 * limits.IDLE_MINUTES:
            self.send_away(f"You have been idle for {limits.IDLE_MINUTES} minutes. Goodbye!")
        if self._refusal:
            raise InputError(self._refusal)

    async def _wait(self, seconds: float) -> None:
        """Until something comes, but for no longer than that."""
        self._stirred.clear()
        timer = asyncio.get_running_loop().call_later(seconds, self._stirred.set)
        await self._stirred.wait()
        timer.cancel()

    async def _pay(self, seconds: float) -> None:
        """Even with no debt, the others have their turn."""
        self._work.spend(seconds)
        await asyncio.sleep(self._work.seconds_in_debt)

    def _send(self, text: str) -> None:
        if self._channel.get_write_buffer_size() > limits.MOST_UNREAD:
            self.send_away("Too much was left unread.")
            self._channel.abort()
        with suppress(BrokenPipeError):  # The guest has gone, and the sitting is about to end.
            self._channel.write(text)
