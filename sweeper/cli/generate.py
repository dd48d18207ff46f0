"""``sweeper generate``."""

from __future__ import annotations

import json
import sys

import click

from sweeper.cli import arguments
from sweeper.engine.dice import seed_after
from sweeper.engine.grid import grid_of
from sweeper.engine.rules import Rules
from sweeper.engine.state import Deal
from sweeper.formats import BOARD_FORMATS
from sweeper.session.setup import new_deal
from sweeper.text import InputError


@click.command(cls=arguments.Command)
@click.argument("board", nargs=-1, required=True, metavar="LEVEL | SIZE BOMBS")
@arguments.flag("--no-guess", text="Make boards that logic alone can clear.")
@arguments.seed_option("The first seed. [default: 0, or random when printing to a terminal]")
@click.option("--count", type=arguments.number(1), default=1, metavar="N", help="How many boards.")
@click.option("--format", "name", type=arguments.choice(BOARD_FORMATS), help="[default: text]")
@arguments.flag("--json", "as_json", text="Print seed, layout and start, one object a line.")
def generate(
    board: tuple[str, ...],
    no_guess: bool,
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
    level, notices = arguments.parse_board(board)
    if name and as_json:
        raise InputError("--json and --format each choose the output: give one of them.")
    if name == "mbf" and count > 1:
        raise InputError(
            f"An MBF file holds 1 board, not {count}. Leave out --count, or choose another format."
        )
    if seed is None and sys.stdout.isatty():
        seed = arguments.random_seed()
        notices.append(f"Seed {seed}.")
    arguments.notify(notices)
    grid, rules = grid_of(level.width, level.height), Rules()
    for number in range(count):
        deal = new_deal(grid, level.bombs, rules, seed_after(seed or 0, number), no_guess)
        if as_json:
            start = deal.start and [deal.start[0] + 1, deal.start[1] + 1]
            sys.stdout.write(
                json.dumps({"seed": deal.seed, "layout": deal.layout.rows(), "start": start}) + "\n"
            )
        else:
            _write(name or "text", deal, first=not number)
    sys.stdout.flush()


def _write(name: str, deal: Deal, *, first: bool) -> None:
    from sweeper.formats.export import as_text, write_board

    written = write_board(name, deal.layout, deal.start)
    if isinstance(written, bytes) and not sys.stdout.isatty():
        sys.stdout.buffer.write(written)
    else:
        print("\n" * (name == "text" and not first) + as_text(written))
