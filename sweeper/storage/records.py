"""Each game's first result, and the figures that follow from them.

A game that was left has a result too: not won. That one is not *final*, and gives way to the real
one if the game is ever finished.
"""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from sweeper.engine.cells.layout import Deal
from sweeper.engine.levels import LEVELS, Level, level_on
from sweeper.engine.play.history import History
from sweeper.engine.play.performance import Performance
from sweeper.engine.rules import Rules, has_own_pool
from sweeper.engine.topology import SQUARE, TOPOLOGIES
from sweeper.storage.database import END_OF_TIME, Database

RECENT = 20
_BOARD = re.compile(f"([0-9]{{1,4}})x([0-9]{{1,4}})/([0-9]{{1,7}})(?: ({'|'.join(TOPOLOGIES)}))?")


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
    played: float | None = None  # When, in seconds since 1970.
    # Only a win has these.
    bbbv: int | None = None  # As far as it was solved.
    clicks: int | None = None
    has_flags: bool | None = None

    @classmethod
    def of(cls, history: History, token: str, played: float, *, may_rank: bool) -> Result:
        """Of a game that has just had its first result."""
        board, rules = category(history.game.deal)
        won = history.first_result == "won"
        result = cls(token, board, rules, won, assisted=history.assisted, played=played)
        if not won:
            return result
        measured = Performance.of(history)
        return result._replace(
            seconds=measured.seconds,
            ranked=may_rank and not (history.assisted or history.paused),
            bbbv=measured.bbbv_solved,
            clicks=measured.clicks,
            has_flags=any(move.action == "flag" for entry in history.log for move in entry.moves),
        )


class Placing(NamedTuple):
    """How a result stands against the records."""

    is_best: bool = False
    last_best: float | None = None  # The best time before it.


class Best(NamedTuple):
    seconds: float
    played: float | None


class Week(NamedTuple):
    """The means of its unassisted wins. A rate is None if they have yet to be measured."""

    wins: int
    seconds: float
    speed: float | None  # 3BV a second.
    efficiency: float | None


class Timing(NamedTuple):
    """A move that took a pattern, against those of its game that one number proved."""

    pattern: str
    extra: float  # Seconds of thinking over their mean.
    deviations: float  # Over their median, in standard deviations of their logarithms.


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
    """What a game is counted under, as stored: ``9x9/10 hex`` and ``classic --no-guess``, say."""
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
    return board_of(Level.on(deal.layout.grid, deal.layout.bombs)), " ".join(words)


def is_category(board: object, rules: object) -> bool:
    return bool(_BOARD.fullmatch(str(board)) and re.fullmatch("[a-z][-a-z0-9 ]*", str(rules)))


def is_seconds(value: object) -> bool:
    return isinstance(value, float) and (value == 0 or 0.001 <= value < END_OF_TIME)


def is_date(value: object) -> bool:
    return isinstance(value, float) and 0 <= value < END_OF_TIME


def board_of(level: Level) -> str:
    return level.topology.after(f"{level.width}x{level.height}/{level.bombs}")


def size_of(board: str) -> Level:
    """The reverse of :func:`board_of`, which knows nothing of the rules."""
    found = _BOARD.fullmatch(board)
    assert found
    width, height, bombs = map(int, found.groups()[:3])
    return Level(width, height, bombs, "classic", TOPOLOGIES.get(found[4], SQUARE))


def level_of(board: str) -> str | None:
    """The level whose board this is, on its grid."""
    topology = size_of(board).topology
    return next((name for name in LEVELS if board_of(level_on(topology, name)) == board), None)


def category_name(board: str, rules: str) -> str:
    """As a player knows it.

    >>> category_name("30x16/99", "classic --no-guess"), category_name("8x8/10 hex", "classic")
    ('expert --no-guess', '8x8/10 hex classic')
    """
    level, (rule_set, _, options) = level_of(board), rules.partition(" ")
    name = size_of(board).topology.after(level) if level else board
    if level and LEVELS[level].rules == rule_set:
        return f"{name} {options}".strip()
    return f"{name} {rules}"


def has_final_result(connection: sqlite3.Connection, token: str) -> bool:
    query = "SELECT 1 FROM results WHERE token = ? AND final"
    return bool(connection.execute(query, (token,)).fetchall())


def add(connection: sqlite3.Connection, result: Result, timings: Iterable[Timing] = ()) -> Placing:
    """Count a result, unless its game has a final one."""
    best = _best_time(connection, result.board, result.rules)
    columns, values = ", ".join(Result._fields), ", ".join(f":{name}" for name in Result._fields)
    added = connection.execute(
        f"""INSERT INTO results ({columns}) VALUES ({values})
        ON CONFLICT (token) DO UPDATE SET ({columns}) = ({values}) WHERE NOT final""",
        result._asdict(),
    ).rowcount
    if added:
        rows = ((result.token, result.played, *timing) for timing in timings)
        connection.executemany("INSERT INTO timings VALUES (?, ?, ?, ?, ?)", rows)
    is_timed = added and result.ranked and result.seconds is not None
    return Placing(bool(is_timed and (best is None or (result.seconds or 0) < best)), best)


# SQLite has no checksums, so these pass over a row whose values cannot be right.
_OF_ONE = "FROM results WHERE board = ? AND rules = ? AND won IN (0, 1)"
_WINS_OF_ONE = f"{_OF_ONE} AND won AND seconds >= 0 AND seconds < {END_OF_TIME}"


def _best_time(connection: sqlite3.Connection, board: str, rules: str) -> float | None:
    best: float | None = connection.execute(
        f"SELECT min(seconds) {_WINS_OF_ONE} AND ranked", (board, rules)
    ).fetchone()[0]
    return best


def best(database: Database, board: str, rules: str, *, has_flags: bool) -> Best | None:
    query = f"SELECT seconds, played {_WINS_OF_ONE} AND ranked AND has_flags = ? ORDER BY seconds"
    for seconds, played in database.rows(f"{query} LIMIT 1", board, rules, has_flags):
        return Best(seconds, played if is_date(played) else None)
    return None


def week(database: Database, board: str, rules: str, start: float, end: float) -> Week | None:
    query = f"""SELECT count(*), avg(seconds), avg(bbbv / seconds), avg(1.0 * bbbv / clicks)
        {_WINS_OF_ONE} AND NOT assisted AND played >= ? AND played < ?"""
    found = Week._make(database.rows(query, board, rules, start, end)[0])
    if not all(rate and 0 < rate < END_OF_TIME for rate in (found.speed, found.efficiency)):
        found = found._replace(speed=None, efficiency=None)
    return found if found.wins else None


def last_win(database: Database, board: str, rules: str, before: float) -> float | None:
    """When the latest unassisted one was."""
    query = f"SELECT played {_WINS_OF_ONE} AND NOT assisted AND played >= 0 AND played < ?"
    rows = database.rows(f"{query} ORDER BY played DESC LIMIT 1", board, rules, before)
    return rows[0][0] if rows else None


def timings(database: Database, pattern: str, most: int) -> list[Timing]:
    """The latest. A damaged row is passed over."""
    query = "SELECT extra, deviations FROM timings WHERE pattern = ? ORDER BY played DESC LIMIT ?"
    return [
        Timing(pattern, *figures)
        for figures in database.rows(query, pattern, most)
        if all(isinstance(figure, float) and abs(figure) < END_OF_TIME for figure in figures)
    ]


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
