"""Going from one activity to another: the menu, the way back, drills on mistakes, guided games."""

import pytest

from sweeper import hint
from sweeper.engine.view import View
from sweeper.session.commands import commands_for
from sweeper.session.drill import Drill
from sweeper.session.editor import Editor
from sweeper.session.game.play import Play
from sweeper.session.journey import Journeying
from sweeper.session.lesson import Studying
from sweeper.session.menu import Home
from sweeper.session.replay import Replay
from sweeper.storage.config import Settings
from sweeper.training.lessons import LESSONS
from tests.support.brute_force import cells_of
from tests.support.player import Player

WAYS_IN = {"MENU": Home, "LEARN": Studying, "DRILL": Drill, "ANALYSE": Editor, "DAILY": Play}


@pytest.fixture
def sit():
    players = []

    def make(*arguments, **options):
        players.append(Player(*arguments, at_terminal=True, stores=True, **options))
        return players[-1]

    yield make
    for player in players:
        player.leave()


def clear(player):
    for row, col in cells_of(player.truth, ".12345678"):
        got = player(f"D {row + 1} {col + 1}")
        if got.state == "won":
            break
    return got


@pytest.mark.parametrize("activity", [Play, Home, Drill, Studying, Journeying, Replay, Editor])
def test_every_command_has_its_handler(activity):
    for command in commands_for(activity.kind, at_terminal=True).by_name.values():
        assert callable(command.function or getattr(activity, vars(command)["_handler"]))


@pytest.mark.parametrize("second", WAYS_IN)
@pytest.mark.parametrize("first", [*list(WAYS_IN)[:-1], "SETTINGS", "BOARDS"])
def test_each_place_leads_to_every_other_and_back_to_the_game(sit, first, second):
    player = sit()
    board = player("D 6 6; WAIT 7").board
    player.sitting.answer(first)
    player.sitting.answer(second, waited=60_000)
    assert isinstance(player.activity, WAYS_IN[second])
    got = player("BACK")
    assert (got.board, got.elapsed, got.assisted) == (board, 7, False)
    assert player("D 1 2").state == "won"


@pytest.mark.parametrize("line", WAYS_IN)
def test_a_script_stays_in_its_game(line):
    got = Player()(line)
    assert (got.ok, "only at a terminal" in got.message) == (False, True)


def test_with_no_game_to_go_back_to_back_goes_to_the_menu(sit):
    player = sit()
    player("D 6 6 1 2; LEARN; BACK")
    assert isinstance(player.activity, Home)


@pytest.mark.parametrize(("lines", "is_best"), [("SETTINGS; BACK", True), ("D 5 5; MENU; ", False)])
def test_leaving_costs_the_best_time_only_once_the_game_has_begun(sit, lines, is_best):
    player = sit((9, 9, 30), seed=None)
    player(lines)
    player("D 5 5")
    assert ("best time" in clear(player).message) == is_best


def test_the_menu_goes_on_with_a_game_from_another_day(sit):
    earlier = sit()
    board = earlier("D 6 6").board
    earlier.leave()
    player = sit(None)
    player("MENU")
    assert "6x6, 2 bombs, 97% cleared" in player.activity.rows()[0].facts
    assert player("resume").board == board


def test_the_numbers_of_the_menu_stay(sit):
    player = sit(None)
    player("MENU")
    names = {row.key: row.name for row in player.activity.rows()}
    expected = ["easy", "hard", "beginner", "intermediate", "expert", "daily", "learn"]
    assert [names[key] for key in "1234567"] == expected


@pytest.mark.parametrize(("lines", "grade"), [("boards; 2", None), ("pairs", "pairs")])
def test_the_menu_offers_boards_that_need_no_guess(sit, lines, grade):
    player = sit(None)
    player(f"MENU; {lines}; beginner")
    assert (player.game.deal.origin, player.game.deal.grade) == ("no-guess", grade)
    player("BOARDS random; beginner")
    assert player.game.deal.origin == "seed"


def test_such_boards_are_refused_under_rules_that_would_spoil_them(sit):
    assert "--no-flood" in sit(flood=False)("BOARDS deep").message


@pytest.mark.parametrize(("lives", "is_help"), [(1, False), (3, True)])
def test_one_step_leads_from_a_mistake_to_its_drill(sit, lives, is_help):
    player = sit("expert", seed=7, no_guess=True, lives=lives)
    player("D 12 17")
    assert "DRILL" in [one.line for one in player.activity.shortcuts()]
    assert "You dug the cell" in player("DRILL").message
    assert player.history.assisted == is_help
    assert "0 of 1 puzzle" in player("SHOW; ").message
    assert isinstance(player.activity, Play if is_help else Home)


def test_a_drill_in_the_middle_of_a_game_shows_nothing_of_it(sit):
    player = sit("expert", seed=7, no_guess=True, lives=3)
    assert "your game" not in player("D 12 17; F 1 1; DRILL").message
    assert not player.history.assisted


def test_a_newcomer_is_offered_a_gentle_game_until_there_is_a_record(sit):
    player = sit(None, seed=None)
    got = player("MENU; ")
    assert (got.width, got.time_left, got.lives, player.game.deal.grade) == (8, None, 3, "basic")
    assert "first move" in player("").message
    while got.state == "playing":
        move = hint(View.from_rows(player("B").board, got.bombs)).move
        got = player(str(move))
    assert (got.state, got.detonated) == ("won", 0)
    assert "Enter means easy" in player("MENU").message


def test_a_guided_game_speaks_up_only_when_it_is_needed(sit):
    player = sit(None, seed=1)
    board = player("GUIDED; ").board
    hidden = cells_of(board, "#")
    safe, bomb = (
        next(f"{row + 1} {col + 1}" for row, col in hidden if player.truth[row][col] in faces)
        for faces in ("12345678", "*")
    )
    assert "nothing proves" in player(f"F {safe}").message
    player("UNDO")
    assert "never need to guess" in player(f"D {bomb}").message
    news = [player.sitting.tick(10_000) for _ in range(4)]
    assert [reply and reply.message[:6] for reply in news] == [None, "Stuck?", "Here i", None]
    assert player(f"D {safe}").message.count(".") == 1


def test_a_guided_game_leaves_half_of_its_safe_cells_to_the_player(sit):
    player = sit(None, seed=0)
    for _ in range(20):
        hidden = len(cells_of(player("GUIDED; ").board, "#"))
        assert hidden - 9 >= 64 - hidden


def test_help_adds_no_full_stop_to_a_question(sit):
    assert sit(None)("ANALYSE; HELP WHY").message.endswith("Is this cell safe?")


def test_the_course_goes_on_to_the_journey(sit):
    player = sit(None)
    got = player(f"LEARN {len(LESSONS)}" + "; SKIP; " * len(LESSONS[-1].tasks))
    assert "last lesson" in got.message
    assert player.activity.title.startswith("Journey, board 1 of")


def test_the_journey_ends_at_the_menu(sit):
    player = sit(None)
    assert "last board" in player("LEARN j40; SKIP").message
    assert isinstance(player.activity, Home)


def test_a_number_flags_round_itself_only_if_the_setting_says_so(sit):
    player = sit(flag_win=False)
    assert "not kept" in player("6 6; SET auto_flag off").message
    assert player.sitting.settings == Settings(auto_flag=False)
    assert player("1 4").board[0] == "###1.."
    assert player("SET auto_flag; 1 4").board[0] == "##F1.."


@pytest.mark.parametrize("stores", [True, False])
def test_resume_takes_up_the_game_itself_and_not_a_copy(stores):
    player = Player("intermediate", seed=3, at_terminal=True, stores=stores)
    player("D 8 8")
    first = player.history
    player("BEGINNER; MENU; ")
    assert player.history is first
    assert player.games.set_aside is None
    player.leave()


def test_a_daily_that_is_won_is_not_offered_again(sit):
    player = sit(None, seed=None)
    player("DAILY; ; BEGINNER; DAILY")
    assert "no help" in clear(player).share
    assert "Enter means resume" not in player("MENU").message


def test_with_no_history_a_sitting_still_has_one_attempt_at_the_daily():
    player = Player(None, seed=None, at_terminal=True)
    assert player("DAILY; ; DIAG; MENU; DAILY").assisted
    assert "with help" in clear(player).share
    assert "only practice" in player("MENU; DAILY").message


def test_a_save_pasted_into_the_editor_is_a_look_into_its_game(sit, tmp_path):
    player = sit("beginner", seed=None)
    player(f"SAVE {tmp_path / 'game'}; F 1 1; UF 1 1; D 5 5; SAVE {tmp_path / 'game'}; ANALYSE")
    assert (
        "now counts as assisted" in player.sitting.answer((tmp_path / "game").read_text()).message
    )
    assert player("BACK").assisted


@pytest.mark.parametrize("way", ["DAILY", "BACK"])
def test_a_diagnostic_that_was_left_on_spoils_no_game_that_matters(sit, way):
    got = sit("intermediate", seed=3)(f"D 8 8; BEGINNER; DIAG ON; {way}")
    assert (got.assisted, hasattr(got, "layout")) == (False, False)


def test_the_daily_leaves_a_series_of_seeds_alone(sit):
    assert sit("beginner", seed=3)("D 5 5; DAILY; ; BEGINNER").seed == 4


def test_a_guided_game_answers_its_first_line(sit):
    player = sit(None, seed=3)
    player("GUIDED")
    row, col = cells_of(player.truth, "*")[0]
    assert "Boom" in player(f"D {row + 1} {col + 1}").message
    assert "probabilities" in vars(player("GUIDED; ODDS"))


def test_the_drill_on_a_loss_starts_no_other_games_countdown(sit):
    player = sit("easy", no_guess=False)
    player("D 5 5; BOARDS no-guess; EXPERT; R seed 7; D 12 17; DRILL; SHOW; ")
    assert isinstance(player.activity, Home)


def test_a_small_board_is_drilled_as_it_was_played(sit):
    player = sit("beginner", seed=1)
    before = player("D 5 5").board
    assert "just before you dug (1,8)" in player("D 1 8; DRILL").message
    assert player.activity.grid.rows(player.activity.picture.cells) == before


def test_a_replay_closes_on_the_game_that_it_showed(sit):
    player = sit("expert", seed=7, no_guess=True)
    assert "review" in vars(player("D 12 17; REPLAY; CLOSE; REVIEW"))


def test_a_lesson_can_be_chosen_from_a_list(sit):
    player = sit(None)
    player("LEARN; LESSONS; 12")
    assert player.activity.title.startswith("Lesson 12 of")


def test_the_editor_explains_a_cell_and_takes_commands_among_rows(sit):
    player = sit(None)
    assert "EDIT" in player("ANALYSE; 1#; HELP ALL").message
    assert "BOMBS N" in player("11; ; WHY 1 2").message
    assert "(1,2) is a bomb" in player("BOMBS 1; WHY 1 2").message


@pytest.mark.parametrize("kind", ["lesson", "drill", "one that is added later"])
def test_a_script_can_ask_for_help_look_and_leave_in_any_activity(kind):
    assert {"h", "look", "quit"} <= commands_for(kind, at_terminal=False).by_name.keys()
