"""``sweeper daily``."""

from datetime import date, timedelta

import pytest

from sweeper.engine.cells.layout import GRADES
from sweeper.generate.daily import daily_deal
from sweeper.generate.grading import grade_of
from sweeper.storage.dailies import streaks
from tests.support.command import objects, run
from tests.support.terminal import Terminal

MONDAY = date(2026, 3, 2)


def test_the_week_grows_harder():
    deals = [daily_deal(MONDAY + timedelta(days=day)) for day in range(7)]
    grades = [grade_of(deal.layout, deal.start).grade for deal in deals]
    assert grades == sorted(grades, key=GRADES.index) == [deal.grade for deal in deals]
    assert set(grades) == set(GRADES)


def test_a_date_gives_the_same_board_in_every_time_zone(monkeypatch, home):
    boards = []
    for zone in "Pacific/Kiritimati", "Pacific/Pago_Pago":
        monkeypatch.setenv("TZ", zone)
        boards.append(objects("daily", "--date", MONDAY, stdin="E"))
    assert boards[0] == boards[1]
    assert not home.exists()


@pytest.mark.parametrize("text", ["2026-02-30", "20260302", "today", "2026-3-2", "0000-01-01"])
def test_a_bad_date_is_refused(text):
    done = run("daily", "--date", text)
    assert (done.code, "YYYY-MM-DD" in done.err) == (2, True)


def test_the_end_gives_lines_to_share():
    layout = daily_deal(MONDAY).layout
    row, col = layout.grid.cell(layout.bomb_indexes[0])
    got = objects("daily", "--date", MONDAY, stdin=f"D {row + 1} {col + 1}\nWAIT 65\nAUTO")[-1]
    assert (
        got["share"] == "sweeper daily 2026-03-02, grade basic\nWon in 1:05, 1 mistake, with help"
    )
    assert "Won in 0:00" in run("daily", "--date", MONDAY, "--quiet", stdin="AUTO").out


def test_the_first_attempt_is_resumed_and_only_it_counts():
    with Terminal("play") as game:
        game.ready("6 daily.*7 learn")
        game.enter("6", "daily board")
        game.enter("effect life", "one more life")
    with Terminal("daily") as game:
        game.ready("lives 4.*Resumed")
        game.enter("auto", "sweeper daily")
    with Terminal("daily") as game:
        game.ready("only\\spractice")
        game.type("effect life\re\r")
        assert (game.wait(), "Won in" in game.text) == (0, True)
    (stats,) = objects("stats")
    assert (stats["games"], stats["daily"]["streak"], len(stats["daily"]["days"])) == (1, 1, 1)
    assert f"{date.today().day}+" in run("stats").out


@pytest.mark.parametrize(
    ("days", "expected"),
    [("+++", (3, 3)), ("++ ", (2, 2)), ("++x", (0, 2)), ("+++ +", (1, 3)), ("+  ", (0, 1))],
)
def test_streaks(days, expected):
    played = {MONDAY + timedelta(days=n): mark == "+" for n, mark in enumerate(days) if mark != " "}
    played[MONDAY + timedelta(days=len(days))] = True  # Tomorrow's does not count yet.
    assert streaks(played, MONDAY + timedelta(days=len(days) - 1)) == expected


@pytest.mark.parametrize("line", ["hint", "retry"])
def test_help_before_the_first_move_is_not_forgotten(line):
    with Terminal(f"daily --date {MONDAY}") as game:
        game.ready("daily board")
        game.enter(line, "Hint|same board")
    with Terminal(f"daily --date {MONDAY}") as game:
        game.ready("daily board")
        game.enter("f 1 1", "Flagged")
        game.type("e\r")
        assert (game.wait(), "with help" in game.text) == (0, True)
    assert "Streak" not in run("stats").out


@pytest.mark.parametrize(("line", "assisted"), [("HINT", True), ("F 9 9", True), ("H", False)])
def test_going_back_to_a_save_counts_as_help(line, assisted):
    got = objects("daily", "--date", MONDAY, stdin=f"SAVE g\n{line}\nLOAD g")
    assert (got[-2]["ok"], got[-1]["assisted"]) == (True, assisted)


def test_a_won_expert_board_stays_whole_above_the_lines_to_share():
    with Terminal(f"daily --date {MONDAY + timedelta(days=5)}", columns=80, lines=24) as game:
        game.ready("30x16")
        game.enter("auto", "You won.*Won in")
        assert "SCROLL" not in game.text
