"""A real server on loopback, and asyncssh's client for it."""

import asyncio
import inspect
import json
import subprocess
import sys
from contextlib import AsyncExitStack

import asyncssh
import pytest

from tests.support.racing import safe_dig

_LONGEST_TEST = 90  # Seconds.


class Server:
    def __init__(self, arguments, **limits):
        """It has a short countdown, and any other ``limits`` in place of the real ones."""
        program = (
            "from sweeper.cli import main; from sweeper.racing import room;"
            f"from sweeper.server import limits; vars(limits).update({limits});"
            "room.COUNTDOWN = 200; main()"
        )
        command = [sys.executable, "-c", program, "serve", *arguments.split(), "--port=0", "--json"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.first = json.loads(self.process.stdout.readline())
        self.address = self.first["host"], self.first["port"]
        self.connections = AsyncExitStack()

    async def connect(self, user=None, **options):
        options |= {"known_hosts": None, "client_keys": None, "config": None, "agent_path": None}
        connecting = asyncssh.connect(*self.address, username=user or self.first["user"], **options)
        return await self.connections.enter_async_context(connecting)

    async def join(self, name=None):
        program = Program(await (await self.connect()).create_process())
        await program.read()
        if name:
            assert (await program.say(f"NAME {name}"))["ok"]
        return program

    async def race(self, *names):
        programs = [await self.join(name) for name in names]
        await asyncio.gather(*(program.ready() for program in programs))
        return programs

    async def screen(self, term_type="xterm-256color", term_size=(80, 24), **options):
        connection = await self.connect()
        return await connection.create_process(term_type=term_type, term_size=term_size, **options)

    def stop(self):
        self.process.kill()
        news = self.process.communicate()[0].decode()
        assert "fault" not in news and "Traceback" not in news, news


class Program:
    def __init__(self, process):
        self.process, self.heard, self._lines = process, [], 0

    async def read(self):
        self.heard.append(json.loads(await self.process.stdout.readline()))
        return self.heard[-1]

    async def until(self, **wanted):
        while not wanted.items() <= self.heard[-1].items():
            await self.read()
        return self.heard[-1]

    async def say(self, line):
        self._lines += 1
        self.process.stdin.write(f"{line}\n")
        return await self.until(line=self._lines)

    async def ready(self):
        await self.say("READY")
        return await self.until(race="running")

    async def dig(self):
        return await self.say(safe_dig(self.heard[-1]["board"], self.heard[-1]["bombs"]))

    async def clear(self):
        while (await self.dig())["state"] == "playing":
            pass
        return self.heard[-1]

    async def last_object(self):
        return json.loads((await self.process.wait()).stdout.splitlines()[-1])


@pytest.fixture
def serve():
    def start(arguments="intermediate", **limits):
        start.servers.append(Server(arguments, **limits))
        return start.servers[-1]

    start.servers = []
    yield start
    for server in start.servers:
        server.stop()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """A test that is a coroutine is run, for a bounded time, and its connections are closed."""
    test, given = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None

    async def run():
        try:
            arguments = {name: given[name] for name in inspect.signature(test).parameters}
            await asyncio.wait_for(test(**arguments), _LONGEST_TEST)
        finally:
            for server in given["serve"].servers:
                await server.connections.aclose()

    asyncio.run(run())
    return True
