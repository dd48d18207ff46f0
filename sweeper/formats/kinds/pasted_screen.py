"""Our own screen, as a player copies it: labels, status line and all."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sweeper.engine.cells.grid import read_rows
from sweeper.engine.cells.layout import Layout
from sweeper.engine.topology import SQUARE, TOPOLOGIES, Topology
from sweeper.formats.kinds.grids.figures import StatedCount, count_in
from sweeper.formats.kinds.grids.pieces import numbers_in
from sweeper.formats.reading import Given, Reading, check_numbers, reading_as
from sweeper.text import InputError
from sweeper.themes import ASCII, MARKS, UNICODE

_LABEL_ROOM = 4  # Characters to the right of a board, in which it may have its row labels again.
_NAME = "a copy of the sweeper screen"
_ROW = re.compile(r"\s*([0-9]{1,4})( [ _#F!?/>=+.*X0-9]*)(?:\x00.*)?", re.IGNORECASE)
_STATUS = re.compile(r"bombs left (-?[0-9]{1,7})\b", re.IGNORECASE)
# On a narrow terminal the count is shorter. It is beside a row, or on a line with the clock.
_SHORT_STATUS = re.compile(r"^[ \[]*(?:F|bombs) (?=-?[0-9])")
_CLOCK = re.compile(r" [ \[][0-9]+:[0-9][0-9]\b")
_BESIDE = re.compile(r"[ \[]\S")
_WON = re.compile(r"You won\b|^Won \|", re.IGNORECASE)
_ODDS = re.compile(r"\bok safe\b|^ *\S +safe +\* +bomb\b", re.IGNORECASE)
_WINDOW = re.compile(r"\s*Rows [0-9]+-[0-9]+ of [0-9]+, col", re.IGNORECASE)
_INDENTED_LABELS = re.compile(r"( +1)( +2) +3\b")
_CUT_LABELS = re.compile(r" *\.\.\.( +[0-9]+){5,}\s*")  # A window has dots in its corner.

# In the final reveal, a cell that was not dug has a mark joined to what was under it.
_REVEALED = re.compile(r"[_F!?/][.1-8*]")

_ZIGZAG = re.compile(r" +(?:[/\\] ){3,}[/\\] *")
_HEXAGON = re.compile("|".join("".join(glyphs.hexagon) for glyphs in (UNICODE, ASCII)))
_IN_A_HONEYCOMB = re.compile(rf"{_ZIGZAG.pattern}| *[0-9]+ .*({_HEXAGON.pattern})")
_WALLED_ROW = re.compile(r" *[0-9]+ +\|")
_TOPOLOGY = f"({'|'.join(TOPOLOGIES)})"
_GRID_IN_STATUS = re.compile(rf"(?:^ *|  |\| |\[){_TOPOLOGY}(?: *$|\]|  )")
_GRID_IN_SIZE = re.compile(rf"[0-9]x[0-9]+ {_TOPOLOGY},")
_MOST_STATUS_LINES = 3

# A theme's characters, as a script's board has them.
_FIRST_RELEASE = {"■": "#", "▕": "#", "·": ".", "●": "*", "▏": "_", "│": ASCII.rule}
_PLAIN = str.maketrans(
    {
        **_FIRST_RELEASE,
        **{glyph: face for face, glyph in UNICODE.faces.items()},
        UNICODE.edge: "_",
        UNICODE.wrong_flag: "!",
        UNICODE.rule: ASCII.rule,
        UNICODE.more: ASCII.more,
    }
)
_EMPTY_TILE = re.compile(rf"{UNICODE.edge}(?!\S)")  # On a wide board, this is a hidden cell.
_LABELLED = re.compile(r"\s*[1-9][0-9]{0,3} ")
_BEFORE_COVERED = re.compile(r"[-_!@%~](?=[#F?/])")
_ASCII_EDGES = str.maketrans({ASCII.edge: "_", ASCII.sides[0]: "_", ASCII.sides[1]: " "})


def _is_status(line: str) -> bool:
    return bool(_STATUS.search(line)) or "3BV/s" in line


def _in_small_layout(lines: list[str]) -> list[str]:
    """A large terminal has large cells, with the words beside them. Put the words underneath."""
    labelled = [
        (top, found) for top, line in enumerate(lines) if (found := _INDENTED_LABELS.match(line))
    ]
    if not labelled:
        return lines
    top, found = labelled[-1]
    step = len(found[2])
    left, width = found.end(1) - step // 2 - 1, _counted(lines[top].split())
    right = left + step * width
    words = [line[right + _LABEL_ROOM :] for line in lines]
    if not any(_is_status(_in_plain_characters(line)) for line in words):
        return lines
    board = [lines[top][:right]]
    for line in lines[top + 1 :]:
        if line[:left].strip().isdigit() and step > 3:
            cells = [re.sub(r"[ \]]", "", line[at : at + step]) for at in range(left, right, step)]
            board.append(" ".join([line[:left], *(cell[-2:] for cell in cells)]))
        elif line[:left].strip() or re.search("[a-z]{4}", line[:right]):  # A row, or the legend.
            board.append(line[:right])
    return [*lines[:top], *board, *words]


def _in_plain_characters(line: str) -> str:
    """A themed line as a script would print it. Any counter beside a row follows a NUL."""
    if not line.isascii():
        line = _EMPTY_TILE.sub("_#", line).translate(_PLAIN)
    if not _LABELLED.match(line):
        return _SHORT_STATUS.sub("bombs left ", line) if _CLOCK.search(line) else line
    row, rule, beside = line.partition(ASCII.rule)
    row = _BEFORE_COVERED.sub(" ", row.translate(_ASCII_EDGES).replace(MARKS["near"][0], " "))
    if not _BESIDE.match(beside):
        return row + rule + beside
    return row + "\0" + _SHORT_STATUS.sub("bombs left ", beside)


def _without_outlines(lines: list[str]) -> list[str]:
    """A honeycomb's zigzags go, but for any words beside them. Its walls become spaces."""
    return [
        line.replace("|", " ")
        if _WALLED_ROW.match(line)
        else _HEXAGON.sub(" #", _ZIGZAG.sub("", line))
        for line in lines
        if not _ZIGZAG.fullmatch(line)
    ]


def _topology_in(lines: list[str], given: Given, *, is_honeycomb: bool) -> Topology:
    """From its item of the status, or from the sentence that gives the board's size."""
    status = [at for at, line in enumerate(lines) if _is_status(line)]
    bar = [line for at in status for line in lines[at : at + _MOST_STATUS_LINES]]
    bar += [line.partition("\0")[2] for line in lines]
    for found in filter(
        None, [*map(_GRID_IN_STATUS.search, bar), *map(_GRID_IN_SIZE.search, lines)]
    ):
        return given.topology(*TOPOLOGIES[found[1]])
    if is_honeycomb:
        return given.topology("hex", None)
    return given.topology(*SQUARE) if status else given.topology(None, None)


def read(lines: list[str], given: Given) -> list[Reading]:
    """The last board on the screen. No readings, unless there are labels or a status line."""
    if given.marks:
        return []
    is_honeycomb = any(map(_IN_A_HONEYCOMB.match, lines))
    lines = _without_outlines(lines) if is_honeycomb else lines
    lines = list(map(_in_plain_characters, _in_small_layout(lines)))
    has_status = any(map(_STATUS.search, lines))
    tops = [
        at
        for at, line in enumerate(lines)
        if _label(line) == 1 and (_columns(lines, at) or (has_status and not _is_labels(line)))
    ]
    latest = lines[tops[-1] if tops else 0 :]
    with reading_as(_NAME):
        cut = any(map(_CUT_LABELS.fullmatch, lines[max(tops[-1] - 1, 0) if tops else 0 :]))
        if cut or any(map(_WINDOW.match, latest)):
            raise InputError(
                "It shows only part of its board. On squares, EXPORT mine FILE writes all of it."
            )
        if any(map(_ODDS.search, latest)):
            raise InputError("It shows the odds in place of the cells. Type B, and copy again.")
        if not tops:
            if has_status:
                raise InputError("It has a status line, but no row 1 of a board.")
            return []
        topology = _topology_in(latest, given, is_honeycomb=is_honeycomb)
        if topology.wrap and not _columns(lines, tops[-1]):
            raise InputError(
                "Its board has been slid round. SCROLL to its middle cell, and copy again."
            )
        try:
            found = _read_board(lines, tops[-1], topology)
        except InputError:
            if has_status or len(tops) > 1:
                raise
            return []  # Other grids have labels too, or begin like them.
    is_ours = found.layout or "#" in "".join(found.rows or ())
    if not (has_status or is_ours):
        return []
    if found.rows and not has_status:
        found = found._replace(bombs=_total_round(lines, tops[-1], found.rows))
    if len(tops) > 1:
        found = found._replace(notes=(f"It shows {len(tops)} boards, and the last was read.",))
    return [found]


def _total_round(lines: list[str], top: int, rows: Sequence[str]) -> int | None:
    """From the words round it, or a bare header such as other grids have."""
    above = [line for line in lines[: top - 1] if line.strip()][-3:]
    numbers = [number for line in above for number in numbers_in(line)]
    if len(numbers) in (1, 3):
        return numbers[-1]
    return stated.total(rows) if (stated := count_in(lines)) else None


def _label(line: str) -> int | None:
    match = _ROW.fullmatch(line.rstrip())
    return int(match[1]) if match else None


def _is_labels(line: str) -> bool:
    """Whether the line is column labels, or one row of a stack of them."""
    return line.replace(" ", "").isdigit()


def _columns(lines: list[str], top: int) -> int:
    """How many columns the labels above row 1 count, or 0 if there are none."""
    words = lines[top - 1].split() if top else []
    return len(words) if _counted(words) == len(words) else 0


def _counted(words: list[str]) -> int:
    """How many of the first words count up from 1, as column labels do."""
    slips = (at for at, word in enumerate(words) if word not in (str(at + 1), str((at + 1) % 10)))
    return next(slips, len(words))


def _read_board(lines: list[str], top: int, topology: Topology) -> Reading:
    texts: list[str] = []
    for line in lines[top:]:
        match = _ROW.fullmatch(line.rstrip())
        if not match:
            break
        if int(match[1]) != len(texts) + 1:
            raise InputError(f"Row {len(texts) + 1} is missing.")
        texts.append(match[2].upper().replace(">", " ").replace("=", " ").replace("+", " "))
    after = lines[top + len(texts) :]
    if any(re.match(rf"\s*{len(texts) + 1} ", line) for line in after[:3]):
        raise InputError(f"Row {len(texts) + 1} holds something that is not a cell.")
    revealed = any(map(_REVEALED.search, texts)) or any(map(_WON.search, after))
    width = _columns(lines, top)

    def cells(text: str) -> str:
        return "".join((_REVEALED.sub(lambda cell: cell[0][1], text) if revealed else text).split())

    rows = list(map(cells, texts))
    # A wide board has its row labels on the right too.
    ends_in_labels = all(text.endswith(f" {number}") for number, text in enumerate(texts, 1))
    if ends_in_labels and len(rows[0]) > width and (width or len(rows) > 8):
        rows = [row.removesuffix(str(number)) for number, row in enumerate(rows, 1)]
    if width and len(rows[0]) != width:
        raise InputError(f"Row 1 has {len(rows[0])} cells under {width} labels.")
    if revealed:
        solved = [row.replace("X", "*").replace("F", "*") for row in rows]
        grid, truth = read_rows(solved, "*.12345678", topology)
        layout = Layout.from_plan(grid, truth)
        check_numbers(layout, truth)
        return Reading(_NAME, layout)
    read_rows(rows, "#.12345678F?X*/", topology)
    status = next(filter(None, map(_STATUS.search, lines[top:])), None)
    total = StatedCount(int(status[1]), are_left=True).total(rows) if status else None
    return Reading(_NAME, rows=rows, bombs=total, rows_topology=topology)
