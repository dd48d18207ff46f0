"""``sweeper generate``."""

from __future__ import annotations

import sys

import click

from sweeper.cli import arguments
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.engine.rng import seed_after
from sweeper.formats.registry import Format, as_text, board_writers
from sweeper.generate.dealing import board_for
from sweeper.session.options import parse_board, random_seed
from sweeper.text import InputError
from sweeper.ui.terminal import Terminal, is_terminal


@click.command(cls=arguments.Command)
@click.argument(
    "board",
    nargs=-1,
    required=True,
    metavar="LEVEL | SIZE BOMBS",
    shell_complete=arguments.complete_levels,
)
@arguments.flag("--no-guess", text="Make boards that logic alone can clear.")
@arguments.grade_option
@arguments.grid_options
@arguments.seed_option("The first seed. [default: 0, or random when printing to a terminal]")
@click.option("--count", type=arguments.number(1), default=1, metavar="N", help="How many boards.")
@click.option(
    "--format", "name", type=arguments.choice(list(board_writers())), help="[default: text]"
)
@arguments.flag("--json", "as_json", text="Print each board as an object, on a line.")
def generate(
    board: tuple[str, ...],
    no_guess: bool,
    grade: Grade | None,
    grid: str | None,
    wrap: bool,
    seed: int | None,
    count: int,
    name: str | None,
    as_json: bool,
) -> None:
    """Print the boards that seeds give.

    \b
    Examples:
      sweeper generate expert --no-guess --seed 7 > board.txt
      sweeper generate 9 10 --count 1000 --json
      sweeper generate beginner --format link
    """
    level, notices = parse_board(board, arguments.topology(grid, wrap))
    if name and as_json:
        raise InputError("--json and --format each choose the output: give one of them.")
    kind = board_writers()[name or "text"]
    kind.check_holds(cells := level.grid)
    if kind.separator is None and count > 1:
        raise InputError(
            f"A file in the {kind.name} format holds 1 board, not {count}. Leave out --count, or "
            "choose another format."
        )
    if seed is None and is_terminal(sys.stdout):
        seed = random_seed()
        notices.append(f"Seed {seed}.")
    terminal = Terminal.own()
    terminal.notify(notices)
    # Buffered whatever the settings: a system call for each small board would slow the run.
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        for number in range(count):
            this = seed_after(seed or 0, number)
            with terminal.progress("Making a board"):
                layout, start = board_for(cells, level.bombs, this, no_guess=no_guess, grade=grade)
            if as_json:
                out.write(_as_json(this, layout, start))
            else:
                out.write(_in_format(kind, layout, start, first=not number))
                terminal.notify(kind.losses(cells, start))


def _as_json(seed: int, layout: Layout, start: Cell | None) -> bytes:
    """Nothing in it needs escaping, and ``json.dumps`` is slow beside a small board."""
    rows = layout.truth.strip().replace(b"\n", b'", "')
    cell = b"[%d, %d]" % (start[0] + 1, start[1] + 1) if start else b"null"
    grid, wrap = layout.grid.topology
    line = b'{"seed": %d, "layout": ["%s"], "start": %s, "grid": "%s", "wrap": %s}\n'
    return line % (seed, rows, cell, grid.encode(), b"true" if wrap else b"false")


def _in_format(kind: Format, layout: Layout, start: Cell | None, *, first: bool) -> bytes:
    assert kind.write_board
    written = kind.write_board(layout, start)
    if isinstance(written, bytes) and not is_terminal(sys.stdout):
        return written
    gap = "" if first else kind.separator
    return f"{gap}{as_text(written)}\n".encode()
