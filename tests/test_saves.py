"""Undo, redo, save files and replay."""

import os
from pathlib import Path

import pytest
from helpers import DATA, Player, cells_of, objects, run
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import random_line, random_player, randoms

from sweeper.engine import dice
from sweeper.formats import save
from sweeper.storage import files
from sweeper.storage.spool import Spool
from sweeper.text import InputError

OTHERS = ("UNDO", "UNDO", "REDO", "M", "DIAG", "AUTO", "PAUSE")
SAMPLE = DATA / "version-1.save"


@settings(max_examples=300)
@given(randoms)
def test_a_loaded_game_equals_the_saved_one_and_goes_on_the_same(random):
    player, twin = random_player(random), Player()
    for _ in range(random.randint(0, 25)):
        player(random_line(random, player, OTHERS))
    assert player("SAVE game").ok
    assert twin("LOAD game; SAVE again").ok
    assert Path("game").read_text() == Path("again").read_text()
    assert twin.state == player.state
    for _ in range(15):
        line = random_line(random, player, OTHERS)
        assert twin(line) == player(line)


@settings(max_examples=300)
@given(randoms)
def test_undo_then_redo_changes_nothing_and_undo_goes_back_to_the_start(random):
    player = random_player(random)
    start = player.state
    for _ in range(25):
        player(random_line(random, player))
        before = player.state
        if player("UNDO").ok:
            assert player("REDO").ok
            assert player.state == before | {"assisted": True}
    while (got := player("UNDO")).ok:
        pass
    if "nothing to undo" in got.message:
        kept = {key: player.state[key] for key in ("elapsed", "time_left", "assisted")}
        assert player.state == start | kept


def test_undo_through_a_detonation_keeps_the_time():
    got = Player(rules="classic")("D 2 1; WAIT 7; D 1 1; UNDO")
    assert (got.state, got.lives, got.elapsed, got.assisted, got.board[0]) == (
        "playing",
        1,
        7,
        True,
        "######",
    )


def test_a_time_out_cannot_be_undone():
    got = Player(time_limit=5)("D 2 1; WAIT 7; UNDO")
    assert (got.ok, got.reason) == (False, "time")


def test_a_new_move_ends_redo():
    assert not Player()("F 2 2; UNDO; F 3 3; REDO").ok


def test_undo_takes_an_effect_back_with_its_dig_and_cannot_draw_again():
    taken = 0
    for seed in range(30):
        player = Player(rules="plus", seed=seed)
        before, first = player.state, player("D 2 1; Y")
        taken += bool(first.effect)
        assert player("UNDO") and player.state == before | {"assisted": True}
        again = player("D 2 1; Y")
        assert (again.effect, again.board) == (first.effect, first.board)
    assert taken > 5


def test_a_moved_bomb_stays_moved():
    player = Player((6, 6, 20))
    dealt = player.truth
    row, col = cells_of(dealt, "*")[0]
    player(f"D {row + 1} {col + 1}")
    moved = player.truth
    player("UNDO")
    assert player.truth == moved != dealt


def test_undo_reaches_past_what_is_kept_in_memory():
    player = Player()
    player(";".join(["D 2 1", *["F 3 3", "UF 3 3"] * 700, "SAVE long", "LOAD long"]))
    assert player(";".join(["UNDO"] * 1401)).board[1] == "######"
    assert player(";".join(["REDO"] * 1400)).board[1:3] == ["1#####", "##F###"]


@given(randoms)
def test_a_spool_is_a_list_with_a_bounded_top(random):
    spool, plain = Spool(), []
    for _ in range(6):
        for _ in range(random.randint(0, 900)):
            spool.append(len(plain))
            plain.append(len(plain))
        assert len(spool._top) < 512
        for _ in range(random.randint(0, len(plain))):
            assert spool.pop() == plain.pop()
        assert (len(spool), list(spool), list(reversed(spool))) == (len(plain), plain, plain[::-1])


def test_a_save_of_version_1_opens_without_the_dice(monkeypatch):
    player = Player()
    monkeypatch.setattr(dice, "stream", None)
    got = player(f"LOAD {SAMPLE}")
    assert (got.board, got.elapsed, got.mode) == (
        (DATA / "version-1.board").read_text().split(),
        12,
        "flag",
    )
    assert player("REDO").ok


@pytest.mark.parametrize(
    ("typed", "name"),
    [("My Game.TXT", "My Game.TXT"), ('"a #1"  # why', "a #1"), ("~/it's", "it's")],
)
def test_the_name_is_the_rest_of_the_line(typed, name, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert Player()(f"SAVE {typed}; LOAD {typed}").ok
    assert os.listdir() == [name]


@pytest.mark.parametrize("name", ["notes", ".", "no/such/folder", "folder/", "/dev/null", "a\0b"])
def test_a_save_replaces_nothing_but_a_save(name):
    Path("notes").write_text("Sweeper saves to keep")
    assert not Player()(f"SAVE {name}").ok
    assert (os.listdir(), Path("notes").read_text()) == (["notes"], "Sweeper saves to keep")


def test_a_save_is_written_whole_or_not_at_all(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    player = Player()
    player("SAVE game; D 2 1")
    before = Path("game").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in player("SAVE game").message
    assert (os.listdir(), Path("game").read_bytes()) == (["game"], before)


def test_what_could_not_be_loaded_is_not_written(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE", 100)
    assert (Player()("SAVE game").ok, os.listdir()) == (False, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:-30], "cut off"),
        (lambda text: text.replace("lives 1", "lives 9"), "damaged"),
        (lambda text: text.replace("save 1", "save 2"), "newer"),
        (lambda text: "*..\n...\n", "not a sweeper save"),
        (lambda text: "", "not a sweeper save"),
    ],
)
def test_a_bad_save_is_refused_and_the_live_game_is_untouched(change, cause):
    Path("bad").write_text(change(SAMPLE.read_text().replace("lives 3", "lives 1")))
    player = Player()
    player("D 2 1")
    before = player.state
    assert cause in player("LOAD bad").message
    assert player.state == before


def test_a_save_that_went_through_an_editor_still_loads():
    Path("edited").write_bytes(f"\n{SAMPLE.read_text()}\n".replace("\n", " \r\n").encode("utf-16"))
    assert Player()("LOAD edited").board == Player()(f"LOAD {SAMPLE}").board


@settings(max_examples=1500)
@given(randoms, st.text("0123456789 .;,*-x", max_size=4))
def test_the_reader_survives_fuzzing_behind_the_checksum(random, junk):
    lines = SAMPLE.read_text().splitlines()[:-1]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(lines))
        words = lines[at].split(" ")
        words[random.randrange(len(words))] = random.choice([junk, *random.choice(lines).split()])
        lines[at : at + 1] = random.choice(
            [[" ".join(words)], [], [lines[at]] * 2, [random.choice(lines)]]
        )
    try:
        saved = save.restore(lines)
    except InputError as error:
        assert "save" in str(error)
    else:
        again = save.read(list(save.write(saved)))
        assert again.history.game.view() == saved.history.game.view()


def test_resume_takes_a_save_file():
    assert objects("resume", SAMPLE)[0]["board"] == Player()(f"LOAD {SAMPLE}").board


def test_replay_keeps_the_games_own_pace(monkeypatch, capsys):
    from sweeper.ui import replay

    now = [0.0]
    monkeypatch.setattr(replay.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(replay.time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    player = Player()
    player("D 6 6; WAIT 200; D 1 2")
    replay.play_back(player.session.history, speed=4, colour=False)
    out = capsys.readouterr().out
    assert now == [50]
    assert "3:20 > D 1 2" in out
    assert out.endswith("You won: the board is cleared!\n")


def test_the_review_judges_each_dig():
    Player()("D 6 6; D 1 1; D 1 2; SAVE game")
    assert [
        " ".join(line.split()) for line in run("replay", "game", "--review").out.splitlines()[3:6]
    ] == [
        "0:00 D 6 6 forced guess, 6%",
        "0:00 D 1 1 needless risk, 100%, and it was a bomb; D 1 2 was safe",
        "0:00 D 1 2 certain, 0%",
    ]
