"""Setting a time, and racing a code, a save, a stored game or a replay."""

from pathlib import Path

import pytest

from sweeper.engine.levels import LEVELS
from sweeper.racing import code
from sweeper.session.options import Options
from sweeper.storage import config
from sweeper.storage.files import load_game
from sweeper.text import InputError
from tests.support.brute_force import cells_of
from tests.support.command import objects, run
from tests.support.paths import SAMPLES, needs_samples
from tests.support.player import Player
from tests.support.racing import Racer, dig_on_a_bomb, share_solved
from tests.support.terminal import Terminal


def won_game(board="intermediate", **options):
    """Each dig comes a second after the last."""
    player = Player(board, rules="classic", **options)
    player("D 5 5")
    for row, col in cells_of(player.truth, ".12345678"):
        if player.state["board"][row][col] == "#":
            player(f"D {row + 1} {col + 1}", 1000)
    assert player.state["state"] == "won"
    return player


def test_a_seed_gives_the_board_of_no_guess_play_with_its_start_open():
    first, played = Racer("expert")("B"), Player("expert", seed=7, no_guess=True).state
    assert (first.board, first.seed, first.rivals) == (played["board"], 7, [])
    assert not hasattr(first, "code") and not hasattr(first, "layout")


def test_progress_is_the_share_of_the_3bv_solved():
    racer = Racer("intermediate")
    replies = racer.clear()
    assert [one.progress for one in replies] == [
        share_solved(racer.truth, o.board) for o in replies
    ]
    assert replies[0].progress < 0.1 and replies[-1].progress == 1


def test_flags_do_not_win_and_there_is_no_help():
    racer = Racer("beginner")
    for row, col in cells_of(racer.truth, "*"):
        assert racer(f"F {row + 1} {col + 1}").state == "playing"
    before = racer.state
    for line in "HINT", "NUDGE", "WHY 1 1", "ODDS", "AUTO", "UNDO", "DIAG", "PAUSE", "SAVE x":
        assert "This race has no" in racer(line).message
    assert not racer("REVIEW").ok and not racer("CODE").ok
    assert racer.state == before and not before["assisted"]


def test_in_a_script_each_bomb_adds_five_seconds_and_ends_nothing():
    racer = Racer("beginner")
    bombs = [f"D {row + 1} {col + 1}" for row, col in cells_of(racer.truth, "*")]
    assert racer(bombs[0]).elapsed == 5
    got = racer(" ".join(bombs[1:]))
    assert (got.state, got.elapsed, "".join(got.board).count("X")) == ("playing", 50, 10)
    assert code.read(racer.clear(gaps=[0])[-1].code).times[-1] == 50_000


def test_at_a_terminal_a_bomb_freezes_the_player_and_drops_the_rest_of_the_line():
    racer = Racer("beginner", at_terminal=True)
    assert racer("B", 60_000).elapsed == 0  # The clock waits for Enter.
    board = racer("").board
    safe = next(f"D {r + 1} {c + 1}" for r, c in cells_of(racer.truth, "123") if board[r][c] == "#")
    frozen = racer(f"{dig_on_a_bomb(racer.truth, board)} {safe}")
    assert (frozen.detonated, frozen.safe_digs, frozen.elapsed) == (1, 0, 0)
    assert "frozen for 0.1 s more" in racer(safe, 4999).message
    assert racer(safe, 1).safe_digs == 1


def test_a_review_leaves_the_freezes_out():
    racer = Racer("beginner")
    racer(dig_on_a_bomb(racer.truth, racer("B").board), 1000)
    replies = racer.clear()
    assert replies[-1].elapsed == len(replies) + 5
    assert {dig["pause"] for dig in racer("REVIEW").review} == {1}


def test_a_ghost_keeps_the_pace_that_was_set_and_can_be_finished_after():
    ann = Racer("expert")
    ann("NAME Ann")
    set_by_ann = ann.clear(gaps=[1000, 0, 2000])
    bob = Racer(set_by_ann[-1].code, seed=1)
    assert bob("B").board == set_by_ann[0].board
    for second in range(1, set_by_ann[-1].elapsed + 1):
        (rival,) = bob("WAIT 1").rivals
        true = max(one.progress for one in set_by_ann if one.elapsed <= second)
        assert rival == {"name": "Ann", "progress": pytest.approx(true, abs=0.05)}
    assert rival["progress"] == 1 and bob("WAIT 3").state == "playing"
    end = bob.clear(gaps=[0])[-1]
    assert (end.state, end.lead, end.seed) == ("won", -3, None)
    assert "Ann won" in end.message and "lost" in end.message and "gained" in end.message
    assert [one["seconds"] for one in end.splits] == [end.elapsed, 0, 0, 0, 0]
    assert sum(one["rival_seconds"] for one in end.splits) == pytest.approx(end.elapsed - 3)
    assert code.read(end.code).layout == code.read(set_by_ann[-1].code).layout


@pytest.mark.parametrize(
    ("gap", "verdict"), [(900, "You won by"), (1000, "a tie"), (1100, "ghost won")]
)
def test_the_first_to_clear_the_board_wins(gap, verdict):
    word = Racer("beginner").clear()[-1].code
    assert verdict in Racer(word).clear([gap])[-1].message


def test_a_save_is_raced_from_its_own_first_dig_on_the_layout_that_it_left():
    seed = next(
        n for n in range(99) if Options().deal(LEVELS["intermediate"], n).layout.is_bomb((4, 4))
    )
    played = won_game(seed=seed)
    played("SAVE won.txt")
    racer = Racer("won.txt")
    assert racer.truth == played.truth
    assert racer("B").board == Player("intermediate", seed=seed)("D 5 5").board
    assert racer.clear()[-1].lead == 0


@pytest.mark.parametrize(("top", "says"), [("..*...", False), ("*.*...", True)])
def test_it_says_if_the_board_needs_a_guess(top, says):
    """A bomb in the corner could as well be in the cell beside it."""
    board = [top, "..*...", "***...", *["......"] * 3]
    player = Player(board, flag_win=False)
    player("D 6 6")
    for row, col in cells_of(board, "."):
        player(f"D {row + 1} {col + 1}")
    player("SAVE won.txt")
    assert ("needs a guess" in Racer("won.txt").reply.message) == says


def test_a_win_by_flags_ends_when_it_did():
    player = Player("intermediate", seed=1)
    player("D 5 5")
    for row, col in cells_of(player.truth, "*"):
        player(f"F {row + 1} {col + 1}", 500)
    player("SAVE flags.txt")
    racer = Racer("flags.txt")
    assert [racer(line).rivals[0]["progress"] == 1 for line in ("WAIT 19", "WAIT 1")] == [
        False,
        True,
    ]


def test_the_menu_and_the_library_race_ones_own_best():
    player = won_game("beginner", at_terminal=True, stores=True, seed=None)
    truth = player.truth
    for lines in "MENU; race; best beginner", "GAMES; RACE 1", "GAMES; 1; race", "MENU; RACE 1":
        assert player(lines).rivals == [{"name": "game 1", "progress": 0}]
        assert player.activity.game.board.layout.rows() == truth
    player.leave()


def test_a_code_can_be_pasted_at_the_menu_and_a_name_is_kept():
    word, player = Racer("beginner").clear()[-1].code, Player(None, at_terminal=True)
    player.sitting.settings_path = config.config_path()
    for lines in "RACE; {}", "MENU; {}", "MENU; sweeper race {}", "easy; RACE beginner, eh? {}":
        assert player(lines.format(f'"{word[:50]} {word[50:]}"')).rivals[0]["name"] == "ghost"
    assert "signed ghost" in player("NAME auto").message
    assert not player("NAME \x1b[31m").ok and player("NAME a=b  c").ok
    assert config.read(config.config_path())[0].name == "a=b c"


def test_racing_the_board_of_an_unfinished_game_counts_as_help_there():
    player = Player("beginner", seed=7, no_guess=True, at_terminal=True, stores=True)
    assert not player("; MENU; BACK").assisted
    player.leave()
    racer = Racer("beginner", at_terminal=True, stores=True)
    racer("")
    racer.clear()
    assert racer("RESUME").assisted
    racer.leave()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("101 10", "a side is at most 100"),
        ("6 35", "too crowded"),
        ("6 0", "The start alone clears"),
        ("9x9", "needs a count of bombs"),
        ("expert 3", "has its own bombs"),
        ("12", "There is no game 12"),
        ("nothing.avf", "No such file"),
        ("nothing", "not a level, a whole race code, a file"),
        (f"{'x' * 50}.avf", "No such file"),
        ("lost.txt", "not won"),
        ("board.txt", "holds no game"),
        ("swprace12", "cut off or changed"),
    ],
)
def test_what_cannot_be_raced_is_refused_with_the_cause(words, cause):
    Player()("D 1 2; END; SAVE lost.txt")
    Path("board.txt").write_text("*..\n...\n")
    with pytest.raises(InputError, match=cause):
        Racer(*words.split())


@needs_samples
def test_each_won_replay_is_a_ghost_with_its_own_time():
    won = 0
    for path in sorted((SAMPLES / "replays").glob("*expert*")):
        game = load_game(str(path))[0].history.game
        if game.standing.state == "won":
            won += 1
            end = Racer(path).clear(gaps=[0])[-1]
            assert (end.lead, end.layout) == (game.elapsed / 1000, game.board.layout.rows())
    assert won


def script_for(racer):
    digs = (f"D {row + 1} {col + 1}" for row, col in cells_of(racer.truth, ".12345678"))
    return "\n".join(["WAIT 30", *digs])


def test_the_command_prints_a_line_to_paste_and_takes_it_back_in_pieces_or_in_a_file():
    script = script_for(Racer("expert"))
    *_, word, result = run(
        "race", "expert", "--seed", 7, "--name", "Ann", "--quiet", stdin=script
    ).out.splitlines()
    assert result == "Result: won after 0:30"
    assert word in run("race", "--seed", 7, stdin=f"expert\nNAME Ann\n{script}").out.splitlines()
    Path("chat.txt").write_text(f"Ann: beat this\r\n{word[:80]}\r\n{word[80:]}\r\n", "utf-16")
    for arguments in [f'"{word[:80]}', f'{word[80:]}"'], ["chat.txt"]:
        replies = objects("race", *arguments, stdin=script)
        assert all(reply["rivals"][0]["name"] == "Ann" for reply in replies)
        assert replies[-1]["lead"] == 0 and code.read(replies[-1]["code"]).name == "ghost"
    for arguments, cause in ([word[:-1]], "cut off"), ([word, "--seed", 1], "--seed"), ([], "what"):
        done = run("race", *arguments)
        assert done.code == 2 and cause in done.err
    assert run("race", "beginner", "--strict", stdin="HINT").code == 1


def test_on_a_terminal_the_ghosts_bar_is_beside_an_expert_board_and_the_code_outlasts_the_screen():
    racer = Racer("expert")
    word = racer.clear(gaps=[10])[-1].code
    with Terminal(f"race {word} --mouse --name Bob") as game:
        game.ready(r"\n  1 [^\n]{60} > you\n.*\n 16 .*Race ghost")
        game.type("\r")
        game.shows(r"\n  4 [^\n]{60} +[0-9.]+ s\n.*ghost has cleared")
        game.type(f"\x1b[200~{script_for(racer)}\n\x1b[201~")
        game.enter("code", "ghost won.*80% to 100%.*swprace")
        game.type("\x04")
        assert game.wait() == 0
        assert code.read(game.raw.decode().split()[-1]).name == "Bob"


def test_a_wrapped_code_that_is_pasted_waits_for_enter_and_a_new_name_is_told_once():
    racer = Racer("beginner")
    word = racer.clear()[-1].code
    with Terminal("menu", lines=60) as game:
        game.ready()
        game.type(f"\x1b[200~{word[:50]}\r{word[50:]}\x1b[201~\r")
        game.ready("The time to beat.*Enter opens")
        game.type(f"\r\x1b[200~{script_for(racer)}\n\x1b[201~")
        game.enter("name Bo", "signed Bo")
        game.enter("rules", "Flags do not win")
        assert game.raw.count(b"signed Bo") == 1


def test_to_leave_a_race_is_to_give_it_up():
    assert "given up" in Racer("beginner", at_terminal=True)("; MENU").message
