"""Stored games as the rows of a table and as JSON, and the words that ask for some of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, get_args

from sweeper.engine.levels import LEVELS
from sweeper.engine.play.performance import Outcome, Performance
from sweeper.engine.topology import GRIDS, SQUARE
from sweeper.storage.library import ORDERS, Listing, Query
from sweeper.storage.records import category_name, level_of, size_of
from sweeper.text import InputError, listed, printable, quoted

RESULTS: tuple[Outcome, ...] = get_args(Outcome)

_NARROWEST = 12  # For a level or a name that has to be cut.
_ROLES = {"won": "good", "lost": "error", "unfinished": "dim"}


def level_named(text: str) -> str:
    """A level's name, or a size and bombs."""
    if text.lower() not in LEVELS and not re.fullmatch("[0-9]+x[0-9]+/[0-9]+", text.lower()):
        raise InputError(
            f"{quoted(text)} is not a level: choose {listed(LEVELS, 'or')}, or a size and bombs as "
            "in 8x8/10."
        )
    return text.lower()


def query_in(words: str) -> Query:
    """Any of a level, a grid, ``wrap``, a result and an order.

    >>> query_in("won expert time") == Query("expert", result="won", sort="time")
    True
    """
    query = Query()
    for word in words.lower().split():
        if word in ORDERS:
            query = query._replace(sort=word)
        elif result := next((result for result in RESULTS if result == word), None):
            query = query._replace(result=result)
        elif word in LEVELS or word[0].isdigit():
            query = query._replace(level=level_named(word))
        elif word in GRIDS:
            query = query._replace(topology=(query.topology or SQUARE)._replace(grid=word))
        elif word in ("wrap", "wrapped"):
            query = query._replace(topology=(query.topology or SQUARE)._replace(wrap=True))
        else:
            raise InputError(
                f"{quoted(word)} is not a level, a grid, a result ({listed(RESULTS, 'or')}) or "
                f"an order ({listed(ORDERS, 'or')})."
            )
    return query


def day_of(when: float) -> str:
    return date.fromtimestamp(when).isoformat()


def table(games: Sequence[Listing], columns: int | None) -> list[list[tuple[str, str]]]:
    """The headings, and a row for each game. Levels and names are cut to fit any ``columns``."""
    levels = ["Level", *(_level(game) for game in games)]
    players = [_player(game) for game in games]
    players.insert(0, "Player" if any(players) else "")
    rows = [("Date", "dim", "Result", f"{'Time':>7}  3BV/s  Effic."), *map(_figures, games)]
    level_width, name_width = (max(map(len, texts)) for texts in (levels, players))
    if columns:
        room = columns - len("2026-01-01    unfinished 1000.00  10.00    100%  ")
        level_width = min(level_width, max(room - name_width, _NARROWEST))
        name_width = max(room - level_width, 1)
    return [
        [
            ("dim", f"{day:10}  "),
            ("", f"{_cut(level, level_width):{level_width}}  "),
            (role, f"{result:10} "),
            ("", f"{figures}  {_cut(player, name_width)}".rstrip()),
        ]
        for (day, role, result, figures), level, player in zip(rows, levels, players, strict=True)
    ]


def _level(game: Listing) -> str:
    return category_name(game.board, game.rules).replace(" --", " ").removesuffix(" classic")


def _player(game: Listing) -> str:
    return "" if game.player is None else printable(game.player) or "(no name)"


def _figures(game: Listing) -> tuple[str, str, str, str]:
    """Its date, its result after that one's role, and its time, speed and efficiency."""
    played = game.performance
    speed = f"{played.speed:.2f}" if played and played.speed is not None else "-"
    efficiency = f"{played.ioe:.0%}" if played and played.ioe is not None else "-"
    result = f"lost, {game.opened}%" if game.result == "lost" else game.result
    figures = f"{game.elapsed:7.2f}  {speed:>5}  {efficiency:>6}"
    return day_of(game.updated), _ROLES[game.result], result, figures


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}~"


def as_object(game: Listing) -> dict[str, Any]:
    """These keys are promised. The measures are null for a game that can go on, or is damaged."""
    size = size_of(game.board)
    rules, *options = game.rules.split()
    measures = (game.performance or Performance(game.result, 0, *[0] * 6)).measures(size)
    return {
        "number": game.number,
        "date": day_of(game.updated),
        "level": level_of(game.board),
        **size.as_object(),
        "rules": rules,
        "options": options,
        "player": game.player,
        **(measures if game.performance else dict.fromkeys(measures)),
        "result": game.result,
        "time": game.elapsed,
    }
