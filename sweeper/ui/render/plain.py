"""The plain ASCII board that scripts get, drawn a row of bytes at a time since it may be huge.

A cell is two characters, a prefix and a face, so that no picture needs colour to be read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from sweeper.engine.cells.bitboard import (
    Cells,
    Index,
    lanes_showing,
    masked,
    pack,
    positions,
    without,
)
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, DETONATED, FLAG, KNOWN_BOMBS, OPEN, UNKNOWN, Grid
from sweeper.ui.output import Look
from sweeper.ui.render.highlights import Lights
from sweeper.ui.render.text import WIDTH, packed, printed, styled

if TYPE_CHECKING:
    from sweeper.ui.render.pictures import Chances

_WHAT_WAS_SEEN = bytes.maketrans(b"#" + OPEN + KNOWN_BOMBS, b"_".ljust(len(OPEN) + 3))
_ROLES = ["" if chr(face) == "#" else chr(face) for face in range(256)]
_WRONG_FLAG = ord("!")
_UNKNOWN_CHANCE = b"??", "undug"
_OPTIONAL_LEGEND = (
    (b"X", "X detonated"),
    (b"F", "F* flagged"),
    (b"F", "!1 wrong flag"),
    (b"*", "* shown bomb"),
    (b"?", "?1 question mark"),
    (b"/", "/1 closed"),
)


class PlainPicture(NamedTuple):
    #: The prefixes and the faces of the cells from one index to another.
    row: Callable[[Index, Index], tuple[Cells, Cells]]
    #: The roles of those cells in the palette.
    roles: Callable[[Index, Index], Iterable[str]]
    legend: Sequence[str] = ()


def _margin_and_step(grid: Grid) -> tuple[int, int]:
    """The characters for a row's label, and for a cell: 3, or 2 where that is too wide."""
    margin = max(3, len(str(grid.height)))
    return (margin, 3) if margin + 3 * grid.width <= WIDTH else (margin + 1, 2)


def as_seen(cells: Cells) -> PlainPicture:
    return PlainPicture(
        lambda start, end: (b" " * (end - start), cells[start:end]),
        lambda start, end: map(_ROLES.__getitem__, cells[start:end]),
    )


def revealed(board: LiveBoard, *, won: bool) -> PlainPicture:
    """A cell that was not dug shows its mark, or ``_``, and then what is under it."""
    cells, truth = board.cells, board.layout.truth

    def row(start: Index, end: Index) -> tuple[Cells, Cells]:
        seen, faces = cells[start:end], bytearray(truth[start:end])
        prefixes = seen.translate(_WHAT_WAS_SEEN)
        for at in positions(seen, FLAG):
            if faces[at] != BOMB:
                prefixes[at] = _WRONG_FLAG
        for at in positions(seen, DETONATED):
            faces[at] = DETONATED
        return prefixes, faces

    def role(index: Index) -> str:
        face = cells[index]
        if face not in UNKNOWN:
            return chr(face)
        if truth[index] == BOMB:
            return "won" if won else "F" if face == FLAG else "*"
        return "wrong-flag" if face == FLAG else "undug"

    legend = ["1 . dug", "_1 _. not dug", "_* bomb"]
    legend += [text for face, text in _OPTIONAL_LEGEND if face in cells]
    return PlainPicture(row, lambda start, end: map(role, range(start, end)), legend)


def with_odds(grid: Grid, cells: Cells, chances: Chances) -> PlainPicture:
    """On a wide board, cells have no space between them, and digits would run together.

    Each chance is then a sign and one digit, and the interior's one chance is left to the legend.
    """
    from sweeper.ui.render.pictures import band, interior_of, the_rest, two_digits

    tight = _margin_and_step(grid)[1] == 2
    scale = "<3 under 30" if tight else "01 to 99"
    legend = [f"{scale} percent chance of a bomb", "ok safe", "** bomb"]
    interior = interior_of(grid, cells) if tight else bytes(grid.size)

    def chance_at(index: Index) -> float | None:
        row, col = grid.cell(index)
        return chances[row][col]

    def text_and_role(chance: float | None, is_interior: bool) -> tuple[bytes, str]:
        if chance in (0, 1):
            return (b"**", "bomb") if chance else (b"ok", "safe")
        if is_interior:
            return b" -", ""
        if chance is None:
            return _UNKNOWN_CHANCE
        role = f"band{band(chance) + 1}"
        if tight:
            return b"<%d" % (10 * chance + 1) if chance < 0.9 else b">8", role
        return two_digits(chance).encode(), role

    # A cell's *code* is its face if it is open. Any other way that a cell looks gets one from 128.
    looks = {(b" %c" % face, chr(face)): face for face in range(128)}

    def code_of(index: Index) -> int:
        return looks.setdefault(text_and_role(chance_at(index), bool(interior[index])), len(looks))

    inside = pack(interior)
    codes = bytearray(cells)
    if inside:
        rest = interior.index(1)
        codes[:] = grid.unpack(
            without(pack(cells), masked(pack(cells), inside)) + code_of(rest) * inside
        )
        if chance_at(rest) not in (0, 1):
            legend.append(f"- {the_rest(chance_at(rest))}")
    for index in grid.indexes(without(lanes_showing(cells, UNKNOWN), inside)):
        codes[index] = code_of(index)
    if _UNKNOWN_CHANCE in looks:
        legend.append("?? unknown")
    prefixes, faces = (bytes(text[at] for text, _ in looks).ljust(256) for at in (0, 1))
    roles = [role for _, role in looks]
    return PlainPicture(
        lambda start, end: (
            codes[start:end].translate(prefixes),
            codes[start:end].translate(faces),
        ),
        lambda start, end: map(roles.__getitem__, codes[start:end]),
        legend,
    )


def draw_plain(grid: Grid, picture: PlainPicture, lights: Lights, look: Look) -> Iterator[str]:
    """The labels, the rows and the legend."""
    margin, step = _margin_and_step(grid)
    label_style, gap = look.style("label"), " " * (step == 2)
    depth = 1 if len(str(grid.width)) < step else len(str(grid.width))
    for level in range(depth):  # Numbers too long for their cells are stacked, a digit to a line.
        names = (
            str(col) if depth == 1 else str(col).rjust(depth)[level]
            for col in range(1, grid.width + 1)
        )
        yield " " * margin + styled(
            label_style, "".join(f"{name:>{step}}" for name in names).rstrip()
        )

    @cache
    def coloured(roles: str, prefix: int, face: int) -> str:
        style, text = (
            " ".join(map(look.style, roles.split(" "))),
            bytes([prefix, face]).decode().lstrip(),
        )
        return " " * (step - len(text)) + styled(style, text)

    for row in range(grid.height):
        start = grid.index((row, 0))
        line = bytearray(b" " * (step * grid.width))
        line[step - 2 :: step], line[step - 1 :: step] = picture.row(start, start + grid.width)
        lit = {col: light for (lit_row, col), light in lights.cells.items() if lit_row == row}
        for col, light in lit.items():
            if light.mark and line[at := step * col + step - 2] == ord(" "):
                line[at] = ord(light.mark)
        text = line.decode()
        if look.colours:
            roles = list(picture.roles(start, start + grid.width))
            for col, light in lit.items():
                roles[col] += f" {light.role}"
            text = "".join(map(coloured, roles, line[step - 2 :: step], line[step - 1 :: step]))
        yield styled(label_style, f"{row + 1:{margin - len(gap)}}") + gap + text
    yield from printed(packed(([("", item)] for item in picture.legend), WIDTH, ("", " | ")))
