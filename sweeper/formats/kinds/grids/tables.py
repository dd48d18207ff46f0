"""Step 4: splitting rows into a *table* of cells: at a separator, at spaces, or everywhere."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from sweeper.engine.cells.grid import MAX_SIDE, Cell
from sweeper.formats.kinds.grids.figures import StatedCount, StatedTopology
from sweeper.formats.kinds.grids.marks import DIGITS, is_cell
from sweeper.formats.kinds.grids.pieces import SAMPLE, SEPARATORS, Piece
from sweeper.text import is_digits, plural, quoted

# What a list or a comment puts before every row.
_BULLET = re.compile(r"\s*(?:[-#] (?=\S{2,}\s*$)|(?:%+|//+) )")
_GAP = re.compile(r"\S{3}\s{1,99}\S{3}")
_TWO_GRIDS = "It has a gap down its middle. Put two grids one above the other, with an empty line."
# What stands for a cell of several characters. ASCII comes first, since it is quickest to work on.
_SPARE = "".join(map(chr, [*range(1, 9), *range(14, 28), *range(0xE000, 0xE100)]))


class Table(NamedTuple):
    """A grid that has been cut into cells, whose marks have no meaning yet."""

    rows: Sequence[str]  # One character for each cell.
    lines: Sequence[int]  # For each row, its line in the file.
    form: str = "a text grid"
    spellings: Mapping[str, str] = {}  # What the file has, where that is not what ``rows`` has.
    stated: StatedCount | None = None
    topology: StatedTopology = StatedTopology()
    start: Cell | None = None
    header_cell: Cell | None = None  # The last two numbers of a bare header. It may be a start.
    is_labelled: bool = False
    notes: tuple[str, ...] = ()
    fault: str = ""  # It is told only if no other way to cut the grid can be read either.
    doubtful_spaces: bool = False  # They count only as blanks that touch no hidden cell.

    @classmethod
    def of_cells(cls, cells: Iterable[list[str]], lines: Sequence[int]) -> Table:
        alphabet = _Alphabet()
        rows = ["".join(map(alphabet.__getitem__, row)) for row in cells]
        return cls(rows, lines, spellings=alphabet.spellings).checked()

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def size(self) -> str:
        return f"{plural(len(self.rows), 'row')} of {self.width}"

    @property
    def name(self) -> str:
        """To follow "Read as"."""
        return f"{self.form} with labels" if self.is_labelled else self.form

    def spelling(self, char: str) -> str:
        return self.spellings.get(char, char)

    def quote(self, cell: Cell) -> str:
        """Where a cell is, and what the file has there: "Row 2, column 3 holds 'o' (line 4)"."""
        text = self.spelling(self.rows[cell[0]][cell[1]])
        what = f"says {text}" if is_digits(text) and len(text) == 1 else f"holds {quoted(text)}"
        return f"Row {cell[0] + 1}, column {cell[1] + 1} {what} (line {self.lines[cell[0]]})"

    def noting(self, *notes: str) -> Table:
        return self._replace(notes=(*self.notes, *notes)) if notes else self

    def without_empty_rows(self) -> Table:
        kept = [at for at, row in enumerate(self.rows) if row.strip()] or [0]
        rows, lines = [self.rows[at] for at in kept], [self.lines[at] for at in kept]
        return self._replace(rows=rows, lines=lines).checked()

    def checked(self) -> Table:
        """With a fault, unless it is a rectangle of a size that can be played."""
        widths = list(map(len, self.rows))
        usual = max(dict.fromkeys(widths[:20]), key=widths.count)
        odd = next((row for row, width in enumerate(widths) if width != usual), None)
        if max(usual, len(widths)) > MAX_SIDE or not usual:
            return self._replace(fault=f"It has {self.size}, but a side is from 1 to {MAX_SIDE}.")
        if odd is None:
            return self._replace(fault="")
        cells = quoted(" ".join(map(self.spelling, self.rows[odd][:40])), 60)
        return self._replace(
            fault=f"Row {odd + 1} has {plural(widths[odd], 'cell')}, but row "
            f"{widths.index(usual) + 1} has {usual}. On line {self.lines[odd]}, they are {cells}."
        )


class _Alphabet(dict[str, str]):
    """Gives each text of a cell one character, so that a row can be a string."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        text = cell.strip()
        if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'`":
            text = text[1:-1].strip()
        if len(text) <= 1 and text.isprintable():
            char = text or " "
        else:  # Past the spare characters, the grid is sure to be refused for an earlier cell.
            char = _SPARE[min(len(self.spellings), len(_SPARE) - 1)]
            self.spellings.setdefault(char, text)
        if len(self) < 1000:
            self[cell] = char
        return char


def split(rows: list[Piece]) -> Iterator[Table]:
    """Each way to cut the rows, the likeliest first. There is at least one."""
    texts, lines = [row.text for row in rows], [row.line for row in rows]
    if all(map(_BULLET.match, texts)):
        texts = [_BULLET.sub("", text, 1) for text in texts]
    if has_left_bar := all(text.lstrip().startswith("|") for text in texts):
        texts = [text.lstrip()[1:] for text in texts]
    if has_right_bar := all(text.rstrip().endswith("|") for text in texts):
        texts = [text.rstrip()[:-1] for text in texts]
    is_framed = (has_left_bar and has_right_bar) or rows[-1].kind != "plain"
    sample = [text[: 2 * SAMPLE] for text in texts[:30] if text.strip(" ")]
    joined = "".join(sample)
    if separators := [mark for mark in SEPARATORS if mark in joined and _parts_cells(mark, sample)]:
        separator = max(separators, key=joined.count)
        ends = " \\" + "".join(SEPARATORS).replace(separator, "")
        form = "in lists" if rows[-1].kind == "listed" else f"split by {SEPARATORS[separator]}"
        whole = Table.of_cells((text.strip(ends).split(separator) for text in texts), lines)
        whole = whole._replace(form=f"a grid {form}")
        yield from _with_and_without_margins(whole, is_framed=is_framed)
        if has_right_bar and separator == "|":  # An empty cell may follow it.
            yield whole._replace(rows=[row + " " for row in whole.rows], doubtful_spaces=True)
    else:
        yield from _spaced([text.rstrip(",;|\\\"'`") for text in texts], lines, is_framed)


def _parts_cells(separator: str, texts: list[str]) -> bool:
    """Whether most rows have it, and not only at the ends of a row that is packed."""
    rows = [text.split(separator) for text in texts if separator in text]
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    return 2 * sum(len(row) != 1 or is_cell(row[0].strip("\"'")) for row in filled) > len(texts)


def _with_and_without_margins(whole: Table, *, is_framed: bool) -> Iterable[Table]:
    """Empty rows, and empty columns at the sides, may be cells or a spreadsheet's margins."""
    if not (filled := [row for row in whole.rows if row.strip(" |")]):  # Nothing is dug yet.
        return [whole._replace(rows=["#" * len(row) for row in whole.rows])]
    left = min(len(row) - len(row.lstrip(" |")) for row in filled)
    right = max(len(row.rstrip(" |")) for row in filled)
    narrow = whole._replace(rows=[row[left:right] for row in whole.rows]).checked()
    tight = narrow.without_empty_rows()
    if tight.rows == whole.rows:
        return [whole]
    used = set().union(*tight.rows)
    if any("|" in row for row in whole.rows):  # A frame, which was written as cells.
        return [narrow]
    if " " in used or is_framed:  # If it is ragged, its fault is best told without the margins.
        return [narrow, whole, tight] if whole.fault else [whole, narrow, tight]
    if used <= {"0", *DIGITS}:  # Nothing else in it could be a hidden cell.
        return [narrow, whole, tight]
    return [whole._replace(doubtful_spaces=True), tight, whole]


def _spaced(texts: list[str], lines: list[int], is_framed: bool) -> Iterator[Table]:
    """Spaces may part cells (``-1 2``), mean nothing (``* 1``), or be cells themselves."""
    as_they_stand = Table(texts, lines).checked()
    filled = as_they_stand.without_empty_rows()
    words = [text.replace("\ufe0f", "").split() for text in filled.rows]
    packed = Table(list(map("".join, words)), filled.lines).checked()
    if not packed.fault and not any(" " in text for text in texts):
        yield packed
        return
    if _are_words(words):
        yield Table.of_cells(words, filled.lines)
        if any(re.search(r"-[0-9]|[\"']", text) for text in texts):  # Those are never two cells.
            return
    used = set().union(*packed.rows)
    has_other_blank = bool(used & set(".0#"))
    sample = [text.strip()[:SAMPLE] for text in filled.rows[:50]]
    gaps = {len(gap) for text in sample for gap in re.split(r"\S", text)[1:-1]}
    is_even = len(gaps) <= 1 and not packed.fault  # As spaces that only part the cells are.
    may_be_padding = not packed.fault or all(text.endswith(" ") for text in texts)
    notes = ["Its spaces were read as safe cells, not as padding."] if may_be_padding else []
    if not used & DIGITS:  # No number can tell, but beside one other mark they are the safe cells.
        are_cells = used <= {"*"} or (len(used) == 1 and not has_other_blank and not is_even)
        yield as_they_stand.noting(*notes) if are_cells else packed
        return
    if not is_even or not has_other_blank or len(filled.rows) < len(texts):  # First, as blanks.
        for table in _in_columns(texts, lines):
            yield table._replace(doubtful_spaces=True).noting(*notes)
    may_be_two = len(filled.rows) > 1 and (max(gaps, default=0) > 1 or used >= set(".0"))
    if may_be_two and not packed.fault and all(map(_GAP.search, texts)):
        yield packed._replace(fault=_TWO_GRIDS)
        return
    has_margin = all(re.match(" +[1-8]", text) for text in texts) and not used & set(".0")
    yield packed.noting("The spaces at its side were read as padding.") if has_margin else packed
    # Last, as hidden cells. They can be that only if it is plain where each row ends.
    is_squared = not as_they_stand.fault and (is_framed or not is_even)
    yield from (one._replace(doubtful_spaces=not is_squared) for one in _in_columns(texts, lines))


def _are_words(rows: list[list[str]]) -> bool:
    """Whether spaces part cells of more than one character, such as ``-1``."""
    longer = {word for word in set().union(*rows) if len(word) > 1}
    sample = [word for row in rows[:30] for word in row[:30]]
    are_most_cells = 3 * sum(map(is_cell, sample)) > 2 * len(sample)
    is_matrix = len(set(map(len, rows))) == 1 and (are_most_cells or "".join(sample).isdigit())
    are_cells = is_matrix or all(is_cell(word.strip("\"'")) for word in longer)
    return bool(longer) and len(rows[-1]) > 1 and are_cells


def _in_columns(texts: list[str], lines: list[int]) -> Iterator[Table]:
    """A cell in each column that a mark could be in: with the margins, and then without."""
    left = min(len(text) - len(text.lstrip(" ")) for text in texts if text.strip())
    marked = (at for text in texts[:200] for at, char in enumerate(text[:4000]) if char != " ")
    step = gcd(*{at - left for at in marked}) or 1
    right = max(len(text.rstrip()) for text in texts)
    ends = [len(texts[0]), right] if len(set(map(len, texts))) == 1 else [right]
    for end in dict.fromkeys(ends):
        for start in dict.fromkeys([left % step, left]):
            rows = [text.ljust(end)[start:end:step] for text in texts]
            if any(" " in row for row in rows):
                yield Table(rows, lines).checked()
