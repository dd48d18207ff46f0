"""Every format. Detection, help, completion, ``EXPORT`` and ``generate --format`` follow from this.

To add one, write its reader and writer in a module of ``kinds/``, and list them in ``FORMATS``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sweeper.engine.cells.grid import MAX_SIDE, Cell, Grid, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE
from sweeper.formats.kinds import (
    coordinates,
    grids,
    links,
    mbf,
    mine,
    pasted_screen,
    replays,
    save,
    tatham,
)
from sweeper.formats.kinds.replays import evf
from sweeper.formats.reading import Given, Reading
from sweeper.text import InputError


class Format(NamedTuple):
    """Give whichever readers and writer the format has.

    A reader returns nothing for input that is not in its format, so that the next one can try. For
    input that is in its format but faulty, it raises InputError, inside ``reading_as``.
    """

    #: What ``EXPORT`` and ``generate --format`` call it, in lower case, if it has a writer.
    name: str
    #: Reads a whole file, before it is decoded.
    read_bytes: Callable[[bytes], Iterable[Reading]] | None = None
    #: Reads a text file, given as tidied lines.
    read_lines: Callable[[list[str]], Iterable[Reading]] | None = None
    #: The same, for a format whose marks have no fixed meaning.
    read_grid: Callable[[list[str], Given], Iterable[Reading]] | None = None
    #: A whole board may be on one line, so it is asked before lines are held to their limit.
    has_long_lines: bool = False
    #: Reads one word, such as a link, wherever it stands in a text or as an argument. Only words
    #: with one of ``= : # % ?`` are offered. It is also told whether the word is the whole input.
    read_code: Callable[[str, bool], Reading | None] | None = None
    #: ``read_lines`` is also tried on an argument that names no file. A code needs no such flag.
    can_be_typed: bool = False

    #: Writes a layout and its start cell, if there is one. Text has no line end after it.
    write_board: Callable[[Layout, Cell | None], str | bytes] | None = None
    #: Writes only what the player sees. ``generate`` does not offer such a format.
    write_position: Callable[[Position], str | bytes] | None = None
    #: Writes a game's moves too, and says what it could not hold. It needs a file, and ``generate``
    #: does not offer it.
    write_game: Callable[[History], tuple[bytes, list[str]]] | None = None
    #: Whether ``write_board`` records the start cell. If not, the user is told where it was.
    keeps_start: bool = False
    #: Whether it records the grid and wrapped edges. If not, it holds only the plain square board.
    keeps_topology: bool = False
    #: The longest side that other programs open in this format.
    usual_side: int = MAX_SIDE
    #: What ``generate`` puts between two boards, beyond a line end. None if a file holds only one.
    separator: str | None = ""

    def check_holds(self, grid: Grid) -> None:
        """Call it before any writer."""
        if grid.topology != SQUARE and not self.keeps_topology:
            raise InputError(
                f"The {self.name} format has only square boards with edges, so it cannot hold a "
                f"{grid.topology} one. The text format can, and so can a save."
            )

    def losses(self, grid: Grid, start: Cell | None) -> list[str]:
        """Sentences on what is lost in writing such a board."""
        found = []
        if start and self.write_board and not self.keeps_start:
            advice = f"tell the player to begin at {label(start)}"
            found.append(f"The {self.name} format has no start cell: {advice}.")
        if max(grid.width, grid.height) > self.usual_side:
            found.append(
                f"Other programs open a {self.name} of at most {self.usual_side} cells a side, so "
                "this one is only for sweeper."
            )
        return found


#: From the loosest to the most distinctive, so a new one usually goes at the end. Detection tries
#: every reader of bytes, and then every reader of text, each time from the last to the first.
FORMATS: list[Format] = [
    Format(
        "text",
        read_grid=grids.read,
        write_board=grids.write,
        keeps_start=True,
        keeps_topology=True,
        separator="\n",
    ),
    Format(
        "mbf",
        read_bytes=mbf.read_file,
        read_lines=mbf.read_hex,
        can_be_typed=True,
        write_board=mbf.write,
        separator=None,
    ),
    Format("coordinates", read_lines=coordinates.read),
    Format("mine", read_lines=mine.read, write_position=mine.write),
    Format("tatham", read_code=tatham.read, write_board=tatham.write, keeps_start=True),
    Format("link", read_code=links.read, write_board=links.write, usual_side=100),
    Format("puzz.link", read_code=links.read_puzzle),
    Format("pzprv3", read_lines=links.read_saved_puzzle, can_be_typed=True),
    Format("tatham save", read_lines=tatham.read_save),
    Format("screen", read_grid=pasted_screen.read),
    Format("lists", read_grid=grids.read_lists, has_long_lines=True),
    Format("evf", read_bytes=replays.read_all, write_game=evf.write),
    Format("save", read_bytes=save.read_as_board),
]


def board_writers() -> dict[str, Format]:
    return {kind.name: kind for kind in FORMATS if kind.write_board}


def position_writers() -> dict[str, Format]:
    return {kind.name: kind for kind in FORMATS if kind.write_position}


def game_writers() -> dict[str, Format]:
    return {kind.name: kind for kind in FORMATS if kind.write_game}


def writers() -> dict[str, Format]:
    return board_writers() | position_writers() | game_writers()


def as_text(written: str | bytes) -> str:
    """What a writer returned, fit for a screen. Bytes are shown in hex."""
    return written.hex(" ") if isinstance(written, bytes) else written
