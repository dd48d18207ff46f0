"""Write the parts of the docs that come from the program itself.

These are the README's picture, the list of commands and the examples' expected output.
Usage, with the test extra installed: python docs/make.py
"""

from __future__ import annotations

import html
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pexpect
import pyte

from sweeper.session.commands import COMMANDS, LEVEL_COMMANDS

DOCS = Path(__file__).resolve().parent
EXAMPLES = DOCS.parent / "examples"
SWEEPER = [sys.executable, "-m", "sweeper"]
MARKER = ".. What follows is written by docs/make.py, from the command table.\n"

GAME = "play 16x9 24 --rules classic --seed 5 --no-guess --no-history"
LINES = ["hint"]
COLUMNS, ROWS = 80, 15
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 19, 14
INK, PAPER = "d8d8d8", "1b1d22"


def command_list() -> str:
    entries = [
        (
            ", ".join(f"``{name}``" for name in command.names)
            + (f" ``{command.argument.usage}``" if command.argument.usage else ""),
            command.detail,
        )
        for command in COMMANDS
    ]
    entries.append(
        (
            ", ".join(f"``{level.name}``" for level in LEVEL_COMMANDS),
            LEVEL_COMMANDS[0].detail.replace("easy", "that level"),
        )
    )
    return "".join(
        f"\n{term}\n{textwrap.indent(textwrap.fill(text, 92), '    ')}\n" for term, text in entries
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


def play() -> pyte.Screen:
    environment = os.environ | {"TERM": "xterm-256color"}
    game = pexpect.spawn(
        SWEEPER[0],
        [*SWEEPER[1:], *GAME.split(), "--color", "always"],
        env=environment,
        dimensions=(24, COLUMNS),
    )
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    for line in [*LINES, None]:
        while game.expect([pexpect.TIMEOUT, r"(?s).+"], timeout=1):
            stream.feed(game.after)
        if line:
            game.send(f"{line}\r")
    game.close(force=True)
    return screen


def svg(screen: pyte.Screen) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15" '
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
                size = f'width="{CELL_WIDTH}" height="{CELL_HEIGHT}"'
                parts.append(f'<rect x="{x}" y="{y}" {size} fill="#{paper}"/>')
            if text := html.escape(char.data.strip()):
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
