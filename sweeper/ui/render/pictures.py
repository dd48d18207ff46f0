"""What each cell shows: the player's view, the reveal, or the odds. ``tiles`` lays them out."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Cells, Index, lanes_showing, without
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, FLAG, HIDDEN, OPEN, UNKNOWN, UNNUMBERED, Grid
from sweeper.session.reply import FACES
from sweeper.text import percent
from sweeper.themes import BAND_LIMITS
from sweeper.ui.output import Look

#: Each cell's chance of a bomb, row by row. None is unknown.
Chances = Sequence[Sequence[float | None]]

# For the legend: what a cell showed, and what was under it.
_REVEALED_MEANINGS = {
    b"#*": "bomb",
    b"X*": "detonated",
    b"F*": "flagged",
    b"F1": "wrong flag",
    b"**": "shown",
    b"?1": "question mark",
    b"/1": "closed",
    b"#1": "not dug",
}


class Tile(NamedTuple):
    face: str
    role: str  # In the palette.
    raised: bool = False  # It was not dug, and has the ground of a hidden cell.
    #: The character before the face. None is the edge of a raised tile, which a mark may replace.
    before: str | None = None


class Picture(NamedTuple):
    tile: Callable[[Index], Tile]
    legend: Sequence[tuple[Tile, str]] = ()
    #: Only the edge tells a raised tile from a flat one, so it is drawn even with no colour.
    needs_edges: bool = False


def as_seen(face: int, look: Look) -> Tile:
    return Tile(look.face(chr(face)), chr(face), raised=face in UNKNOWN)


def player_picture(cells: Cells, look: Look) -> Picture:
    tiles = {face: as_seen(face, look) for face in [*b"*X", UNNUMBERED, *OPEN, *UNKNOWN]}
    return Picture(lambda index: tiles[cells[index]])


def every_face(look: Look) -> Picture:
    """A picture that is only a legend."""
    legend = [(as_seen(ord(face), look), meaning) for face, meaning in FACES.items()]
    return player_picture(b"", look)._replace(legend=legend)


def _revealed(face: int, truth: int, look: Look) -> Tile:
    """A cell that showed ``face``, with ``truth`` under it."""
    under = look.face(chr(truth))
    if face not in UNKNOWN or (face, truth) == (FLAG, BOMB):
        return as_seen(face, look)
    if face == FLAG:
        return Tile(under, "wrong-flag", raised=True, before=look.glyphs.wrong_flag)
    before = None if face == HIDDEN else chr(face)
    return Tile(under, "*" if truth == BOMB else "undug", raised=True, before=before)


def reveal_picture(board: LiveBoard, look: Look, *, won: bool) -> Picture:
    """What is under every cell. After a win, every bomb that did not go off gets a flag."""
    cells, truth = board.cells, board.layout.truth
    trophy = Tile(look.face("F"), "won", raised=True)

    def tile(index: Index) -> Tile:
        if won and truth[index] == BOMB and cells[index] in UNKNOWN:
            return trophy
        return _revealed(cells[index], truth[index], look)

    legend = [
        (_revealed(face, under, look), meaning)
        for (face, under), meaning in _REVEALED_MEANINGS.items()
        if face in cells
    ]
    return Picture(tile, [] if won else legend, needs_edges=True)


def band(chance: float) -> int:
    """Which band of the odds a chance under 1 falls in, from 0."""
    return bisect_right(BAND_LIMITS, round(chance, 9), hi=len(BAND_LIMITS) - 1)


def two_digits(chance: float) -> str:
    """An uncertain cell's chance in percent. Rounding never makes it look certain."""
    return f"{min(max(round(100 * chance), 1), 99):02}"


def in_tens(chance: float) -> str:
    """A sign and one digit: ``~3`` is about 30%, and ``<1`` is under 10%."""
    return "<1" if chance < 0.1 else ">9" if chance > 0.9 else f"~{round(10 * chance)}"


def interior_of(grid: Grid, cells: Cells) -> bytes:
    """1 on each unknown cell that touches no number. They all have the same chance."""
    near_numbers = grid.spread(lanes_showing(cells, OPEN))
    return grid.unpack(without(lanes_showing(cells, UNKNOWN), near_numbers))


def the_rest(chance: float | None) -> str:
    """The legend's words for the interior."""
    return f"the rest, {'unknown' if chance is None else percent(chance)}"


def odds_picture(grid: Grid, cells: Cells, chances: Chances, look: Look, *, tight: bool) -> Picture:
    """The frontier shows its chances, and the interior's one chance is left to the legend.

    In ``tight`` cells, digits would run together. Each chance is then rounded to tens.
    """
    glyphs, interior = look.glyphs, interior_of(grid, cells)
    safe, bomb = Tile(glyphs.safe, "safe", True, " "), Tile(look.face("*"), "bomb", True, " ")
    unknown = Tile("?", "undug", True, "?")

    def chance_at(index: Index) -> float | None:
        row, col = grid.cell(index)
        return chances[row][col]

    def risky(chance: float) -> Tile:
        text = in_tens(chance) if tight else two_digits(chance)
        return Tile(text[1], f"band{band(chance) + 1}", True, text[0])

    def tile(index: Index) -> Tile:
        chance = chance_at(index)
        settled = cells[index] not in UNKNOWN or (cells[index] == FLAG and chance == 1)
        if settled or (interior[index] and chance not in (0, 1)):
            return as_seen(cells[index], look)
        if chance is None:
            return unknown
        return risky(chance) if 0 < chance < 1 else bomb if chance else safe

    scale = "about 30% risk" if tight else "% risk"
    legend = [(safe, "safe"), (bomb, "bomb"), (risky(0.3), scale)]
    frontier = lanes_showing(cells, UNKNOWN) & grid.spread(lanes_showing(cells, OPEN))
    if None in map(chance_at, grid.indexes(frontier)):
        legend.append((unknown, "unknown"))
    if 1 in interior and (chance := chance_at(interior.index(1))) not in (0, 1):
        legend.append((as_seen(HIDDEN, look), the_rest(chance)))
    return Picture(tile, legend)
