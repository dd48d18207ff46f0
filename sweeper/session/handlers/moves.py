"""Commands that change the board."""

from __future__ import annotations

from collections.abc import Iterable

from sweeper.engine.cells.grid import FLAG, QUESTION, Cell
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.legality import check_playing
from sweeper.engine.play.turn import Turn
from sweeper.engine.rules import EffectName
from sweeper.session import messages
from sweeper.session.arguments import cells_on_board
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.text import InputError, quoted


def report(session: Session, turn: Turn) -> Reply:
    """The reply to a turn, with the focus moved to where it happened."""
    reply = Reply(*messages.narrate(turn, session.game))
    reply.error = str(turn.refusal or "")
    if turn.moves or not turn.refusal:
        reply.show, reply.turn = "board", turn
        session.focus = turn.draws.target or (turn.moves[-1].cell if turn.moves else session.focus)
    if turn.effect == "sweep" and session.interactive and session.game.playing:
        session.question = "sweep"
        reply.sentences.append("Which cell? Type ROW COL, or any command to keep it for later.")
    return reply


def _play(session: Session, moves: Iterable[Move]) -> Reply:
    return report(session, session.history.play(moves))


def act(action: Action, session: Session, cells: list[Cell]) -> Reply:
    if cells:
        return _play(session, (Move(action, cell) for cell in cells))
    check_playing(session.game.standing)
    if action == "sweep" and not session.game.standing.sweeps:
        raise InputError("You have no bombsweep: a mystery effect can bring one.")
    session.question = action
    reply = Reply(f"{action.capitalize()} which cell? Type ROW COL.")
    if action == "question":
        reply.sentences.append("Q sets a question mark: E ends the game, and QUIT leaves.")
    return reply


def bare_cells(session: Session, text: str, asked: Action | None) -> Reply:
    """Handle a bare ``3 4``. It answers the question that was ``asked``, or acts in the mode."""
    cells = cells_on_board(text, session.game.grid)
    if not cells:
        raise InputError(f"{quoted(text)} names no cell. A cell is ROW COL, as in 3 4.")
    game, mode = session.game, session.history.mode

    def action(cell: Cell) -> Action:
        face = game.board.cells[game.grid.index(cell)]
        if (mode, face) == ("flag", FLAG):
            return "unflag"
        return "unquestion" if (mode, face) == ("question", QUESTION) else mode

    reply = _play(session, (Move(asked or action(cell), cell) for cell in cells))
    if not reply.turn and game.playing:
        session.question = asked
    return reply


def mode(session: Session, _: None) -> Reply:
    session.history.note("mode")
    does = {
        "dig": "digs",
        "flag": "sets or removes a flag",
        "question": "sets or removes a question mark",
    }
    return Reply(f"Mode: {session.history.mode}. A bare ROW COL now {does[session.history.mode]}.")


def answer(take: bool, session: Session, _: None) -> Reply:
    if not session.game.standing.offer:
        return Reply("No mystery effect is on offer.")
    turn = session.history.answer(take)
    return report(session, turn) if take else Reply("You declined the offer.")


def effect(session: Session, name: EffectName) -> Reply:
    return report(session, session.history.try_effect(name))


def undo(session: Session, _: None) -> Reply:
    return _after_undo_or_redo(
        session, session.history.undo(), "Undid the last move. REDO makes it again."
    )


def redo(session: Session, _: None) -> Reply:
    return _after_undo_or_redo(session, session.history.redo(), "Made the move again.")


def _after_undo_or_redo(session: Session, turn: Turn, sentence: str) -> Reply:
    """The reply to an undo or a redo, with the focus on a cell that it changed."""
    reply = report(session, turn)
    reply.sentences += [sentence, messages.OFFER] if session.game.standing.offer else [sentence]
    if turn.patches:
        start, delta = turn.patches[len(turn.patches) // 2]
        session.focus = session.game.grid.cell(start + len(delta) - len(delta.lstrip(b"\0")))
    return reply
