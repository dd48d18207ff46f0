"""What each cell of a picture shows: the player's view, the reveal, or the odds.

A *tiling* gives each cell a one-byte code, and each code a tile. So a huge board can be drawn a row
of bytes at a time (``plain``), and any part of it a tile at a time (``tiles``).
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Cells, Index, lanes_showing, masked, pack, unpack, without
from sweeper.engine.cells.grid import BOMB, FLAG, HIDDEN, OPEN, UNKNOWN, UNNUMBERED
from sweeper.session.reply import Chances, Picture
from sweeper.text import percent
from sweeper.themes import BANDS, Look

_FACES = bytes([*b"*X", UNNUMBERED, *OPEN, *UNKNOWN])
_TRUTHS = OPEN + b"*"
# In the reveal, a cell's code is the place of its face times 10, plus that of what is under it.
_TENS = bytes.maketrans(_FACES, bytes(range(0, 10 * len(_FACES), 10)))
_UNITS = bytes.maketrans(_TRUTHS, bytes(range(10)))
# For its legend: what a cell showed, and what was under it.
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


class TileSet:
    """The tile for each code."""

    def __init__(self, tiles: Mapping[int, Tile], edge: str = " ") -> None:
        """With an ``edge``, only that tells a raised tile from a flat one, so it must be drawn."""
        self.tiles = tiles
        self._edge, self.needs_edges = edge, edge != " "

    def text(self, tile: Tile) -> str:
        """In two plain characters."""
        return (tile.before or (self._edge if tile.raised else " ")) + tile.face

    @cached_property
    def translations(self) -> tuple[bytearray, bytearray]:
        """Tables from a code to its first plain character, and to its second."""
        firsts, seconds = bytearray(256), bytearray(256)
        for code, tile in self.tiles.items():
            firsts[code], seconds[code] = self.text(tile).encode()
        return firsts, seconds


class Tiling:
    def __init__(
        self,
        codes: Callable[[Index, Index], Cells],
        tile_set: TileSet,
        legend: Sequence[tuple[Tile, str]] = (),
    ) -> None:
        self.codes = codes  # Of the cells from one index up to another.
        self.tile_set = tile_set
        self.legend = legend


def tiling_of(picture: Picture, look: Look, *, is_narrow: bool = False) -> Tiling:
    """Cells that are ``narrow`` have no space between them."""
    if picture.odds:
        return _odds(picture, picture.odds, look, is_narrow)
    if picture.truth:
        return _reveal(picture, picture.truth, look)
    return Tiling(lambda start, end: picture.cells[start:end], _seen_tiles(look))


def as_seen(face: int, look: Look) -> Tile:
    return Tile(look.face(chr(face)), chr(face), raised=face in UNKNOWN)


@lru_cache(maxsize=8)
def _seen_tiles(look: Look) -> TileSet:
    return TileSet({face: as_seen(face, look) for face in _FACES})


def _revealed(face: int, truth: int, look: Look, is_won: bool) -> Tile:
    """A cell that showed ``face``, with ``truth`` under it."""
    glyphs, under = look.glyphs, look.face(chr(truth))
    if face not in UNKNOWN:
        return as_seen(face, look)
    if truth == BOMB and (face == FLAG or (is_won and glyphs.flags_a_win)):
        flag = glyphs.right_flag
        return Tile(flag[-1], "won" if is_won else "F", True, flag[:-1] or None)
    if face == FLAG:
        return Tile(under, "wrong-flag", True, glyphs.wrong_flag)
    role = "undug" if truth != BOMB else "won" if is_won else "*"
    return Tile(under, role, True, None if face == HIDDEN else chr(face))


@lru_cache(maxsize=8)
def _revealed_tiles(look: Look, is_won: bool) -> TileSet:
    tiles = {
        _TENS[face] + _UNITS[truth]: _revealed(face, truth, look, is_won)
        for face in _FACES
        for truth in _TRUTHS
    }
    return TileSet(tiles, look.glyphs.edge)


def _reveal(picture: Picture, truth: bytes, look: Look) -> Tiling:
    cells, is_won = picture.cells, picture.is_won

    def codes(start: Index, end: Index) -> bytes:
        tens, units = cells[start:end].translate(_TENS), truth[start:end].translate(_UNITS)
        return unpack(pack(tens) + pack(units), end - start)

    legend = [
        (_revealed(face, under, look, is_won), meaning)
        for (face, under), meaning in _REVEALED_MEANINGS.items()
        if face in cells and not (is_won and look.glyphs.flags_a_win)
    ]
    return Tiling(codes, _revealed_tiles(look, is_won), legend)


def _odds(picture: Picture, chances: Chances, look: Look, is_narrow: bool) -> Tiling:
    """The frontier shows its chances, and the interior's one chance is left to the legend.

    In narrow cells, digits would run together and pass for clues. Each has its band's letter.
    """
    grid, cells = picture.grid, picture.cells
    safe, bomb = (
        Tile(text[1], role, True, text[0])
        for text, role in zip(look.glyphs.certain, ("safe", "bomb"), strict=True)
    )
    unknown = Tile("?", "undug", True, "?")

    def chance_at(index: Index) -> float | None:
        row, col = grid.cell(index)
        return chances[row][col]

    def tile_for(chance: float | None) -> Tile:
        if chance is None:
            return unknown
        if chance in (0, 1):
            return bomb if chance else safe
        band = next((band for band, limit in BANDS.items() if round(chance, 9) < limit), "e")
        # Rounding never makes an uncertain cell look certain.
        text = f" {band}" if is_narrow else f"{min(max(round(100 * chance), 1), 99):02}"
        return Tile(text[1], f"band-{band}", True, text[0])

    # An open cell's code is its face. Every other tile gets one from 128 on, as it is first met.
    code_of: dict[Tile, int] = {}
    unopened, near_numbers = lanes_showing(cells, UNKNOWN), grid.spread(lanes_showing(cells, OPEN))
    codes, rest = bytearray(cells), []
    if interior := without(unopened, near_numbers):
        chance = chance_at(grid.unpack(interior).index(1))
        if chance in (0, 1):
            code_of[tile_for(chance)] = 128
            others = without(pack(cells), masked(pack(cells), interior))
            codes[:] = grid.unpack(others + 128 * interior)
        else:
            words = "unknown" if chance is None else percent(chance)
            rest = [(as_seen(HIDDEN, look), f"the rest, {words}")]
    for index in grid.indexes(unopened & near_numbers):
        if (chance := chance_at(index)) != 1 or cells[index] != FLAG:
            codes[index] = code_of.setdefault(tile_for(chance), 128 + len(code_of))

    legend = [(safe, "safe"), (bomb, "bomb")]
    if is_narrow:
        *limits, _ = BANDS.values()
        scale = [(tile_for(limit - 0.001), f"<{limit:.0%}") for limit in limits]
        scale.append((tile_for(limits[-1]), f"{limits[-1]:.0%}+"))
        legend += [(tile, meaning) for tile, meaning in scale if tile in code_of]
    elif any(tile.face.strip().isdigit() for tile in code_of):
        legend.append((tile_for(0.3), "percent risk"))
    if unknown in code_of:
        legend.append((unknown, "unknown"))
    tiles = {**_seen_tiles(look).tiles, **{code: tile for tile, code in code_of.items()}}
    return Tiling(lambda start, end: codes[start:end], TileSet(tiles), legend + rest)
