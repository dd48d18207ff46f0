"""Sittings in one process, each on the history that it is handed, leave each other alone."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from sweeper.engine.cells.layout import Deal, Layout
from sweeper.engine.moves import Move
from sweeper.engine.play.history import History
from sweeper.engine.rules import Rules
from sweeper.formats.kinds.save import Saved
from sweeper.storage import files, games, journals, library, looks, records
from sweeper.storage.autosave import Autosave
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.text import InputError
from sweeper.training.losses import judge_result, losses
from tests.support.command import objects

LAYOUT = Layout.from_rows(["*.*...", *["......"] * 5])


class Sitting:
    def __init__(self, folder):
        self.autosave = Autosave(Database(folder), judge_result)

    def begin(self, token):
        self.autosave.leave()
        self.history = History(Deal(Rules(), LAYOUT, 0, "file"))
        self.autosave.follow(Saved(self.history, token), at_random=False)
        return self

    def play(self, *moves):
        for move in moves:
            assert not self.history.play([Move.parse(move)]).refusal
            self.autosave.keep()
        return self


@pytest.fixture
def sitting():
    made = []

    def make(folder):
        made.append(Sitting(folder))
        return made[-1]

    yield make
    for one in made:
        one.autosave.close()


def stored(folder):
    """The moves of each stored game, by its token."""
    with whole_history(Database(folder)) as database:
        found = [
            games.fetch(database, one.number)
            for one in library.listings(database, library.Query.own("stored"))
        ]
    return {
        token: [str(move) for entry in history.log for move in entry.moves]
        for history, token in found
    }


def test_two_homes_stay_apart_and_the_users_own_is_untouched(sitting, tmp_path, home):
    ann = sitting(tmp_path / "ann").begin("a").play("F 2 2")
    bob = sitting(tmp_path / "bob").begin("b").play("F 3 3")
    assert looks.note_look(ann.autosave.database, ann.history, at_answer=True)
    for one in ann, bob:
        one.play("D 1 1")
    assert (ann.history.assisted, bob.history.assisted) == (True, False)
    bob.begin("c").play("F 4 4")
    journals.erase(ann.autosave.database)
    assert stored(tmp_path / "ann") == {}
    assert stored(tmp_path / "bob") == {"b": ["F 3 3", "D 1 1"], "c": ["F 4 4"]}
    assert not home.exists()


def test_a_history_in_any_folder_is_no_file_to_load_or_replace(sitting, tmp_path):
    sitting(tmp_path / "ann").begin("a").play("D 1 1").begin("b").play("F 2 2")
    own = [tmp_path / "ann" / "history.sqlite3", *tmp_path.glob("ann/journals/*")]
    assert len(own) == 3
    for path in own:
        with pytest.raises(InputError, match="own history"):
            files.load_game(str(path))
        with pytest.raises(InputError, match="own history"):
            files.export(str(path), b"", agreed=True, to_agree="")


def test_live_games_in_one_home_stay_live_whoever_reads_it(sitting, home):
    ann, bob = sitting(home).begin("a").play("F 2 2"), sitting(home).begin("b").play("F 3 3")
    bob.play("D 1 1").begin("c").play("F 4 4")  # Storing a result reads the other's journal.
    assert stored(home)["a"] == ["F 2 2"]
    assert objects("stats")[0]["games"] == 1  # To another process too, no game has been left.
    assert len(list(home.glob("journals/*.journal"))) == 2
    ann.play("F 5 5")
    assert stored(home) == {"a": ["F 2 2", "F 5 5"], "b": ["F 3 3", "D 1 1"], "c": ["F 4 4"]}


@pytest.mark.parametrize("homes", [1, 2])
def test_sittings_in_threads_keep_every_game_whole(sitting, tmp_path, quick_disk, homes):
    folders = {name: tmp_path / f"home{number % homes}" for number, name in enumerate("ab")}
    moves = {"a": ["F 2 2", "UF 2 2", "D 1 1"], "b": ["F 3 3", "D 1 3"]}
    sittings = {name: sitting(folder) for name, folder in folders.items()}

    def play(name):
        for number in range(10):
            sittings[name].begin(f"{name}{number}").play(*moves[name])
        sittings[name].begin(f"{name}last").play(moves[name][0])

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(play, "ab"))
    for one in sittings.values():
        one.autosave.close()  # A sitting may pass from one thread to another.
    for name, folder in folders.items():
        found = stored(folder)
        assert [found[f"{name}{number}"] for number in range(10)] == [moves[name]] * 10
        with Database(folder) as database:
            assert records.summaries(database)[0].games == len(found) == 22 // homes


def test_reading_a_busy_history_leaves_another_sittings_lock_in_place(sitting, home, monkeypatch):
    monkeypatch.setattr("sweeper.storage.database._PATIENCE", 0.01)
    sitting(home).begin("a").play("D 1 1")
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with Database(home) as writer, writer.transaction(write=True):
        sitting(home).begin("b").play("F 2 2")
        assert stored(home) == {"a": ["D 1 1"], "b": ["F 2 2"]}
        other = subprocess.run([sys.executable, "-c", write, writer.path], capture_output=True)
    assert b"database is locked" in other.stderr


@pytest.mark.parametrize("mode, games_kept", [("DELETE", 1), ("WAL", 0)])
def test_a_copy_to_read_heeds_the_log_that_a_kill_left(sitting, home, tmp_path, mode, games_kept):
    """A rollback journal takes back half a write, and a write-ahead log holds a whole one."""
    sitting(home).begin("a").play("D 1 1").autosave.close()
    question_mark = "" if sys.platform == "win32" else "?"  # Windows allows none in a name.
    killed = tmp_path / f"a #folder{question_mark} 100%25"
    with closing(sqlite3.connect(home / "history.sqlite3")) as writer:
        writer.executescript(f"PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1")
        writer.execute("DELETE FROM games")
        writer.executemany("INSERT INTO lessons VALUES (?)", [(f"{n:999}",) for n in range(99)])
        if mode == "WAL":
            writer.commit()
        shutil.copytree(home, killed, copy_function=shutil.copyfile)
    with Database(killed) as database, database.copy_to_read():
        assert database.rows("SELECT count(*) FROM games") == [(games_kept,)]


def test_the_latest_game_is_the_latest_that_is_not_damaged(sitting, home):
    with Database(home) as database:
        assert library.latest(database, "stored") == (None, [])
        one = sitting(home).begin("a").play("F 2 2").begin("b").play("D 1 1")
        one.begin("c").play("F 3 3").autosave.leave()
        with database.transaction(write=True) as connection:
            connection.execute("UPDATE lines SET text = 'torn' WHERE game = 3")
        for kind, token in ("unfinished", "a"), ("stored", "b"):
            saved, notices = library.latest(database, kind)
            assert (saved.token, notices) == (token, ["Game 3 is damaged, and is passed over."])


def test_a_loss_that_another_sitting_gathered_is_judged_when_losses_are_counted(home):
    history = History(Deal(Rules(), LAYOUT, 0, "file"))
    stint = journals.Stint.begin(Saved(history, "a"), at_random=False)
    history.play([Move.parse("D 6 6"), Move.parse("D 1 1")])
    journal = journals.Journal(Database(home), stint)
    journal.write()
    journal.unlock()
    with whole_history(Database(home)) as database:
        assert losses(database) == (1, 1)
