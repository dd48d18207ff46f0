r"""Arithmetic on all the cells of a board at once: a bitboard, with a byte for each cell.

A board is a string of bytes (see :mod:`sweeper.engine.cells.grid`). Read as one little-endian
integer, it is a row of *lanes*, one for each cell. Adding two such integers adds every pair of
lanes, and a shift by 8 bits moves every cell onto its neighbour. So a few operations on big
integers, which run in C, do the work of a Python loop over the board. The trick is known as SWAR,
"SIMD within a register".

A set of cells has 1 in their lanes and 0 in the others, so ``&``, ``|`` and ``^`` work on it as on
any set. A lane may also hold a small count.

>>> bombs = lanes_showing(b"..*.*", b"*")
>>> list(unpack(bombs, 5))
[0, 0, 1, 0, 1]
>>> list(unpack(shifted(bombs, 1) + shifted(bombs, -1), 6))  # The bombs beside each cell.
[0, 1, 0, 2, 0, 1]

No other module knows how wide a lane is.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from typing import TypeAlias

#: A cell's place in a board's string of bytes, which is also the number of its lane.
Index: TypeAlias = int
#: What to add to an index to reach another cell: 1 is the next cell, and the stride the next row.
Offset: TypeAlias = int
#: An integer with a byte for each cell: a set of cells, or a count for each cell.
Lanes: TypeAlias = int
#: An integer with one bit for each member of a set. Each use says what the members are.
BitSet: TypeAlias = int
#: A byte for each cell.
Cells: TypeAlias = bytes | bytearray
#: A change to a board: an index, and bytes to XOR in from there. Applied again, it is undone.
Patch: TypeAlias = tuple[Index, bytes]

_LANE = 8  # Bits.
_TOP_BIT = _LANE - 1
_FULL = 0xFF
_DIGITS = bytes.maketrans(b"\0\1", b"01")

# Where `split_fields` finds a lane's count and its three flags.
_COUNT_BITS = 4
FIRST_FLAG, SECOND_FLAG, THIRD_FLAG = (1 << (_COUNT_BITS + flag) for flag in range(3))


@cache
def _selector(faces: bytes) -> bytes:
    return bytes(byte in faces for byte in range(256))


def select(cells: Cells, faces: bytes) -> Cells:
    """A byte for each cell: 1 if it shows one of ``faces``, and otherwise 0."""
    return cells.translate(_selector(faces))


def lanes_showing(cells: Cells, faces: bytes) -> Lanes:
    """The set of cells that show one of ``faces``."""
    return int.from_bytes(cells.translate(_selector(faces)), "little")


def positions(cells: Cells, byte: int = 1) -> list[Index]:
    """Every index at which ``byte`` stands."""
    found = []
    index = cells.find(byte)
    while index >= 0:
        found.append(index)
        index = cells.find(byte, index + 1)
    return found


def pack(cells: Cells) -> Lanes:
    return int.from_bytes(cells, "little")


def unpack(lanes: Lanes, size: int) -> bytes:
    return lanes.to_bytes(size, "little")


def set_of(indexes: Iterable[Index]) -> Lanes:
    """The set of a few different cells."""
    return sum([1 << (_LANE * index) for index in indexes])


def contains(cells: Lanes, index: Index) -> bool:
    return bool((cells >> (_LANE * index)) & 1)


def without(cells: Lanes, others: Lanes) -> Lanes:
    """The difference of two sets. ``cells & ~others`` is the same, but slower on big integers."""
    return cells ^ (cells & others)


def masked(values: Lanes, cells: Lanes) -> Lanes:
    """``values`` in the lanes of the set ``cells``, and 0 in the others."""
    return values & (cells * _FULL)


def mask_of(cells: Lanes) -> Lanes:
    """What to ``&`` with in place of :func:`masked`, for a set that is used again and again."""
    return cells * _FULL


def shifted(lanes: Lanes, offset: Offset) -> Lanes:
    """In each cell's lane, what was in the lane of the cell at ``offset`` from it."""
    return lanes >> (_LANE * offset) if offset > 0 else lanes << (_LANE * -offset)


def line_sum(lanes: Lanes, offset: Offset) -> Lanes:
    """In each lane, the sum over a line of three: that cell, and one at ``offset`` on each side."""
    bits = _LANE * offset
    return lanes + (lanes << bits) + (lanes >> bits)


def line_spread(cells: Lanes, offset: Offset) -> Lanes:
    """The set ``cells``, with the cell at ``offset`` on each side of each."""
    bits = _LANE * offset
    return cells | (cells << bits) | (cells >> bits)


def bits_showing(cells: Cells, faces: bytes) -> BitSet:
    """As :func:`lanes_showing`, but with one bit for each cell."""
    return int(select(cells, faces).translate(_DIGITS)[::-1], 2)


def members(cells: BitSet) -> list[Index]:
    return positions(format(cells, "b")[::-1].encode(), ord("1"))


def bits_to_lanes(cells: BitSet) -> Lanes:
    """Widen a set that has one bit for each cell."""
    digits = format(cells, "b").encode()
    return int.from_bytes(digits.translate(_selector(b"1")), "big")


def patched(cells: Cells, patch: Patch) -> bytes:
    """The stretch of ``cells`` that ``patch`` covers, with the patch applied."""
    start, delta = patch
    return unpack(pack(cells[start : start + len(delta)]) ^ pack(delta), len(delta))


def apply_patches(cells: bytearray, patches: Iterable[Patch]) -> None:
    for patch in patches:
        cells[patch[0] : patch[0] + len(patch[1])] = patched(cells, patch)


class Bitboard:
    """The operations that depend on a board's shape: ``size`` lanes, in rows of ``stride``."""

    def __init__(self, stride: int, size: int) -> None:
        self.stride = stride
        self.size = size

    @cached_property
    def _ones(self) -> Lanes:
        return pack(b"\1" * self.size)

    @cached_property
    def _top_bits(self) -> Lanes:
        return self._ones << _TOP_BIT

    @cached_property
    def _count_bits(self) -> Lanes:
        return self._ones * (FIRST_FLAG - 1)

    def unpack(self, lanes: Lanes) -> bytes:
        return lanes.to_bytes(self.size, "little")

    def indexes(self, cells: Lanes) -> list[Index]:
        """The members of a set, in reading order."""
        return positions(cells.to_bytes(self.size, "little"))

    def set_of(self, indexes: Iterable[Index]) -> Lanes:
        """The set of any number of cells."""
        marks = bytearray(self.size)
        for index in indexes:
            marks[index] = 1
        return pack(marks)

    def equal(self, first: Lanes, second: Lanes, among: Lanes) -> Lanes:
        """The cells of the set ``among`` at which two counts, each under 128, are equal."""
        # A lane of `differ` is 0 where the two agree. So 128 - differ keeps its top bit only
        # there, and no lane borrows from the next.
        differ = first ^ second
        return ((self._top_bits - differ) >> _TOP_BIT) & among

    def between(self, low: Lanes, values: Lanes, high: Lanes, among: Lanes) -> Lanes:
        """The cells of the set ``among`` at which ``low <= values <= high``, all under 128."""
        # 128 + a - b keeps its top bit only where a >= b.
        top = self._top_bits
        return (((top + values - low) & (top + high - values)) >> _TOP_BIT) & among

    def split_fields(self, coded: Cells) -> tuple[Lanes, Lanes, Lanes, Lanes]:
        """Take apart bytes that each hold a count under 16, plus any of the three flags.

        It returns the counts and three sets, for the price of packing the board once.
        """
        lanes, ones = pack(coded), self._ones
        flags = lanes >> _COUNT_BITS
        return lanes & self._count_bits, flags & ones, (flags >> 1) & ones, (flags >> 2) & ones


class SquareBitboard(Bitboard):
    """Short cuts for a board on which every cell has the same eight neighbours, or padding."""

    @cached_property
    def _row_bits(self) -> int:
        return _LANE * self.stride

    def block_sum(self, lanes: Lanes) -> Lanes:
        """In each lane, the sum over the 3x3 block: that cell and its neighbours."""
        row = lanes + (lanes << _LANE) + (lanes >> _LANE)
        return row + (row << self._row_bits) + (row >> self._row_bits)

    def spread(self, cells: Lanes) -> Lanes:
        """The set ``cells``, and every cell that touches one: a dilation."""
        row = cells | (cells << _LANE) | (cells >> _LANE)
        return row | (row << self._row_bits) | (row >> self._row_bits)

    def spread_bits(self, cells: BitSet) -> BitSet:
        row = cells | (cells << 1) | (cells >> 1)
        return row | (row << self.stride) | (row >> self.stride)

    def neighbour_bits(self, cells: Lanes) -> bytes:
        """For each cell, a byte whose bit k says if its kth neighbour is in the set ``cells``.

        Neighbours are counted in reading order: three above, left, right, and three below.
        """
        left, right = cells << _LANE, cells >> _LANE
        row = left | (cells << 1) | (right << 2)
        above, below = row << self._row_bits, row >> self._row_bits
        return self.unpack(above | (left << 3) | (right << 4) | (below << 5))
