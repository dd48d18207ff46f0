"""A review's moments: the patches of the board that each speaks of, with its words beside them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweeper.engine.cells.grid import Cell
from sweeper.session.reply import Picture
from sweeper.themes import Look
from sweeper.ui.render.lights import key_to_lights, lights_on
from sweeper.ui.render.text import Line, paragraph, side_by_side, widest
from sweeper.ui.render.tiles import BoardPainter
from sweeper.ui.render.viewport import Viewport

if TYPE_CHECKING:
    from sweeper.training.game_review import Moment

_ROWS, _COLS = 5, 9  # Three such patches and a summary fit a screen.
_MOST_ROWS, _MOST_COLS = 16, 24  # A patch grows so far to hold a long proof.
_SOME_COLS, _FEW_COLS = 5, 3  # For two patches: one round the proof, and one round a far cell.
_STEP = 3
_GAP = 2
_NARROWEST_TEXT = 24


def draw_moment(moment: Moment, look: Look, columns: int) -> list[Line]:
    picture = Picture(moment.position.grid, moment.position.cells, spotlight=moment.spotlight)
    viewports = viewports_of(moment, columns)
    drawing: list[Line] = []
    for viewport in viewports:
        patch = BoardPainter(look).draw(picture, viewport)
        fits_beside = drawing and widest(drawing) + _GAP + viewport.width <= columns
        drawing = side_by_side(drawing, patch) if fits_beside else drawing + patch
    room = columns - widest(drawing) - _GAP
    is_beside = room >= _NARROWEST_TEXT
    room = room if is_beside else columns
    in_sight = {
        cell: role
        for cell, role in lights_on(picture).items()
        if any(viewport.holds(cell) for viewport in viewports)
    }
    text = paragraph(moment.heading, room, look.style("key"))
    text += paragraph(" ".join(moment.sentences), room)
    text += key_to_lights(in_sight, look, room)
    return side_by_side(drawing, [[], *text]) if is_beside else drawing + text


def viewports_of(moment: Moment, columns: int) -> list[Viewport]:
    """One round the proof, and a small one for any named cell that is too far from it."""
    grid, lit = moment.position.grid, moment.spotlight
    step = 2 if grid.topology.kind.is_staggered else _STEP
    whole = Viewport.whole(grid, columns)._replace(step=step, both_sides=False)
    most_cols = max(1, min(_MOST_COLS, (columns - whole.margin - whole.indent) // step))

    def viewport_round(cells: Sequence[Cell], fewest_cols: int) -> Viewport:
        (top, left), wraps = cells[0], grid.topology.wrap
        ways = [grid.way(cells[0], cell) for cell in cells]
        rows, cols = [top + down for down, _ in ways], [left + right for _, right in ways]
        return whole._replace(
            rows=_span(rows, _ROWS, _MOST_ROWS, grid.height, wraps),
            cols=_span(cols, fewest_cols, most_cols, grid.width, wraps),
        )

    proof = [moment.focus, *lit.numbers, *lit.shared, *lit.bombs]
    named = [cell for cell in (lit.played, lit.target) if cell]
    alone, together = viewport_round(proof, _COLS), viewport_round([*proof, *named], _COLS)
    if len(together.rows) == len(alone.rows) and len(together.cols) <= len(alone.cols) + _FEW_COLS:
        viewports = [together]
    else:
        viewports = [viewport_round(proof, _SOME_COLS)]
    far = [cell for cell in named if not viewports[0].holds(cell)]
    return viewports + [viewport_round([cell], _FEW_COLS) for cell in far]


def _span(places: Sequence[int], fewest: int, most: int, total: int, wraps: bool) -> range:
    """The rows or columns that hold ``places``. If they are too far apart, it holds the first."""
    size = min(max(max(places) - min(places) + 1, fewest), most, total)
    start = (min(places) + max(places) + 1) // 2 - size // 2
    start = min(max(start, places[0] - size + 1), places[0])
    start = start % total if wraps else max(0, min(start, total - size))
    return range(start, start + size)
