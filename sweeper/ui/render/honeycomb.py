r"""The outlines of hexagons. Each row has walls between its cells, and a zigzag above and below::

     / \ / \
    | 1 | # |
     \ / \ / \
      | # | # |

The character at the point of a zigzag is a *tip* of the hexagon above or below it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sweeper.themes import Look
from sweeper.ui.render.text import Line

STEP, INDENT = 4, 2  # Characters for a cell with its left wall, and for half of one.
WALL = "|"


def zigzag(cells: int, above: int | None, below: int | None) -> str:
    r"""The line between two rows with these indents. None is where there is no row.

    >>> print(zigzag(2, above=0, below=2))
     \ / \ / \
    """
    line = [" "] * (INDENT + STEP * cells)
    for indent, outline in (above, "\\ / "), (below, "/ \\ "):
        if indent is not None:
            line[indent + 1 : indent + STEP * cells] = (outline * cells)[:-1]
    return "".join(line).rstrip()


class Row(NamedTuple):
    """A row of painted cells, each three characters wide."""

    indent: int
    cells: Sequence[Line]
    are_raised: Sequence[bool]
    y: int  # The mouse's, on this row.
    cols: Sequence[int]  # The column of each cell.

    def place_at(self, x: int) -> int | None:
        """Which of its cells has its inside, or its own part of a zigzag, at that character."""
        place, within = divmod(x - self.indent, STEP)
        return place if within and 0 <= place < len(self.cells) else None


def _outline_style(look: Look, is_raised: bool) -> str:
    """A cell that was not dug has its ground under the whole of its outline."""
    return " ".join(map(look.style, ("hidden", "hexagon") if is_raised else ("open", "outline")))


def walled(row: Row, look: Look) -> Line:
    line: Line = []
    for place, cell in enumerate([*row.cells, []]):
        beside = row.are_raised[max(place - 1, 0) : place + 1]
        line += [(_outline_style(look, any(beside)), WALL), *cell]
    return line


def between(above: Row | None, below: Row | None, look: Look) -> Line:
    """The zigzag, in colour. A tip can be clicked."""
    rows = [row for row in (above, below) if row]
    text = zigzag(len(rows[0].cells), *(row.indent if row else None for row in (above, below)))
    owners = [
        [(row, place) for row in rows if (place := row.place_at(x)) is not None]
        for x in range(len(text))
    ]
    are_raised = [any(row.are_raised[place] for row, place in some) for some in owners]
    line: Line = []
    for x, (char, some) in enumerate(zip(text, owners, strict=True)):
        if not some:
            line.append(("", char))
        elif char == " ":  # Between two raised cells, an open tip would look like a crack.
            row, place = some[0]
            style = _outline_style(look, are_raised[x - 1] and are_raised[x + 1])
            line.append((style, char, (row.y, [row.cols[place]], 1)))
        else:
            line.append((_outline_style(look, are_raised[x]), char))
    return line
