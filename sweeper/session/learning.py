"""``LEARN``: the way through the course and the journey, and the menu of its stops."""

from __future__ import annotations

from functools import partial

from sweeper.session.journey import Journeying
from sweeper.session.lesson import Studying
from sweeper.session.menu import Menu
from sweeper.session.reply import Choice, Reply
from sweeper.session.sitting import Activity, Sitting
from sweeper.storage import practice
from sweeper.storage.database import StorageError
from sweeper.text import InputError, quoted
from sweeper.training.journey import JOURNEY, WAY, Stage
from sweeper.training.lessons import LESSONS, Lesson


def number_of(stop: Lesson | Stage) -> str:
    """Only the lessons of the course have one."""
    return str(LESSONS.index(stop) + 1) if stop in LESSONS else ""


def standing_of(stop: Lesson | Stage, done: set[str]) -> str:
    if isinstance(stop, Stage) and stop.perfect_name in done:
        return "perfect"
    return "done" if stop.name in done else ""


def stops_done(sitting: Sitting) -> tuple[set[str], str]:
    """Their names, and any trouble in reading them."""
    try:
        with sitting.games.database as database:
            return practice.lessons_done(database), ""
    except StorageError as error:
        return set(), str(error)


def _first_not_done(done: set[str], first: int = 0) -> int:
    return next((at for at in range(first, len(WAY)) if WAY[at].name not in done), first)


def _place_of(text: str, done: set[str]) -> int:
    if text.lower() in ("", "journey"):
        return _first_not_done(done, len(LESSONS) if text else 0)
    for place, stop in enumerate(WAY):
        if text.lower() == stop.name or (number_of(stop) and text.lstrip("0") == number_of(stop)):
            return place
    raise InputError(
        f"There is no lesson {quoted(text)}: give 1 to {len(LESSONS)}, j1 to j{len(JOURNEY)} "
        "for a board of the journey, or a name from sweeper learn --list."
    )


def _begin(sitting: Sitting, place: int, *lead: str) -> Reply:
    stop, go_on = WAY[place], partial(_go_on, sitting, place + 1)
    if isinstance(stop, Stage):
        return sitting.enter(Journeying(sitting, stop, go_on), *lead)
    return sitting.enter(Studying(sitting, stop, go_on), *lead)


def _go_on(sitting: Sitting, place: int) -> Reply:
    if place == len(LESSONS):
        return _begin(
            sitting, place, f"That was the last lesson. Now for {len(JOURNEY)} whole boards."
        )
    if place < len(WAY):
        return _begin(sitting, place)
    reply = sitting.activity.run("MENU" if sitting.at_terminal else "QUIT")
    return reply.after("That was the last board of the journey.")


class Contents(Menu):
    title = "The course, and then the journey: choose a lesson or a board"

    def __init__(self, sitting: Sitting, done: set[str]) -> None:
        super().__init__(sitting, WAY[_first_not_done(done)].name)
        self._done = done

    def rows(self) -> list[Choice]:
        return [
            Choice(
                number_of(one),
                one.name,
                f"LEARN {one.name}",
                *filter(None, [one.title, standing_of(one, self._done)]),
            )
            for one in WAY
        ]


def learn(activity: Activity, name: str) -> Reply:
    """Begin at the stop with this name or number, or else at the first that is not done."""
    done, trouble = stops_done(activity.sitting)
    reply = _begin(activity.sitting, _place_of(name, done))
    reply.error = trouble
    return reply


def choose(activity: Activity) -> Reply:
    sitting, (done, trouble) = activity.sitting, stops_done(activity.sitting)
    reply = sitting.enter(Contents(sitting, done))
    reply.error = trouble
    return reply
