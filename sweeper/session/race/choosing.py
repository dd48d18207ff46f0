"""``RACE``: working out what is to be raced, and the menu for when nothing is named."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweeper.engine.levels import LEVELS
from sweeper.racing import code
from sweeper.racing.ghost import NO_NAME, Ghost, ghost_of_game
from sweeper.session.arguments import path_in
from sweeper.session.menu import Menu
from sweeper.session.options import parse_board
from sweeper.session.race.ghost import race_against, set_a_time
from sweeper.session.reply import Choice, Reply
from sweeper.session.sitting import Activity, Sitting
from sweeper.text import (
    InputError,
    as_name,
    decode_lines,
    has_race_code,
    is_digits,
    quoted,
    whole_number,
)

if TYPE_CHECKING:
    from sweeper.formats.reading import Reading

_OTHER_WAYS = (
    "RACE FILE races a replay or a save, and GAMES has all your wins. For a live race, leave and "
    "run: sweeper serve"
)
_LONGEST_MESSAGE = 65_536  # Bytes of a file that is searched for a code.


class RaceMenu(Menu):
    title = "Race: set a time to send, or paste a friend's code"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting, "beginner")
        self._rows = [
            Choice(str(number), name, f"RACE {name}", sitting.games.options.level(name).in_words)
            for number, name in enumerate(LEVELS, 1)
        ]
        self._rows += [
            Choice(str(key % 10), f"best {name}", f"RACE {game}", f"race your own {seconds:.2f} s")
            for key, (name, game, seconds) in enumerate(sitting.games.best_games(), len(LEVELS) + 1)
        ]

    def rows(self) -> list[Choice]:
        return self._rows

    def greet(self) -> Reply:
        return super().greet().add(_OTHER_WAYS)

    def obey(self, line: str) -> Reply:
        if code.looks_like_code(line):
            return race(self, line)
        return super().obey(line)

    def choose(self, row: Choice) -> Reply:
        """A script has no RACE."""
        return race(self, row.line.removeprefix("RACE "))

    def last_words(self) -> list[str]:
        return [] if self.sitting.at_terminal else ["Result: unfinished after 0:00"]

    @property
    def prompt(self) -> str:
        return "race> "


def race(activity: Activity, text: str) -> Reply:
    if not text:
        return activity.sitting.enter(RaceMenu(activity.sitting))
    words = text.split() if is_board(text.split()) else [path_in(text, "RACE game.avf")]
    return begin(activity.sitting, words)


def is_board(words: Sequence[str]) -> bool:
    """Whether they are meant for a level or a size. A lone number is a stored game's."""
    first, whole = words[0].strip().lower(), " ".join(words)
    if code.looks_like_code(whole):
        return False
    if first in LEVELS:
        return True
    if os.path.exists(whole):
        return False
    is_size = not first.strip("0123456789x\xd7+-.")
    return is_size and (len(words) > 1 or not is_digits(first))


def begin(sitting: Sitting, words: Sequence[str]) -> Reply:
    if is_board(words):
        level, notices = parse_board(words, sitting.games.options.topology)
        return set_a_time(sitting, level).after(*notices)
    with sitting.work.stoppable("Reading"):
        ghost, notices = _ghost_in(" ".join(words), sitting)
    return race_against(sitting, ghost).after(*notices)


def _ghost_in(source: str, sitting: Sitting) -> tuple[Ghost, list[str]]:
    """With any notices."""
    path = os.path.expanduser(source)
    is_path = os.path.exists(path)
    if not is_path and code.looks_like_code(source):
        return code.read(source), []
    from sweeper.storage.sources import note_reading, stored_game

    if is_path or os.path.splitext(path)[1] or os.sep in path:
        found = _read_file(path)
    elif is_digits(source):
        found = stored_game(sitting.games.database, whole_number(source, "A game's number"))
        found = found._replace(player=found.player or f"game {int(source)}")
    else:
        raise InputError(
            f"{quoted(source, 80)} is not a level, a whole race code, a file or a game's number."
        )
    if isinstance(found, Ghost):
        return found, []
    if not found.history:
        raise InputError(f"{found.how} It holds no game. Race a save, a replay file or a code.")
    ghost = ghost_of_game(found.history, as_name(found.player) or NO_NAME)
    return ghost, [*found.notes, *note_reading(found, lambda: sitting.games.database)]


def _read_file(path: str) -> Ghost | Reading:
    """It may be a message with a code in it."""
    from sweeper.formats import detect
    from sweeper.storage.files import attempt, open_to_read, read_limited

    with attempt("race", path), open_to_read(path) as file:
        data = read_limited(file)
        text = "\n".join(decode_lines(data[:_LONGEST_MESSAGE]))
        return code.read(text) if has_race_code(text) else next(iter(detect.read(data)))
