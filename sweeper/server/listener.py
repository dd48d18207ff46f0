"""What stands under SSH: refusing a connection before any work is done for it, and metering it."""

from __future__ import annotations

import asyncio
import socket
import struct
from collections.abc import Callable
from typing import cast

from asyncssh import DISC_TOO_MANY_CONNECTIONS

from sweeper.server import limits

_LINGER = 1  # Seconds for which a refused connection may stay, to read why.
_MOST_LINGERING = 64


class Listener:
    """To asyncssh it is a tunnel, which is its way to have connections made by someone else."""

    def __init__(self, listener: socket.socket, objection_to: Callable[[str], str]) -> None:
        """``objection_to`` says why an address may not connect now, or else gives nothing."""
        self._socket, self.objection_to = listener, objection_to
        self.lingering: set[asyncio.Transport] = set()

    async def create_server(
        self, new_ssh: Callable[[str, int], asyncio.Protocol], host: str, port: int
    ) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(
            lambda: _Connection(self, lambda: new_ssh(host, port)),
            sock=self._socket,
            backlog=limits.MOST_CONNECTIONS,
        )


class _Connection(asyncio.Protocol):
    """It cuts off a flood of packets that the game would never see, or a client that is deaf."""

    def __init__(self, listener: Listener, new_ssh: Callable[[], asyncio.Protocol]) -> None:
        self._listener, self._new_ssh = listener, new_ssh
        self._ssh = asyncio.Protocol()  # This one ignores everything.
        self._bytes = limits.Allowance(limits.BYTES_AT_ONCE, limits.BYTES_A_SECOND)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.MOST_UNREAD)
        if objection := self._listener.objection_to(
            address_of(transport.get_extra_info("peername"))
        ):
            self._refuse(objection)
        else:
            self._ssh = self._new_ssh()
            self._ssh.connection_made(transport)

    def _refuse(self, reason: str) -> None:
        """To close at once would reset the connection, and the reason would be lost."""
        lingering = self._listener.lingering
        lingering.add(self._transport)
        self._transport.write(b"SSH-2.0-sweeper\r\n" + _disconnect_packet(reason))
        delay = _LINGER if len(lingering) <= _MOST_LINGERING else 0
        asyncio.get_running_loop().call_later(delay, self._transport.close)

    def data_received(self, data: bytes) -> None:
        if self._bytes.take(len(data)):
            self._ssh.data_received(data)
        else:
            self._transport.abort()

    def pause_writing(self) -> None:
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.lingering.discard(self._transport)
        self._ssh.connection_lost(exc)


def address_of(peer: tuple[str, ...] | None) -> str:
    """A peer that has gone already has none."""
    return peer[0] if peer else ""


def _disconnect_packet(reason: str) -> bytes:
    """As it is sent before there are keys. See RFC 4253, sections 6 and 11.1."""
    text = reason.encode()
    payload = struct.pack(f">BII{len(text)}sI", 1, DISC_TOO_MANY_CONNECTIONS, len(text), text, 0)
    padding = 4 + -(len(payload) + 9) % 8
    return struct.pack(">IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
