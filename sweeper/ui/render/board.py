"""Laying a picture out as lines of text, under and beside its labels."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from sweeper.engine.cells.grid import HIDDEN, Cell, Grid
from sweeper.ui.render.cells import GREY, Picture

WIDTH = 80

_BLOCK = 5  # On a wide board, hidden cells are shaded in blocks this many cells a side.
_WIDE = 16


def styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style else text


class Window(NamedTuple):
    """The part of a board that is drawn, and how."""

    rows: range
    cols: range
    margin: int  # Characters for a row's label, and in a tight window a space after it.
    step: int  # Characters for a cell: 3, or 2 where that is too wide.
    both_sides: bool = False  # Rows are labelled on the right too.

    @classmethod
    def whole(cls, grid: Grid, columns: int = WIDTH) -> Window:
        margin, step = max(3, len(str(grid.height))), 3
        if margin + step * grid.width > columns:
            margin, step = margin + 1, 2
        return cls(range(grid.height), range(grid.width), margin, step)

    @property
    def tight(self) -> bool:
        return self.step == 2

    @property
    def label_lines(self) -> int:
        digits = len(str(self.cols.stop))
        return 1 if digits < self.step else digits

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell drawn at this character of this line."""
        row, col = (
            self.rows.start + y - self.label_lines,
            self.cols.start + (x - self.margin) // self.step,
        )
        return (row, col) if row in self.rows and col in self.cols else None


class Marks(NamedTuple):
    """What stands out. Prefixes show without colour too."""

    prefixes: Mapping[int, str] = {}
    style: Callable[[int], str] = lambda index: ""
    focus: Cell | None = None  # Its row and column labels are lit.


def draw(grid: Grid, picture: Picture, window: Window, marks: Marks, colour: bool) -> Iterator[str]:
    focus_row, focus_col = marks.focus if colour and marks.focus else (-1, -1)
    yield from _column_labels(window, focus_col, colour)
    count, step = len(window.cols), window.step
    for row in window.rows:
        start = grid.index((row, window.cols.start))
        line = bytearray(b" " * (step * count))
        line[step - 2 :: step], line[step - 1 :: step] = picture.row(start, start + count)
        for index, prefix in marks.prefixes.items():
            at = step * (index - start) + step - 2
            if 0 <= index - start < count and line[at] == ord(" "):
                line[at] = ord(prefix)
        text, name = line.decode(), str(row + 1)
        padding = " " * (window.margin - window.tight - len(name))
        if colour:
            text = "".join(
                _styled_cell(text[step * at : step * (at + 1)], start + at, grid, picture, marks)
                for at in range(count)
            )
            name = _styled_label(name, row == focus_row)
        yield f"{padding}{name}{' ' * window.tight}{text}{f'  {name}' if window.both_sides else ''}"


def _styled_cell(text: str, index: int, grid: Grid, picture: Picture, marks: Marks) -> str:
    face = text.lstrip()
    style = picture.style(index)
    if (
        grid.width > _WIDE
        and face == chr(HIDDEN)
        and sum(at // _BLOCK for at in grid.cell(index)) % 2
    ):
        style = GREY
    return text[: -len(face)] + styled(face, ";".join(filter(None, [style, marks.style(index)])))


def _styled_label(text: str, lit: bool) -> str:
    return styled(text, "1;7" if lit else GREY) if text.strip() else text


def _column_labels(window: Window, focus: int, colour: bool) -> Iterator[str]:
    """Numbers too long for their cells are stacked, a digit to a line."""
    depth = window.label_lines
    for line in range(depth):
        parts = [" " * window.margin]
        for col in window.cols:
            name = str(col + 1) if depth == 1 else str(col + 1).rjust(depth)[line]
            parts += [
                " " * (window.step - len(name)),
                _styled_label(name, col == focus) if colour else name,
            ]
        yield "".join(parts).rstrip()


def packed(items: Iterable[str], columns: int) -> list[str]:
    """Items with bars between them, on as few lines as hold them."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 3 <= columns:
            lines[-1] += f" | {item}"
        else:
            lines.append(item)
    return lines


def wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    """Wrap at spaces, but never inside a command such as ``D 3 4``."""
    import textwrap

    joined = re.sub(r"\b[A-Z]{1,2} \d+ \d+", lambda move: move[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(joined, columns, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]
