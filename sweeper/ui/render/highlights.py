"""Choosing the picture and the highlights for a reply."""

from __future__ import annotations

from sweeper.engine.cells.board import apply_patches
from sweeper.engine.cells.grid import Cell, Grid
from sweeper.session.reply import Reply
from sweeper.session.session import Session
from sweeper.ui.render.board import WIDTH, Marks, Window
from sweeper.ui.render.cells import Picture, odds_picture, player_picture, reveal_picture

_ACTED, _CHANGED, _CITED = "1;7", "1;4", "1;38;5;16;48;5;221"
_MOST_ACTED = 50


def picture_for(session: Session, reply: Reply, colour: bool, columns: int = WIDTH) -> Picture:
    game = session.game
    if reply.odds:
        tight = Window.whole(game.grid, columns).tight
        return odds_picture(game.grid, game.board.cells, reply.odds, tight=tight, colour=colour)
    if reply.show == "diagnostic" or not game.playing:
        return reveal_picture(game.board)
    return player_picture(game.board.cells)


def coach_marks(grid: Grid, target: Cell | None, cited: list[Cell]) -> Marks:
    prefixes = {grid.index(cell): "=" for cell in cited}
    if target:
        prefixes[grid.index(target)] = ">"
    styles = {"=": _CITED, ">": _ACTED, "": ""}
    return Marks(prefixes, lambda index: styles[prefixes.get(index, "")], target)


def marks_for(session: Session, reply: Reply, colour: bool) -> Marks:
    grid, cells = session.game.grid, session.game.board.cells
    if reply.target:
        return coach_marks(grid, reply.target, list(reply.cited))
    turn = reply.turn
    if not (colour and turn):
        return Marks(focus=session.focus)
    acted = {grid.index(event.cell) for event in turn.events[-_MOST_ACTED:]}
    if turn.draws.target:
        acted.add(grid.index(turn.draws.target))
    difference = bytearray(len(cells))
    apply_patches(difference, turn.patches)
    return Marks(
        {},
        lambda index: _ACTED if index in acted else _CHANGED if difference[index] else "",
        session.focus,
    )


def with_cursor(marks: Marks, grid: Grid, cursor: Cell) -> Marks:
    at = grid.index(cursor)

    def style(index: int) -> str:
        return (
            _ACTED
            if index == at
            else _CHANGED
            if marks.style(index) == _ACTED
            else marks.style(index)
        )

    return Marks({**marks.prefixes, at: ">"}, style, cursor)
