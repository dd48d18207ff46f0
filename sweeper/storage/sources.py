"""Opening what a user names as a board: a file, a link or a game ID."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO

from sweeper.formats import detect
from sweeper.formats.reading import NOTHING_GIVEN, Given, Reading
from sweeper.storage.files import attempt, open_to_read, read_limited

if TYPE_CHECKING:
    from sweeper.storage.database import Database


def open_source(source: str, given: Given = NOTHING_GIVEN) -> Iterator[Reading]:
    """Its boards, each read when it is asked for. A link is only parsed, never fetched."""
    path = os.path.expanduser(source)
    typed = iter(()) if os.path.exists(path) else detect.read_code(source, given)
    if first := next(typed, None):
        yield first
        yield from typed
        return
    with attempt("use", source), open_to_read(path) as file:
        yield from read_source(file, given)


def stored_game(database: Database, number: int) -> Reading:
    from sweeper.storage import games, journals, library

    with journals.whole_history(database):
        history = games.fetch(database, number).history
        player = next((one.player for one in library.listings_of(database, [number])), None)
    layout, start = history.game.board.layout, history.game.deal.start
    return Reading(f"stored game {number}", layout, start, history=history, player=player or "")


def note_reading(found: Reading, open_database: Callable[[], Database]) -> list[str]:
    """To analyse a game's board, or play it afresh, is to look into that game. It gives notices.

    Most readings hold no game, and so need not load SQLite.
    """
    if not found.history:
        return []
    from sweeper.storage.looks import note_look

    return note_look(open_database(), found.history, at_answer=True)


def read_source(stream: BinaryIO, given: Given = NOTHING_GIVEN) -> Iterator[Reading]:
    """The stream is read at once, and its boards as they are asked for."""
    data = read_limited(stream)

    def boards() -> Iterator[Reading]:
        yield from detect.read(data, given)

    return boards()
