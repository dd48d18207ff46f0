"""Commands that ask the solver. It is loaded only then, so that a plain game starts quickly."""

from __future__ import annotations

from itertools import groupby

from sweeper.engine.cells.grid import COVERED, Cell, label
from sweeper.engine.play.legality import check_playing
from sweeper.session.handlers.moves import report
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError, listed, percent

_MOST_NAMED = 5
_THINKING = "Thinking"


def hint(session: Session, _: None) -> Reply:
    from sweeper.coach.advice import next_move

    with session.work.stoppable(_THINKING):
        found = next_move(session.game.position())
    session.history.note("assist")
    reply = Reply(found.explanation)
    reply.hint = found
    if found.move:
        reply.sentences.insert(0, f"Hint: {found.move}.")
        if found.move.action == "dig" and found.bomb_chance and session.game.standing.immunity:
            reply.sentences.append("This dig is immune, so it cannot detonate.")
        reply.show = "board"
        session.focus, reply.spotlight = found.move.cell, found.spotlight
    return reply


def nudge(session: Session, _: None) -> Reply:
    from sweeper.coach import advice

    position = session.game.position()
    with session.work.stoppable(_THINKING):
        found = advice.nudge(position, name_it=session.nudged == position)
    more = (
        "HINT gives the move." if session.nudged == position else "NUDGE again names the pattern."
    )
    session.nudged = position
    session.history.note("assist")
    reply = Reply(found.explanation, show="board")
    if numbers := found.spotlight.numbers:
        reply.sentences.append(more)
        session.focus, reply.spotlight = numbers[-1], found.spotlight
    return reply


def why(session: Session, cell: Cell | None) -> Reply:
    from sweeper.coach import advice

    if session.game.standing.reason == "bomb":
        with session.work.stoppable(_THINKING):
            return _why_before_the_loss(session, cell)
    if cell is None:
        raise InputError("Name one cell, as in WHY 3 4.")
    with session.work.stoppable(_THINKING):
        found = advice.why(session.game.position(), cell)
    session.history.note("assist")
    reply = Reply(found.explanation, show="board")
    session.focus, reply.spotlight = cell, found.spotlight._replace(target=cell)
    return reply


def _why_before_the_loss(session: Session, cell: Cell | None) -> Reply:
    from sweeper.coach import advice
    from sweeper.coach.review import in_words, judge, missed_proof
    from sweeper.coach.wording import explain, spotlight

    ((fatal, before),) = session.history.detonations(1)
    cell = cell or fatal
    found = advice.why(before, cell)
    sentences, lit = [found.explanation], found.spotlight._replace(target=cell)
    if cell == fatal and not found.proof:
        deal = session.game.deal
        verdict = judge(before, fatal, fair_or_cruel=deal.is_fair_or_cruel)
        if verdict.safe:
            proof = missed_proof(before, fatal, verdict)
            sentences = [
                f"{label(fatal)} was undecided ({verdict.risk}), but a safe dig was there.",
                explain(proof),
            ]
            lit = spotlight(proof)
        else:
            sentences = [in_words(fatal, verdict)]
            lit = lit._replace(target=verdict.safer[0] if verdict.safer else None)
    reply = Reply("This is the board before the fatal dig.", *sentences, show="board")
    reply.position, reply.spotlight = before, lit._replace(played=fatal)
    session.focus = lit.target or fatal
    return reply


def review(session: Session, every_dig: bool) -> Reply:
    from sweeper.training.game_review import review_game

    if session.game.playing:
        raise InputError("REVIEW is for a game that is over. NUDGE and HINT help with this one.")
    with session.work.stoppable("Reviewing"):
        # A script may ask for JSON, which names each dig's pattern.
        found = review_game(session.history, with_patterns=every_dig or not session.interactive)
        reply = Reply(*found.summary())
        reply.review = found
        if every_dig:
            reply.verbatim = "\n".join(found.listing())
        else:
            reply.moments = found.moments()
    return reply


def odds(session: Session, _: None) -> Reply:
    from sweeper.coach.advice import ESTIMATE_NOTE
    from sweeper.solver.analysis import analyse
    from sweeper.solver.guessing.choose import candidates

    position = session.game.position()
    with session.work.stoppable(_THINKING):
        analysis = analyse(position)
    session.history.note("assist")
    reply = Reply(show="odds")
    reply.odds, reply.exact = analysis.rows(), analysis.exact
    safe = [index for index in analysis.certain(bomb=False) if position.cells[index] in COVERED]
    if position.first_dig != "any":
        reply.sentences.append("The first dig is safe anywhere: a bomb under it moves.")
    elif safe:
        names = [label(analysis.grid.cell(index)) for index in safe[:_MOST_NAMED]]
        more = [f"{len(safe) - _MOST_NAMED} more"] if len(safe) > _MOST_NAMED else []
        reply.sentences.append(f"Safe: {listed(names + more)}.")
    elif safest := candidates(analysis, 1)[:_MOST_NAMED]:
        groups = [
            f"{chance} at {listed(label(analysis.grid.cell(index)) for _, index in cells)}"
            for chance, cells in groupby(safest, lambda choice: percent(choice[0]))
        ]
        reply.sentences.append(f"Safest: {'; '.join(groups)}.")
    if not analysis.exact:
        reply.sentences.append(f"{ESTIMATE_NOTE} Cells shown as safe or bomb are still proved.")
    return reply


def auto(session: Session, _: None) -> Reply:
    from sweeper.coach.autoplay import CertainMoves

    game = session.game
    check_playing(game.standing)
    session.history.note("assist")
    if game.standing.offer:
        return Reply("AUTO stops at an offer: answer Y or N first.")
    if game.standing.digs_left is not None:
        return Reply("AUTO stops at a dig limit, since which digs to spend is your choice.")
    board = game.board
    certain = CertainMoves(game.position(), board.cells, board.patches)
    turn = session.history.play(session.work.until_stopped("Playing", certain), until_offer=True)
    reply = report(session, turn)
    if session.work.interrupted:
        reply.sentences.append("AUTO was interrupted.")
    elif game.playing and not turn.draws.offer:
        stop = (
            "No certain move is left"
            if certain.exact
            else "The position is too complex to prove more"
        )
        reply.sentences.append(f"{stop}: HINT gives the best guess.")
    return reply
