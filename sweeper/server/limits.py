"""What one connection, or one address, may ask of the server. The manual states the same."""

from __future__ import annotations

import time

MOST_PLAYERS = 64
MOST_CONNECTIONS = 256  # With those that have yet to give the secret.
MOST_UNKNOWN = 64  # Of those, from one address.
ATTEMPTS_AT_ONCE, ATTEMPTS_A_SECOND = 200, 5  # From one address. Each has one try at the secret.
LOGIN_SECONDS = 60  # A person may have to agree to the host key first.
START_SECONDS = 10  # From then until the game is asked for.
IDLE_MINUTES = 15
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 5, 2  # So a lost connection is noticed in 15 s.

#: The seconds of work that a guest may cause at once, and then in each second.
WORK_AT_ONCE, WORK_A_SECOND = 0.5, 0.1
LEAST_WORK = 0.001  # What a line is charged. So 500 may come at once, and then 100 a second.
MOST_LINES_WAITING, MOST_WAITING = 1000, 64 * 1024  # The second is in characters.
BYTES_AT_ONCE, BYTES_A_SECOND = 512 * 1024, 32 * 1024  # Of any kind, on the connection.
MOST_UNREAD = 1024 * 1024  # Bytes.
LARGEST_SCREEN = 300, 100  # Columns and lines. A larger terminal has only so many used.


class Allowance:
    """A token bucket. It holds at ``most`` so much, and fills at a steady ``rate`` a second."""

    def __init__(self, most: float, rate: float) -> None:
        self._most, self._rate = most, rate
        self._full_at = 0.0

    def spend(self, amount: float) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + amount / self._rate

    def take(self, amount: float) -> bool:
        """Spend it only if it is there."""
        before = self._full_at
        self.spend(amount)
        if is_short := bool(self.seconds_in_debt):
            self._full_at = before
        return not is_short

    @property
    def seconds_in_debt(self) -> float:
        return max(self._full_at - time.monotonic() - self._most / self._rate, 0)

    @property
    def is_full(self) -> bool:
        return self._full_at <= time.monotonic()
