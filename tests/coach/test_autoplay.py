"""AUTO."""

from tests.support.player import Player


def test_auto_clears_a_board_of_many_sectors_in_one_step():
    player = Player((100, 70, 1300), no_guess=True)
    before = player("B").board
    assert player("AUTO").reason == "cleared"
    assert player("UNDO").board == before


def test_auto_mends_a_wrong_flag_and_stops_at_a_guess():
    got = Player(["*.", "..", "..", "..", "**"])("F 2 1; D 3 1; AUTO")
    assert (got.state, got.board) == ("playing", ["##", "11", "..", "22", "FF"])


def test_auto_stops_at_an_offer_and_at_a_dig_limit():
    player = Player("hard", no_guess=True)
    got = player("AUTO")
    assert got.offer
    assert (player("AUTO").board, player("B").offer) == (got.board, True)
    assert player("EFFECT limit; AUTO").board == got.board


def test_auto_makes_the_first_dig_even_if_the_corner_is_flagged():
    assert Player((9, 9, 10))("F 1 1; AUTO").safe_digs > 0
