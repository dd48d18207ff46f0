"""A page of a drill or a lesson, as lines."""

from __future__ import annotations

from sweeper.engine.cells.bitboard import select
from sweeper.engine.cells.grid import KNOWN_BOMBS
from sweeper.engine.position import Position
from sweeper.session.arguments import Aim
from sweeper.training.page import Page
from sweeper.ui.output import Look
from sweeper.ui.render import hud, pictures, tiles
from sweeper.ui.render.highlights import coach_lights, with_aim
from sweeper.ui.render.text import Line, paragraph
from sweeper.ui.render.window import Window

OUTCOMES = {"right": "Right!", "wrong": "Not right."}

WIDEST_TEXT = 72


def bombs_left(position: Position) -> int:
    return position.bombs - select(position.cells, b"F" + KNOWN_BOMBS).count(1)


def draw_page(
    page: Page, look: Look, columns: int, aim: Aim | None = None, *, keyed: bool = True
) -> list[Line]:
    """The title, the board, a bar with the count of bombs and any outcome, and the words."""
    lines = paragraph(page.title, columns, look.style("key"))
    if position := page.position:
        lights, grid = coach_lights(page.spotlight), position.grid
        picture, window = pictures.player_picture(position.cells, look), Window.whole(grid, columns)
        lines += tiles.draw(grid, picture, window, with_aim(lights, aim) if aim else lights, look)
        lines += tiles.key_to_lights(lights.cells.values(), look, columns) if keyed else []
        bar = hud.chip(
            look, "chip", f"{look.glyphs.faces.get('F', '')} bombs left {bombs_left(position)}"
        )
        if page.outcome in OUTCOMES:
            role = "banner-won" if page.outcome == "right" else "banner-lost"
            bar += [("", " "), *hud.chip(look, role, OUTCOMES[page.outcome])]
        lines.append(bar)
    return lines + paragraph(" ".join(page.sentences), min(columns, WIDEST_TEXT))
