"""Any game as the clicks of a standard mouse, so that all games are measured and exported alike.

The log has what a real mouse did. A move that was typed, or made by one of sweeper's own kinds of
click, becomes the standard click with the same effect.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sweeper.engine.cells.grid import Cell
from sweeper.engine.mouse import (
    Buttons,
    ClickKind,
    MouseAction,
    MouseEvent,
    cell_at,
    centre_of,
    off_board,
)
from sweeper.engine.moves import Move
from sweeper.engine.play.history import Entry, History

_ACTIONS: dict[ClickKind, tuple[MouseAction, ...]] = {
    "dig": ("L+", "L-"),
    "mark": ("R+", "R-"),
    "chord": ("L+", "R+", "L-", "R-"),
}


class Click(NamedTuple):
    time: int  # Milliseconds on the game's clock.
    kind: ClickKind
    cell: Cell | None  # None is off the board.
    move: Move | None  # None if it did nothing.


def kind_of(move: Move) -> ClickKind:
    if move.action in ("dig", "sweep"):
        return "dig"
    return "chord" if move.action == "chord" else "mark"


def standing_entries(history: History) -> Iterable[Entry]:
    """The log. If it has an undo, then only the moves that still stand, without the mouse."""
    if not any(entry.verb == "undo" for entry in history.log):
        return history.log
    done: list[Entry] = []
    undone: list[Entry] = []
    for entry in history.log:
        if entry.verb in ("play", "effect"):
            done.append(entry._replace(mouse=()))
        elif entry.verb == "undo":
            undone.append(done.pop())
        elif entry.verb == "redo":
            done.append(undone.pop()._replace(time=entry.time))
    return done


def standard_events(history: History) -> Iterator[tuple[MouseEvent, Move | None]]:
    """Events that play the game with no modes and no question marks. A click has its move.

    A click that only sets or removes a question mark is put off the board, where it does nothing.
    """
    flags: set[Cell] = set()

    def events_for(time: int, move: Move, real: MouseEvent | None) -> Iterable[MouseEvent]:
        place = real[2:] if real else centre_of(move.cell)
        if move.action == "flag":
            flags.add(move.cell)
        elif move.cell in flags:
            flags.remove(move.cell)
        elif kind_of(move) == "mark":
            place = off_board(history.game.grid)
        return [
            (time, action, *place) for action in ([real[1]] if real else _ACTIONS[kind_of(move)])
        ]

    if start := history.game.deal.start:
        dig = Move("dig", start)
        yield from ((event, dig) for event in events_for(0, dig, None))
    buttons = Buttons()
    for entry in standing_entries(history):
        clicks = [buttons.act(action) for _, action, _, _ in entry.mouse]
        real = None
        if entry.moves and clicks and clicks[-1]:  # The last event made the moves.
            yield from ((event, None) for event in entry.mouse[:-1])
            if clicks[-1] == kind_of(entry.moves[0]):
                real = entry.mouse[-1]
            else:
                yield (entry.time, "cancel", *entry.mouse[-1][2:]), None
        else:
            yield from ((event, None) for event in entry.mouse)
        if entry.moves and not real and buttons.is_any_down:
            buttons.act("cancel")
            yield (entry.time, "cancel", *off_board(history.game.grid)), None
        for move in entry.moves:
            yield from ((event, move) for event in events_for(entry.time, move, real))


def clicks_of(history: History) -> Iterator[Click]:
    """Those that count. Programs differ a little on that, and these are ms_toollib's rules."""
    early: list[Click] = []  # Before the first dig, clicks count only while a flag stands.
    flags: set[Cell] = set()
    clicks = _all_clicks(history)
    for click in clicks:
        early.append(click)
        if click.move and click.kind == "dig":
            break
        if click.move and click.move.action == "flag":
            flags.add(click.move.cell)
        elif click.move:
            flags.discard(click.move.cell)
        if not flags:
            early.clear()
    yield from early
    yield from clicks


def _all_clicks(history: History) -> Iterator[Click]:
    grid, buttons = history.game.grid, Buttons()
    idle: Click | None = None  # A right press that hit nothing. It may be half of a chord.
    for (time, action, x, y), move in standard_events(history):
        was_chording = buttons.left and buttons.right
        kind = buttons.act(action)
        if was_chording and not (buttons.left and buttons.right):
            idle = None
        elif idle and not buttons.right:
            yield idle
            idle = None
        if kind:
            click = Click(time, kind, cell_at(grid, x, y), move)
            if action == "R+" and not move:
                idle = click
            elif click.cell or kind != "chord":
                yield click
    if idle:
        yield idle
