"""Step 3: taking off what stands round a block's rows, from the outside in.

    Level 2                a stray line
    3 4 2                  a bare header: the size, the total and a start cell, or some of them
       A B C D             labels, on any side
      +-------+            a rule
    1 |. . * .|

A header and labels can look like cells, so the block is offered both with them and without.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, takewhile
from statistics import mode
from string import ascii_uppercase

from sweeper.engine.cells.grid import Cell
from sweeper.engine.moves import parse_cells, split_word
from sweeper.formats.kinds.grids.blocks import Block
from sweeper.formats.kinds.grids.figures import StatedCount, count_in, figures_in, topology_in
from sweeper.formats.kinds.grids.pieces import SIZE, START, VALUE, Piece, numbers_in, shape
from sweeper.formats.kinds.grids.tables import Table, split
from sweeper.text import InputError, plural, quoted

_MOST_LIKE_CELLS = 3  # True numbers along an edge cannot count up for longer.
_MOST_IN_A_CORNER = 2  # The first number of a row of numbers touches only two other cells.
_RULE = re.compile(r"""[-=_~+|:\s,"'\u2014\u2500-\u257f]+|\s*#+\s*""")
_NO_CELL = re.compile(r"[=~+:\u2014\u2500-\u257f]")
_LABELS = re.compile(r"\s*(0 +1|1 +2|0?1234?5?6?7?8?9?|(0\W+)?1\W+2\W+3.*|0\W+1\W+2)\s*")
_SHORT_TITLE = re.compile(r"\s*(([A-Za-z])(?!\2)[A-Za-z]) ?[0-9]+\s*")
_ROW_LABEL = re.compile(r"""[\s|]*["']?([0-9]{1,4}|[A-Za-z])["']?( *[|:=,;\t]|[.)] | )""")
# Of keys, only those of our own JSON are known to count a start from 1, row first.
_OUR_START = re.compile(r'"start":\s*\[+"?([0-9]{1,7})(?:\.0)?"?,\s*"?([0-9]{1,7})(?:\.0)?"?\]')


def tables(block: Block) -> Iterator[Table]:
    """Each way to take the block, the likeliest first. There is at least one."""
    rows, words = block.rows, [word.text for word in block.words]
    figures, count, start = figures_in(words), count_in(words), _start(block)
    topology = topology_in(words)
    height, width = figures.get("height", 0), figures.get("width", 0)
    if len(rows) == 1 and rows[0].text.startswith(('"', "'")):  # Strings: its rows, or its cells.
        strings = VALUE.findall(rows[0].text)
        if len(strings) != width * (height or 1):
            rows = [Piece(rows[0].line, string[1:-1], "quoted") for string in strings]
    for kept, strays in _with_and_without_strays(_without_rules(rows)):
        notes = [f"{quoted(stray.text)} was not read as a row." for stray in strays[:1]]
        for table in _with_and_without_header(kept):
            found = table._replace(stated=table.stated or count, topology=topology, start=start)
            yield _held_to_words(found, block, height, width).noting(*notes)


def _start(block: Block) -> Cell | None:
    for line, text, _ in block.words:
        if START.match(text) and block.parts[0][0].kind == "plain":
            if len(cells := parse_cells(split_word(text)[1])) != 1:
                raise InputError(f"Line {line}, {quoted(text)}, should be start ROW COL.")
            return cells[0]
    ours = block.name == "layout" and _OUR_START.search("".join(one.text for one in block.words))
    return (int(ours[1]) - 1, int(ours[2]) - 1) if ours else None


def _held_to_words(table: Table, block: Block, height: int, width: int) -> Table:
    """With a fault if it is not what the text round it says. A flat list is folded to that size."""
    fault, size = table.fault, (len(table.rows), table.width)
    if cut := block.unclosed:
        fault = f"It is cut off: the {quoted(cut.opener)} on line {cut.line} is never closed."
    elif block.name in ("mines", "bombs") and shape(block.rows[0].text) == (",", 2) and width != 2:
        fault = f"{quoted(block.name)} is not a grid, but a list of places in an unknown order."
    elif height and width and size == (1, height * width):
        rows = [table.rows[0][at : at + width] for at in range(0, table.width, width)]
        return table._replace(rows=rows, lines=[table.lines[0]] * height).checked()
    elif height and width and size != (height, width) and not fault:
        fault = f"It is said to have {plural(height, 'row')} of {width}, but it has {table.size}."
    return table._replace(fault=fault)


def _without_rules(rows: list[Piece]) -> list[Piece]:
    """Dashes are a rule unless they may be hidden cells. So is one ``#``, or too many of them."""
    if not any(_RULE.fullmatch(row.text) for row in rows):
        return rows
    others = [row.text for row in rows if not (_RULE.fullmatch(row.text) or numbers_in(row.text))]
    others = others[:50] or [rows[-1].text]
    model, used = max(others, key=len), set().union(*others)
    separator, cells = shape(model)
    is_parted = separator and 2 * cells > len(model.strip())

    def is_rule(text: str) -> bool:
        if set(bare := text.strip()) == {"#"}:
            return (bare == "#" and len(model.strip()) > 1) or len(bare) > len(model) + 1
        is_like_row = len(text) == len(model) or (set(text) <= used and not separator)
        may_be_cells = is_like_row and not is_parted and not shape(text).separator
        return bool(_NO_CELL.search(text) or (re.search("--|__", text) and not may_be_cells))

    if rows[1:] and set(rows[0].text) == set("| ") and "--" in rows[1].text:  # An empty heading.
        rows = rows[1:]
    return [row for row in rows if not (_RULE.fullmatch(row.text) and is_rule(row.text))] or rows


def _with_and_without_strays(rows: list[Piece]) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """The rows to keep, and the *strays*: those at either end that share no mark with the rest."""
    yield rows, []
    marked = [row for row in rows if row.text.strip(" -_")] or rows
    usual_shape = mode(shape(row.text) for row in marked[:12])
    usual = [row for row in marked if shape(row.text) == usual_shape]
    used = set("*F").union(*(row.text for row in usual[:50]))

    def is_stray(row: Piece) -> bool:
        marks = set(row.text) - set(" \t,;|0123456789")
        return bool(marks) and not marks & used

    top = len(list(takewhile(is_stray, rows)))
    end = rows.index(usual[-1]) + 1
    end = end if end < len(rows) and is_stray(rows[end]) else len(rows)
    if 1 < end - top < len(rows):
        yield rows[top:end], rows[:top] + rows[end:]
    # A short title, such as "ex1", may be as wide as the rows.
    title = _SHORT_TITLE.fullmatch(rows[0].text)
    below = set("F").union(*(row.text.upper() for row in rows[1:50]))
    if title and rows[2:] and not set(title[1].upper()) & below:
        yield rows[1:], rows[:1]


def _with_and_without_header(rows: list[Piece]) -> Iterator[Table]:
    """Numbers at the top may be a header, or the first rows. This puts the two in order."""
    as_rows = _with_and_without_labels(rows)
    if not (top := list(takewhile(_may_be_header, rows[:-1][:4]))):
        return as_rows
    below = [rows[len(top)].text, rows[-1].text]
    unlike = len(list(takewhile(lambda row: not _is_like_any(row.text, below), top)))
    headed = _under_header(rows, top, unlike)
    if not unlike:
        doubt = f"{quoted(top[0].text)} was read as its size, not as a row."
        headed = (table.noting(doubt) for table in headed)
        may_be_row = numbers_in(top[0].text)[0] <= _MOST_IN_A_CORNER
        return chain(as_rows, headed) if may_be_row else chain(headed, as_rows)
    if first := next(headed, None):  # Then the space in "3 3" may be a blank, but is never hidden.
        return chain([first], headed, (one for one in as_rows if one.fault or one.doubtful_spaces))
    return as_rows


def _under_header(rows: list[Piece], top: list[Piece], unlike: int) -> Iterator[Table]:
    """The first ``unlike`` of the ``top`` look like no row. More count only as its size."""
    for count in range(max(unlike, 1), len(top) + 1):
        for table in _with_and_without_labels(rows[count:]):
            header, below = top[:count], rows[len(top)].text
            if sized := _with_size(table, header):
                yield sized
            elif count == unlike and (other := _without_size(table, header, below)):
                yield other


def _may_be_header(row: Piece) -> bool:
    is_labels = _LABELS.fullmatch(row.text) and len(row.text.rstrip()) > 3
    return row.kind != "listed" and bool(numbers_in(row.text)) and not is_labels


def _is_like_any(text: str, rows: list[str]) -> bool:
    """Spaces round a packed row may be cells, so then its length counts too."""
    has_shape = shape(text) in map(shape, rows)
    if shape(text).separator:
        return has_shape
    return len(text) in map(len, rows) and (has_shape or text != text.strip())


def _with_size(table: Table, header: list[Piece]) -> Table | None:
    """None unless the header states its size. A count of grids may come before that."""
    size = sorted([len(table.rows), table.width])
    numbers = [number for row in header for number in numbers_in(row.text)]
    if sorted(numbers[:2]) != size and len(numbers_in(header[0].text)) == 1:
        numbers = numbers[1:]
    is_stated = not table.fault and sorted(numbers[:2]) == size and len(numbers) <= 5
    return _with_total_and_cell(table, numbers[2:]) if is_stated else None


def _without_size(table: Table, header: list[Piece], below: str) -> Table | None:
    """Numbers that are not its size are a title, a total, a start, or else a fault.

    None if they are more likely a row that is cut short.
    """
    numbers = [number for row in header for number in numbers_in(row.text)]
    (line, text, _), height, width = header[0], len(table.rows), table.width
    if table.fault or SIZE.fullmatch(text):
        return table.noting(f"{quoted(text)} was read as a title.")
    if numbers[-1] == height == width and len(numbers) == len(header):
        return table.noting(f"The {height} above it may be its side, so it is no total of bombs.")
    if len(numbers) == 1:
        return _with_total_and_cell(table, numbers) if numbers[0] <= height * width else None
    if numbers[0] != height and numbers[1] != width:  # It is not a size that is half right.
        if shape(text).separator == shape(below).separator and set(below) & set("012345678"):
            return None
        if len(numbers) <= 3 and 0 < numbers[-2] <= height and 0 < numbers[-1] <= width:
            return _with_total_and_cell(table, numbers)
    is_cut = numbers[0] > height and numbers[1] == width
    problem = f"is cut off after row {height}" if is_cut else f"has {table.size}"
    return table._replace(fault=f"Line {line} is {quoted(text)}, but the grid below {problem}.")


def _with_total_and_cell(table: Table, numbers: list[int]) -> Table:
    """One number is the total, two are a cell, and three are both."""
    total = StatedCount(numbers[0]) if len(numbers) % 2 else None
    cell = (numbers[-2] - 1, numbers[-1] - 1) if len(numbers) > 1 else None
    return table._replace(stated=total, header_cell=cell)


def _with_and_without_labels(rows: list[Piece]) -> Iterator[Table]:
    """Labels are a row or a column that counts up. If they may be cells, others must cross them."""
    for body, columns in _without_column_labels(rows):
        for bare, rows_are_sure in _without_row_labels(body):
            are_sure = rows_are_sure or _cannot_be_cells(columns)
            if are_sure or (columns and bare is not body and bare[1:]):
                for table in split(bare):
                    is_as_wide = len(columns) in (0, table.width)
                    fault = "" if is_as_wide else f"It has {table.size}, but {len(columns)} labels."
                    if are_sure or not (fault or table.fault):
                        yield table._replace(is_labelled=True, fault=table.fault or fault)
    yield from split(rows)


def _count_up(labels: list[str]) -> bool:
    """Whether they run up from 0, 1 or A. Past 9, a label may be only its last digit."""
    if labels[0] in ("0", "00", "1", "01"):
        wanted = enumerate(labels, int(labels[0]))
        return all(label in (str(n), f"{n:02}", str(n % 10)) for n, label in wanted)
    return "".join(labels).upper() == ascii_uppercase[: len(labels)]


def _cannot_be_cells(labels: list[str]) -> bool:
    return len(labels) > _MOST_LIKE_CELLS or any(map(str.isalpha, labels))


def _without_column_labels(rows: list[Piece]) -> Iterator[tuple[list[Piece], list[str]]]:
    """The other rows, and the labels: above and below, on one of those sides, and on neither."""
    top, bottom = (re.findall(r"""[^\s|:,;"']+""", row.text) for row in (rows[0], rows[-1]))
    sides = [(rows[1:-1], top if top == bottom else []), (rows[1:], top), (rows[:-1], bottom)]
    for body, words in sides:
        labels = list(words[0]) if len(words) == 1 else words
        if body and len(labels) > 1 and _count_up(labels):
            yield body, labels
        if body and _cannot_be_cells(labels[1:]) and _count_up(labels[1:]):  # After a corner.
            yield body, labels[1:]
    yield rows, []


def _without_row_labels(rows: list[Piece]) -> Iterator[tuple[list[Piece], bool]]:
    """Without labels on the right, the left and neither; and whether they could not be cells."""
    left = _without_first_column(rows, step=1)
    if right := _without_first_column(left[0] if left else rows, step=-1):
        yield right
    if left:
        yield left
    yield rows, False


def _without_first_column(rows: list[Piece], step: int) -> tuple[list[Piece], bool] | None:
    """A ``step`` of -1 reads from the right. Among labelled rows, bars or dashes are a spacer."""
    found = []
    for row in rows:
        if label := _ROW_LABEL.match(row.text[::step]):
            found.append((row, label))
        elif row.text.strip(" \t|,;-"):
            return None
    labels = [label[1][::step] for _, label in found]
    if not (labels and (_count_up(labels) or _count_up(labels[::-1]))):
        return None
    margin, bare = min(label.end() for _, label in found), []
    for row, label in found:
        # Spaces keep the columns in line, and a bar still frames the first cell.
        lead = " " * (label.end() - margin) if label[2] == " " else label[2].strip(" :=,;\t.)")
        bare.append(row._replace(text=(lead + label.string[label.end() :])[::step]))
    _, first = found[0]
    sign = first[2].strip(" ") or " "  # What follows a label. If no cell has it, they stand apart.
    is_set_apart = all(sign not in row.text.strip(" |") and len(row.text) > 2 for row in bare)
    are_likely = len(found) == len(rows) and (is_set_apart or "3" in labels)  # No corner is a 3.
    return bare, len(labels) > 1 and (are_likely or _cannot_be_cells(labels))
