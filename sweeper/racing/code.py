"""A ghost as one word, to paste into a chat.

The word is ``swprace`` and then one number in base 62. It has only letters and digits, so no chat
program takes any of it for markup. The number's bytes are these, each field big-endian::

    1   the version
    1   the grid and whether it wraps, as a place in `TOPOLOGIES`. Version 1 lacks it, and is square
    4   the width, the height, and the start's row and column from 0
    4   the time, in milliseconds
    40  when 0%, 5%, ... 95% of the 3BV was solved, each in 65,535ths of the time
        a bit for each cell in reading order, 1 for a bomb, filled up to whole bytes
        the name, in UTF-8
    4   the CRC-32 of all that

Every later version must keep the first byte and the last four, and must read this one.
"""

from __future__ import annotations

import re
import string
import struct
from binascii import crc32
from bisect import bisect_right
from itertools import accumulate, islice

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.play.state import GameState
from sweeper.engine.topology import TOPOLOGIES
from sweeper.formats.reading import bitmap_of, check_start, layout_of_bitmap
from sweeper.racing.ghost import NO_NAME, Ghost
from sweeper.racing.racer import check_size, race_on
from sweeper.text import RACE_CODE_PREFIX, InputError, as_name, has_race_code

VERSION = 2

_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_STEPS, _WHOLE_TIME = 20, 65_535
_HEADER = struct.Struct(f">6BI{_STEPS}H")
_LONGEST_TIME = 2**32 - 1  # Milliseconds: 49 days.
_LONGEST_NAME = 30  # Bytes. With them, a code for expert has 200 characters.
_LONGEST_CODE = 2000  # Characters. One for the largest board has 1,800.
_MOST_TRIED = 20  # Places in one text at which a code seems to begin.
_WORD = re.compile("[0-9A-Za-z]+")
_LONG_WORD = 40  # Characters. It is taken for a piece of a code.

_DAMAGED = "That race code is cut off or changed. Ask for it again, and paste all of it."


def write(ghost: Ghost) -> str:
    grid, times = ghost.layout.grid, ghost.times
    shares = [_WHOLE_TIME * times[at] // max(times[-1], 1) for at in _checkpoints(len(times))[:-1]]
    time = min(times[-1], _LONGEST_TIME)
    topology = list(TOPOLOGIES.values()).index(grid.topology)
    data = _HEADER.pack(VERSION, topology, grid.width, grid.height, *ghost.start, time, *shares)
    data += bitmap_of(ghost.layout)
    data += ghost.name.encode()[:_LONGEST_NAME].decode(errors="ignore").encode()
    return word_for(data)


def word_for(data: bytes) -> str:
    number, digits = int.from_bytes(data + _checksum(data), "big"), ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return RACE_CODE_PREFIX + digits


def looks_like_code(text: str) -> bool:
    """Whether it has a code, or may be the rest of one. A file's name has a dot or a slash."""
    is_long = any(len(word) >= _LONG_WORD for word in _WORD.findall(text))
    return has_race_code(text) or (is_long and not re.search(r"[./\\]\w", text))


def read(text: str) -> Ghost:
    """The first whole code in the text, which may be quoted, wrapped, or among other words."""
    data = _checked_bytes(text)
    if data[0] > VERSION:
        raise InputError(
            f"That race code has version {data[0]}, from a newer sweeper. This one reads up to "
            f"{VERSION}."
        )
    try:
        return _ghost_in(data)
    except (InputError, IndexError, struct.error):
        raise InputError(_DAMAGED) from None


def _checked_bytes(text: str) -> bytes:
    """Only the checksum can tell a wrapped code from one that other words follow."""
    words = _WORD.findall(text)
    joined, ends = "".join(words), set(accumulate(map(len, words)))
    for found in islice(re.finditer(RACE_CODE_PREFIX, joined, re.IGNORECASE), _MOST_TRIED):
        number = 0
        for end, digit in enumerate(joined[found.end() :][:_LONGEST_CODE], found.end() + 1):
            number = number * len(_DIGITS) + _DIGITS.index(digit)
            if end in ends:
                data = number.to_bytes((number.bit_length() + 7) // 8, "big")
                if len(data) > 4 and data[-4:] == _checksum(data[:-4]):
                    return data[:-4]
    raise InputError(_DAMAGED)


def _ghost_in(data: bytes) -> Ghost:
    if data[0] == 1:
        data = data[:1] + b"\0" + data[1:]
    _, topology, width, height, row, col, time, *shares = _HEADER.unpack_from(data)
    check_size(width, height)
    grid = grid_of(width, height, list(TOPOLOGIES.values())[topology])
    name_begins = _HEADER.size + (grid.area + 7) // 8
    if len(data) <= name_begins or shares != sorted(shares):
        raise InputError(_DAMAGED)
    layout = layout_of_bitmap(grid, data[_HEADER.size : name_begins])
    start = check_start(layout, (row, col))
    if not GameState(race_on(layout, start)).playing:
        raise InputError(_DAMAGED)
    known = [*(time * share // _WHOLE_TIME for share in shares), time]
    name = as_name(data[name_begins:].decode(errors="replace")) or NO_NAME
    return Ghost(name, layout, start, _times_between(known, layout.bbbv.digs))


def _checkpoints(bbbv: int) -> list[int]:
    """The places, among the times of a ghost, of those that a code holds. Some may be the same."""
    return [max(step * bbbv // _STEPS - 1, 0) for step in range(_STEPS + 1)]


def _times_between(known: list[int], bbbv: int) -> list[int]:
    """From one checkpoint to the next, the pace is taken to be even."""
    places, times = _checkpoints(bbbv), []
    for place in range(bbbv - 1):
        step = bisect_right(places, place) - 1
        share = (place - places[step]) / (places[step + 1] - places[step])
        times.append(known[step] + int(share * (known[step + 1] - known[step])))
    return [*times, known[-1]]


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(4, "big")
