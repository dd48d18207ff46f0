"""The level menu, under a small board that spells the game's name."""

from __future__ import annotations

from sweeper.engine.rules import LEVELS
from sweeper.session.menu import entries, facts
from sweeper.session.session import Session
from sweeper.themes import TARGET_MARK
from sweeper.ui.output import Look
from sweeper.ui.render.pictures import Tile, as_seen
from sweeper.ui.render.text import Line
from sweeper.ui.render.tiles import tile_row

_TITLE = (".1F#######F1.", ".12SWEEPER21.", "..1F#####F1..")


def title(look: Look, columns: int) -> list[Line]:
    def tile(face: str) -> Tile:
        return (
            Tile(face, "aim", True) if face.isalpha() and face != "F" else as_seen(ord(face), look)
        )

    step = 3 if columns >= 2 + 3 * len(_TITLE[0]) else 2
    return [
        [("", "  "), *tile_row(map(tile, faces), row, look, step)]
        for row, faces in enumerate(_TITLE)
    ]


def levels(session: Session, look: Look, columns: int) -> list[Line]:
    """A line for each level, with as many of its facts as fit. The one on offer is marked."""
    lines = []
    for number, name in enumerate(entries(session), 1):
        offered = name == session.offered
        head = f"{TARGET_MARK if offered else ' '} {number} {name:13}"
        about, *others = facts(session, name)
        about = f" {about:6}{others.pop(0):>8}  " if name in LEVELS else f" {about:14}  "
        while len(head + about + ", ".join(others)) > columns and others:
            others.pop()
        lines.append(
            [
                (look.style("aim" if offered else "key"), head),
                ("", about.removesuffix("  ") if others else about.rstrip()),
                (look.style("dim"), f"  {', '.join(others)}".rstrip()),
            ]
        )
    return lines
