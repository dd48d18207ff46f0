"""What goes in each cell: the player's view, the reveal, or the odds.

A cell is two characters, a prefix and a face, so that no picture needs colour to be read.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Cells, lanes_showing, positions, without
from sweeper.engine.cells.board import Board
from sweeper.engine.cells.grid import BOMB, DETONATED, FLAG, KNOWN_BOMBS, OPEN, UNKNOWN, Grid
from sweeper.text import percent

# SGR codes. The colours are mid-tones of the customary ones, which show on dark and on light.
STYLES = {
    ord("1"): "38;5;33",
    ord("2"): "38;5;28",
    ord("3"): "38;5;196",
    ord("4"): "38;5;99",
    ord("5"): "38;5;130",
    ord("6"): "38;5;30",
    ord("7"): "1",
    ord("8"): "38;5;244",
    ord("."): "38;5;244",
    ord("F"): "1;38;5;166",
    ord("?"): "1;38;5;133",
    ord("*"): "1;38;5;160",
    ord("X"): "1;38;5;231;48;5;160",
    ord("/"): "38;5;244",
    ord("!"): "1;38;5;133",
}
GREY = "38;5;244"

_SAFE, _CERTAIN = "38;5;16;48;5;77", "38;5;231;48;5;124"
_HEAT = ((0.1, 157), (0.2, 193), (0.3, 229), (0.45, 222), (0.6, 215), (0.8, 209), (1, 203))

_WHAT_WAS_SEEN = bytes.maketrans(b"#" + OPEN + KNOWN_BOMBS, b"_".ljust(len(OPEN) + 3))
_WRONG_FLAG = ord("!")


class Picture(NamedTuple):
    #: The prefixes and the faces of the cells from one index to another.
    row: Callable[[int, int], tuple[Cells, Cells]]
    #: The style of one cell, given its index.
    style: Callable[[int], str]
    legend: Sequence[str] = ()


def player_picture(cells: Cells) -> Picture:
    return Picture(
        lambda start, end: (b" " * (end - start), cells[start:end]),
        lambda index: STYLES.get(cells[index], ""),
    )


def reveal_picture(board: Board) -> Picture:
    """A cell that was not dug shows its mark, or ``_``, and then what is under it."""
    cells, truth = board.cells, board.layout.truth

    def row(start: int, end: int) -> tuple[Cells, Cells]:
        seen, faces = cells[start:end], bytearray(truth[start:end])
        prefixes = seen.translate(_WHAT_WAS_SEEN)
        for at in positions(seen, FLAG):
            if faces[at] != BOMB:
                prefixes[at] = _WRONG_FLAG
        for at in positions(seen, DETONATED):
            faces[at] = DETONATED
        return prefixes, faces

    def style(index: int) -> str:
        face, is_bomb = cells[index], truth[index] == BOMB
        if face == FLAG:
            return STYLES[FLAG if is_bomb else _WRONG_FLAG]
        if face in UNKNOWN:
            return STYLES[BOMB] if is_bomb else GREY
        return STYLES[face]

    legend = ["1 . dug", "_1 _. not dug", "_* bomb"]
    legend += [words for face, words in _OPTIONAL_LEGEND if face in cells]
    return Picture(row, style, legend)


_OPTIONAL_LEGEND = (
    (b"X", "X detonated"),
    (b"F", "F* flagged"),
    (b"F", "!1 wrong flag"),
    (b"*", "* shown bomb"),
    (b"?", "?1 question mark"),
    (b"/", "/1 closed"),
)


def odds_picture(
    grid: Grid, cells: Cells, chances: list[list[float]], *, tight: bool, colour: bool
) -> Picture:
    """``tight`` cells have no space between them, and a sea of digits could not be read.

    So the cells that touch no number, which all have one chance, are then left to the legend. And
    if there is no colour to part the others, each is a sign and one digit.
    """
    rough = tight and not colour
    scale = "<3 under 30" if rough else "01 to 99"
    legend = [f"{scale} percent chance of a bomb", "ok safe", "** bomb"]
    interior = grid.unpack(
        without(lanes_showing(cells, UNKNOWN), grid.spread(lanes_showing(cells, OPEN)))
        if tight
        else 0
    )

    def chance_at(index: int) -> float:
        row, col = grid.cell(index)
        return chances[row][col]

    def text(index: int) -> bytes:
        if cells[index] not in UNKNOWN:
            return b" %c" % cells[index]
        chance = chance_at(index)
        if chance in (0, 1):
            return b"**" if chance else b"ok"
        if interior[index]:
            return b" -"
        if rough:
            return b"<%d" % (10 * chance + 1) if chance < 0.9 else b">8"
        return b"%02d" % min(max(round(100 * chance), 1), 99)

    def row(start: int, end: int) -> tuple[Cells, Cells]:
        both = b"".join(map(text, range(start, end)))
        return both[::2], both[1::2]

    def style(index: int) -> str:
        if cells[index] not in UNKNOWN:
            return STYLES[cells[index]]
        chance = chance_at(index)
        if chance in (0, 1):
            return _CERTAIN if chance else _SAFE
        shade = next(shade for limit, shade in _HEAT if chance <= limit)
        # Every other column is bold, which parts cells that have no space between them.
        return f"{'1;' * (grid.cell(index)[1] % 2)}38;5;16;48;5;{shade}"

    if 1 in interior and 0 < (chance := chance_at(interior.index(1))) < 1:
        legend.append(f"- the rest, {percent(chance)}")
    return Picture(row, style, legend)


def odds_rows(rows: Sequence[str], chances: list[list[float]]) -> list[list[float | None]]:
    """The chances as JSON gives them, with None for an open cell."""
    return [
        [None if ord(face) in OPEN else chance for face, chance in zip(row, some, strict=True)]
        for row, some in zip(rows, chances, strict=True)
    ]
