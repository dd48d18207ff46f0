"""Drawing one cell: a square of any size, or a hexagon."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sweeper.themes import PLAIN, Look
from sweeper.ui.render.lights import mark_of
from sweeper.ui.render.pictures import Tile, TileSet
from sweeper.ui.render.text import Line, packed
from sweeper.ui.render.viewport import Viewport

_HEXAGON_SHADES = "hidden", "hidden-darker", "hidden-lighter"


def painter_for(viewport: Viewport, look: Look, tile_set: TileSet) -> CellPainter:
    if viewport.indent:
        return _HexagonPainter(look, 3 if viewport.is_outlined else 2, tile_set.needs_edges)
    return CellPainter(look, viewport.step, viewport.cell_lines, tile_set.needs_edges)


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
        is_bare = tile.raised and tile.role != "won" and not (tile.before or self._mark(light))
        if is_bare and self._step == 2 and tile.role == "hexagon":
            left, right = self._look.glyphs.hexagon
            tile = tile._replace(face=right, before=left)
        elif is_bare and self._step == 3 and self._needs_edges:  # An edge would double its wall.
            tile = tile._replace(before=PLAIN.glyphs.edge)
        return super().cell(tile, shade, in_line, light)
