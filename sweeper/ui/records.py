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
    figures = {key: value for key, value in summary._asdict().items() if key != "board"}
    return {
        "width": width,
        "height": height,
        "bombs": bombs,
        **figures,
        "rules": rules,
        "options": options,
    }


def summary_lines(summary: Summary) -> list[str]:
    played = f"{plural(summary.games, 'game')}, {plural(summary.wins, 'win')}"
    lines = [
        f"{summary.board}, {summary.rules}",
        f"  {played} ({summary.wins / summary.games:.0%})",
        f"  Streak {summary.streak}, longest {summary.best_streak}",
    ]
    if summary.best_time is not None:
        lines.append(f"  Best time {summary.best_time:.2f} s")
    elif summary.wins:
        lines.append("  No best time yet: that takes an unaided, unbroken game on a random board")
    return lines + _chart(summary.recent_times)


def _chart(times: list[float]) -> list[str]:
    """A column for each recent win, as tall as it was slow."""
    if len(times) < 2:
        return []
    top = max(times) or 1
    heights = [max(1, round(_CHART_HEIGHT * seconds / top)) for seconds in times]
    lines = []
    for level in range(_CHART_HEIGHT, 0, -1):
        scale = f"{top * level / _CHART_HEIGHT:.1f} s"
        lines.append(
            f"  {scale:>9} "
            f"|{''.join(' #' if height >= level else '  ' for height in heights)}".rstrip()
        )
    return [
        *lines,
        f"  {'':9} +{'--' * len(times)} last {plural(len(times), 'win')}, newest {times[-1]:.1f} s",
    ]


def listing_lines(listings: list[Listing]) -> list[str]:
    lines = [f"{'Game':>5}  {'Last played':16}  {'Board':16} {'Open':>4} {'Clock':>6}  Rules"]
    for game in listings:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
        clock = minutes(int(game.elapsed))
        lines.append(
            f"{game.game:5}  {when}  {game.board:16} {game.opened:3}% {clock:>6}  {game.rules}"
        )
    return lines
