"""Nothing is lost to a damaged row, another sweeper, a bad disk or a kill."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from sweeper.storage import database, games, library, practice, records
from sweeper.storage.database import Database
from sweeper.storage.journals import whole_history
from sweeper.storage.schema import TABLES
from sweeper.text import InputError
from sweeper.training.deck import Deck
from tests.support.command import objects, run
from tests.support.paths import DATA, posix_only
from tests.support.terminal import Terminal

WIN = "D 6 6; WAIT 2; D 1 2"
KEPT = ["The game is kept: sweeper resume goes on with it."]


def change(home, statement):
    with closing(sqlite3.connect(home / "history.sqlite3")) as other, other:
        other.execute(statement)


@pytest.fixture
def history(sit):
    """Two unfinished games, two wins and a drill's answer."""
    player = sit()
    player(f"F 2 2; R; F 3 3; R; {WIN}; R; {WIN}")
    with Database() as stored:
        deck = Deck(stored, 0, keep=True)
        deck.record(next(deck.of_pattern("1-1")), False, 1.0)
    player.leave()


@pytest.mark.parametrize("junk", ["'junk'", "-5", "1e300", "x'ff00'", "CAST(x'ff' AS TEXT)"])
def test_one_damaged_row_costs_no_other(history, home, junk):
    sound = (home / "history.sqlite3").read_bytes()
    with closing(sqlite3.connect(home / "history.sqlite3")) as connection:
        columns = [
            (table, column[1])
            for table in ("games", "lines", "results", "shown")
            for column in connection.execute(f"PRAGMA table_info({table})")
            if column[1] != "id"
        ]
    for table, column in columns:
        (home / "history.sqlite3").write_bytes(sound)
        change(home, f"UPDATE {table} SET {column} = {junk} WHERE rowid = 1")
        with Database() as stored:
            assert 2 in [
                listing.number
                for listing in library.listings(stored, library.Query.own("unfinished"))
            ]
            assert games.fetch(stored, 2).history.game.position().face((2, 2)) == "F"
            assert sum(summary.wins for summary in records.summaries(stored)) >= 1
            assert len(practice.answers(stored, "1-1")) == 1
        assert not list(home.glob("*damaged*")), (table, column)


def test_a_damaged_page_costs_only_the_rows_on_it(history, home):
    path = home / "history.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'answers_by_pattern'"
        (page,), (size,) = (
            connection.execute(query).fetchone(),
            connection.execute("PRAGMA page_size").fetchone(),
        )
    with open(path, "r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"junk" * 20)
    assert "set aside" in run("stats").err
    (got,) = objects("stats")
    assert (got["wins"], objects("resume")[0]["board"][2][2]) == (2, "F")
    with Database() as stored:
        assert len(practice.answers(stored, "1-1")) == 1


def test_the_rows_between_two_bad_pages_are_salvaged(home):
    with Database() as stored, stored.transaction(write=True) as connection:
        for game in range(3000):
            records.add(
                connection,
                records.Result(f"game{game:04}", "9x9/10", "classic", False, None, False),
            )
    path = home / "history.sqlite3"
    pages = [bytes(page) for page in re.findall(b".{4096}", path.read_bytes(), re.DOTALL)]
    leaves = [at for at, page in enumerate(pages) if page[0] == 13 and b"classic" in page]
    lost = sum(
        len(set(re.findall(rb"game[0-9]{4}9x9", pages[at]))) for at in (leaves[1], leaves[-2])
    )
    pages[leaves[1]] = pages[leaves[-2]] = bytes(4096)
    path.write_bytes(b"".join(pages))
    with Database() as stored, pytest.raises(InputError, match="set aside"):
        stored.rows("SELECT * FROM results")
    assert objects("stats")[0]["games"] == 3000 - lost


def test_a_running_games_damaged_lines_are_mended_by_its_next_move(sit, home):
    player = sit()
    player("F 2 2; F 3 3")
    run("stats")
    change(home, "DELETE FROM lines WHERE number = 1")
    assert player("F 4 4").board == objects("resume")[0]["board"]


def test_resume_passes_over_a_damaged_game(history, home):
    change(home, "UPDATE lines SET text = 'junk' WHERE game = 2 AND number = 1")
    done = run("resume", "--json")
    assert ('"#F####"' in done.out, "Game 2 is damaged" in done.err) == (True, True)


def set_aside(home):
    for path in home.glob("history.sqlite3*"):
        path.rename(path.with_name(f"aside{path.suffix}"))


def replace_with_another_history(home):
    set_aside(home)
    shutil.copy(DATA / "version-2.sqlite3", home / "history.sqlite3")


MEDDLING = {
    "an older row is damaged": lambda home: (
        change(home, "UPDATE games SET elapsed = 'junk' WHERE id = 1"),
        run("resume", "--list"),
    ),
    "its own row is damaged": lambda home: change(home, "UPDATE games SET board = 7"),
    "its own lines are damaged": lambda home: change(home, "UPDATE lines SET text = text || '!'"),
    "another sitting ends it": lambda home: change(home, "UPDATE games SET state = 'ended'"),
    "a table is dropped": lambda home: (change(home, "DROP TABLE lines"), run("replay")),
    "all is erased": lambda home: run("stats", "--clear", stdin="y\n"),
    # Windows lets nobody move a file that is open.
    "it is set aside": pytest.param(set_aside, marks=posix_only),
    "it is replaced": pytest.param(replace_with_another_history, marks=posix_only),
    "its folder is removed": pytest.param(shutil.rmtree, marks=posix_only),
}


@pytest.mark.parametrize("then", ["B", "F 5 5"])
@pytest.mark.parametrize("meddle", MEDDLING.values(), ids=list(MEDDLING))
def test_a_running_game_survives_what_others_do(history, sit, home, meddle, then):
    player = sit()
    player("F 4 4; PAUSE")
    run("stats")  # The database now has the running game too.
    meddle(home)
    board = player(then).board
    assert player.leave() == KEPT
    assert objects("resume")[0]["board"] == board


@pytest.mark.parametrize("trouble", ["BEGIN IMMEDIATE", "PRAGMA user_version = 99"])
def test_a_game_that_the_history_cannot_take_is_saved_elsewhere(sit, home, trouble, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.06)
    monkeypatch.setattr(tempfile, "tempdir", str(Path.cwd()))
    player = sit()
    player("F 1 1; R; F 2 2")
    with closing(sqlite3.connect(home / "history.sqlite3")) as other:
        other.execute(trouble)
        board = player("F 3 3").board
        (words,) = player.leave()
    (save,) = Path().glob("sweeper-*.save")
    assert ("kept" in words, save.name in words) == (False, True)
    assert objects("resume", save)[0]["board"] == board


@posix_only
def test_a_full_disk_is_never_said_to_keep_the_game():
    game = f"ulimit -f 0; exec {sys.executable} -m sweeper play beginner"
    with Terminal("", shell=game) as terminal:
        terminal.ready()
        terminal.enter("F 1 1", r"without\s+autosave")
        terminal.type("quit\r")
        assert terminal.wait() == 0
        assert re.findall("kept|could not be stored", terminal.text) == ["could not be stored"]


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes nobody for the while."""
    for path in folder, *folder.iterdir():
        path.chmod(0o555)
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        folder.chmod(0o755)


@posix_only
@pytest.mark.parametrize("state", ["closed", "killed", "version 1"])
def test_a_read_only_folder_is_read(history, sit, home, state, monkeypatch):
    if state == "killed":  # Its moves are only in its journal.
        sit()("F 5 5")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(home, folder, dirs_exist_ok=True)
        if state == "version 1":
            shutil.copy(DATA / "version-1.sqlite3", folder / "history.sqlite3")
        monkeypatch.setenv("SWEEPER_HOME", name)
        with read_only(folder), whole_history(Database()) as stored:
            unfinished = list(library.listings(stored, library.Query.own("unfinished")))
            assert len(unfinished) == {"closed": 2, "killed": 3, "version 1": 1}[state]
            assert games.fetch(stored, unfinished[0].number).history.game.started
            assert records.summaries(stored)[0].wins
            with pytest.raises(InputError, match="Cannot use"):
                practice.finish_lesson(stored, "1-1")


def test_a_kill_during_a_migration_leaves_the_old_version_whole(home):
    code = """
import os, sys
from sweeper.storage import database
def dying(steps):
    yield from steps[: int(sys.argv[1])]
    os._exit(9)
database.MIGRATIONS = (*database.MIGRATIONS[:-1], dying(database.MIGRATIONS[-1]))
database.Database().rows("SELECT 1")
"""
    home.mkdir()
    shutil.copy(DATA / "version-1.sqlite3", home / "history.sqlite3")
    for steps in range(1, len(database.MIGRATIONS[-1]) + 1, 2):
        assert subprocess.run([sys.executable, "-c", code, str(steps)]).returncode == 9
    assert objects("resume")[0]["board"] == (DATA / "version-1.board").read_text().split()
    assert objects("stats")[0]["games"] == 2
    with Database() as stored:
        assert all(stored.rows(f"SELECT count(*) FROM {table}") for table in TABLES)


def test_a_drills_answer_is_stored_once_the_database_is_free(history, home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    with Database() as stored:
        deck = Deck(stored, 0, keep=True)
        draws = deck.of_pattern("1-2")
        with closing(sqlite3.connect(home / "history.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            deck.record(next(draws), True, 1.0)
        deck.record(next(draws), True, 2.0)
        assert [answer.seconds for answer in practice.answers(stored, "1-2")] == [1, 2]
