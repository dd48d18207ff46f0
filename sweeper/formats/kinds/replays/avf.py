"""AVF, from Minesweeper Arbiter: the bombs, filler, a summary in text, and events of 8 bytes."""

from __future__ import annotations

import re
from collections.abc import Iterator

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

_LEVEL_AT = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_VERSIONS = range(40, 60)  # The first byte: 52 is version 0.52.
_MARKS_ON = 17

_SUMMARY = re.compile(rb"\[[0-3]\|")
_FIRST_EVENT = re.compile(rb".[\0\1]\x01", re.DOTALL)  # Its x is under 512, and its second is 1.
_TIME = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)")
_PLAYER = re.compile(rb"\r([^\r]*)\rMinesweeper Arbiter")
_ACTIONS: dict[int, RecordedAction] = {
    1: "move",
    3: "L+",
    5: "L-",
    21: "L-",
    9: "R+",
    17: "R-",
    145: "R-",
    33: "M+",
    65: "M-",
    193: "M-",
    11: "shiftL+",
}


def claims(data: bytes) -> bool:
    has_level = len(data) > _LEVEL_AT and data[_LEVEL_AT] in (*_LEVELS, _CUSTOM)
    return has_level and (data[0] in _VERSIONS or bool(_SUMMARY.search(data)))


def read(data: bytes) -> Recording:
    stream = Stream(data, _LEVEL_AT)
    if (level := stream.number()) in _LEVELS:
        width, height, bombs = _LEVELS[level]
    else:
        width, height, bombs = stream.number() + 1, stream.number() + 1, stream.number(2)
    stream.part = "its bombs"
    cells = [(stream.number() - 1, stream.number() - 1) for _ in range(bombs)]
    layout = layout_of_cells(grid_of(width, height), cells)
    stream.part = "its summary"
    summary = _SUMMARY.search(data, stream.at)
    end = data.find(b"]", summary.end()) if summary else -1
    first = _FIRST_EVENT.search(data, end + 1)
    if not summary or end < 0 or not first:
        raise stream.cut_off()
    stream = Stream(data, first.start(), "its events")
    events = thinned(_events(stream))
    player = _PLAYER.search(data[stream.at :][-1000:])
    marks = data[summary.start() - 2] == _MARKS_ON
    played = time_in(data[summary.start() : end].decode("latin-1"))
    return Recording(layout, CELL_SIZE, marks, events, player[1] if player else b"", played)


def time_in(text: str) -> float | None:
    """Arbiter writes one as in ``17.4.2018.19:45:57``."""
    if not (found := _TIME.search(text)):
        return None
    day, month, year, *clock = map(int, found.groups())
    return local_time(year, month, day, *clock)


def _events(stream: Stream) -> Iterator[RecordedEvent]:
    while True:
        code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low = stream.take(8)
        second = 256 * second_high + second_low  # From 1.
        if not second:
            return
        if code not in _ACTIONS:
            raise stream.unknown(code)
        time = 1000 * (second - 1) + 10 * hundredths
        yield time, _ACTIONS[code], 256 * x_high + x_low, 256 * y_high + y_low
