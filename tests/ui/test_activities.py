"""Every activity on a real terminal: the way round, the mouse, settings, sizes and signals."""

import os
import re
import select
import signal
import struct
import threading
from datetime import date
from functools import partial

import pyte
import pytest

from sweeper.session.menu import Home
from sweeper.session.options import Options
from sweeper.session.sitting import Sitting
from sweeper.session.stored_games import StoredGames
from sweeper.storage import library
from sweeper.storage.config import Settings, read
from sweeper.storage.database import Database
from sweeper.ui.drivers.player import run_at_terminal
from sweeper.ui.terminal import Terminal
from tests.support.command import board_file, run
from tests.support.paths import posix_only
from tests.support.player import Player
from tests.support.terminal import DOWN, RIGHT, SMALL, UP

LOSER = "play expert --no-guess --seed 7"  # Its (12,17) is provably a bomb.


def test_sweeper_alone_is_the_menu_at_a_terminal_and_help_in_a_pipe(open_game):
    game = open_game("")
    game.shows("resume.*1 easy.*5 expert.*no-guess.*daily.*learn.*drill.*records.*settings")
    game.shows("plus rules you race a countdown.*MOUSE turns the mouse on")
    assert game.enter("", "needs no guess.*no countdown")
    assert open_game("", pipe="2>&1 | cat", ready=False).shows("Other|Options")
    done = run()
    assert "Usage:" in done.out + done.err


@pytest.mark.parametrize(
    ("options", "term"), [("", "xterm"), ("", "dumb"), ("--screen-reader", "xterm")]
)
def test_the_way_round_by_typing(open_game, options, term):
    game = open_game(options, TERM=term)
    for line, shown in [
        ("learn", "Lesson 1 of"),
        ("2 4", "Right!"),
        ("menu", "7 learn"),
        ("deep", "deep boards"),
        ("boards no-guess", "no-guess boards"),
        ("expert", "ombs left 99"),
        ("r seed 7", "seed 7"),
        ("12 17", "A\\smistake"),
        ("drill", "from your own game"),
        ("daily", f"daily board for\\s{date.today()}"),
        ("", "Opened"),
        ("menu", "9 records"),
        ("back", "Resumed"),
    ]:
        game.enter(line, shown)
    game.type("quit\r")
    assert (game.wait(), "The game is kept" in game.text) == (0, True)


def test_the_way_round_by_mouse_alone(open_game):
    game = open_game("play --mouse --seed 7")
    for place, shown in [
        ("learn", "Lesson 1 of"),
        ((2, 4), "Right!"),
        ("[Next]", r"\(2/3\)"),
        ("[Menu]", "boards +random"),
        ("choose no-guess", "kind of board"),
        ("no-guess", "boards +no-guess"),
        ("expert", "seed 7"),
        ("[Start]", "Opened"),
        ("12 17", "A mistake"),
        ("[Drill]", "from your own game"),
        ("[Show]", "Step 1 of"),
        ("[Next step]", "Step 2 of"),
        ("[Menu]", "0 of 1 puzzle"),
        ("records", "1 game, 0 wins"),
        ("[Back]", "6 daily"),
        ("daily", "daily board"),
    ]:
        if place == "12 17":
            game.click((3 + 2 * 17, game.place(12, 1)[1]))
        else:
            game.click(game.find(place) if isinstance(place, str) else game.place(*place))
        game.ready(shown)
    game.click(game.find("[Quit]"))
    assert game.wait() == 0


def test_ctrl_c_in_a_game_says_how_to_leave(open_game):
    game = open_game(SMALL)
    game.type("\x03")
    assert game.ready("QUIT or Ctrl-D leaves")


def test_a_short_menu_says_that_it_has_more_rows(open_game):
    game = open_game("--mouse", columns=40, lines=12)
    for _ in range(13):
        before = game.text
        game.click(game.find("more: Up, Down"))
        game.until(lambda before=before: game.text != before and "more: Up" in game.text)
    assert game.shows("> 0 settings")


def test_a_row_being_edited_does_not_follow_the_player_out_of_the_editor(open_game):
    game = open_game(f"{SMALL} --mouse")
    game.type("analyse\r1#\r##\r\redit\r")
    game.shows(r"1 \| 1#\Z")
    game.click(game.find("[Back]"))
    assert game.ready("Resumed")


def test_a_replay_for_the_mouse_stays_open_at_its_end(open_game):
    Player()("D 6 6; SAVE game")
    game = open_game("replay game --mouse --speed 99")
    game.shows("move 1 of 1")
    game.click(game.find("[First]"))
    assert game.shows("move 0 of 1")


def test_a_screen_reader_is_told_an_analysis_in_words():
    said = run("analyse", "-", "--bombs", 1, "--screen-reader", stdin="1#\n##\n").out
    assert "Row 1" in said
    assert "Chance 33% at (1,2), (2,1) and (2,2)." in said


def test_settings_take_effect_at_once_and_are_kept(open_game, home):
    game = open_game(SMALL)
    game.enter("h", "MOUSE turns the mouse on")
    game.enter("mouse", r"\[Hint\].*mouse is now on")
    game.click(game.place(6, 6))
    game.ready("opened")
    game.enter("settings", "theme +auto")
    game.type("\r\r")
    game.ready("theme +light")
    game.type(f"{DOWN}{DOWN}{UP}\r\r")
    game.ready("keys +vi")
    game.enter("back", "hjkl")
    assert game.cell(5, 5).bg == "eeeeee"
    assert read(str(home / "config.toml")) == (Settings("light", "vi", mouse=True), [])
    game.enter(":mouse off", "mouse is now off")
    game.until(lambda: game.raw.rfind(b"?1000l") > game.raw.rfind(b"?1000h"))
    game.until(lambda: "hjkl" in game.text and "[Hint]" not in game.text)


def test_no_history_keeps_no_setting(open_game, home):
    open_game(f"{SMALL} --no-history").enter("set theme light", "not kept")
    assert not home.exists()


@pytest.mark.parametrize(
    ("options", "keys"), [("--keys vi", "2G4|d"), ("--keys arrows", f"{DOWN}{RIGHT * 3}\r")]
)
def test_a_lesson_takes_the_keys(open_game, options, keys):
    game = open_game(f"learn {options}")
    game.type(keys)
    game.ready("Right!")
    assert game.enter("", r"\(2/3\)")


def test_a_replay_and_the_editor_take_the_mouse(open_game):
    Player()("F 1 1; WAIT 900; D 6 6; SAVE game")
    replay = open_game("replay game --mouse")
    replay.click(replay.find("[Last]"))
    replay.shows("Paused: move 2 of 2")
    editor = open_game(f"analyse {board_file(['###', '111'], 'position')} --mouse")
    editor.click(editor.place(2, 2))
    assert editor.shows(r"  2 .1 .2 .1.*Hint: D 1 2")


def test_a_proof_is_shown_a_step_at_a_time_with_that_steps_cells_lit(open_game):
    game = open_game("learn chain")
    count, seen = int(game.enter("show", r"Step 1 of (\d)")[1]), set()
    for number in range(1, count + 1):
        sentence = game.ready(rf"Step {number} of {count}: (.*?)\n(?:Enter|NUDGE)")[1]
        for row, col in re.findall(r"\d at \((\d),(\d)\)", sentence):
            assert game.cell(int(row), int(col)).bg == "87d7ff"
        seen.add("".join(game.screen.display[:8]))
        game.type("\r")
    assert len(seen) == count > 2


@pytest.mark.parametrize("options", ["", "--mouse"])
@pytest.mark.parametrize(("level", "last"), [("beginner", 9), ("expert", 30)])
def test_a_large_terminal_has_a_large_board_in_the_middle(open_game, options, level, last):
    game = open_game(f"play {level} {options}", columns=200, lines=55, ready=False)
    game.shows("dig>")
    game.until(lambda: not game.screen.cursor.hidden)  # It is hidden while the screen is drawn.
    tiles = [
        (x, y)
        for y in range(55)
        for x in range(200)
        if game.screen.buffer[y][x].bg in ("8a8a8a", "808080")
    ]
    (left, top), (right, bottom), (x, y) = min(tiles), max(tiles), game.find("dig>")
    assert abs(left + right - 200) < 30 and abs(top + bottom - 55) < 4
    assert right - left + 1 >= 4 * last
    assert 0 < x - right < 10 and top <= y <= bottom
    game.click((right, bottom), button=2)
    game.type("f 1 1\r")
    game.shows(r"Flagged \(1,1\)")
    assert game.until(lambda: game.text.count("⚑") == (3 if options else 2))


@posix_only
@pytest.mark.parametrize("way", ["SIGTERM", "SIGQUIT"])
@pytest.mark.parametrize("options", ["", "--mouse"])
@pytest.mark.parametrize("command", ["menu", SMALL, "drill", "learn", "replay game", "analyse"])
def test_a_signal_leaves_the_terminal_restored(open_game, command, options, way):
    import termios

    Player()("F 1 1; WAIT 900; D 6 6; SAVE game")
    game = open_game(f"{command} {options}", ready=False)
    game.shows(r"[>|]\Z")
    game.child.kill(getattr(signal, way))
    assert game.wait() == 128 + getattr(signal, way)
    flags = termios.tcgetattr(game.child.child_fd)[3]
    assert flags & termios.ECHO and flags & termios.ICANON
    for mode in b"1049", b"1000", b"1006", b"2004":
        assert game.raw.rfind(b"?" + mode + b"l") >= game.raw.rfind(b"?" + mode + b"h")


class Guest:
    """A sitting in a thread of this process, on a pseudo-terminal of its own."""

    def __init__(self, folder, size, settings):
        import fcntl
        import termios

        self.far_end, near_end = os.openpty()
        fcntl.ioctl(near_end, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.database = partial(Database, folder)
        self.thread = threading.Thread(target=self.sit, args=(near_end, settings), daemon=True)
        self.thread.start()

    def sit(self, near_end, settings):
        with (
            open(near_end, encoding="utf-8") as keys,
            open(os.dup(near_end), "w", encoding="utf-8") as out,
        ):
            terminal = Terminal(keys, out, out, {"TERM": "xterm-256color"})
            own = StoredGames(Options(), self.database)
            sitting = Sitting(own, settings, has_screen=True)
            run_at_terminal(sitting, sitting.enter(Home(sitting)), terminal)

    def enter(self, line, pattern):
        os.write(self.far_end, line.encode())
        while not re.search(pattern, text := "\n".join(self.screen.display), re.DOTALL):
            assert select.select([self.far_end], [], [], 30)[0], text
            self.stream.feed(os.read(self.far_end, 65536))


@posix_only
def test_two_sittings_in_one_process_do_not_touch_each_other(tmp_path, home, capfd):
    handler = signal.getsignal(signal.SIGTERM)
    one = Guest(tmp_path / "one", (80, 24), Settings())
    two = Guest(tmp_path / "two", (200, 55), Settings("ascii", "vi"))
    for guest, line, pattern in [
        (one, "", "menu>"),
        (two, "", "menu>"),
        (one, "beginner\r", "9x9"),
        (two, "expert\r", "30x16"),
        (one, "f 1", "dig> f 1"),
        (two, "jf", r"Flagged \(2,1\)"),
        (one, " 5\r", r"⚑.*Flagged \(1,5\)"),
        (one, "set theme light\r", "now light"),
        (two, ":learn\r", "Lesson 1"),
        (one, "undo\r", "bombs left 10"),
        (two, ":back\r", "bombs left 98"),
    ]:
        guest.enter(line, pattern)
    assert signal.getsignal(signal.SIGTERM) == handler
    one.enter("\x04", "The game is kept")
    two.enter("ggf", "bombs left 97")
    two.enter("\x04", "The game is kept")
    for guest, board in (one, "9x9/10"), (two, "30x16/99"):
        guest.thread.join(30)
        os.close(guest.far_end)
        with guest.database() as database:
            assert [
                game.board for game in library.listings(database, library.Query.own("unfinished"))
            ] == [board]
    assert (home.exists(), capfd.readouterr()) == (False, ("", ""))
