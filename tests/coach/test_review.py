"""Verdicts on digs."""

from sweeper.coach.review import judge
from sweeper.engine.position import Position
from tests.support.command import run
from tests.support.player import Player

FIFTY_FIFTY = ["*.", "..", ".."]


def test_the_verdict_on_a_detonation():
    risky = ["*.....", "..*...", "......", "......", "*....*", ".*..*."]
    assert (
        "(1,1) was a forced guess (50%)" in Player(FIFTY_FIFTY, "classic")("D 3 1; D 1 1").message
    )
    assert "provably safe" in Player(rules="classic")("D 6 6 1 1").message
    assert "(1,1) was a needless risk" in Player(risky, "classic")("D 1 6; D 1 1").message
    player = Player(lives=2)
    assert "safe" not in player("D 6 6; D 1 1").message
    got = player("D 1 2")
    assert "(1,1) was provably a bomb, and (1,2) was provably safe." in got.message
    assert not got.assisted


def test_a_chord_is_not_judged_on_the_numbers_that_it_opened():
    player = Player((6, 6, 6), "classic", seed=11)
    assert "(2,1) was a forced guess (33%)" in player("D 1 1; F 2 2; C 1 1").message
    player("SAVE game")
    assert run("replay", "game", "--review").out.count("forced guess, 33%") == 2


def test_the_review_judges_each_dig():
    Player()("D 6 6; D 1 1; D 1 2; SAVE game")
    assert [
        " ".join(line.split()) for line in run("replay", "game", "--review").out.splitlines()[3:6]
    ] == [
        "0:00 D 6 6 forced guess, 6%",
        "0:00 D 1 1 needless risk, 100%, and it was a bomb; D 1 2 was safe",
        "0:00 D 1 2 certain, 0%",
    ]


def test_the_safe_cell_that_is_named_is_the_nearest():
    rows = ["####", ".###", "####", "####", "####", "###.", "####"]
    position = Position.from_rows(rows, 3)
    assert [judge(position, cell).safe for cell in [(0, 3), (4, 0), (3, 3)]] == [
        (0, 1),
        (2, 0),
        (4, 3),
    ]
