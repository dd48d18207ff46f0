"""Listing games, importing them, and the records that follow."""

import json
import os
import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import pytest

from sweeper.session.listing import as_object
from sweeper.session.records import all_records
from sweeper.session.records_page import page_of
from sweeper.session.reply import Sheet
from sweeper.storage import library
from sweeper.storage.database import Database
from sweeper.themes import PLAIN
from sweeper.training.record_book import read_records
from sweeper.ui.render.text import printed
from sweeper.ui.render.words import lay_out
from tests.support.command import objects, run
from tests.support.model_player import model_game
from tests.support.paths import DATA, SAMPLES, needs_samples
from tests.support.player import Player
from tests.support.replay_writers import avf, clicks, evf4, evfs, rawvf

ROWS = [".*....", "......", "....*.", "*....."]
WIN = clicks(
    "L+ L- 0 5; R+ 0 1; L+ L- R- 0 2; L+ L- 0 0; L+ L- 1 0; L+ L- 2 0; L+ L- 2 2; L+ L- 2 5;"
    "L+ L- 3 4; L+ L- 3 5"
)
LOSS = clicks("L+ L- 0 5; L+ L- 0 1")


def replay_file(name, data, day="2026-03-14"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(data)
    when = datetime.fromisoformat(f"{day} 12:00").timestamp()
    os.utime(name, (when, when))
    return name


def play(lines, home=None, **options):
    player = Player(at_terminal=True, stores=True, home=home, **options)
    player(lines)
    player.leave()
    return player


def listed(*options):
    return [game["number"] for game in objects("games", *options)]


def stats():
    return objects("stats")[0]


@pytest.fixture
def some_games():
    run("import", replay_file("a.avf", avf(ROWS, WIN, name=b"Ann Smith"), "2026-03-01"))
    run("import", replay_file("b.avf", avf(ROWS, LOSS, name=b"Bo\x1b[2J"), "2026-03-20"))
    play("D 6 6; WAIT 9; D 1 2")
    play("D 5 5; WAIT 4", board="expert")


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ("", [4, 3, 2, 1]),
        ("--reverse", [1, 2, 3, 4]),
        ("--limit 1", [4]),
        ("--level EXPERT", [4]),
        ("--level 6x4/3", [2, 1]),
        ("--result won", [3, 1]),
        ("--result unfinished", [4]),
        ("--since 2026-03-20 --until 2026-03-20", [2]),
        ("--under 4", [2, 1]),
        ("--player smith", [1]),
        ("--sort time", [1, 3, 2, 4]),
        ("--sort level", [3, 2, 1, 4]),
        ("--sort result", [3, 1, 2, 4]),
        ("--sort speed --result won", [1, 3]),
    ],
)
def test_games_are_filtered_and_sorted(some_games, options, numbers):
    assert listed(*options.split()) == numbers


def test_a_listed_game_has_the_measures_that_analyse_gives(some_games):
    for game in objects("games")[1:]:
        (analysed,) = objects("analyse", game["number"])
        shared = game.keys() & analysed.keys()
        assert shared >= {"result", "time", "bbbv", "ioe", "correctness", "throughput", "stnb"}
        assert {key: game[key] for key in shared} == {key: analysed[key] for key in shared}
    assert (game["date"], game["player"], game["level"]) == ("2026-03-01", "Ann Smith", None)


def test_the_list_names_levels_and_players_as_text(some_games):
    out = run("games").out
    assert "Ann Smith" in out and "Bo\\x1b[2J" in out and " expert " in out


@pytest.mark.parametrize(
    "options", ["--level huge", "--since 14.3.2026", "--until 9999-12-31", "--under 0", "--limit 0"]
)
def test_a_bad_filter_is_refused(options):
    done = run("games", *options.split())
    assert (done.code, "Traceback" in done.err, options.split()[0] in done.err) == (2, False, True)


def test_an_unknown_number_points_to_the_list():
    for command in "replay", "analyse", "resume":
        assert "sweeper games" in run(command, 99).err


def test_import_names_a_bad_file_and_adds_nothing_twice():
    replay_file("all/one.avf", avf(ROWS, WIN))
    replay_file("all/deep/same.rawvf", rawvf(ROWS, WIN))
    replay_file("all/set.evfs", evfs([evf4(ROWS, LOSS), evf4(ROWS[::-1], LOSS)]))
    replay_file("all/cut.avf", avf(ROWS, WIN)[:40])
    replay_file("all/.hidden", b"x")
    done = run("import", "all", "missing")
    assert done.out.startswith("Added 3 games. 1 game was there already. Passed over 2 files.")
    assert (done.code, "cut.avf" in done.err, "missing" in done.err) == (0, True, True)
    assert run("import", "all").out.startswith("Added 0 games. 4 games were there")
    assert (len(listed()), run("import", "missing").code) == (3, 2)


def test_ones_own_game_is_not_added_again_from_its_export_or_its_save():
    play("D 6 6; WAIT 2; D 1 2; EXPORT evf mine.evf; SAVE mine.save", rules="classic")
    assert run("import", "--mine", "mine.evf", "mine.save").out.startswith("Added 0 games. 2")
    assert stats()["games"] == 1


def test_the_list_gives_nothing_away_of_a_game_that_goes_on():
    play("D 6 6; F 1 1; SAVE live.save", home="other")
    play("D 5 5; F 1 2")
    run("import", "live.save")
    for game in objects("games"):
        assert {game[key] for key in ("bbbv", "bbbv_solved", "correctness", "ioe")} == {None}


def test_an_export_sets_no_best_time_and_a_retry_no_record():
    play("D 6 6; WAIT 9; D 1 2; RETRY; D 6 6; WAIT 1; D 1 2; EXPORT evf retry.evf", home="other")
    play("D 6 6; WAIT 9; D 1 2; RETRY; D 6 6; WAIT 2; D 1 2; EXPORT evf own.evf")
    run("import", "--mine", "own.evf")
    assert stats()["games"] == 1
    run("import", "--mine", "retry.evf")
    assert (stats()["games"], {board["best_time"] for board in stats()["boards"]}) == (2, {None})


def test_a_game_counts_once_if_its_export_came_before_its_history():
    play("D 6 6; WAIT 7; D 1 2; EXPORT evf game.evf", home="laptop")
    run("import", "--mine", "game.evf", "laptop")
    assert (listed(), stats()["games"]) == ([1], 1)


def test_replays_beside_a_history_are_imported_too():
    play("D 6 6; WAIT 7; D 1 2", home="laptop")
    Path("laptop/config.toml").write_text('theme = "light"')
    replay_file("laptop/replays/won.avf", avf(ROWS, WIN), "2026-03-14")
    result = run("import", "laptop")
    assert result.out.startswith("Added 2 games.") and not result.err


def test_an_older_game_is_known_again_and_sorted_by_its_speed():
    play("D 6 6; WAIT 2; D 1 2; EXPORT evf old.evf; R; D 6 6; WAIT 7; D 1 2")

    def forget_measures():
        with Database() as database, database.transaction(write=True) as connection:
            connection.execute("UPDATE games SET signature = NULL, bbbv_solved = NULL")

    forget_measures()
    assert run("import", "old.evf").out.startswith("Added 0 games")
    forget_measures()
    assert listed("--sort", "speed") == [1, 2]


def test_a_later_save_of_a_game_takes_the_place_of_an_earlier_one():
    play("D 6 6; SAVE early; F 1 1 1 3; SAVE late", home="other")
    run("import", "early", "late", "early")
    assert [game["result"] for game in objects("games")] == ["won"]


@pytest.mark.parametrize("value", ["-1", "1e308", "1e-300", "'junk'", "NULL"])
def test_a_damaged_figure_is_passed_over(value):
    play("D 6 6; WAIT 2; D 1 2; R; D 6 6; WAIT 3; D 1 2")
    with Database() as database, database.transaction(write=True) as connection:
        connection.execute("UPDATE results SET played = played - 1e6 WHERE id = 1")
        sound = list(connection.iterdump())
    columns = "games.elapsed games.effective results.seconds results.bbbv results.played"
    for table, column in (name.split(".") for name in columns.split()):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(";".join([*sound, "PRAGMA user_version = 4"]))
            connection.execute(f"UPDATE OR IGNORE {table} SET {column} = {value} WHERE id = 1")
            connection.commit()
            with closing(sqlite3.connect(Database().path)) as target:
                connection.backup(target)
        with Database() as database:
            reply = all_records(database)
            found = list(map(as_object, library.listings(database, library.Query())))
        json.dumps([reply.facts(), found], allow_nan=False)
        assert "2 games, 2 wins" in "".join(printed(lay_out(reply.parts, "", PLAIN, 79)))


def test_imported_replays_count_only_on_request():
    replay_file("all/won.avf", avf(ROWS, WIN), "2026-03-14")
    replay_file("all/lost.avf", avf(ROWS, LOSS), "2026-03-15")
    replay_file("all/part.avf", avf(ROWS, WIN[:6]))
    run("import", "all")
    assert stats()["games"] == 0
    assert "no unfinished" in run("resume").err and "no finished" in run("replay", "--review").err
    for _ in range(2):
        run("import", "--mine", "all")
        (board,) = stats()["boards"]
        assert (board["games"], board["streak"], board["best_without_flags"]) == (2, 0, None)
    assert board["best_with_flags"] == {"time": 1.8, "date": "2026-03-14"}
    week = {"date": "2026-03-09", "wins": 1, "time": 1.8, "speed": 8 / 1.8, "ioe": 0.8}
    assert board["weeks"] == [week]


def test_another_machines_history_is_merged_once_and_left_as_it_is():
    play("D 6 6; WAIT 7; D 1 2", home="laptop")
    play("D 1 1 1 3; END")
    play("D 6 6; WAIT 1", home="laptop")
    before = Path("laptop/history.sqlite3").read_bytes()
    assert run("import", "laptop").out.startswith("Added 2 games.")
    assert run("import", "laptop/history.sqlite3").out.startswith("Added 0 games. 2 games")
    assert Path("laptop/history.sqlite3").read_bytes() == before
    assert (stats()["games"], stats()["wins"]) == (3, 1)

    again = Player(None, at_terminal=True, stores=True, home="laptop")
    again("RESUME; D 1 2")
    again.leave()
    assert run("import", "laptop").out.startswith("Added 1 game.")
    (board,) = stats()["boards"]
    assert (len(listed()), board["games"], board["wins"], board["best_streak"]) == (3, 3, 2, 1)


@pytest.mark.parametrize("name", [path.name for path in sorted(DATA.glob("*.sqlite3"))])
def test_a_history_of_any_version_is_imported_whole(name, monkeypatch):
    assert run("import", DATA / name).code == 0
    imported = stats(), objects("games")
    monkeypatch.setenv("SWEEPER_HOME", "opened")
    Path("opened").mkdir()
    Path("opened/history.sqlite3").write_bytes((DATA / name).read_bytes())
    assert (stats(), objects("games")) == imported and imported[1]
    assert all(game["bbbv"] for game in imported[1] if game["result"] != "unfinished")


def test_a_strange_database_does_no_harm():
    play("D 6 6; D 1 2")
    for name, sql in {
        "other": "CREATE TABLE things (a)",
        "newer": "PRAGMA user_version = 99",
        "odd": "CREATE TABLE games (token, opened, x); INSERT INTO games VALUES (1, 2, 3)",
    }.items():
        with closing(sqlite3.connect(name)) as connection:
            connection.executescript(sql)
        assert "Added 0 games" in run("import", name).out
    assert "own history" in run("import", Database().path).err
    assert listed() == [1]


def test_stats_names_a_pattern_only_for_a_player_who_is_slow_on_it():
    for home, slow_on in ("even", None), (None, "1-1"):
        for seed in range(4):
            model_game(seed, slow_on, at_terminal=True, stores=True, home=home).leave()
    (cost,) = stats()["pattern_costs"]
    assert (cost["pattern"], round(cost["seconds"] - 0.2)) == ("1-1", 2) and cost["moves"] >= 10
    assert "What patterns cost you" in run("stats").out
    assert "patterns cost" not in Player(at_terminal=True, home="even")("RECORDS").message


def test_each_day_of_the_calendar_stands_under_its_month():
    book = read_records(Database())._replace(today=date(2027, 1, 2), days={date(2026, 12, 1): True})
    lines = [line.split() for line in Sheet(page_of(book, in_sitting=False)).text.splitlines()]
    assert lines[2:4] == [["Nov", "2026", "30"], ["Dec", "2026", "1+", "2", "3", "4", "5", "6"]]
    assert lines[-2:] == [["28", "29", "30", "31"], ["Jan", "2027", "1", "2"]]


@needs_samples
def test_the_samples_are_imported_with_their_dates():
    run("import", SAMPLES / "replays")
    (game,) = [game for game in objects("games") if game["time"] == 49.25]
    assert (game["date"], game["level"], game["result"]) == ("2022-10-18", "expert", "won")
