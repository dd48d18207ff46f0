"""``sweeper serve``."""

from __future__ import annotations

import json
import signal
import sys
from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from sweeper.cli import arguments
from sweeper.racing.room import pace_in
from sweeper.session.options import parse_board
from sweeper.text import InputError, ManyLinesError
from sweeper.ui.terminal import Terminal

if TYPE_CHECKING:
    from sweeper.engine.levels import Level
    from sweeper.server.host import Server

_NO_EXTRA = """A live race needs the serve extra, which is not installed. In sweeper's folder, run:
    {python} -m pip install '.[serve]'
For pipx or uv, see docs/install.rst. sweeper race works without it."""


@click.command(cls=arguments.Command)
@click.argument(
    "board", nargs=-1, metavar="[LEVEL | SIZE BOMBS]", shell_complete=arguments.complete_levels
)
@click.option(
    "--listen",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="0.0.0.0 lets other machines in. [default: 127.0.0.1, this machine only]",
)
@click.option(
    "--port",
    type=arguments.number(0, 65535),
    default=2222,
    metavar="N",
    help="0 means any free one. [default: 2222]",
)
@click.option(
    "--bot", type=pace_in, metavar="PACE", help="Add a bot that solves PACE 3BV a second."
)
@arguments.grid_options
@arguments.flag("--json", "as_json", text="Print JSON: first how to connect, and then the news.")
def serve(
    board: tuple[str, ...],
    listen: str,
    port: int,
    bot: float | None,
    grid: str | None,
    wrap: bool,
    as_json: bool,
) -> None:
    """Host live races, which friends join with ssh.

    It prints one line to send them. They install nothing, and can reach nothing but the game. The
    board is beginner unless you name another.

    \b
    Examples:
      sweeper serve                           for people on this machine
      sweeper serve expert --listen 0.0.0.0   for your home network
    """
    level, notices = parse_board(board or ["beginner"], arguments.topology(grid, wrap))
    if not find_spec("asyncssh"):
        raise ManyLinesError(_NO_EXTRA.format(python=sys.executable))
    from sweeper.server.host import Server

    terminal, server = Terminal.own(), Server(level, listen, port, bot)
    for name in "SIGTERM", "SIGHUP":  # The guests are told, as they are at Ctrl-C.
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, frame: sys.exit(128 + number))
    terminal.notify(notices)
    keys = "host", "port", "user", "command", "fingerprint"
    first = json.dumps({key: getattr(server, key) for key in keys})
    terminal.write([first] if as_json else _invitation(server, level))
    with closing(server.run()) as news:
        for message in news:
            terminal.write([json.dumps({"message": message}) if as_json else message])
    raise InputError("The server has stopped by itself.")


def _invitation(server: Server, level: Level) -> list[str]:
    reach = ["Anyone who can reach this machine, and has that line, can play."]
    if server.is_private:
        reach = [
            "Only people on this machine can get in. To let in others on your network,",
            "stop with Ctrl-C, and start again with: --listen 0.0.0.0",
        ]
    return [
        f"Races on {level.in_words}. Send friends this line, and run it yourself to play:",
        "",
        f"    {server.command}",
        "",
        "The first time, ssh asks whether to trust this key:",
        f"    {server.fingerprint}",
        *reach,
        "Ctrl-C stops the server.",
    ]
