"""The board of the day. A date's board is promised, so nothing here may change."""

from __future__ import annotations

from datetime import date
from itertools import count

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Deal, Grade
from sweeper.engine.rules import Rules
from sweeper.generate.graded import graded_board
from sweeper.text import InputError

#: Width, height, bombs and grade, from Monday to Sunday.
WEEK: tuple[tuple[int, int, int, Grade], ...] = (
    (9, 9, 10, "basic"),
    (16, 16, 40, "basic"),
    (16, 16, 45, "pairs"),
    (22, 16, 66, "pairs"),
    (22, 16, 70, "deep"),
    (30, 16, 99, "deep"),
    (30, 16, 99, "evil"),
)

_SEEDS_A_DAY = 1000


def daily_deal(day: date) -> Deal:
    width, height, bombs, grade = WEEK[day.weekday()]
    seeds = count(day.toordinal() * _SEEDS_A_DAY)
    while True:  # The rare seed that gives no board is passed over.
        seed = next(seeds)
        try:
            layout, start = graded_board(grid_of(width, height), bombs, seed, grade)
        except InputError:
            continue
        return Deal(
            Rules("challenge"), layout, seed, "no-guess", start, grade=grade, daily=day.isoformat()
        )
