"""Drawing a picture as tiles, with its labels and lights, through a viewport."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Cells
from sweeper.engine.cells.grid import Grid
from sweeper.engine.mouse import CELL_SIZE
from sweeper.session.arguments import Aim
from sweeper.session.reply import Chances, Picture, Pointer
from sweeper.themes import Look
from sweeper.ui.render.lights import key_to_lights, lights_on, mark_of, under_pointer
from sweeper.ui.render.pictures import Tile, TileSet, Tiling, tiling_of
from sweeper.ui.render.text import Line, packed

_NO_LIGHTS: dict[int, str] = {}
_WIDE = 16  # A board wider than this has row labels on both sides, if there is room.


class Viewport(NamedTuple):
    """The part of a board that is drawn, and the size of its cells."""

    rows: range
    cols: range
    margin: int  # Characters for a row's label and the space after it.
    step: int  # Characters for a cell.
    cell_lines: int = 1
    both_sides: bool = False

    @classmethod
    def whole(cls, grid: Grid, columns: int) -> Viewport:
        """All of the board, in cells of three characters if those fit ``columns``, or else two."""
        margin = max(3, len(str(grid.height))) + 1
        step = 3 if margin + 3 * grid.width <= columns else 2
        both_sides = grid.width > _WIDE and 2 * margin + step * grid.width <= columns
        return cls(range(grid.height), range(grid.width), margin, step, both_sides=both_sides)

    @property
    def label_lines(self) -> int:
        """Column numbers that are too long for their cells are stacked, a digit to a line."""
        digits = len(str(self.cols.stop))
        return 1 if digits < self.step else digits

    @property
    def width(self) -> int:
        return self.margin * (2 if self.both_sides else 1) + self.step * len(self.cols)

    @property
    def height(self) -> int:
        return self.label_lines + self.cell_lines * len(self.rows)

    def refitted(
        self, grid: Grid, columns: int, lines: int, focus: Aim | None, centre: bool = False
    ) -> Viewport:
        """As much of the board as fits. It stays where this one is, if the focus is in sight."""
        whole, width = Viewport.whole(grid, columns), grid.width
        if whole.width > columns:
            whole = whole._replace(both_sides=columns >= 60)
            width = (columns - whole.width) // whole.step + grid.width
        height = min(max(lines - whole.label_lines, 1), grid.height)
        row, col = (focus.row, focus.col) if focus else (None, None)
        return whole._replace(
            rows=_slide(self.rows.start, height, grid.height, row, centre),
            cols=_slide(self.cols.start, max(width, 1), grid.width, col, centre),
        )


def _slide(first: int, size: int, total: int, focus: int | None, centre: bool) -> range:
    """Stay put while the focus and its neighbours are in sight."""
    if focus is not None and (centre or not first < focus < first + size - 1):
        first = focus - size // 2
    first = max(0, min(first, total - size))
    return range(first, first + size)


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
    ) -> list[Line]:
        """The row and the column of the ``aim`` are lit from end to end.

        A row that has not changed gives the very same lines as before, so do not alter them.
        """
        grid, cols = picture.grid, viewport.cols
        tiling, lights = self._tiling(picture, viewport), lights_on(picture)
        lit_row, lit_col = (aim.row, aim.col) if aim else (None, None)
        if pointer:  # It does not hide what the coach has lit.
            pointed = under_pointer(picture, pointer)
            lights = (
                pointed | lights if picture.spotlight and not pointer.held else lights | pointed
            )
        if aim:
            lights |= dict.fromkeys(filter(None, [*aim.earlier, aim.cell]), "aim")
        lights_by_row: dict[int, dict[int, str]] = {}
        for (row, col), light in lights.items():
            lights_by_row.setdefault(row, {})[col] = light
        rows = self._rows
        if not rows or rows.setting != (grid, viewport, tiling.tile_set, lit_col):
            rows = self._rows = _Rows(self._look, grid, viewport, tiling.tile_set, lit_col)
        lines = rows.labels[:]
        for row in viewport.rows:
            start = grid.index((row, cols.start))
            codes = tiling.codes(start, start + len(cols))
            lines += rows.lines_of(row, codes, row == lit_row, lights_by_row.get(row, _NO_LIGHTS))
        return lines

    def legend(self, picture: Picture, viewport: Viewport, columns: int) -> list[Line]:
        """What its tiles mean, and the coach's lights."""
        tiling = self._tiling(picture, viewport)
        painter = CellPainter(self._look, min(viewport.step, 3), 1, tiling.tile_set.needs_edges)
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
        self, look: Look, grid: Grid, viewport: Viewport, tile_set: TileSet, lit_col: int | None
    ) -> None:
        self.setting = grid, viewport, tile_set, lit_col
        self.labels = list(_column_labels(grid, viewport, lit_col, look))
        self._look, self._viewport, self._lit_col = look, viewport, lit_col
        painter = CellPainter(look, viewport.step, viewport.cell_lines, tile_set.needs_edges)
        self._face_level = painter.face_level
        self._cell = cache(lambda code, *how: painter.cell(tile_set.tiles[code], *how))
        self._drawn: dict[int, tuple[object, list[Line]]] = {}

    def lines_of(self, row: int, codes: Cells, is_lit: bool, lights: dict[int, str]) -> list[Line]:
        state, lines = self._drawn.get(row, (None, []))
        if state == (codes, is_lit, lights):
            return lines
        viewport, style = self._viewport, _label_style(row, row if is_lit else None, self._look)
        cells = [
            self._cell(code, (row + col) % 2 == 1, is_lit or col == self._lit_col, lights.get(col))
            for col, code in zip(viewport.cols, codes, strict=True)
        ]
        lines, room = [], viewport.margin - 1
        for level in range(viewport.cell_lines):
            name = str(row + 1) if level == self._face_level else ""
            y = CELL_SIZE * row + CELL_SIZE * (2 * level + 1) // (2 * viewport.cell_lines)
            line: Line = [(style, f"{name:>{room}} "), ("", "", (y, viewport.cols, viewport.step))]
            for parts in cells:
                line += parts[level]
            lines.append([*line, (style, f" {name:<{room}}")] if viewport.both_sides else line)
        self._drawn[row] = (codes, is_lit, lights), lines
        return lines


class CellPainter:
    """It draws single cells of one size."""

    def __init__(self, look: Look, step: int, lines: int = 1, needs_edges: bool = False) -> None:
        self._look, self._step, self._lines = look, step, lines
        self.face_level = (lines - 1) // 2  # Which of a cell's lines has its face.
        # With grounds and thin lines, edges part the tiles. Otherwise they would only be clutter.
        self._has_edges = needs_edges or bool(look.colours and look.glyphs.faces)

    def cell(
        self, tile: Tile, is_odd: bool = False, in_line: bool = False, light: str | None = None
    ) -> list[Line]:
        look, step, glyphs = self._look, self._step, self._look.glyphs
        if light == "pressed":
            tile = Tile(" ", "")
        roles = ["open", "line-open"]
        if tile.raised:
            roles = ["hidden-odd" if is_odd else "hidden", "line-hidden"]
        roles = [*(roles if in_line else roles[:1]), tile.role, light or ""]
        style = edge_style = " ".join(map(look.style, roles))
        left, face, right = " ", tile.face, " "
        before = (tile.before or "").strip() or mark_of(light)
        if tile.raised and self._has_edges and tile.before is None:
            left, right = (glyphs.edge, "") if step == 2 else glyphs.sides
            if tile.role != "#":
                edge_style += f" {look.style('edge')}"
            elif step == 2 and not before:
                face = glyphs.empty_face
        if step <= 3:
            spans: Line = [(style, before) if before else (edge_style, left), (style, face)]
            return [[*spans, (edge_style, right)] if step == 3 else spans]
        # A large cell. An underline is its lower edge, so only its last line has that.
        inside = f"{before}{face}".rjust(step // 2)
        if before.isdigit():
            inside = f"{int(before + face):2}%".center(step - 2)
        lines: list[Line] = []
        for level in range(self._lines):
            lower = "" if level == self._lines - 1 else " nounderline"
            text = (inside if level == self.face_level else "").ljust(step - 2)
            line: Line = [(edge_style + lower, left), (style + lower, text)]
            lines.append(line if len(text) > step - 2 else [*line, (edge_style + lower, right)])
        return lines

    def legend(self, entries: Sequence[tuple[Tile, str]], columns: int) -> list[Line]:
        """Sample tiles, each followed by its meaning."""
        dim = self._look.style("dim")
        samples: list[Line] = [[*self.cell(tile)[0], (dim, f" {words}")] for tile, words in entries]
        return min((packed(samples, columns, ("", gap)) for gap in ("  ", " ")), key=len)

    def row(self, tiles: Iterable[Tile], row: int) -> list[Line]:
        """Tiles with no labels or lights."""
        cells = [self.cell(tile, col % 2 == 1) for col, tile in enumerate(tiles, row)]
        return [[span for cell in cells for span in cell[level]] for level in range(self._lines)]


def _label_style(number: int, lit: int | None, look: Look) -> str:
    if number == lit:
        return look.style("aim")
    return look.style("label" if (number + 1) % 5 else "label-fifth")


def _column_labels(grid: Grid, viewport: Viewport, lit: int | None, look: Look) -> Iterator[Line]:
    depth, step = viewport.label_lines, viewport.step
    is_whole = (len(viewport.rows), len(viewport.cols)) == (grid.height, grid.width)
    for level in range(depth):
        corner = "" if is_whole or level < depth - 1 else look.glyphs.more
        line: Line = [(look.style("label"), f"{corner:>{viewport.margin - 1}} ")]
        for col in viewport.cols:
            name = str(col + 1) if depth == 1 else str(col + 1).rjust(depth)[level]
            line.append((_label_style(col, lit, look), name.rjust(step // 2 + 1).ljust(step)))
        yield line
