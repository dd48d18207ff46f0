"""The real program on a pseudo-terminal, with an emulated screen to read."""

import os
import re
import shlex
import sys
import time

import pexpect
import pyte
import pytest

from tests.support.command import COMMAND

SMALL = "play --board board.txt"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class Terminal:
    def __init__(self, arguments, columns=80, lines=24, pipe="", shell="", **environment):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals")
        self.screen = pyte.HistoryScreen(columns, lines, history=1000)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.child = pexpect.spawn(
            "sh",
            ["-c", shell or f"{'' if pipe else 'exec '}{shlex.join(COMMAND)} {arguments} {pipe}"],
            env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            dimensions=(lines, columns),
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def scrollback(self):
        """The lines that have gone off the top of the screen."""
        return "\n".join(
            "".join(line[x].data for x in range(self.screen.columns)).rstrip()
            for line in self.screen.history.top
        )

    def read(self):
        """Take in what has come. False once the program has gone."""
        try:
            data = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def until(self, holds, what="the condition"):
        deadline = time.monotonic() + 30
        while not (found := holds()):
            assert (self.read() or holds()) and time.monotonic() < deadline, (
                f"No {what} in:\n{self.text}"
            )
        return found

    def shows(self, pattern):
        """A screen that is half drawn does not count. The cursor is hidden while it is."""

        def match():
            return not self.screen.cursor.hidden and re.search(pattern, self.text, re.DOTALL)

        return self.until(match, repr(pattern))

    def ready(self, after=""):
        """Wait for an empty prompt at the end of the screen."""
        return self.shows(rf"{after}.*>\Z")

    def type(self, keys):
        self.child.send(keys)

    def enter(self, line, after):
        self.type(line + "\r")
        return self.ready(after)

    def find(self, text):
        """The x and y at which ``text`` last stands."""
        return next(
            (line.index(text), y)
            for y, line in reversed(list(enumerate(self.screen.display)))
            if text in line
        )

    def place(self, row, col):
        """Where a cell of a narrow board is, counted from 1."""
        y = max(y for y, line in enumerate(self.screen.display) if line.startswith(f"{row:3} "))
        return 2 + 3 * col, y

    def cell(self, row, col):
        x, y = self.place(row, col)
        return self.screen.buffer[y][x]

    def click(self, place, button=0):
        x, y = place
        self.type(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.child.setwinsize(lines, columns)

    def wait(self):
        self.until(lambda: not self.read(), "exit")
        assert b"Traceback" not in self.raw
        return self.child.wait()
