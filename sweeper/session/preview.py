"""What a half-typed line points at and would do, so that a slip is seen before Enter."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.grid import label
from sweeper.engine.moves import IllegalMoveError, split_word
from sweeper.engine.play.legality import check_move
from sweeper.session.arguments import Aim
from sweeper.session.cell_commands import Order, Orders, moves_for
from sweeper.session.commands import ALL, available
from sweeper.session.comments import strip_comment
from sweeper.session.session import Session
from sweeper.text import InputError

_LONGEST = 2000  # A longer line was pasted, not typed.


class Preview(NamedTuple):
    aim: Aim | None = None
    tip: str = ""


def preview(session: Session, line: str) -> Preview:
    if len(line) > _LONGEST:
        return Preview()
    word, rest = split_word(strip_comment(line))
    command = ALL.by_name.get(word)
    argument = Orders(None) if not word else command.argument if command else None
    try:
        aim = None if session.choosing or not argument else argument.aim(rest, session.game.grid)
    except IllegalMoveError:
        return Preview(tip="off the board")
    except InputError:
        aim = None
    if not aim:
        return Preview(tip=_usage(session, word, rest))
    if not isinstance(argument, Orders):
        return Preview(aim, _usage(session, word, rest))
    return Preview(aim, _outcome(session, aim))


def _outcome(session: Session, aim: Aim) -> str:
    """In a few words, what Enter would do at the last cell."""
    if aim.col is None:
        return f"row {aim.row + 1}, column ..."
    game, cell = session.game, (aim.row, aim.col)
    if game.closed_start:
        return f"open the board{'' if cell == game.closed_start else f', then {label(cell)}'}"
    if aim.earlier:  # The moves before it may change what it does.
        return f"{len(aim.earlier) + 1} cells, ending at {label(cell)}"
    move = moves_for(session, Order(aim.action, cell), session.question)[0]
    try:
        check_move(move, game.board, game.standing)
    except InputError:
        return f"cannot {move.action} {label(cell)}"
    return f"{move.action}{' round' * (move.cell != cell)} {label(cell)}"


def _usage(session: Session, word: str, rest: str) -> str:
    commands = available(session)
    matches = commands.starting_with(word) if word else []
    if matches and matches[0] is commands.by_name.get(word):
        del matches[1:]
    elif rest:
        return ""
    if len(matches) == 1:
        return f"{matches[0].usage}: {matches[0].summary}"
    return " ".join(match.name for match in matches)
