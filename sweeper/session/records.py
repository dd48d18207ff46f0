"""The commands that show the player's records, and their JSON."""

from __future__ import annotations

from datetime import date
from typing import Any

from sweeper.session.game.play import Play
from sweeper.session.records_page import page_of
from sweeper.session.reply import Reply, Sheet
from sweeper.session.sitting import Activity
from sweeper.storage.dailies import streaks
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.storage.records import Best, category, category_name, level_of, size_of, summaries
from sweeper.text import plural
from sweeper.training.progress import Score, by_day
from sweeper.training.record_book import BoardRecords, RecordBook, read_records

_NOTHING_YET = "No game has been finished yet. Games on a terminal count; scripts do not."


def on_this_board(play: Play) -> Reply:
    with whole_history(play.sitting.games.database) as database:
        found = summaries(database)
    if not found:
        return Reply(_NOTHING_YET)
    board, rules = category(play.game.deal)
    here = next((one for one in found if (one.board, one.rules) == (board, rules)), None)
    figures = "no game finished yet"
    if here:
        figures = f"{plural(here.games, 'game')}, {plural(here.wins, 'win')}"
        figures += f" ({here.assisted_wins} assisted)" if here.assisted_wins else ""
        figures += f", streak {here.streak}"
        figures += "" if here.best_time is None else f", best time {here.best_time:.2f} s"
    games, wins = sum(one.games for one in found), sum(one.wins for one in found)
    return Reply(
        f"{category_name(board, rules)}: {figures}.",
        f"On all boards: {plural(games, 'game')}, {plural(wins, 'win')}.",
        f"{'RECORDS' if play.sitting.at_terminal else 'sweeper stats'} shows more.",
    )


def everything(activity: Activity) -> Reply:
    return all_records(activity.sitting.games.database, in_sitting=True)


def all_records(database: Database, *, in_sitting: bool = False) -> Reply:
    """The reply's facts are all of its JSON. Its advice is for the shell, unless ``in_sitting``."""
    with whole_history(database):
        book = read_records(database)
    rows = page_of(book, in_sitting=in_sitting)
    return Reply(Sheet(rows) if rows else _NOTHING_YET, facts=lambda: _book_object(book))


def _book_object(book: RecordBook) -> dict[str, Any]:
    current, best = streaks(book.days, book.today)
    days = [{"date": day.isoformat(), "won": won} for day, won in book.days.items()]
    patterns = [
        {"pattern": pattern}
        | _score_object(Score.of(some))
        | {"days": [{"date": day} | _score_object(score) for day, score in by_day(some)]}
        for pattern, some in book.answers.items()
        if some
    ]
    return {
        "games": sum(one.summary.games for one in book.boards),
        "wins": sum(one.summary.wins for one in book.boards),
        "boards": list(map(_board_object, book.boards)),
        "daily": {"streak": current, "best_streak": best, "days": days},
        "judged_losses": book.losses.judged,
        "avoidable_losses": book.losses.avoidable,
        "patterns": patterns,
        "practise_next": book.practise_next,
        "pattern_costs": [cost._asdict() for cost in book.costs],
        "best_rush": book.best_rush,
    }


def _board_object(records: BoardRecords) -> dict[str, Any]:
    summary = records.summary
    rules, *options = summary.rules.split()
    return {
        "level": level_of(summary.board),
        **size_of(summary.board).as_object(),
        "rules": rules,
        "options": options,
        "games": summary.games,
        "wins": summary.wins,
        "assisted_wins": summary.assisted_wins,
        "streak": summary.streak,
        "best_streak": summary.best_streak,
        "best_time": summary.best_time,
        "recent_times": [seconds for seconds, _ in summary.recent],
        "best_with_flags": _best_object(records.with_flags),
        "best_without_flags": _best_object(records.without_flags),
        "weeks": [
            {"date": str(monday), "wins": wins, "time": seconds, "speed": speed, "ioe": efficiency}
            for monday, (wins, seconds, speed, efficiency) in records.weeks
        ],
    }


def _best_object(best: Best | None) -> dict[str, Any] | None:
    if not best:
        return None
    return {
        "time": best.seconds,
        "date": str(date.fromtimestamp(best.played)) if best.played else None,
    }


def _score_object(score: Score) -> dict[str, Any]:
    return {"puzzles": score.puzzles, "accuracy": score.accuracy, "seconds": score.seconds}
