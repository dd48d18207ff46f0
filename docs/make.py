"""Write the parts of the docs that come from the program itself.

These are the README's picture, the list of commands and the examples' expected output.
Usage, with the test extra installed: python docs/make.py
"""

from __future__ import annotations

import html
import json
import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pexpect
import pyte

from sweeper import Game, Move, probabilities
from sweeper.engine.levels import LEVELS
from sweeper.session.command import BARE_CELL, Command
from sweeper.session.commands import TABLE
from sweeper.session.help import detail_of
from sweeper.themes import UNICODE

DOCS = Path(__file__).resolve().parent
EXAMPLES = DOCS.parent / "examples"
SWEEPER = [sys.executable, "-m", "sweeper"]
MARKER = ".. What follows is written by docs/make.py, from the command table.\n"

BOARD = "expert --seed 7 --no-guess"
GAME = f"play {BOARD} --no-history"
MOVES = 90  # That many certain moves are made, and then a cell is typed but not entered.
LAST_KEYS = "10 10"
COLUMNS, ROWS = 72, 22
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 19, 14
INK, PAPER = "d8d8d8", "1b1d22"


def _entry(command: Command) -> str:
    names, detail = command.names + command.synonyms, detail_of(command)
    if command.name.lower() in LEVELS:
        names = [name.upper() for name in LEVELS]
    term = ", ".join(f"``{name}``" for name in names)
    if command.argument.usage:
        term += f" ``{command.argument.usage}``"
    return f"\n{term}\n{textwrap.indent(textwrap.fill(detail, 92), '    ')}\n"


def command_list() -> str:
    """One entry stands for all the levels."""
    left_out = {BARE_CELL, *(name.upper() for name in list(LEVELS)[1:])}
    by_title: dict[str, list[Command]] = {}
    for section in TABLE:
        by_title.setdefault(section.title, []).extend(section.commands)
    return "".join(
        f"\n{title}\n{'-' * len(title)}\n"
        + "".join(_entry(command) for command in commands if command.name not in left_out)
        for title, commands in by_title.items()
    )


def example_output(script: Path) -> str:
    """A script's first line is a comment that gives its command."""
    words = shlex.split(script.read_text().splitlines()[0].partition("<")[0])[2:]
    with script.open() as lines:
        return subprocess.run(
            [*SWEEPER, *words],
            stdin=lines,
            capture_output=True,
            text=True,
            cwd=EXAMPLES,
            check=True,
        ).stdout


def _certain_moves() -> list[str]:
    """Two lines for the picture's game: all its moves but the last, and the last."""
    done = subprocess.run(
        [*SWEEPER, "generate", *BOARD.split(), "--json"], capture_output=True, check=True
    )
    board = json.loads(done.stdout)
    game = Game.from_rows(re.sub("[1-8]", ".", row) for row in board["layout"])
    game.play("D {} {}".format(*board["start"]))
    moves: list[str] = []
    while len(moves) < MOVES:
        chances = probabilities(game.view)
        for row, col in game.view.hidden():
            if chances[row][col] in (0, 1) and game.view[row, col] == "#" and len(moves) < MOVES:
                moves.append(str(Move("flag" if chances[row][col] else "dig", (row, col))))
                game.play(moves[-1])
    return [f"{' '.join(moves[:-1])}\rwait 47\r", f"{moves[-1]}\r"]


def play() -> pyte.Screen:
    environment = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    game = pexpect.spawn(
        SWEEPER[0],
        [
            *SWEEPER[1:],
            *GAME.split(),
            "--color",
            "always",
            "--theme",
            "default",
            "--keys",
            "prompt",
        ],
        env=environment,
        dimensions=(ROWS, COLUMNS),
    )
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    for line in [*_certain_moves(), LAST_KEYS, None]:
        while game.expect([pexpect.TIMEOUT, r"(?s).+"], timeout=1):
            stream.feed(game.after)
        if line:
            game.send(line)
    game.close(force=True)
    return screen


def _box(x: int, y: int, width: int, height: int, colour: str) -> str:
    return f'<path d="M{x} {y}h{width}v{height}h-{width}z" fill="#{colour}"/>'


def svg(screen: pyte.Screen) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15" '
        'shape-rendering="crispEdges" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
    ]
    for row in range(ROWS):
        for col, char in sorted(screen.buffer[row].items()):
            ink, paper = char.fg.replace("default", INK), char.bg.replace("default", PAPER)
            if char.reverse:
                ink, paper = paper, ink
            x, y = MARGIN + col * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            if paper != PAPER:
                parts.append(_box(x, y, CELL_WIDTH, CELL_HEIGHT, paper))
            if char.underscore:
                parts.append(_box(x, y + CELL_HEIGHT - 1, CELL_WIDTH, 1, ink))
            if (
                char.data == UNICODE.edge
            ):  # Drawn, since fonts differ in how they fill a line's height.
                parts.append(_box(x, y, 1, CELL_HEIGHT, ink))
            elif text := html.escape(char.data.strip()):
                bold = ' font-weight="bold"' * char.bold
                parts.append(f'<text x="{x}" y="{y + 14}" fill="#{ink}"{bold}>{text}</text>')
    return "".join([*parts, "</svg>\n"])


def main() -> None:
    page = DOCS / "commands.rst"
    page.write_text(page.read_text().partition(MARKER)[0] + MARKER + command_list())
    for script in EXAMPLES.glob("*.txt"):
        script.with_suffix(".out").write_text(example_output(script))
    (DOCS / "game.svg").write_text(svg(play()))


if __name__ == "__main__":
    main()
