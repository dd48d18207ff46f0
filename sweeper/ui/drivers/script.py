"""The text and JSON drivers for a pipe or a file: lines in, and each reply out under the last."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from math import ceil
from typing import cast

from sweeper.session.command import without_comment
from sweeper.session.reply import Block, Figure, Heading, Legend, Picture, Reply, Table
from sweeper.session.sitting import Activity, Sitting
from sweeper.text import printable, stream_lines
from sweeper.themes import PLAIN, Look
from sweeper.ui.render.lights import key_to_lights, lights_on
from sweeper.ui.render.plain import draw_plain
from sweeper.ui.render.text import WIDTH, printed, wrapped
from sweeper.ui.terminal import Terminal

#: A line's number, its text, and the whole seconds that were spent waiting for it.
ScriptLine = tuple[int, str, int]


def read_lines(terminal: Terminal) -> Iterator[ScriptLine]:
    """Blank lines and comments are skipped. A file is never waited for."""
    if terminal.input is None:
        return
    reader = cast(io.BufferedReader, terminal.input.buffer)
    is_timed = not terminal.reads_a_file
    waited, since = 0, terminal.clock()
    for number, line in enumerate(stream_lines(reader), 1):
        if is_timed:
            waited += int(terminal.clock() - since)
        if terminal.has_keyboard:
            from sweeper.ui.escape_sequences import as_typed

            line = as_typed(line)
        if command := without_comment(line):
            yield number, command, waited
            waited = 0
        since = terminal.clock()


class ScriptDriver:
    """A subclass says how a reply is written."""

    def __init__(self, sitting: Sitting, terminal: Terminal) -> None:
        self.sitting, self.terminal = sitting, terminal

    def run(self, greeting: Reply, lines: Iterable[ScriptLine], *, strict: bool = False) -> int:
        """Answer each line, and return the exit code."""
        code = 0
        for reply, number, line in self._replies(greeting, lines):
            self.write(reply, number, line)
            if strict and reply.error:
                code = 1
            if code or reply.ends_sitting:
                break
        self.finish()
        return code

    def _replies(
        self, greeting: Reply, lines: Iterable[ScriptLine]
    ) -> Iterator[tuple[Reply, int, str]]:
        """Each with the line that it answers, which is 0 for one that comes by itself."""
        sitting = self.sitting
        yield sitting.conclude(greeting), 0, ""
        yield from self._news()
        for number, line, waited in lines:
            with self.terminal.progress(lambda: sitting.work.doing):
                reply = sitting.answer(line, 1000 * waited)
            yield reply, number, line
            if sitting.activity.news_due is not None:
                yield from self._news()

    def _news(self) -> Iterator[tuple[Reply, int, str]]:
        terminal, since = self.terminal, self.terminal.clock()
        while (due := self.sitting.activity.news_due) is not None:
            terminal.sleep(min(max(since + due / 1000 - terminal.clock(), 0), 60))
            passed = ceil(1000 * (terminal.clock() - since))
            since += passed / 1000
            with terminal.progress(lambda: self.sitting.work.doing):
                news = self.sitting.tick(passed)
            if news:
                yield news, 0, ""

    def write(self, reply: Reply, number: int, line: str) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError


class JsonDriver(ScriptDriver):
    """One object a line, as each activity's ``as_json`` gives it."""

    def __init__(self, sitting: Sitting, terminal: Terminal, *, is_quiet: bool = False) -> None:
        """If it ``is_quiet``, it writes only the last."""
        super().__init__(sitting, terminal)
        self._is_quiet, self._last = is_quiet, (Reply(), 0)

    def write(self, reply: Reply, number: int, line: str) -> None:
        self._last = reply, number
        if not self._is_quiet:
            self._write_last()

    def finish(self) -> None:
        if self._is_quiet:
            self._write_last()

    def _write_last(self) -> None:
        import json

        if data := self.sitting.activity.as_json(*self._last):
            self.terminal.write([json.dumps(data)])


class TextDriver(ScriptDriver):
    def __init__(
        self, sitting: Sitting, terminal: Terminal, look: Look, *, is_spoken: bool
    ) -> None:
        super().__init__(sitting, terminal)
        self._look, self._is_spoken = look, is_spoken
        # The last activity, with its title and the names on its menu.
        self._introduced: tuple[Activity, str, list[str]] | None = None

    def write(self, reply: Reply, number: int, line: str) -> None:
        if not self.sitting.is_terse:
            echo = [f"> {printable(line)}"] if number else []
            self.terminal.write(echo + self.lines_for(reply))
        if reply.error:
            self.terminal.notify([f"line {number}: {reply.error}" if number else reply.error])

    def finish(self) -> None:
        picture = self.sitting.activity.board() if self.sitting.is_terse else None
        self.terminal.write(self.lines_for(Reply(picture=picture)) if picture else [])
        self.terminal.write(self.sitting.end())

    def lines_for(self, reply: Reply) -> list[str]:
        """All but its error. A sentence has a line to itself, however long."""
        activity, picture = self.sitting.activity, reply.picture
        choices, blocks = activity.choices()[0], reply.blocks
        place = activity, activity.title, [one.name for one in choices]
        is_new, self._introduced = self._introduced != place, place
        if is_new and choices:
            rows = [(f"{one.key:1} {one.name}", ", ".join(one.facts)) for one in choices]
            blocks.insert(0, Table("", rows))
        lines = [line for block in blocks for line in self._block(block)]
        if self._is_spoken:
            from sweeper.ui.render.screen_reader import spoken

            return spoken(activity, reply, is_new=is_new) + lines
        sentences = [part.text for part in reply.sentences]
        if not picture:
            return sentences + lines
        if picture.is_puzzle:  # Its words speak of the board, so they follow it.
            words = wrapped(" ".join(sentences), WIDTH - 1)
            return [*filter(None, [activity.title]), *self._picture(picture), *words, *lines]
        return sentences + lines + self._picture(picture)

    def _block(self, block: Block) -> list[str]:
        if isinstance(block, Table):
            width = max(len(name) for name, _ in block.rows)
            title = [f"{block.title}:"] if block.title else []
            return title + [f"  {name:{width}}  {meaning}" for name, meaning in block.rows]
        if isinstance(block, Figure | Heading) and not self._is_spoken:
            from sweeper.ui.render.words import lay_out

            return printed(lay_out([block], "", PLAIN, WIDTH))
        return wrapped(block.text, WIDTH) if isinstance(block, Legend) else block.text.splitlines()

    def _picture(self, picture: Picture) -> list[str]:
        activity = self.sitting.activity
        lines = list(draw_plain(picture, self._look, activity.corner))
        if picture.is_puzzle:
            lines += printed(key_to_lights(lights_on(picture), PLAIN, WIDTH))
        status = [*activity.status(), *(chip.text for chip in activity.grid_chips())]
        return [*lines, *filter(None, [picture.caption, " | ".join(status)])]
