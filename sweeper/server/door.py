"""Who is let in, and to what. A connection that gives the secret gets one game, and nothing else.

asyncssh refuses every kind of forwarding, and SFTP, unless it is told to allow them.
"""

from __future__ import annotations

import asyncio
import socket
from hmac import compare_digest
from typing import Any, cast

import asyncssh

from sweeper.racing.room import Room
from sweeper.server import limits
from sweeper.server.guest import Guest
from sweeper.server.listener import Listener, address_of
from sweeper.server.remote_terminal import VARIABLES

_PARTING_SECONDS = 1  # For a last word to arrive, before its connection is closed.
# The others take so long to work out that asking for them would hold everyone up.
_KEY_EXCHANGES = "mlkem768*,curve25519-*,ecdh-sha2-nistp256"


class Door:
    def __init__(self, room: Room, secret: str) -> None:
        self.room, self.secret = room, secret
        self.callers: set[_Caller] = set()
        self._attempts: dict[str, limits.Allowance] = {}

    async def open(self, listener: socket.socket, host_key: asyncssh.SSHKey) -> None:
        self._acceptor = await asyncssh.listen(
            tunnel=cast(Any, Listener(listener, self._objection_to)),
            server_factory=lambda: _Caller(self),
            server_host_keys=[host_key],
            kex_algs=_KEY_EXCHANGES,
            compression_algs=["none"],  # Or a few bytes could stand for many.
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=VARIABLES,
            line_editor=False,
            errors="replace",
            window=2 * limits.MOST_WAITING,
            max_startups=None,  # It would refuse at random, with no reason given.
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.KEEPALIVES_MISSED,
        )

    async def close(self) -> None:
        """Each guest is told, and has their terminal put back."""
        self._acceptor.close()
        guests = [caller.guest for caller in self.callers if caller.guest]
        for guest in guests:
            guest.send_away("The host has stopped the server. Goodbye!")
        for _ in range(20):
            await asyncio.sleep(_PARTING_SECONDS / 20 if self.callers else 0)
        for caller in list(self.callers):
            caller.connection.abort()

    def _objection_to(self, address: str) -> str:
        """To a new connection from there. It is empty if there is none."""
        if len(self.callers) >= limits.MOST_CONNECTIONS:
            return f"The server has {limits.MOST_CONNECTIONS} connections, which is its limit."
        unknown = sum(one.address == address and not one.is_known for one in self.callers)
        if unknown >= limits.MOST_UNKNOWN:
            return f"Your address has {unknown} connections logging in, which is the limit."
        if address not in self._attempts:
            self._attempts = {key: one for key, one in self._attempts.items() if not one.is_full}
        attempts = self._attempts.setdefault(
            address, limits.Allowance(limits.ATTEMPTS_AT_ONCE, limits.ATTEMPTS_A_SECOND)
        )
        if not attempts.take(1):
            return "Too many attempts have come from your address. Try again in a moment."
        return ""

    @property
    def is_full(self) -> bool:
        return (
            sum(caller.is_known and not caller.is_done for caller in self.callers)
            >= limits.MOST_PLAYERS
        )


class _Caller(asyncssh.SSHServer):
    """One connection."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self.is_known = self.is_done = False
        self.guest: Guest | None = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address = address_of(conn.get_extra_info("peername"))
        self._door.callers.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.callers.discard(self)
        if self._timer:
            self._timer.cancel()

    def begin_auth(self, username: str) -> bool:
        """False lets it in. The user name is the only proof that is asked for, or taken."""
        if not compare_digest(username.encode(), self._door.secret.encode()):
            reason = "That user name is not this server's secret. Ask the host for the line again."
            self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
        elif self._door.is_full:
            reason = f"The server has {limits.MOST_PLAYERS} players, which is its limit."
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        else:
            self.is_known = True
            reason = "This server has only the game, and it was not asked for."
            self._hang_up_in(limits.START_SECONDS, asyncssh.DISC_BY_APPLICATION, reason)
        return not self.is_known

    def session_requested(self) -> Guest:
        if self.guest and not self.guest.is_unused:
            reason = "A connection has one game."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        self.guest = Guest(self._door.room, on_start=self._stay, on_end=self._part)
        return self.guest

    def _stay(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _part(self) -> None:
        self.is_done = True
        if self in self._door.callers:
            self._hang_up_in(_PARTING_SECONDS, asyncssh.DISC_BY_APPLICATION, "The game is over.")

    def _hang_up_in(self, seconds: float, code: int, reason: str) -> None:
        self._stay()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(seconds, self.connection.disconnect, code, reason)
