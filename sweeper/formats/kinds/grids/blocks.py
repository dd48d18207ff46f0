"""Step 2: gathering the pieces into *blocks* of rows, and the words that are about each."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, takewhile

from sweeper.engine.cells.grid import MAX_SIDE
from sweeper.formats.kinds.grids.figures import count_in, names_topology
from sweeper.formats.kinds.grids.marks import is_known
from sweeper.formats.kinds.grids.pieces import (
    SAMPLE,
    SIZE,
    START,
    Brackets,
    Piece,
    fields_of,
    is_row,
    numbers_in,
    shape,
    unfolded,
)
from sweeper.text import InputError

_MOST_LINES = 3 * MAX_SIDE + 9  # Of one grid, with a rule and a spacer under each row.
_MOST_WORDS = 100  # Lines of them, on each side of a grid, that are searched for figures.
#: Where an object has several tables, the first of these is its grid.
_GRID_NAMES = ("layout", "board", "grid", "field", "minefield", "rows", "cells", "mines", "bombs")
_ONLY_GRID_NAMES = _GRID_NAMES[:5]  # The rest may name a figure, or a list of places.
_NAME = re.compile(r"""([^\W\d]\w*)(?: #?[0-9]+)?["']?\s*[:=]+[^:=0-9]*$""")
_OPENS_STRING = re.compile(r"""= ?[@\w]?["'`][^"'`]*$""")
_NAMES_A_VALUE = re.compile(r"""[^\W\d]["']?\s*[:=]""")
_FIGURE = re.compile(r"[0-9]+(?:\W ?[0-9]+){0,2}\W?")


@dataclass
class Block:
    """Rows that follow each other. After an empty line or a comment, they begin a new part."""

    parts: list[list[Piece]]
    name: str = ""  # The key or the variable that it is the value of, if that is a grid's.
    words: list[Piece] = field(default_factory=list)
    unclosed: Brackets | None = None

    @property
    def rows(self) -> list[Piece]:
        return [row for part in self.parts for row in part]


def blocks_in(
    outer: Brackets, name: str = "", *, has_words: bool = False
) -> tuple[list[Block], list[Piece]]:
    """The blocks in a whole text, and the words beside them.

    For brackets within it, ``name`` is their key, and ``has_words`` is of the text round them.
    """
    blocks: list[Block] = []
    words: list[Piece] = []
    items = _runs(outer)
    has_words = has_words or any(isinstance(item, Piece) for item in items)
    for item in items:
        if isinstance(item, Piece):
            if item.kind != "quoted" or not outer.opener:  # A message in an object is no title.
                words.append(item)
            continue
        key = _grid_name(words) if len(items) > 1 else name
        if isinstance(item, Brackets):
            found, others = blocks_in(item, key, has_words=has_words)
        else:
            found, others = [], []
            for block in _cut(item, outer):
                is_alone = len(items) == 1 and not has_words
                if (is_alone and not (found and _is_header(block.rows))) or _stands_out(block, key):
                    found.append(block)
                else:
                    others += block.rows
        if not found:  # The brackets keep their numbers from the word before them.
            words += (other._replace(text=f"[{other.text}]") for other in others[:_MOST_WORDS])
        for block in found:
            block.name = key or block.name
        blocks += found
    if not outer.opener:
        share_out(sorted(words, key=lambda word: word.line), blocks)
        return blocks, words
    for block in blocks:
        block.words += words[-_MOST_WORDS:]
    best = next((name for name in _GRID_NAMES if any(one.name == name for one in blocks)), None)
    return [block for block in blocks if best in (None, block.name)], words


def _grid_name(words: list[Piece]) -> str:
    """The key or variable that the words end with, if it is one that grids go by."""
    named = _NAME.search(words[-1].text[-SAMPLE:]) if words else None
    return named[1].lower() if named and named[1].lower() in _GRID_NAMES else ""


def share_out(words: list[Piece], blocks: list[Block]) -> None:
    """Words are about the grid below them, unless it is the last grid that has a total below."""
    ends = [bisect_right(words, one.parts[-1][-1].line, key=lambda w: w.line) for one in blocks]
    gaps = [words[top:end][-_MOST_WORDS:] for top, end in pairwise([0, *ends, len(words)])]
    first, last = (count_in(word.text for word in gap) for gap in (gaps[0], gaps[-1]))
    at_top, at_end = (any(names_topology(one.text) for one in gap) for gap in (gaps[0], gaps[-1]))
    are_named_below = at_end and not at_top
    for block, (above, below) in zip(blocks, pairwise(gaps), strict=True):
        about = below if last and not first else above
        own = [word for word in about if not (START.match(word.text) or names_topology(word.text))]
        own += (word for word in (below if are_named_below else above) if names_topology(word.text))
        own += (word for word in below if START.match(word.text))  # A start follows its board.
        block.words += own if len(blocks) > 1 else above + below


def _runs(outer: Brackets) -> list[list[Piece] | Piece | Brackets]:
    """Its parts in order, with rows in one list while only empty lines and remarks part them."""
    items = [item for item in unfolded(outer) if isinstance(item, Brackets) or _has_content(item)]
    found: list[list[Piece] | Piece | Brackets] = []
    run: list[Piece] = []
    for item, following in pairwise([*items, Brackets()]):
        if isinstance(item, Brackets):
            found.append(item)
            run = []
            continue
        if run and _OPENS_STRING.search(item.text[:SAMPLE]):
            run = []
        row = _row_in(item, [*run[-1:], following] if isinstance(following, Piece) else run[-1:])
        if row != item:
            found.append(item)
        if row and run and _continues(run, row):
            run.append(row)
            is_too_tall = len(run) == _MOST_LINES and row.line - run[0].line < _MOST_LINES
            if is_too_tall and not numbers_in(run[0].text):  # Under a size, it may be a series.
                raise InputError(f"The grid from line {run[0].line} has over {MAX_SIDE} rows.")
        elif row:
            run = [row]
            found.append(run)
        elif not _is_remark(item):
            run = []
    return found


def _has_content(piece: Piece) -> bool:
    if piece.kind == "aside":
        return any(map(str.isalnum, piece.text))
    return bool(piece.text) and piece.text.strip() not in (";", "\\", "`", "`;")


def _is_remark(piece: Piece) -> bool:
    """Whether rows may go on after it. They do not after a key, or an assignment."""
    return piece.is_comment or (piece.kind == "aside" and not _NAMES_A_VALUE.search(piece.text))


def _continues(run: list[Piece], row: Piece) -> bool:
    """Only a header, or a row that has lost a quote, is of another kind than the rest."""
    last = run[-1]
    has_lost_quote = '"' in last.text + row.text and "listed" not in (row.kind, last.kind)
    return row.kind == last.kind or has_lost_quote or _is_header(run)


def _row_in(piece: Piece, neighbours: list[Piece]) -> Piece | None:
    """The row that a piece is or holds. Where it has words, only a row beside it can tell."""
    text = piece.text.strip()
    if piece.kind == "listed" or (piece.kind != "aside" and is_row(text)):
        return piece
    kind = "plain" if piece.kind == "aside" else piece.kind
    rows = [
        one.text
        for one in neighbours
        if one.kind == kind and abs(one.line - piece.line) <= 1 and is_row(one.text)
    ]
    if not rows or not (model := rows[0].strip()) or START.match(text) or piece.is_comment:
        return None
    # It may have a row at one end, as in: out = "1*1
    width = len(model)
    for end, beside in (text[:width], text[width:][:1]), (text[-width:], text[:-width][-1:]):
        if not beside.isalnum() and _is_like(end, model, beside):
            return Piece(piece.line, rows[0].replace(model, end), kind)
    # It may be a row with a slip in it, which is kept so that the slip is told.
    if shape(text) != shape(model) or re.search("[:=]", text) or piece.kind == "aside":
        return None
    separator, cells = fields_of(text)
    filled = filter(None, cells)
    usual = sum(is_known(cell.strip(' "')) if separator else cell in model for cell in filled)
    is_amid_rows = len(rows) == 2 and shape(rows[0]) == shape(rows[1]) == shape(text)
    return piece if is_amid_rows or 2 * usual > len(cells) else None


def _is_like(text: str, row: str, beside: str) -> bool:
    """Whether an end of a line is another such row. Digits are a figure, unless in a string."""
    if _FIGURE.fullmatch(text) and beside not in ('"', "'", "`"):
        return len(text) > 3 and set(text + row) <= set("01")
    return len(text) > 2 and shape(text) == shape(row) and set(text) <= set(row + "012345678*F")


def _cut(run: list[Piece], outer: Brackets) -> Iterator[Block]:
    """A new block begins at a gap between unlike rows, or where a header's rows are used up."""
    rows, is_plain = _without_gaps(run), run[-1].kind == "plain"
    is_in_list = outer.opener == "[" or (outer.opener == "{" and not is_plain)
    unclosed = outer if is_in_list and not outer.is_closed else None
    has_end = len(rows) > 2 and numbers_in(rows[0].text) and rows[-1].text.split() == ["0", "0"]
    if has_end and shape(rows[-2].text) != (" ", 2):  # A size of 0 by 0 ends a series.
        rows = rows[:-1]
    steps = {row.line - above.line for above, row in pairwise(rows)}
    spacing = 2 if len(steps) > 1 and min(steps) == 2 else 1  # An empty line after every row.
    parts = [rows[:1]]
    for above, row in pairwise(rows):
        is_gap = row.line > above.line + 1 and (is_plain or not outer.opener)
        numbers = numbers_in(row.text)
        if (is_gap or numbers) and not (len(parts) == 1 and _is_header(parts[0])):
            is_as_long = len(row.text) == len(above.text) and len(numbers) < 2
            is_alike = is_as_long or shape(row.text) == shape(above.text)
            if not is_alike and (is_gap or _is_complete(parts)):
                yield Block(parts, unclosed=unclosed)
                parts = [[]]
            elif is_gap and row.line > above.line + spacing:
                parts.append([])
        parts[-1].append(row)
    if rows:
        yield Block(parts, unclosed=unclosed)


def _is_complete(parts: list[list[Piece]]) -> bool:
    """Whether it has the rows that its header promises. A count of grids may be above that."""
    last, height = parts[-1][-1].text, sum(map(len, parts))
    header = takewhile(numbers_in, (row.text for row in parts[0][:2]))
    return any(
        numbers_in(text)[0] == height - at and shape(text) != shape(last) and not SIZE.match(text)
        for at, text in enumerate(header, 1)
    )


def _without_gaps(run: list[Piece]) -> list[Piece]:
    """A line of spaces is a row only among rows as wide. A ``#`` above them is an empty comment."""
    if any(len(row.text.rstrip()) > 1 for row in run[:50]):
        run = list(dropwhile(lambda row: row.text.strip() == "#", run)) or run
    texts = [row.text for row in run[:50] if row.text.strip()]
    texts = [text for text in texts if not numbers_in(text)] or texts or [run[0].text]
    used = set().union(*texts)
    has_other_blank = used & set("0,;|") or ("." in used and not used & set("12345678"))
    width = None if has_other_blank else max(map(len, texts))
    tabs = texts[0].count("\t")
    wide = {row.text for row in run if len(row.text) == width or 0 < row.text.count("\t") == tabs}
    return [row for row in run if row.text.strip() or row.kind != "plain" or row.text in wide]


def _is_header(rows: list[Piece]) -> bool:
    """Whether they are a few numbers that cannot be a board by themselves."""
    numbers = [numbers_in(row.text) if row.kind == "plain" else () for row in rows[:6]]
    is_board = len(rows) > 1 and all(set(row.text) <= set("01 ,") for row in rows[:6])
    return all(numbers) and sum(map(len, numbers)) <= 5 and not is_board


def _stands_out(block: Block, name: str) -> bool:
    """Among words, one row or one column is a grid only if it is named, or plainly of our marks."""
    rows, is_named = block.rows[:50], name in _ONLY_GRID_NAMES
    texts, kind = [row.text for row in rows], rows[0].kind
    is_one_mark = kind == "plain" and len(set(texts)) == 1 and len(texts[0].strip()) == 1
    is_wide = any(len(text.rstrip()) > 1 for text in texts)
    if len(texts) > 1 and is_wide and not is_one_mark and not _is_header(rows):
        return True
    cells = re.sub("[\"']|, *", "", "".join(texts))
    is_ours = len(set(cells)) > 1 and set(cells) <= set("*#.012345678 ")
    if kind == "plain":
        has_mark = "*" in cells or ("#" in cells and len(cells) > 2 and bool(cells.strip("# ")))
        return (is_ours and has_mark) or (is_named and set(cells) <= set("*0"))
    if is_named:  # But a few numbers may be its size.
        return kind == "quoted" or '"' in texts[0] or texts[0].count(",") > 2
    return is_ours and "*" in cells and len(cells) > 3  # "*.*" is no board.
