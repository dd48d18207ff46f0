"""Looking back on a game: whether its bombs were avoidable, and its review."""

from __future__ import annotations

from typing import Protocol

from sweeper.coach.advice import why
from sweeper.coach.review import in_words, missed_proof, verdict_on
from sweeper.coach.wording import spotlight
from sweeper.engine.cells.grid import Cell, label
from sweeper.engine.play.history import History
from sweeper.session.advice import explained, proved
from sweeper.session.reply import Block, Flashback, Picture, Reply, Verbatim
from sweeper.session.sitting import Sitting
from sweeper.text import InputError
from sweeper.training.game_review import Review, review_game

_MOST_VERDICTS = 3


class _Played(Protocol):
    sitting: Sitting

    @property
    def history(self) -> History: ...


def on_detonations(history: History) -> list[str]:
    """A sentence for each of the last few. That of a fatal one says what was to blame."""
    game, sentences = history.game, []
    for cell, before in history.detonations(_MOST_VERDICTS):
        verdict = verdict_on(before, cell, fair_or_cruel=game.deal.is_fair_or_cruel)
        sentences.append(in_words(cell, verdict))
    if game.standing.reason == "bomb" and verdict.kind == "needless":
        sentences[-1] = f"A mistake: {sentences[-1]}"
    elif game.standing.reason == "bomb" and verdict.exact:
        sentences[-1] = f"Bad luck: {sentences[-1]}"
    return sentences


def before_the_loss(history: History, asked: Cell | None) -> tuple[Reply, Cell]:
    """What could be known of a cell, or else of the fatal dig; and the cell to look at."""
    ((fatal, before),) = history.detonations(1)
    cell, reply = asked or fatal, Reply("This is the board before the fatal dig.")
    found = why(before, cell)
    lit = found.spotlight._replace(target=cell)
    if cell != fatal or found.proof:
        reply.add(explained(found))
    else:
        verdict = verdict_on(before, fatal, fair_or_cruel=history.game.deal.is_fair_or_cruel)
        if verdict.safe:
            proof = missed_proof(before, fatal, verdict)
            reply.add(f"{label(fatal)} was undecided ({verdict.risk}), but a safe dig was there.")
            reply.add(proved(proof))
            lit = spotlight(proof)
        else:
            reply.add(in_words(fatal, verdict))
            lit = lit._replace(target=verdict.safer[0] if verdict.safer else None)
    reply.picture = Picture(before.grid, before.cells, spotlight=lit._replace(played=fatal))
    return reply, lit.target or fatal


def review(play: _Played, every_dig: str) -> Reply:
    if play.history.game.playing:
        raise InputError("REVIEW is for a game that is over. NUDGE and HINT help with this one.")
    # A script may ask for JSON, which names each dig's pattern.
    with_patterns = bool(every_dig) or not play.sitting.at_terminal
    with play.sitting.work.stoppable("Reviewing"):
        return whole_review(play.history, every_dig=bool(every_dig), with_patterns=with_patterns)


def whole_review(
    history: History, *, every_dig: bool = False, with_patterns: bool = False, drill: str = "DRILL"
) -> Reply:
    """As a sitting shows it."""
    found = review_game(history, with_patterns=with_patterns)
    return reviewed(found, every_dig).add(*where_the_time_went(history, found, drill))


def where_the_time_went(history: History, found: Review, drill: str) -> list[Block]:
    """``drill`` is how the player asks for a pattern's drill, less the pattern's name."""
    from sweeper.session.game.pace import pace_blocks  # The end of a lost game does not need it.
    from sweeper.training.pace import pace_of

    if not (pace := pace_of(history)):
        return []
    hit_bomb = history.game.standing.reason == "bomb"
    was_lost_needlessly = hit_bomb and found.digs[-1].verdict.kind == "needless"
    return list(pace_blocks(pace, drill, was_lost_needlessly=was_lost_needlessly))


def reviewed(found: Review, every_dig: bool) -> Reply:
    """The summary, and the moments that mattered or else every dig."""
    reply = Reply(*found.summary())
    reply.facts = lambda: {"review": [dig.as_object() for dig in found.digs]}
    if every_dig:
        return reply.add(Verbatim("\n".join(found.listing())))
    return reply.add(*map(Flashback, found.moments()))
