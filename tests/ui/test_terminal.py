"""What a player sees and does at a real terminal."""

import re
import signal
import termios
from pathlib import Path

import pytest

from tests.support.command import board_file, objects
from tests.support.terminal import Terminal

A = "play --board board.txt"

UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"


@pytest.fixture
def open_game():
    board_file()
    opened = []

    def make(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        opened[-1].ready()
        return opened[-1]

    yield make
    for terminal in opened:
        terminal.child.close(force=True)


def test_a_win_a_loss_and_ctrl_d(open_game):
    game = open_game(f"{A} --lives 1")
    game.enter("d 6 6", "33 cells opened")
    game.enter("d 1 2", r"You won.*3BV\s2.*Won \|")
    game.enter("r", r"Playing \|[^\n]*\ndig")
    game.enter("d 1 1", r"Boom.*Lost \|")
    game.type("\x04")
    assert game.wait() == 0


def test_enter_at_the_menu_means_easy_with_a_random_seed(open_game):
    seeds = {open_game("play").enter("", r"9x9, 8 bombs, seed (\d+)")[1] for _ in range(2)}
    assert len(seeds) == 2


@pytest.mark.parametrize(
    ("options", "environment", "coloured"),
    [
        ("", {}, True),
        ("", {"NO_COLOR": "1"}, False),
        ("--color never", {}, False),
        ("--color always", {"NO_COLOR": "1"}, True),
    ],
)
def test_colour(open_game, options, environment, coloured):
    game = open_game(f"{A} {options}", **environment)
    game.enter("d 6 6", "opened")
    looks = (
        game.cell(2, 1).fg,
        game.cell(2, 2).fg,
        game.cell(6, 6).reverse,
        game.cell(5, 5).underscore,
    )
    assert looks == (
        ("0087ff", "008700", True, True) if coloured else ("default", "default", False, False)
    )
    game.enter("odds", "percent chance")
    assert (game.cell(1, 1).bg != "default") == coloured


def test_a_hint_marks_its_numbers_without_colour(open_game):
    game = open_game(A, NO_COLOR="1")
    game.enter("d 6 6", "opened")
    game.enter("hint", r"#\s>#.*=1.*Hint: D 1 2")
    assert game.cell(1, 2).data == "#"


def test_the_clock_ticks_and_the_status_shows_effects(open_game):
    game = open_game(A)
    game.enter("effect immunity", r"\| immunity")
    assert game.ready(r"\| 0:0[2-9] \|")


@pytest.mark.parametrize(("options", "term"), [("", "xterm"), ("--mouse", "xterm"), ("", "dumb")])
def test_time_runs_out_at_an_idle_prompt_and_drops_what_was_typed(open_game, options, term):
    game = open_game(f"{A} --time-limit 2 {options}", TERM=term)
    game.enter("f 2 2", "Flagged")
    game.type("r 5")
    game.ready("time ran out")
    game.enter("wait 1", "not running")
    assert "5 bombs" not in game.text


def test_completion_usage_and_history(open_game):
    game = open_game(A)
    game.type("un\t")
    game.shows("unflag +remove a flag.*undo +take a move back")
    game.type("\x03effect imm\t")
    game.shows("dig> effect immunity +EFFECT NAME")
    game.enter("", "cannot detonate")
    game.enter("look 3", "Row 3")
    game.type(UP)
    game.shows(r"dig> look 3 +LOOK ROW \[COL\][^\n]*\Z")
    game.type("\x03")
    game.ready()
    game.type("\x12immu")
    game.shows("search back: immu")
    assert game.enter("", "already immune")


@pytest.mark.parametrize("options", ["", "--mouse"])
def test_a_pasted_block_is_played_line_by_line(open_game, options):
    game = open_game(f"{A} {options}")
    game.type("\x1b[200~d 2 1 # first\r\nnonsense\n\nf 1 1\nf 1\x1b[201~")
    game.shows(r"Flagged \(1,1\).*dig> f 1 ")
    assert b"nonsense'" in game.raw
    if options:
        assert "Line 2: There is no command" in game.text
    assert game.enter(" 3", "You won")


@pytest.mark.parametrize(("options", "term"), [("", "xterm"), ("--mouse", "xterm"), ("", "dumb")])
def test_pause_hides_the_board(open_game, options, term):
    game = open_game(f"{A} {options}", TERM=term)
    game.enter("f 2 2", "Flagged")
    game.enter("pause", "paused")
    assert "#" not in game.text
    game.enter("", r"#  F.*Playing")


def test_the_window_follows_moves_scrolls_and_resizes(open_game):
    game = open_game("play 1000 150000 --seed 1")
    game.enter("f 500 600", r"Rows 49\d-50\d of 1000, columns 58\d-61\d.*Flagged")
    x, y = game.find(" F #")
    assert game.screen.display[y].split()[0] == "500"
    top = game.find("Rows")[1] - sum("#" in line for line in game.screen.display)
    assert "".join(line[x + 1] for line in game.screen.display[top - 3 : top]) == "600"
    game.enter("scroll 1000 1", r"-1000 of 1000, columns 1-33 of 1000[^>]*\n")
    game.type("dia")
    game.shows("dig> dia")
    game.resize(50, 20)
    game.shows(r"columns 1-22 of.*dig> dia")
    game.enter("g", r"_\*.*columns 1-22 of.*diagnostic")


def test_expert_is_whole_at_80x24_with_labels_on_both_sides(open_game):
    game = open_game("play expert")
    assert re.search(r"^  1 ( #){30}  1$.*^ 16 ( #){30}  16$", game.text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "setting", [{"TERM": "dumb"}, {"columns": 40, "lines": 12}, {"pipe": "| tee log"}]
)
def test_poor_terminals_are_playable(open_game, setting):
    game = open_game(A, **setting)
    game.enter("d 6 6", r"  6  \.  \..*opened")
    game.enter("d 1 2", "You won")
    game.type("quit\r")
    assert game.wait() == 0
    if "columns" not in setting:
        assert b"\x1b" not in game.raw
    if "pipe" in setting:
        assert "You won" in Path("log").read_text()


def test_a_line_past_the_limit_is_only_refused(open_game):
    game = open_game(A)
    game.type("\x1b[200~b\n")
    for _ in range(101):
        game.type("x" * 1000)
    game.type("\nlook 1\n\x1b[201~")
    assert game.ready("longer than 100,000.*Row 1")


def test_clicks(open_game):
    game = open_game(f"{A} --mouse")
    for face in "F?#F":
        game.click(game.place(1, 1), button=2)
        game.until(lambda face=face: game.cell(1, 1).data == face)
    game.click(game.place(2, 1))
    game.shows(r"Dug \(2,1\)")
    game.click(game.place(2, 1))
    game.shows("cells opened")
    game.click(game.find("[Reset]"))
    game.shows("bombs left 2")
    game.click(game.find("[Mode: dig]"))
    game.shows("flag>")
    game.click(game.place(4, 5))
    assert game.shows(r"Flagged \(4,5\)")


def test_arrows_and_enter(open_game):
    game = open_game(f"{A} --mouse")
    game.type(DOWN + RIGHT + "\r")
    game.shows(r"# >2.*Dug \(2,2\)")
    game.type(UP + " ")
    assert game.shows(r"Flagged \(1,2\)")


@pytest.mark.parametrize("before", ["", DOWN])
def test_enter_does_not_dig_the_bomb_that_the_coach_points_at(open_game, before):
    game = open_game(f"{A} --mouse")
    game.enter("d 6 6", "opened")
    game.type(before)
    game.enter("why 1 1", "is a bomb")
    game.enter("", r"The cursor is on \(1,1\)")
    game.type(" ")
    assert game.shows(r"Flagged \(1,1\).*detonated 0")


def test_tab_completes_a_files_name(open_game):
    game = open_game(A)
    game.enter("save my game.txt", "Saved")
    game.type("load my g\t")
    game.shows("dig> load my game.txt")
    assert game.enter("", "Loaded")


@pytest.mark.parametrize("options", ["", "--mouse"])
@pytest.mark.parametrize("way", ["\x04", "e\r", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored_however_the_game_ends(open_game, options, way):
    game = open_game(f"{A} {options}")
    game.type(way) if isinstance(way, str) else game.child.kill(way)
    game.wait()
    flags = termios.tcgetattr(game.child.child_fd)[3]
    assert flags & termios.ECHO and flags & termios.ICANON
    for mode in b"1049", b"1000", b"1006", b"2004":
        assert game.raw.rfind(b"?" + mode + b"l") >= game.raw.rfind(b"?" + mode + b"h")
    assert not game.screen.cursor.hidden


def test_the_screen_reader_mode_has_no_grid_and_no_ticking_line(open_game):
    game = open_game(f"{A} --screen-reader")
    game.enter("d 6 6", r"rows 1 to 6.*Number 2\s+at\s+\(2,2\)")
    game.enter("look 1", "1 to 3: hidden")
    game.enter("odds", r"Chance\s100%\sat\s\(1,1\)\sand\s\(1,3\)")
    game.enter("d 1 2", r"You won.*bombs\s+are\s+at\s+\(1,1\)")
    assert not set(game.text) & set("#|")


def test_a_game_on_a_terminal_is_kept_and_resumes(open_game):
    game = open_game(A)
    game.enter("d 6 6", "opened")
    game.type("\x04")
    game.wait()
    assert "sweeper resume" in game.text
    open_game("resume").enter("d 1 2", "You won")
    assert objects("stats")[0]["boards"][0]["best_time"] is None


def test_no_history_stores_nothing(open_game, home):
    open_game(f"{A} --no-history").enter("d 6 6 1 2", "You won")
    assert not home.exists()


def test_bench_shows_a_progress_bar():
    terminal = Terminal("bench beginner --games 50")
    assert (terminal.wait(), "50/50" in terminal.text) == (0, True)


def test_a_long_reply_can_be_paged_in_full_screen(open_game):
    game = open_game(f"{A} --mouse", columns=40, lines=12)
    game.enter("h", "PageDown shows more")
    game.type("\x1b[6~" * 9)
    assert game.shows("X detonated")
