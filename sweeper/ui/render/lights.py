"""Which cells of a picture stand out."""

from __future__ import annotations

from sweeper.engine.cells.grid import DIGGABLE, OPEN, Cell
from sweeper.engine.topology import SQUARE
from sweeper.session.reply import Picture, Pointer
from sweeper.themes import MARKS, Look
from sweeper.ui.render.text import Line, packed

#: Each lit cell's role in the palette. Most roles also have a mark, which shows without colour.
Lights = dict[Cell, str]

_MOST_ACTED = 8


def lights_on(picture: Picture) -> Lights:
    """The cells that the coach speaks of, or a start that waits, or else those just dug."""
    if lit := picture.spotlight:
        target = {None: "aim", True: "bomb", False: "safe"}[lit.is_bomb]
        by_role = {
            "cited": lit.numbers,
            "shared": lit.shared,
            "found": lit.bombs,
            "cleared": lit.safe,
            "if-bomb": lit.supposed_bombs,
            "if-safe": lit.supposed_safe,
            "played": [lit.played],
            target: [lit.target],
        }
        return {cell: role for role, cells in by_role.items() for cell in cells if cell}
    if picture.marks:
        return dict(picture.marks)
    if picture.start:
        return {picture.start: "safe"}
    if not picture.turn or (picture.truth and not picture.caption):
        return {}
    events = picture.turn.events[-_MOST_ACTED:]
    lights = {event.cell: "last" for event in events if event.kind in ("dug", "swept")}
    if picked := picture.turn.draws.target:
        lights[picked] = "aim"
    return lights


def under_pointer(picture: Picture, pointer: Pointer) -> Lights:
    """Its cell is lit. While a button is held, the cells that its release would dig are pressed."""
    grid, cells, (cell, held) = picture.grid, picture.cells, pointer
    if cell not in grid:
        return {}
    pressed = [cell] if held == "dig" else []
    if held and cells[grid.index(cell)] in OPEN:
        pressed = grid.neighbours(cell)
    lights = {cell: "pointer-open" if cells[grid.index(cell)] in OPEN else "pointer"}
    return lights | {one: "pressed" for one in pressed if cells[grid.index(one)] in DIGGABLE}


def round_about(picture: Picture, cell: Cell | None) -> Lights:
    """The cell in hand and its neighbours. On the plain square board they need no light."""
    grid = picture.grid
    if not cell or cell not in grid or grid.topology == SQUARE:
        return {}
    return {cell: "last", **dict.fromkeys(grid.neighbours(cell), "near")}


def mark_of(role: str | None) -> str:
    return MARKS[role][0] if role in MARKS else ""


def key_to_lights(lights: Lights, look: Look, columns: int) -> list[Line]:
    """What each of the coach's marks on the board means."""
    items: list[Line] = [
        [(look.style(role), f" {mark} "), (look.style("dim"), f" {meaning}")]
        for role, (mark, meaning) in MARKS.items()
        if meaning and role in lights.values()
    ]
    return packed(items, columns)
