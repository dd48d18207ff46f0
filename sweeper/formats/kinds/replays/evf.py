"""EVF 0 to 4, from Metasweeper: a header, a bitmap of the bombs, and events. We write version 4.

A *set* (``.evfs``) is the EVF files of one sitting, each with a name and a checksum.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.mouse import CELL_SIZE, Buttons, MouseAction, MouseEvent, Place, off_board
from sweeper.engine.moves import Move
from sweeper.engine.play.clicks import standard_events
from sweeper.engine.play.history import History
from sweeper.engine.play.state import GameState
from sweeper.formats.kinds.replays.recording import (
    MAX_CLICKS,
    RecordedAction,
    RecordedEvent,
    Recording,
    Stream,
    check_mode,
    play,
    thinned,
)
from sweeper.formats.reading import bitmap_of, layout_of_bitmap
from sweeper.text import InputError

_ACTIONS: dict[int, RecordedAction] = {
    1: "move",
    2: "L+",
    3: "L-",
    4: "R+",
    5: "R-",
    6: "M+",
    7: "M-",
    8: "preflag",
    9: "both",
}
_END, _WAIT = 0, 255
_SHORTEST = 24  # Anything shorter is more likely a damaged MBF board.
_VERSIONS = range(16)  # With room for those to come.

# These codes press a button if it is up, and release it if it is down.
_FLIPS: dict[int, tuple[RecordedAction, RecordedAction]] = {
    10: ("L+", "L-"),
    11: ("R+", "R-"),
    12: ("M+", "M-"),
}
_GAME_STATES = (81, 82, 83, 99)
_CONVERTED = 8  # A bit of the summary.
_NEWEST, _NEWEST_SET = 4, 0  # Versions.
_FIRST_NAME_AT = 3  # In a set.
_PROGRAM = b"sweeper"
_SMALLEST_CELL = 5  # Pixels.
_NO_RULES = 0xFFFF  # The one mode that is not a small number.
_MAX_SIDE = 255
_WON, _NO_QUESTION_MARKS = 128, 128  # Bits of the summary, and of the settings.
_CODES = {action: code for code, action in _ACTIONS.items()}
_RELEASES: tuple[MouseAction, ...] = ("L-", "R-", "M-")

_UNOFFICIAL = "It is marked as no official record."
_WON_BY_FLAGS = "EVF has no win by flags, so there the game is unfinished."
_UNDONE = "Moves that were undone are left out, and so is the mouse's own record."

_Coded = tuple[int, int, int, int]  # An event with its code in place of its action.


class _Header(NamedTuple):
    version: int
    summary: int
    height: int
    width: int
    bombs: int
    cell_size: int
    mode: int
    bbbv: int


def _read_header(stream: Stream) -> _Header:
    version, summary = stream.take(2)
    if version >= 3:
        stream.take(1)  # The settings.
    return _Header(version, summary, *(stream.number(size) for size in (1, 1, 2, 1, 2, 2)))


def has_header(data: bytes) -> bool:
    """EVF has no signature, so this asks whether the first figures could be those of a game."""
    if len(data) < _SHORTEST or data[0] not in _VERSIONS:
        return False
    header = _read_header(Stream(data))
    return (
        header.bombs + header.bbbv <= header.height * header.width
        and min(header.height, header.width) > 0
        and header.cell_size >= _SMALLEST_CELL
        and (header.mode < 256 or header.mode == _NO_RULES)
    )


def claims(data: bytes) -> bool:
    """A file of the usual versions is claimed even with a faulty header, to name the fault."""
    return has_header(data) or (len(data) >= _SHORTEST and data[0] in (3, 4))


def _check_version(version: int, newest: int) -> None:
    if version > newest:
        raise InputError(
            f"It is version {version}, which is newer than this sweeper reads (up to {newest})."
        )


def read(data: bytes) -> Recording:
    if data.startswith(b"\0"):
        for version in b"\0", b"\2":  # ms_toollib writes version 2 with the number 0.
            with suppress(InputError):
                if (recording := _read(version + data[1:])).events:
                    return recording
    return _read(data)


def _read(data: bytes) -> Recording:
    stream = Stream(data)
    version, summary, height, width, bombs, cell_size, mode, _ = _read_header(stream)
    _check_version(version, _NEWEST)
    grid = grid_of(width, height)
    check_mode(mode)
    program, player, began = (
        _who_4(stream, summary) if version == 4 else _who_before_4(stream, version)
    )
    stream.part = "its bombs"
    layout = layout_of_bitmap(grid, stream.take((grid.area + 7) // 8))
    if layout.bombs != bombs:
        raise InputError(f"Its header says {bombs} bombs, but its board has {layout.bombs}.")
    stream.part = "its events"
    coded = _events_4(stream) if version == 4 else _events_before_4(stream)
    events = thinned(_decoded(coded, stream), cell_size)
    return Recording(
        layout, cell_size, False, events, player, began / 1e6, is_export=program == _PROGRAM
    )


def _who_before_4(stream: Stream, version: int) -> tuple[bytes, bytes, int]:
    """The program, the player, and when they began, in microseconds since 1970."""
    stream.take(3)  # The time.
    program, player, _contest, _unique, began, *_others = (stream.text() for _ in range(7))
    if version >= 2:
        stream.text()  # The device.
    return program, player, int(began) if began.isdigit() and len(began) < 20 else 0


def _who_4(stream: Stream, summary: int) -> tuple[bytes, bytes, int]:
    stream.take(6)  # The time and the country.
    began, _ended = stream.number(8), stream.number(8)
    program, *_converters = (stream.text() for _ in range(3 if summary & _CONVERTED else 1))
    player, _contest, _unique = (stream.text() for _ in range(3))
    stream.take(stream.number(2))  # The device.
    return program, player, began


def _events_before_4(stream: Stream) -> Iterator[_Coded]:
    while (code := stream.number()) not in (_END, _WAIT):
        yield stream.number(3), code, stream.number(2), stream.number(2)


def _events_4(stream: Stream) -> Iterator[_Coded]:
    """Each record is a change to the time and the place."""
    for _ in range(stream.number(2)):  # The names of custom measures.
        stream.text()
    time = x = y = 0
    while (code := stream.number()) != _END:
        time += stream.number(2 if code == _WAIT else 1)
        if code != _WAIT and code not in _GAME_STATES:
            x += stream.number(2, signed=True)
            y += stream.number(2, signed=True)
            yield time, code, x, y


def _decoded(events: Iterable[_Coded], stream: Stream) -> Iterator[RecordedEvent]:
    down: set[str] = set()
    for time, code, x, y in events:
        if code in _FLIPS:
            press, release = _FLIPS[code]
            action = release if press[0] in down else press
        elif code in _ACTIONS:
            action = _ACTIONS[code]
        else:
            raise stream.unknown(code)
        if action == "both":
            down |= {"L", "R"}
        elif action.endswith("+"):
            down.add(action[0])
        elif action.endswith("-"):
            down.discard(action[0])
        yield time, action, x, y


def is_set(data: bytes) -> bool:
    """A set has no signature, but a name and a size must lead to the header of an EVF file."""
    stream = Stream(data, _FIRST_NAME_AT)
    with suppress(InputError):
        stream.text()
        stream.take(4)
        return data[0] in _VERSIONS and has_header(stream.take(_SHORTEST))
    return False


def split_set(data: bytes) -> list[bytes]:
    """The EVF files of a set."""
    stream = Stream(data)
    _check_version(stream.number(), _NEWEST_SET)
    checksum_size = stream.number(2)
    files: list[bytes] = []
    while stream.at < len(data):
        stream.part = f"game {len(files) + 1}"
        stream.text()  # Its name.
        files.append(stream.take(stream.number(4)))
        stream.take(checksum_size)
    return files


def write(history: History) -> tuple[bytes, list[str]]:
    """The game as the events of a standard mouse; and notes on what EVF cannot hold.

    EVF knows one life, flags, digs and chords, and a win by clearing. A game that those would not
    give back is refused.
    """
    game = history.game
    grid = game.grid
    if max(grid.width, grid.height) > _MAX_SIDE:
        raise InputError(f"EVF holds at most {_MAX_SIDE} cells a side, and this board is {grid}.")
    if obstacle := _obstacle(history):
        raise InputError(f"EVF cannot hold a game {obstacle}. SAVE FILE can.")
    if not (game.board.opened or game.board.detonated):
        raise InputError("An EVF file needs a dig, and this game has none yet.")
    events = _events_of(history)
    if sum(action != "move" for _, action, _, _ in events) > MAX_CLICKS:
        raise InputError("The game has too many moves to be read back from EVF. SAVE FILE can.")
    last_time, _, x, y = events[-1]
    if game.elapsed > last_time:  # An unfinished game lasts until its last event.
        events.append((game.elapsed, "move", x, y))
    again = play(Recording(game.board.layout, CELL_SIZE, False, events)).game
    notes = [_UNOFFICIAL]
    if game.standing.reason == "flagged":
        notes.append(_WON_BY_FLAGS)
    if any(entry.verb == "undo" for entry in history.log):
        notes.append(_UNDONE)
    return _packed_header(again) + _packed_events(events) + bytes(3), notes  # No checksum.


def _obstacle(history: History) -> str | None:
    """What happened in the game that EVF's rules do not allow."""
    game, reason = history.game, history.game.standing.reason
    takes_offers = game.rules.effects == "accept"
    if any(
        entry.verb in ("effect", "yes") or (takes_offers and entry.draws.offer)
        for entry in history.log
    ):
        return "in which an effect was taken"
    if game.board.detonated > (1 if reason == "bomb" else 0):
        return "that went on after a bomb, since it has one life"
    if reason in ("time", "digs"):
        return f"that ran out of {reason}"
    if not game.rules.flood:
        return "in which blanks do not flood"
    return None


def _events_of(history: History) -> list[RecordedEvent]:
    """EVF has no Shift and no cancelling, so those are done with plain presses and releases."""
    buttons, nowhere = Buttons(), off_board(history.game.grid)
    steps = standard_events(history)
    events = _up_to_first_dig(steps, nowhere)
    left_press, question_press = 0, None  # Where in the events those were.
    for (time, action, x, y), move in steps:
        down = list(compress(_RELEASES, (buttons.left, buttons.right, buttons.middle)))
        if action in ("L-", "R-") and action not in down:
            continue  # Its press was cancelled.
        if (action.endswith("L+") and buttons.left) or (action == "R+" and buttons.right):
            continue  # It is down already.
        if question_press is not None and buttons.left and buttons.right:
            # That press hit nothing, so this chord will take it for its own. Another must count.
            press = events[question_press]
            events[question_press:question_press] = [press, (press[0], "R-", *nowhere)]
            question_press, left_press = None, left_press + 2
        actions: list[MouseAction] = [action]
        if action in ("L+", "shiftL+"):
            actions, left_press = ["L+"], len(events)
        elif action == "R+":
            question_press = len(events) if move and (x, y) == nowhere else None
        elif action == "L-" and buttons.held_click == "chord" and not buttons.right:
            actions = ["R+", "L-", "R-"]
        elif action == "cancel":
            if buttons.held_click and not buttons.right:  # Its release would dig.
                del events[left_press], down[0]
            actions, (x, y) = down, nowhere  # A chord there does nothing.
        buttons.act(action)
        # ms_toollib aborts on a release of the middle button off the board.
        events += [(time, one, x, y) for one in actions if (one, x, y) != ("M-", *nowhere)]
    return events


def _up_to_first_dig(
    steps: Iterator[tuple[MouseEvent, Move | None]], nowhere: Place
) -> list[RecordedEvent]:
    """Only the flags and the dig. Other programs go wrong on other clicks before the start."""
    events: list[RecordedEvent] = []
    for (time, action, x, y), move in steps:
        if move and action == "L-":
            return [*events, (time, "L+", x, y), (time, "L-", x, y)]
        if move and action in ("R+", "preflag") and (x, y) != nowhere:
            events += [(time, "R+", x, y), (time, "R-", x, y)]
    return events


def _packed_header(game: GameState) -> bytes:
    """The summary claims neither "official" nor "fair". The names and dates are left empty."""
    layout, grid = game.board.layout, game.grid
    summary = _WON if game.standing.state == "won" else 0
    return b"".join(
        [
            bytes([4, summary, _NO_QUESTION_MARKS, grid.height, grid.width]),
            struct.pack(">HBHH", layout.bombs, CELL_SIZE, 0, layout.bbbv.digs),  # Mode 0.
            min(game.elapsed, 2**32 - 1).to_bytes(4, "big") + b"XX" + bytes(16),
            _PROGRAM + bytes(6),
            bitmap_of(layout),
            bytes(2),  # No custom measures.
        ]
    )


def _packed_events(events: list[RecordedEvent]) -> bytes:
    data = bytearray()
    now = x = y = 0
    for time, action, to_x, to_y in events:
        while time - now > 255:
            wait = min(time - now, 0xFFFF)
            data += struct.pack(">BH", _WAIT, wait)
            now += wait
        data += struct.pack(">BBhh", _CODES[action], time - now, to_x - x, to_y - y)
        now, x, y = time, to_x, to_y
    return bytes(data)
