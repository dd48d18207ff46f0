"""The plain ASCII board that scripts get, drawn a row of bytes at a time since it may be huge.

A cell is two characters, a prefix and a face, so that no picture needs colour to be read.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from sweeper.engine.cells.grid import Cell
from sweeper.session.reply import Picture
from sweeper.themes import Look
from sweeper.ui.render import honeycomb
from sweeper.ui.render.lights import lights_on, mark_of
from sweeper.ui.render.pictures import tiling_of
from sweeper.ui.render.text import WIDTH, packed, printed, styled


def draw_plain(picture: Picture, look: Look, corner: Cell = (0, 0)) -> Iterator[str]:
    """The labels, the rows and the legend. A wrapped board begins at ``corner``."""
    grid, label_style = picture.grid, look.style("label")
    margin = max(3, len(str(grid.height)))
    step, gap = (3, "") if margin + 3 * grid.width <= WIDTH else (2, " ")
    is_outlined, indents = False, [0] * grid.height
    if grid.topology.kind.is_staggered:
        is_outlined = margin + 2 + honeycomb.INDENT + honeycomb.STEP * grid.width <= WIDTH
        step, gap = (honeycomb.STEP, "") if is_outlined else (2, " ")
        indents = [step // 2 if grid.topology.is_indented(row) else 0 for row in range(grid.height)]
    top, left = grid.wrapped(corner) if grid.topology.wrap else (0, 0)
    rows = [*range(top, grid.height), *range(top)]
    tiling = tiling_of(picture, look, is_narrow=step == 2)
    tile_set = tiling.tile_set
    lights = lights_on(picture) if picture.spotlight or look.colours else {}
    lit_rows = {row for row, _ in lights}

    digits = len(str(grid.width))
    names = [str(col).rjust(digits) for col in range(1, grid.width + 1)]
    names = names[left:] + names[:left]
    # Numbers too long for their cells are stacked, a digit to a line.
    for labels in [names] if digits < step else zip(*names, strict=True):
        text = "".join([label.rjust(step) for label in labels]).rstrip()
        yield " " * margin + gap + styled(label_style, text)

    wall = " " + styled(label_style, honeycomb.WALL)  # With the last character of a cell.

    @cache
    def drawn(code: int, light: str = "") -> str:
        tile = tile_set.tiles[code]
        text = tile_set.text(tile)
        text = (text[0].strip() or mark_of(light)) + text[1]
        style = " ".join(map(look.style, (tile.role, light)))
        before = wall if is_outlined else ""
        return before + " " * ((2 if is_outlined else step) - len(text)) + styled(style, text)

    def zigzag(above: int | None, below: int | None) -> str:
        both = (None if row is None else indents[row] for row in (above, below))
        return " " * (margin + 1) + styled(label_style, honeycomb.zigzag(grid.width, *both))

    for above, row in zip([None, *rows], rows, strict=False):
        start = grid.index((row, 0))
        codes = tiling.codes(start, start + grid.width)
        if left:
            codes = codes[left:] + codes[:left]
        if row in lit_rows or look.colours or is_outlined:
            cells = list(map(drawn, codes))
            for (lit_row, col), role in lights.items():
                if lit_row == row:
                    cells[col - left] = drawn(codes[col - left], role)
            text = "".join(cells) + (wall if is_outlined else "")
        else:
            line = bytearray(b" " * (step * grid.width))
            befores, faces = map(codes.translate, tile_set.translations)
            line[step - 2 :: step], line[step - 1 :: step] = befores, faces
            text = line.decode()
        if is_outlined:
            yield zigzag(above, row)
        yield styled(label_style, f"{row + 1:{margin}}") + gap + " " * indents[row] + text
    if is_outlined:
        yield zigzag(rows[-1], None)
    items = (f"{tile_set.text(tile).strip()} {meaning}" for tile, meaning in tiling.legend)
    yield from printed(packed(([("", item)] for item in items), WIDTH, ("", " | ")))
