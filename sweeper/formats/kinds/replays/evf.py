"""EVF 0 to 4, from Metasweeper: a header, a bitmap of the bombs, and events. We write version 4.

A *set* (``.evfs``) is the EVF files of one sitting, each with a name and a checksum.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sweeper.engine.cells.grid import Cell, grid_of
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.history import History
from sweeper.engine.play.performance import standing_moves
from sweeper.engine.play.state import GameState
from sweeper.formats.kinds.replays import mouse
from sweeper.formats.kinds.replays.recording import (
    MAX_CLICKS,
    USUAL_CELL,
    Gesture,
    MouseEvent,
    Recording,
    Stream,
    check_mode,
    without_moves,
)
from sweeper.formats.reading import bitmap_of, layout_of_bitmap
from sweeper.text import InputError

_GESTURES: dict[int, Gesture] = {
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
_FLIPS: dict[int, tuple[Gesture, Gesture]] = {10: ("L+", "L-"), 11: ("R+", "R-"), 12: ("M+", "M-")}
_GAME_STATES = (81, 82, 83, 99)
_CONVERTED = 8  # A bit of the summary.
_NEWEST, _NEWEST_SET = 4, 0  # Versions.
_FIRST_NAME_AT = 3  # In a set.
_SMALLEST_CELL = 5  # Pixels.
_NO_RULES = 0xFFFF  # The one mode that is not a small number.
_MAX_SIDE = 255
_WON, _NO_QUESTION_MARKS = 128, 128  # Bits of the summary, and of the settings.
_CODES = {gesture: code for code, gesture in _GESTURES.items()}
_BUTTONS: dict[Action, tuple[Gesture, ...]] = {
    "dig": ("L+", "L-"),
    "flag": ("R+", "R-"),
    "unflag": ("R+", "R-"),
    "chord": ("L+", "R+", "L-", "R-"),
}

_UNOFFICIAL = "It is marked as no official record."
_WON_BY_FLAGS = "EVF has no win by flags, so there the game is unfinished."
_UNDONE = "Moves that were undone are left out."

_Coded = tuple[int, int, int, int]  # An event with its code in place of its gesture.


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
    player = _player_4(stream, summary) if version == 4 else _player_before_4(stream, version)
    stream.part = "its bombs"
    layout = layout_of_bitmap(grid, stream.take((grid.area + 7) // 8))
    if layout.bombs != bombs:
        raise InputError(f"Its header says {bombs} bombs, but its board has {layout.bombs}.")
    stream.part = "its events"
    coded = _events_4(stream) if version == 4 else _events_before_4(stream)
    events = without_moves(_decoded(coded, stream))
    return Recording(layout, cell_size, False, events, player)


def _player_before_4(stream: Stream, version: int) -> bytes:
    stream.take(3)  # The time.
    _program, player, *_others = (stream.text() for _ in range(7))
    if version >= 2:
        stream.text()  # The device.
    return player


def _player_4(stream: Stream, summary: int) -> bytes:
    stream.take(22)  # The time, the country and two dates.
    for _ in range(3 if summary & _CONVERTED else 1):  # The programs that wrote it.
        stream.text()
    player, _contest, _unique = (stream.text() for _ in range(3))
    stream.take(stream.number(2))  # The device.
    return player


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


def _decoded(events: Iterable[_Coded], stream: Stream) -> Iterator[MouseEvent]:
    down: set[str] = set()
    for time, code, x, y in events:
        if code in _FLIPS:
            press, release = _FLIPS[code]
            gesture = release if press[0] in down else press
        elif code in _GESTURES:
            gesture = _GESTURES[code]
        else:
            raise stream.unknown(code)
        if gesture == "both":
            down |= {"L", "R"}
        elif gesture.endswith("+"):
            down.add(gesture[0])
        elif gesture.endswith("-"):
            down.discard(gesture[0])
        yield time, gesture, x, y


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
    """The moves, as the clicks that make them; and notes on what EVF cannot hold.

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
    events = list(_clicks(history))
    if len(events) > MAX_CLICKS:
        raise InputError("The game has too many moves to be read back from EVF. SAVE FILE can.")
    last_time, _, x, y = events[-1]
    if game.elapsed > last_time:  # An unfinished game lasts until its last event.
        events.append((game.elapsed, "move", x, y))
    again = mouse.play(Recording(game.board.layout, USUAL_CELL, False, events))[0].game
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


def _moves(history: History) -> Iterator[tuple[int, Move]]:
    """The dig of the start cell, if there is one, and the standing moves but for question marks."""
    if start := history.game.deal.start:
        yield 0, Move("dig", start)
    flagged: set[Cell] = set()
    for time, move in standing_moves(history):
        if move.action == "flag":
            flagged.add(move.cell)
        if move.action in ("unflag", "question") and move.cell in flagged:
            flagged.remove(move.cell)
            yield time, Move("unflag", move.cell)
        elif move.action in _BUTTONS:
            yield time, move


def _clicks(history: History) -> Iterator[MouseEvent]:
    for time, move in _moves(history):
        y, x = (USUAL_CELL * number + USUAL_CELL // 2 for number in move.cell)
        for gesture in _BUTTONS[move.action]:
            yield time, gesture, x, y


def _packed_header(game: GameState) -> bytes:
    """The summary claims neither "official" nor "fair". The names and dates are left empty."""
    layout, grid = game.board.layout, game.grid
    summary = _WON if game.standing.state == "won" else 0
    return b"".join(
        [
            bytes([4, summary, _NO_QUESTION_MARKS, grid.height, grid.width]),
            struct.pack(">HBHH", layout.bombs, USUAL_CELL, 0, layout.bbbv.digs),  # Mode 0.
            min(game.elapsed, 2**32 - 1).to_bytes(4, "big") + b"XX" + bytes(16),
            b"sweeper\0" + bytes(5),
            bitmap_of(layout),
            bytes(2),  # No custom measures.
        ]
    )


def _packed_events(events: list[MouseEvent]) -> bytes:
    data = bytearray()
    now = x = y = 0
    for time, gesture, to_x, to_y in events:
        while time - now > 255:
            wait = min(time - now, 0xFFFF)
            data += struct.pack(">BH", _WAIT, wait)
            now += wait
        data += struct.pack(">BBhh", _CODES[gesture], time - now, to_x - x, to_y - y)
        now, x, y = time, to_x, to_y
    return bytes(data)
