"""How soon a click is on the screen, against a key in an empty application and in freesweep."""

from __future__ import annotations

import os
import select
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing

import pexpect
import pyte
from harness import SWEEPER, report

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout

_EMPTY = """
from prompt_toolkit import Application
from prompt_toolkit.layout import BufferControl, Layout, Window
Application(Layout(Window(BufferControl())), full_screen=True).run()
"""
_END_OF_REDRAW = b"\x1b[?25h"
_REST = 0.03  # Seconds between inputs, so that each finds the program idle.
_CLICKS = 60
_STREAM = 200  # Moves before a click, one each millisecond. Few mice report more often.


class _Program:
    def __init__(self, command: list[str], size: tuple[int, int]) -> None:
        home = tempfile.mkdtemp(dir=".")
        settings = {
            "TERM": "xterm-256color",
            "LC_ALL": "C.UTF-8",
            "SWEEPER_HOME": home,
            "HOME": home,
        }
        self.child = pexpect.spawn(
            command[0], command[1:], env=os.environ | settings, dimensions=size[::-1]
        )
        self.screen = pyte.Screen(*size)
        pyte.ByteStream(self.screen).feed(self.drain(1.5))

    def close(self) -> None:
        self.child.close(force=True)

    def drain(self, seconds: float) -> bytes:
        data, end = b"", time.perf_counter() + seconds
        while select.select([self.child], [], [], max(end - time.perf_counter(), 0))[0]:
            data += os.read(self.child.child_fd, 65536)
        return data

    def send(self, keys: str, rest: float = _REST) -> None:
        os.write(self.child.child_fd, keys.encode())
        self.drain(rest)

    def seconds_to_show(self, keys: str, *drawn: bytes) -> float:
        """Until the output has had each of ``drawn`` in turn. With none, until any output."""
        began = time.perf_counter()
        os.write(self.child.child_fd, keys.encode())
        data = os.read(self.child.child_fd, 65536)
        for text in drawn:
            while text not in data:
                data += os.read(self.child.child_fd, 65536)
            data = data.partition(text)[2]
        seconds = time.perf_counter() - began
        self.drain(_REST)
        return seconds


def _report(code: int, place: tuple[int, int], end: str = "M") -> str:
    return f"\x1b[<{code};{place[0] + 1};{place[1] + 1}{end}"


def _clicks(game: _Program, layout: Layout, *, in_stream: bool) -> Iterator[float]:
    """Digs and flags in turn. Each changes a cell, and is answered in words and autosaved."""
    lines = game.screen.display
    y = next(y for y, line in enumerate(lines) if line.split()[:1] == ["1"] and "⎢" in line)
    left, right = lines[y].index("⎢"), lines[y].index("⎢", lines[y].index("⎢") + 1)
    height = next(at for at, line in enumerate(lines[y:]) if line.split()[:1] == ["2"])

    def places(faces: str) -> list[tuple[int, int]]:
        return [
            (left + (right - left) * col + 1, y + height * row)
            for row, line in enumerate(layout.rows())
            for col, face in enumerate(line)
            if face in faces
        ]

    def arrive(place: tuple[int, int], code: int) -> None:
        for step in range(_STREAM if in_stream else 0):
            game.send(_report(code, (left + step % 50, y + step % 7)), 0.001)
        game.send(_report(code, place), 0 if in_stream else _REST)

    for number, bomb in zip(places("1234"), places("*"), strict=False):
        game.send(_report(0, number))
        arrive(number, 32)
        yield game.seconds_to_show(_report(0, number, "m"), b"Dug", _END_OF_REDRAW)
        arrive(bomb, 35)
        yield game.seconds_to_show(_report(2, bomb), "⚑".encode(), _END_OF_REDRAW)
        game.send(_report(2, bomb, "m"))


def clicks() -> None:
    layout = Layout.deal(grid_of(30, 16), 99, 7)
    with open("expert.txt", "w") as file:
        file.write("\n".join(layout.plain_rows()))
    command = [*SWEEPER, "play", "--board", "expert.txt", "--rules", "classic", "--mouse"]
    peer = shutil.which("freesweep", path=f"{os.environ['PATH']}:/usr/games")
    for size, in_stream in ((80, 24), False), ((200, 55), False), ((80, 24), True):
        with (
            closing(_Program(command, size)) as game,
            closing(_Program([sys.executable, "-c", _EMPTY], size)) as empty,
        ):
            ours, keys = [], []
            for _, seconds in zip(
                range(_CLICKS), _clicks(game, layout, in_stream=in_stream), strict=False
            ):
                ours.append(seconds)
                keys.append(empty.seconds_to_show("x", b"x", _END_OF_REDRAW))
        where = f"at {size[0]}x{size[1]}{', in a stream of moves' if in_stream else ''}"
        click, key = statistics.median(ours), statistics.median(keys)
        report(f"A click on expert {where}, against a key", click / key, "at most 1.5")
        if peer and not in_stream:
            with closing(_Program([peer, "-f", "-w", "30", "-h", "16", "-m", "99"], size)) as other:
                theirs = statistics.median(other.seconds_to_show("f") for _ in range(_CLICKS))
            report("  against freesweep's flag", click / theirs, "")
    if not peer:
        print("Skipped: freesweep is not installed.")
