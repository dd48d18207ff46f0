"""The files in which competitive players keep their games.

They hold what the mouse did, and not moves. Each format's module turns a file into a
``Recording``, and playing that gives the moves, the result and the time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sweeper.formats.kinds import mbf
from sweeper.formats.kinds.replays import avf, evf, mvf, rawvf, rmv
from sweeper.formats.kinds.replays.recording import Recording, play
from sweeper.formats.reading import Reading, or_fault, reading_as

# Those with a signature come first. AVF has none.
_KINDS = (
    ("an RMV replay", rmv.claims, rmv.read),
    ("an MVF replay", mvf.claims, mvf.read),
    ("an EVF replay", evf.claims, evf.read),
    ("a RAWVF replay", rawvf.claims, rawvf.read),
    ("an AVF replay", avf.claims, avf.read),
)
_SET = "a set of EVF replays"
_LONGEST_NAME = 200  # Bytes of a player's name.


def read_all(data: bytes) -> Iterator[Reading]:
    """The game of a replay, or each game of a set."""
    if games := _games_of_set(data):
        for number, game in enumerate(games, 1):
            yield or_fault(_played, _SET, evf.read, game, f", at game {number}")
    elif not mbf.is_whole(data):  # It can begin with the same bytes as a replay.
        for name, claims, read_recording in _KINDS:
            if claims(data):
                yield _played(name, read_recording, data)
                return


def read(data: bytes) -> Reading | None:
    """One game. Of a set it is the first, with a note that says so."""
    first = next(read_all(data), None)
    if first and first.fault:
        raise first.fault
    if first and (count := len(_games_of_set(data))) > 1:
        return first._replace(notes=(f"It holds {count:,} games, and this is the first.",))
    return first


def _games_of_set(data: bytes) -> list[bytes]:
    if not evf.is_set(data) or evf.has_header(data) or mbf.is_whole(data):
        return []
    with reading_as(_SET):
        return evf.split_set(data)


def _played(
    name: str, read_recording: Callable[[bytes], Recording], data: bytes, place: str = ""
) -> Reading:
    with reading_as(name + place):
        recording = read_recording(data)
        history = play(recording)
    player = recording.player[:_LONGEST_NAME].decode(errors="replace").strip()
    return Reading(
        name,
        recording.layout,
        history=history,
        player=player,
        played=recording.played,
        is_export=recording.is_export,
    )
