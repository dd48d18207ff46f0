"""What each command does, under each rule."""

from pathlib import Path

import pytest

from sweeper.engine.levels import LEVELS
from sweeper.session.help import detail_of
from tests.support.brute_force import cells_of
from tests.support.command import run
from tests.support.player import Player

THREE = ["*.*.*.", "......", "......", "......", "......", ".....*"]


def offered(**options):
    """A player with an offer standing."""
    players = (Player(THREE, "plus", seed, **options) for seed in range(50))
    return next(player for player in players if player("D 2 1").offer)


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("easy", (9, 9, 8, "plus", 1, 240)),
        ("hard", (15, 15, 30, "plus", 1, 480)),
        ("beginner", (9, 9, 10, "classic", 1, None)),
        ("intermediate", (16, 16, 40, "classic", 1, None)),
        ("expert", (30, 16, 99, "classic", 1, None)),
    ],
)
def test_levels(level, expected):
    got = Player()(level)
    assert (got.width, got.height, got.bombs, got.rules, got.lives, got.time_left) == expected


def test_a_levels_time_comes_from_its_rules():
    assert Player("easy", "classic")("B").time_left is None
    assert Player("easy")("R 20").time_left == 320
    assert Player("easy", time_limit=50)("R 20").time_left == 50


@pytest.mark.parametrize(
    "line", ["d 2,1", "D2 1", "dig (2, 1)", "D\t2\t1", " 2 1 ", "(2,1)", "D 02 1 # hi", "D;2 1"]
)
def test_ways_to_name_a_cell(line):
    assert Player()(line).board[1] == "1#####"


def test_marks_replace_each_other_and_a_question_mark_can_be_dug():
    player = Player()
    faces = [
        player(line).board[1][0] for line in ("Q 2 1", "F 2 1", "Q 2 1", "UQ 2 1", "Q 2 1; D 2 1")
    ]
    assert faces == ["?", "F", "?", "#", "1"]


def test_modes_cycle_and_toggle():
    player = Player()
    got = [player(line) for line in ("M; 2 1", "2 1", "M; 2 1", "2 1", "M; 2 1")]
    assert [(g.mode[0], g.board[1][0]) for g in got] == [
        ("f", "F"),
        ("f", "#"),
        ("q", "?"),
        ("q", "#"),
        ("d", "1"),
    ]


def test_several_cells_are_played_up_to_a_refusal():
    got = Player()("F 2 1 2 2 2 1 2 3")
    assert (got.ok, got.board[1]) == (False, "FF####")


def test_a_cell_off_the_board_stops_the_whole_line():
    assert Player()("F 2 1 9 9").board[1] == "######"


def test_several_cells_stop_at_the_end_of_the_game():
    got = Player()("F 1 1 1 3 6 6")
    assert (got.ok, got.state, got.board[5]) == (True, "won", "######")


def test_a_cell_command_asks_for_its_cell():
    assert Player()("F; 2 1").board[1][0] == "F"
    assert Player()("F; 9 9; 2 1").board[1][0] == "F"
    assert Player()("F; B; 2 1").board[1][0] == "1"
    assert Player()("D 2 2; F; 2 2; 2 1").board[1][0] == "F"
    assert Player()("D 2 2; F; D 2 2; 2 1").board[1][0] == "1"
    assert "E ends the game" in Player()("Q").message


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("D 2 1; D 2 1", "C 2 1"),
        ("F 2 1; F 2 1", "UF 2 1"),
        ("UF 2 1", "F 2 1"),
        ("UQ 2 1", "Q 2 1"),
        ("C 2 1", "D 2 1"),
        ("D 2 1; C 2 1", "F ROW COL"),
        ("S 2 1", "no bombsweep"),
        ("F 1 1 1 3; D 6 6", "R starts"),
        ("F 1 1 1 3; EFFECT life", "R starts"),
        ("falg 1 1", "FLAG"),
        ("EFFECT draws", "cut-time"),
        ("R 37", "0 to 36"),
        ("R seed 4294967296", "4294967295"),
        ("WAIT -1", "'-1'"),
        ("B 1", "takes nothing"),
        ("DIAG maybe", "on, off"),
    ],
)
def test_a_refusal_says_what_to_do(lines, advice):
    got = Player()(lines)
    assert not got.ok
    assert advice in got.message


def test_the_third_bomb_ends_a_challenge():
    player = Player(THREE)
    assert (player("D 1 1 1 3").state, player("B").lives) == ("playing", 1)
    got = player("D 1 5")
    assert (got.state, got.reason, got.detonated) == ("lost", "bomb", 3)


def test_a_chord_stops_at_the_last_life():
    got = Player(rules="classic")("D 2 2; F 3 1 3 2; C 2 2")
    assert got.board[:2] == ["X#####", "#2####"]


def test_immunity_covers_a_whole_chord():
    got = Player(THREE, "classic")("D 2 2; F 3 1 3 2; EFFECT immunity; C 2 2")
    assert (got.board[0][:3], got.lives, got.immunity) == ("*2*", 1, False)


def test_no_flood_opens_one_cell():
    assert Player(flood=False)("D 6 6").board[4:] == ["######", "#####."]


def test_no_flag_win():
    assert Player(flag_win=False)("F 1 1 1 3").state == "playing"


def test_precedence_of_endings():
    assert Player(rules="classic")("F 1 1; D 1 3").reason == "bomb"
    assert Player()("F 1 1; D 1 3").reason == "flagged"
    assert Player()("D 1 1 1 3").state == "playing"
    assert Player(flag_win=False)("EFFECT limit; D 2 4 1 4 6 6 1 2").reason == "cleared"


def test_running_out_of_digs():
    lines = "EFFECT limit; D 2 1 2 2 2 3 2 4"
    player = Player()
    assert player(lines).digs_left == 0
    assert (player("D 6 6").ok, player("F 1 1 1 3").state) == (False, "won")
    assert Player(flag_win=False)(lines).reason == "digs"
    assert Player(flag_win=False)(f"EFFECT sweep; {lines}").state == "playing"


def test_a_second_limit_never_raises_the_first():
    assert Player()("EFFECT limit; D 2 1; EFFECT limit").digs_left == 3


def test_a_sweep_opens_flags_shows_bombs_and_is_no_dig():
    got = Player(THREE)("F 2 2; EFFECT sweep; EFFECT immunity; S 1 1")
    assert (got.board[:2], got.safe_digs, got.immunity, got.sweeps) == (
        ["*2####", "12####"],
        0,
        True,
        0,
    )


def test_only_a_terminal_asks_for_the_sweeps_cell():
    assert Player(THREE)("EFFECT sweep; 1 1").board[0][0] == "X"
    assert Player(THREE, at_terminal=True)("EFFECT sweep; 1 1").board[0][0] == "*"


def test_time_effects():
    assert Player(rules="plus")("EFFECT add-time").time_left == 270
    got = Player(rules="plus")("F 2 2; WAIT 220; EFFECT cut-time")
    assert (got.reason, got.elapsed, got.time_left) == ("time", 220, 0)
    assert "no time limit" in Player()("EFFECT cut-time").message


def test_a_late_move_is_not_played():
    player = Player(time_limit=10)
    player("F 2 2")
    reply = player.sitting.answer("D 6 6", waited=99_000)
    got = player("B")
    assert (not reply.error, got.reason, got.elapsed, got.safe_digs) == (False, "time", 10, 0)


def test_a_pause_stops_the_clock_until_the_next_line():
    player = Player()
    player("F 2 2; PAUSE")
    player.sitting.answer("B", waited=50_000)
    player.sitting.answer("B", waited=2000)
    assert player("B").elapsed == 2


def test_an_offer_never_swallows_a_line():
    player = offered()
    assert player("B; H; M; M; M; WAIT 1; nonsense; D 2 1").offer
    got = player("F 6 6")
    assert (got.offer, got.effect, got.board[5][5]) == (False, None, "F")


def test_answering_an_offer():
    assert offered()("Y").effect
    got = offered()("N")
    assert (got.offer, got.effect) == (False, None)
    assert Player()("Y").ok


def test_reset():
    player = Player((8, 7, 5), seed=2**32 - 1)
    got = player("F 1 1; WAIT 9; DIAG; R")
    assert (got.seed, got.elapsed, got.bombs_left, got.width, got.assisted) == (0, 0, 5, 8, False)
    got = player("R 9 seed 77")
    assert (got.seed, got.bombs) == (77, 9)
    assert player.truth == Player((8, 7, 9), seed=77).truth


def test_reset_plays_a_files_board_again_unless_told_otherwise():
    player = Player(THREE)
    truth = player.truth
    assert player("R; DIAG").layout == truth
    assert player("R seed 1; DIAG").layout != truth


def test_a_levels_name_keeps_the_options_and_moves_the_seed_only_after_a_move():
    player = Player("easy", seed=5, lives=4)
    assert player("hard").seed == 5
    got = player("F 1 1; beginner")
    assert (got.seed, got.lives, got.rules) == (6, 4, "classic")


@pytest.mark.parametrize("telling", ["DIAG", "EFFECT reveal", "EFFECT limit", "EXPORT text"])
def test_what_was_shown_stays_true(telling):
    player = Player((6, 6, 20))
    truth = player.truth
    board = player(telling).board
    row, col = next((r, c) for r, c in cells_of(truth, "*") if board[r][c] == "#")
    got = player(f"D {row + 1} {col + 1}")
    assert (got.detonated, got.assisted, player.truth) == (1, True, truth)


def test_the_layout_shows_only_with_the_diagnostic_or_after_the_end():
    player = Player()
    lines = "B", "DIAG", "B", "DIAG ON", "F 2 2", "DIAG OFF", "E"
    assert [hasattr(player(line), "layout") for line in lines] == [
        False,
        True,
        False,
        True,
        True,
        False,
        True,
    ]
    assert player("B").state == "ended"


@pytest.mark.parametrize("place", ["B", "LEARN", "DRILL", "ANALYSE; 1#; ", "MENU", "E; REPLAY"])
def test_help_names_every_command_and_explains_each(place):
    player = Player(at_terminal=True)
    player(place)
    listing = player("HELP ALL").message
    for command in player.activity.commands.commands:
        assert command.name in listing or command.name.lower() in LEVELS
        assert detail_of(command) in player(f"HELP {command.name}").message


def test_look():
    player = Player()
    player("D 6 6; F 1 1")
    assert (
        player("LOOK 1").message
        == "Row 1, by column. 1: flag; 2 to 3: hidden; 4: number 1; 5 to 6: blank."
    )
    assert player("LOOK 1 1").message == (
        "Row 1, column 1: flag. Its neighbours follow. "
        "Hidden at (1,2). Number 1 at (2,1). Number 2 at (2,2)."
    )


@pytest.mark.parametrize(
    ("lines", "figures"),
    [
        ("D 6 6; WAIT 4; D 1 2", "Time 4.00 s, 3BV/s 0.50. 3BV 2, 2 clicks, efficiency 100%."),
        (
            "D 6 6; WAIT 2; F 1 1 1 3",
            "Time 2.00 s, 3BV/s 0.50. 3BV 2 (1 solved), 3 clicks, efficiency 33%.",
        ),
    ],
)
def test_a_win_shows_its_figures(lines, figures):
    assert figures in Player()(lines).message


def test_a_start_cell_counts_as_a_click():
    Path("board").write_text("*.*...\n" + "......\n" * 5 + "start 6 6")
    assert "efficiency 100%" in run("play", "--board", "board", stdin="D 1 2").out


def test_naming_the_same_level_again_does_not_forget_what_was_shown():
    player = Player("easy")
    row, col = cells_of(player.truth, "*")[0]
    got = player(f"DIAG; easy; D {row + 1} {col + 1}")
    assert (got.assisted, got.detonated) == (True, 1)


@pytest.mark.parametrize(
    ("lines", "assisted"),
    [
        ("DIAG; R", True),
        ("HINT; DIAG; R; R", True),
        ("HINT; R", False),
        ("E; R", False),
        ("RETRY; R", False),
    ],
)
def test_a_files_board_stays_assisted_once_its_layout_was_shown(lines, assisted):
    assert Player()(f"{lines}; F 1 1 1 3").assisted == assisted
