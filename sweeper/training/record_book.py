"""All of a player's records, read from the history at once."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.storage import dailies, library, practice, records
from sweeper.storage.database import END_OF_TIME, Database
from sweeper.storage.practice import Answer
from sweeper.storage.records import Best, Summary, Week
from sweeper.training.losses import Losses, losses
from sweeper.training.pattern_costs import PatternCost, pattern_costs
from sweeper.training.progress import weakest_first

_WEEKS = 8  # Of those that had a win.
_FEWEST_MOVES, _MOST_MOVES = 10, 200  # Of one pattern: enough to tell, and the latest that count.


class BoardRecords(NamedTuple):
    summary: Summary
    with_flags: Best | None
    without_flags: Best | None
    weeks: list[tuple[date, Week]]  # Each by its Monday, the oldest first.


class RecordBook(NamedTuple):
    today: date
    boards: list[BoardRecords]
    days: dict[date, bool]  # Each daily board that was played, and whether it was won.
    losses: Losses
    costs: list[PatternCost]
    answers: Mapping[Pattern, Sequence[Answer]]
    best_rush: int | None

    @property
    def practise_next(self) -> Pattern:
        """The weakest in drills. Before any drill, it is the one that costs the most in games."""
        if self.costs and not any(self.answers.values()):
            return self.costs[0].pattern
        return weakest_first(self.answers)[0]


def read_records(database: Database) -> RecordBook:
    library.measure_older_wins(database)
    boards = [
        BoardRecords(
            one,
            records.best(database, one.board, one.rules, has_flags=True),
            records.best(database, one.board, one.rules, has_flags=False),
            sorted(_weeks(database, one)),
        )
        for one in records.summaries(database)
    ]
    timings = [
        one for pattern in PATTERNS for one in records.timings(database, pattern, _MOST_MOVES)
    ]
    return RecordBook(
        date.today(),
        boards,
        dailies.results(database),
        losses(database),
        pattern_costs(timings, _FEWEST_MOVES),
        {pattern: practice.answers(database, pattern) for pattern in PATTERNS},
        practice.best_rush(database),
    )


def _weeks(database: Database, summary: Summary) -> Iterator[tuple[date, Week]]:
    board, rules, end = summary.board, summary.rules, float(END_OF_TIME)
    for _ in range(_WEEKS):
        if (latest := records.last_win(database, board, rules, end)) is None:
            return
        day = date.fromtimestamp(latest)
        monday = day - timedelta(days=day.weekday())
        start = datetime.combine(monday, time()).timestamp()
        if week := records.week(database, board, rules, start, end):
            yield monday, week
        end = start
