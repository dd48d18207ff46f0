"""Every subcommand and format on the other grids: each holds the grid, or refuses."""

import json
import sys
from pathlib import Path

import gymnasium
import pytest

from sweeper import Board, Game, View
from sweeper.coach.advice import next_move
from sweeper.coach.patterns import patterns_on
from sweeper.engine.topology import Topology
from sweeper.formats import detect
from sweeper.formats.reading import Given
from sweeper.formats.registry import writers
from sweeper.racing import code
from sweeper.text import InputError
from sweeper.training.invent import invent
from tests.support.brute_force import cells_of
from tests.support.command import board_file, objects, run
from tests.support.paths import DATA
from tests.support.player import Player
from tests.support.random_games import on_every_grid, on_other_grids

HEX = Topology("hex")


def options(topology):
    return topology.as_options().split()


def topology_in(reply):
    return reply["grid"], reply["wrap"]


def clearing(rows):
    return [f"D {r + 1} {c + 1}" for r, c in cells_of(rows, ".12345678")]


@on_every_grid
def test_a_seed_gives_one_board_everywhere_and_files_keep_its_grid(topology):
    asked = "8", "9", "--no-guess", "--seed", 5, *options(topology)
    board = Board.generate(8, 8, 9, seed=5, no_guess=True, **topology._asdict())
    (made,), played = objects("generate", *asked), objects("play", *asked, stdin="SAVE g\nE")
    assert made["layout"] == played[-1]["layout"]
    assert {topology_in(one) for one in [made, *played]} == {topology}
    assert (board.grid, board.wrap) == topology
    for text in json.dumps(made), run("generate", *asked).out, board.write(), Path("g").read_text():
        assert Board.read(text) == board
    assert Game.load("g").view == Game.from_board(board).view
    assert eval(repr(board)) == board
    assert eval(repr(view := Game.load("g").view)).neighbours((0, 0)) == view.neighbours((0, 0))
    (found,) = objects("analyse", "g")
    assert (topology_in(found), found["grade"] in ("basic", "pairs")) == (topology, True)


def test_boards_of_several_grids_in_one_file_each_keep_their_own():
    kinds = [HEX, Topology(), Topology("knight", True), Topology(), HEX]
    boards = [Board.generate(6, 6, 5, no_guess=True, **one._asdict()) for one in kinds]
    text = "\n\n".join(board.write() for board in boards)
    assert [one.topology for one in detect.read(text.encode())] == kinds


@on_other_grids
def test_a_format_that_cannot_hold_the_grid_writes_nothing(topology):
    player = Player("beginner", kind={"topology": topology})
    for name in writers().keys() - {"text"}:
        got = player(f"EXPORT {name} out")
        assert not (got.ok or got.assisted) and f"cannot hold a {topology}" in got.message
    assert not Path("out").exists()
    with pytest.raises(InputError, match="cannot hold"):
        Board.generate(6, 6, 3, **topology._asdict()).write("link")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("generate easy --grid hex --format mbf", "cannot hold a hex"),
        ("play 4 2 --wrap", "at least 5"),
        ("play 9 9 --grid hex --wrap", "Try 9x10"),
        ("bench 7x4 3 --wrap", "at least 5"),
        ("serve 9 9 --grid hex --wrap", "even height"),
        ("play easy --grid triangle", "'square', 'hex', 'knight'"),
        ("drill --grid hex --pattern 1-2-1", "shape of the square board"),
        ("drill --rush --wrap", "one best score"),
        ("race 3 --grid hex", "has its own board"),
        ("analyse 5x4:4,1,m1695e --grid hex", "holds a square board"),
        ("play --board hex.txt --grid knight", "holds a hex board"),
        ("analyse hex.txt --wrap", "at least 5"),
        ("analyse odd.txt", "not 'hx'"),
        ("analyse odd.json", "not 'triangle'"),
    ],
)
def test_what_is_refused(arguments, words):
    board_file(["grid hex", "*...", "....", "..*."], "hex.txt")
    board_file(["grid hx", "*...", "...."], "odd.txt")
    board_file(['{"layout": ["*..", "..."], "grid": "triangle", "wrap": false}'], "odd.json")
    done = run(*arguments.split())
    assert (done.code, done.out) == (2, "") and words in done.err, done.err


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("###\n1#.\n", Given(grid="hex")),
        ("# # #\n 1 # .\n", Given(grid="hex")),
        ("Grid: HEX\r\n###\r\n1#.\r\n", Given()),
        ("###\n1#.\ngrid hexagons\n", Given()),
        ('"grid","hex",""\n"#","#","#"\n"1","#","0"\n', Given()),
        ("A hexagonal grid:\n###\n1#.\n", Given()),
        ("grid,hex,\n#,#,#\n1,#,0\n", Given()),
        ('{"grid": "Hex", "wrap": false, "board": ["###", "1#."]}', Given()),
        ('{\n "board": [\n  "###",\n  "1#."\n ],\n "grid": "hex"\n}', Given(grid="hex")),
    ],
)
def test_a_position_is_on_the_grid_that_it_names_or_that_is_given(text, given):
    (found,) = detect.read(text.encode(), given)
    assert (list(found.rows), found.topology) == (["###", "1#."], HEX)


@pytest.mark.parametrize(
    ("words", "topology"),
    [
        ("wrap on", ("square", True)),
        ("Wrap: 1", ("square", True)),
        ("wrap no", ("square", False)),
        ("wrapped hex", ("hex", True)),
        ("6x6 knight", ("knight", False)),
        ("# printed as a grid, hex dump below", ("square", False)),
        ("Grid One", ("square", False)),
    ],
)
def test_words_above_a_board(words, topology):
    board = Board.read("\n".join([words, *["*.....", "......"] * 3]))
    assert (board.grid, board.wrap, board.bombs) == (*topology, 3)


def test_each_board_may_be_followed_by_its_grid():
    text = "*..\n...\ngrid hex\n\n..*\n...\ngrid knight\n"
    assert [one.topology.grid for one in detect.read(text.encode())] == ["hex", "knight"]


def test_a_rival_who_is_named_as_a_grid_does_not_change_a_copy_of_the_screen():
    moves = "\n".join(clearing(objects("generate", "expert", "--no-guess")[0]["layout"]))
    word = objects("race", "expert", "--name", "knight", stdin=moves)[-1]["code"]
    assert next(detect.read(run("race", word).raw)).topology == Topology()


def test_a_solved_board_is_checked_on_its_own_grid():
    assert Board.read("*10\n100\n", grid="hex") == Board(["*..", "..."], grid="hex")
    with pytest.raises(InputError, match="touches 1 bomb"):
        Board.read("*10\n100\n")


@on_other_grids
def test_what_a_script_prints_reads_back_as_the_same_position(topology):
    for level in "beginner", "expert":
        asked = "play", level, "--no-guess", *options(topology)
        (state,), printed = objects(*asked), run(*asked).out
        (found,) = detect.read(printed.encode())
        assert (found.rows, found.bombs, found.topology) == (
            state["board"],
            state["bombs"],
            topology,
        )
        assert next(detect.read(json.dumps(state).encode())).topology == topology


@pytest.mark.parametrize("cell", ["1 1", "5 1", "1 5"])
def test_a_copy_of_a_board_that_was_slid_is_refused(cell):
    printed = run("play", "beginner", "--wrap", "--no-guess", stdin=f"SCROLL {cell}").out
    with pytest.raises(InputError, match="slid round"):
        list(detect.read(printed.encode()))


@on_other_grids
def test_a_race_code_holds_the_grid(topology):
    asked = "expert", "--no-guess", *options(topology)
    moves = "\n".join(clearing(objects("generate", *asked)[0]["layout"]))
    word = objects("race", "expert", "--name", "\u4e16" * 10, *options(topology), stdin=moves)[-1][
        "code"
    ]
    assert len(word) <= 200
    raced = objects("race", word, stdin=f"{moves}\nR\nbeginner")
    assert {topology_in(one) for one in raced} == {topology} and raced[-3]["state"] == "won"


def test_the_stored_samples_still_open():
    assert code.read((DATA / "version-2.race").read_text()).layout.grid.topology == ("hex", True)
    game = Game.load(DATA / "version-3-wrapped-hex.save")
    assert (game.view.grid, game.view.wrap, game.state) == ("hex", True, "won")


def test_records_are_kept_apart_for_each_grid():
    player = Player(None, seed=None, at_terminal=True, stores=True)
    for choice in "square", "hex", "wrap", "square":
        player(f"MENU; {choice}; no-guess; beginner; ; AUTO")
    player.leave()
    boards = objects("stats")[0]["boards"]
    found = {(one["level"], one["height"], *topology_in(one), one["wins"]) for one in boards}
    assert found == {
        ("beginner", 9, "square", False, 1),
        ("beginner", 9, "hex", False, 1),
        ("beginner", 10, "hex", True, 1),
        ("beginner", 9, "square", True, 1),
    }
    assert "beginner wrapped hex --no-guess" in run("stats").out
    for asked, numbers in [
        ("", [4, 3, 2, 1]),
        ("--level beginner", [1]),
        ("--level beginner --grid hex --wrap", [3]),
        ("--grid hex", [2]),
        ("--grid square", [1]),
    ]:
        assert [one["number"] for one in objects("games", *asked.split())] == numbers


def test_a_seed_that_was_seen_on_one_grid_sets_no_record_on_another():
    first = Player((9, 9, 10), seed=7, at_terminal=True, stores=True)
    first("D 1 1; E")
    first.leave()
    again = Player((9, 9, 10), seed=7, at_terminal=True, stores=True, kind={"topology": HEX})
    assert again("D 1 1").assisted


def test_stnb_is_only_for_the_square_board():
    run("play", "8", "10", "--grid", "hex", stdin="D 1 1\nWAIT 5\nSAVE g")
    assert objects("analyse", "g")[0]["stnb"] is None


@on_other_grids
def test_each_pattern_of_a_grid_can_be_drilled(topology):
    for pattern in patterns_on(topology):
        for seed in range(3):
            puzzle = next(invent(pattern, seed, 0, topology))
            assert (next_move(puzzle.position).pattern, puzzle.topology) == (pattern, topology)
    assert topology_in(objects("drill", *options(topology))[0]) == topology


def test_a_program_is_sent_the_grid_and_a_lost_game_can_be_played_again():
    Path("bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    view = json.loads(line)\n"
        "    assert (view['grid'], view['wrap']) == ('knight', True)\n"
        "    print(json.dumps([divmod(''.join(view['board']).index('#'), 9)]), flush=True)\n"
    )
    asked = "bench", "beginner", "--grid", "knight", "--wrap", "--games", 5
    (got,) = objects(*asked, "--bot", f"exec:'{sys.executable}' bot.py", "--save-losses", "lost")
    assert (topology_in(got), got["forfeits"]) == (("knight", True), 0)
    assert Game.load(next(Path("lost").iterdir())).view.grid == "knight"
    assert "9x9 12 --grid knight --wrap --rules" in run(*asked, "--games", 50).out


@on_other_grids
def test_the_environment_plays_the_same_game(topology):
    size = {"width": 8, "height": 6, "bombs": 5, **topology._asdict()}
    env, game = (
        gymnasium.make("sweeper.gym:Sweeper-v0", render_mode="ansi", **size),
        Game(seed=3, **size),
    )
    env.reset(seed=3)
    env.step(9)
    game.play("D 2 2")
    assert tuple(env.render().replace(" ", "").split()) == game.view.rows
    assert env.render().splitlines()[1].startswith(" ") == (topology.grid == "hex")
    assert isinstance(game.view, View) and str(topology) in game.view._repr_html_()


@on_other_grids
def test_the_menu_offers_an_unfinished_game(topology):
    player = Player(
        "expert", seed=1, no_guess=True, at_terminal=True, stores=True, kind={"topology": topology}
    )
    player("; F 1 1; F 9 9; MENU")
    rows, offered = player.activity.choices()
    assert rows[offered].facts[0].startswith(f"30x16 {topology}, ")
    assert topology_in(vars(player(""))) == topology
    player.leave()
    assert f" {topology} " in run("resume", "--list").out
