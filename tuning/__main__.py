"""The command line: python -m tuning --help."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

import click

from sweeper.arena.loading import check_name
from sweeper.arena.match import BoardSpec
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.rules import FirstDig
from sweeper.solver.guessing import network
from sweeper.text import InputError
from tuning import challenge, collect, fit, trials, variants
from tuning.examples import examples_of

F = TypeVar("F", bound=Callable[..., Any])

_WEIGHTS = Path(network.__file__).with_name(network.WEIGHTS_FILE)
_MOST_CELLS = 900  # On a larger board, some position might be too complex to count.
_POSITIVE = click.IntRange(min=1)
_jobs = click.option("--jobs", type=_POSITIVE, default=os.cpu_count() or 1, help="Processes.")
_folders = click.argument(
    "folders", nargs=-1, required=True, type=click.Path(True, file_okay=False, path_type=Path)
)
_TOO_FEW = "There are too few trials there. Run collect first, or on more games."


def _run_options(command: F) -> F:
    for option in (
        _jobs,
        click.option("--first-dig", type=click.Choice(["safe", "opening"]), default="safe"),
        click.option(
            "--board", type=(int, int, int), default=(30, 16, 99), help="Width, height and bombs."
        ),
        click.option("--games", type=_POSITIVE, required=True),
        click.option("--seed", type=click.IntRange(min=0), required=True, help="The first seed."),
        click.argument("folder", type=click.Path(file_okay=False, path_type=Path)),
    ):
        command = option(command)
    return command


def _run(
    play: trials.Play,
    folder: Path,
    seed: int,
    games: int,
    board: tuple[int, int, int],
    first_dig: FirstDig,
    jobs: int,
) -> list[trials.Block]:
    width, height, bombs = board
    if not 0 < bombs < grid_of(width, height).area <= _MOST_CELLS:
        raise InputError(
            f"Give a board of up to {_MOST_CELLS} cells, with some bombs and some safe."
        )
    spec, seeds = BoardSpec(width, height, bombs, first_dig), range(seed, seed + games)
    blocks = trials.run(play, spec, seeds, folder, jobs)
    with click.progressbar(blocks, length=len(seeds[:: trials.BLOCK])) as bar:
        return list(bar)


def _examples(blocks: list[trials.Block], jobs: int) -> list[variants.Labelled]:
    """Blocks that have no trials are left out."""
    with click.progressbar(trials.in_parallel(examples_of, blocks, jobs), len(blocks)) as bar:
        pairs = zip(bar, blocks, strict=True)
        return [(block.board, each) for each, block in pairs if len(each.weights)]


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Tune the strong bot. See docs/tuning.rst."""


@main.command("collect")
@_run_options
def collect_command(**run: Any) -> None:
    """Play rival guesses out, and keep the trials in FOLDER."""
    trials.claim(run["folder"], "collect")
    _run(collect.trials_in_game, **run)


@main.command("fit")
@_folders
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=_WEIGHTS)
@click.option("--check", is_flag=True, help="Write nothing, but say what the fit would gain.")
@_jobs
def fit_command(folders: list[Path], out: Path, check: bool, jobs: int) -> None:
    """Fit the weights to the trials in FOLDERS, and write the table that the bot reads."""
    blocks = trials.blocks_in(folders)
    examples = [each for _, each in _examples(blocks, jobs)]
    if len(examples) < (fit.FOLDS if check else 1):
        raise InputError(_TOO_FEW)
    games = sum(block.games for block in blocks)
    if check:
        for name, recipe in fit.RECIPES.items():
            gain, margin = fit.cross_validate(examples, recipe)
            click.echo(f"The {name} gains {_points(gain / games, margin / games)} points.")
        return
    tables = {name: fit.fit(examples, recipe).table() for name, recipe in fit.RECIPES.items()}
    playouts = sum(int(each.layouts @ each.guess_counts) for each in examples)
    source = f"It was fitted to {playouts:,} playouts, from {games:,} games."
    fit.write_weights(out, tables, source)
    click.echo(f"Wrote {out}. {source}")


@main.command("compare")
@_folders
@_jobs
def compare_command(folders: list[Path], jobs: int) -> None:
    """Say what other ways to fit the trials in FOLDERS would gain."""
    blocks = trials.blocks_in(folders)
    examples = _examples(blocks, jobs)
    if len(examples) < fit.FOLDS or 1 in Counter(board for board, _ in examples).values():
        raise InputError(_TOO_FEW)
    games = sum(block.games for block in blocks)
    click.echo(f"{'Variant':26}{'Against':16}Its gain in points")
    for name, (gain, margin) in variants.compare(examples, jobs).items():
        click.echo(f"{name:26}{variants.BASELINES[name]:16}{_points(gain / games, margin / games)}")


def _points(gain: float, margin: float) -> str:
    return f"{100 * gain:+.2f} ±{100 * margin:.2f}"


@main.command("challenge")
@_run_options
@click.option("--bot", required=True, help="The challenger, named as for sweeper bench.")
@click.option("--layouts", type=_POSITIVE, default=2, help="Playouts of each guess that differs.")
def challenge_command(bot: str, layouts: int, **run: Any) -> None:
    """Say what another bot's guesses would gain. FOLDER keeps this challenger's trials."""
    check_name(bot)
    weights = crc32(_WEIGHTS.read_bytes())
    trials.claim(run["folder"], f"challenge --bot {bot} --layouts {layouts}, weights {weights:08x}")
    blocks = _run(partial(challenge.trials_in_game, bot, layouts), **run)
    click.echo("Position       Differences a game  Its gain in points")
    for kind, (differences, gain, margin) in challenge.findings(blocks).items():
        click.echo(f"{kind:15}{differences:18.2f}  {_points(gain, margin)}")


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
