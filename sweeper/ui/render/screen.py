"""What is on a terminal: any activity's board, status and last reply, fitted to its size.

On most terminals these stand one under another, above the prompt. On a large one, the board is in
the middle, in larger cells, and the rest is in a column beside it. A reply that is too long for
either is shown as a page, in the board's place.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.engine.mouse import Place
from sweeper.session.arguments import Aim
from sweeper.session.reply import Chip, Picture, Reply, Sheet, Shortcut
from sweeper.session.sitting import Activity, Sitting
from sweeper.themes import Look
from sweeper.ui.render import hud
from sweeper.ui.render.hud import Tip
from sweeper.ui.render.pager import Pager, page_length
from sweeper.ui.render.racers import NARROWEST, draw_racers, racers_in_a_line
from sweeper.ui.render.text import Line, blank, indented, packed, paragraph, target_at, widest
from sweeper.ui.render.tiles import BoardPainter
from sweeper.ui.render.viewport import Viewport

_TEXT_LINES = 2  # Kept for the reply where there is room, so that the prompt holds its place.
_SHORT_REPLY = 4  # A reply of no more lines may always take rows from the board.
_FEWEST_ROWS = 3
# Hexagons get outlines, and then a rim, only with so many lines to spare for the status and the
# reply. So the board does not change its size, or move, from one reply to the next.
_LINES_UNDER_OUTLINES, _LINES_UNDER_RIM = 3, 6
_ROOMY = 16  # A terminal with fewer lines has none to spare for captions and buttons.

_LARGE_COLUMNS, _LARGE_LINES = 140, 40
_CELL_SIZES = (7, 3), (4, 2), (3, 1), (2, 1)  # Characters and lines. The first two look square.
_GAP, _NARROWEST_SIDE, _WIDEST_SIDE, _PAGE = 4, 44, 64, 79  # Columns.
_SIDE_TEXT_LINES, _SIDE_RACERS = 6, 16
_WIDEST_RACERS = 40
_SIDE_GAPS = 3  # Empty lines between the parts of the column.


class Frame(NamedTuple):
    main: list[Line]  # The prompt goes under these lines.
    indent: int = 0  # Of those lines and the prompt.
    left: Sequence[Line] = ()  # What is drawn in that indent.

    def target_at(self, x: int, y: int) -> str | Place | None:
        lines, x = (self.left, x) if x < self.indent else (self.main, x - self.indent)
        return target_at(lines[y], x) if 0 <= y < len(lines) else None


class Screen:
    """Give it each reply with :meth:`show`, and ask for :meth:`frame` whenever it is drawn."""

    def __init__(
        self,
        sitting: Sitting,
        look: Look,
        size: os.terminal_size,
        tips: Callable[[], Sequence[Tip]] = list,
    ) -> None:
        self._sitting, self.look, self.size, self._own_tips = sitting, look, size, tips
        self._painter = BoardPainter(look)
        #: Of a board that does not fit, while nothing is aimed at.
        self.viewport: Viewport | None = None
        self.pager = Pager(Reply(), look)

    def show(self, reply: Reply, *, in_steps: bool = True) -> None:
        self.pager = Pager(reply, self.look, in_steps=in_steps, is_short=self.size.lines < _ROOMY)

    @property
    def _activity(self) -> Activity:
        return self._sitting.activity

    @property
    def columns(self) -> int:
        """The last column is left free, since writing there makes some terminals wrap."""
        return max(self.size.columns - 1, 1)

    @property
    def is_large(self) -> bool:
        return self.size.columns >= _LARGE_COLUMNS and self.size.lines >= _LARGE_LINES

    def frame(self, aim: Aim | None = None, *, is_typing: bool = False) -> Frame:
        picture, columns = self._activity.picture, self._text_columns()
        heading, tips = self._heading(columns), self._tips(columns)
        words, page_lines = self._pages()
        if self.pager.skipped + page_lines < len(words):
            tips = self._on_enter("reads on", "More", columns)
        elif self.covers_board():
            tips = self._on_enter("goes back", "Back", columns)
        words = words[self.pager.skipped :][:page_lines]
        if self.covers_board():
            return self._centred([*self._heading(self.page_columns()), *words, *tips])
        if picture and (viewport := self._viewport_beside_words()):
            side = [*heading, *blank(1 if heading else 0), *self.status_bar(columns), []]
            room = self.size.lines - 3 - len(side + tips) - max(len(words), _SIDE_TEXT_LINES)
            racers = self._racers(columns, min(room, _SIDE_RACERS))
            side += [*racers, *blank(1 if racers else 0), *words]
            side += [*blank(_SIDE_TEXT_LINES - len(words)), [], *tips]
            return self._two_columns(self.pager.lit(picture), viewport, aim, side)
        if is_typing and self.size.lines < _ROOMY:
            words = []  # The reply has been read, and its lines are needed.
        room = self.size.lines - 1 - len(heading + tips)
        body = self._above_words(room, len(words), aim)
        padding = blank(min(_TEXT_LINES, room - len(body)) - len(words))
        lines = [*heading, *body, *words, *padding, *tips]
        return Frame(lines) if picture else self._centred(lines)

    def printout(self, most_lines: int, tips: Sequence[Tip] = ()) -> list[Line]:
        """A frame to be printed. That can be scrolled, so its words cost the board no rows."""
        title = self._title(self.columns)
        body = self._above_words(most_lines - 1 - len(title), 0, None)
        last = hud.tips(tips, self.look, self.columns)[:1]
        return [*title, *body, *self.pager.words(self.columns), *last]

    def status_bar(self, columns: int) -> list[Line]:
        return hud.status_bar(self._chips(), self._activity.progress(), self.look, columns)

    def _chips(self) -> list[Chip]:
        return [*self._activity.chips(), *self._activity.grid_chips()]

    def _racers(self, columns: int, lines: int) -> list[Line]:
        return draw_racers(self._activity.racer_bars(), self.look, columns, lines)

    def _heading(self, columns: int) -> list[Line]:
        lines = []
        if self._sitting.has_mouse and self.size.lines >= _ROOMY:
            lines = hud.buttons(self._activity.shortcuts(), self.look, columns)
        return lines + self._title(columns)

    def _title(self, columns: int) -> list[Line]:
        """Over a menu that is a table, it is the headings. Those that do not fit are left out."""
        lines = paragraph(self._activity.title, columns, self.look.style("key"))
        return lines[:1] if any(choice.row for choice in self._activity.choices()[0]) else lines

    def _tips(self, columns: int) -> list[Line]:
        if self.pager.has_next_step:
            return self._on_enter("shows the next step", "Next step", columns)
        lines = hud.tips(self._own_tips(), self.look, columns)
        return lines if self._viewport_beside_words() else lines[:1]

    # A reply that is not all in sight at once.

    def _on_enter(self, does: str, button: str, columns: int) -> list[Line]:
        tip = hud.tips([("Enter", does, "")], self.look, columns)
        if not self._sitting.has_mouse:
            return tip
        buttons = hud.buttons([Shortcut("", button)], self.look, columns)
        return packed(buttons + tip, columns, ("", " "))[:1]

    def covers_board(self) -> bool:
        """Whether the last reply is too long to stand with the board, and is shown in its place."""
        columns, picture = self._text_columns(), self._activity.picture
        words, its_picture = self.pager.words(columns), self.pager.reply.picture
        if widest(words) > columns or any(isinstance(one, Sheet) for one in self.pager.reply.parts):
            return True
        if len(words) <= _TEXT_LINES or (its_picture and its_picture.is_puzzle):
            return False
        rows = picture.grid.height if picture else len(self._activity.choices()[0])
        if its_picture or len(words) <= _SHORT_REPLY:
            rows = min(rows, _FEWEST_ROWS)
        if self._viewport_beside_words():
            rows = _SIDE_GAPS
        elif picture:
            rows += Viewport.whole(picture.grid, columns).label_lines
        around = self._heading(columns) + self.status_bar(columns) + self._tips(columns)
        return len(around) + rows + len(words) >= self.size.lines

    def read_on(self) -> bool:
        """Show more of the reply, or else the board that it covered. False if neither is left."""
        (words, page_lines), pager = self._pages(), self.pager
        if pager.skipped + page_lines < len(words):
            pager.skipped += page_lines
        elif pager.has_next_step:
            pager.next_step()
        elif self.covers_board():
            self.show(Reply())
        else:
            return False
        return True

    def scroll_words(self, lines: int) -> None:
        words, page_lines = self._pages()
        if lines < 0 or self.pager.skipped + page_lines < len(words):
            self.pager.skipped = max(0, self.pager.skipped + min(lines, page_lines))

    def _pages(self) -> tuple[list[Line], int]:
        """The reply's words, and how many lines of them are shown at once.

        A puzzle must stay whole, so its words are paged too if they do not fit under it.
        """
        picture, columns = self._activity.picture, self._text_columns()
        room = self.size.lines - len(self._heading(columns)) - 2  # Less the tips and the prompt.
        if self.covers_board():
            columns = self.page_columns()
            lines = [piece for line in self.pager.words(columns) for piece in _cut(line, columns)]
            return lines, page_length(lines[self.pager.skipped :], max(room, 1))
        words = self.pager.words(columns)
        if picture and picture.is_puzzle and not self._viewport_beside_words():
            room -= Viewport.whole(picture.grid, columns).height + len(self.status_bar(columns))
            return words, max(room, 1)
        return words, len(words)

    # One part under another.

    def _above_words(self, room: int, text_lines: int, aim: Aim | None) -> list[Line]:
        """The board, or a menu's rows, leaving ``text_lines`` of the ``room``."""
        activity, (choices, offered) = self._activity, self._activity.choices()
        if activity.picture:
            return self._board(self.pager.lit(activity.picture), aim, room, text_lines)
        if choices:
            rows = hud.menu(choices, offered, self.look, self._text_columns())
        elif not (rows := self._racers(self._text_columns(), room - text_lines)):
            return self.status_bar(self._text_columns())
        spare = room - text_lines - len(rows)
        if spare < 0 and choices:
            shown = max(len(rows) + spare - 1, 1)
            first = max(0, min(offered - shown // 2, len(rows) - shown))
            more = self.look.style("dim"), f"    and {len(rows) - shown} more: Up, Down", "NEXT"
            return [*rows[first:][:shown], [more]]
        logo = [*hud.logo(self.look, self.columns, is_large=self.is_large), []]
        logo = blank(1 if activity.title else 0) + logo
        above = logo if activity.has_logo and spare >= len(logo) else []
        return above + rows + blank(1 if spare > len(above) else 0)

    def _board(self, picture: Picture, aim: Aim | None, room: int, text_lines: int) -> list[Line]:
        """With any racers beside it. Where there is no room for that, they get a line below."""
        bars, columns = self._activity.racer_bars(), self.columns
        bar = self.status_bar(columns)
        if not bars:
            return self._fitted_board(picture, aim, bar, columns, room, text_lines)
        whole = Viewport.whole(picture.grid, columns - NARROWEST - 1)
        if whole.width + NARROWEST >= columns and columns < _PAGE:
            bar += racers_in_a_line(bars, self.look, columns)
            return self._fitted_board(picture, aim, bar, columns, room, text_lines)
        lines = self._fitted_board(picture, aim, bar, columns - NARROWEST - 1, room, text_lines)
        viewport = self.viewport or whole
        width = widest(lines[viewport.label_lines :][: len(viewport.rows)])
        racers = self._racers(min(columns - width - 1, _WIDEST_RACERS), len(viewport.rows))
        for at, racer in enumerate(racers, viewport.label_lines):
            lines[at] = [*lines[at], ("", " " * (width + 1 - widest([lines[at]]))), *racer]
        return lines

    def _fitted_board(
        self,
        picture: Picture,
        aim: Aim | None,
        bar: list[Line],
        columns: int,
        room: int,
        text_lines: int,
    ) -> list[Line]:
        """With its legend and the status ``bar``."""
        grid, is_short = picture.grid, self.size.lines < _ROOMY
        small = Viewport.whole(grid, columns)
        large = small.outlined(columns, room - _LINES_UNDER_OUTLINES)
        if large.has_rim and room - large.height < _LINES_UNDER_RIM:
            large = large._replace(has_rim=False)
        for whole in dict.fromkeys([large, small]):
            legend = self._painter.legend(picture, whole, columns)
            spare = room - whole.height - len(bar) - max(text_lines, 1)
            if spare < len(legend) and not picture.odds:
                legend = []  # Only the odds cannot be read without one.
            elif spare < len(legend) and is_short:
                spare, bar = spare + len(bar), []
            spare -= len(legend)
            beside = self._chips_beside(whole) if bar and spare == -len(bar) else []
            must_be_whole = picture.is_puzzle and whole is small
            if whole.width <= columns and (spare >= 0 or beside or must_be_whole):
                self.viewport, lines = None, self._draw(picture, whole, aim)
                for at, chip in enumerate(beside, whole.label_lines):
                    lines[at] = lines[at] + chip
                return lines + legend + ([] if beside else bar)
        # The viewport follows the play, and swings to what is typed only while it is typed.
        room -= len(legend + bar)
        room -= max(text_lines, 1) if is_short else 1 + max(text_lines, _TEXT_LINES)
        focus = Aim(*self._activity.focus) if self._activity.focus else None
        last = self.viewport if self.viewport and self.viewport.grid == grid else whole
        viewport = last.refitted(columns, room, focus, picture.centred)
        self.viewport = viewport
        if aim:
            viewport = viewport.refitted(columns, room, aim)
        caption = (
            []
            if is_short
            else [hud.caption(viewport.slid(self._activity.corner), self.look, columns)]
        )
        return self._draw(picture, viewport, aim) + caption + legend + bar

    def _draw(self, picture: Picture, viewport: Viewport, aim: Aim | None) -> list[Line]:
        activity = self._activity
        pointer = None if activity.is_over else activity.pointer
        is_lit = activity.is_over or picture.spotlight or picture.odds or picture.start
        focus = None if is_lit else activity.focus
        return self._painter.draw(picture, viewport.slid(activity.corner), aim, pointer, focus)

    def slide(self, rows: int, cols: int) -> None:
        """Move the view over a wrapped board."""
        activity, (top, left) = self._activity, self._activity.corner
        activity.corner = activity.grid.wrapped((top + rows, left + cols))
        if window := self.viewport:
            down, across = (
                range(one.start + by, one.stop + by)
                for one, by in ((window.rows, rows), (window.cols, cols))
            )
            self.viewport = window._replace(rows=down, cols=across)

    def _chips_beside(self, whole: Viewport) -> list[Line]:
        """On a short terminal, the status at the board's side may leave room for all its rows."""
        rule = self.look.style("label"), self.look.glyphs.rule
        chips = [[rule, *hud.chip(one, self.look, short=True)] for one in self._chips()]
        fits = whole.width + widest(chips) <= self.columns and len(chips) <= len(whole.rows)
        return chips if fits and not (self._activity.is_over or self._activity.racer_bars()) else []

    # A large terminal.

    def _viewport_beside_words(self) -> Viewport | None:
        """The board in the largest cells that leave room for a column beside it, if any do."""
        if not (self.is_large and (picture := self._activity.picture)):
            return None
        whole = Viewport.whole(picture.grid, self.columns)
        sizes: Sequence[tuple[int, int]] = _CELL_SIZES
        if whole.indent:  # Outlines are worth more to a honeycomb than the column is.
            outlined = whole.outlined(self.columns, self.size.lines - _LINES_UNDER_RIM)
            sizes = [(outlined.step, outlined.cell_lines)]
        for step, lines in sizes:
            viewport = whole._replace(step=step, cell_lines=lines, has_rim=True)
            fits_across = viewport.width + _GAP + _NARROWEST_SIDE <= self.columns
            if fits_across and viewport.height + 3 <= self.size.lines:  # With its legend.
                return viewport
        return None

    def _side_indent(self, viewport: Viewport) -> int:
        """The board is in the middle, or as near to that as the column beside it allows."""
        return min((self.columns + viewport.width) // 2 + _GAP, self.columns - _NARROWEST_SIDE)

    def page_columns(self) -> int:
        """The width of a page with no board."""
        if not self.is_large:
            return self.columns
        return max(_PAGE, min(widest(self.pager.words(_PAGE)), self.columns))

    def _text_columns(self) -> int:
        if viewport := self._viewport_beside_words():
            return min(self.columns - self._side_indent(viewport), _WIDEST_SIDE)
        return self.columns if self._activity.picture else self.page_columns()

    def _centred(self, lines: list[Line]) -> Frame:
        if not self.is_large:
            return Frame(lines)
        top = blank((self.size.lines - 1 - len(lines)) // 2)
        return Frame(top + lines, (self.columns - self.page_columns()) // 2, blank(self.size.lines))

    def _two_columns(
        self, picture: Picture, viewport: Viewport, aim: Aim | None, side: list[Line]
    ) -> Frame:
        self.viewport, indent, lines = None, self._side_indent(viewport), self.size.lines
        legend = self._painter.legend(picture, viewport, viewport.width - viewport.margin)
        board = [
            *self._draw(picture, viewport, aim),
            [],
            *indented(legend, viewport.margin),
        ]
        top = (lines - viewport.height - 1) // 2
        left = blank(top) + indented(board, indent - _GAP - viewport.width) + blank(lines)
        side_top = min(top + viewport.label_lines, lines - 1 - len(side))
        return Frame(blank(side_top) + side, indent, left[:lines])


def _cut(line: Line, columns: int) -> list[Line]:
    """Only verbatim text is ever too long, and that has no style."""
    if len(line) != 1 or len(text := line[0][1]) <= columns:
        return [line]
    return [[("", text[at : at + columns])] for at in range(0, len(text), columns)]
