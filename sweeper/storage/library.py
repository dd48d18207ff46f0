"""Finding stored games: filtered, sorted, and each with its measures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from sweeper.engine.levels import LEVELS, level_on
from sweeper.engine.play.performance import Outcome, Performance, outcome_of
from sweeper.engine.topology import SQUARE, TOPOLOGIES, Topology
from sweeper.formats.kinds.save import Saved
from sweeper.storage import games
from sweeper.storage.database import Database, StorageError
from sweeper.storage.records import Result, board_of, is_category, is_date, is_seconds, level_of
from sweeper.text import MAX_NUMBER, printable

#: Which games are wanted. Only an unfinished one can go on. Every game is a stored one.
Kind = Literal["unfinished", "finished", "stored"]

#: Each order, in SQL. Games that tie are listed the latest first.
ORDERS = {
    "date": "updated DESC",
    "time": "state != 'won', elapsed",
    "level": "CAST(substr(board, instr(board, '/') + 1) AS INTEGER), board, rules",
    "result": "state != 'won', state != 'lost'",
    "speed": "CASE WHEN state != 'playing' THEN bbbv_solved / elapsed END DESC",
}

_PAGE = 200  # Rows that are read at a time. The database is not locked in between.
_MOST_CAUGHT_UP, _ENTRIES_CAUGHT_UP = 50, 1000  # Older wins that are measured at one time.


class Query(NamedTuple):
    level: str | None = None  # A level's name, or a size and bombs: 8x8/10.
    topology: Topology | None = None  # Without it, a level is on the plain square board.
    result: Outcome | None = None
    since: float | None = None  # Seconds since 1970.
    before: float | None = None
    under: float | None = None  # Seconds on the clock.
    player: str | None = None  # A part of the name.
    sort: str = "date"
    is_reversed: bool = False
    kind: Kind = "stored"
    only_own: bool = False

    @property
    def board(self) -> str | None:
        topology = self.topology or SQUARE
        if self.level in LEVELS:
            return board_of(level_on(topology, self.level))
        return self.level and topology.after(self.level)

    @classmethod
    def own(cls, kind: Kind) -> Query:
        return cls(kind=kind, only_own=True)


class Listing(NamedTuple):
    number: int
    board: str
    rules: str
    result: Outcome
    can_go_on: bool
    opened: int  # Percent of the safe cells.
    elapsed: float
    updated: float
    player: str | None  # For a game from a file. It is not safe to print.
    performance: Performance | None  # None for an older game, until it is `measured`.

    @property
    def is_secret(self) -> bool:
        """Its measures would tell of its hidden cells: whether a flag is right, for one."""
        return self.can_go_on and not self.player


def numbers(database: Database, query: Query) -> list[int]:
    """Of the games that it asks for, in its order."""
    conditions = {
        "board = ?": query.board,
        "ltrim(board, '0123456789x/') = ?": query.topology and query.topology.after(""),
        "CASE WHEN state IN ('won', 'lost') THEN state ELSE 'unfinished' END = ?": query.result,
        "updated >= ?": query.since,
        "updated < ?": query.before,
        "elapsed < ?": query.under,
        "instr(lower(player), lower(?))": query.player and printable(query.player),
        "(state = 'playing') = ?": {"unfinished": True, "finished": False}.get(query.kind),
        "is_own = ?": query.only_own or None,
    }
    given = {condition: value for condition, value in conditions.items() if value is not None}
    order = ", ".join(dict.fromkeys([ORDERS[query.sort], ORDERS["date"], "id DESC"]))
    wanted = " AND ".join(given) or "TRUE"
    if query.sort == "speed":
        measure_older_games(database, wanted, *given.values())
    sql = f"SELECT id FROM games WHERE {wanted} ORDER BY {order}"
    found = [number for (number,) in database.rows(sql, *given.values())]
    return found[::-1] if query.is_reversed else found


def listings_of(database: Database, wanted: Sequence[int]) -> Iterator[Listing]:
    """A game whose row is damaged is left out."""
    columns = "id, board, rules, state, opened, elapsed, updated, player"
    for at in range(0, len(wanted), _PAGE):
        page = wanted[at : at + _PAGE]
        query = f"SELECT {columns}, {', '.join(games.MEASURES)} FROM games"
        rows = database.rows(f"{query} WHERE id IN ({', '.join('?' * len(page))})", *page)
        found = {row[0]: _listing(*row) for row in rows}
        yield from filter(None, map(found.get, page))


def listings(database: Database, query: Query) -> Iterator[Listing]:
    return listings_of(database, numbers(database, query))


def _listing(game: int, board: Any, rules: Any, state: Any, *others: Any) -> Listing | None:
    opened, elapsed, updated, player, *measures = others
    if not (
        tuple(map(type, (board, rules, opened))) == (str, str, int)
        and is_category(board, rules)
        and is_seconds(elapsed)
        and is_date(updated)
    ):
        return None
    result, performance = outcome_of(state), None
    if all(isinstance(measure, int) and 0 <= measure < MAX_NUMBER for measure in measures):
        performance = Performance(result, elapsed, *measures)
    name = None if player is None else str(player)
    listing = Listing(
        game, board, rules, result, state == "playing", opened, elapsed, updated, name, None
    )
    return listing if listing.is_secret else listing._replace(performance=performance)


def measured(database: Database, listing: Listing) -> Listing:
    """An older game is played through for its measures."""
    if listing.performance or listing.is_secret or not (row := _measure(database, listing.number)):
        return listing
    measures = (row[name] for name in games.MEASURES)
    return listing._replace(performance=Performance(listing.result, listing.elapsed, *measures))


def measure_older_games(database: Database, condition: str, *values: object) -> None:
    for (game,) in database.rows(
        f"SELECT id FROM games WHERE signature IS NULL AND {condition}", *values
    ):
        _measure(database, game)


def _measure(database: Database, game: int) -> dict[str, Any] | None:
    """They are kept if they can be. None if the game is damaged."""
    if not (saved := games.first_undamaged(database, [game])[0]):
        return None
    row = games.measures_of(saved.history)
    with suppress(StorageError), database.transaction(write=True) as connection:
        update = f"UPDATE games SET {', '.join(f'{name} = :{name}' for name in row)} WHERE id = :id"
        connection.execute(update, row | {"id": game})
    return row


def measure_older_wins(database: Database) -> None:
    """A few at a time, the latest first, so that nobody waits for them all."""
    query = "SELECT token FROM results WHERE won AND bbbv IS NULL ORDER BY id DESC LIMIT ?"
    found, entries = [], 0
    for (token,) in database.rows(query, _MOST_CAUGHT_UP):
        if entries > _ENTRIES_CAUGHT_UP:
            break
        of_token = database.rows("SELECT id FROM games WHERE token = ? ORDER BY length DESC", token)
        saved, _ = games.first_undamaged(database, (game for (game,) in of_token))
        result = saved and Result.of(saved.history.until_first_result(), token, 0, may_rank=False)
        found.append((result.bbbv or 0, result.clicks, token) if result else (0, None, token))
        entries += len(saved.history.log) if saved else 0
    if found:
        with suppress(StorageError), database.transaction(write=True) as connection:
            connection.executemany("UPDATE results SET bbbv = ?, clicks = ? WHERE token = ?", found)


def latest(database: Database, kind: Kind) -> tuple[Saved | None, list[str]]:
    """The player's latest game that is not damaged, and a notice for each later one that is."""
    return games.first_undamaged(
        database, (one.number for one in listings(database, Query.own(kind)))
    )


def best_games(database: Database, topology: Topology) -> list[tuple[str, int, float]]:
    """For each level's board, the number and seconds of the quickest game that could set a best."""
    query = """SELECT games.id, seconds FROM results JOIN games USING (token)
        WHERE results.board = ? AND ranked AND state = 'won' ORDER BY seconds, length LIMIT 1"""
    return [
        (level, number, seconds)
        for level in LEVELS
        for number, seconds in database.rows(query, board_of(level_on(topology, level)))
        if is_seconds(seconds)
    ]


def last_level(database: Database) -> str | None:
    """The level whose board was last begun, if any was."""
    boards = [board_of(level_on(one, name)) for one in TOPOLOGIES.values() for name in LEVELS]
    query = f"""SELECT board FROM games WHERE board IN ({", ".join("?" * len(boards))})
        AND player IS NULL ORDER BY id DESC LIMIT 1"""
    return next((level_of(board) for (board,) in database.rows(query, *boards)), None)
