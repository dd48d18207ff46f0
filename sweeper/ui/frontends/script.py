"""The front end for a pipe or a file: lines in, text or JSON out."""

from __future__ import annotations

import io
import os
import stat
import sys
import time
from collections.abc import Iterator
from itertools import chain
from typing import Protocol, cast

from sweeper.session.comments import strip_comment
from sweeper.session.dispatch import dispatch
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError, minutes, printable, stream_lines
from sweeper.ui.output import emit
from sweeper.ui.render import status
from sweeper.ui.render.board import WIDTH, Window, draw, packed
from sweeper.ui.render.highlights import marks_for, picture_for


class Writer(Protocol):
    def answer(self, reply: Reply, number: int = 0, command: str = "") -> None: ...
    def finish(self) -> None: ...


def run_script(session: Session, greeting: Reply, writer: Writer, *, strict: bool) -> int:
    """Answer each line of standard input, and return the exit code."""
    commands = _commands()
    if session.choosing:
        if first := next(commands, None):
            commands = chain([first], commands)
        elif session.diagnostic:
            greeting = dispatch(session, "easy")
        else:
            raise InputError(
                "No board was named, and there is no input to name one. "
                "Give a level or a size, as in: sweeper play easy, or: sweeper play 9 8"
            )
    writer.answer(greeting)
    code = 0
    for number, command, waited in commands:
        reply = dispatch(session, command, 1000 * waited)
        writer.answer(reply, number, command)
        if strict and not reply.ok:
            code = 1
        if code or reply.leave:
            break
    writer.finish()
    return code


def _commands() -> Iterator[tuple[int, str, int]]:
    """Each command with its line number, and the whole seconds spent waiting for it."""
    if sys.stdin is None:
        return
    reader = cast(io.BufferedReader, sys.stdin.buffer)
    timed = not stat.S_ISREG(os.fstat(reader.fileno()).st_mode)
    waited = 0
    since = time.monotonic()
    for number, line in enumerate(stream_lines(reader), 1):
        if timed:
            waited += int(time.monotonic() - since)
        if command := strip_comment(line):
            yield number, command, waited
            waited = 0
        since = time.monotonic()


class TextWriter:
    def __init__(self, session: Session, *, quiet: bool, colour: bool, spoken: bool) -> None:
        self._session = session
        self._quiet = quiet
        self._colour = colour
        self._spoken = spoken

    def answer(self, reply: Reply, number: int = 0, command: str = "") -> None:
        if not self._quiet:
            lines = [f"> {printable(command)}"] if number else []
            lines += reply.sentences
            width = max((len(name) for name, _ in reply.table), default=0)
            lines += [f"  {name:{width}}  {meaning}" for name, meaning in reply.table]
            lines += [*reply.footer, *reply.verbatim.splitlines()]
            emit(lines + self._picture(reply) if reply.show else lines)
        if reply.error:
            print(f"line {number}: {reply.error}", file=sys.stderr, flush=True)

    def finish(self) -> None:
        session = self._session
        game = session.game
        lines = (
            self._picture(Reply(show="diagnostic" if session.diagnostic else "board"))
            if self._quiet
            else []
        )
        result = ["Result:", "unfinished" if game.playing else game.standing.state]
        if game.standing.reason:
            result.append(f"({game.standing.reason})")
        result.append(
            f"after {minutes(game.seconds)}{', assisted' if session.history.assisted else ''}"
        )
        emit([*lines, " ".join(result)])

    def _picture(self, reply: Reply) -> list[str]:
        session = self._session
        if self._spoken:
            from sweeper.ui.render.screen_reader import describe

            return describe(session, reply)
        grid, picture = session.game.grid, picture_for(session, reply, self._colour)
        lines = list(
            draw(
                grid,
                picture,
                Window.whole(grid),
                marks_for(session, reply, self._colour),
                self._colour,
            )
        )
        lines += packed(picture.legend, WIDTH)
        if reply.show == "diagnostic":
            lines.append(status.details(session))
        return [*lines, " | ".join(status.fields(session))]
