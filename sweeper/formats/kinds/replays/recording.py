"""What every replay format holds, playing that as a game, and the tools that the readers share."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from sweeper.engine.cells.grid import FLAG, HIDDEN, QUESTION
from sweeper.engine.cells.layout import Deal, Layout
from sweeper.engine.mouse import CELL_SIZE, Buttons, MouseAction, cell_at, off_board
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.history import History
from sweeper.engine.rules import Rules
from sweeper.text import InputError

MAX_CLICKS = 200_000  # Presses and releases of a button. Moves of the pointer are not counted.
RULES = Rules("classic", first_dig="any", flag_win=False)

_MOST_MOVES = 200_000  # Of the pointer. Later ones are not kept.

#: A file may also say that question marks are switched on or off.
RecordedAction = MouseAction | Literal["marks"]
#: Milliseconds, what happened, and the pointer's x and y in pixels, which may be off the board.
RecordedEvent = tuple[int, RecordedAction, int, int]


class Recording(NamedTuple):
    layout: Layout
    cell_size: int  # Pixels.
    question_marks: bool
    events: list[RecordedEvent]
    player: bytes = b""
    played: float | None = None  # When, in seconds since 1970.
    is_export: bool = False  # sweeper wrote it.


def thinned(events: Iterable[RecordedEvent], cell_size: int = CELL_SIZE) -> list[RecordedEvent]:
    """Without the moves of the pointer that stay in one cell. The last is kept, for its time."""
    if not cell_size:
        raise InputError("Its cells have a size of 0.")
    kept: list[RecordedEvent] = []
    clicks, event, last_cell = 0, None, None
    for event in events:
        cell = event[2] // cell_size, event[3] // cell_size
        if event[1] != "move":
            clicks += 1
            if clicks > MAX_CLICKS:
                raise InputError(
                    f"It has more than {MAX_CLICKS:,} presses and releases of a button."
                )
        elif cell == last_cell or len(kept) - clicks > _MOST_MOVES:
            continue
        kept.append(event)
        last_cell = cell
    return kept if not event or kept[-1] is event else [*kept, event]


def play(recording: Recording) -> History:
    """The game, up to its end. Some files have events after that."""
    history, buttons = History(Deal(RULES, recording.layout, 0, "file")), Buttons()
    game, size = history.game, recording.cell_size
    marks: dict[int, Action] = {HIDDEN: "flag", QUESTION: "unquestion"}
    began, has_question_marks = None, recording.question_marks
    for time, action, x, y in recording.events:
        if began is not None:
            history.advance(max(0, time - began - game.elapsed))
        if action == "marks":
            has_question_marks = not has_question_marks
            continue
        place = x * CELL_SIZE // size, y * CELL_SIZE // size
        cell = cell_at(game.grid, *place)
        history.note_mouse(action, place if cell else off_board(game.grid))
        if not (kind := buttons.act(action)):
            continue
        if cell:
            marks[FLAG] = "question" if has_question_marks else "unflag"
            face = game.board.cells[game.grid.index(cell)]
            # The game refuses a click that does nothing.
            history.play([Move(marks.get(face, "flag") if kind == "mark" else kind, cell)])
        history.note("clock")
        if began is None and (game.board.opened or game.board.detonated):
            began = time
        if not game.playing:
            break
    if began is None:
        raise InputError("It has no dig, so it holds no game.")
    history.note("clock")
    return history


def local_time(*parts: int) -> float | None:
    """From the year, month, day, hour, minute and second. None if there is no such time."""
    from datetime import datetime

    year, month, day, hour, minute, second = parts
    with suppress(ValueError, OverflowError, OSError):
        return datetime(year, month, day, hour, minute, second).timestamp()
    return None


class Stream:
    """Bytes that are read in order. Numbers are big-endian, and a read past the end is refused."""

    def __init__(self, data: bytes, at: int = 0, part: str = "its header") -> None:
        self.data = data
        self.at = at
        self.part = part  # What is being read, for a refusal.

    def take(self, count: int) -> bytes:
        start, self.at = self.at, self.at + count
        if self.at > len(self.data):
            raise self.cut_off()
        return self.data[start : self.at]

    def number(self, size: int = 1, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), "big", signed=signed)

    def text(self) -> bytes:
        """Up to a zero byte."""
        end = self.data.find(0, self.at)
        if end < 0:
            raise self.cut_off()
        return self.take(end + 1 - self.at)[:-1]

    def cut_off(self) -> InputError:
        return InputError(f"It is cut off in {self.part}.")

    def unknown(self, code: int) -> InputError:
        return InputError(f"It has an event of an unknown kind, {code}.")


def check_mode(mode: int) -> None:
    """EVF and RMV number their modes alike."""
    if mode > 10:
        raise InputError(f"It was played in mode {mode}, whose chords or flags have other rules.")
