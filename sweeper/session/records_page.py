"""The page of records: each level, the daily board, the patterns' costs, and the drills."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby

from sweeper.session.reply import Bar, Row
from sweeper.storage.dailies import streaks
from sweeper.storage.practice import Answer
from sweeper.storage.records import Best, Week, category_name, level_of
from sweeper.text import plural
from sweeper.training.progress import RECENT, Score
from sweeper.training.record_book import BoardRecords, RecordBook

_CALENDAR_WEEKS = 5
_LAST_WINS = 8
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


def page_of(book: RecordBook, *, in_sitting: bool) -> list[Row]:
    """Its advice is for the shell, unless ``in_sitting``."""
    sections = [
        *map(_board, book.boards),
        _daily(book.days, book.today),
        _costs(book),
        _practice(book, in_sitting),
    ]
    rows = [[*section, []] for section in map(list, sections) if section]
    return [row for section in rows for row in section][:-1]


def _heading(title: str, about: str = "", role: str = "chip") -> Row:
    return [(role, f" {title} "), ("", f" {about}")]


def _board(records: BoardRecords) -> Iterator[Row]:
    summary = records.summary
    played = f"{plural(summary.games, 'game')}, {plural(summary.wins, 'win')}"
    played += f" ({summary.wins / summary.games:.0%})"
    played += f", {summary.assisted_wins} of them assisted" if summary.assisted_wins else ""
    level = level_of(summary.board)
    yield _heading(
        category_name(summary.board, summary.rules), played, f"level-{level}" if level else "chip"
    )
    if "daily" not in summary.rules.split():  # It sets no best time, and its streak is one of days.
        assisted = ", assisted wins included" if summary.assisted_wins else ""
        yield [("", f"  Streak {summary.streak}, longest {summary.best_streak}{assisted}")]
        yield from _bests(records)
    if len(summary.recent) > 1:
        times = [("" if ranked else "dim", f"{seconds:7.2f}") for seconds, ranked in summary.recent]
        yield [("", "  Last wins, in s  "), *times[-_LAST_WINS:]]
    if records.weeks:
        yield from _weeks(records.weeks)


def _bests(records: BoardRecords) -> Iterator[Row]:
    summary = records.summary
    bests = {"with flags": records.with_flags, "without flags": records.without_flags}
    known = [best.seconds for best in bests.values() if best]
    if summary.best_time is not None and summary.best_time not in known:  # Its moves are lost.
        bests = {"": Best(summary.best_time, None)} | bests
    for how, best in bests.items():
        if best:
            when = f" on {date.fromtimestamp(best.played)}" if best.played else ""
            yield [
                ("", "  Best time "),
                ("best", f"{best.seconds:.2f} s"),
                ("", f" {how}".rstrip()),
                ("dim", when),
            ]
    if summary.wins and summary.best_time is None:
        yield [
            ("dim", "  No best time yet: that takes an unaided, unbroken game on a random board")
        ]


def _weeks(weeks: Sequence[tuple[date, Week]]) -> Iterator[Row]:
    """Each bar is as long as its figure, against the largest in its column."""
    slowest = max(week.seconds for _, week in weeks)
    fastest = max(week.speed or 0 for _, week in weeks)
    thriftiest = max(week.efficiency or 0 for _, week in weeks)

    def bar(value: float | None, largest: float, role: str) -> Bar:
        return Bar(value / largest if value and len(weeks) > 1 else 0, role)

    no_bar = Bar(0, "")
    yield [
        ("dim", "  Week of     Wins  Mean time"),
        no_bar,
        ("dim", "  3BV/s"),
        no_bar,
        ("dim", "  Efficiency"),
    ]
    for monday, (wins, seconds, speed, efficiency) in weeks:
        yield [
            ("", f"  {monday} {wins:5} {seconds:8.2f} s"),
            bar(seconds, slowest, "bar-time"),
            ("", f"{'-' if speed is None else f'{speed:.2f}':>7}"),
            bar(speed, fastest, "progress"),
            ("", f"{'-' if efficiency is None else f'{efficiency:.0%}':>7}"),
            bar(efficiency, thriftiest, "pause"),
        ]


def _daily(played: dict[date, bool], today: date) -> Iterator[Row]:
    """The streak, and a calendar. A week in which a month ends takes two lines."""
    if not played:
        return
    current, best = streaks(played, today)
    yield _heading(
        "Daily board",
        f"streak {current}, longest {best}, {sum(played.values())} of {len(played)} won",
    )
    yield [("dim", f"{'':11} Mo  Tu  We  Th  Fr  Sa  Su    + won, x not won")]
    first = today - timedelta(days=today.weekday(), weeks=_CALENDAR_WEEKS - 1)
    days = [first + timedelta(days=number) for number in range((today - first).days + 1)]
    marks = {True: ("good", "+"), False: ("error", "x"), None: ("dim", " ")}
    for (year, month, _), run in groupby(
        days, lambda day: (day.year, day.month, day.isocalendar().week)
    ):
        some = list(run)
        name = f"{_MONTHS[month - 1]} {year}" if first in some or some[0].day == 1 else ""
        cells = [
            (marks[played.get(day)][0], f"{day.day:3}{marks[played.get(day)][1]}") for day in some
        ]
        yield [("", f"  {name:9}{'    ' * some[0].weekday()}"), *cells]


def _costs(book: RecordBook) -> Iterator[Row]:
    if not book.costs:
        return
    yield _heading("What patterns cost you", "against a move that one number proves")
    dearest = max(cost.seconds for cost in book.costs)
    for pattern, moves, seconds in book.costs:
        yield [
            ("", f"  {pattern:10}{seconds:6.2f} s a move"),
            Bar(seconds / dearest, "pause"),
            ("dim", f"  from {moves} moves"),
        ]


def _score(answers: Sequence[Answer]) -> str:
    if not answers:
        return "-"
    score = Score.of(answers)
    return f"{score.accuracy:4.0%}{'' if score.seconds is None else f' in {score.seconds:.1f} s'}"


def _practice(book: RecordBook, in_sitting: bool) -> Iterator[Row]:
    losses = book.losses
    drilled = {pattern: some for pattern, some in book.answers.items() if some}
    if not (losses.judged or drilled or book.costs or book.best_rush is not None):
        return
    yield _heading("Practice")
    if losses.judged:
        judged, share = plural(losses.judged, "loss", "losses"), losses.avoidable / losses.judged
        yield [("", f"  Avoidable losses: {losses.avoidable} of {judged} to a bomb ({share:.0%}).")]
    if book.best_rush is not None:
        yield [("", "  Best rush: "), ("best", plural(book.best_rush, "puzzle"))]
    if drilled:
        periods = f"{'Earlier':17}{f'Previous {RECENT}':17}Last {RECENT}"
        yield [("dim", f"  {'Pattern':10}{'Puzzles':>8}   {periods}")]
    for pattern, some in drilled.items():
        parts = some[: -2 * RECENT], some[-2 * RECENT : -RECENT], some[-RECENT:]
        cells = "".join(f"{_score(part):17}" for part in parts)
        yield [("", f"  {pattern:10}{len(some):8}   {cells}".rstrip())]
    drill = "DRILL" if in_sitting else "sweeper drill"
    if drilled or book.costs:
        next_up = f"{drill} {'' if in_sitting else '--pattern '}{book.practise_next}"
    else:
        next_up = f"{'your mistakes' if losses.avoidable else 'the patterns'}, with {drill}"
    yield [("", "  Practise next: "), ("key", next_up)]
