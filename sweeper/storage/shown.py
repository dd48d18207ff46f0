"""What the player has been shown of each board. Every record asks this.

A game is assisted if the player has been shown anything of its board that the game itself did not
show: by another game on that board, by going on further from a save of it, or by a command that
looks into it. A row of the table is what one of those added to all that was known before.

What is shown is a set of cells, as the bits of an integer. Help of any kind, and the end of a game,
count as showing everything.
"""

from __future__ import annotations

import sqlite3
from contextlib import suppress

from sweeper.engine.cells.bitboard import select
from sweeper.engine.cells.grid import KNOWN_BOMBS, OPEN
from sweeper.engine.cells.layout import Deal
from sweeper.engine.play.history import History
from sweeper.storage.schema import digest

EVERYTHING = -1  # Every bit is set.

_DIGITS = bytes.maketrans(b"\0\1", b"01")

# Two seeds may deal the same tiny board, but the player cannot know that they have.
_OF_BOARD = "FROM shown WHERE board = :board AND coalesce(seed = :seed, TRUE)"


def shown_by(history: History) -> int:
    """What a game has shown of its board."""
    if history.assisted or history.first_result:
        return EVERYTHING
    return int(select(history.game.board.cells, OPEN + KNOWN_BOMBS).translate(_DIGITS), 2)


def _board(deal: Deal) -> dict[str, object]:
    """How the table knows a board.

    A seed places its bombs in one order, so its boards of one size give each other away whatever
    their grids and counts of bombs. A board from a file has no seed of its own, and is known by its
    layout.
    """
    size = deal.layout.grid.dimensions
    if deal.origin == "seed":
        text = f"{size} {deal.seed}"
    else:
        text = "\n".join([f"layout {size}", *deal.layout.plain_rows()])
    return {"board": digest(text.encode()), "seed": None if deal.origin == "file" else deal.seed}


def has_board(connection: sqlite3.Connection, deal: Deal) -> bool:
    return bool(connection.execute(f"SELECT 1 {_OF_BOARD}", _board(deal)).fetchall())


def elsewhere(connection: sqlite3.Connection, deal: Deal, source: str) -> int:
    """All that has been shown of the board, other than by ``source``."""
    query, found = f"SELECT cells {_OF_BOARD} AND source != :source", 0
    for (cells,) in connection.execute(query, _board(deal) | {"source": source}):
        with suppress(TypeError, ValueError):  # A damaged row is passed over.
            found |= int(cells, 16)
    return found


def add(connection: sqlite3.Connection, deal: Deal, source: str, cells: int) -> None:
    """Note all that ``source``, a name for one stint or one look, has shown so far."""
    news = cells & ~elsewhere(connection, deal, source)
    connection.execute(
        "INSERT OR REPLACE INTO shown VALUES (:board, :seed, :source, :cells)",
        _board(deal) | {"source": source, "cells": f"{news:x}"},
    )
