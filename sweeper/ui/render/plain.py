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
    tile_set, lights = (
        tiling.tile_set,
        lights_on(picture) if picture.spotlight or look.colours else {},
    )

    digits = len(str(grid.width))
    names = [str(col).rjust(digits) for col in range(1, grid.width + 1)]
    # Numbers too long for their cells are stacked, a digit to a line.
    for labels in [names] if digits < step else zip(*names, strict=True):
        text = "".join([label.rjust(step) for label in labels]).rstrip()
        yield " " * margin + gap + styled(label_style, text)

    @cache
    def coloured(roles: tuple[str, str], cell: str) -> str:
        return " " * (step - len(cell.strip())) + styled(
            " ".join(map(look.style, roles)), cell.strip()
        )

    for row in range(grid.height):
        start = grid.index((row, 0))
        codes, line = tiling.codes(start, start + grid.width), bytearray(b" " * (step * grid.width))
        line[step - 2 :: step], line[step - 1 :: step] = map(codes.translate, tile_set.translations)
        lit = {col: role for (lit_row, col), role in lights.items() if lit_row == row}
        for col, role in lit.items():
            if mark_of(role) and line[at := step * col + step - 2] == ord(" "):
                line[at] = ord(mark_of(role))
        text = line.decode()
        if look.colours:
            text = "".join(
                coloured(
                    (tile_set.tiles[code].role, lit.get(col, "")),
                    text[step * col : step * (col + 1)],
                )
                for col, code in enumerate(codes)
            )
        yield styled(label_style, f"{row + 1:{margin}}") + gap + text
    items = (f"{tile_set.text(tile).strip()} {meaning}" for tile, meaning in tiling.legend)
    yield from printed(packed(([("", item)] for item in items), WIDTH, ("", " | ")))
