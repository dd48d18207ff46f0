"""The part of ``sweeper stats`` on the daily boards."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any

from sweeper.storage.dailies import streaks

_WEEKS = 5


def daily_object(played: dict[date, bool], today: date) -> dict[str, Any]:
    current, best = streaks(played, today)
    days = [{"date": day.isoformat(), "won": won} for day, won in played.items()]
    return {"daily": {"streak": current, "best_streak": best, "days": days}}


def daily_lines(played: dict[date, bool], today: date) -> list[str]:
    """The streak, and a calendar of the last few weeks."""
    if not played:
        return []
    current, best = streaks(played, today)
    lines = [
        f"Daily board: streak {current}, longest {best}, {sum(played.values())} of {len(played)} "
        "won",
        f"{'':10}  Mo  Tu  We  Th  Fr  Sa  Su    + won, x not won",
    ]
    marks = {True: "+", False: "x", None: " "}
    for weeks_ago in reversed(range(_WEEKS)):
        monday = today - timedelta(days=today.weekday(), weeks=weeks_ago)
        days = [day for number in range(7) if (day := monday + timedelta(days=number)) <= today]
        cells = "".join(f"{day.day:3}{marks[played.get(day)]}" for day in days)
        lines.append(f"  {monday.isoformat()[:7]}  {cells}".rstrip())
    return lines
