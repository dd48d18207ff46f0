"""Each board of the journey is proved, and the journey keeps its rules and its place."""

from itertools import groupby

import pytest

from sweeper.engine.cells.layout import GRADES
from sweeper.engine.moves import typed
from sweeper.engine.topology import TOPOLOGIES
from sweeper.session.learning import stops_done
from sweeper.solver.analysis import analyse
from sweeper.training.journey import JOURNEY, WAY
from sweeper.training.tasks import position_of
from tests.solver.test_other_grids import plain_grade
from tests.support.brute_force import cells_of
from tests.support.command import run
from tests.support.player import Player


def digs_for(stage):
    board = stage.opened()
    while not board.cleared:
        index = analyse(position_of(board)).certain(bomb=False)[0]
        board.open(index)
        yield typed(board.grid.cell(index))


@pytest.mark.parametrize("stage", JOURNEY, ids=lambda stage: stage.name)
def test_logic_alone_clears_it_at_its_grade(stage):
    (start,) = cells_of(stage.board.split(), "o")
    assert plain_grade(stage.opened().layout, start, stage.topology) == stage.grade
    got = Player(None, at_terminal=True)("; ".join([f"LEARN {stage.name}", *digs_for(stage)]))
    assert (got.message, got.grid, got.wrap) == ("Right! Cleared, and perfect!", *stage.topology)


def test_it_climbs_through_the_grades_on_every_grid_with_each_lesson_before_its_boards():
    assert {stage.grid for stage in JOURNEY} == set(TOPOLOGIES)
    assert {stage.grade for stage in JOURNEY} == set(GRADES)
    for _, stages in groupby(JOURNEY, lambda stage: stage.grid):
        grades = [GRADES.index(stage.grade) for stage in stages]
        assert grades == sorted(grades)
    names = [stop.name for stop in WAY]
    assert len(set(names)) == len(names)
    firsts = [WAY[names.index(name) + 1].grid for name in ("hex", "wrap", "knight")]
    assert firsts == ["hex", "wrapped square", "knight"]


def test_a_lucky_dig_is_wrong_and_is_not_made():
    stage, player = JOURNEY[3], Player(None, at_terminal=True, stores=True)
    before, chances = player("LEARN j4").board, analyse(position_of(stage.opened())).rows()
    lucky, bomb = (
        next(
            cell
            for cell in cells_of(stage.board.split(), face)
            if 0 < chances[cell[0]][cell[1]] < 1
        )
        for face in ".*"
    )
    for line in f"D {typed(lucky)}", f"F {typed(bomb)}":
        got = player(line)
        assert got.message.startswith("Not right. Nothing proves") and got.board == before
    assert "Cleared, with 2 mistakes." in player("; ".join(digs_for(stage))).message
    assert stops_done(player.sitting) == ({"j4"}, "")
    assert player("RETRY").board == before
    player("; ".join(digs_for(stage)))
    assert stops_done(player.sitting) == ({"j4", "j4 perfect"}, "")
    assert "j4        square, basic                 perfect" in run("learn", "--list").out


def test_help_is_not_perfect_a_skip_is_not_done_and_the_place_is_kept():
    player = Player(None, at_terminal=True, stores=True)
    player("; ".join(["LEARN journey", "SHOW", *digs_for(JOURNEY[0]), "", "SKIP"]))
    assert "board 3 of" in player.activity.title
    assert stops_done(player.sitting) == ({"j1"}, "")
    assert "board 2 of" in run("learn", "journey").out


def test_a_chord_needs_its_flags():
    player = Player(None, at_terminal=True)
    player("LEARN j1")
    assert "has 0 marked" in player("4 4").message
    assert player("F 3 4; 4 4").message == "Dug round (4,4)."


def test_a_script_can_go_on_to_the_end():
    done = run(
        "learn", "j39", stdin="\n".join([*digs_for(JOURNEY[-2]), *digs_for(JOURNEY[-1]), "H"])
    )
    assert (done.out.count("perfect!"), done.err) == (2, "")
    assert "last board of the journey" in done.out and "> H" not in done.out
