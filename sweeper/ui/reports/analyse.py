"""What ``sweeper analyse`` prints for a board or a position."""

from __future__ import annotations

from typing import Any

from sweeper.coach.advice import ESTIMATE_NOTE, next_move
from sweeper.engine.cells.grid import Cell, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.cells.regions import count_regions
from sweeper.engine.position import Position
from sweeper.generate.check import needs_guess
from sweeper.solver.estimate import analyse
from sweeper.text import plural
from sweeper.ui.frontends.jsonl import hint_object
from sweeper.ui.render.board import WIDTH, Marks, Window, draw, packed, wrapped
from sweeper.ui.render.cells import odds_picture, odds_rows, player_picture
from sweeper.ui.render.highlights import coach_marks

_LOGIC = {
    False: "Logic alone clears it from its start, {}.",
    True: "From its start, {}, logic alone does not clear it: it needs a guess.",
    None: "From its start, {}, it grows too complex to tell whether it needs a guess.",
}


def board_object(layout: Layout) -> dict[str, Any]:
    grid, bbbv = layout.grid, layout.bbbv
    return {
        "width": grid.width,
        "height": grid.height,
        "bombs": layout.bombs,
        "layout": layout.rows(),
        "bbbv": bbbv.digs,
        "openings": bbbv.openings,
        "islands": count_regions(grid, bbbv.lone_numbers),
    }


def board_lines(layout: Layout, start: Cell | None, colour: bool) -> list[str]:
    grid, facts = layout.grid, board_object(layout)
    logic = "It has no start cell, so logic alone cannot clear it: the first dig is a guess."
    if start:
        logic = _LOGIC[needs_guess(layout, start)].format(label(start))
    return [
        *draw(grid, player_picture(layout.truth), Window.whole(grid), Marks(), colour),
        f"{grid}, {plural(layout.bombs, 'bomb')}. 3BV {facts['bbbv']}, "
        f"{plural(facts['openings'], 'opening')}, {plural(facts['islands'], 'island')}.",
        logic,
    ]


def position_object(position: Position) -> dict[str, Any]:
    analysis = analyse(position)
    return {
        "width": position.width,
        "height": position.height,
        "bombs": position.bombs,
        "board": position.rows(),
        "probabilities": odds_rows(position.rows(), analysis.rows()),
        "hint": hint_object(next_move(position)),
        "exact": analysis.exact,
    }


def position_lines(position: Position, colour: bool) -> list[str]:
    grid, analysis, found = position.grid, analyse(position), next_move(position)
    picture = odds_picture(
        grid, position.cells, analysis.rows(), tight=Window.whole(grid).tight, colour=colour
    )
    marks = coach_marks(grid, found.move.cell if found.move else None, list(found.cited))
    advice = f"Hint: {found.move}. {found.explanation}" if found.move else found.explanation
    return [
        *draw(grid, picture, Window.whole(grid), marks, colour),
        *packed(picture.legend, WIDTH),
        f"{grid}, {plural(position.bombs, 'bomb')}.{'' if analysis.exact else ' ' + ESTIMATE_NOTE}",
        *wrapped(advice, WIDTH - 1),
    ]
