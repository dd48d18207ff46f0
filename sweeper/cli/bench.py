"""``sweeper bench``."""

from __future__ import annotations

import json
import os
import sys
import time
from bdb import BdbQuit
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from glob import escape, glob
from traceback import print_exception

import click
from click.shell_completion import CompletionItem

from sweeper.arena.bots import BOTS
from sweeper.arena.entrants import Played, Run, play_here
from sweeper.arena.files import LostGames, Results
from sweeper.arena.loading import check_name, load
from sweeper.arena.match import BoardSpec, BotError
from sweeper.arena.pool import play_all, usable_cores
from sweeper.arena.score import Comparison, Score
from sweeper.cli import arguments
from sweeper.cli.arguments import number
from sweeper.engine.cells.layout import Grade
from sweeper.engine.rules import FIRST_DIGS, FirstDig
from sweeper.session.options import parse_board
from sweeper.text import InputError
from sweeper.ui.bench_report import Report
from sweeper.ui.terminal import Terminal, is_terminal

_HOPELESS = 10  # A bot that hangs in each of this many first games ends the run.


class _Stopped(Exception):
    """The run ends early, through a fault of the bot's."""


def _complete_bots(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[str] | list[CompletionItem]:
    """A shell cannot mix our names with its files, so those of Python are listed here."""
    if names := [name for name in BOTS if name.startswith(typed)]:
        return names + sorted(filter(os.path.isfile, glob(f"{escape(typed)}*.py")))
    return arguments.complete_files(ctx, param, typed)


@click.command(
    cls=arguments.Command,
    groups={
        "The games": "--bot --games --seed --no-guess --grade --first-dig --grid --wrap",
        "Studying a bot": "--save-losses --results --force --debug",
    },
)
@click.argument(
    "board",
    nargs=-1,
    required=True,
    metavar="LEVEL | SIZE BOMBS",
    shell_complete=arguments.complete_levels,
)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    shell_complete=_complete_bots,
    help="fast, strong, FILE.py:NAME, package.module:NAME or 'exec:COMMAND'. Give two to compare "
    "them. [default: fast]",
)
@click.option("--games", type=number(1), default=1000, metavar="N", help="[default: 1000]")
@arguments.seed_option("The first seed. [default: 0]")
@arguments.flag("--no-guess", text="Play boards that logic alone can clear, from their start.")
@arguments.grade_option
@click.option(
    "--first-dig", type=arguments.choice(FIRST_DIGS), default="safe", help="[default: safe]"
)
@arguments.grid_options
@click.option(
    "--save-losses",
    metavar="DIR",
    shell_complete=arguments.complete_folders,
    help="Write a save of each lost game.",
)
@click.option(
    "--results",
    metavar="FILE",
    shell_complete=arguments.complete_files,
    help="Write a line of JSON for each game.",
)
@arguments.flag("--force", text="Replace another run's saves or results.")
@arguments.flag("--debug", text="Play in this process, for tracebacks and breakpoint().")
@click.option(
    "--jobs", type=number(1, 256), metavar="N", help="Processes. [default: one for each core]"
)
@click.option(
    "--timeout",
    type=arguments.positive,
    default="10",
    metavar="SECONDS",
    help="A bot that takes longer over a move loses that game. [default: 10]",
)
@arguments.flag("--json", "as_json", text="Print one JSON object.")
def bench(
    board: tuple[str, ...],
    bots: tuple[str, ...],
    games: int,
    seed: int | None,
    no_guess: bool,
    grade: Grade | None,
    first_dig: FirstDig,
    grid: str | None,
    wrap: bool,
    save_losses: str | None,
    results: str | None,
    force: bool,
    debug: bool,
    jobs: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Measure how often a bot wins, and why it loses.

    It plays classic rules with no win by flags. A bot is given the board, and names the cells to
    dig next.

    \b
    Examples:
      sweeper bench expert --bot strong --games 10000
      sweeper bench intermediate --grade pairs --bot mine.py:play
      sweeper bench beginner --bot mine.py:play --bot fast
      sweeper bench beginner --bot 'exec:node bot.js' --save-losses lost
    """
    # These load the solver, which `sweeper --help` should not wait for.
    level, notices = parse_board(board, arguments.topology(grid, wrap))
    if len(bots) > 2:
        raise InputError(f"--bot can be given once or twice, not {len(bots)} times.")
    names = bots or ("fast",)
    for name in names:
        check_name(name)
    terminal = Terminal.own()
    terminal.notify(notices)
    spec = BoardSpec.checked(level.grid, level.bombs, first_dig, no_guess, grade)
    run = Run(spec, seed or 0, games, keep_moves=save_losses is not None)
    played = (
        _debugged(names, run) if debug else play_all(names, run, jobs or usable_cores(), timeout)
    )
    scores = [Score(name) for name in names]
    comparison = Comparison() if len(names) == 2 else None
    stopped, code, hung = None, 0, 0
    began = time.monotonic()
    try:
        with (
            _writers(save_losses, results, run, names, force=force) as writers,
            closing(played),
            click.progressbar(
                played,
                games,
                show_pos=True,
                file=sys.stderr,
                hidden=debug or not is_terminal(sys.stderr),
                update_min_steps=1 + games // 2000,
            ) as bar,
        ):
            for count, (game_seed, outcomes) in enumerate(bar, 1):
                for score, outcome in zip(scores, outcomes, strict=True):
                    score.add(game_seed, outcome)
                if comparison:
                    comparison.add(*outcomes)
                for writer in writers:
                    writer.add(game_seed, outcomes)
                hung += any(outcome.timed_out for outcome in outcomes)
                if count == _HOPELESS and hung == count and count < games:
                    raise _Stopped(f"a bot gave no answer in each of the first {count} games")
    except _Stopped as reason:
        stopped, code = f"Stopped early: {reason}.", 1
    except InputError as error:  # As when a later seed gives no board of the grade.
        if not scores[0].games:
            raise
        terminal.notify([f"Error: {error}"])
        stopped, code = "Stopped early: this is the result so far.", 2
    except KeyboardInterrupt:
        stopped, code = "Interrupted: this is the result so far.", 130
    report = Report(spec, run.first_seed, scores, comparison, time.monotonic() - began, stopped)
    terminal.write([json.dumps(report.as_object())] if as_json else report.as_lines())
    sys.exit(code)


@contextmanager
def _writers(
    folder: str | None, results: str | None, run: Run, names: Sequence[str], *, force: bool
) -> Iterator[list[LostGames | Results]]:
    writers: list[LostGames | Results] = []
    with ExitStack() as stack:
        if folder is not None:
            writers.append(LostGames(folder, run, names, force=force))
        if results is not None:
            writers.append(stack.enter_context(closing(Results(results, run, names, force=force))))
        yield writers


def _debugged(names: Sequence[str], run: Run) -> Played:
    """The first exception in a bot is printed whole, and ends the run."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # It must not get into the report.
        try:
            entrants = [stack.enter_context(closing(load(name, n))) for n, name in enumerate(names)]
            yield from play_here(entrants, run)
        except (BotError, InputError) as error:
            if isinstance(error.__cause__, BdbQuit):
                raise KeyboardInterrupt from None
            if error.__cause__:
                print_exception(error.__cause__)
            if isinstance(error, InputError):
                raise
            raise _Stopped(f"on seed {error.seed}, the bot {error.cause}") from None
