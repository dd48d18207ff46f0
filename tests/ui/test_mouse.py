"""The mouse in a game, on a real terminal."""

import re
from random import Random

import pytest

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.storage.files import load_game
from tests.support.brute_force import cells_of
from tests.support.command import board_file
from tests.support.peer import agrees_with_the_peer, needs_peer
from tests.support.terminal import SMALL

_CODES = {"L": 0, "M": 1, "R": 2}


def send(game, actions, row, col):
    """A digit is a move with that code: 0 for the left button down, 2 the right, and 3 none."""
    x, y = game.place(row, col)
    for action in actions.split():
        code = 32 + int(action) if action.isdigit() else _CODES[action[0]]
        game.type(f"\x1b[<{code};{x + 1};{y + 1}{'m' if '-' in action else 'M'}")


def looks(game):
    cells = [(row, col) for row in range(1, 7) for col in range(1, 7)]
    return {cell: game.cell(*cell)[:3] for cell in cells}


def changes(game, before, expected):
    """Wait until just these cells look otherwise."""
    return game.until(
        lambda: {cell for cell, look in looks(game).items() if look != before[cell]} == expected
    )


def test_the_pointer_is_lit_and_held_cells_look_pressed(open_game):
    game = open_game(f"{SMALL} --mouse")
    game.enter("d 2 2 f 1 1", "Flagged")
    before = looks(game)
    send(game, "3", 5, 5)
    assert changes(game, before, {(5, 5)}) and game.cell(5, 5).data == "▪"
    send(game, "L+", 5, 5)
    game.until(lambda: game.cell(5, 5).data == " ")
    send(game, "R+ 0", 2, 2)
    assert changes(game, before, {(row, col) for row in (1, 2, 3) for col in (1, 2, 3)} - {(1, 1)})
    game.type("\x1b[<32;70;2M\x1b[<0;70;2m\x1b[<2;70;2m")
    assert changes(game, before, set())


def test_a_release_that_was_lost_leaves_no_button_stuck(open_game):
    game = open_game(f"{SMALL} --mouse")
    send(game, "R+", 1, 1)
    send(game, "3 L+ L-", 2, 2)
    assert game.shows(r"Dug \(2,2\)")


def test_f2_starts_a_new_game(open_game):
    game = open_game(f"{SMALL} --mouse")
    game.enter("d 2 2", "Dug")
    game.type("\x1bOQ")
    assert game.shows(r"BACK\sresumes")


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (160, 45)])
def test_what_is_painted_is_what_a_whole_redraw_gives(open_game, size):
    random = Random(0)
    game = open_game("play 9 8 --seed 3 --lives 9 --mouse", *size, ready=False)
    game.shows("dig>")

    def screen():
        game.type("Z")
        game.shows("> Z")
        game.type("\x7f")
        game.until(lambda: "> Z" not in game.text and not game.screen.cursor.hidden)
        columns, lines = map(range, size)
        grounds = [[game.screen.buffer[y][x].bg for x in columns] for y in lines]
        return re.sub(r"\d:\d\d", "", game.text), grounds

    for _ in range(6):
        for _ in range(5):
            x, y = game.find("⎢")
            game.click((x + random.randrange(20), y - random.randrange(6)), random.choice([0, 2]))
        painted = screen()
        game.type("\x0c")
        assert screen() == painted


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_keys_are_painted_as_a_whole_redraw_would_draw_them(open_game, size):
    random = Random(1)
    game = open_game("play 9 8 --seed 3 --lives 9 --mouse", *size, ready=False)
    game.shows("dig>")
    keys = ["3 ", "4", "d 5 5\r", "h\r", "\r", "\t", "\x7f", "\x01", "\x10", "\x15", "\x1b[C", "é"]

    def settled():
        while len(game.raw) != (game.read(), game.read(), game.read(), len(game.raw))[-1]:
            pass
        game.until(lambda: not game.screen.cursor.hidden)
        return re.sub(r"\d:\d\d", "", game.text), game.screen.cursor.x, game.screen.cursor.y

    def both():
        painted = settled()
        game.type("\x0c")
        return painted == settled()

    for round_ in range(12):
        for key in random.choices(keys, k=5):
            game.type(key)
            game.read()
        if round_ % 4 == 3:
            game.resize(size[0] + round_, size[1])
        game.type("Z")
        game.shows("Z")
        assert both(), game.text
        game.type("\x05\x15")


def test_a_replay_shows_the_pointer(open_game):
    game = open_game(f"{SMALL} --mouse")
    send(game, "L+ L-", 2, 2)
    send(game, "3", 5, 5)
    game.until(lambda: game.cell(5, 5).bg != game.cell(3, 3).bg)
    lit = game.cell(5, 5).bg
    game.shows("0:01")
    game.enter("d 2 1\rsave game", "Saved")
    replay = open_game("replay game --speed 0.5", ready=False)
    replay.shows("move 1 of 2")
    assert replay.until(lambda: replay.cell(5, 5).bg == lit)


@needs_peer
def test_games_through_the_screen_get_the_peers_figures(open_game):
    for seed in range(3):
        random, layout = Random(seed), Layout.deal(grid_of(8, 8), 10, seed)
        board_file(layout.plain_rows())
        game = open_game(f"{SMALL} --rules classic --no-flag-win --mouse")
        safe = [(row + 1, col + 1) for row, col in cells_of(layout.plain_rows(), ".")]
        random.shuffle(safe)
        bombs = [(row + 1, col + 1) for row, col in cells_of(layout.plain_rows(), "*")]
        for cell in safe:
            send(game, "3 L+ L-", *cell)
            if bombs and random.random() < 0.3:
                send(game, "3 R+", *bombs.pop())
                send(game, random.choice(["2 L+ L- R-", "2 L+ R- L-", "2 R-"]), *cell)
            send(game, random.choice(["", "L+ R+ L- R-", "R+ L+ R- L-", "M+ M-", "R+ R-"]), *cell)
        game.shows("You won")
        game.enter(f"export evf {seed}.evf\rsave {seed}.save", "Saved")
        assert agrees_with_the_peer([f"{seed}.evf"], [load_game(f"{seed}.save")[0].history])
