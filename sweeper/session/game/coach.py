"""Commands that ask the coach."""

from __future__ import annotations

from itertools import groupby

from sweeper.coach import advice
from sweeper.coach.autoplay import CertainMoves
from sweeper.engine.cells.grid import COVERED, Cell, label
from sweeper.engine.play.legality import check_playing
from sweeper.session.advice import explained, hint_object, odds_rows
from sweeper.session.game.moves import report
from sweeper.session.game.play import Play
from sweeper.session.reply import Reply
from sweeper.solver.analysis import analyse
from sweeper.solver.guessing.choose import candidates
from sweeper.text import InputError, listed, percent

THINKING = "Thinking"

_MOST_NAMED = 5


def hint(play: Play) -> Reply:
    with play.sitting.work.stoppable(THINKING):
        found = advice.next_move(play.game.position())
    play.history.note("assist")
    reply = Reply(
        explained(found), facts=lambda: {"hint": hint_object(found), "exact": found.exact}
    )
    if not found.move:
        return reply
    if found.move.action == "dig" and found.bomb_chance and play.game.standing.immunity:
        reply.add("This dig is immune, so it cannot detonate.")
    play.focus, reply.picture = found.move.cell, play.board()._replace(spotlight=found.spotlight)
    return reply.after(f"Hint: {found.move}.")


def nudge(play: Play) -> Reply:
    position = play.game.position()
    is_second = play.nudged == position
    with play.sitting.work.stoppable(THINKING):
        found = advice.nudge(position, name_it=is_second)
    play.nudged = position
    play.history.note("assist")
    if not found.spotlight.numbers:
        return Reply(found.explanation, picture=play.board())
    play.focus = found.spotlight.numbers[-1]
    more = "HINT gives the move." if is_second else "NUDGE again names the pattern."
    return Reply(found.explanation, more, picture=play.board()._replace(spotlight=found.spotlight))


def why(play: Play, cell: Cell | None) -> Reply:
    if play.game.standing.reason == "bomb":
        from sweeper.session.game.hindsight import before_the_loss

        with play.sitting.work.stoppable(THINKING):
            reply, play.focus = before_the_loss(play.history, cell)
        return reply
    if cell is None:
        raise InputError("Name one cell, as in WHY 3 4.")
    with play.sitting.work.stoppable(THINKING):
        found = advice.why(play.game.position(), cell)
    play.history.note("assist")
    play.focus, lit = cell, found.spotlight._replace(target=cell)
    return Reply(explained(found), picture=play.board()._replace(spotlight=lit))


def odds(play: Play) -> Reply:
    position = play.game.position()
    with play.sitting.work.stoppable(THINKING):
        analysis = analyse(position)
    play.history.note("assist")
    chances, grid = analysis.rows(), position.grid
    reply = Reply(
        picture=play.board()._replace(odds=chances, truth=None, caption=""),
        facts=lambda: {"probabilities": odds_rows(position, chances), "exact": analysis.exact},
    )
    safe = [index for index in analysis.certain(bomb=False) if position.cells[index] in COVERED]
    if position.first_dig != "any":
        reply.add("The first dig is safe anywhere: a bomb under it moves.")
    elif safe:
        names = [label(grid.cell(index)) for index in safe[:_MOST_NAMED]]
        if len(safe) > _MOST_NAMED:
            names.append(f"{len(safe) - _MOST_NAMED} more")
        reply.add(f"Safe: {listed(names)}.")
    elif safest := candidates(analysis, 1)[:_MOST_NAMED]:
        groups = [
            f"{chance} at {listed(label(grid.cell(index)) for _, index in cells)}"
            for chance, cells in groupby(safest, lambda choice: percent(choice[0]))
        ]
        reply.add(f"Safest: {'; '.join(groups)}.")
    if not analysis.exact:
        reply.add(f"{advice.ESTIMATE_NOTE} Cells shown as safe or bomb are still proved.")
    return reply


def auto(play: Play) -> Reply:
    game, work = play.game, play.sitting.work
    check_playing(game.standing)
    play.history.note("assist")
    if game.standing.offer:
        return Reply("AUTO stops at an offer: answer Y or N first.")
    if game.standing.digs_left is not None:
        return Reply("AUTO stops at a dig limit, since which digs to spend is your choice.")
    certain = CertainMoves(game.position(), game.board.cells, game.board.patches)
    turn = play.history.play(work.until_stopped("Playing", certain), until_offer=True)
    reply = report(play, turn)
    if work.interrupted:
        reply.add("AUTO was interrupted.")
    elif game.playing and not turn.draws.offer and certain.exact:
        reply.add("No certain move is left: HINT gives the best guess.")
    elif game.playing and not turn.draws.offer:
        reply.add("The position is too complex to prove more: HINT gives the best guess.")
    return reply
