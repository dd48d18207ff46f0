"""The host's side: the key, the socket, the line to send, and running until it is stopped."""

from __future__ import annotations

import asyncio
import errno
import gc
import ipaddress
import os
import queue
import secrets
import socket
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any

import asyncssh

from sweeper.engine.levels import Level
from sweeper.racing.room import Room
from sweeper.server.door import Door
from sweeper.storage.files import attempt, write_whole
from sweeper.storage.home import data_folder
from sweeper.text import InputError, printable, quoted

HOST_KEY = "ssh_host_key"

_PRIVATE = 0o600
_MOST_NEWS = 1000  # Lines that wait for the host to read them. Later ones are dropped.
_ELSEWHERE = "192.0.2.1"  # It is kept for examples, so it is no machine's address.


class Server:
    """The races run on a thread of their own, so a host who does not read holds nobody up."""

    def __init__(self, level: Level, address: str, port: int, bot_pace: float | None) -> None:
        self._news: queue.Queue[str] = queue.Queue(_MOST_NEWS)
        self._room = Room(
            level, lambda: int(1000 * time.monotonic()), secrets.SystemRandom(), self._tell
        )
        self._room.bot_pace = bot_pace
        self._key, self._listener = host_key(), _listen(address, port)
        self._is_stopping = threading.Event()
        self.user = secrets.token_hex(16)
        self.fingerprint = self._key.get_fingerprint()
        bound, self.port = self._listener.getsockname()[:2]
        self.is_private = ipaddress.ip_address(bound).is_loopback
        self.host = _own_address() if ipaddress.ip_address(bound).is_unspecified else address

    @property
    def command(self) -> str:
        return f"ssh -p {self.port} {self.user}@{self.host}"

    def run(self) -> Generator[str]:
        """It yields what happens, and serves until it is closed."""
        thread = threading.Thread(target=asyncio.run, args=(self._serve(),), daemon=True)
        thread.start()
        try:
            while thread.is_alive():
                with suppress(queue.Empty):
                    yield self._news.get(timeout=0.5)  # Windows sees Ctrl-C only between waits.
        finally:
            self._is_stopping.set()
            thread.join(5)

    async def _serve(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._on_fault)
        door = Door(self._room, self.user)
        await door.open(self._listener, self._key)
        gc.freeze()
        tidied_after = None
        while not self._is_stopping.is_set():
            self._room.catch_up()
            if self._room.race is not tidied_after and not self._room.race_under_way:
                tidied_after = self._room.race
                gc.collect()  # Now, while the pause costs nobody any time.
            await asyncio.sleep(0.2)
        await door.close()

    def _on_fault(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        self._tell(
            f"A fault in serving one guest: {context.get('exception') or context['message']!r}"
        )

    def _tell(self, news: str) -> None:
        with suppress(queue.Full):
            self._news.put_nowait(printable(news))


def host_key() -> asyncssh.SSHKey:
    """It is made once, so that clients know the server again. Only its owner can read it."""
    path = os.path.join(data_folder(), HOST_KEY)
    with attempt("use the host key", path):
        if not os.path.exists(path):
            os.makedirs(data_folder(), exist_ok=True)
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_whole(path, key.export_private_key(), mode=_PRIVATE)
        os.chmod(path, _PRIVATE)
        try:
            return asyncssh.read_private_key(path)
        except asyncssh.KeyImportError:
            raise InputError("It is damaged. Delete it, and a new one is made.") from None


def _listen(address: str, port: int) -> socket.socket:
    try:
        family, *_, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(place, family=family)
    except (OSError, UnicodeError) as error:
        causes = {
            errno.EADDRINUSE: "Another program has that port. Choose another, as in --port 0.",
            errno.EACCES: "That port is not open to you. Choose one above 1023.",
        }
        cause = causes.get(getattr(error, "errno", 0), "That is not an address of this machine.")
        raise InputError(f"Cannot listen on {quoted(address)}, port {port}. {cause}") from None


def _own_address() -> str:
    """The one that this machine has on its network. Finding it sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_ELSEWHERE, 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
