"""Drawing a picture as tiles, with its labels and lights, through a viewport."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, zip_longest

from sweeper.engine.cells.bitboard import Cells
from sweeper.engine.cells.grid import Cell
from sweeper.engine.mouse import CELL_SIZE
from sweeper.session.arguments import Aim
from sweeper.session.reply import Chances, Picture, Pointer
from sweeper.themes import Look
from sweeper.ui.render import honeycomb
from sweeper.ui.render.cell_painters import painter_for
from sweeper.ui.render.lights import key_to_lights, lights_on, round_about, under_pointer
from sweeper.ui.render.pictures import TileSet, Tiling, tiling_of
from sweeper.ui.render.text import Line
from sweeper.ui.render.viewport import Viewport

_NO_LIGHTS: dict[int, str] = {}


class BoardPainter:
    def __init__(self, look: Look) -> None:
        self._look = look
        #: The odds of a large board take a while to tile, so the last tiling is kept.
        self._last_odds: tuple[Chances, bool, Tiling] | None = None
        self._rows: _Rows | None = None

    def draw(
        self,
        picture: Picture,
        viewport: Viewport,
        aim: Aim | None = None,
        pointer: Pointer | None = None,
        focus: Cell | None = None,
    ) -> list[Line]:
        """The row and the column of the ``aim`` are lit from end to end, unless its neighbours are.

        With no aim and no pointer, the cell in hand is the ``focus``.

        A row that has not changed gives the very same lines as before, so do not alter them.
        """
        grid = picture.grid
        tiling, lights = self._tiling(picture, viewport), lights_on(picture)
        lit_row, lit_col = (aim.row, aim.col) if aim else (None, None)
        near = round_about(picture, aim.cell if aim else pointer.cell if pointer else focus)
        if pointer:  # It does not hide what the coach has lit.
            pointed = under_pointer(picture, pointer)
            lights = (
                pointed | lights if picture.spotlight and not pointer.held else lights | pointed
            )
        if aim:
            lights |= dict.fromkeys(filter(None, [*aim.earlier, aim.cell]), "aim")
        lights_by_row: dict[int, dict[int, str]] = {}
        for (row, col), light in (near | lights).items():
            lights_by_row.setdefault(row, {})[col] = light
        rows, setting = self._rows, (viewport, tiling.tile_set, lit_col, not near)
        if not rows or rows.setting != setting:
            rows = self._rows = _Rows(self._look, *setting)
        lines = rows.labels[:]
        left, over = viewport.cols.start % grid.width, 0
        if (end := left + len(viewport.cols)) > grid.width:  # A wrapped board comes round again.
            end, over = grid.width, end - grid.width
        for row in viewport.row_numbers:
            start = grid.index((row, 0))
            codes = tiling.codes(start + left, start + end)
            codes = codes + tiling.codes(start, start + over) if over else codes
            lines += rows.lines_of(row, codes, row == lit_row, lights_by_row.get(row, _NO_LIGHTS))
        return rows.with_zigzags(lines) if viewport.is_outlined else lines

    def legend(self, picture: Picture, viewport: Viewport, columns: int) -> list[Line]:
        """What its tiles mean, and the coach's lights."""
        tiling = self._tiling(picture, viewport)
        small = viewport._replace(step=min(viewport.step, 3), cell_lines=1)
        painter = painter_for(viewport if viewport.indent else small, self._look, tiling.tile_set)
        lights = lights_on(picture) if picture.spotlight else {}
        return painter.legend(tiling.legend, columns) + key_to_lights(lights, self._look, columns)

    def _tiling(self, picture: Picture, viewport: Viewport) -> Tiling:
        is_narrow, last = viewport.step == 2, self._last_odds
        if last and last[0] is picture.odds and last[1] == is_narrow:
            return last[2]
        tiling = tiling_of(picture, self._look, is_narrow=is_narrow)
        self._last_odds = (picture.odds, is_narrow, tiling) if picture.odds else None
        return tiling


class _Rows:
    """The rows of one viewport. Each is drawn again only when it changes, as few do at a click."""

    def __init__(
        self,
        look: Look,
        viewport: Viewport,
        tile_set: TileSet,
        lit_col: int | None,
        has_lines: bool,
    ) -> None:
        """If it ``has_lines``, a lit row or column is lit in its cells as well as in its label."""
        self.setting = viewport, tile_set, lit_col, has_lines
        self.labels = list(_column_labels(viewport, lit_col, look))
        self._look, self._viewport, self._cols = look, viewport, viewport.col_numbers
        self._tiles, self._has_lines = tile_set.tiles, has_lines
        self._lit_col = lit_col if has_lines else None
        self._painter = painter = painter_for(viewport, look, tile_set)
        self._cell = cache(lambda code, *how: painter.cell(tile_set.tiles[code], *how))
        self._drawn: dict[int, tuple[object, list[Line]]] = {}
        self._hexagons: dict[int | None, honeycomb.Row] = {}
        self._zigzags: dict[int | None, Line] = {}  # By the row above.

    def lines_of(self, row: int, codes: Cells, is_lit: bool, lights: dict[int, str]) -> list[Line]:
        state, lines = self._drawn.get(row, (None, []))
        if state == (codes, is_lit, lights):
            return lines
        viewport, style = self._viewport, _label_style(row, row if is_lit else None, self._look)
        in_line, shade = is_lit and self._has_lines, self._painter.shade
        cells = [
            self._cell(code, shade(row, col), in_line or col == self._lit_col, lights.get(col))
            for col, code in zip(self._cols, codes, strict=True)
        ]
        indent = viewport.indent if viewport.grid.topology.is_indented(row) else 0
        lines, room, levels = [], viewport.margin - 1, len(cells[0])
        for level in range(levels):
            name = str(row + 1) if level == self._painter.face_level else ""
            y = CELL_SIZE * row + CELL_SIZE * (2 * level + 1) // (2 * levels)
            line: Line = [(style, f"{name:>{room}} "), ("", " " * indent)]
            line.append(("", "", (y, self._cols, viewport.step)))
            if viewport.is_outlined:
                are_raised = [self._tiles[code].raised for code in codes]
                hexagons = honeycomb.Row(
                    indent, [one for (one,) in cells], are_raised, y, self._cols
                )
                self._hexagons[row], self._zigzags = hexagons, {}
                line += honeycomb.walled(hexagons, self._look)
            else:
                for parts in cells:
                    line += parts[level]
            if viewport.indent:
                line.append(("", " " * (viewport.indent - indent)))
            lines.append([*line, (style, f" {name:<{room}}")] if viewport.both_sides else line)
        self._drawn[row] = (codes, is_lit, lights), lines
        return lines

    def with_zigzags(self, lines: list[Line]) -> list[Line]:
        """The ``lines`` are the labels, and then one for each row."""
        viewport, found = self._viewport, self.labels[:]
        rows = pairwise([None, *viewport.row_numbers, None])
        for (above, below), line in zip_longest(rows, lines[len(found) :]):
            if above not in self._zigzags:
                zigzag = honeycomb.between(
                    self._hexagons.get(above), self._hexagons.get(below), self._look
                )
                rest = viewport.width - viewport.margin - len(zigzag)
                self._zigzags[above] = [("", " " * viewport.margin), *zigzag, ("", " " * rest)]
            if viewport.has_rim or None not in (above, below):
                found.append(self._zigzags[above])
            if line:
                found.append(line)
        return found


def _label_style(number: int, lit: int | None, look: Look) -> str:
    if number == lit:
        return look.style("aim")
    return look.style("label" if (number + 1) % 5 else "label-fifth")


def _column_labels(viewport: Viewport, lit: int | None, look: Look) -> Iterator[Line]:
    grid, depth, step = viewport.grid, viewport.label_lines, viewport.step
    is_whole = (len(viewport.rows), len(viewport.cols)) == (grid.height, grid.width)
    for level in range(depth):
        corner = "" if is_whole or level < depth - 1 else look.glyphs.more
        line: Line = [(look.style("label"), f"{corner:>{viewport.margin - 1}} ")]
        for col in viewport.col_numbers:
            name = str(col + 1) if depth == 1 else str(col + 1).rjust(depth)[level]
            line.append((_label_style(col, lit, look), name.rjust(step // 2 + 1).ljust(step)))
        yield line
