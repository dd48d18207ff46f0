"""RMV 1 and 2, from Viennasweeper: the lengths of its sections, and then the sections."""

from __future__ import annotations

from collections.abc import Iterator

from sweeper.engine.cells.grid import Cell, grid_of
from sweeper.engine.mouse import CELL_SIZE
from sweeper.formats.kinds.replays.recording import (
    RecordedAction,
    RecordedEvent,
    Recording,
    Stream,
    check_mode,
    thinned,
)
from sweeper.formats.reading import layout_of_cells
from sweeper.text import InputError

_SIGNATURE = b"*rmv"
_SECTIONS = {
    1: ("result", "program", "player", "board", "flags", "properties", "events", "checksum"),
    2: ("program", "player", "board", "flags", "properties", "extras", "events", "checksum"),
}
_ACTIONS: dict[int, RecordedAction] = {
    1: "move",
    2: "L+",
    3: "L-",
    4: "R+",
    5: "R-",
    6: "M+",
    7: "M-",
}
_SHORT_MOVE = 28
_ENDINGS = (15, 16, 17)
_CELL_CHANGES = (*range(9, 15), *range(18, 28))
_WINDOW_MARGIN = 12, 56  # Version 1 measures from the window's corner, and not from the board's.


def claims(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def read(data: bytes) -> Recording:
    stream = Stream(data, len(_SIGNATURE))
    version = stream.number(2)
    if version not in _SECTIONS:
        raise InputError(f"It has version {version}, and only 1 and 2 can be read.")
    stream.take(4 if version == 1 else 6)  # The program, and a file size that may be wrong.
    lengths = {name: stream.number(4 if name == "events" else 2) for name in _SECTIONS[version]}
    del lengths["checksum"]
    sections = {}
    for name, length in lengths.items():
        stream.part = f"its {name}"
        sections[name] = Stream(stream.take(length), part=stream.part)

    board, properties, player = sections["board"], sections["properties"], sections["player"]
    played = board.number(4)
    layout = layout_of_cells(grid_of(board.number(), board.number()), _cells(board))
    marks, _, mode = properties.take(3)
    check_mode(mode)
    size = CELL_SIZE if version == 1 else properties.take(4)[3]
    flags = _cells(sections["flags"]) if lengths["flags"] else []
    early: list[RecordedEvent] = [(0, "preflag", col * size, row * size) for row, col in flags]
    who = player.take(player.number()) if lengths["player"] and player.number(2) else b""
    events = early + thinned(_events(sections["events"], version), size)
    return Recording(layout, size, bool(marks), events, who, played)


def _cells(stream: Stream) -> list[Cell]:
    places = stream.take(2 * stream.number(2))
    return list(zip(places[1::2], places[::2], strict=True))


def _events(stream: Stream, version: int) -> Iterator[RecordedEvent]:
    left, top = _WINDOW_MARGIN if version == 1 else (0, 0)
    time, x, y, begun = 0, 0, 0, False
    while (code := stream.number()) not in _ENDINGS:
        if code in _ACTIONS:
            time, _ = stream.number(3), stream.take(1)
            x = stream.number(2, signed=version > 1) - left
            y = stream.number(2, signed=version > 1) - top
            if not begun:  # The file begins with the release that starts the game.
                yield time, "L+", x, y
                begun = True
            yield time, _ACTIONS[code], x, y
        elif code == _SHORT_MOVE and version > 1:
            later, steps = stream.take(2)
            across, down = ((half ^ 8) - 8 for half in divmod(steps, 16))  # Each from -8 to 7.
            time, x, y = time + later, x + across, y + down
            yield time, "move", x, y
        elif code in _CELL_CHANGES:
            stream.take(2)
        elif code == 0 and version == 1:
            stream.take(4)
        else:
            raise stream.unknown(code)
