"""Stored games as the rows of a table and as JSON, and the words that ask for some of them."""

from __future__ import annotations

import re
from datetime import date
from typing import Any, get_args

from sweeper.engine.play.performance import Outcome, Performance
from sweeper.engine.rules import LEVELS
from sweeper.storage.library import ORDERS, Listing, Query
from sweeper.storage.records import board_of, category_name, level_of, size_of
from sweeper.text import InputError, listed, printable, quoted

RESULTS: tuple[Outcome, ...] = get_args(Outcome)
HEADINGS = f"{'Date':10}  {'Level':15}  {'Result':10}  {'Time':>7}  3BV/s  Effic.  Player"

_LEVEL_WIDTH, _NAME_WIDTH = 15, 9
_ROLES = {"won": "good", "lost": "error", "unfinished": "dim"}


def board_named(text: str) -> str:
    """From a level's name, or a size and bombs."""
    if text.lower() in LEVELS:
        return board_of(text.lower())
    if not re.fullmatch("[0-9]+x[0-9]+/[0-9]+", text.lower()):
        raise InputError(
            f"{quoted(text)} is not a level: choose {listed(LEVELS, 'or')}, or a size and bombs as "
            "in 8x8/10."
        )
    return text.lower()


def query_in(words: str) -> Query:
    """Any of a level, a result and an order.

    >>> query_in("won expert time") == Query("30x16/99", "won", sort="time")
    True
    """
    query = Query()
    for word in words.lower().split():
        if word in ORDERS:
            query = query._replace(sort=word)
        elif result := next((result for result in RESULTS if result == word), None):
            query = query._replace(result=result)
        elif word in LEVELS or word[0].isdigit():
            query = query._replace(board=board_named(word))
        else:
            raise InputError(
                f"{quoted(word)} is not a level, a result ({listed(RESULTS, 'or')}) or an order "
                f"({listed(ORDERS, 'or')})."
            )
    return query


def day_of(when: float) -> str:
    return date.fromtimestamp(when).isoformat()


def row_of(game: Listing) -> list[tuple[str, str]]:
    """Under the ``HEADINGS``."""
    played = game.performance
    speed = f"{played.speed:.2f}" if played and played.speed is not None else "-"
    efficiency = f"{played.ioe:.0%}" if played and played.ioe is not None else "-"
    level = category_name(game.board, game.rules).replace(" --", " ").removesuffix(" classic")
    result = f"lost {game.opened}%" if game.result == "lost" else game.result
    player = "" if game.player is None else printable(game.player) or "(no name)"
    return [
        ("dim", f"{day_of(game.updated)}  "),
        ("", f"{_cut(level, _LEVEL_WIDTH):{_LEVEL_WIDTH}}  "),
        (_ROLES[game.result], f"{result:10}  "),
        ("key" if game.result == "won" else "", f"{game.elapsed:7.2f}"),
        ("", f"  {speed:>5}  {efficiency:>6}  {_cut(player, _NAME_WIDTH)}".rstrip()),
    ]


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}~"


def as_object(game: Listing) -> dict[str, Any]:
    """These keys are promised. The measures are null for a game whose moves cannot be read."""
    width, height, bombs = size_of(game.board)
    rules, *options = game.rules.split()
    measures = (game.performance or Performance(game.result, 0, *[0] * 6)).measures(
        width, height, bombs
    )
    return {
        "number": game.game,
        "date": day_of(game.updated),
        "level": level_of(game.board),
        "width": width,
        "height": height,
        "bombs": bombs,
        "rules": rules,
        "options": options,
        "player": game.player,
        **(measures if game.performance else dict.fromkeys(measures)),
        "result": game.result,
        "time": game.elapsed,
    }
