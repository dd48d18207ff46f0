"""Replay files: reading them, the rules of the mouse, and writing EVF."""

import json
from pathlib import Path
from random import Random

import pytest

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.clicks import standing_entries
from sweeper.engine.play.performance import Performance, zini
from sweeper.formats import detect
from sweeper.formats.kinds import replays
from sweeper.text import InputError
from tests.support.analysis import report
from tests.support.brute_force import cells_of
from tests.support.command import objects, run
from tests.support.paths import SAMPLES, needs_samples
from tests.support.peer import agrees_with_the_peer, needs_peer
from tests.support.player import Player
from tests.support.replay_writers import WRITERS, avf, clicks, evf3, evf4, evfs, rawvf

ROWS = [".*....", "......", "....*.", "*....."]  # 3BV 8.

# A dig, a flag that slides into a chord, and the rest by plain digs.
WIN = clicks(
    "L+ L- 0 5; R+ 0 1; L+ L- R- 0 2; L+ L- 0 0; L+ L- 1 0; L+ L- 2 0; L+ L- 2 2; L+ L- 2 5;"
    "L+ L- 3 4; L+ L- 3 5"
)


def read(data):
    (found,) = detect.read(data)
    return found


def measured(found):
    return found.history and Performance.of(found.history)


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_same_game(name):
    found = read(WRITERS[name](ROWS, WIN))
    assert (found.layout.plain_rows(), found.player) == (ROWS, "Ann")
    assert measured(found) == Performance("won", 1.8, 8, 8, left=8, right=1, chords=1, effective=10)


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_cut_anywhere_is_refused_or_unfinished(name):
    data = WRITERS[name](ROWS, WIN)
    results = set()
    for end in range(24, len(data)):
        try:
            played = measured(read(data[:end]))
            results.add(played and played.result)
        except InputError:
            results.add("refused")
    assert "refused" in results
    assert results <= ({"refused", "won", "unfinished"} if name == "rawvf" else {"refused", "won"})


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("L+ L- 0 1", ("lost", 0, 1, 0, 0)),  # No bomb is moved from under the first dig.
        ("L+ L- 0 5; L+ L- 0 5; L+ L- 9 9", ("unfinished", 1, 3, 0, 0)),
        ("L+ L- 0 5; R+ L+ R- L- 0 2", ("unfinished", 1, 1, 0, 1)),  # That press was no mark.
        ("L+ L- 0 5; R+ R- 0 1; M+ M- 0 2", ("unfinished", 1, 1, 1, 1)),
        ("L+ L- 0 5; R+ R- 0 1; shiftL+ L- 0 2", ("unfinished", 1, 1, 1, 1)),
        ("R+ R- R+ R- 0 1; L+ L- 0 5", ("unfinished", 1, 1, 0, 0)),  # The flag did not stand.
        ("R+ R- 0 1; L+ L- 0 5", ("unfinished", 1, 1, 1, 0)),
        ("L+ L- 0 5; R+ R- 0 1; R+ R- 2 4; R+ R- 3 0", ("unfinished", 1, 1, 3, 0)),
        ("L+ L- 0 5; marks R+ R- R+ R- L+ L- 0 0", ("unfinished", 2, 2, 2, 0)),
        ("L+ L- 0 1; L+ L- 0 5", ("lost", 0, 1, 0, 0)),
        ("L+ L- 1 1; R+ R- 0 0; M+ M- 1 1", ("lost", 3, 1, 1, 1)),  # It opens all but the bomb.
    ],
)
def test_the_rules_of_the_mouse(script, expected):
    played = measured(read(rawvf(ROWS, clicks(script))))
    assert (played.result, played.bbbv_solved, played.left, played.right, played.chords) == expected


def test_evf_events_that_only_evf_has():
    played = measured(read(evf3(ROWS, clicks("preflag 0 1; L L 0 5; both L- R- 0 2"))))
    assert (played.left, played.right, played.chords, played.seconds) == (1, 1, 1, 0.3)


def test_evf_0_is_told_from_the_evf_2_that_ms_toollib_numbers_0():
    for seed in range(200):
        rows = Layout.deal(grid_of(8, 3), 3, seed).plain_rows()
        for name in "evf0", "evf2":
            found = read(b"\0" + WRITERS[name](rows, WIN[:2])[1:])
            assert found.layout.plain_rows() == rows, (seed, name)


def test_question_marks_follow_the_header():
    events = clicks("L+ L- 0 5; R+ R- R+ R- 0 1")
    faces = [
        read(avf(ROWS, events, marks=on)).history.game.position().face((0, 1)) for on in (0, 1)
    ]
    assert faces == ["#", "?"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (rawvf(ROWS, clicks("R+ R- 0 1")), "no dig"),
        (rawvf(ROWS, WIN).replace(b"Mines: 3", b"Mines: 4"), "says 4 bombs"),
        (rawvf(ROWS, WIN).replace(b"Width", b"Mode: Cheat\nWidth"), "cheat"),
        (rawvf(ROWS, WIN).replace(b"0000*0", b"0000x0"), "Line 9"),
        (evf3(ROWS, WIN, mode=11), "mode 11"),
        (evf3(ROWS, WIN)[:-1] + bytes([77]) + bytes(8), "unknown kind, 77"),
        (evf3(ROWS, clicks("R+ R- 0 1") * 100_001), "200,000"),
        (avf(ROWS, WIN).replace(b"\x03\x05\x04\x01", b"\x03\x05\x03\x05"), "twice"),
        (b"\x11\x4d" + b"7" * 200, "0.97"),
        (b"\5" + evf4(ROWS, WIN)[1:], "version 5, which is newer"),
        (b"*rmv\0\3" + bytes(50), "version 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(InputError, match=f"replay: .*{words}"):
        read(data)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("\u738b\u5609".encode(), "\u738b\u5609"),
        (b"Ren\xe9e", "Ren\ufffde"),
        (b"\x1b[2J\x07", "\\x1b[2J\\x07"),
    ],
)
def test_a_name_is_only_text(name, raw, shown):
    lines = report(read(WRITERS[name](ROWS, WIN, name=raw)), as_json=False)
    assert f"Played by '{shown}'. Won in 1.80 s. 3BV/s 4.44." in lines


def test_a_replay_works_wherever_a_save_or_a_board_does():
    Path("game").write_bytes(avf(ROWS, clicks("L+ L- 0 5; L+ L- 2 2; L+ L- 0 1")))
    (got,) = objects("analyse", "game")
    keys = "result", "time", "bbbv_solved", "left", "right", "chords", "ioe", "zini"
    assert [got[key] for key in keys] == ["lost", 0.4, 2, 3, 0, 0, 2 / 3, 7]
    assert "D 1 2" in run("replay", "game", "--speed", 100).out
    assert objects("replay", "game", "--review")[-1]["verdict"] == "needless"
    assert "board" in objects("drill", "game")[0]
    assert objects("play", "--board", "game", "--diag")[0]["layout"] == got["layout"]
    assert Player()("LOAD game").state == "lost"
    assert "no" in run("stats").out.lower()


LOSS = clicks("L+ L- 0 5; L+ L- 0 1")


@pytest.mark.parametrize("checksum", [b"", bytes(range(32))])
@pytest.mark.parametrize("name", ["", "1", "four", "\u738b 12.3.evf"])
def test_a_set_gives_each_of_its_games(checksum, name):
    games = [evf4(ROWS, LOSS), evf3(ROWS[::-1], LOSS), evf4(ROWS, WIN)]
    found = list(detect.read(evfs(games, checksum, name)))
    assert [(one.layout.rows(), measured(one)) for one in found] == [
        (one.layout.rows(), measured(one)) for one in map(read, games)
    ]


def test_a_set_gives_its_first_game_where_one_is_wanted():
    data = evfs([evf4(ROWS, LOSS), evf4(ROWS, WIN)])
    Path("set").write_bytes(data)
    assert [got["result"] for got in objects("analyse", "set")] == ["lost", "won"]
    assert replays.read(data).notes == ("It holds 2 games, and this is the first.",)
    assert replays.read(evfs([evf4(ROWS, WIN)])).notes == ()
    assert Player()("LOAD set").state == "lost"
    assert "this is the first" in run("play", "--board", "set").out
    assert "this is the first" in run("replay", "set", "--review").err
    assert "this is the first" in Player()("LOAD set").message


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (evfs([evf4(ROWS, WIN)] * 2)[:-40], "cut off in game 2"),
        (evfs([evf4(ROWS, WIN), evf3(ROWS, WIN, mode=11)]), "at game 2: .*mode 11"),
        (evfs([b"\5" + evf4(ROWS, WIN)[1:]]), "at game 1: .*newer"),
        (b"\1" + evfs([evf4(ROWS, WIN)])[1:], "version 1, which is newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_set_is_refused_with_its_cause(data, words):
    with pytest.raises(InputError, match=f"set of EVF replays.*{words}"):
        list(detect.read(data))


def test_our_own_games_get_the_same_measures():
    Player(ROWS)("D 1 6; F 1 2; C 1 3; D 1 1; UNDO; F 3 1; UF 3 1; SAVE game")
    (got,) = objects("analyse", "game")
    keys = "result", "bbbv_solved", "left", "right", "chords", "ioe"
    assert [got[key] for key in keys] == ["unfinished", 1, 1, 3, 1, 0.2]


EXPORTS = {
    "cleared": ("D 1 6; F 1 2; C 1 3; D 1 1 2 1 3 1 3 3 3 6 4 5 4 6", "won", ""),
    "by flags": ("D 1 6; F 1 2 3 5 4 1", "unfinished", "no win by flags"),
    "lost": ("D 1 6; D 1 2", "lost", ""),
    "lost by a chord": ("D 2 2; F 1 1; C 2 2", "lost", ""),
    "undone": ("D 1 6; D 1 2; UNDO; F 4 4; UF 4 4", "unfinished", "undone"),
}


def exported(player):
    got = player("EXPORT evf out")
    assert got.ok, got.message
    return read(Path("out").read_bytes())


def timed_moves(history):
    return [(one.time, str(move)) for one in standing_entries(history) for move in one.moves]


@pytest.mark.parametrize("name", EXPORTS)
def test_export_writes_the_moves_that_were_made_at_their_times(name):
    lines, result, note = EXPORTS[name]
    player = Player(ROWS, "classic")
    for line in lines.split(";"):
        player(line)
        player.history.advance(1234)
    found = exported(player)
    assert "no official record" in player.reply.message and note in player.reply.message
    assert (found.layout.plain_rows(), measured(found).result) == (ROWS, result)
    assert timed_moves(found.history) == timed_moves(player.history)
    assert Path("out").read_bytes()[1] == (128 if result == "won" else 0)


def test_export_has_a_start_cell_as_a_dig_and_no_question_marks():
    player = Player("beginner", no_guess=True, seed=3)
    row, col = player.game.deal.start
    (first, second, *_) = [f"{r + 1} {c + 1}" for r, c in cells_of(player.truth, "*")]
    player(f"Q {first}; UQ {first}; F {second}; Q {second}; F {second}")
    moves = [f"D {row + 1} {col + 1}", f"F {second}", f"UF {second}", f"F {second}"]
    assert [move for _, move in timed_moves(exported(player).history)] == moves


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        ("D 1 2; WAIT 5; D 1 6; F 3 5 4 1", {}, "one life"),
        ("D 1 6; D 1 2 3 5 4 1", {}, "one life"),
        ("D 1 6; EFFECT life", {}, "an effect"),
        ("D 1 6; EFFECT immunity; D 1 2", {}, "an effect"),
        ("D 1 6", {"flood": False}, "do not flood"),
    ],
)
def test_export_refuses_what_evfs_rules_would_not_give_back(lines, options, cause):
    got = Player(ROWS, **options)(f"{lines}; EXPORT evf out")
    assert (got.ok, cause in got.message, Path("out").exists()) == (False, True, False)


@pytest.mark.parametrize("effects", ["ask", "accept"])
def test_export_refuses_an_offer_that_was_taken_but_not_one_that_was_declined(effects):
    seed = next(seed for seed in range(99) if Player(ROWS, "plus", seed=seed)("D 2 1").offer)
    assert Player(ROWS, "plus", seed=seed)("D 2 1; N; EXPORT evf declined").ok
    got = Player(ROWS, "plus", seed=seed, effects=effects)("D 2 1; Y; EXPORT evf out")
    assert "an effect" in got.message


def test_export_keeps_long_waits():
    player = Player(ROWS, "classic")
    for line in "F 1 2", "D 1 6", "D 1 1":
        player(line)
        player.history.advance(70_001)
    player("EXPORT evf out")
    assert measured(read(Path("out").read_bytes())).seconds == 140.002


def test_what_evf_cannot_hold():
    assert "Name a file" in Player()("D 6 6; EXPORT evf").message
    assert "needs a dig" in Player()("F 1 1; EXPORT evf out").message
    assert "255" in Player((256, 6, 9))("D 1 1; EXPORT evf out").message
    player = Player(ROWS, time_limit=5)
    player("D 1 6")
    player.history.advance(6000)
    assert "ran out of time" in player("EXPORT evf out").message
    assert not Path("out").exists()


@needs_samples
def test_the_samples():
    for case in json.loads((SAMPLES / "replays" / "expected.json").read_text()):
        found = read((SAMPLES / "replays" / case["file"]).read_bytes())
        keys = "result", "time", "bbbv", "bbbv_solved", "left", "right", "chords", "effective"
        assert measured(found) == tuple(case[key] for key in keys), case["file"]
        assert zini(found.layout) == case["zini"]
        assert list(map(list, cells_of(found.layout.rows(), "*"))) == sorted(case["bomb_cells"])


@needs_peer
@needs_samples
def test_the_peer_agrees_on_the_samples():
    paths = sorted((SAMPLES / "replays").glob("*.???"))
    assert agrees_with_the_peer([path for path in paths if "question-marks" not in path.name])


@needs_peer
def test_the_peer_agrees_on_every_version_of_evf():
    for version in range(4):
        Path(f"{version}.evf").write_bytes(WRITERS[f"evf{version}"](ROWS, WIN, seconds=1.8))
    assert agrees_with_the_peer(sorted(Path().glob("*.evf")))


@needs_peer
def test_the_peer_opens_what_we_export():
    for number, (lines, _, _) in enumerate(EXPORTS.values()):
        assert Player(ROWS, "classic")(f"{lines}; EXPORT evf made-{number}.evf").ok
    for seed in range(40):
        random = Random(seed)
        grid = grid_of(random.randint(6, 30), random.randint(6, 16))
        player = Player(Layout.deal(grid, grid.area // 6, seed).plain_rows(), "classic")
        while player.game.playing:
            player("AUTO")
            if player.game.playing:
                player(player("HINT").hint["command"])
            player.history.advance(random.randrange(900))
        assert player(f"EXPORT evf played-{seed}.evf").ok
    assert agrees_with_the_peer(sorted(Path().glob("*.evf")))
