"""A review's moments: each a patch of the board, with its words beside it."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

from sweeper.ui.output import Look
from sweeper.ui.render import pictures, tiles
from sweeper.ui.render.highlights import coach_lights
from sweeper.ui.render.text import Line, paragraph, width
from sweeper.ui.render.window import Window

if TYPE_CHECKING:
    from sweeper.training.game_review import Moment

_ROWS, _COLS = 5, 9
_NARROWEST_TEXT = 24


def _span(wanted: list[int], must: int, size: int, total: int) -> range:
    """``size`` rows or columns: round those ``wanted`` if it can be, and always with ``must``."""
    first = (min(wanted) + max(wanted) + 1) // 2 - size // 2
    first = max(0, min(min(max(first, must - size + 1), must), total - size))
    return range(first, min(first + size, total))


def draw_moment(moment: Moment, look: Look, columns: int) -> list[Line]:
    grid, lit = moment.position.grid, moment.spotlight
    assert lit.played
    # The proof is the lesson, so the dig is left out of the patch if it was far from that.
    centre = lit.target if lit.target and lit.numbers else lit.played
    near = [
        (row, col)
        for row, col in lit.cells()
        if abs(row - centre[0]) < _ROWS and abs(col - centre[1]) < _COLS
    ]
    window = Window.whole(grid, columns)._replace(
        rows=_span([row for row, _ in near], centre[0], _ROWS, grid.height),
        cols=_span([col for _, col in near], centre[1], _COLS, grid.width),
        step=3,
        both_sides=False,
    )
    lights = coach_lights(lit)
    picture = pictures.player_picture(moment.position.cells, look)
    patch = tiles.draw(grid, picture, window, lights, look)
    room = columns - window.width - 2
    beside = room >= _NARROWEST_TEXT
    text = paragraph(moment.heading, room if beside else columns, look.style("key"))
    text += paragraph(" ".join(moment.sentences), room if beside else columns)
    in_sight = (
        light
        for cell, light in lights.cells.items()
        if cell[0] in window.rows and cell[1] in window.cols
    )
    text += tiles.key_to_lights(in_sight, look, room if beside else columns)
    if not beside:
        return patch + text
    nothing: Line = []
    return [
        [*left, ("", " " * (window.width + 2 - width(left))), *right]
        for left, right in zip_longest(patch, [nothing, *text], fillvalue=nothing)
    ]
