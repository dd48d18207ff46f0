"""``sweeper puzzles``."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, look_options
from sweeper.coach.patterns import PATTERNS, Pattern, check_pattern, patterns_on
from sweeper.engine.topology import SQUARE, Topology
from sweeper.session.advice import odds_rows
from sweeper.session.reply import Block, Picture, Reply
from sweeper.storage import files
from sweeper.text import InputError, plural
from sweeper.training.puzzle import Puzzle
from sweeper.training.puzzle_set import in_equal_shares
from sweeper.ui.terminal import is_terminal
from sweeper.ui.worksheet import is_worksheet, worksheet

_MOST, _MOST_ON_A_WORKSHEET = 100_000, 1000
_GUESS = "guess"


@click.command(cls=arguments.Command)
@click.option(
    "--count",
    type=arguments.number(1, _MOST),
    default=12,
    metavar="N",
    help="How many. [default: 12]",
)
@click.option(
    "--pattern",
    type=arguments.choice([*PATTERNS, _GUESS]),
    metavar="NAME",
    help=f"Only one pattern: {', '.join(PATTERNS)}; or {_GUESS}, where none applies.",
)
@arguments.grid_options
@arguments.seed_option("The same seed gives the same puzzles. [default: 0]")
@arguments.flag("--json", "as_json", text="Print each puzzle as an object, on a line.")
@click.option(
    "--html",
    metavar="FILE",
    shell_complete=arguments.complete_files,
    help="Write a worksheet to print, with its key.",
)
@look_options
def puzzles(
    count: int,
    pattern: str | None,
    grid: str | None,
    wrap: bool,
    seed: int | None,
    html: str | None,
    **given: Any,
) -> None:
    """Print puzzles and their answers, as a worksheet or as data.

    The patterns come in equal shares, with one more share in which a guess is forced.

    \b
    Examples:
      sweeper puzzles --html sheet.html
      sweeper puzzles --pattern 1-2-1 --count 6
      sweeper puzzles --count 1000 --json > set.jsonl
      sweeper drill set.jsonl        work through that set
    """
    launch, topology, seed = Launch(given), arguments.topology(grid, wrap), seed or 0
    if html is not None and launch.as_json:
        raise InputError("--json and --html each choose the output: give one of them.")
    if html is not None and count > _MOST_ON_A_WORKSHEET:
        raise InputError(f"A worksheet holds at most {_MOST_ON_A_WORKSHEET:,} puzzles.")
    made = islice(in_equal_shares(_shares(pattern, topology), seed, topology), count)
    # Lines that are printed on the terminal show the progress by themselves.
    is_hidden = not is_terminal(sys.stderr) or (html is None and is_terminal(sys.stdout))
    made_in_view = _with_progress(made, count, is_hidden=is_hidden)
    if html is not None:
        options = f"--count {count} --seed {seed}{topology.as_options()}"
        options += f" --pattern {pattern}" if pattern else ""
        _write_worksheet(html, made_in_view, f"sweeper puzzles {options}")
        done = f"Wrote {plural(count, 'puzzle')} and the key to {files.named(html)}."
        launch.terminal.write([f"{done} Open it in a browser to print it."])
    elif launch.as_json:
        for puzzle in made_in_view:
            launch.terminal.write([json.dumps(_as_object(puzzle))])
    else:
        _print(made_in_view, launch)


def _shares(name: str | None, topology: Topology) -> list[Pattern | None]:
    if name is None:
        return [*patterns_on(topology), None]
    if name == _GUESS:
        return [None]
    check_pattern(name, topology)
    return [pattern for pattern in PATTERNS if pattern == name]


def _with_progress(made: Iterable[Puzzle], count: int, *, is_hidden: bool) -> Iterator[Puzzle]:
    with click.progressbar(
        made, count, "Making puzzles", show_pos=True, file=sys.stderr, hidden=is_hidden
    ) as bar:
        yield from bar


def _write_worksheet(name: str, made: Iterable[Puzzle], command: str) -> None:
    def holding(file: BinaryIO) -> files.Holding:
        return "own" if is_worksheet(files.read_limited(file)) else "foreign"

    path = os.path.expanduser(name)
    with files.attempt("write", name):
        if name == "-":
            raise InputError("A worksheet is opened in a browser. Name a file.")
        files.check_may_write(path, holding, agreed=False)
        files.write_whole(path, worksheet(list(made), command))


def _as_object(puzzle: Puzzle) -> dict[str, Any]:
    """These keys are promised."""
    solution = puzzle.solution()
    return {
        "board": puzzle.rows,
        "bombs": puzzle.bombs,
        **puzzle.topology._asdict(),
        "pattern": puzzle.pattern,
        "answers": list(map(str, solution.answers)),
        "probabilities": odds_rows(solution.analysis.position, solution.analysis.rows()),
        "explanation": solution.explanation,
    }


def _print(made: Iterable[Puzzle], launch: Launch) -> None:
    """The key comes after them all."""

    def say(text: str) -> list[str]:
        return launch.report(Reply(Block(text)))

    task = "Find a move that you can prove: D 3 4 digs row 3, column 4, and F 3 4 flags it."
    launch.terminal.write(say(f"{task} If there is none, give the safest dig."))
    key = ["", "Key"]
    for number, puzzle in enumerate(made, 1):
        position, solution = puzzle.position, puzzle.solution()
        kind = "" if puzzle.topology == SQUARE else f", {puzzle.topology}"
        heading = f"Puzzle {number}: {plural(puzzle.bombs, 'bomb')} in all{kind}"
        board = launch.report(Reply(picture=Picture(position.grid, position.cells)))
        launch.terminal.write(["", heading, *board])
        key += ["", *say(f"{number}. {', '.join(map(str, solution.answers))}")]
        key += say(solution.explanation)
    launch.terminal.write(key)
