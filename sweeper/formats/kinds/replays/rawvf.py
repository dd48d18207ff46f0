"""RAWVF: a replay as text. It has ``Key: value`` lines, a board, and a line for each event."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sweeper.engine.cells.grid import Grid
from sweeper.engine.cells.layout import Layout
from sweeper.engine.mouse import CELL_SIZE
from sweeper.formats.kinds.replays import avf
from sweeper.formats.kinds.replays.recording import (
    RecordedAction,
    RecordedEvent,
    Recording,
    local_time,
    thinned,
)
from sweeper.formats.reading import check_lines, layout_of_bits, sized
from sweeper.text import InputError, decode_lines, quoted, whole_number

_HEAD = 8192  # Bytes.
_ACTIONS: dict[str, RecordedAction] = {
    "mv": "move",
    "lc": "L+",
    "lr": "L-",
    "rc": "R+",
    "rr": "R-",
    "mc": "M+",
    "mr": "M-",
    "sc": "shiftL+",
    "mt": "marks",
}
_EVENT = re.compile(rf"(-?)([0-9]{{1,9}})(?:[.,]([0-9]*))?\s+({'|'.join(_ACTIONS)})\b(.*)")
_ISO_TIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d)")
_PLACE = re.compile(r"\(\s*(-?[0-9]{1,9})\s+(-?[0-9]{1,9})\s*\)")


def claims(data: bytes) -> bool:
    """A board under such keys, with no version and no events, is only a text grid."""
    head = [line.strip().lower() for line in decode_lines(data[:_HEAD])]
    return any(line.startswith("rawvf_version") for line in head) or (
        "board:" in head and any(map(_EVENT.fullmatch, head))
    )


def read(data: bytes) -> Recording:
    lines = check_lines(decode_lines(data))
    filled = ((number, text) for number, line in enumerate(lines, 1) if (text := line.strip()))
    keys = _keys(filled)
    if missing := [key for key in ("width", "height", "mines") if key not in keys]:
        raise InputError(f"It has no {missing[0].title()}: line above its board.")
    for key, value in ("level", "marathon"), ("mode", "cheat"):
        if keys.get(key, "").lower() == value:
            raise InputError(f"Its {key} is {value}, which has other rules.")
    layout = _layout(sized(keys["width"], keys["height"]), filled)
    if layout.bombs != whole_number(keys["mines"], "Mines"):
        raise InputError(
            f"Its header says {keys['mines']} bombs, but its board has {layout.bombs}."
        )
    size = whole_number(keys.get("squaresize", str(CELL_SIZE)), "SquareSize", 1)
    marks = keys.get("marks", keys.get("questionmarks", "")).lower() == "on"
    player = keys.get("player", "").encode()
    played = _played(keys.get("timestamp", ""))
    return Recording(layout, size, marks, thinned(_events(filled), size), player, played)


def _played(timestamp: str) -> float | None:
    found = _ISO_TIME.match(timestamp)
    return local_time(*map(int, found.groups())) if found else avf.time_in(timestamp)


def _keys(lines: Iterator[tuple[int, str]]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for _, line in lines:
        key, _, value = line.partition(":")
        if key.lower() == "board":
            return keys
        keys[key.strip().lower()] = value.strip()
    raise InputError("It is cut off before its Board: line.")


def _layout(grid: Grid, lines: Iterator[tuple[int, str]]) -> Layout:
    rows = []
    for number, row in lines:
        if len(row) != grid.width or row.strip("*0"):
            raise InputError(f"Line {number}, {quoted(row)}, should be {grid.width} of * and 0.")
        rows.append(row)
        if len(rows) == grid.height:
            return layout_of_bits(grid, "".join(rows).replace("*", "1"))
    raise InputError(f"It is cut off after row {len(rows)} of {grid.height}.")


def _events(lines: Iterator[tuple[int, str]]) -> Iterator[RecordedEvent]:
    """Other lines, such as those on a cell's change, follow from these and are passed over."""
    for number, line in lines:
        if not (event := _EVENT.fullmatch(line.lower())):
            continue
        minus, seconds, fraction, code, rest = event.groups("")
        time = (1000 * int(seconds) + int(fraction[:3].ljust(3, "0"))) * (-1 if minus else 1)
        if place := _PLACE.search(rest):
            yield time, _ACTIONS[code], int(place[1]), int(place[2])
        elif code in ("mt", "mv"):
            yield time, _ACTIONS[code], 0, 0
        elif next(lines, None):  # The last line may be where the file was cut off.
            raise InputError(f"Line {number}, {quoted(line)}, is a click with no (X Y).")
