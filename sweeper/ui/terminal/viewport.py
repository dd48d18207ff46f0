"""Fitting a reply to the terminal: the window on the board, wrapped words, the live status."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.session.reply import Question, Reply
from sweeper.session.session import Session
from sweeper.ui.render import status
from sweeper.ui.render.board import Window, draw, packed, styled, wrapped
from sweeper.ui.render.highlights import marks_for, picture_for, with_cursor
from sweeper.ui.render.screen_reader import describe

_ERROR = "1;38;5;160"
_TEXT_LINES = 2  # Kept free under a window, so that its height holds from move to move.
_FEWEST_ROWS = 3
_WIDE = 16


def terminal_size() -> os.terminal_size:
    """Standard output may be a pipe to ``tee``, while the player still sits at a terminal."""
    for stream in sys.stdout, sys.stderr, sys.stdin:
        with suppress(OSError, ValueError, AttributeError):
            size = os.get_terminal_size(stream.fileno())
            if size.columns and size.lines:
                return size
    return os.terminal_size((80, 24))


def _slide(first: int, size: int, total: int, focus: int | None, centre: bool) -> range:
    """Stay put while the focus and its neighbours are in sight."""
    if focus is not None and (centre or not first < focus < first + size - 1):
        first = focus - size // 2
    first = max(0, min(first, total - size))
    return range(first, first + size)


class Viewport:
    def __init__(self, session: Session, *, colour: bool, spoken: bool = False) -> None:
        self.session = session
        self.colour = colour
        self.spoken = spoken
        self.size = terminal_size()
        self.window = Window.whole(session.game.grid)
        self.cursor: Cell | None = None  # Of the arrow keys, in full screen.
        #: Lines that the front end needs for itself, apart from the status.
        self.reserved = 1

    def prompt(self) -> str:
        session = self.session
        if session.choosing:
            return "level> "
        if session.paused:
            return "paused> "
        if session.confirm:
            return "replace? "
        return f"{session.question} ROW COL> " if session.question else f"{session.history.mode}> "

    def status(self) -> list[str]:
        session, columns = self.session, self.size.columns
        if session.choosing or self.spoken:
            return []
        # With one life the counters say little, and a narrow terminal has no room for them.
        fields = status.fields(session, counters=session.game.rules.lives > 1 and columns >= 60)
        offer = ["offer: Y or N"] if session.game.standing.offer else []
        mode = session.history.mode
        # The prompt shows the mode too, so it gives way where that saves a line.
        modes: list[list[str]] = [[f"{mode} mode"], [mode], []]
        return min((packed(fields + shown + offer, columns - 1) for shown in modes), key=len)

    def frame(self, reply: Reply) -> list[str]:
        """The picture if there is one, and then the words."""
        return (
            self.picture(reply, words := self.words(reply)) + words
            if reply.show
            else self.words(reply)
        )

    def words(self, reply: Reply) -> list[str]:
        sentences = list(reply.sentences)
        if self.spoken and reply.show:
            sentences += describe(self.session, reply)
            sentences.sort(key=lambda sentence: isinstance(sentence, Question))
        elif reply.show == "diagnostic":
            sentences.append(status.details(self.session))
        lines = self._wrapped(" ".join(sentences)) + self._table(reply.table)
        lines += [styled(line, _ERROR * self.colour) for line in self._wrapped(reply.error)]
        for sentence in reply.footer:
            lines += self._wrapped(sentence)
        return lines + reply.verbatim.splitlines()

    def picture(self, reply: Reply, words: Sequence[str]) -> list[str]:
        """The board, leaving room for ``words`` below."""
        if self.spoken:
            return []
        session = self.session
        grid, picture = (
            session.game.grid,
            picture_for(session, reply, self.colour, self.size.columns - 1),
        )
        below = packed(picture.legend, self.size.columns - 1)
        room = self.size.lines - self.reserved - len(self.status()) - len(below)
        self.window = window = self._fit(grid, room, len(words), reply.scroll)
        marks = marks_for(session, reply, self.colour)
        if self.cursor:
            marks = with_cursor(marks, grid, self.cursor)
        lines = list(draw(grid, picture, window, marks, self.colour))
        if (len(window.rows), len(window.cols)) != (grid.height, grid.width):
            lines.append(self._caption(grid, window))
        return lines + below

    def _fit(self, grid: Grid, room: int, text_lines: int, centre: bool) -> Window:
        columns = self.size.columns - 1
        whole = Window.whole(grid, columns)
        spare = columns - whole.margin - whole.step * grid.width
        if spare >= 0 and whole.label_lines + grid.height + max(text_lines, 1) <= room:
            return whole._replace(both_sides=grid.width > _WIDE and spare >= whole.margin + 2)
        both_sides = grid.width > _WIDE and columns >= 60
        width = (columns - whole.margin - (whole.margin + 2) * both_sides) // whole.step
        height = room - whole.label_lines - 1 - max(text_lines, _TEXT_LINES)
        row, col = self.cursor or self.session.focus or (None, None)
        rows = _slide(
            self.window.rows.start,
            min(max(height, _FEWEST_ROWS), grid.height),
            grid.height,
            row,
            centre,
        )
        cols = _slide(
            self.window.cols.start, min(max(width, 1), grid.width), grid.width, col, centre
        )
        return Window(rows, cols, whole.margin, whole.step, both_sides)

    def _caption(self, grid: Grid, window: Window) -> str:
        rows = f"Rows {window.rows.start + 1}-{window.rows.stop} of {grid.height}"
        cols = f"{window.cols.start + 1}-{window.cols.stop} of {grid.width}"
        forms = f"{rows}, columns {cols}. SCROLL ROW COL moves.", f"{rows}, columns {cols}"
        return next(
            (form for form in forms if len(form) < self.size.columns), f"{rows}, cols {cols}"
        )

    def _wrapped(self, text: str, indent: str = "") -> list[str]:
        return wrapped(text, max(self.size.columns - 1, 10), indent)

    def _table(self, table: Sequence[tuple[str, str]]) -> list[str]:
        """In two columns where they fit."""
        width = max((len(name) for name, _ in table), default=0)
        rows = [f"{name:{width}} {meaning}" for name, meaning in table]
        half, widest = (len(rows) + 1) // 2, max(map(len, rows), default=0)
        if self.spoken or len(rows) < 10 or 2 * widest + 2 >= self.size.columns:
            return [line for row in rows for line in self._wrapped(row, indent="  ")]
        return [
            f"{left:{widest}}  {right}".rstrip()
            for left, right in zip(rows[:half], [*rows[half:], ""], strict=False)
        ]
