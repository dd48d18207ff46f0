"""Drawing a picture as tiles, with its labels and lights, through a viewport."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, zip_longest

from sweeper.engine.cells.bitboard import Cells
from sweeper.engine.cells.grid import Cell
from sweeper.engine.mouse import CELL_SIZE
from sweeper.session.arguments import Aim
from sweeper.session.reply import Chances, Picture, Pointer
from sweeper.themes import PLAIN, Look
from sweeper.ui.render import honeycomb
from sweeper.ui.render.lights import key_to_lights, lights_on, mark_of, round_about, under_pointer
from sweeper.ui.render.pictures import Tile, TileSet, Tiling, tiling_of
from sweeper.ui.render.text import Line, packed
from sweeper.ui.render.viewport import Viewport

_NO_LIGHTS: dict[int, str] = {}
_HEXAGON_SHADES = "hidden", "hidden-darker", "hidden-lighter"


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
        in_hand = aim.cell if aim else pointer.cell if pointer else focus
        near = round_about(picture, in_hand)
        if near and in_hand and not (aim or pointer):
            near[in_hand] = "last"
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
        painter = _painter_for(viewport if viewport.indent else small, self._look, tiling.tile_set)
        lights = lights_on(picture) if picture.spotlight else {}
        return painter.legend(tiling.legend, columns) + key_to_lights(lights, self._look, columns)

    def _tiling(self, picture: Picture, viewport: Viewport) -> Tiling:
        is_narrow, last = viewport.step == 2, self._last_odds
        if last and last[0] is picture.odds and last[1] == is_narrow:
            return last[2]
        tiling = tiling_of(picture, self._look, is_narrow=is_narrow)
        self._last_odds = (picture.odds, is_narrow, tiling) if picture.odds else None
        return tiling


def _painter_for(viewport: Viewport, look: Look, tile_set: TileSet) -> CellPainter:
    if viewport.indent:
        return _HexagonPainter(look, 3 if viewport.is_outlined else 2, tile_set.needs_edges)
    return CellPainter(look, viewport.step, viewport.cell_lines, tile_set.needs_edges)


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
        self._painter = painter = _painter_for(viewport, look, tile_set)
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


class CellPainter:
    """It draws single cells of one size."""

    def __init__(self, look: Look, step: int, lines: int = 1, needs_edges: bool = False) -> None:
        self._look, self._step, self._lines = look, step, lines
        self.face_level = (lines - 1) // 2  # Which of a cell's lines has its face.
        # With grounds and thin lines, edges part the tiles. Otherwise they would only be clutter.
        self._has_edges = needs_edges or bool(look.colours and look.glyphs.faces)

    def shade(self, row: int, col: int) -> str:
        """The ground of a hidden cell there. Cells side by side have different ones."""
        return "hidden-odd" if (row + col) % 2 else "hidden"

    def cell(
        self, tile: Tile, shade: str = "hidden", in_line: bool = False, light: str | None = None
    ) -> list[Line]:
        look, step, glyphs = self._look, self._step, self._look.glyphs
        if light == "pressed":
            tile = Tile(" ", "")
        roles = ["open", "line-open"]
        if tile.raised:
            roles = [shade, "line-hidden"]
        roles = [*(roles if in_line else roles[:1]), tile.role, light or ""]
        if light == "near" and tile.role not in ("X", "?"):  # Their ink needs their own ground.
            roles.append("near-hidden" if tile.raised else "near-open")
        style = edge_style = " ".join(map(look.style, roles))
        left, face, right = " ", tile.face, " "
        before = (tile.before or "").strip() or self._mark(light)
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

    def _mark(self, light: str | None) -> str:
        """Neighbours are lit so often that a mark on each would be clutter."""
        return "" if light == "near" and self._look.colours else mark_of(light)

    def legend(self, entries: Sequence[tuple[Tile, str]], columns: int) -> list[Line]:
        """Sample tiles, each followed by its meaning."""
        dim = self._look.style("dim")
        samples: list[Line] = [[*self.cell(tile)[0], (dim, f" {words}")] for tile, words in entries]
        return min((packed(samples, columns, ("", gap)) for gap in ("  ", " ")), key=len)

    def row(self, tiles: Iterable[Tile], row: int) -> list[Line]:
        """Tiles with no labels or lights."""
        cells = [self.cell(tile, self.shade(row, col)) for col, tile in enumerate(tiles)]
        return [[span for cell in cells for span in cell[level]] for level in range(self._lines)]


class _HexagonPainter(CellPainter):
    """A hexagon is drawn inside an outline, or where there is no room for that, is the outline."""

    def __init__(self, look: Look, step: int, needs_edges: bool) -> None:
        super().__init__(look, step, 1, needs_edges)
        self._needs_edges, self._has_edges = needs_edges, needs_edges and step == 2

    def shade(self, row: int, col: int) -> str:
        """A honeycomb takes three, unless it has outlines to part its cells."""
        return _HEXAGON_SHADES[(col + 2 * (row % 2)) % 3] if self._step == 2 else "hidden"

    def cell(
        self, tile: Tile, shade: str = "hidden", in_line: bool = False, light: str | None = None
    ) -> list[Line]:
        if tile.role == "#":
            tile = tile._replace(role="hexagon")
        is_bare = tile.raised and tile.before is None and not self._mark(light)
        if is_bare and self._step == 2 and tile.role == "hexagon":
            left, right = self._look.glyphs.hexagon
            tile = tile._replace(face=right, before=left)
        elif is_bare and self._step == 3 and self._needs_edges:  # An edge would double its wall.
            tile = tile._replace(before=PLAIN.glyphs.edge)
        return super().cell(tile, shade, in_line, light)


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
