"""Lines of several moves, runs, bare numbers, the words that people try, RETRY and BACK."""

import shutil

import pytest

from tests.support.command import objects, run
from tests.support.paths import DATA
from tests.support.player import Player

AT_TERMINAL = {"at_terminal": True}


def test_one_line_takes_several_commands_and_one_undo_takes_it_back():
    player = Player()
    before = player("B").board
    assert player("d 6 6 f 1 3 mark(1,2)uf1 2").board[0] == "##F1.."
    assert player("UNDO").board == before
    assert player("6 6 F 1 1").board[0] == "F##1.."


@pytest.mark.parametrize(
    "line",
    [
        "d 6 6 f",
        "d f 1 1",
        "d 6 6 f 1",
        "d 6 6 f 7 7",
        "d 6 6 undo",
        "3d4",
        "6 1-7",
        "1-2 1-2",
        "6 1-",
    ],
)
def test_a_line_with_a_slip_anywhere_changes_nothing(line):
    player = Player()
    before = player.state
    assert not player(line).ok
    assert player.state == before


def test_a_run_goes_either_way_and_passes_over_what_is_done():
    player = Player(flag_win=False)
    assert player("F 1 3-1").board[0] == "FFF###"
    assert player("D 6-2 1").board[1] == "1211.."
    assert player("UF 1 2-6").board[0] == "F##1.."
    assert player("Q 1 2; Q 1 1-3").board[0] == "???1.."
    assert "Nothing is left" in player("D 6 1-6").message


def test_runs_cannot_make_a_line_huge():
    assert "at most 100,000" in Player((1000, 6, 9))("F" + " 1 1-1000" * 101).message


def test_at_a_terminal_a_bare_number_flags_or_chords():
    player = Player(flag_win=False, **AT_TERMINAL)
    assert "touches 2 bombs" in player("6 6; 2 2").message
    assert not player("D 1 4").ok
    assert player("1 4").board[0] == "##F1.."
    assert not player("D 2 3").ok
    assert player("2 3").reason == "cleared"
    assert Player(flag_win=False, **AT_TERMINAL)("6 6; 2 4-1").reason == "cleared"


def test_a_closed_neighbour_may_be_the_bomb_so_nothing_is_flagged():
    player = Player(["*.", "..", ".."], **AT_TERMINAL)
    player("3 1; F 1 2; EFFECT close; UF 1 2")
    assert (player("2 1").ok, player("B").board[0]) == (False, "/#")


def test_in_a_script_a_bare_number_stays_refused():
    assert [Player()(lines).ok for lines in ("6 6; 1 4", "6 6; F 1 3; 2 3")] == [False, False]


@pytest.mark.parametrize(
    ("line", "same"),
    [
        *((f"{word} 2 1", "D 2 1") for word in ("open", "Reveal", "click")),
        ("mark 1 1", "F 1 1"),
        ("new", "R"),
        ("restart 3", "R 3"),
        ("?", "H"),
        ("? undo", "HELP UNDO"),
    ],
)
def test_the_words_that_people_try(line, same):
    assert Player()(line) == Player()(same)


def test_rules_and_stats(home):
    assert "Challenge rules: 3 lives" in Player()("rules").message
    assert ("No game" in Player()("stats").message, home.exists()) == (True, False)
    home.mkdir()
    shutil.copy(DATA / "version-1.sqlite3", home / "history.sqlite3")
    assert "On all boards: 2 games, 1 win" in Player()("stats").message


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("tutorial", "mean HELP?"),
        ("opn 3 4", "mean DIG?"),
        ("flg 3 4", "mean FLAG?"),
        ("ent 3 4", "mean DIG?"),
        ("rest 3 4", "mean DIG?"),
        ("b4", "ROW COL, two numbers: D 3 4"),
        ("b 4", "ROW COL, two numbers: D 3 4"),
        ("? 3 4", "Q 3 4"),
        ("A1", "ROW COL, two numbers: D 3 4"),
        ("e5", "ROW COL, two numbers: D 3 4"),
    ],
)
def test_a_slip_gets_the_advice_that_fits(line, advice):
    assert advice in Player()(line).message


def test_r5_is_a_new_game_only_in_a_script():
    assert (Player()("r5").bombs, Player(**AT_TERMINAL)("r5").bombs) == (5, 2)


def test_help_is_short_and_help_effects_names_each():
    assert len(run("play", "easy", stdin="H").out.partition("> H")[2].splitlines()) <= 10
    assert all(name in Player()("help effects").message for name in ("reveal", "cut-time", "close"))


@pytest.mark.parametrize("seed", range(8))
def test_retry_plays_the_board_as_the_first_dig_left_it(seed):
    player = Player((6, 6, 20), seed=seed, lives=30)
    player("D 1 1; WAIT 5")
    truth = player.truth
    got = player("RETRY")
    assert (got.board[0], got.assisted, got.elapsed, got.seed) == ("######", True, 0, seed)
    player("SAVE game; LOAD game; D 6 6")
    assert (player.truth, player.game.deal.retry) == (truth, True)
    got = player("R")
    assert (got.seed, got.assisted) == (seed + 1, False)


def test_a_save_of_version_2_opens():
    got = objects("resume", DATA / "version-2.save")[0]
    assert (got["assisted"], got["board"][4]) == (True, "####2####")


def test_back_returns_to_the_game_that_was_left():
    player = Player("beginner", **AT_TERMINAL)
    assert not player("BACK").ok
    board = player("D 5 5").board
    assert "BACK" in player("R").message
    assert player("expert; BACK").board == board
    assert not player("BACK").ok


@pytest.mark.parametrize(
    ("line", "tip"),
    [
        ("1 2", "dig (1,2)"),
        ("1 4", "flag round (1,4)"),
        ("d 1 4", "cannot dig (1,4)"),
        ("f 1", "row 1, column ..."),
        ("1 2 f 1 1", "2 cells, ending at (1,1)"),
        ("7", "off the board"),
        ("why 1 1", "WHY ROW COL: is this cell safe?"),
    ],
)
def test_a_half_typed_line_says_what_it_would_do(line, tip):
    player = Player(**AT_TERMINAL)
    player("6 6")
    assert player.activity.preview(line)[1] == tip


def test_after_back_no_board_is_dealt_again_and_a_retry_counts_as_help():
    assert Player("beginner")("D 5 5; R; D 5 5; E; BACK; R").seed == 2
    assert Player("beginner")("D 5 5; RETRY; E; BACK").assisted


def test_a_second_reset_still_names_the_way_back():
    assert "BACK" in Player("beginner", **AT_TERMINAL)("D 5 5; R; R").message


def test_enter_drops_a_question_only_at_a_terminal():
    boards = [Player(**where)("Q;;2 1").board[1][0] for where in ({}, AT_TERMINAL)]
    assert boards == ["?", "1"]
