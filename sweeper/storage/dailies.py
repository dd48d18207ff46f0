"""The daily boards that were played. An attempt is the stored game with that day's token."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from sweeper.formats.kinds.save import Saved
from sweeper.storage import games
from sweeper.storage.database import Database

_PREFIX = "daily"


class Streaks(NamedTuple):
    current: int  # It is unbroken until today is over, or lost.
    best: int


class Attempt(NamedTuple):
    saved: Saved | None  # None if it has not been begun, or cannot be read.
    is_over: bool


def token_for(day: str) -> str:
    return _PREFIX + day.replace("-", "")


def find(database: Database, day: str) -> Attempt:
    token = token_for(day)
    is_over = bool(database.rows("SELECT 1 FROM results WHERE token = ? AND final", token))
    # An earlier release may have let two sittings part ways. The one that went furthest is taken.
    query = "SELECT id FROM games WHERE token = ? AND player IS NULL"
    query += " ORDER BY state = 'playing', length DESC"
    saved, _ = games.first_undamaged(database, (game for (game,) in database.rows(query, token)))
    return Attempt(saved, is_over)


def results(database: Database) -> dict[date, bool]:
    """Each day whose attempt is over, and whether it was won."""
    found: dict[date, bool] = {}
    query = f"SELECT token, won FROM results WHERE token GLOB '{_PREFIX}*' AND final ORDER BY token"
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
