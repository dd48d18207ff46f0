"""The plain ASCII board that scripts get, drawn a row of bytes at a time since it may be huge.

A cell is two characters, a prefix and a face, so that no picture needs colour to be read.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from sweeper.session.reply import Picture
from sweeper.themes import Look
from sweeper.ui.render.lights import lights_on, mark_of
from sweeper.ui.render.pictures import tiling_of
from sweeper.ui.render.text import WIDTH, packed, printed, styled


def draw_plain(picture: Picture, look: Look) -> Iterator[str]:
    """The labels, the rows and the legend."""
    grid, label_style = picture.grid, look.style("label")
    margin = max(3, len(str(grid.height)))
    step, gap = (3, "") if margin + 3 * grid.width <= WIDTH else (2, " ")
    tiling = tiling_of(picture, look, is_narrow=step == 2)
    tile_set = tiling.tile_set
    lights = lights_on(picture) if picture.spotlight or look.colours else {}

    digits = len(str(grid.width))
    names = [str(col).rjust(digits) for col in range(1, grid.width + 1)]
    # Numbers too long for their cells are stacked, a digit to a line.
    for labels in [names] if digits < step else zip(*names, strict=True):
        text = "".join([label.rjust(step) for label in labels]).rstrip()
        yield " " * margin + gap + styled(label_style, text)

    @cache
    def drawn(code: int, light: str = "") -> str:
        tile = tile_set.tiles[code]
        text = tile_set.text(tile)
        text = (text[0].strip() or mark_of(light)) + text[1]
        style = " ".join(map(look.style, (tile.role, light)))
        return " " * (step - len(text)) + styled(style, text)

    for row in range(grid.height):
        start = grid.index((row, 0))
        codes = tiling.codes(start, start + grid.width)
        lit = {col: role for (lit_row, col), role in lights.items() if lit_row == row}
        if lit or look.colours:
            cells = list(map(drawn, codes))
            for col, role in lit.items():
                cells[col] = drawn(codes[col], role)
            text = "".join(cells)
        else:
            line = bytearray(b" " * (step * grid.width))
            befores, faces = map(codes.translate, tile_set.translations)
            line[step - 2 :: step], line[step - 1 :: step] = befores, faces
            text = line.decode()
        yield styled(label_style, f"{row + 1:{margin}}") + gap + text
    items = (f"{tile_set.text(tile).strip()} {meaning}" for tile, meaning in tiling.legend)
    yield from printed(packed(([("", item)] for item in items), WIDTH, ("", " | ")))
