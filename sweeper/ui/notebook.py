"""A board as HTML, for a notebook."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.themes import THEMES, UNICODE, colours_of

_MOST_CELLS = 10_000  # A larger table would make the page crawl.
_CELL = "width:1.7em;min-width:1.7em;height:1.7em;padding:0;text-align:center"
_LABEL = f'<th style="{_CELL};color:#808080;font-weight:normal;font-size:75%">{{}}</th>'


def as_html(rows: Sequence[str]) -> str | None:
    """Its labels count from 0, as cells do in Python. None has the notebook show text instead."""
    if len(rows) * len(rows[0]) > _MOST_CELLS:
        return None
    cells = {face: _cell(face) for face in set("".join(rows))}
    lines = ["".join(map(_LABEL.format, ["", *range(len(rows[0]))]))]
    lines += [
        _LABEL.format(number) + "".join(map(cells.__getitem__, row))
        for number, row in enumerate(rows)
    ]
    body = "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
    return f'<table style="border-collapse:collapse;font-family:monospace">{body}</table>'


def _cell(face: str) -> str:
    ink, ground = colours_of(THEMES["light"].palette, face)
    text = "" if face in "#." else UNICODE.faces.get(face, face)
    style = f"{_CELL};border:1px solid #ffffff;font-weight:bold;color:{ink};background:{ground}"
    return f'<td style="{style}">{text}</td>'
