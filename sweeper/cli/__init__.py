"""The command line. Each subcommand is a module of this package, loaded when it is used."""

from __future__ import annotations

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, TextIO

import click

from sweeper import __version__
from sweeper.engine.levels import LEVELS
from sweeper.text import InputError, error_lines, printable, quoted
from sweeper.ui.terminal import is_terminal

#: A key of click's ``Context.meta``. Its value is the exit code if the reader closes the pipe.
EXIT_ON_CLOSED_PIPE = "sweeper.exit_on_closed_pipe"

_GROUPS = {
    "Play": ("menu", "play", "learn", "daily", "resume"),
    "With friends": ("race", "serve"),
    "Improve": ("drill", "replay", "games", "stats", "import"),
    "Boards, bots and settings": ("generate", "puzzles", "analyse", "bench", "config"),
}
_COMMANDS = tuple(name for names in _GROUPS.values() for name in names)
_ALIASES = {"analyze": "analyse"}
_MODULES = {"import": "import_games"}  # For a name that Python keeps to itself.


def _meant(word: str) -> str:
    from difflib import get_close_matches

    if word.lower() in LEVELS:
        return f"play {word}"
    return "play 9 8" if word[:1].isdigit() else [*get_close_matches(word, _COMMANDS), "--help"][0]


class _Sweeper(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _GROUPS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(8), command.get_short_help_str(64))
                        for name, command in commands
                        if command
                    ]
                )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands matter more than the options, so they come first."""
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in _COMMANDS:
            if not ctx.resilient_parsing and not name.startswith("-"):
                ctx.fail(f"No such command {quoted(name)}. Did you mean: sweeper {_meant(name)}")
            return None
        name = _MODULES.get(name, name)
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        gc.set_threshold(50_000)  # Imports and long games make many objects, and few cycles.
        atexit.register(gc.freeze)  # Collecting garbage at exit only slows a short game.
        _prepare_streams()
        # On Windows, click would turn the * of --hidden '*' into the names of files.
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """At a terminal, no subcommand means the menu."""
        own_options = [name for param in self.get_params(ctx) for name in param.opts]
        has_none = not args or (args[0].startswith("--") and args[0] not in own_options)
        at_terminal = is_terminal(sys.stdin) and is_terminal(sys.stdout)
        if has_none and at_terminal and not ctx.resilient_parsing:
            args = ["menu", *args]
        with _no_traceback(ctx):  # --help and --version write from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _no_traceback(ctx):
                return super().invoke(ctx)
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), error.ctx) from None


class _Forgiving:
    """Standard error. If it cannot be written, there is nowhere to say so, and the work goes on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


def _prepare_streams() -> None:
    """Have the standard streams behave alike, however they were set up."""
    # The next file to be opened would take a closed stream's number, and be written to in error.
    if None in (sys.stdin, sys.stdout, sys.stderr):
        while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(spare, True)
        os.close(spare)
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = _Forgiving(sys.stderr or open(os.devnull, "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    is_unnamed = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_unnamed


@contextmanager
def _no_traceback(ctx: click.Context) -> Iterator[None]:
    """No input, and no trouble with a stream, ends in one."""
    try:
        yield
    except InputError as error:
        print("Error: " + "\n".join(error_lines(error)), file=sys.stderr)
        ctx.exit(2)
    except KeyboardInterrupt:
        ctx.exit(130)
    except OSError as error:
        # Python flushes standard output at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):
            ctx.exit(ctx.meta.get(EXIT_ON_CLOSED_PIPE, 0))
        print(f"Error: {error.strerror or error}.", file=sys.stderr)
        ctx.exit(2)


@click.group(cls=_Sweeper, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="sweeper %(version)s")
def main() -> None:
    """Minesweeper, played by typing commands.

    \b
    Examples:
      sweeper                        the menu: play, learn or practise
      sweeper --mouse                the same, with the mouse
      sweeper play 9 8               a 9x9 board with 8 bombs
      sweeper play expert --no-guess
      sweeper race beginner          set a time for a friend to beat
      sweeper play 9 8 < moves.txt   play a script
      sweeper play --help            all the options
    """
