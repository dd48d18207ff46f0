"""The player's records, in words and as JSON: games, daily boards, losses and patterns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.session.game.play import Play
from sweeper.session.reply import Reply, Verbatim
from sweeper.session.sitting import Activity
from sweeper.storage import dailies, practice
from sweeper.storage.dailies import streaks
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.storage.practice import Answer
from sweeper.storage.records import Summary, category, summaries
from sweeper.text import plural
from sweeper.training.losses import Losses, losses
from sweeper.training.progress import RECENT, Score, by_day, weakest_first

Answers = Mapping[Pattern, Sequence[Answer]]

_NOTHING_YET = "No game has been finished yet. Games on a terminal count; scripts do not."
_CHART_HEIGHT = 4
_WEEKS = 5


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
        f"{board}, {rules}: {figures}.",
        f"On all boards: {plural(games, 'game')}, {plural(wins, 'win')}.",
        f"{'RECORDS' if play.sitting.at_terminal else 'sweeper stats'} shows more.",
    )


def everything(activity: Activity) -> Reply:
    return all_records(activity.sitting.games.database, in_sitting=True)


def all_records(database: Database, *, in_sitting: bool = False) -> Reply:
    """The reply's facts are all of its JSON. Its advice is for the shell, unless ``in_sitting``."""
    with whole_history(database):
        found, lost = summaries(database), losses(database)
        days, today = dailies.results(database), date.today()
        answers = {pattern: practice.answers(database, pattern) for pattern in PATTERNS}
    progress = _progress_lines(lost, answers, in_sitting)
    pages = [*map(_summary_lines, found), _daily_lines(days, today), progress]
    text = "\n\n".join("\n".join(lines) for lines in pages if lines)
    return Reply(
        Verbatim(text) if text else _NOTHING_YET,
        facts=lambda: {
            "games": sum(summary.games for summary in found),
            "wins": sum(summary.wins for summary in found),
            "boards": list(map(_summary_object, found)),
            **_daily_object(days, today),
            **_progress_object(lost, answers),
        },
    )


def _summary_object(summary: Summary) -> dict[str, Any]:
    width, height, bombs = map(int, summary.board.replace("x", "/").split("/"))
    rules, *options = summary.rules.split()
    return {
        "width": width,
        "height": height,
        "bombs": bombs,
        "rules": rules,
        "options": options,
        "games": summary.games,
        "wins": summary.wins,
        "assisted_wins": summary.assisted_wins,
        "streak": summary.streak,
        "best_streak": summary.best_streak,
        "best_time": summary.best_time,
        "recent_times": [seconds for seconds, _ in summary.recent],
    }


def _summary_lines(summary: Summary) -> list[str]:
    played = f"{plural(summary.games, 'game')}, {plural(summary.wins, 'win')}"
    assisted = f", {summary.assisted_wins} of them assisted" if summary.assisted_wins else ""
    lines = [
        f"{summary.board}, {summary.rules}",
        f"  {played} ({summary.wins / summary.games:.0%}){assisted}",
    ]
    if "daily" in summary.rules.split():  # It sets no best time, and its streak is one of days.
        return lines + _chart(summary.recent)
    lines.append(
        f"  Streak {summary.streak}, longest "
        f"{summary.best_streak}{', assisted wins included' if assisted else ''}"
    )
    if summary.best_time is not None:
        lines.append(f"  Best time {summary.best_time:.2f} s")
    elif summary.wins:
        lines.append("  No best time yet: that takes an unaided, unbroken game on a random board")
    return lines + _chart(summary.recent)


def _chart(wins: list[tuple[float, bool]]) -> list[str]:
    """A column for each recent win, as tall as it was slow."""
    if len(wins) < 2:
        return []
    top = max(seconds for seconds, _ in wins) or 1
    bars = [
        ("#" if ranked else ":") * max(1, round(_CHART_HEIGHT * seconds / top))
        for seconds, ranked in wins
    ]
    lines = []
    for level in range(_CHART_HEIGHT, 0, -1):
        marks = "".join(f"{bar[level - 1 : level]:>2}" for bar in bars)
        lines.append(f"{top * level / _CHART_HEIGHT:9.1f} s |{marks}".rstrip())
    lines.append(f"{'':12}+{'--' * len(wins)} last {len(wins)}, newest {wins[-1][0]:.1f} s")
    if not all(ranked for _, ranked in wins):
        lines.append(f"{'':12}A bar of : is a win that could set no best time.")
    return lines


def _daily_object(played: dict[date, bool], today: date) -> dict[str, Any]:
    current, best = streaks(played, today)
    days = [{"date": day.isoformat(), "won": won} for day, won in played.items()]
    return {"daily": {"streak": current, "best_streak": best, "days": days}}


def _daily_lines(played: dict[date, bool], today: date) -> list[str]:
    """The streak, and a calendar of the last few weeks."""
    if not played:
        return []
    current, best = streaks(played, today)
    lines = [
        f"Daily board: streak {current}, longest {best}, {sum(played.values())} of {len(played)} "
        "won",
        f"{'':10}  Mo  Tu  We  Th  Fr  Sa  Su    + won, x not won",
    ]
    marks = {True: "+", False: "x", None: " "}
    for weeks_ago in reversed(range(_WEEKS)):
        monday = today - timedelta(days=today.weekday(), weeks=weeks_ago)
        days = [day for number in range(7) if (day := monday + timedelta(days=number)) <= today]
        cells = "".join(f"{day.day:3}{marks[played.get(day)]}" for day in days)
        lines.append(f"  {monday.isoformat()[:7]}  {cells}".rstrip())
    return lines


def _score_object(score: Score) -> dict[str, Any]:
    return {"puzzles": score.puzzles, "accuracy": score.accuracy, "seconds": score.seconds}


def _progress_object(losses: Losses, answers: Answers) -> dict[str, Any]:
    patterns = [
        {"pattern": pattern}
        | _score_object(Score.of(some))
        | {"days": [{"date": day} | _score_object(score) for day, score in by_day(some)]}
        for pattern, some in answers.items()
        if some
    ]
    return {
        "judged_losses": losses.judged,
        "avoidable_losses": losses.avoidable,
        "patterns": patterns,
        "practise_next": weakest_first(answers)[0],
    }


def _cell(answers: Sequence[Answer]) -> str:
    if not answers:
        return "-"
    score = Score.of(answers)
    return f"{score.accuracy:4.0%}{'' if score.seconds is None else f' in {score.seconds:.1f} s'}"


def _progress_lines(losses: Losses, answers: Answers, in_sitting: bool) -> list[str]:
    lines = []
    if losses.judged:
        lines.append(
            f"Avoidable losses: {losses.avoidable} of {plural(losses.judged, 'loss', 'losses')} to "
            "a bomb "
            f"({losses.avoidable / losses.judged:.0%})."
        )
    drilled = {pattern: some for pattern, some in answers.items() if some}
    if drilled:
        lines += [""] if lines else []
        lines.append(
            f"{'Pattern':10}{'Puzzles':>8}   {'Earlier':17}{f'Previous {RECENT}':17}Last {RECENT}"
        )
        for pattern, some in drilled.items():
            periods = some[: -2 * RECENT], some[-2 * RECENT : -RECENT], some[-RECENT:]
            cells = "".join(f"{_cell(period):17}" for period in periods)
            lines.append(f"{pattern:10}{len(some):8}   {cells}".rstrip())
        command = "DRILL" if in_sitting else "sweeper drill --pattern"
        lines += ["", f"Practise next: {command} {weakest_first(answers)[0]}"]
    elif losses.judged:
        what = "your mistakes" if losses.avoidable else "the patterns"
        lines.append(f"Practise next: {what}, with {'DRILL' if in_sitting else 'sweeper drill'}")
    return lines
