"""Undo and redo."""

from hypothesis import given, settings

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
