"""The parts of a reply that are drawn: a chart of progress, a board with marks, and a sheet."""

from __future__ import annotations

from bisect import bisect_right

from sweeper.engine.cells.grid import NUMBERS
from sweeper.session.reply import Bar, MarkedBoard, Picture, ProgressChart, Sheet
from sweeper.themes import Look
from sweeper.ui.render.lights import mark_of
from sweeper.ui.render.text import Line, Span, paragraph, side_by_side, widest
from sweeper.ui.render.tiles import BoardPainter
from sweeper.ui.render.viewport import Viewport

_CHART_LINES, _WIDEST_CHART = 8, 72
_MARGIN = len(" 3BV :")
_MOST_ROWS = 24  # Of a board with marks.
_WITHOUT_NUMBERS = bytes.maketrans(NUMBERS, b"." * len(NUMBERS))
_BAR = 10


def draw_progress(chart: ProgressChart, look: Look, columns: int) -> list[Line]:
    """The 3BV solved, against time. Each marked pause is a band with its letter."""
    width = max(min(columns - _MARGIN, _WIDEST_CHART), 2)
    times, top = [time for time, _ in chart.points], max(solved for _, solved in chart.points) or 1

    def column_at(seconds: float) -> int:
        return min(int(width * seconds / chart.seconds), width - 1)

    def level_in(column: int) -> int:
        passed = bisect_right(times, chart.seconds * (column + 1) / width + 1e-9)
        return round((_CHART_LINES - 1) * chart.points[max(passed - 1, 0)][1] / top)

    levels = list(map(level_in, range(width)))
    in_pause: set[int] = set()
    letters: dict[int, str] = {}
    for letter, (began, ended) in chart.pauses.items():
        first, last = column_at(began), column_at(ended)
        in_pause.update(range(first, max(last, first + 1)))
        place = (first + max(last - 1, first)) // 2
        letters[place + (place in letters)] = letter

    def dot(column: int, level: int) -> Span:
        is_on = levels[column] == level
        if column in in_pause:
            return look.style("alert" if is_on else "pause"), look.face(
                "#"
            ) if is_on else look.glyphs.rule
        return (look.style("progress"), look.face("#")) if is_on else ("", " ")

    dim, names = look.style("label"), {_CHART_LINES - 1: str(top), _CHART_LINES // 2: "3BV", 0: "0"}
    lines: list[Line] = [
        [
            (dim, f"{names.get(level, ''):>4} {look.glyphs.rule}"),
            *(dot(column, level) for column in range(width)),
        ]
        for level in reversed(range(_CHART_LINES))
    ]
    axis: Line = [
        (look.style("alert"), letters[column]) if column in letters else (dim, look.glyphs.bar[1])
        for column in range(width)
    ]
    end = f"{chart.seconds:.2f} s"
    return [
        *lines,
        [("", " " * _MARGIN), *axis],
        [(dim, f"{'0':>{_MARGIN + 1}}{end:>{width - 1}}")],
    ]


def draw_marked_board(marked: MarkedBoard, look: Look, columns: int) -> list[Line]:
    """What each mark means, and then the board, unless that is too large to be taken in."""
    lines: list[Line] = []
    for role, meaning in marked.meanings.items():
        key: list[Line] = [[(look.style(role), f" {mark_of(role)} ")]]
        lines += side_by_side(key, paragraph(meaning, columns - 4), gap=1)
    grid, seen = marked.position.grid, marked.position.cells
    viewport = Viewport.whole(grid, columns)
    if viewport.width > columns or grid.height > _MOST_ROWS or not marked.marks:
        return lines
    cells = bytearray(seen.translate(_WITHOUT_NUMBERS))  # So that the marks stand out.
    for index in map(grid.index, marked.marks):
        cells[index] = seen[index]
    return lines + BoardPainter(look).draw(Picture(grid, cells, marks=marked.marks), viewport)


def draw_sheet(sheet: Sheet, look: Look, columns: int) -> list[Line]:
    """Where it is too wide, it does without its bars, and is wrapped."""

    def drawn(piece: tuple[str, str] | Bar) -> Span:
        if isinstance(piece, Bar):
            return look.style(
                piece.role
            ), f" {look.glyphs.bar[0] * round(_BAR * piece.share):{_BAR}}"
        return look.style(piece[0]), piece[1]

    lines = [list(map(drawn, row)) for row in sheet.rows]
    if widest(lines) <= columns:
        return lines
    return [line for text in sheet.text.split("\n") for line in paragraph(text, columns) or [[]]]
