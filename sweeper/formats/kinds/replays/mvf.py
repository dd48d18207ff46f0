"""MVF, from Minesweeper Clone 0.97: samples of the mouse's state, with their bits shuffled."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from math import cos, sin, sqrt

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.mouse import CELL_SIZE
from sweeper.formats.kinds.replays.recording import (
    RecordedAction,
    RecordedEvent,
    Recording,
    Stream,
    local_time,
    thinned,
)
from sweeper.formats.reading import layout_of_cells
from sweeper.text import InputError

_SIGNATURE = b"\x11\x4d"
_RELEASE_AT, _DATE_AT, _MARKS_AT = 27, 74, 96
_SAMPLE = 5  # Bytes.
_PRESSES: tuple[tuple[int, RecordedAction], ...] = ((4, "L+"), (1, "R+"), (2, "M+"))
_RELEASES: tuple[tuple[int, RecordedAction], ...] = ((4, "L-"), (1, "R-"), (2, "M-"))


def claims(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read(data: bytes) -> Recording:
    if Stream(data, _RELEASE_AT).take(1) != b"5":
        raise InputError("It is not from Minesweeper Clone 0.97, the one release that can be read.")
    stream = Stream(data, _MARKS_AT)
    marks, width, height = stream.take(3)
    stream.part = "its bombs"
    cells = [(stream.number() - 1, stream.number() - 1) for _ in range(stream.number(2))]
    layout = layout_of_cells(grid_of(width, height), [(row, col) for col, row in cells])
    stream.part = "its events"
    player, key = stream.take(stream.number()), stream.number(2)
    events = thinned(_events(stream.take(_SAMPLE * stream.number(3)), key))
    month, day, year, *clock = struct.unpack_from(">BBHBBB", data, _DATE_AT)
    played = local_time(year, month, day, *clock)
    return Recording(layout, CELL_SIZE, bool(marks), events, player, played)


def bit_order(key: int) -> list[int]:
    """For each bit of a true sample, where it stands in a stored one."""
    a, b = sqrt(key), sqrt(key + 1000)
    g = sqrt(a + 1000)
    values = cos(g + 1000), sin(sqrt(b)), cos(g), sin(sqrt(a) + 1000), cos(sqrt(b + 1000))
    digits = "".join(f"{round(abs(value) * 10**8):08}"[:8] for value in values)
    return sorted(range(8 * _SAMPLE), key=digits.__getitem__)


def _events(samples: bytes, key: int) -> Iterator[RecordedEvent]:
    true_bit = {stored: true for true, stored in enumerate(bit_order(key))}
    # For each byte of a stored sample, and each value of it: the true bits that it holds.
    tables = [
        [
            sum(1 << true_bit[8 * place + bit] for bit in range(8) if byte >> bit & 1)
            for byte in range(256)
        ]
        for place in range(_SAMPLE)
    ]
    before = 0
    for at in range(0, len(samples), _SAMPLE):
        # From the low end: 3 buttons, 9 bits of y, 9 of x, 7 of hundredths and 10 of seconds.
        state = sum(map(list.__getitem__, tables, samples[at : at + _SAMPLE]))
        time = 1000 * (state >> 28 & 1023) + 10 * (state >> 21 & 127)
        x, y = state >> 12 & 511, state >> 3 & 511
        yield time, "move", x, y
        if (state ^ before) & 7:
            pressed, released = state & ~before, before & ~state
            yield from ((time, action, x, y) for bit, action in _PRESSES if pressed & bit)
            yield from ((time, action, x, y) for bit, action in _RELEASES if released & bit)
        before = state
