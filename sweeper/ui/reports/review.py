"""What ``sweeper replay --review`` prints."""

from __future__ import annotations

from sweeper.coach.review import Verdict, judge
from sweeper.engine.moves import typed
from sweeper.engine.play.history import History
from sweeper.engine.play.turn import Event
from sweeper.engine.position import Position
from sweeper.session import messages
from sweeper.text import minutes, percent, plural
from sweeper.ui.output import emit


def review(history: History) -> None:
    """List each dig, judged on what could be seen just before its move."""
    again = History(history.game.deal)
    game = again.game
    counts: dict[str, int] = {"certain": 0, "forced guess": 0, "needless risk": 0}

    def judge_digs(seen: Position, events: list[Event]) -> None:
        for kind, cell, _ in events:
            if kind in ("dug", "detonated", "shielded"):
                verdict = judge(seen, cell)
                counts[verdict.kind] = counts.get(verdict.kind, 0) + 1
                told = _in_words(verdict, survived=kind == "dug")
                emit([f"{minutes(game.seconds):>6}  {'D ' + typed(cell):12} {told}"])

    game.on_move = judge_digs
    emit([*messages.opening(game), f"{'Clock':>6}  {'Dig':12} Verdict, and chance of a bomb"])
    for entry in history.log:
        again.replay(entry)
        if entry.verb in ("undo", "redo"):
            emit([f"{minutes(game.seconds):>6}  {entry.verb.upper()}"])
    tally = ", ".join(f"{kind} {count}" for kind, count in counts.items())
    emit([messages.outcome(history.game), f"{plural(sum(counts.values()), 'dig')}: {tally}."])


def _in_words(verdict: Verdict, survived: bool) -> str:
    text = f"{verdict.kind}, {'' if verdict.exact else 'an estimated '}{percent(verdict.chance)}"
    if not survived:
        text += ", and it was a bomb"
    return f"{text}; D {typed(verdict.safe)} was safe" if verdict.safe else text
