"""What ``sweeper analyse`` prints for a board or a position."""

from __future__ import annotations

from typing import Any

from sweeper.engine.grid import Cell, label
from sweeper.engine.layout import Layout
from sweeper.engine.regions import count_regions
from sweeper.engine.view import View
from sweeper.generate.check import needs_guess
from sweeper.solver.coach import ESTIMATE_NOTE, hint
from sweeper.solver.estimate import analyse
from sweeper.text import plural
from sweeper.ui import pictures
from sweeper.ui.drawing import WIDTH, Marks, Window, draw, packed, wrapped
from sweeper.ui.jsonl import hint_object
from sweeper.ui.scene import coach_marks

_LOGIC = {
    False: "Logic alone clears it from its start, {}.",
    True: "From its start, {}, logic alone does not clear it: it needs a guess.",
    None: "From its start, {}, it grows too complex to tell whether it needs a guess.",
}


def board_object(layout: Layout) -> dict[str, Any]:
    grid, work = layout.grid, layout.work
    return {
        "width": grid.width,
        "height": grid.height,
        "bombs": layout.bombs,
        "layout": layout.rows(),
        "bbbv": work.digs,
        "openings": work.openings,
        "islands": count_regions(grid, work.lone_numbers),
    }


def board_lines(layout: Layout, start: Cell | None, colour: bool) -> list[str]:
    grid, facts = layout.grid, board_object(layout)
    logic = "It has no start cell, so logic alone cannot clear it: the first dig is a guess."
    if start:
        logic = _LOGIC[needs_guess(layout, start)].format(label(start))
    return [
        *draw(grid, pictures.player_view(layout.truth), Window.whole(grid), Marks(), colour),
        f"{grid}, {plural(layout.bombs, 'bomb')}. 3BV {facts['bbbv']}, "
        f"{plural(facts['openings'], 'opening')}, {plural(facts['islands'], 'island')}.",
        logic,
    ]


def position_object(view: View) -> dict[str, Any]:
    analysis = analyse(view)
    return {
        "width": view.width,
        "height": view.height,
        "bombs": view.bombs,
        "board": view.rows,
        "probabilities": pictures.odds_rows(view.rows, analysis.rows()),
        "hint": hint_object(hint(view)),
        "exact": analysis.exact,
    }


def position_lines(view: View, colour: bool) -> list[str]:
    grid, analysis, found = view._grid, analyse(view), hint(view)
    picture = pictures.odds(
        grid, view._cells, analysis.rows(), tight=Window.whole(grid).tight, colour=colour
    )
    marks = coach_marks(grid, found.move.cell if found.move else None, list(found._cited))
    advice = f"Hint: {found.move}. {found.explanation}" if found.move else found.explanation
    return [
        *draw(grid, picture, Window.whole(grid), marks, colour),
        *packed(picture.legend, WIDTH),
        f"{grid}, {plural(view.bombs, 'bomb')}.{'' if analysis.exact else ' ' + ESTIMATE_NOTE}",
        *wrapped(advice, WIDTH - 1),
    ]
