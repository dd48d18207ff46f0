"""Choosing a stored game in a sitting, and what the end of a game shows."""

import pytest

from sweeper.themes import PLAIN
from sweeper.ui.render.text import printed
from tests.support.brute_force import cells_of
from tests.support.player import Player


@pytest.fixture
def player():
    player = Player(at_terminal=True, stores=True)
    player("D 6 6; WAIT 3; D 1 2; R; D 6 6; WAIT 2; R; D 1 1")
    yield player
    player.leave()


def names(player):
    return [choice.name for choice in player.activity.choices()[0]]


def test_a_game_is_chosen_to_replay_review_or_retry(player):
    player("GAMES")
    assert names(player) == ["3", "2", "1"]
    player("1; replay")
    assert player.activity.kind == "replay"
    assert "Where the time went" in player("CLOSE; review").message
    player("review 2")
    assert player.activity.prompt == "game 2> "
    assert "same board again" in player("close; retry 1").message
    assert player.game.deal.retry


def test_an_older_unfinished_game_is_resumed_without_a_fork(player):
    assert player("GAMES unfinished; resume 2; D 1 2").state == "won"
    player("GAMES won")
    assert names(player) == ["2", "1"]


def test_a_review_of_an_unfinished_game_makes_it_assisted(player):
    assert not player("EXPERT; D 8 8").assisted
    assert "now counts as assisted" in player("GAMES; review 4").message
    assert player("resume").assisted


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("GAMES huge", "not a level"), ("GAMES expert", "No such game"), ("GAMES; 9", "no game 9")],
)
def test_refusals(player, lines, cause):
    assert cause in player(lines).message


def test_the_mark_goes_on_to_the_next_page(player):
    player(";".join(["R; D 6 6"] * 20) + "; GAMES" + "; NEXT" * 15)
    assert (names(player)[0], player.activity.offered) == ("8", "8")
    player("PREVIOUS")
    assert (names(player)[0], player.activity.offered) == ("23", "9")


def test_the_end_shows_hundredths_beside_the_last_best_in_80_columns():
    player = Player("beginner", seed=None, at_terminal=True, stores=True, flag_win=False)
    bars = []
    for milliseconds in 123_456, 111_110, 222_220:
        player("D 1 1")
        for row, col in cells_of(player.game.board.layout.plain_rows(), "."):
            if player.game.playing:
                player(f"D {row + 1} {col + 1}", waited=milliseconds - player.game.elapsed)
        bars += printed(player.screen(PLAIN).status_bar(79))
        player("R")
    player.leave()
    first, second, third = bars
    assert "[123.46 s] [New best time!]" in first
    assert "[111.11 s] [Best! Was 123.46 s]" in second
    assert "[222.22 s] [best 111.11 s]" in third
