"""Autosave, resume and records."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from random import Random
from threading import Timer

import pytest

from sweeper.cli.resume import listing_lines
from sweeper.session.listing import as_object, table
from sweeper.session.records import all_records
from sweeper.storage import database, games, library, records
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.text import InputError
from tests.support.command import objects, run
from tests.support.paths import DATA, ROOT, posix_only
from tests.support.player import Player

WIN = "D 6 6; WAIT {}; D 1 2"

FLIPS = 300


def stats():
    return objects("stats")[0]


def unfinished():
    with whole_history(Database()) as stored:
        return [
            listing.number for listing in library.listings(stored, library.Query.own("unfinished"))
        ]


def stored_game(number):
    with whole_history(Database()) as stored:
        return games.fetch(stored, number)


def test_resume_goes_on_with_the_latest_and_a_game_to_resume_by_reset_can_be_had_back(sit):
    player = sit((9, 9, 20))
    first, second = player("D 1 1; WAIT 4; M"), player("R; F 2 2")
    player("R")
    assert objects("resume")[0]["board"] == second.board
    assert [line.split()[0] for line in run("resume", "--list").out.splitlines()[1:3]] == ["2", "1"]
    got, undone = objects("resume", 1, stdin="UNDO")
    assert (got["board"], got["elapsed"], got["mode"], undone["ok"]) == (
        first.board,
        4,
        "flag",
        True,
    )


def test_replay_takes_the_last_game_even_if_it_is_over(sit):
    sit()(WIN.format(1))
    assert unfinished() == []
    assert "You won" in run("replay", "--speed", 100).out


def test_records(fresh):
    messages = [fresh()(WIN.format(seconds)).message for seconds in (9, 12, 5)]
    assert ["best time" in message for message in messages] == [True, False, True]
    fresh()("D 6 6; E")
    fresh()(WIN.format(7))
    fresh(lives=1)("D 6 6; D 1 1")
    assert (stats()["games"], stats()["wins"]) == (6, 4)
    board = stats()["boards"][0]
    assert (board.pop("best_without_flags")["time"], board.pop("weeks")[0]["time"]) == (5, 8.25)
    assert board == {
        "level": None,
        "best_with_flags": None,
        "width": 6,
        "height": 6,
        "bombs": 2,
        "grid": "square",
        "wrap": False,
        "options": [],
        "rules": "challenge",
        "games": 5,
        "wins": 4,
        "assisted_wins": 0,
        "streak": 1,
        "best_streak": 3,
        "best_time": 5,
        "recent_times": [9, 12, 5, 7],
    }
    out = run("stats").out
    assert "challenge --lives 1" in out
    assert "Best time 5.00 s without flags" in out and "9.00  12.00   5.00   7.00" in out
    fresh()("HINT; " + WIN.format(1))
    assert stats()["boards"][0]["weeks"][0]["wins"] == 4


def test_the_first_result_is_the_one_that_counts(sit):
    assert sit(lives=1)("D 6 6; SAVE game; D 1 1; UNDO; D 1 2; LOAD game; D 1 2").state == "won"
    assert (stats()["games"], stats()["wins"]) == (1, 0)


def test_clear_asks_first(sit):
    player = sit()
    player(WIN.format(1) + "; R; F 2 2")
    assert [run("stats", "--clear", stdin=answer).code for answer in ("n\n", "")] == [0, 0]
    assert stats()["games"] == 1
    run("stats", "--clear", stdin="y\n")
    assert (stats()["games"], unfinished()) == (0, [])
    assert player("F 3 3").board == objects("resume")[0]["board"]


def test_two_sittings_of_one_game_part_ways_unharmed(sit):
    first, second = sit(), sit()
    first("F 2 2")
    second.go_on_with(stored_game(1))
    boards = [first("F 3 3").board, second("F 4 4").board]
    assert sorted(objects("resume", game)[0]["board"] for game in (1, 2)) == sorted(boards)


def test_games_in_several_processes_at_once():
    code = (
        "from tests.support.player import Player\n"
        "player = Player(at_terminal=True, stores=True)\n"
        "for line in ['F 2 2', 'STATS', 'R'] * 10 + ['F 4 4']:\n"
        "    assert 'Cannot' not in player(line).message"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    processes = [subprocess.Popen([sys.executable, "-c", code], env=environment) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    flagged = Counter(stored_game(game).history.game.position().rows()[3] for game in unfinished())
    assert (flagged, stats()["games"]) == ({"######": 30, "###F##": 3}, 33)


def test_an_unusable_folder_is_mentioned_once_and_the_game_catches_up(sit, home):
    home.write_text("a file, where the folder should be")
    player = sit()
    assert ["without autosave" in player(line).message for line in ("F 2 2", "F 3 3")] == [
        True,
        False,
    ]
    home.unlink()
    assert player("F 4 4").board == objects("resume")[0]["board"]


def test_a_full_disk_is_mentioned_once_and_half_a_line_is_mended(sit, home, monkeypatch):
    def full(path, *arguments, open_as_usual=os.open, **options):
        if not str(path).endswith(".journal"):
            return open_as_usual(path, *arguments, **options)
        with open(path, "ab") as file:
            file.write(b"0.000 F")
        raise OSError(28, "No space left on device")

    player = sit()
    player("F 2 2")
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", full)
        messages = [player(line).message for line in ["UF 2 2", "F 2 2"] * 20]
    assert sum("No space left" in message for message in messages) == 1
    assert player("F 4 4").board == objects("resume")[0]["board"]


def test_a_move_leaves_the_database_alone(sit, home):
    player = sit()
    player("F 2 2; R")
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert player("F 3 3").message == "Flagged (3,3)."


def test_a_locked_database_does_not_stop_the_game(sit, home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    player = sit()
    player("F 2 2; R")
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in player(WIN.format(1)).message
    assert (player("R; F 4 4").board, stats()["wins"]) == (objects("resume")[0]["board"], 1)


def test_a_damaged_database_is_set_aside(sit, home):
    home.mkdir()
    (home / "history.sqlite3").write_bytes(b"not a database" * 99)
    got = sit()("F 2 2")
    assert "set aside" in got.message
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [b"not a database" * 99]
    assert objects("resume")[0]["board"] == got.board


def test_a_newer_database_is_left_alone(sit, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (home / "history.sqlite3").read_bytes()
    assert "newer sweeper" in sit()("F 2 2").message
    assert (run("stats").code, (home / "history.sqlite3").read_bytes()) == (2, before)


def test_a_database_of_version_1_opens(home):
    home.mkdir()
    shutil.copy(DATA / "version-1.sqlite3", home / "history.sqlite3")
    assert objects("resume")[0]["board"] == (DATA / "version-1.board").read_text().split()
    assert (stats()["games"], stats()["wins"], stats()["boards"][0]["best_time"]) == (2, 1, 8)


@posix_only
def test_no_answered_move_is_lost_to_sigkill():
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks" / "kill.py", "5"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "0 lost" in done.stdout


def test_loading_a_game_does_not_store_it_twice(sit):
    player = sit()
    player("D 2 1; SAVE game; LOAD game; LOAD game; F 2 2")
    assert unfinished() == [1]
    player("LOAD game; F 1 1 1 3")
    assert (unfinished(), objects("resume")[0]["board"][1]) == ([1], "1F####")


def test_games_played_while_nothing_could_be_stored_are_caught_up(sit, home):
    home.write_text("a file, where the folder should be")
    player = sit()
    player(f"{WIN.format(1)}; R; F 2 2; R; {WIN.format(2)}")
    home.unlink()
    player("R; F 3 3")
    assert (stats()["boards"][0]["recent_times"], unfinished()) == ([1, 2], [4, 2])


def test_games_that_scripts_saved_on_one_board_count_apart(sit):
    Player()("D 6 6; SAVE one")
    Player()("D 5 5; SAVE two")
    sit()("LOAD one; D 1 2; LOAD two; D 1 2")
    assert stats()["wins"] == 2


def test_a_flipped_bit_in_the_database_gives_no_traceback(home):
    sound = (DATA / "version-1.sqlite3").read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    random, refused = Random(0), 0
    for _ in range(FLIPS):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        data = bytearray(sound)
        data[random.choice(used)] ^= 1 << random.randrange(8)
        (home / "history.sqlite3").write_bytes(data)
        with Database() as stored:
            try:
                json.dumps(all_records(stored).facts())
                for listing in library.listings(stored, library.Query.own("stored")):
                    listing_lines([listing]), table([listing], 79), as_object(listing)
                    games.fetch(stored, listing.number)
            except InputError:
                refused += 1
        (home / "history.sqlite3").write_bytes(data)
        player = Player(at_terminal=True, stores=True)
        assert player(WIN.format(1)).state == "won"
        player.leave()
    assert 0 < refused < FLIPS


def test_the_list_gives_each_games_progress_and_clock(sit):
    sit()("D 6 6; WAIT 3000")
    assert run("resume", "--list").out.splitlines()[1].split()[3:6] == ["6x6/2", "97%", "50:00"]
    sit((100, 100, 2))("F 1 1 1 2 1 3 1 4; D 50 50")
    assert " 99% " in run("resume", "--list").out


def test_a_resumed_game_goes_on_in_its_own_row(sit):
    sit()("F 2 2; F 3 3")
    player = sit()
    player.go_on_with(stored_game(1))
    player("F 4 4")
    assert (unfinished(), objects("resume")[0]["bombs_left"]) == ([1], -1)


def test_a_new_game_is_not_said_to_be_kept_because_the_one_before_was(sit):
    player = sit()
    player("F 2 2; R")
    assert player.leave() == []


def test_trouble_after_a_damaged_database_was_replaced_is_told_too(sit, home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    home.mkdir()
    (home / "history.sqlite3").write_bytes(b"not a database" * 99)
    player = sit()
    player("F 2 2")
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in player("R").message


def test_a_new_database_that_stays_locked_is_given_up_on(sit, home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in sit()("F 3 3; R").message


def test_a_write_waits_for_another_games_write(sit, home):
    player = sit()
    player("F 2 2; R")
    with closing(sqlite3.connect(home / "history.sqlite3", check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        other.execute("UPDATE games SET updated = updated + 1")
        finishing = Timer(0.2, other.commit)
        finishing.start()
        assert "Cannot" not in player("F 3 3; R").message
        finishing.join()


@pytest.mark.parametrize("seconds", [-1.0, "soon"])
def test_an_impossible_time_is_never_shown_as_a_best(sit, home, seconds):
    for _ in range(records.RECENT + 1):
        sit()(WIN.format(3))
    with closing(sqlite3.connect(home / "history.sqlite3")) as other, other:
        other.execute("UPDATE results SET seconds = ?, ranked = 1 WHERE id = 1", (seconds,))
        other.execute("UPDATE results SET ranked = 0 WHERE id > 1")
    assert "Best time" not in run("stats").out


def test_a_retry_sets_no_record_even_if_it_is_resumed(sit):
    player = sit(lives=1)
    player(f"D 1 1; RETRY; {WIN.format(1)}; RETRY; D 6 6")
    later = sit()
    later.go_on_with(stored_game(unfinished()[0]))
    assert later("D 1 2").state == "won"
    assert (stats()["games"], stats()["wins"]) == (1, 0)


def test_a_win_by_auto_is_shown_as_assisted(fresh):
    fresh()("D 6 6; AUTO")
    fresh()(WIN.format(1))
    assert [stats()["boards"][0][key] for key in ("wins", "streak", "assisted_wins")] == [2, 2, 1]
    assert "1 of them assisted" in run("stats").out
