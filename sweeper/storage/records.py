"""Each game's first result, and the figures that follow from them.

A game that was left has a result too: not won. That one is not *final*, and gives way to the real
one if the game is ever finished.
"""

from __future__ import annotations

import math
import re
import sqlite3
from typing import Any, NamedTuple

from sweeper.engine.cells.layout import Deal
from sweeper.engine.rules import Rules, has_own_pool
from sweeper.storage.database import Database

RECENT = 20


class Result(NamedTuple):
    token: str
    board: str
    rules: str
    won: bool
    seconds: float | None = None  # A win's time.
    ranked: bool = False  # Whether that time may be a best.
    assisted: bool = False
    cause: str | None = None  # Of a loss.
    final: bool = True


class Summary(NamedTuple):
    board: str
    rules: str
    games: int
    wins: int
    assisted_wins: int
    streak: int
    best_streak: int
    best_time: float | None
    recent: list[tuple[float, bool]]  # The last wins' seconds, oldest first, and if each is ranked.


def category(deal: Deal) -> tuple[str, str]:
    """What a game is counted under, as stored: ``9x9/10`` and ``classic --no-guess``, say."""
    rules, plain = deal.rules, Rules(deal.rules.name)
    timed = (rules.time_limit, rules.seconds_per_bomb) != (plain.time_limit, plain.seconds_per_bomb)
    options = {
        f"--lives {rules.lives}": rules.lives != plain.lives,
        f"--time-limit {rules.time_limit}": timed,
        f"--effects {rules.effects}": rules.effects != plain.effects,
        " ".join(["--effect-pool", *rules.effect_pool]): has_own_pool(rules),
        f"--first-dig {rules.first_dig}": rules.first_dig != plain.first_dig,
        "--no-flood": not rules.flood,
        "--no-flag-win": not rules.flag_win,
        "--no-guess": deal.origin == "no-guess" and not deal.grade,
        f"--grade {deal.grade}": bool(deal.grade),
        "--fair": deal.fair,
        "--cruel": deal.cruel,
        "daily": bool(deal.daily),
    }
    words = [rules.name, *(option for option, given in options.items() if given)]
    return f"{deal.layout.grid}/{deal.layout.bombs}", " ".join(words)


def is_category(board: object, rules: object) -> bool:
    return bool(re.fullmatch(r"[0-9]+x[0-9]+/[0-9]+ [a-z][-a-z0-9 ]*", f"{board} {rules}"))


def is_seconds(value: object) -> bool:
    return isinstance(value, float) and 0 <= value < math.inf


def has_final_result(connection: sqlite3.Connection, token: str) -> bool:
    query = "SELECT 1 FROM results WHERE token = ? AND final"
    return bool(connection.execute(query, (token,)).fetchall())


def add(connection: sqlite3.Connection, result: Result) -> bool:
    """Count a result, unless its game has a final one. Say whether it is a new best time."""
    best = _best_time(connection, result.board, result.rules) if result.ranked else None
    added = connection.execute(
        """INSERT INTO results (token, board, rules, won, seconds, ranked, assisted, cause, final)
        VALUES (:token, :board, :rules, :won, :seconds, :ranked, :assisted, :cause, :final)
        ON CONFLICT (token) DO UPDATE SET (won, seconds, ranked, assisted, cause, final)
            = (:won, :seconds, :ranked, :assisted, :cause, :final) WHERE NOT final""",
        result._asdict(),
    ).rowcount
    if not (added and result.ranked) or result.seconds is None:
        return False
    return best is None or result.seconds < best


# SQLite has no checksums, so these pass over a row whose values cannot be right.
_OF_ONE = "FROM results WHERE board = ? AND rules = ? AND won IN (0, 1)"
_WINS_OF_ONE = f"{_OF_ONE} AND won AND seconds >= 0 AND seconds < 9e999"


def _best_time(connection: sqlite3.Connection, board: str, rules: str) -> float | None:
    best: float | None = connection.execute(
        f"SELECT min(seconds) {_WINS_OF_ONE} AND ranked", (board, rules)
    ).fetchone()[0]
    return best


def summaries(database: Database) -> list[Summary]:
    """One for each board and rules, the most played first."""
    if not database.exists():
        return []
    with database.transaction() as connection:
        kinds = connection.execute("SELECT DISTINCT board, rules FROM results").fetchall()
        found = [_summary(connection, *kind) for kind in kinds if is_category(*kind)]
    return sorted(filter(None, found), key=lambda summary: -summary.games)


def _summary(connection: sqlite3.Connection, board: str, rules: str) -> Summary | None:
    def rows(query: str) -> list[Any]:
        return connection.execute(query, (board, rules)).fetchall()

    # A digit for each game, in order: 1 for a win and 0 for any other.
    ((digits,),) = rows(f"SELECT group_concat(won, '') FROM (SELECT won {_OF_ONE} ORDER BY id)")
    if not digits:
        return None
    ((assisted_wins,),) = rows(
        "SELECT count(*) FROM results WHERE board = ? AND rules = ? AND assisted AND won"
    )
    recent = rows(f"SELECT seconds, ranked {_WINS_OF_ONE} ORDER BY id DESC LIMIT {RECENT}")
    streaks = list(map(len, digits.split("0")))
    return Summary(
        board,
        rules,
        games=len(digits),
        wins=sum(streaks),
        assisted_wins=assisted_wins,
        streak=streaks[-1],
        best_streak=max(streaks),
        best_time=_best_time(connection, board, rules),
        recent=[(seconds, bool(ranked)) for seconds, ranked in reversed(recent)],
    )
