"""``sweeper analyse``."""

from __future__ import annotations

import json
import sys

import click

from sweeper.cli import arguments
from sweeper.engine.position import Position
from sweeper.formats.reading import Reading, reading_as
from sweeper.text import InputError
from sweeper.ui.output import Look, can_draw, emit, script_look


@click.command(cls=arguments.Command)
@click.argument("source")
@click.option(
    "--bombs",
    type=arguments.number(),
    metavar="N",
    help="A position's total of bombs, if it lacks one.",
)
@arguments.flag("--json", "as_json", text="Print one JSON object for each board.")
@arguments.theme_option
@arguments.colour_option
def analyse(source: str, bombs: int | None, as_json: bool, theme: str | None, color: str) -> None:
    """Measure a board, or solve a position.

    SOURCE is a file, a link, a game ID, or - for standard input. Its format is told from its
    content. A link is only parsed, never fetched.

    \b
    Examples:
      sweeper analyse board.mbf
      sweeper analyse '5x4:4,1,m1695e'
      sweeper analyse - --bombs 10 < position.txt
    """
    from sweeper.storage.sources import open_source, read_source

    if source == "-" and sys.stdin is None:
        raise InputError("Standard input is closed.")
    boards = read_source(sys.stdin.buffer) if source == "-" else open_source(source)
    look = (
        arguments.players_look(theme, color) if can_draw() and not as_json else script_look(color)
    )
    for number, found in enumerate(boards, 1):
        with reading_as(found.format):
            lines = _report(found, bombs, as_json, look)
        if as_json:
            arguments.notify(found.notes)
        else:
            which = f" Board {number} of {len(boards)}." if len(boards) > 1 else ""
            lines[:0] = [*[""] * (number > 1), f"Read as {found.format}.{which}", *found.notes]
        emit(lines)


def _report(found: Reading, bombs: int | None, as_json: bool, look: Look) -> list[str]:

    from sweeper.ui.reports import analyse as report

    if found.layout and (bombs is None or found.rows is None):
        if bombs not in (None, found.layout.bombs):
            raise InputError(
                f"It is a board with {found.layout.bombs} bombs, but --bombs says {bombs}."
            )
        if as_json:
            return [json.dumps(report.board_object(found.layout, found.start))]
        return report.board_lines(found.layout, found.start, look)
    total = found.bombs if bombs is None else bombs
    if total is None:
        raise InputError(
            "It is a position (# is a hidden cell) that does not say how many bombs it has. Give "
            "the total with --bombs N."
        )
    if found.bombs not in (None, total):
        arguments.notify(
            [f"The source says {found.bombs} bombs, and --bombs {total} is used instead."]
        )
    position = Position.from_rows(found.rows or (), total)
    return (
        [json.dumps(report.position_object(position))]
        if as_json
        else report.position_lines(position, look)
    )
