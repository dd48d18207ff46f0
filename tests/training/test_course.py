"""Each lesson is checked against the solver, and the course can be taken from end to end."""

import pytest

from sweeper.coach.advice import why
from sweeper.coach.patterns import PATTERNS
from sweeper.session.learning import stops_done
from sweeper.solver.analysis import analyse
from sweeper.training.lessons import GRID_LESSONS, LESSONS
from sweeper.training.tasks import board_of, position_of, solution
from tests.support.command import run
from tests.support.player import Player
from tests.support.terminal import Terminal

TASKS = [task for lesson in LESSONS for task in lesson.tasks]
GRID_TASKS = [task for lesson in GRID_LESSONS for task in lesson.tasks]


def course_at(task):
    player = Player(None, at_terminal=True)
    lesson = next(lesson for lesson in LESSONS + GRID_LESSONS if task in lesson.tasks)
    player(f"LEARN {lesson.name}" + "; SKIP; NEXT" * lesson.tasks.index(task))
    return player, position_of(board_of(task))


@pytest.mark.parametrize("task", TASKS + GRID_TASKS, ids=lambda task: task.board)
def test_a_task_teaches_its_pattern_and_takes_only_the_moves_that_it_proves(task):
    player, position = course_at(task)
    move, proof = solution(task)
    assert (proof and proof.pattern) == task.pattern
    chances = analyse(position).rows()
    lowest = min(chances[row][col] for row, col in position.hidden())
    assert (lowest > 0) == (task.goal == "guess")
    for row, col in position.hidden() if task.goal != "chord" else ():
        got = player(f"{'F' if task.goal == 'flag' else 'D'} {row + 1} {col + 1}")
        provable = chances[row][col] == (1 if task.goal == "flag" else lowest)
        is_own_move = why(position, (row, col)).pattern == task.pattern
        assert player.activity.is_settled == (provable and is_own_move)
        if provable and not is_own_move:
            assert got.message.startswith("Yes,")
    assert player(str(move)).message.startswith("Right!")


def test_a_right_move_by_another_pattern_is_agreed_but_does_not_pass_the_lesson():
    out = " ".join(run("learn", 8, stdin="F 2 1\nF 2 4").out.split())
    before, after = out.split("> F 2 4")
    assert "Yes, (2,1) is a bomb." in before and "this lesson's 1-2-2-1 proves" in before
    assert ("ends this lesson" in before, "ends this lesson" in after) == (False, True)


@pytest.mark.parametrize(
    ("first", "last", "is_done"),
    [
        (["skip"], ["skip"], False),
        (["skip"], ["3 3"], False),
        (["3 3"], ["skip"], False),
        (["show", "3 3"], ["3 3", "retry", "3 3"], True),
        (["skip", "retry", "3 3"], ["skip", "retry", "3 3"], True),
    ],
)
def test_a_lesson_is_done_once_the_player_has_made_all_its_moves(first, last, is_done):
    player = Player(None, at_terminal=True, stores=True)
    for way_in, task, lines in zip(
        ("LEARN 4", "NEXT"), LESSONS[3].tasks, (first, last), strict=True
    ):
        got = player("; ".join([way_in, *lines]).replace("3 3", str(solution(task)[0])))
    assert stops_done(player.sitting) == ({"chords"} if is_done else set(), "")
    assert ("not marked as done" in got.message) == (not is_done)


def test_the_course_covers_every_pattern():
    assert {task.pattern for task in TASKS} >= set(PATTERNS)


def test_a_script_can_take_the_whole_course_and_stores_nothing(home):
    script = [line for task in TASKS for line in ("nudge", "nudge", "show", str(solution(task)[0]))]
    for options in [], ["--screen-reader"]:
        done = run("learn", *options, stdin="\n".join(script))
        assert (done.out.count("Right!"), done.err) == (len(TASKS), "")
        assert "last lesson" in done.out and "Journey, board 1 of 40" in done.out
    assert not home.exists()


def test_any_lesson_can_be_chosen():
    assert "Lesson 7 of" in run("learn", "1-2-1").out
    assert "Lesson 7 of" in run("learn", 7).out
    assert run("learn", 99).code == 2


def test_the_menu_points_a_newcomer_to_it_and_it_remembers_its_place():
    with Terminal("play") as game:
        game.ready("guided.*learn")
        game.enter("learn", "Lesson 1 of")
        game.enter("4 1", "Not right.*lost the game")
        for task in LESSONS[0].tasks:
            game.enter(str(solution(task)[0]), "Right!")
            game.enter("", "NUDGE")
    with Terminal("learn") as course:
        course.ready("Lesson 2 of")
    with Terminal("play") as game:
        game.ready()
        assert "guided" not in game.text


def test_on_a_short_terminal_the_words_are_read_in_turn():
    with Terminal("learn hole", columns=40, lines=12) as course:
        course.ready("Lesson.*One cell.*reads on")
        assert course.enter("", "Lesson.*  5 .*hole")
