"""Grids as people write them, our own board files among them. One method reads them all.

1. ``unfolding`` lays the text out with a row on each line, whatever brackets or quotes it has.
2. ``blocks`` finds the runs of rows. The rest is words, of which only ``figures`` are kept.
3. ``framing``, ``labels`` and ``splitting`` list the ways to cut a block into a *table* of marks.
4. ``legends`` lists what the marks may mean.
5. ``choice`` takes the first table that has a legend which its numbers bear out.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from sweeper.engine.cells.grid import MAX_SIDE, Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import typed
from sweeper.formats.kinds.grids import framing
from sweeper.formats.kinds.grids.blocks import Block, blocks_in, share_out
from sweeper.formats.kinds.grids.choice import Candidate, choose
from sweeper.formats.kinds.grids.unfolding import nested
from sweeper.formats.reading import Given, Reading

_LISTS = re.compile(r"""\s*(?:[\w\s\[\]]{1,80}=[\w\s.]{0,20})?[\[{(]\s*(?:[\[{("']|$)""")
_JOINED = "Empty lines or comments stand between its rows, which were read as one grid."


def read(lines: list[str], given: Given) -> Iterator[Reading]:
    """A table that does not fit is passed over, unless it is plainly meant for a grid."""
    blocks, words = blocks_in(nested(lines))
    for block in blocks:
        for found in _whole_or_in_parts(block, given):
            if words and len(found.text) < 4 and block.lines[0].kind != "plain":
                continue  # A scrap of the program round it.
            is_likely = given.marks or block.unclosed or set(found.text) & set("*#?.")
            if found.fitting or found.is_grid or block.name or (is_likely and not words):
                yield found.reading()


def read_lists(lines: list[str], given: Given) -> Iterator[Reading]:
    """A text that opens with lists is asked early, since it may hold links, or be one long line."""
    return read(lines, given) if _LISTS.match(next(filter(str.strip, lines), "")) else iter(())


def _whole_or_in_parts(block: Block, given: Given) -> Iterable[Candidate]:
    """An empty line may part two grids, or be a stray. The heights and the numbers tell which."""
    heights = list(map(len, block.parts))
    if len(heights) == 1:
        return [choose(framing.tables(block), given)]
    parts = [Block([part], block.name) for part in block.parts]
    share_out(block.words, parts)
    if sum(heights) > MAX_SIDE + 9:
        return (choose(framing.tables(part), given) for part in parts)
    apart = [choose(framing.tables(part), given) for part in parts]
    whole = choose((table.noting(_JOINED) for table in framing.tables(block)), given)
    if not _is_sound(whole):  # It may be one grid with a slip in it.
        has_sound_part = any(_is_sound(one) and one.table.rows[1:] for one in apart)
        return apart if has_sound_part else [whole]
    are_titled = all(any(one.number < part.lines[0].number for one in part.words) for part in parts)
    is_series = heights.count(max(heights)) > 1 < max(heights) or (are_titled and 1 not in heights)
    is_square = len(whole.table.rows) == whole.table.width and not are_titled
    is_one = whole.table.is_labelled or (is_square and not whole.fitting[0].legend.is_board)
    return apart if is_series and not is_one and all(map(_is_sound, apart)) else [whole]


def _is_sound(candidate: Candidate) -> bool:
    return any(trial.fits_total for trial in candidate.fitting)


def write(layout: Layout, start: Cell | None) -> str:
    return "\n".join(layout.plain_rows() + ([f"start {typed(start)}"] if start else []))
