"""Grids as people write them, our own board files among them.

One method reads them all: list the ways in which a text could be a grid, the likeliest first, and
take the first whose numbers agree with its bombs. Nothing asks what language the text is in.

    Level 2 has 1 mine:
    board = [["x", "1"], ["1", "1"]]

1. ``pieces`` cuts the text at line ends, brackets and quotes, so that each row stands alone.
2. ``blocks`` gathers the rows that follow each other: here, the two lists. The rest is words, of
   which only ``figures`` are kept: here, a total of 1.
3. ``framing`` takes off any rules, header and labels.
4. ``tables`` splits the rows into cells: here, at commas.
5. ``choice`` tries each legend that ``marks`` allows: here, that ``x`` is a bomb, and that it is
   hidden. Both fit, and a board outranks a position. Two of one rank would be refused.

Steps 1 and 2 give one answer. Steps 3 and 4 give several where there is doubt, and step 5 decides.
A wrong reading is worse than a refusal. So a row with a slip in it is kept, and a table carries its
*fault* along, to be told if no other reading fits.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from sweeper.engine.cells.grid import MAX_SIDE, Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import typed
from sweeper.formats.kinds.grids import framing
from sweeper.formats.kinds.grids.blocks import Block, blocks_in, share_out
from sweeper.formats.kinds.grids.choice import Candidate, choose
from sweeper.formats.kinds.grids.figures import check_grid_name, names_topology
from sweeper.formats.kinds.grids.pieces import SAMPLE, Piece, nested
from sweeper.formats.reading import Given, Reading, or_fault, topology_lines

_LISTS = re.compile(r"""\s*(?:[\w\s\[\]]{1,80}=[\w\s.]{0,20})?[\[{(]\s*(?:[\[{("']|$)""")
_MOST_SEARCHED = 2 * MAX_SIDE  # Lines.
_JOINED = "Empty lines or comments stand between its rows, which were read as one grid."


def read(lines: list[str], given: Given) -> Iterator[Reading]:
    """A table that does not fit is passed over, unless it is plainly meant for a grid."""
    blocks, words = blocks_in(nested(lines, given.first_line))
    _add_unclaimed_topology(lines, blocks)
    width, doubtful = 0, list[Candidate]()
    for block in blocks:
        for found in _whole_or_in_parts(block, given):
            is_likely = given.marks or block.unclosed or set(found.text) & set("*#?.")
            if found.fitting or found.is_grid or block.name or (is_likely and not words):
                yield from _faults_in_series(doubtful, {width, found.table.width})
                yield or_fault(found.reading)
                width, doubtful = found.table.width, []
            elif given.with_faults and len(found.table.rows) > 1:
                doubtful.append(found)
    yield from _faults_in_series(doubtful, {width})


def _faults_in_series(doubtful: list[Candidate], widths: set[int]) -> Iterator[Reading]:
    """A table with a row as wide as the grid next to it is one of a series, however spoilt."""
    for found in doubtful:
        if not widths.isdisjoint(map(len, found.table.rows)):
            yield or_fault(found.reading)


def _add_unclaimed_topology(lines: list[str], blocks: list[Block]) -> None:
    """A line that names a grid, but was not taken for words, is about every table in the text."""
    for line in lines[:_MOST_SEARCHED]:
        check_grid_name(line)
    if not any(names_topology(word.text) for block in blocks for word in block.words):
        short = (Piece(at, line) for at, line in enumerate(lines, 1) if len(line) <= SAMPLE)
        found = [piece for piece in islice(short, _MOST_SEARCHED) if names_topology(piece.text)]
        for block in blocks:
            block.words += found


def read_lists(lines: list[str], given: Given) -> Iterator[Reading]:
    """A text that opens with lists is asked early, since it may hold links, or be one long line."""
    return read(lines, given) if _LISTS.match(next(filter(str.strip, lines), "")) else iter(())


def _whole_or_in_parts(block: Block, given: Given) -> Iterable[Candidate]:
    """An empty line may part two grids, or be a stray. The heights and the numbers tell which."""
    if len(block.parts) == 1:
        return [choose(framing.tables(block), given)]
    parts = [Block([part], block.name) for part in block.parts]
    share_out(block.words, parts)
    heights = list(map(len, block.parts))
    if sum(heights) > MAX_SIDE + 9:  # Too many for one grid, even with a header and labels.
        return (choose(framing.tables(part), given) for part in parts)
    apart = [choose(framing.tables(part), given) for part in parts]
    whole = choose((table.noting(_JOINED) for table in framing.tables(block)), given)
    if not whole.is_sound:  # It may be one grid with a slip in it.
        return apart if any(one.is_sound and one.table.rows[1:] for one in apart) else [whole]
    if whole.table.is_labelled or not all(one.is_sound for one in apart):
        return [whole]
    # The numbers allow either. Titles or equal heights make a series, but no halves of a square.
    are_titled = all(any(word.line < part.rows[0].line for word in part.words) for part in parts)
    is_square = len(whole.table.rows) == whole.table.width
    if is_square and not are_titled and not whole.fitting[0].legend.is_board:
        return [whole]
    are_equal = max(heights) > 1 and heights.count(max(heights)) > 1
    return apart if are_equal or (are_titled and min(heights) > 1) else [whole]


def write(layout: Layout, start: Cell | None) -> str:
    lines = [*topology_lines(layout.grid.topology), *layout.plain_rows()]
    return "\n".join([*lines, f"start {typed(start)}"] if start else lines)
