"""Writing a board in a format chosen by name."""

from __future__ import annotations

from sweeper.engine.grid import Cell, label
from sweeper.engine.layout import Layout
from sweeper.formats import grids, links, mbf, tatham


def write_board(name: str, layout: Layout, start: Cell | None) -> str | bytes:
    """Bytes for MBF, and text for the others."""
    match name:
        case "mbf":
            return mbf.write(layout)
        case "tatham":
            return tatham.write(layout, start)
        case "link":
            return links.write(layout)
        case _:
            return grids.write(layout, start)


def losses(name: str, start: Cell | None) -> list[str]:
    if start and name in ("mbf", "link"):
        return [f"The {name} format has no start cell: tell the player to begin at {label(start)}."]
    return []


def as_text(written: str | bytes) -> str:
    return written.hex(" ") if isinstance(written, bytes) else written
