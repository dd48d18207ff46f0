"""``sweeper analyse``."""

from __future__ import annotations

import gc
import json
import os
import sys
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from typing import Any, cast

import click

from sweeper.cli import arguments
from sweeper.cli.sitting import Launch, own_database, player_options
from sweeper.formats.detect import read_record
from sweeper.formats.json_lines import Record
from sweeper.formats.reading import Given, Reading
from sweeper.session.analysis import analysed
from sweeper.session.reply import Block, Reply
from sweeper.storage.sources import note_reading, open_source, read_source, stored_game
from sweeper.text import (
    MAX_FILE,
    InputError,
    error_lines,
    is_digits,
    lines_or_faults,
    printable,
    whole_number,
)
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
@arguments.flag("--stream", text="Answer each line of JSON on standard input with one, at once.")
@player_options
def analyse(
    source: str | None,
    bombs: int | None,
    grid: str | None,
    wrap: bool,
    hidden: str | None,
    bomb: str | None,
    stream: bool,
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
      sweeper analyse - --stream     for another program to ask
    """
    if stream and source not in (None, "-"):
        raise InputError("--stream reads standard input. Give - for SOURCE, or use --json.")
    launch = Launch(others | {"as_json": True} if stream else others)
    terminal = launch.terminal
    is_edited = launch.at_terminal and (source is None or launch.wants_pointer)
    given = Given(hidden, bomb, bombs, grid, wrap, is_position=stream, with_faults=not is_edited)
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
        if stream:
            _stream(terminal, given)
            return
        boards = read_source(terminal.input.buffer, given)
    if is_edited:
        from sweeper.session.editor import Editor

        sitting, found = launch.sitting(), next(boards, None)
        terminal.notify(note_reading(found, own_database) if found else [])
        launch.run(sitting, lambda: sitting.enter(Editor(sitting, given, found)))
    elif not _answer_each(boards, bombs, launch):
        sys.exit(2)


def _answer_each(boards: Iterator[Reading], bombs: int | None, launch: Launch) -> bool:
    """Say whether all were answered. One that is faulty or impossible does not stop the rest."""
    terminal, all_answered, told = launch.terminal, True, ""
    for number, found, is_alone in _numbered(boards, terminal):
        terminal.notify(note_reading(found, own_database))
        heading = [] if found.fault else [found.how]
        heading += [] if is_alone else [f"Board {number}."]
        terminal.notify(_on_total(found, bombs))
        with terminal.progress("Analysing"):
            reply = _analysed(found, bombs)
        if reply.error:
            cause = error_lines(found.fault) if found.fault else [printable(reply.error)]
            terminal.notify([" ".join(["Error:", *heading, cause[0]]), *cause[1:], *found.notes])
            all_answered = False
        elif launch.as_json:
            is_news, told = found.needs_telling and found.how != told, found.how
            terminal.notify([found.how, *found.notes] if is_news else found.notes)
        else:
            above = [" ".join(heading), *found.notes]
            if terminal.can_draw:
                above = launch.report(Reply(*map(Block, above)))
            gap = [""] if number > 1 else []
            terminal.write([*gap, *above, *launch.report(reply)])
        if launch.as_json:
            terminal.write([json.dumps(_as_object(found, reply))])
    return all_answered


def _stream(terminal: Terminal, given: Given) -> None:
    """Nothing goes to standard error, since a program that does not read that would block."""
    assert terminal.input
    gc.set_threshold(700)  # Python's own. A bad line, however long, lingers until it is collected.
    skips_blank_lines = terminal.reads_a_file  # Otherwise, someone may be waiting for an answer.
    lines = lines_or_faults(cast(BufferedReader, terminal.input.buffer), MAX_FILE)
    for number, line in enumerate(lines, 1):
        if isinstance(line, InputError):
            found = Reading("", fault=line)
        elif skips_blank_lines and not line.strip():
            continue
        else:
            found, *others = read_record(Record(number, line), given)
            if others:
                found = found._replace(fault=InputError("It holds more than one board."))
        answer = _as_object(found, _analysed(found, given.total))
        notes = [found.how] if found.needs_telling else []
        if notes := [*notes, *found.notes, *_on_total(found, given.total)]:
            answer["notes"] = notes
        terminal.write([json.dumps(answer)])


def _analysed(found: Reading, bombs: int | None) -> Reply:
    try:
        return analysed(found, bombs)
    except InputError as error:
        return Reply(error=str(error))


def _as_object(found: Reading, reply: Reply) -> dict[str, Any]:
    """These keys are promised."""
    named = {"id": found.asked["id"]} if "id" in found.asked else {}
    return named | ({"error": reply.error} if reply.error else reply.facts())


def _on_total(found: Reading, bombs: int | None) -> list[str]:
    if found.rows and None not in (bombs, found.bombs) and bombs != found.bombs:
        return [f"The source says {found.bombs} bombs, and --bombs {bombs} is used."]
    return []


def _numbered(boards: Iterator[Reading], terminal: Terminal) -> Iterator[tuple[int, Reading, bool]]:
    """Each with its number, and whether it is the only one."""

    def read_one() -> Reading | None:
        with terminal.progress("Reading"):
            return next(boards, None)

    def read_another() -> Reading | None:
        try:
            return read_one()
        except InputError as error:  # The rest of the source cannot be read.
            return Reading("", fault=error)

    first, second = read_one(), read_another()
    assert first
    yield 1, first, second is None
    if second:
        for number, found in enumerate(chain([second], iter(read_another, None)), 2):
            yield number, found, False
