"""A board as HTML, for a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from sweeper.engine.topology import SQUARE, Topology
from sweeper.themes import THEMES, UNICODE, colours_of

_MOST_CELLS = 10_000  # A larger table would make the page crawl.
_CELL = "width:1.7em;min-width:1.7em;height:1.7em;padding:0;text-align:center"
_HEXAGON = ";clip-path:polygon(50% 0,100% 25%,100% 75%,50% 100%,0 75%,0 25%)"
_INDENT = ";transform:translateX(50%)"
_LABEL = f'<th style="{_CELL};color:#808080;font-weight:normal;font-size:75%">{{}}</th>'


def as_html(rows: Sequence[str], topology: Topology) -> str | None:
    """Its labels count from 0, as cells do in Python. None has the notebook show text instead."""
    if len(rows) * len(rows[0]) > _MOST_CELLS:
        return None

    def drawn(row: int) -> str:
        shape = _HEXAGON if topology.kind.is_staggered else ""
        shape += _INDENT if topology.is_indented(row) else ""
        return _LABEL.format(row) + "".join(_cell(face, shape) for face in rows[row])

    lines = ["".join(map(_LABEL.format, ["", *range(len(rows[0]))])), *map(drawn, range(len(rows)))]
    body = "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
    caption = "" if topology == SQUARE else f"<caption>{topology}</caption>"
    return f'<table style="border-collapse:collapse;font-family:monospace">{caption}{body}</table>'


@cache
def _cell(face: str, shape: str) -> str:
    ink, ground = colours_of(THEMES["light"].palette, face)
    text = "" if face in "#." else UNICODE.faces.get(face, face)
    style = f"{_CELL};border:1px solid #ffffff;font-weight:bold;color:{ink};background:{ground}"
    return f'<td style="{style}{shape}">{text}</td>'
