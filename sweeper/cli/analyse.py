"""``sweeper analyse``."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, own_database, player_options
from sweeper.formats.reading import Given, Reading
from sweeper.session.analysis import analysed
from sweeper.session.reply import Block, Reply
from sweeper.storage.sources import note_reading, open_source, read_source, stored_game
from sweeper.text import InputError, is_digits, printable, whole_number
from sweeper.ui.terminal import Terminal


@click.command(cls=arguments.Command)
@click.argument("source", required=False, shell_complete=arguments.complete_files)
@click.option(
    "--bombs",
    type=arguments.number(),
    metavar="N",
    help="A position's total of bombs, if it lacks one.",
)
@arguments.grid_options
@arguments.mark_options
@arguments.flag("--json", "as_json", text="Print one JSON object for each board.")
@player_options
def analyse(
    source: str | None,
    bombs: int | None,
    grid: str | None,
    wrap: bool,
    hidden: str | None,
    bomb: str | None,
    **others: Any,
) -> None:
    """Measure a board or a game, or solve a position.

    SOURCE is a file, a link, a game ID, a stored game's number, or - for standard input. Its
    format is told from its content. A link is only parsed, never fetched. With --mouse or --keys,
    its first position is opened in the editor.

    \b
    Examples:
      sweeper analyse                type or paste a position
      sweeper analyse board.csv
      sweeper analyse game.avf
      sweeper analyse '5x4:4,1,m1695e'
      sweeper analyse - --bombs 10 < position.txt
    """
    launch, given = Launch(others), Given(hidden, bomb, bombs, grid, wrap)
    terminal = launch.terminal
    boards: Iterator[Reading] = iter(())
    if source is not None and is_digits(source) and not os.path.exists(source):
        stored = stored_game(own_database(), whole_number(source, "A game's number"))
        given.topology(*stored.topology)
        boards = iter([stored])
    elif source is not None and source != "-":
        boards = open_source(source, given)
    elif source or not launch.at_terminal:
        if terminal.input is None:
            raise InputError("Standard input is closed.")
        boards = read_source(terminal.input.buffer, given)
    if launch.at_terminal and (source is None or launch.wants_pointer):
        from sweeper.session.editor import Editor

        sitting, found = launch.sitting(), next(boards, None)
        terminal.notify(note_reading(found, own_database) if found else [])
        launch.run(sitting, lambda: sitting.enter(Editor(sitting, given, found)))
    elif not _answer_each(boards, bombs, launch):
        sys.exit(2)


def _answer_each(boards: Iterator[Reading], bombs: int | None, launch: Launch) -> bool:
    """Say whether all were answered. One that is impossible does not stop the rest."""
    terminal, all_answered, told = launch.terminal, True, ""
    for number, found, is_alone in _numbered(boards, terminal):
        terminal.notify(note_reading(found, own_database))
        heading = found.how if is_alone else f"{found.how} Board {number}."
        if found.rows and None not in (bombs, found.bombs) and bombs != found.bombs:
            terminal.notify([f"The source says {found.bombs} bombs, and --bombs {bombs} is used."])
        with terminal.progress("Analysing"):
            reply = analysed(found, bombs)
        if reply.error:
            terminal.notify([printable(f"Error: {heading} {reply.error}"), *found.notes])
            all_answered = False
        elif launch.as_json:
            is_news, told = found.needs_telling and found.how != told, found.how
            terminal.notify([found.how, *found.notes] if is_news else found.notes)
            terminal.write([json.dumps(reply.facts())])
        else:
            above = [heading, *found.notes]
            if terminal.can_draw:
                above = launch.report(Reply(*map(Block, above)))
            gap = [""] if number > 1 else []
            terminal.write([*gap, *above, *launch.report(reply)])
    return all_answered


def _numbered(boards: Iterator[Reading], terminal: Terminal) -> Iterator[tuple[int, Reading, bool]]:
    """Each with its number, and whether it is the only one."""

    def read_one() -> Reading | None:
        with terminal.progress("Reading"):
            return next(boards, None)

    first = read_one()
    assert first
    try:
        second = read_one()
    except InputError:
        yield 1, first, False
        raise
    yield 1, first, second is None
    if second:
        yield 2, second, False
        yield from ((number, found, False) for number, found in enumerate(iter(read_one, None), 3))
