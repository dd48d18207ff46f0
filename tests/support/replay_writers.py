"""Mouse events, written in each replay format. An event is (milliseconds, action, x, y)."""

import struct
from functools import partial

from sweeper.formats.kinds.replays.mvf import bit_order
from tests.support.brute_force import cells_of

_CODES = {"move": 1, "L+": 2, "L-": 3, "R+": 4, "R-": 5, "M+": 6, "M-": 7}


def clicks(script):
    """Events a tenth of a second apart, from text such as "L+ L- 1 2; R+ R- 0 0" (cells from 0)."""
    events = []
    for part in script.split(";"):
        *actions, row, col = part.split()
        for action in actions:
            events.append((100 * len(events), action, 16 * int(col) + 8, 16 * int(row) + 8))
    return events


def _size(rows):
    return len(rows[0]), len(rows), "".join(rows).count("*")


def avf(rows, events, name=b"Ann", marks=False):
    codes = {"move": 1, "L+": 3, "L-": 5, "R+": 9, "R-": 17, "M+": 33, "M-": 65, "shiftL+": 11}
    width, height, bombs = _size(rows)
    data = bytes([52, 0, 0, 0, 0, 6, width - 1, height - 1]) + struct.pack(">H", bombs)
    data += b"".join(bytes([row + 1, col + 1]) for row, col in cells_of(rows, "*"))
    data += b"filler[x" + bytes([17 if marks else 127, 0]) + b"[3|W|B9T99.00]\x07\x07"
    for time, action, x, y in [*events, (-1000, "move", 0, 0)]:
        second, hundredths = time // 1000 + 1, time % 1000 // 10
        data += bytes([codes[action], x >> 8, second % 256, x % 256])
        data += bytes([hundredths, y >> 8, second >> 8, y % 256])
    return data + b"cs=" + bytes(16) + b"\rSkin: 1\r" + name + b"\rMinesweeper Arbiter 0.52.3"


def _rmv(version, rows, events, name):
    width, height, bombs = _size(rows)
    places = b"".join(bytes([col, row]) for row, col in cells_of(rows, "*"))
    left, top = (12, 56) if version == 1 else (0, 0)
    moves = b"".join(
        struct.pack(">B3sxhh", _CODES[action], time.to_bytes(3, "big"), x + left, y + top)
        + b"\x12\0\0"
        for time, action, x, y in events[1:]  # The first press is not stored.
    )
    sections = [
        b"A program",
        struct.pack(">HB", 1, len(name)) + name,
        struct.pack(">IBBH", 0, width, height, bombs) + places,
        b"",
    ]
    if version == 1:  # It begins with a result.
        sections = [b"LEVEL:x#", *sections, bytes([0, 0, 0, 3])]
    else:  # Its properties end with the size of a cell, and extras follow them.
        sections += bytes([0, 0, 0, 3, 0, 0, 16]), b""
    sections += moves + b"\x11\0\0\0", b""
    lengths = struct.pack(">6HIH", *map(len, sections))
    return b"*rmv" + bytes([0, version]) + bytes(2 + 2 * version) + lengths + b"".join(sections)


def rmv1(rows, events, name=b"Ann"):
    return _rmv(1, rows, events, name)


def rmv2(rows, events, name=b"Ann"):
    return _rmv(2, rows, events, name)


def _evf_parts(version, rows, mode):
    width, height, bombs = _size(rows)
    bits = "".join(rows).replace("*", "1").replace(".", "0")
    size = (len(bits) + 7) // 8
    head = bytes([version, 0, 128] if version >= 3 else [version, 0])
    head += struct.pack(">BBHBHH", height, width, bombs, 16, mode, 0)
    return head, int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big")


def _early_evf(version, rows, events, name=b"Ann", mode=0, seconds=0):
    head, bitmap = _evf_parts(version, rows, mode)
    codes = _CODES | {"preflag": 8, "both": 9, "L": 10, "R": 11}
    moves = b"".join(
        struct.pack(">B3sHH", codes[action], time.to_bytes(3, "big"), x, y)
        for time, action, x, y in events
    )
    texts = b"test\0" + name + bytes(7 if version >= 2 else 6)
    return head + round(1000 * seconds).to_bytes(3, "big") + texts + bitmap + moves + b"\xff"


evf0, evf1, evf2, evf3 = (partial(_early_evf, version) for version in range(4))


def evfs(games, checksum=bytes(range(32)), name="game.evf"):
    units = (
        f"{name}\0".encode() + struct.pack(">I", len(game)) + game + checksum for game in games
    )
    return struct.pack(">BH", 0, len(checksum)) + b"".join(units)


def evf4(rows, events, name=b"Ann"):
    head, bitmap = _evf_parts(4, rows, 0)
    data = head + bytes(22) + b"test\0" + name + bytes(5) + bitmap + b"\0\1speed\0"
    before = (0, "move", 0, 0)
    for event in events:
        data += struct.pack(">BH", 255, event[0] - before[0])
        data += struct.pack(
            ">BBhh", _CODES[event[1]], 0, event[2] - before[2], event[3] - before[3]
        )
        before = event
    return data + bytes(3)


def mvf(rows, events, name=b"Ann", key=4321):
    width, height, bombs = _size(rows)
    data = (b"\x11\x4d".ljust(27, b"\0") + b"5").ljust(97, b"\0")
    data += struct.pack(">BBH", width, height, bombs)
    data += b"".join(bytes([col + 1, row + 1]) for row, col in cells_of(rows, "*"))
    data += bytes([len(name)]) + name + struct.pack(">H", key) + len(events).to_bytes(3, "big")
    buttons = 0
    for time, action, x, y in events:
        buttons ^= {"L": 4, "R": 1, "M": 2}.get(action[0], 0)
        true = buttons | y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        stored = sum((true >> bit & 1) << place for bit, place in enumerate(bit_order(key)))
        data += stored.to_bytes(5, "little")
    return data + bytes(32)


def rawvf(rows, events, name=b"Ann"):
    codes = {"move": "mv", "shiftL+": "sc", "marks": "mt"}
    width, height, bombs = _size(rows)
    lines = [f"Width: {width}", f"Height: {height}", f"Mines: {bombs}", "Board:"]
    lines += [*(row.replace(".", "0") for row in rows), "Events:"]
    for time, action, x, y in events:
        code = codes.get(action) or action.lower().replace("+", "c").replace("-", "r")
        lines.append(f"{time / 1000:.3f} {code} {x // 16 + 1} {y // 16 + 1} ({x} {y})")
    return b"RawVF_Version: Rev5\nPlayer: " + name + b"\n" + "\n".join(lines).encode() + b"\n"


WRITERS = {
    **{writer.__name__: writer for writer in (avf, rmv1, rmv2, evf4, mvf, rawvf)},
    **{f"evf{version}": writer for version, writer in enumerate([evf0, evf1, evf2, evf3])},
}
