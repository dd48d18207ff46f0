"""Each pattern gets its name, in every orientation, and its words say what it was reduced from."""

import pytest

from sweeper import View, hint
from sweeper.coach.advice import next_move, why
from sweeper.engine.position import Position
from sweeper.training.puzzle import ORIENTATIONS, turned
from tests.support.brute_force import around, cells_of, fitting_layouts
from tests.support.command import objects, run
from tests.support.player import Player

# S is proved safe, M a bomb, and # stays undecided. A dot is any other open cell, or the wall.
DIAGRAMS = [
    ("1-1", ".##S .11."),
    ("1-2", ".##M .12."),
    ("1-2", "S##M .12."),
    ("1-2-1", "SMSMS .121."),
    ("1-2-2-1", "SSMMSS .1221."),
    ("hole", "SSS #1# .1."),
    ("hole", "SSS .1. #1#"),
    ("triangle", "SSS #1# #2. M.."),
    ("chain", "S##M .13# ..1# ...S"),
    ("chain", "M##S .22# ..2# ...M"),
]


def position_of(diagram):
    """Each dot becomes a shown bomb, which tells nothing, and raises the numbers beside it."""
    rows = [
        "".join(
            str(int(face) + sum(diagram[y][x] == "." for y, x in around(diagram, (r, c))))
            if face.isdigit()
            else "*"
            if face == "."
            else "#"
            for c, face in enumerate(row)
        )
        for r, row in enumerate(diagram)
    ]
    return Position.from_rows(rows, min(map(len, fitting_layouts(rows, None))))


@pytest.mark.parametrize("orientation", range(ORIENTATIONS))
@pytest.mark.parametrize(("name", "text"), DIAGRAMS)
def test_every_diagram_gets_its_name(name, text, orientation):
    diagram = turned(text.split(), orientation)
    position = position_of(diagram)
    found = next_move(position)
    row, col = found.move.cell
    assert (found.pattern, diagram[row][col]) == (name, "S" if found.move.action == "dig" else "M")
    assert {why(position, cell).pattern for cell in cells_of(diagram, "SM")} == {name}


@pytest.mark.parametrize("orientation", range(ORIENTATIONS))
@pytest.mark.parametrize(
    ("rows", "bombs", "name"),
    [
        (["###", "121"], 2, "1-2-1"),
        (["####", "1221"], 2, "1-2-2-1"),
        (["1#"], 1, "all-bombs"),
        (["*1#"], 1, "all-safe"),
        (["#1##"], 1, "count"),
        (["##", "11"], 1, None),
    ],
)
def test_hint_has_the_pattern(rows, bombs, name, orientation):
    assert hint(View.from_rows(turned(rows, orientation), bombs)).pattern == name


def test_a_reduced_pattern_says_what_it_was_reduced_from():
    found = hint(View.from_rows(["#####", "12321", ".1F1.", ".111."], 3))
    assert found.explanation.startswith("Pattern: 1-2-1, reduced from 2-3-2")


def test_a_hint_builds_on_a_flag_that_is_provably_right():
    player = Player("easy", seed=14)
    got = player("D 5 5; F 7 3; HINT")
    assert (got.hint["pattern"], player.reply.picture.spotlight.bombs) == ("all-safe", ())
    assert len(player.reply.picture.spotlight.numbers) == 1


def test_shared_cells_are_lit_and_a_screen_reader_is_told_them():
    arguments = "play", "expert", "--no-guess", "--seed", 7
    assert "+# " in run(*arguments, stdin="WHY 12 16").out
    spoken = run(*arguments, "--screen-reader", stdin="WHY 12 16").out
    assert "somewhere among the 2 cells" in spoken
    assert "The shared cells: (12,17) and (12,18)." in spoken


def test_a_nudge_keeps_the_move_back_and_a_second_names_the_pattern():
    _, _, first, second, _, third = objects(
        "play", "beginner", "--no-guess", stdin="B\nNUDGE\nNUDGE\nQ 1 1\nNUDGE"
    )
    found = objects("play", "beginner", "--no-guess", stdin="HINT")[-1]["hint"]
    cell = "({},{})".format(*found["command"].split()[1:])
    assert [found["pattern"] in got["message"] for got in (first, second, third)] == [
        False,
        True,
        False,
    ]
    assert not any("hint" in got or cell in got["message"] for got in (first, second))
    assert first["assisted"]


def test_a_pair_is_told_as_one_although_a_third_number_finds_one_of_its_bombs():
    assert why(Position.from_rows(["##3#", "##3#", "##11"], 4), (0, 1)).explanation == (
        "Pattern: triangle. The 1 at (3,3) allows only 1 bomb among the 3 cells that it shares "
        "with the 3 at (2,3). The 3 needs 3 bombs, so its 2 other cells are bombs, and (1,2) is "
        "one."
    )
