"""Live races, with guests in this process: the lobby, the referee, and what a guest is told."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from sweeper.engine.cells.layout import Layout
from sweeper.engine.levels import LEVELS, Level
from sweeper.racing import room
from sweeper.racing.racer import new_race
from sweeper.session.commands import TABLE, commands_for
from sweeper.session.race import live
from sweeper.text import InputError
from sweeper.themes import THEMES, Look
from sweeper.ui.render.text import columns_of, printed
from tests.support.brute_force import cells_of
from tests.support.racing import Party, dig_on_a_bomb, share_solved

LOOK = Look(*THEMES["default"][:2], 256)


def test_a_race_waits_until_everyone_is_ready_and_they_are_two():
    party = Party()
    ann = party.join("Ann")
    assert "A race takes two" in ann("READY").message
    bob, cat = party.join("Bob"), party.join("Cat")
    assert "Waiting for Cat" in bob("READY").message
    bob("READY OFF")
    party.wait(60_000)
    assert cat("READY").race == "lobby" and not cat("D 1 1").ok
    assert bob("READY").race == "countdown"
    party.wait(room.COUNTDOWN - 1)
    assert set("".join(ann.last.board)) == {"#"} and "not started" in ann("D 1 1").message
    party.wait(1)
    assert {one.last.race for one in party.guests} == {"running"}
    assert ann.last.board == bob.last.board == cat.last.board and "." in "".join(ann.last.board)
    assert ann.last.line is None


def test_the_one_who_was_not_ready_may_leave_instead():
    party = Party()
    ann, bob, cat = map(party.join, "ABC")
    ann("READY"), bob("READY"), cat.drop()
    party.wait(0)
    assert ann.last.race == "countdown"


def test_results_a_review_a_tally_and_a_rematch_on_a_new_board():
    party, seeds = Party(), set()
    ann, bob = party.join("Ann"), party.join("Bob")
    for wins in 1, 2:
        party.race()
        party.wait(7000)
        assert (ann.clear().state, ann.last.race) == ("won", "running")
        party.wait(2000)
        assert "Ann won, in 7.00 s" in bob.last.message
        end = bob.clear()
        assert (end.race, end.layout) == ("over", party.layout)
        assert [(one["name"], one["seconds"], one["wins"]) for one in end.results] == [
            ("Ann", 7, wins),
            ("Bob", 9, 0),
        ]
        party.wait(0)
        assert f"You won! Wins so far: Ann {wins}." in ann.last.message
        assert {dig["verdict"] for dig in ann("REVIEW").review} == {"certain"}
        assert new_race(LEVELS["intermediate"], [end.seed]).layout.rows() == end.layout
        seeds.add(end.seed)
    assert len(seeds) == 2


def test_a_rival_is_seen_only_as_the_share_of_the_3bv_solved():
    party = Party()
    ann, bob = party.race("Ann", "Bob")
    start, progress = bob.last.board, share_solved(party.layout, ann.dig(9).board)
    party.wait(500)
    assert (bob.last.rivals, bob.last.line) == ([{"name": "Ann", "progress": progress}], None)
    assert bob.last.board == start and progress > bob.last.progress


def test_a_program_is_frozen_as_a_person_is():
    party = Party()
    ann, bob = party.race("Ann", "Bob")
    assert ann(dig_on_a_bomb(party.layout, ann.last.board)).frozen == 5
    party.wait(4999)
    assert not ann.dig().ok and bob.dig().ok and not ann("WAIT 5").ok
    party.wait(1)
    assert "can move again" in ann.last.message and ann.clear().state == "won"


def test_a_late_comer_waits_for_the_next():
    party = Party()
    ann, bob = party.race("Ann", "Bob")
    cat = party.join("Cat")
    assert (cat("READY").race, len(cat.last.rivals)) == ("lobby", 2) and not cat("D 1 1").ok
    ann.clear(), bob("END"), party.wait(0)
    assert not cat("REVIEW").ok and not cat("B").ok
    assert all(set("".join(one["board"])) == {"#"} and "layout" not in one for one in cat.heard)
    party.race()
    assert cat.last.race == "running"


def test_a_dropped_player_comes_back_to_their_board_with_the_clock_run_on():
    party = Party()
    ann, _ = party.race("Ann", "Bob")
    ann.dig(5)
    board = ann(dig_on_a_bomb(party.layout, ann.last.board)).board
    assert "is taken" in party.join()("NAME ann").message
    ann.drop()
    party.wait(2000)
    again = party.join()
    back = again("NAME ann")
    assert (back.race, back.name, back.board, back.elapsed) == ("running", "Ann", board, 2)
    assert back.frozen == 3
    party.wait(3000)
    again.clear()
    assert [(seat.name, seat.wins) for seat in party.room.tally()] == [("Ann", 1)]


def test_a_board_that_is_done_is_not_handed_to_one_who_takes_its_name():
    party = Party()
    ann, bob = party.race("Ann", "Bob")
    ann.clear(), ann.drop()
    cat = party.join()
    assert not cat("NAME Ann").ok and set("".join(cat.last.board)) == {"#"}
    bob("END")
    assert cat("NAME Ann").results[0]["wins"] == 1


def test_one_who_is_ready_for_a_rematch_is_sent_no_layout():
    ann, bob = Party().race("Ann", "Bob")
    ann("END"), bob("END")
    assert hasattr(bob("B"), "layout") and not hasattr(bob("READY; B"), "layout")


def test_to_quit_in_the_countdown_holds_nobody_up():
    party = Party()
    ann, bob = party.join("Ann"), party.join("Bob")
    ann("READY"), bob("READY; QUIT"), bob.drop(), party.wait(room.COUNTDOWN)
    assert ann("END").race == "over"


def test_a_screen_keeps_saying_what_the_lobby_waits_for():
    party = Party()
    ann = party.join("Ann", has_screen=True)
    ann("READY"), party.join("Bob"), party.wait(500)
    text = " ".join(printed(ann.screen_lines(LOOK)))
    assert "Waiting for Bob" in text and "takes two" not in text


def test_a_racer_cannot_take_over_another_board():
    party = Party()
    ann, bob = party.race("Ann", "Bob")
    bob.drop()
    assert not ann("NAME Bob").ok


@pytest.mark.parametrize(
    ("what_happens", "lasts"),
    [
        (lambda party, ann, bob: None, 480_000),
        (lambda party, ann, bob: ann.clear(), 30_000),
        (lambda party, ann, bob: (party.wait(50_000), ann.clear()), 50_000),
        (lambda party, ann, bob: (party.wait(200_000), ann.clear()), 120_000),
        (lambda party, ann, bob: (ann("END"), bob.drop()), 60_000),
        (lambda party, ann, bob: (ann.drop(), bob.drop()), 60_000),
    ],
)
def test_a_race_always_ends(what_happens, lasts):
    party = Party()
    what_happens(party, *party.race("Ann", "Bob"))
    for time, phase in (lasts - 1, "running"), (1, "over"):
        party.wait(time)
        party.room.catch_up()
        assert party.room.race.phase == phase


def test_a_bot_makes_up_the_numbers_and_keeps_its_pace():
    party = Party()
    ann = party.join("Ann")
    assert not any(ann(f"BOT {pace}").ok for pace in ("0", "21", "nan", "fast"))
    assert not ann("NAME Bot").ok and ann("BOT 2").ok
    party.race()
    seconds, shares = party.room.race.deal.layout.bbbv.digs / 2, []
    for _ in range(10):
        party.wait(int(100 * seconds))
        shares.append(ann("B").rivals[0]["progress"])
    assert shares == sorted(shares) and 0.2 < shares[4] < 0.8 and shares[8] < shares[9] == 1
    assert ann("END").results[0] == {
        "name": "bot",
        "seconds": seconds,
        "progress": 1,
        "bombs": 0,
        "wins": 1,
    }


def test_too_many_moves_put_a_player_out(monkeypatch):
    monkeypatch.setattr(live, "MOST_MOVES", 20)
    ann, _ = Party().race("Ann", "Bob")
    assert [ann("MODE").state for _ in range(21)][19:] == ["playing", "ended"]
    entries = len(ann.activity.history.log)
    ann("MODE")
    assert len(ann.activity.history.log) == entries


@pytest.mark.parametrize("name", ["\x1b[2J", "a\u202eb", "x" * 17, "\x07", "a\x9bb"])
def test_a_name_that_is_not_plain_text_is_refused(name):
    got = Party().join()(f"NAME {name}")
    assert (got.ok, got.name) == (False, "guest1") and got.message.isprintable()


@pytest.mark.parametrize(
    ("level", "cause"),
    [((51, 6, 9), "at most 50"), ((10, 10, 31), "at most 30 bombs"), ((9, 9, 0), "start alone")],
)
def test_a_board_past_the_limits_is_refused(level, cause):
    with pytest.raises(InputError, match=cause):
        Party(Level(*level, ""))


EVERY_WORD = sorted({name for part in TABLE for one in part.commands for name in one.names})
FOR_GUESTS = """BOARD BOT CHORD DIG END FLAG HELP LOOK MODE MOUSE NAME QUESTION QUIT READY REVIEW
RULES SCROLL SETTINGS UNFLAG UNQUESTION"""


@pytest.mark.parametrize("has_screen", [False, True])
def test_a_guest_has_only_these_commands_and_none_touches_a_file(has_screen, home):
    party = Party()
    guests, allowed = [party.join(has_screen=has_screen) for _ in range(2)], set()
    for _ in "lobby", "race":
        allowed |= {command.name for command in guests[0].activity.commands.commands}
        place = guests[0].activity
        for word in EVERY_WORD:
            if word.lower() not in commands_for(place.kind, at_terminal=False).by_name:
                assert not any(guests[0](f"{word} {rest}").ok for rest in ("", "x", "text x"))
        assert guests[0]("SET theme light").ok and not guests[0]("SET name x").ok
        assert guests[0].activity is place
        party.race()
    assert allowed == set(FOR_GUESTS.split())
    assert list(Path().iterdir()) == []


def told_on(layout, start, seed, monkeypatch):
    """All that a program and a screen are sent, less the progress, up to a race's last moment."""
    deal = new_race(LEVELS["intermediate"], [1])._replace(layout=layout, start=start, seed=seed)
    monkeypatch.setattr(room, "new_race", lambda level, seeds: deal)
    party, screens = Party(), []
    program, person, _ = party.join("Ann"), party.join("Bob", has_screen=True), party.join("Cat")
    party.race()
    for line in "D 1 3", "F 16 16", "D 1 6", "LOOK 16 15", "RULES", "END", "B", "REVIEW", "H":
        program(line), person(line)
        screens += printed(person.screen_lines(LOOK))
    assert program.last.race == "running"
    told = json.dumps([program.heard, screens], ensure_ascii=False)
    return re.sub(r'"progress": [0-9.]+|[0-9]+%', "", told)


def test_two_boards_that_differ_only_in_hidden_cells_are_told_alike(monkeypatch):
    top = ["..*.......*.....", *["................"] * 3, "*" * 16]
    bottoms = ["*.*.*.*.*.*.*.*.", *["." * 16] * 10], [*["." * 16] * 10, ".*.*.*.*.*.*.*.*"]
    one, other = (
        told_on(Layout.from_rows(top + bottom), (2, 0), seed, monkeypatch)
        for seed, bottom in enumerate(bottoms)
    )
    assert "Boom" in one and one == other


@pytest.mark.parametrize("seed", range(12))
def test_whatever_guests_do_can_be_drawn_and_gives_nothing_away(seed):
    random, party = Random(seed), Party("beginner", seed)
    size = random.choice([(80, 24), (40, 12), (60, 20), (200, 55)])
    names = ["Ann", "李小龍李小龍李小龍", "x" * 16, "e\u0301"]
    lines = ["READY"] * 8 + ["", "END", "B", "REVIEW", "BOT 9", "BOT OFF", "H", "HELP ALL", "SET"]
    lines += ["SET =", "NAME", "MODE", "LOOK 1", "SCROLL 9 9"]
    for _ in range(250):
        if len(party.guests) < 2 or random.random() < 0.03:
            party.join(has_screen=True)
        guest, race = random.choice(party.guests), party.room.race
        row, col = random.choice(cells_of(["#" * 9] * 9))
        others = [f"NAME {random.choice(names)}", f"{row + 1} {col + 1}", "READY OFF"]
        guest(random.choice(random.choice([lines, lines, others])))
        if race is party.room.race and race and race.phase != "over":
            assert "layout" not in guest.heard[-1] and guest.last.seed is None
        drawn = guest.screen_lines(LOOK, size)[: len(guest.screen(LOOK, size).frame().main)]
        assert len(drawn) < size[1]
        for line in drawn:
            assert columns_of(text := "".join(span[1] for span in line)) < size[0], text
        if random.random() < 0.04:
            guest.drop()
        party.wait(random.choice([0, 1000, 20_000]))
        there = [one.visit.seat for one in party.guests]
        assert len({seat.name.casefold() for seat in there}) == len(there)
        assert set(there) == {seat for seat in party.room.seats if seat.is_there}
    assert party.room.race


def test_the_bars_of_wide_names_line_up():
    party = Party()
    ann = party.join("Ann", has_screen=True)
    party.race("李小龍", "e\u0301")
    lines = ["".join(span[1] for span in line) for line in ann.screen_lines(LOOK, (100, 24))]
    assert len({columns_of(line) for line in lines if line.endswith("%")}) == 1
    assert (columns_of("李小龍"), columns_of("e\u0301")) == (6, 1)
