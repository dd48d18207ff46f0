"""A server on loopback: the time of a move among many players, and its memory over many races."""

from __future__ import annotations

import asyncio
import json
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import Any

import asyncssh
import psutil
from harness import report

from sweeper import View, hint

_PLAYERS, _MOVES, _GAP = 32, 45, 1 / 3  # A race lasts 15 s.
_ROUNDS = 3
_LONGEST = 600  # Seconds for any one benchmark.
_END_OF_REDRAW = "\x1b[?25h"

# A hundred countdowns would take five minutes, and rapid races would meet the limit on work.
_HURRIED = "room.COUNTDOWN = 50; limits.WORK_A_SECOND = 1"

Cell = tuple[int, int]  # From 1.


class _Server:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = psutil.Process(process.pid)
        self._address = json.loads(process.stdout.readline())
        self.connections: list[asyncssh.SSHClientConnection] = []

    @property
    def megabytes(self) -> float:
        return self._process.memory_info().rss / 2**20

    async def join(self, **terminal: Any) -> asyncssh.SSHClientProcess[str]:
        host, port, user = (self._address[key] for key in ("host", "port", "user"))
        connection = await asyncssh.connect(
            host, port, username=user, known_hosts=None, client_keys=None, config=None
        )
        self.connections.append(connection)
        return await connection.create_process(**terminal)


@asynccontextmanager
async def _serving(board: str, changes: str = "pass") -> AsyncIterator[_Server]:
    program = (
        "from sweeper.cli import main; from sweeper.racing import room;"
        f"from sweeper.server import limits; {changes}; main()"
    )
    command = [sys.executable, "-c", program, "serve", *board.split(), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        server = _Server(process)
        try:
            yield server
        finally:
            for connection in server.connections:
                connection.abort()
            process.kill()


class _Program:
    """It speaks JSON."""

    def __init__(self, process: asyncssh.SSHClientProcess[str]) -> None:
        self.process = process
        self._lines = 0

    @classmethod
    async def join(cls, server: _Server) -> _Program:
        return cls(await server.join())

    async def until(self, holds: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        while not holds(found := json.loads(await self.process.stdout.readline())):
            pass
        return found

    async def say(self, line: str) -> dict[str, Any]:
        self._lines += 1
        self.process.stdin.write(f"{line}\n")
        return await self.until(lambda found: found["line"] == self._lines)

    async def ready(self) -> dict[str, Any]:
        await self.say("READY")
        return await self.until(lambda found: found["race"] == "running")

    async def dig(self, cell: Cell) -> None:
        answer = await self.say("D {} {}".format(*cell))
        assert answer["ok"], answer["message"]

    async def give_up(self) -> None:
        await self.say("END")


class _Clicker:
    """It has an 80x24 terminal, and uses the mouse."""

    def __init__(self, process: asyncssh.SSHClientProcess[str]) -> None:
        self.process = process

    @classmethod
    async def join(cls, server: _Server) -> _Clicker:
        player = cls(await server.join(term_type="xterm-256color", term_size=(80, 24)))
        await player.shown("lobby>")
        return player

    async def shown(self, text: str) -> None:
        await self.process.stdout.readuntil(text)
        await self.process.stdout.readuntil(_END_OF_REDRAW)

    async def ready(self) -> None:
        self.process.stdin.write("READY\r")
        await self.shown("right-click")

    async def dig(self, cell: Cell) -> None:
        place = f"\x1b[<0;{4 + 2 * cell[1]};{3 + cell[0]}"
        self.process.stdin.write(f"{place}M{place}m")
        await self.shown("Dug ({},{})".format(*cell))

    async def give_up(self) -> None:
        self.process.stdin.write("END\r")


async def _scouted(scout: _Program, state: dict[str, Any], most: int) -> tuple[list[Cell], float]:
    """The board is secret, so one player finds the safe digs for all. It gives its progress too."""
    cells: list[Cell] = []
    while len(cells) < most and state["state"] == "playing":
        row, col = hint(View.from_rows(state["board"], bombs=state["bombs"])).move.cell
        cells.append((row + 1, col + 1))
        state = await scout.say("D {} {}".format(*cells[-1]))
    return cells, state["progress"]


async def _timed_race(
    kind: Any, players: int, neighbour: Callable[[_Server], Awaitable[None]] | None = None
) -> tuple[list[float], int, float]:
    """The seconds for each move, the players who lost any, and the megabytes for each player."""
    async with _serving("expert") as server:
        scout, first = await _Program.join(server), await kind.join(server)
        before, random = server.megabytes, Random(0)
        racers = [first, *[await kind.join(server) for _ in range(players - 1)]]
        state, *_ = await asyncio.gather(scout.ready(), *(one.ready() for one in racers))
        cells, progress = await _scouted(scout, state, _MOVES)
        nuisance = asyncio.ensure_future(neighbour(server) if neighbour else asyncio.sleep(0))
        start, seconds = time.perf_counter() + 1, []

        async def play(racer: Any) -> None:
            for number, cell in enumerate(cells):
                await asyncio.sleep(start + _GAP * (number + random.random()) - time.perf_counter())
                began = time.perf_counter()
                await racer.dig(cell)
                seconds.append(time.perf_counter() - began)

        await asyncio.gather(*map(play, racers))
        nuisance.cancel()
        rivals = (await scout.say("BOARD"))["rivals"]
        behind = sum(rival["progress"] != progress for rival in rivals)
        return seconds, behind, (server.megabytes - before) / max(players - 1, 1)


def _run(work: Awaitable[Any]) -> Any:
    return asyncio.run(asyncio.wait_for(work, _LONGEST))


def _percentile_95(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=20)[-1]


def load() -> None:
    for kind, name in (_Program, "in JSON"), (_Clicker, "by a click"):
        alone, crowd, lost = [], [], 0
        for _ in range(_ROUNDS):
            alone += _run(_timed_race(kind, 1))[0]
            seconds, behind, megabytes = _run(_timed_race(kind, _PLAYERS))
            crowd, lost = crowd + seconds, lost + behind
        figure = _percentile_95(crowd) / _percentile_95(alone)
        report(
            f"A move {name} among {_PLAYERS}, against alone: 95th percentile", figure, "at most 3"
        )
        report("  that percentile alone", 1000 * _percentile_95(alone), "", " ms")
        report(f"  players who lost any of the {len(crowd):,} moves", lost, "0", "")
        report("  memory for each player", megabytes, "", " MB")


async def _flood(server: _Server) -> None:
    """As fast as it can without being sent away. Past that, it would be gone at once."""
    player = await _Program.join(server)
    while True:
        player.process.stdin.write("HELP ALL\n" * 500)
        for _ in range(500):
            await player.process.stdout.readline()


async def _flood_of_keys(server: _Server) -> None:
    player = await _Clicker.join(server)
    while True:
        player.process.stdin.write("h\r" * 20)
        await player.process.stdout.read(1_000_000)
        await asyncio.sleep(0.2)


async def _never_read(server: _Server) -> None:
    player = await _Program.join(server)
    player.process.channel.pause_reading()
    with suppress(BrokenPipeError):
        while True:
            player.process.stdin.write("HELP ALL\n" * 10)
            await asyncio.sleep(0.1)


def bad_neighbours() -> None:
    neighbours = {
        "floods lines": _flood,
        "floods keys": _flood_of_keys,
        "does not read": _never_read,
    }
    times: dict[str, list[float]] = {name: [] for name in ["", *neighbours]}
    for _ in range(_ROUNDS):
        for name, seconds in times.items():
            seconds += _run(_timed_race(_Program, 4, neighbours.get(name)))[0]
    for name in neighbours:
        median = statistics.median(times[name]) / statistics.median(times[""])
        report(f"A move beside a guest who {name}, against without: median", median, "about 1")
        report("  95th percentile", _percentile_95(times[name]) / _percentile_95(times[""]), "")


async def _many_races() -> list[float]:
    """The megabytes after each. In every race a program and a terminal stay, and two are new."""
    async with _serving("expert", _HURRIED) as server:
        scout, regular = await _Program.join(server), await _Clicker.join(server)
        sizes = []
        for _ in range(100):
            racers = [regular, await _Clicker.join(server), await _Program.join(server)]
            state, *_ = await asyncio.gather(scout.ready(), *(one.ready() for one in racers))
            cells, _ = await _scouted(scout, state, 30)
            for racer in racers:
                for cell in cells:
                    await racer.dig(cell)
                await racer.give_up()
            if (await scout.say("END"))["race"] != "over":
                await scout.until(lambda found: found["race"] == "over")
            await scout.say("REVIEW")
            await regular.shown("Results")
            while len(server.connections) > 2:
                server.connections.pop().close()
            sizes.append(server.megabytes)
        return sizes


def memory() -> None:
    sizes = _run(_many_races())
    for race in 10, 50, 100:
        report(f"The server after {race} races", sizes[race - 1], "", " MB")
    report("  after 100 against after 10", sizes[99] / sizes[9], "about 1")
