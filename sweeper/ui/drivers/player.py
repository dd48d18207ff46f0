"""Choosing the driver for a player at a terminal."""

from __future__ import annotations

import asyncio

from sweeper.session.reply import Reply
from sweeper.session.sitting import Sitting
from sweeper.ui.drivers.command_line import LineByLine, RecentLines
from sweeper.ui.drivers.console import Console
from sweeper.ui.drivers.devices import attached_to
from sweeper.ui.drivers.fullscreen import FullScreen
from sweeper.ui.drivers.screen import ScreenDriver
from sweeper.ui.drivers.typed import TypedDriver
from sweeper.ui.drivers.vi import ViScreen
from sweeper.ui.terminal import Terminal


def run_at_terminal(
    sitting: Sitting,
    greeting: Reply,
    terminal: Terminal,
    color: str = "auto",
    *,
    is_spoken: bool = False,
) -> None:
    console = Console(sitting, terminal)
    with console.running():
        sitting.conclude(greeting)
        if sitting.has_screen:
            with attached_to(terminal):
                asyncio.run(run_on_screen(console, greeting, color))
        else:
            _run_line_by_line(console, greeting, color, is_spoken)


async def run_on_screen(console: Console, greeting: Reply, color: str) -> None:
    """On prompt_toolkit's current input and output. It starts afresh when the settings change."""
    reply: Reply | None = greeting
    history = RecentLines()
    while reply:
        settings = console.sitting.settings
        driver = ScreenDriver
        if settings.keys != "prompt" or settings.has_mouse:
            driver = ViScreen if settings.keys == "vi" else FullScreen
        look = console.terminal.look(settings.theme, color)
        reply = await driver(console, look, history).run(reply)


def _run_line_by_line(console: Console, greeting: Reply, color: str, is_spoken: bool) -> None:
    terminal = console.terminal
    look = terminal.look(console.sitting.settings.theme, color)
    driver = TypedDriver(console, look, is_spoken=is_spoken)
    if not terminal.can_draw:
        driver.run(greeting)
        return
    with attached_to(terminal):
        driver.run(greeting, LineByLine(console).read)
