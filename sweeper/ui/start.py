"""Choosing the front end for a session."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.ui.script import TextWriter, run_script


class Style(NamedTuple):
    """The options that say how a game is shown."""

    color: str = "auto"
    mouse: bool = False
    screen_reader: bool = False
    as_json: bool = False
    quiet: bool = False
    strict: bool = False

    @property
    def interactive(self) -> bool:
        return not self.as_json and sys.stdin is not None and sys.stdin.isatty()


def can_draw() -> bool:
    """Whether standard output is a terminal that can move its cursor."""
    return sys.stdout.isatty() and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def wants_colour(choice: str) -> bool:
    return choice == "always" or (
        choice == "auto" and can_draw() and not os.environ.get("NO_COLOR")
    )


def run(session: Session, greeting: Reply, style: Style) -> int:
    """Play to the end of the input, and return the exit code."""
    if style.as_json:
        from sweeper.ui.jsonl import JsonWriter

        return run_script(
            session, greeting, JsonWriter(session, quiet=style.quiet), strict=style.strict
        )
    if not style.interactive:
        session.terse = style.quiet
        writer = TextWriter(
            session, quiet=style.quiet, colour=style.color == "always", spoken=style.screen_reader
        )
        return run_script(session, greeting, writer, strict=style.strict)
    _run_on_terminal(session, greeting, style)
    return 0


def _run_on_terminal(session: Session, greeting: Reply, style: Style) -> None:
    from sweeper.ui.console import Console, converse
    from sweeper.ui.screen import Screen

    colour = wants_colour(style.color) and not style.screen_reader
    console = Console(Screen(session, colour=colour, spoken=style.screen_reader))
    with console.running():
        if not can_draw():
            from sweeper.ui.plain import PlainReader

            if style.mouse:
                greeting.sentences.append(
                    "This terminal cannot show the full screen, so --mouse is off."
                )
            converse(console, PlainReader(console), greeting)
        elif style.mouse:
            from sweeper.ui.fullscreen import FullScreen

            FullScreen(console, greeting).run()
        else:
            from sweeper.ui.prompt import PromptReader

            converse(console, PromptReader(console), greeting)
