"""Where the history is, how it is written, and moving one that an earlier release left."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sweeper.storage.database import Database
from sweeper.storage.home import config_folder, data_folder
from tests.support.command import COMMAND, objects, run
from tests.support.paths import DATA

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has two folders")
OLD, NEW = Path("config/sweeper/history.sqlite3"), Path("data/sweeper/history.sqlite3")
ONE_MORE_WIN = "INSERT INTO results VALUES (NULL, 'late', '9x9/10', 'classic', 1, 5.0, 1)"


@pytest.fixture
def old(monkeypatch, tmp_path):
    """A history from release 1, in the settings' folder. It gives its count of games."""
    monkeypatch.delenv("SWEEPER_HOME")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    OLD.parent.mkdir(parents=True)
    OLD.with_name("config.toml").write_text('keys = "vi"\n')
    shutil.copy(DATA / "version-2.sqlite3", OLD)
    with closing(sqlite3.connect(OLD)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        return connection.execute("SELECT count(*) FROM results").fetchone()[0]


def games():
    return objects("stats")[0]["games"]


@linux_only
def test_the_history_moves_with_its_log_and_the_settings_stay(old):
    killed = f"import os, sqlite3; c = sqlite3.connect('{OLD}'); c.execute({ONE_MORE_WIN!r}); "
    subprocess.run([sys.executable, "-c", f"{killed}c.commit(); os._exit(0)"], check=True)
    assert Path(f"{OLD}-wal").stat().st_size
    together = [subprocess.Popen([*COMMAND, "stats"], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait() for process in together] == [0, 0, 0]
    assert (games(), [path.name for path in OLD.parent.iterdir()]) == (old + 1, ["config.toml"])
    assert 'keys = "vi"' in run("config").out


@linux_only
def test_it_waits_while_an_earlier_release_has_it_open(old):
    with closing(sqlite3.connect(OLD)) as running:
        with running:
            running.execute(ONE_MORE_WIN)
        assert (games(), NEW.exists()) == (old + 1, False)
    assert (games(), OLD.exists()) == (old + 1, False)


@linux_only
def test_a_move_that_fails_loses_nothing_and_is_tried_again(old, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("sweeper.storage.database.write_whole", full)
    assert Database().path == str(OLD.absolute())
    assert (games(), OLD.exists()) == (old, False)


@linux_only
def test_it_is_moved_once_and_never_over_a_newer_one(old):
    games()
    shutil.copy(DATA / "version-1.sqlite3", OLD)
    assert (games(), OLD.read_bytes()) == (old, (DATA / "version-1.sqlite3").read_bytes())


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_other_platforms_keep_one_folder(old, monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert data_folder() == config_folder()


@pytest.mark.parametrize("sample", [None, "version-1", "version-2", "version-3", "version-4"])
def test_the_database_has_a_rollback_journal_and_syncs_each_commit(home, sample):
    home.mkdir()
    if sample:
        shutil.copy(DATA / f"{sample}.sqlite3", home / "history.sqlite3")
    with Database() as database, database.transaction(write=True) as connection:
        asked = ("journal_mode", "synchronous")
        assert [connection.execute(f"PRAGMA {one}").fetchone()[0] for one in asked] == ["delete", 3]


@pytest.mark.parametrize("tail", [b"", b"0.000 F 4", bytes(50), b"junk\n0.000 F 4 4\n"])
def test_a_journal_with_a_torn_end_gives_the_moves_before_it(sit, home, tail):
    player = sit()
    board = player("F 2 2; D 2 1").board
    player.be_killed()
    (journal,) = home.glob("journals/*")
    journal.write_bytes(journal.read_bytes() + tail)
    assert (objects("resume")[0]["board"], list(home.glob("journals/*"))) == (board, [])


def test_a_win_that_a_busy_database_could_not_take_is_gathered_once(fresh, home, monkeypatch):
    monkeypatch.setattr("sweeper.storage.database._PATIENCE", 0.01)
    fresh()("D 6 6; E")
    player = fresh()
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        player("D 6 6; WAIT 4; D 1 2")
        player.leave()
    for _ in range(2):
        (board,) = objects("stats")[0]["boards"]
        assert (board["games"], board["best_time"]) == (2, 4)


def test_clear_leaves_no_seed_in_any_file_while_a_game_is_open(sit, home):
    sit("beginner", seed=123454321)("D 5 5; E")
    shutil.copy(home / "history.sqlite3", home / "history.sqlite3.damaged-1")
    killed, running = sit("beginner", seed=234565432), sit("beginner", seed=345676543)
    running("F 1 1")
    killed("F 1 1")
    killed.be_killed()
    assert "Erased" in run("stats", "--clear", stdin="y\n").out
    everything = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not re.search(rb"seed [0-9]", everything)
    assert (123454321).to_bytes(4, "big") not in everything
    assert running("F 2 2").board == objects("resume")[0]["board"]


def test_a_damaged_database_of_an_earlier_version_is_salvaged_whole(home):
    home.mkdir()
    path = home / "history.sqlite3"
    shutil.copy(DATA / "version-2.sqlite3", path)
    sound = objects("stats")
    shutil.copy(DATA / "version-2.sqlite3", path)
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'results_by_board'"
        (page,) = connection.execute(query).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with open(path, "r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"junk" * 20)
    assert "set aside" in run("stats").err
    assert objects("stats") == sound


def test_a_database_of_version_2_opens_whole(home):
    home.mkdir()
    shutil.copy(DATA / "version-2-unfinished.sqlite3", home / "history.sqlite3")
    (board,), (game,) = objects("stats")[0]["boards"], objects("resume")
    assert [board[key] for key in ("games", "wins", "assisted_wins", "best_time")] == [3, 2, 1, 3]
    assert (game["board"][0], game["elapsed"], game["assisted"]) == ("###1..", 2, True)


def test_a_database_and_a_save_of_version_3_open(home):
    home.mkdir()
    shutil.copy(DATA / "version-3.sqlite3", home / "history.sqlite3")
    for (game,) in objects("resume"), objects("resume", DATA / "version-3.save"):
        assert (game["board"][0][0], game["elapsed"], game["assisted"]) == ("F", 3, True)
    assert [objects("stats")[0][key] for key in ("games", "wins")] == [2, 1]


def test_a_database_of_version_4_and_a_save_with_the_mouse_open(home):
    home.mkdir()
    shutil.copy(DATA / "version-4.sqlite3", home / "history.sqlite3")
    listed = objects("games")
    assert [(game["player"], game["result"]) for game in listed] == [(None, "won"), ("Ann", "lost")]
    for source in listed[0]["number"], DATA / "version-3-mouse.save":
        (game,) = objects("analyse", source)
        assert [game[key] for key in ("time", "left", "right", "chords")] == [0.9, 3, 1, 1]
