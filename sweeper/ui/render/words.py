"""A reply's parts, laid out to a width."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import groupby

from sweeper.session.reply import (
    FACES,
    Block,
    Flashback,
    Gap,
    Heading,
    Legend,
    MarkedBoard,
    Part,
    ProgressChart,
    Sheet,
    Table,
    Verbatim,
)
from sweeper.themes import Look
from sweeper.ui.render.cell_painters import CellPainter
from sweeper.ui.render.figures import draw_marked_board, draw_progress, draw_sheet
from sweeper.ui.render.moments import draw_moment
from sweeper.ui.render.pictures import as_seen
from sweeper.ui.render.text import Line, Span, paragraph, side_by_side, widest, wrapped

#: A page may end before a line that begins with this, or before an empty one.
PAGE_BREAK: Span = ("", "")

_MOST_COLUMNS = 3


def lay_out(parts: Sequence[Part], error: str, look: Look, columns: int) -> list[Line]:
    """A verbatim line is left whole, however long it is."""
    lines = paragraph(" ".join(part.text for part in parts if not isinstance(part, Block)), columns)
    lines += paragraph(error, columns, look.style("error"))
    blocks = [part for part in parts if isinstance(part, Block)]
    for _, run in groupby(
        blocks, lambda block: "tables" if isinstance(block, Table) else id(block)
    ):
        match together := list(run):
            case [Table(), *_]:
                lines += _tables([one for one in together if isinstance(one, Table)], look, columns)
            case [Flashback() as flashback]:
                first, *others = draw_moment(flashback.moment, look, columns)
                lines += [[PAGE_BREAK, *first], *others]
            case [Heading(text=text)]:
                lines += [[], [(look.style("chip"), f" {text} " if look.palette else f"{text}:")]]
            case [Gap()]:
                lines.append([])
            case [ProgressChart() as chart]:
                lines += draw_progress(chart, look, columns)
            case [MarkedBoard() as marked]:
                lines += draw_marked_board(marked, look, columns)
            case [Sheet() as sheet]:
                lines += draw_sheet(sheet, look, columns)
            case [Legend()]:
                faces = [(as_seen(ord(face), look), meaning) for face, meaning in FACES.items()]
                lines += CellPainter(look, 2).legend(faces, columns)
            case [Verbatim(text=text)]:
                lines += [[("", line)] for line in text.splitlines()]
            case [block]:
                lines += paragraph(block.text, columns)
    return lines


def _tables(tables: Sequence[Table], look: Look, columns: int) -> list[Line]:
    """In as many columns as fit. A table with a title is never split between two."""
    pieces: list[list[Line]] = []
    for table in tables:
        names = max(len(name) for name, _ in table.rows)
        rows = [_row(name.ljust(names), meaning, look, columns) for name, meaning in table.rows]
        if table.title:
            title: Line = [(look.style("chip"), f" {table.title} ")]
            pieces.append([title, *(line for row in rows for line in row)])
        else:
            pieces += rows
    for count in range(_MOST_COLUMNS, 0, -1):
        lines = reduce(side_by_side, _stacked(pieces, count))
        if widest(lines) <= columns:
            break
    return lines


def _row(name: str, meaning: str, look: Look, columns: int) -> list[Line]:
    first, *others = wrapped(meaning, max(columns - len(name) - 2, 10))
    indent = " " * (len(name) + 2)
    rest: list[Line] = [[("", indent + more)] for more in others]
    return [[(look.style("key"), name), ("", f"  {first}")], *rest]


def _stacked(pieces: list[list[Line]], count: int) -> list[list[Line]]:
    """The pieces in order, in at most ``count`` stacks that are as short as they can be."""
    height = 0
    while True:
        height += 1
        stacks: list[list[Line]] = []
        for piece in pieces:
            if stacks and len(stacks[-1]) + len(piece) <= height:
                stacks[-1] += piece
            else:
                stacks.append(list(piece))
        if len(stacks) <= count:
            return stacks
