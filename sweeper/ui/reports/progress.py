"""The part of ``sweeper stats`` on learning: losses, patterns, and what to practise next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sweeper.coach.patterns import Pattern
from sweeper.storage.practice import Answer
from sweeper.text import plural
from sweeper.training.losses import Losses
from sweeper.training.progress import RECENT, Score, by_day, weakest_first

Answers = Mapping[Pattern, Sequence[Answer]]


def _score_object(score: Score) -> dict[str, Any]:
    return {"puzzles": score.puzzles, "accuracy": score.accuracy, "seconds": score.seconds}


def progress_object(losses: Losses, answers: Answers) -> dict[str, Any]:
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


def progress_lines(losses: Losses, answers: Answers) -> list[str]:
    lines = []
    if losses.judged:
        lines.append(
            f"Avoidable losses: {losses.avoidable} of {plural(losses.judged, 'loss', 'losses')} to "
            "a bomb "
            f"({losses.avoidable / losses.judged:.0%})."
        )
    drilled = {pattern: some for pattern, some in answers.items() if some}
    if drilled:
        lines += [""] * bool(lines)
        lines.append(
            f"{'Pattern':10}{'Puzzles':>8}   {'Earlier':17}{f'Previous {RECENT}':17}Last {RECENT}"
        )
        for pattern, some in drilled.items():
            periods = some[: -2 * RECENT], some[-2 * RECENT : -RECENT], some[-RECENT:]
            cells = "".join(f"{_cell(period):17}" for period in periods)
            lines.append(f"{pattern:10}{len(some):8}   {cells}".rstrip())
        lines.append("")
    if drilled:
        lines.append(f"Practise next: sweeper drill --pattern {weakest_first(answers)[0]}")
    elif losses.judged:
        what = "your mistakes" if losses.avoidable else "the patterns"
        lines.append(f"Practise next: {what}, with sweeper drill")
    return lines
