"""The mouse, the arrows and the vi keys, on a real terminal."""

import pytest

from tests.support.terminal import DOWN, RIGHT, SMALL, UP


def report(code, place, end="M"):
    return f"\x1b[<{code};{place[0] + 1};{place[1] + 1}{end}"


def x10(code, place):
    return f"\x1b[M{chr(32 + code)}{chr(33 + place[0])}{chr(33 + place[1])}"


def test_clicks(open_game):
    game = open_game(f"{SMALL} --mouse")
    for face in "⚑?▪⚑":
        game.click(game.place(1, 1), button=2)
        game.until(lambda face=face: game.cell(1, 1).data == face)
    game.click(game.place(2, 1))
    game.shows(r"Dug \(2,1\)")
    game.click(game.place(3, 3), button=2)
    game.click(game.place(2, 2))
    game.click(game.place(2, 2), button=1)
    game.shows("Boom")
    game.click(game.find("[New game]"))
    game.shows(r"bombs left 2.*BACK\sresumes")
    game.click(game.find("[Mode: dig]"))
    game.shows("flag>")
    game.click(game.place(4, 5))
    assert game.shows(r"Flagged \(4,5\)")


def test_a_click_on_a_number_flags_round_it(open_game):
    game = open_game(f"{SMALL} --fullscreen")
    game.enter("6 6", "opened")
    game.click(game.place(1, 4))
    assert game.shows(r"Flagged \(1,3\)")


def test_what_is_no_plain_click_on_a_cell_does_nothing(open_game):
    game = open_game(f"{SMALL} --mouse")
    bomb = game.place(1, 1)
    beside, below = (69, bomb[1]), (bomb[0], 20)
    for place, button in (beside, 0), (below, 0), (bomb, 1), (bomb, 16), (bomb, 4), (bomb, 128):
        game.click(place, button)
    game.type(report(0, bomb) + report(32, beside) + report(0, beside, "m"))
    game.type(report(0, bomb, "m") + report(66, bomb) + "\x1b[<0;5M")
    game.type(x10(16, bomb) + x10(3, bomb) + x10(67, bomb))
    game.enter("undo", "nothing to undo")


def test_a_drag_acts_where_it_ends_and_the_older_reports_work(open_game):
    game = open_game(f"{SMALL} --mouse")
    game.type(report(0, game.place(1, 1)) + report(0, game.place(2, 2), "m"))
    game.shows(r"Dug \(2,2\)")
    game.type(x10(2, game.place(3, 3)) + x10(3, game.place(3, 3)))
    game.shows(r"Flagged \(3,3\)")
    x, y = game.place(4, 4)
    game.type(f"\x1b[34;{x + 1};{y + 1}M\x1b[35;{x + 1};{y + 1}M")
    assert game.shows(r"Flagged \(4,4\)")


def test_a_level_is_clicked_at_the_menu(open_game):
    game = open_game("play --mouse")
    game.click(game.find("intermediate"))
    assert game.shows("16x16, 40 bombs, seed")


def test_arrows_and_enter(open_game):
    game = open_game(f"{SMALL} --fullscreen")
    game.shows("Arrows move")
    game.type(DOWN + RIGHT + "\r")
    game.shows(r">2.*Dug \(2,2\)")
    game.type(UP + " ")
    assert game.shows(r"Flagged \(1,2\)")


@pytest.mark.parametrize("before", ["", DOWN])
def test_enter_does_not_dig_the_bomb_that_the_coach_points_at(open_game, before):
    game = open_game(f"{SMALL} --mouse")
    game.enter("d 6 6", "opened")
    game.type(before)
    game.enter("why 1 1", "is a bomb")
    game.enter("", "Step 2 of 3")
    game.enter("", "Step 3 of 3")
    game.enter("", r"The cursor is on \(1,1\)")
    game.type(" ")
    assert game.shows(r"lives 3.*Flagged \(1,1\)")


def test_a_long_reply_can_be_paged(open_game):
    game = open_game(f"{SMALL} --mouse", columns=40, lines=12)
    game.enter("help all", "Enter reads on")
    game.type("\x1b[6~" * 9)
    game.shows("detonated")
    assert game.enter("", "bombs left")


def test_vi_keys(open_game):
    game = open_game(f"{SMALL} --keys vi --no-flag-win")
    game.shows("hjkl move")
    for keys, answer in [
        ("G$d", r"Dug \(6,6\)"),
        ("wf", r"Flagged \(1,1\)"),
        ("f", r"Removed the flag from \(1,1\)"),
        ("u", "Undid"),
        ("\x12", "again"),
        ("gg3ld", r"Flagged \(1,3\)"),
        ("2G3|c", r"You won"),
        ("t", "same board"),
        ("gg0jf", r"Flagged \(2,1\)"),
        ("lf..", r"Flagged \(2,4\)"),
        (DOWN + "f.", r"Flagged \(4,4\)"),
        (":look 2\r", "1 to 4: flag"),
        (":junk\x1b?", "first, last column"),
    ]:
        game.type(keys)
        game.ready(answer)
    game.type(":q\r")
    assert game.wait() == 0


def test_a_flag_key_never_chords(open_game):
    game = open_game(f"{SMALL} --mouse")
    game.enter("d 2 1 f 2 2", "Flagged")
    game.type(" ")
    game.type("\x1b[D ")
    assert game.shows("lives 3.*already open")
