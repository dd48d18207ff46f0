"""Playing a stored game back, and reviewing its digs."""

from __future__ import annotations

import time

from sweeper.coach.review import Verdict, judge
from sweeper.engine.moves import typed
from sweeper.engine.play.history import Entry, History
from sweeper.engine.play.turn import Event, Turn
from sweeper.engine.position import Position
from sweeper.session import messages
from sweeper.session.options import Options
from sweeper.session.reply import Question, Reply
from sweeper.session.session import Session
from sweeper.text import minutes, percent, plural
from sweeper.ui.frontends.script import TextWriter
from sweeper.ui.output import can_draw, emit
from sweeper.ui.terminal.viewport import Viewport

_SHOWN = ("play", "effect", "yes", "no", "undo", "redo", "end")
_MOST_MOVES = 6
_HOME = "\x1b[H\x1b[2J"


def _command(entry: Entry) -> str:
    moves = ", ".join(map(str, entry.moves[:_MOST_MOVES])) + ", ..." * (
        len(entry.moves) > _MOST_MOVES
    )
    return moves or f"{entry.verb.upper()} {entry.effect or ''}".strip()


def _outcome(history: History) -> str:
    return "The game is unfinished." if history.game.playing else messages.ending(history.game)


def play_back(history: History, speed: float, colour: bool) -> None:
    session = Session(Options())
    session.start(history.game.deal, chosen=True)
    viewport = Viewport(session, colour=colour) if can_draw() else None
    writer = TextWriter(session, quiet=False, colour=colour, spoken=False)

    def show(turn: Turn | None, *sentences: str) -> None:
        reply = Reply(*sentences, show="board")
        reply.turn = turn
        if viewport:
            print(_HOME, end="")
            emit(viewport.frame(reply) + viewport.status())
        else:
            writer.answer(reply)

    show(None, *messages.opening(session.game))
    began = time.monotonic()
    for entry in history.log:
        if entry.verb in _SHOWN:
            while (wait := began + entry.time / 1000 / speed - time.monotonic()) > 0:
                time.sleep(min(wait, 60))
        playing = session.game.playing
        turn = session.history.replay(entry)
        session.focus = turn.moves[-1].cell if turn.moves else session.focus
        if entry.verb in _SHOWN:
            told = [
                sentence
                for sentence in messages.narrate(turn, session.game)
                if not isinstance(sentence, Question)
            ]
            show(turn, f"{minutes(entry.time // 1000)} > {_command(entry)}", *told)
        elif playing and not session.game.playing:
            show(None)
    emit([_outcome(history)])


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
    emit([_outcome(history), f"{plural(sum(counts.values()), 'dig')}: {tally}."])


def _in_words(verdict: Verdict, survived: bool) -> str:
    text = f"{verdict.kind}, {'' if verdict.exact else 'an estimated '}{percent(verdict.chance)}"
    if not survived:
        text += ", and it was a bomb"
    return f"{text}; D {typed(verdict.safe)} was safe" if verdict.safe else text
