"""Verdicts on digs."""

from random import Random

from sweeper.coach.advice import why
from sweeper.coach.review import verdict_on
from sweeper.coach.running_judge import RunningJudge
from sweeper.engine.cells.grid import FLAG
from sweeper.engine.position import Position
from sweeper.solver.analysis import AnalysisWithoutTotal, analyse
from tests.support.brute_force import random_position
from tests.support.command import objects, run
from tests.support.player import Player
from tests.support.terminal import Terminal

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
    assert run("replay", "game", "--review", "--all").out.count("forced guess, 33%") == 2


def test_the_review_judges_each_dig():
    Player()("D 6 6; D 1 1; D 1 2; SAVE game")
    assert [
        " ".join(line.split())
        for line in run("replay", "game", "--review", "--all").out.splitlines()[-3:]
    ] == [
        "0:00 D 6 6 forced guess, 6%",
        "0:00 D 1 1 needless risk, 100%, and it was a bomb; D 1 2 was safe (1-2-1)",
        "0:00 D 1 2 certain, 0% (all-safe)",
    ]


def test_the_safe_cell_that_is_named_is_the_nearest():
    rows = ["####", ".###", "####", "####", "####", "###.", "####"]
    position = Position.from_rows(rows, 3)
    assert [verdict_on(position, cell).safe[0] for cell in [(0, 3), (4, 0), (3, 3)]] == [
        (0, 1),
        (2, 0),
        (4, 3),
    ]


def test_why_after_a_loss_shows_the_proof_that_was_missed_on_the_board_before_it():
    player = Player("expert", seed=7, no_guess=True)
    lost = player("D 12 17")
    assert "A mistake" in lost.message
    for line in "WHY 12 17", "WHY":
        got = player(line)
        assert "so (12,17) is a bomb" in got.message
        assert (got.board, player.game.grid.rows(player.reply.picture.cells)[11][16]) == (
            lost.board,
            "#",
        )


def test_why_on_a_needless_risk_proves_a_safe_cell_and_on_a_forced_guess_none():
    risky = ["*.....", "..*...", "......", "......", "*....*", ".*..*."]
    assert "is safe" in Player(risky, "classic")("D 1 6; D 1 1; WHY 1 1").message
    player = Player(FIFTY_FIFTY, "classic")
    assert "Bad luck" in player("D 3 1; D 1 1").message
    assert "forced guess (50%)" in player("WHY 1 1").message


def test_a_forced_guess_is_told_of_a_safer_cell():
    Player("intermediate", seed=11)("D 8 8; D 7 9; SAVE game")
    for options in [], ["--all"]:
        assert "was 15%" in " ".join(run("replay", "game", "--review", *options).out.split())


def test_the_review_in_json_has_an_object_for_each_dig():
    player = Player()
    assert not player("D 6 6; REVIEW").ok
    got = player("D 1 1; D 1 2; SAVE game; REVIEW")
    assert got.review == objects("replay", "game", "--review")
    assert [tuple(dig.values())[:4] for dig in got.review] == [
        ("D 6 6", "forced", 2 / 36, None),
        ("D 1 1", "needless", 1, "1-2-1"),
        ("D 1 2", "certain", 0, "all-safe"),
    ]


def test_the_luck_is_the_product_of_the_chances_after_the_first_dig():
    got = Player([".*", "..", "..", "..", ".*"], flag_win=False)("D 3 1; D 1 1; D 5 1; REVIEW")
    assert "both uncertain digs was 25%" in got.message


def test_the_review_of_a_long_bad_game_fits_a_screen():
    player = Player("expert", seed=5, lives=6)
    player("D 8 8; AUTO; D 16 1-30; D 1 1-30; D 4 1-30; SAVE game")
    lines = run("replay", "game", "--review").out.splitlines()
    assert (len(lines) <= 23, max(map(len, lines)) <= 80) == (True, True)
    with Terminal("resume game") as game:
        game.ready()
        game.enter("review", r"\A\d+ digs.*Luck.*A mistake")


def test_the_quick_name_for_a_dig_is_the_one_that_its_proof_has():
    random, names = Random(5), set()
    for _ in range(1500):
        position = Position.from_rows(*random_position(random, 12, "###F"))
        alone, analysis = AnalysisWithoutTotal(position), analyse(position)
        by_total = set(analysis.certain(bomb=True)) - set(alone.certain(bomb=True))
        has_flag_by_total = any(position.cells[index] == FLAG for index in by_total)
        for cell in position.hidden():
            if has_flag_by_total and position.grid.index(cell) in alone.certain(bomb=False):
                continue  # WHY builds on that flag, and a review names what the numbers show.
            if (verdict := verdict_on(position, cell)).kind == "certain":
                names.add(name := RunningJudge(position).pattern(cell, verdict))
                assert name == why(position, cell).pattern, (position.rows(), cell)
    assert len(names) >= 7


def test_on_a_board_with_a_start_the_first_dig_takes_luck_too():
    assert "was 78%" in Player("expert", seed=7, no_guess=True)("D 1 2; E; REVIEW").message
