"""The tables of ``sweeper stats`` and ``sweeper resume --list``."""

from __future__ import annotations

import time
from typing import Any

from sweeper.storage.games import Listing
from sweeper.storage.records import Summary
from sweeper.text import minutes, plural

_CHART_HEIGHT = 4


def summary_object(summary: Summary) -> dict[str, Any]:
    width, height, bombs = map(int, summary.board.replace("x", "/").split("/"))
    rules, *options = summary.rules.split()
    return {
        "width": width,
        "height": height,
        "bombs": bombs,
        "rules": rules,
        "options": options,
        "games": summary.games,
        "wins": summary.wins,
        "assisted_wins": summary.assisted_wins,
        "streak": summary.streak,
        "best_streak": summary.best_streak,
        "best_time": summary.best_time,
        "recent_times": [seconds for seconds, _ in summary.recent],
    }


def summary_lines(summary: Summary) -> list[str]:
    played = f"{plural(summary.games, 'game')}, {plural(summary.wins, 'win')}"
    assisted = f", {summary.assisted_wins} of them assisted" if summary.assisted_wins else ""
    lines = [
        f"{summary.board}, {summary.rules}",
        f"  {played} ({summary.wins / summary.games:.0%}){assisted}",
    ]
    if "daily" in summary.rules.split():  # It sets no best time, and its streak is one of days.
        return lines + _chart(summary.recent)
    lines.append(
        f"  Streak {summary.streak}, longest "
        f"{summary.best_streak}{', assisted wins included' if assisted else ''}"
    )
    if summary.best_time is not None:
        lines.append(f"  Best time {summary.best_time:.2f} s")
    elif summary.wins:
        lines.append("  No best time yet: that takes an unaided, unbroken game on a random board")
    return lines + _chart(summary.recent)


def _chart(wins: list[tuple[float, bool]]) -> list[str]:
    """A column for each recent win, as tall as it was slow."""
    if len(wins) < 2:
        return []
    top = max(seconds for seconds, _ in wins) or 1
    bars = [
        ("#" if ranked else ":") * max(1, round(_CHART_HEIGHT * seconds / top))
        for seconds, ranked in wins
    ]
    lines = []
    for level in range(_CHART_HEIGHT, 0, -1):
        marks = "".join(f"{bar[level - 1 : level]:>2}" for bar in bars)
        lines.append(f"{top * level / _CHART_HEIGHT:9.1f} s |{marks}".rstrip())
    lines.append(f"{'':12}+{'--' * len(wins)} last {len(wins)}, newest {wins[-1][0]:.1f} s")
    if not all(ranked for _, ranked in wins):
        lines.append(f"{'':12}A bar of : is a win that could set no best time.")
    return lines


def listing_lines(listings: list[Listing]) -> list[str]:
    lines = [f"{'Game':>5}  {'Last played':16}  {'Board':16} {'Open':>4} {'Clock':>6}  Rules"]
    for game in listings:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
        clock = minutes(int(game.elapsed))
        lines.append(
            f"{game.game:5}  {when}  {game.board:16} {game.opened:3}% {clock:>6}  {game.rules}"
        )
    return lines
