"""Choosing the front end for a session."""

from __future__ import annotations

import sys
from typing import NamedTuple

from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.ui.frontends.script import TextWriter, run_script
from sweeper.ui.output import can_draw, wants_colour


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


def run(session: Session, greeting: Reply, style: Style) -> int:
    """Play to the end of the input, and return the exit code."""
    if style.as_json:
        from sweeper.ui.frontends.jsonl import JsonWriter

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
    from sweeper.ui.terminal.loop import Console, converse
    from sweeper.ui.terminal.viewport import Viewport

    colour = wants_colour(style.color) and not style.screen_reader
    console = Console(Viewport(session, colour=colour, spoken=style.screen_reader))
    with console.running():
        if not can_draw():
            from sweeper.ui.frontends.dumb_terminal import DumbReader

            if style.mouse:
                greeting.sentences.append(
                    "This terminal cannot show the full screen, so --mouse is off."
                )
            converse(console, DumbReader(console), greeting)
        elif style.mouse:
            from sweeper.ui.frontends.fullscreen import FullScreen

            FullScreen(console, greeting).run()
        else:
            from sweeper.ui.frontends.prompt import PromptReader

            converse(console, PromptReader(console), greeting)
