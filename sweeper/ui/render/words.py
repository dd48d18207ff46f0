"""A reply's sentences and tables, laid out to a terminal's width."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from sweeper.session.reply import Reply, Section
from sweeper.ui.output import Look
from sweeper.ui.render.moments import draw_moment
from sweeper.ui.render.pictures import every_face
from sweeper.ui.render.text import Line, paragraph, width, wrapped
from sweeper.ui.render.tiles import legend

_GUTTER = 2
_MOST_COLUMNS = 3


def lay_out(reply: Reply, sentences: Sequence[str], look: Look, columns: int) -> list[Line]:
    """``sentences`` stand in for the reply's own. Its verbatim text is left to the caller."""
    lines = paragraph(" ".join(sentences), columns) + _sections(reply.sections, look, columns)
    lines += paragraph(reply.error, columns, look.style("error"))
    for moment in reply.moments:
        lines += draw_moment(moment, look, columns)
    for sentence in reply.footer:
        lines += paragraph(sentence, columns)
    for sentence in reply.shared:
        lines += paragraph(sentence, columns, look.style("key"))
    return lines + (legend(every_face(look), look, 3, columns) if reply.with_legend else [])


def _sections(sections: Sequence[Section], look: Look, columns: int) -> list[Line]:
    """In as many columns as fit. A section with a title is never split between two."""
    blocks: list[list[Line]] = []
    for title, rows in sections:
        names = max(len(name) for name, _ in rows)
        block = [_row(name.ljust(names), meaning, look, columns) for name, meaning in rows]
        if title:
            blocks.append(
                [[(look.style("chip"), f" {title} ")], *(line for row in block for line in row)]
            )
        else:
            blocks += block
    for count in range(_MOST_COLUMNS, 0, -1):
        stacks = _stacked(blocks, count)
        widths = [max(map(width, stack)) + _GUTTER for stack in stacks]
        if sum(widths) - _GUTTER <= columns:
            break
    return [
        [
            span
            for line, room in zip(across, widths, strict=True)
            for span in [*(line or []), ("", " " * (room - width(line or [])))]
        ][:-1]
        for across in zip_longest(*stacks)
    ]


def _row(name: str, meaning: str, look: Look, columns: int) -> list[Line]:
    first, *others = wrapped(meaning, max(columns - len(name) - 2, 10))
    indent = " " * (len(name) + 2)
    return [
        [(look.style("key"), name), ("", f"  {first}")],
        *([("", indent + more)] for more in others),
    ]


def _stacked(blocks: list[list[Line]], count: int) -> list[list[Line]]:
    """The blocks in order, in at most ``count`` stacks that are as short as they can be."""
    height = 0
    while True:
        height += 1
        stacks: list[list[Line]] = []
        for block in blocks:
            if stacks and len(stacks[-1]) + len(block) <= height:
                stacks[-1] += block
            else:
                stacks.append(list(block))
        if len(stacks) <= count:
            return stacks
