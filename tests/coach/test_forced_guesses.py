"""A guess that no safe dig could change is forced, wherever a verdict is given."""

from collections import Counter
from random import Random

import pytest

from sweeper.coach.review import verdict_on
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import typed
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.solver.guessing.unavoidable import pocket_round
from sweeper.training.cut import puzzles_of
from sweeper.training.losses import cause_of_loss
from tests.support.brute_force import (
    cells_of,
    chances_after_safe_digs,
    fitting_layouts,
    random_position,
)
from tests.support.player import Player

CORNER = ["*.....", "......", "**....", "......", "......", "....*."]


def test_the_verdict_equals_brute_force():
    random, met = Random(3), Counter()
    for _ in range(1200):
        rows, bombs = random_position(random, 11, "######F/")
        position, layouts = Position.from_rows(rows, bombs), fitting_layouts(rows, bombs)
        hidden = set(cells_of(rows, "#F"))
        has_safe = bool(hidden.difference(*layouts))
        for cell in position.hidden():
            if len({cell in layout for layout in layouts}) == 1:
                continue
            is_forced = len(chances_after_safe_digs(rows, layouts, cell, hidden)) == 1
            verdict = verdict_on(position, cell)
            assert verdict.kind == ("forced" if is_forced else "needless"), (rows, bombs, cell)
            assert not verdict.safer or verdict.safer[1] > 0
            by_their_rule = verdict_on(position, cell, fair_or_cruel=True)
            assert by_their_rule.kind == ("needless" if has_safe else "forced")
            in_pocket = bool(pocket_round(analyse(position), position.grid.index(cell)))
            met[has_safe, is_forced, in_pocket] += 1
    assert min(met[True, True, True], met[True, True, False], met[True, False, False]) > 30


def large_position(corner, side):
    """In the corner, "." is open, "X" a shown bomb, and "*" a hidden one. The far corner is a
    blank, so its neighbours are safe."""
    plan = [row.ljust(side, "#") for row in corner] + ["#" * side] * (side - len(corner) - 1)
    plan.append("#" * (side - 1) + ".")
    truth = Layout.from_rows(row.replace("X", "*").replace("#", ".") for row in plan).rows()
    rows = [
        "".join(under if mark in ".X" else "#" for mark, under in zip(*pair, strict=True))
        for pair in zip(plan, truth, strict=True)
    ]
    return Position.from_rows(rows, side * side // 5)


@pytest.mark.parametrize("side", [12, 300])
@pytest.mark.parametrize(
    ("corner", "kind"),
    [
        ("*.. #.. XX", "forced"),
        ("*.. #.. #X", "needless"),  # (3,1) is safe, and its number will tell.
        ("*. #. XX", "needless"),  # The bomb may be in the third column instead.
        ("X..X. .*#.. .#*.. X..X. ....", "forced"),  # One diagonal or the other.
        ("X..X. .*#.. .#*.. X..#. ....", "needless"),
        ("*#X ##X XX.", "needless"),  # The total bears on it.
        ("*.. #.# XX*", "forced"),  # One of its numbers touches other undecided cells too.
        ("*.. #.. XX. *.. #.. XX", "forced"),
    ],
)
def test_a_corner_is_judged_alike_however_much_else_is_still_to_dig(corner, kind, side):
    rows = corner.split()
    assert verdict_on(large_position(rows, side), cells_of(rows, "*")[0]).kind == kind


def test_a_fifty_fifty_that_nothing_can_settle_is_bad_luck_everywhere():
    player = Player(CORNER, "classic")
    assert "Bad luck: (1,1) was a forced guess (50%): no safe dig" in player("D 1 6; D 1 1").message
    assert "forced guess (50%)" in player("WHY").message
    review = player("REVIEW")
    assert (review.review[-1]["verdict"], review.review[-1]["pattern"]) == ("forced", None)
    assert "0 needless risks" in review.message
    history = player.history
    assert (cause_of_loss(history), list(puzzles_of(history))) == ("luck", [])


@pytest.mark.parametrize("rule", ["fair", "cruel"])
def test_fair_and_cruel_play_keep_their_own_rule(rule):
    for seed in range(200):  # Until a game is lost to a guess that is forced in plain play.
        player = Player((6, 6, 6), "classic", seed=seed, kind={rule: True})
        if player("D 6 6").state != "playing":
            continue
        position = player.game.position()
        early = [cell for cell in position.hidden() if verdict_on(position, cell).unavoidable]
        if early and player(f"D {typed(early[0])}").state == "lost":
            break
    assert "a safe dig was there" in player("WHY").message
    assert player("REVIEW").review[-1]["verdict"] == "needless"
