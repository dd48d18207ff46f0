"""Why games were lost: by a mistake, by bad luck, or otherwise."""

from __future__ import annotations

from contextlib import suppress
from typing import Literal, NamedTuple

from sweeper.engine.play.history import History
from sweeper.storage import games
from sweeper.storage.database import Database, StorageError
from sweeper.storage.records import Timing

Cause = Literal["mistake", "luck", "other"]

_MOST_CAUGHT_UP = 25  # Old losses that are judged each time, so that nobody waits for them all.
_LONGEST_GAME = 5000  # Entries.


class Losses(NamedTuple):
    """Of the losses to a bomb that have been judged."""

    judged: int
    avoidable: int


def cause_of_loss(history: History) -> Cause:
    """It was a mistake if the fatal dig was a needless risk."""
    if history.game.standing.reason != "bomb":
        return "other"
    from sweeper.coach.review import verdict_on

    ((cell, before),) = history.detonations(1)
    deal = history.game.deal
    verdict = verdict_on(before, cell, fair_or_cruel=deal.is_fair_or_cruel)
    return "mistake" if verdict.kind == "needless" else "luck"


def judge_result(history: History) -> tuple[Cause | None, list[Timing]]:
    """What is stored with a game's first result. The pace of one that had help says nothing."""
    from sweeper.training.timing import pattern_timings

    cause = None if history.first_result == "won" else cause_of_loss(history)
    return cause, [] if history.assisted else pattern_timings(history)


def losses(database: Database) -> Losses:
    with suppress(StorageError):  # If it cannot be written to, they are judged another time.
        _judge_old_losses(database)
    query = """SELECT count(*), total(cause = 'mistake') FROM results
        WHERE cause IN ('mistake', 'luck')"""
    ((judged, avoidable),) = database.rows(query) or [(0, 0)]
    return Losses(judged, int(avoidable))


def _judge_old_losses(database: Database) -> None:
    """Those that an earlier release stored, or that were gathered from a journal."""
    query = """SELECT games.id, games.token FROM games JOIN results USING (token)
        WHERE final AND NOT won AND cause IS NULL AND length <= ?
        ORDER BY games.id DESC LIMIT ?"""
    for game, token in database.rows(query, _LONGEST_GAME, _MOST_CAUGHT_UP):
        saved, _ = games.first_undamaged(database, [game])
        cause = cause_of_loss(saved.history.until_first_result()) if saved else "other"
        with database.transaction(write=True) as connection:
            connection.execute("UPDATE results SET cause = ? WHERE token = ?", (cause, token))
