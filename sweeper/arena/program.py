"""A bot in any language: a process that is sent a line of JSON, and answers with one."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from sweeper.arena.entrants import Entrant
from sweeper.arena.match import LONGEST_CAUSE, Forfeit
from sweeper.arena.processes import adopt, kill_group
from sweeper.engine.view import View, position_of
from sweeper.text import InputError, quoted

PREFIX = "exec:"
GRACE = 1.0  # Seconds for a program to end by itself, once its input is closed.

_SHORTEST_LIMIT = 1024**2  # Bytes in an answer. A large board allows more:
_BYTES_PER_CELL = 16
_BOOLEANS = {True: b"true", False: b"false"}
_REQUEST = (
    b'{"width": %d, "height": %d, "bombs": %d, "board": ["%s"], "first_dig": "%s", '
    b'"new_game": %s, "grid": "%s", "wrap": %s}\n'
)


def command_of(name: str) -> list[str]:
    """The words of ``exec:COMMAND``. They are split as a shell would, but no shell runs."""
    text = name.removeprefix(PREFIX)
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise InputError(f"The command {quoted(text, 200)} cannot be read. {error}.") from None
    if not words:
        raise InputError(f"{PREFIX} needs a command, as in --bot '{PREFIX}node bot.js'.")
    words = list(map(os.path.expanduser, words))
    if not (program := shutil.which(words[0])):
        advice = " Name its interpreter first, or make it executable and write ./ before it."
        advice = advice if os.path.isfile(words[0]) else ""
        raise InputError(f"There is no program {quoted(words[0], 200)} to run.{advice}")
    return [program, *words[1:]]


class Program(Entrant):
    """One process plays game after game. After a forfeit, a new one takes its place."""

    def __init__(self, name: str, on_start: Callable[[int], None]) -> None:
        """``on_start`` is told the process's ID each time that one starts, and 0 when it ends."""
        super().__init__(self._answer)
        self._command = command_of(name)
        self._on_start = on_start
        self._process: subprocess.Popen[bytes] | None = None
        self._is_new_game = True
        try:
            self._start()
        except OSError as error:
            raise InputError(f"Cannot run {quoted(name, 200)}. {error.strerror}.") from None

    def _start(self) -> subprocess.Popen[bytes]:
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        adopt(self._process.pid)
        self._on_start(self._process.pid)
        return self._process

    def begin_game(self) -> None:
        self._is_new_game = True

    def after_forfeit(self) -> None:
        """What it writes next might answer an earlier line, so it cannot go on."""
        self._kill()

    def _kill(self) -> None:
        if process := self._process:
            kill_group(process.pid)
            process.kill()
            with suppress(OSError), process:  # This closes its pipes, and waits for it.
                self._process = None
            self._on_start(0)

    def close(self) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._process.stdin.close()
                self._process.wait(GRACE)
        self._kill()

    def _answer(self, view: View) -> object:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        with suppress(OSError):  # If it has ended, reading will tell.
            process.stdin.write(_request(view, self._is_new_game))
            process.stdin.flush()
        self._is_new_game = False
        limit = max(_SHORTEST_LIMIT, _BYTES_PER_CELL * view.width * view.height)
        line = _read_line(process, process.stdout.fileno(), limit)
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), list):
                return answer
        shown = quoted(line.decode(errors="replace").strip(), LONGEST_CAUSE // 10)
        raise Forfeit(f"answered {shown}, which is not one line with a JSON list of [row, col]")


def _request(view: View, is_new_game: bool) -> bytes:
    """Nothing in it needs escaping, and ``json.dumps`` is slow beside a small board."""
    rows = position_of(view).cells.strip().replace(b"\n", b'", "')
    board = view.width, view.height, view.bombs, rows, view.first_dig.encode()
    return _REQUEST % (*board, _BOOLEANS[is_new_game], view.grid.encode(), _BOOLEANS[view.wrap])


def _read_line(process: subprocess.Popen[bytes], pipe: int, limit: int) -> bytes:
    """Up to a line end, and whatever came with it."""
    data = bytearray()
    while chunk := os.read(pipe, 65536):
        data += chunk
        if b"\n" in chunk:
            return bytes(data)
        if len(data) > limit:
            raise Forfeit(f"wrote more than {limit:,} bytes with no line end")
    try:
        raise Forfeit(f"ended its process, with exit code {process.wait(GRACE)}")
    except subprocess.TimeoutExpired:
        raise Forfeit("closed its output") from None
