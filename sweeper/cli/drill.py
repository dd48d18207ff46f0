"""``sweeper drill``."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

import click

from sweeper.cli import arguments
from sweeper.cli.resume import find_game, is_file
from sweeper.cli.sitting import Launch, player_options
from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.engine.topology import SQUARE
from sweeper.session.drill import Drill
from sweeper.session.options import Options
from sweeper.session.reply import Reply
from sweeper.session.rush import Rush
from sweeper.session.sitting import Sitting
from sweeper.storage.looks import note_look
from sweeper.text import InputError, plural
from sweeper.training.cut import puzzles_of
from sweeper.training.puzzle import Puzzle
from sweeper.ui.drivers.script import ScriptLine, read_lines
from sweeper.ui.terminal import Terminal


@click.command(cls=arguments.Command)
@click.argument("source", required=False, shell_complete=arguments.complete_files)
@click.option(
    "--pattern",
    type=arguments.choice(list(PATTERNS)),
    metavar="NAME",
    help=f"Drill one pattern: {', '.join(PATTERNS)}.",
)
@click.option("--count", type=arguments.number(1), metavar="N", help="Stop after N puzzles.")
@arguments.seed_option(
    "The same seed gives the same puzzles. [default: 0 in a script, or else random]"
)
@arguments.grid_options
@arguments.flag("--rush", text="Three minutes of puzzles that grow harder, for a best score.")
@arguments.flag("--json", "as_json", text="Print puzzles and marks as JSON, one object a line.")
@player_options
def drill(
    source: str | None,
    pattern: Pattern | None,
    count: int | None,
    seed: int | None,
    grid: str | None,
    wrap: bool,
    rush: bool,
    **given: Any,
) -> None:
    """Practise on puzzles, from your own mistakes first.

    SOURCE is a save, a replay file or a game's number, and gives that game's mistakes and
    the positions where it was slow. Or it is a file of positions, as sweeper puzzles --json writes.

    \b
    Examples:
      sweeper drill
      sweeper drill --pattern 1-2-1 --count 10
      sweeper drill game.txt
      sweeper drill --rush
    """
    if source is not None and pattern:
        raise InputError("SOURCE and --pattern each choose the puzzles: give one of them.")
    if rush and (source is not None or pattern or count):
        raise InputError(
            "--rush chooses its own puzzles, so it takes no SOURCE, --pattern or --count."
        )
    topology = arguments.topology(grid, wrap)
    if topology != SQUARE and rush:
        raise InputError("--rush has one best score, so its puzzles are all on the square board.")
    if (grid or wrap) and source is not None:
        raise InputError("SOURCE has its own grid: leave out --grid and --wrap.")
    launch = Launch(given)
    seed = seed if launch.at_terminal else seed or 0
    sitting, terminal, puzzles = launch.sitting(Options(topology=topology)), launch.terminal, None
    if rush:
        launch.run(
            sitting, lambda: sitting.enter(Rush(sitting, seed, ends_sitting=not launch.at_terminal))
        )
        return
    is_set = False
    if source is not None:
        puzzles, is_set = _puzzles_from(source, sitting, terminal)
        if not puzzles:
            tell = terminal.notify if launch.as_json else terminal.write
            tell(["That game has no mistake to drill, and no long pause."])
            return
    is_one_try = launch.as_json or (is_set and not launch.at_terminal)

    def begin() -> Reply:
        activity = Drill(
            sitting,
            pattern or puzzles,
            count,
            seed,
            ends_sitting=count is not None or not launch.at_terminal,
            is_one_try=is_one_try,
            is_refusal_wrong=is_one_try and (is_set or terminal.reads_a_file),
            is_set=is_set,
        )
        return sitting.enter(activity)

    if not is_one_try:
        launch.run(sitting, begin)
        return
    lines = read_lines(terminal)
    launch.run(sitting, begin, _telling_of_slips(lines, sitting, terminal))
    if fault := _miscount(lines, sitting, terminal):
        terminal.notify([fault])
        sys.exit(1 if is_set else 0)


def _puzzles_from(source: str, sitting: Sitting, terminal: Terminal) -> tuple[list[Puzzle], bool]:
    """And whether they are a set from a file. Otherwise they are cut from a game."""
    if source == "-":
        raise InputError("Standard input is for the answers. Name a file.")
    if is_file(source):
        from sweeper.formats.reading import Given
        from sweeper.storage.sources import open_source
        from sweeper.training.puzzle_set import puzzles_in

        with terminal.progress("Loading"):
            readings = open_source(source, Given(is_position=True, with_faults=True))
            first = next(readings)
            if not (history := first.history):
                return puzzles_in(chain([first], readings)), True
            others = ["It holds more games, and this is the first."] if any(readings) else []
        terminal.notify([*first.notes, *others])
    else:
        history = find_game(source, terminal, "stored").history
    terminal.notify(note_look(sitting.games.database, history, at_answer=True))
    with terminal.progress("Reviewing"):
        return list(puzzles_of(history)), False


def _telling_of_slips(
    lines: Iterator[ScriptLine], sitting: Sitting, terminal: Terminal
) -> Iterator[ScriptLine]:
    """Line N should answer puzzle N. Wherever the two part further, it is said."""
    lag = 0
    for line in lines:
        number, puzzle = line[0], cast(Drill, sitting.activity).served
        if number - puzzle != lag:
            lag = number - puzzle
            terminal.notify(
                [f"line {number}: this is for puzzle {puzzle}, as line {number - 1} was no answer."]
            )
        yield line


def _miscount(rest: Iterator[ScriptLine], sitting: Sitting, terminal: Terminal) -> str | None:
    """If there were too few answers or too many, some may have been for other puzzles."""
    activity, warning = cast(Drill, sitting.activity), "The answers may be out of step."
    if activity.unanswered:
        missing = plural(activity.unanswered, "puzzle has", "puzzles have")
        return f"After {plural(activity.answered, 'answer')}, {missing} none. {warning}"
    if activity.is_settled and terminal.has_input_waiting and (spare := next(rest, None)):
        return f"line {spare[0]}: no puzzle is left for it. {warning}"
    return None
