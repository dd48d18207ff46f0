"""Writing a board in a format chosen by name."""

from __future__ import annotations

from sweeper.engine.grid import Cell
from sweeper.engine.layout import Layout
from sweeper.formats import grids, links, mbf, tatham


def write_board(name: str, layout: Layout, start: Cell | None) -> str | bytes:
    """Bytes for MBF, and text for the others. Only ``text`` and ``tatham`` keep the start cell."""
    match name:
        case "mbf":
            return mbf.write(layout)
        case "tatham":
            return tatham.write(layout, start)
        case "link":
            return links.write(layout)
        case _:
            return grids.write(layout, start)


def as_text(written: str | bytes) -> str:
    return written.hex(" ") if isinstance(written, bytes) else written
