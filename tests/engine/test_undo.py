"""Undo and redo."""

from random import Random

from hypothesis import given, settings

from sweeper.engine.cells import board
from tests.support.brute_force import cells_of
from tests.support.player import Player
from tests.support.random_games import random_line, random_player, randoms


@settings(max_examples=300)
@given(randoms)
def test_undo_then_redo_changes_nothing_and_undo_goes_back_to_the_start(random):
    player = random_player(random)
    start = player.state
    for _ in range(25):
        player(random_line(random, player))
        before = player.state
        if player("UNDO").ok:
            assert player("REDO").ok
            assert player.state == before | {"assisted": True}
    while (got := player("UNDO")).ok:
        pass
    if "nothing to undo" in got.message:
        kept = {key: player.state[key] for key in ("elapsed", "time_left", "assisted")}
        assert player.state == start | kept


def test_undo_through_a_detonation_keeps_the_time():
    got = Player(rules="classic")("D 2 1; WAIT 7; D 1 1; UNDO")
    assert (got.state, got.lives, got.elapsed, got.assisted, got.board[0]) == (
        "playing",
        1,
        7,
        True,
        "######",
    )


def test_a_time_out_cannot_be_undone():
    got = Player(time_limit=5)("D 2 1; WAIT 7; UNDO")
    assert (got.ok, got.reason) == (False, "time")


def test_a_new_move_ends_redo():
    assert not Player()("F 2 2; UNDO; F 3 3; REDO").ok


def test_undo_takes_an_effect_back_with_its_dig_and_cannot_draw_again():
    taken = 0
    for seed in range(30):
        player = Player(rules="plus", seed=seed)
        before, first = player.state, player("D 2 1; Y")
        taken += bool(first.effect)
        assert player("UNDO") and player.state == before | {"assisted": True}
        again = player("D 2 1; Y")
        assert (again.effect, again.board) == (first.effect, first.board)
    assert taken > 5


def test_a_moved_bomb_stays_moved():
    player = Player((6, 6, 20))
    dealt = player.truth
    row, col = cells_of(dealt, "*")[0]
    player(f"D {row + 1} {col + 1}")
    moved = player.truth
    player("UNDO")
    assert player.truth == moved != dealt


def test_a_flood_on_a_wide_board_is_the_same_in_a_box_as_on_whole_rows(monkeypatch):
    for seed in range(20):
        random = Random(seed)
        cells = [
            f"{random.randint(1, 12)} {random.choice([1, 70, random.randint(1, 70)])}"
            for _ in range(60)
        ]
        lines = (
            [f"{random.choice('DDDFQ')} {cell}" for cell in cells] + ["UNDO"] * 20 + ["REDO"] * 9
        )
        seen = []
        for narrow in 0, 10**6:
            monkeypatch.setattr(board, "_NARROW", narrow)
            player = Player((70, 12, 90), seed=seed, lives=99)
            seen.append([vars(player(line)) for line in lines])
        assert seen[0] == seen[1]
