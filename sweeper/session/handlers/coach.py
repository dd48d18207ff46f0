"""Commands that ask the solver. It is loaded only then, so that a plain game starts quickly."""

from __future__ import annotations

from itertools import groupby, takewhile

from sweeper.engine.grid import COVERED, label
from sweeper.engine.legality import check_playing
from sweeper.session.handlers.looking import one_cell
from sweeper.session.handlers.moves import report
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import listed, percent

_MOST_NAMED = 5


def hint(session: Session, _: str) -> Reply:
    from sweeper.solver import coach

    found = coach.hint(session.game.view())
    session.history.note("assist")
    reply = Reply(found.explanation)
    reply.hint, reply.cited = found, found._cited
    if found.move:
        reply.sentences.insert(0, f"Hint: {found.move}.")
        if found.move.action == "dig" and found.bomb_chance and session.game.standing.immunity:
            reply.sentences.append("This dig is immune, so it cannot detonate.")
        reply.show = "board"
        session.focus = reply.target = found.move.cell
    return reply


def why(session: Session, text: str) -> Reply:
    from sweeper.solver import coach

    cell = one_cell(session, text, "WHY 3 4")
    found = coach.why(session.game.view(), cell)
    session.history.note("assist")
    reply = Reply(found.explanation, show="board")
    reply.cited = found._cited
    session.focus = reply.target = cell
    return reply


def odds(session: Session, _: str) -> Reply:
    from sweeper.solver.coach import ESTIMATE_NOTE
    from sweeper.solver.estimate import analyse
    from sweeper.solver.guess import candidates

    view = session.game.view()
    analysis = analyse(view)
    session.history.note("assist")
    reply = Reply(show="odds")
    reply.odds, reply.exact = analysis.rows(), analysis.exact
    safe = [index for index in analysis.certain(bomb=False) if view._cells[index] in COVERED]
    if view.first_dig != "any":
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


def auto(session: Session, _: str) -> Reply:
    from sweeper.solver.follow import Follower

    game = session.game
    check_playing(game.standing)
    session.history.note("assist")
    if game.standing.offer:
        return Reply("AUTO stops at an offer: answer Y or N first.")
    if game.standing.digs_left is not None:
        return Reply("AUTO stops at a dig limit, since which digs to spend is your choice.")
    follower = Follower(game.view, lambda cell: game.board.cells[game.grid.index(cell)])
    turn = session.history.play(
        takewhile(lambda _: not session.interrupted, follower), until_offer=True
    )
    reply = report(session, turn)
    if session.interrupted:
        reply.sentences.append("AUTO was interrupted.")
    elif game.playing and not turn.luck.offer:
        stop = (
            "No certain move is left"
            if follower.exact
            else "The position is too complex to prove more"
        )
        reply.sentences.append(f"{stop}: HINT gives the best guess.")
    return reply
