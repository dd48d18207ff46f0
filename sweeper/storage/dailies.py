"""The daily boards that were played. A first attempt is the stored game with that day's token."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from sweeper.storage.database import Database

_PREFIX = "daily"


class Streaks(NamedTuple):
    current: int  # It is unbroken until today is over, or lost.
    best: int


def token_for(day: date) -> str:
    return _PREFIX + day.isoformat().replace("-", "")


def first_attempt(database: Database, day: date) -> int | None:
    """The number of that stored game. If two sittings went on from one, the longer is taken."""
    query = "SELECT id FROM games WHERE token = ? ORDER BY state = 'playing', length DESC"
    return next((int(game) for (game,) in database.rows(query, token_for(day))), None)


def results(database: Database) -> dict[date, bool]:
    """Each day whose first attempt is over, and whether it was won."""
    found: dict[date, bool] = {}
    query = f"SELECT token, won FROM results WHERE token GLOB '{_PREFIX}*' ORDER BY token"
    for token, won in database.rows(query):
        digits = str(token).removeprefix(_PREFIX)
        with suppress(ValueError):  # A save may bring any token.
            found[date(int(digits[:4]), int(digits[4:6]), int(digits[6:]))] = bool(won)
    return found


def streaks(played: dict[date, bool], today: date) -> Streaks:
    """Runs of days won. A board played ahead of its day counts once that day comes."""
    runs: dict[int, int] = {}
    for day in sorted(day for day, won in played.items() if won and day <= today):
        runs[day.toordinal()] = runs.get(day.toordinal() - 1, 0) + 1
    last = today if today in played else today - timedelta(days=1)
    return Streaks(runs.get(last.toordinal(), 0), max(runs.values(), default=0))
