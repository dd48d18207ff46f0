"""Known routes to a false record. ``test_routes`` takes random ones."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from sweeper.cli.resume import find_game
from sweeper.storage.database import Database
from sweeper.storage.looks import note_look
from sweeper.text import InputError
from sweeper.ui.terminal import Terminal
from tests.support.command import objects, run
from tests.support.paths import DATA
from tests.support.player import Player

WIN = "D 6 6; WAIT 3; D 1 2"
MONDAY = date(2026, 3, 2)


def stats():
    return objects("stats")[0]


def cells(player, *, bombs):
    game = player.game
    found = [cell for cell in game.position().hidden() if game.board.layout.is_bomb(cell) == bombs]
    return [f"{row + 1} {col + 1}" for row, col in found]


def win(player):
    got = player("")
    while got.state == "playing":
        got = player(f"D {cells(player, bombs=False)[0]}")
    return got


def resumed(sit, name=None):
    player = sit(seed=None)
    player.go_on_with(find_game(name, Terminal.own(), "unfinished"))
    return player


@pytest.fixture
def daily(sit):
    def open_it():
        player = sit(seed=None)
        player.begin_daily(MONDAY)
        return player

    return open_it


@pytest.mark.parametrize(
    "spoiler", ["HINT", "DIAG", "PAUSE", "F 2 2; UNDO", "SAVE game; LOAD game", "D 6 6; R; BACK"]
)
def test_what_sets_no_best_time(fresh, spoiler):
    assert "best" not in fresh()(f"{spoiler}; {WIN}").message
    assert (stats()["wins"], stats()["boards"][0]["best_time"]) == (1, None)


def test_a_terminal_draws_each_seed_unless_the_player_chose_the_last(sit):
    player = sit("beginner", seed=None)
    seeds = [player(line).seed for line in ("B", "R", "R", "expert", "SAVE a; LOAD a; R")]
    assert all(abs(one - other) > 5 for one in seeds for other in seeds if one is not other)
    assert [player(line).seed for line in ("R seed 7", "R", "easy", "F 1 1; hard")] == [7, 8, 8, 9]
    assert "best" not in win(player).message
    assert [Player("beginner")(lines).seed for lines in ("R; R", "SAVE a; R; R; LOAD a; R")] == [
        2,
        1,
    ]


def test_a_board_that_is_dealt_again_is_assisted(sit):
    sit("beginner", seed=5)("D 5 5; E")
    assert sit("beginner", seed=5)("B").assisted
    assert not sit("beginner", seed=6)("B").assisted


def test_two_seeds_that_deal_one_tiny_board_are_strangers(sit):
    player = sit((6, 6, 0), seed=None)
    assert [player("R; D 1 1").assisted for _ in range(2)] == [False, False]


@pytest.mark.parametrize(
    ("lines", "options", "assisted"),
    [
        ("F 1 1 1 2; UF 1 2; F 1 3", {}, True),
        ("F 1 1 1 2 UF 1 2 F 1 3", {}, True),
        ("F 1 2; D 1 1; UF 1 2; F 1 3", {}, True),  # The blast makes one flag a full set.
        ("F 1 2; UF 1 2; F 1 1 1 3", {}, False),
        ("F 1 1 1 2; UF 1 2; D 1 2", {"flag_win": False}, False),
    ],
)
def test_a_full_set_of_flags_that_does_not_win_is_help(fresh, lines, options, assisted):
    got = fresh(**options)(f"D 6 6; {lines}")
    assert (got.state, got.assisted, "best" in got.message) == ("won", assisted, not assisted)


@pytest.mark.parametrize(
    "look",
    [
        ["analyse", "game"],
        ["replay", "1", "--review"],
        ["replay", "1", "--json"],
        ["drill", "game"],
        ["play", "--board", "game"],
    ],
)
@pytest.mark.parametrize("first", ["B", "D 6 6"])
def test_a_look_into_a_running_game_is_help(fresh, look, first):
    player = fresh()
    player(f"{first}; SAVE game")
    if run(*look).code:  # A game with no move is not stored, so only its save can be looked into.
        assert (first, look[0]) == ("B", "replay")
        return
    got = player(WIN)
    assert (got.assisted, "best" in got.message, "looked into" in got.message) == (
        True,
        False,
        True,
    )
    assert stats()["boards"][0]["assisted_wins"] == 1


@pytest.mark.parametrize(
    ("arguments", "script", "assisted"),
    [
        (["resume"], "DIAG", True),
        (["resume", "game"], "D 1 1", True),
        (["play", "easy"], "LOAD game\nHINT", True),
        (["resume"], "B\nF 1 1", False),
        (["replay", "--speed", 99], "", False),
    ],
)
def test_what_a_script_is_shown_of_a_stored_game_counts(fresh, arguments, script, assisted):
    player = fresh()
    player("D 6 6; SAVE game")
    player.leave()
    run(*arguments, stdin=script)
    assert objects("resume")[0]["assisted"] == assisted


def test_a_look_at_a_strangers_game_stores_nothing(fresh, home):
    Player()("D 6 6; SAVE game")
    assert (run("analyse", "game").code, home.exists()) == (0, False)
    fresh()(WIN)
    before = (home / "history.sqlite3").read_bytes()
    run("analyse", DATA / "version-1.save")
    assert (home / "history.sqlite3").read_bytes() == before


def test_a_game_that_was_left_is_not_won_until_it_is_finished(sit):
    def figures():
        return [stats()["boards"][0][key] for key in ("games", "wins", "streak")]

    player = sit()
    player(f"{WIN}; R; D 6 6")
    assert figures() == [1, 1, 1]  # It is still running.
    player(f"R; {WIN}; R")
    assert figures() == [3, 2, 1]
    player("BACK; D 1 2")
    assert figures() == [3, 3, 3]
    player("R; F 1 1")
    player.be_killed()
    assert figures() == [4, 3, 0]


def test_only_to_look_at_a_save_is_not_to_start_a_game(sit):
    Player()("D 6 6; SAVE game")
    resumed(sit, "game").leave()
    assert stats()["games"] == 0


@pytest.mark.parametrize("version", ["1", "2-unfinished"])
def test_a_game_to_resume_under_an_earlier_release_counts_only_once_it_is_finished(
    sit, home, version
):
    home.mkdir()
    shutil.copy(DATA / f"version-{version}.sqlite3", home / "history.sqlite3")
    before = stats()["games"]
    player = resumed(sit)
    player(f"F {cells(player, bombs=True)[0]}")
    player.leave()
    assert stats()["games"] == before
    resumed(sit)("E")
    assert stats()["games"] == before + 1


def test_a_board_with_a_start_waits_and_then_its_clock_runs(sit):
    player = sit("beginner", no_guess=True)
    player.sitting.answer("H", 5000)
    assert (set("".join(player("B; RULES; nonsense; D 0 0").board)), player("B").elapsed) == (
        {"#"},
        0,
    )
    assert "." in "".join(player("").board)
    player.sitting.answer("B", 8000)
    assert player(f"F {' '.join(cells(player, bombs=True))}").elapsed == 8
    script = Player("beginner", no_guess=True)
    script.sitting.answer("B", 8000)
    assert ("." in "".join(script("B").board), script("B").elapsed) == (True, 0)


@pytest.mark.parametrize("line", ["F 1 1", "HINT", "ODDS", "DIAG", "E", "EFFECT life"])
def test_a_move_or_a_question_opens_the_board_first(sit, line):
    player = sit("beginner", no_guess=True)
    got = player(line)
    assert (got.ok, "." in "".join(got.board), player.game.started) == (True, True, True)


def test_the_opening_and_its_time_are_saved(sit):
    sit("beginner", no_guess=True)("SAVE closed; ; WAIT 7; SAVE open")
    assert [sit()(f"LOAD {name}; WAIT 1").elapsed for name in ("closed", "open")] == [0, 8]


def test_a_daily_that_is_ended_before_any_move_is_given_up(daily):
    assert "Gave up" in daily()("E").share
    assert "share" not in vars(win(daily()))
    assert stats()["daily"]["days"] == [{"date": "2026-03-02", "won": False}]


@pytest.mark.parametrize(("then", "words"), [("HINT", "with help"), ("B", "no help")])
def test_a_save_of_a_daily_goes_on_from_the_latest_move(daily, sit, then, words):
    player = daily()
    player("")
    first, second = cells(player, bombs=True)[:2]
    player(f"F {first}; SAVE d; D {second}; {then}")
    player.leave()
    assert stats()["daily"]["days"] == []
    assert f"1 mistake, {words}" in win(resumed(sit, "d")).share
    assert (stats()["games"], stats()["wins"]) == (1, 1)


@pytest.mark.parametrize("at_the_same_moment", [False, True])
def test_two_sittings_of_a_daily_share_one_log(daily, home, at_the_same_moment):
    first = daily()
    journals = {path: path.read_bytes() for path in home.glob("journals/*.journal")}
    second = daily()
    for path, data in journals.items() if at_the_same_moment else ():
        path.write_bytes(data)
    first("")
    bombs = cells(first, bombs=True)
    first(f"D {bombs[0]}")
    assert second(f"D {bombs[1]}").lives == 1
    lost = first(f"D {bombs[2]}")
    assert "Lost after 0:00, 3 mistakes" in lost.share
    assert second.leave()[-2:] == lost.share.splitlines()
    assert (stats()["games"], stats()["wins"]) == (1, 0)


def test_a_friends_save_of_a_daily_is_practice_and_help(daily, sit):
    objects("daily", "--date", MONDAY, stdin="F 1 1\nSAVE friend")
    player = resumed(sit, "friend")
    assert "share" not in vars(player("E"))
    player.leave()
    assert stats()["daily"]["days"] == []
    assert "with help" in win(daily()).share


@pytest.mark.parametrize("coach", [["replay", 1, "--review"], ["drill", 1]])
def test_coaching_a_daily_that_can_go_on_is_help(daily, coach):
    player = daily()
    player("")
    player(f"D {cells(player, bombs=True)[0]}")
    player.leave()
    assert run(*coach).code == 0
    assert "1 mistake, with help" in win(daily()).share


def test_a_review_of_the_last_game_spares_one_that_can_go_on(daily, sit):
    assert "no finished game" in run("replay", "--review").err
    lost = sit("expert", seed=7, no_guess=True)
    lost("D 12 17")
    lost.leave()
    player = daily()
    player("")
    player.leave()
    assert "(12,17)" in run("replay", "--review").out
    assert "no help" in win(daily()).share


def test_a_second_terminal_takes_over_a_daily_with_its_running_clock(daily, home):
    daily()("")
    (journal,) = home.glob("journals/*.journal")
    os.utime(journal, (time.time() - 80,) * 2)
    assert daily()("B").elapsed >= 80


def test_a_seed_with_one_more_bomb_gives_its_board_away(sit):
    player = sit("beginner", seed=None)
    assert player(f"R 11 seed {player('F 1 1').seed}; DIAG; BACK").assisted


def test_what_is_shown_under_no_history_counts_but_starts_no_history(daily, sit, home):
    def peek():
        unstored = Player(at_terminal=True, seed=None)
        unstored.begin_daily(MONDAY)
        unstored("DIAG")

    peek()
    assert not home.exists()
    sit()(WIN)
    peek()
    assert "with help" in win(daily()).share


def test_what_an_earlier_release_showed_still_counts(sit, home):
    home.mkdir()
    shutil.copy(DATA / "version-2-unfinished.sqlite3", home / "history.sqlite3")
    assert sit()("B").assisted  # That file has games on this board.
    shutil.copy(DATA / "version-1.sqlite3", home / "history.sqlite3")
    deal = next(
        game.deal
        for game in (
            find_game(str(number), Terminal.own(), "stored").history.game for number in (1, 2, 3)
        )
        if not game.playing
    )
    player = sit((7, 7, 7))
    assert not player("B").assisted
    player.start(deal)
    assert player("B").assisted


def test_a_busy_history_lets_no_look_and_no_help_slip_by(daily, home, monkeypatch):
    monkeypatch.setattr("sweeper.storage.database._PATIENCE", 0.01)
    player = daily()
    player("; SAVE s; STATS")
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(InputError, match="locked"):
            note_look(Database(), player.history, at_answer=True)
        other.rollback()
        assert "now counts as assisted" in run("analyse", "s").err
        other.execute("BEGIN IMMEDIATE")
        assert "with help" in win(player).share
