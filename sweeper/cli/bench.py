"""``sweeper bench``."""

from __future__ import annotations

import json
import sys
import time
from contextlib import closing

import click

from sweeper.cli import arguments
from sweeper.cli.arguments import number
from sweeper.engine.rules import FIRST_DIGS, FirstDig
from sweeper.text import InputError
from sweeper.ui.output import emit

_HOPELESS = 10  # A bot that hangs in each of this many first games ends the run.


@click.command(cls=arguments.Command)
@click.argument("board", nargs=-1, required=True, metavar="LEVEL | SIZE BOMBS")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help="fast, strong or FILE.py:FUNCTION. Give two to compare them. [default: fast]",
)
@click.option("--games", type=number(1), default=1000, metavar="N", help="[default: 1000]")
@arguments.seed_option("The first seed. [default: 0]")
@click.option(
    "--first-dig", type=arguments.choice(FIRST_DIGS), default="safe", help="[default: safe]"
)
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
    first_dig: FirstDig,
    jobs: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Measure how often a bot wins.

    It plays classic rules with no win by flags. A bot is a function from a View to the cells to
    dig next.

    \b
    Examples:
      sweeper bench expert --bot strong --games 10000
      sweeper bench beginner --bot mine.py:play --bot fast
    """
    from sweeper.arena.loading import check_name
    from sweeper.arena.match import BoardSpec
    from sweeper.arena.pool import play_all, usable_cores
    from sweeper.arena.score import Comparison, Score
    from sweeper.ui.reports.bench import Report

    level, notices = arguments.parse_board(board)
    if len(bots) > 2:
        raise InputError(f"--bot can be given once or twice, not {len(bots)} times.")
    names = bots or ("fast",)
    for name in names:
        check_name(name)
    arguments.notify(notices)
    spec = BoardSpec(level.width, level.height, level.bombs, first_dig)
    scores = [Score(name) for name in names]
    comparison = Comparison() if len(names) == 2 else None
    stopped, code, hung = None, 0, 0
    began = time.monotonic()
    try:
        with (
            closing(
                play_all(names, spec, seed or 0, games, jobs or usable_cores(), timeout)
            ) as played,
            click.progressbar(
                played,
                games,
                show_pos=True,
                file=sys.stderr,
                hidden=not sys.stderr.isatty(),
                update_min_steps=1 + games // 2000,
            ) as bar,
        ):
            for count, (game_seed, outcomes) in enumerate(bar, 1):
                for score, outcome in zip(scores, outcomes, strict=True):
                    score.add(game_seed, outcome)
                if comparison:
                    comparison.add(*outcomes)
                hung += any(outcome.timed_out for outcome in outcomes)
                if hung == count == _HOPELESS < games:
                    stopped, code = (
                        f"Stopped early: a bot gave no answer in each of the first {count} games.",
                        1,
                    )
                    break
    except KeyboardInterrupt:
        stopped, code = "Interrupted: this is the result so far.", 130
    report = Report(spec, seed or 0, scores, comparison, time.monotonic() - began, stopped)
    emit([json.dumps(report.as_object())] if as_json else report.as_lines())
    sys.exit(code)
