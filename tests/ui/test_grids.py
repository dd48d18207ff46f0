"""Honeycombs, lit neighbours and sliding, as they are drawn and clicked."""

from itertools import product

import pytest

from sweeper.engine.mouse import cell_at
from sweeper.engine.topology import Topology
from sweeper.formats import detect
from sweeper.session.arguments import Aim
from sweeper.themes import THEMES, Look
from tests.support.brute_force import around
from tests.support.command import run
from tests.support.player import Player
from tests.support.random_games import on_other_grids

LOOKS = {name: Look(theme.glyphs, theme.palette, 256) for name, theme in THEMES.items()}
HEX = {"topology": Topology("hex")}


def text_of(lines):
    return ["".join(span[1] for span in line).rstrip() for line in lines]


def test_a_script_gets_a_honeycomb():
    out = run("play", "6", "4", "--grid", "hex", stdin="F 2 1").out.splitlines()
    assert out[-16:-11] == [
        "      1   2   3   4   5   6",
        "     / \\ / \\ / \\ / \\ / \\ / \\",
        "  1 | # | # | # | # | # | # |",
        "     \\ / \\ / \\ / \\ / \\ / \\ / \\",
        "  2   | F | # | # | # | # | # |",
    ]
    wide = run("play", "expert", "--grid", "hex").out
    assert (
        "\n  1  # # #" in wide and "\n  2   # # #" in wide and max(map(len, wide.split("\n"))) <= 80
    )


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_has_outlines_where_they_fit_and_small_hexagons_where_not(theme):
    def drawn(level):
        return "\n".join(
            text_of(Player(level, at_terminal=True, kind=HEX).screen_lines(LOOKS[theme]))
        )

    assert drawn("beginner").count("/ \\ / \\ / \\ / \\ / \\ / \\ / \\ / \\") == 8
    assert drawn("expert").count("".join(THEMES[theme].glyphs.hexagon)) == 480


@on_other_grids
@pytest.mark.parametrize(
    ("level", "size"),
    [("beginner", (80, 24)), ("expert", (80, 24)), ("expert", (44, 14)), ("hard", (200, 50))],
)
def test_a_click_on_a_flag_is_a_click_on_its_cell_wherever_the_board_is_slid(topology, level, size):
    player = Player(level, "classic", at_terminal=True, kind={"topology": topology})
    grid = player.game.grid
    for row, col in product((0, 1, grid.height - 1), (0, 4, grid.width - 1)):
        player(f"SCROLL {grid.height - row} 2; F {row + 1} {col + 1}")
        lines, frame = (
            text_of(player.screen_lines(LOOKS["default"], size)),
            player.screen(LOOKS["default"], size).frame(),
        )
        assert len(frame.main) < size[1] and max(map(len, lines)) < size[0]
        places = [
            frame.target_at(x, y)
            for y, line in enumerate(lines)
            for x, char in enumerate(line)
            if char == "\u2691"
        ]
        assert [cell_at(grid, *place) for place in places if place] == [(row, col)]
        player("UNDO")


@on_other_grids
def test_the_neighbours_of_the_cell_in_hand_are_lit(topology):
    player = Player((8, 6, 5), at_terminal=True, kind={"topology": topology})
    look = Look(THEMES["ascii"].glyphs, {}, 0)  # With no colour, each has a mark.

    def lit(aim=None):
        frame = player.screen(look).frame(aim)
        lines = enumerate(text_of(frame.main))
        places = [
            frame.target_at(x, y) for y, line in lines for x, char in enumerate(line) if char == "^"
        ]
        return sorted(cell_at(player.game.grid, *place) for place in places)

    assert lit(Aim(1, 0)) == around(player.truth, (1, 0), topology)
    player("LOOK 6 8")
    assert lit() == around(player.truth, (5, 7), topology)
    player.use_mouse([(0, "move", 8, 8)])
    assert lit() == around(player.truth, (0, 0), topology)


@on_other_grids
@pytest.mark.parametrize("theme", ["default", "ascii"])
def test_a_copy_of_the_screen_reads_as_the_same_position(topology, theme):
    for level in "beginner", "expert":
        player = Player(level, no_guess=True, seed=1, at_terminal=True, kind={"topology": topology})
        state = player("; LOOK 2 2; B")
        (found,) = detect.read("\n".join(text_of(player.screen_lines(LOOKS[theme]))).encode())
        assert (found.rows, found.bombs, found.topology) == (state.board, state.bombs, topology)


@pytest.mark.parametrize("size", [(34, 24), (50, 12), (80, 13), (160, 48)])
@pytest.mark.parametrize("topology", [Topology(wrap=True), Topology("knight"), Topology("hex")])
def test_a_copy_of_a_screen_of_any_size_keeps_its_grid(size, topology):
    player = Player("easy", no_guess=True, seed=1, at_terminal=True, kind={"topology": topology})
    state = player("; B")
    text = "\n".join(text_of(player.screen_lines(LOOKS["default"], size)))
    (found,) = detect.read(text.encode())
    assert (found.rows, found.topology) == (state.board, topology)


def test_a_screen_reader_is_told_of_the_grid():
    asked = "play", "6", "4", "--grid", "hex", "--wrap", "--screen-reader"
    out = run(*asked, stdin="LOOK 2\nLOOK 1 1").out
    assert "six hexagons" in out and "Opposite edges meet" in out and "wrapped hex" in out
    assert "Row 2, half a cell to the right," in out
    assert "Hidden at (1,2), (1,6), (2,1), (2,6), (6,1) and (6,6)." in out


def test_the_keys_go_round_a_wrapped_board_and_slide_it(open_game):
    game = open_game("play 7 8 --wrap --keys vi")
    game.type("hkf")
    game.shows(r"Flagged \(7,7\)")
    game.type("\x1b[1;2C\x1b[1;2B")
    game.shows(r"2  3  4  5  6  7  1 *\n  2 ")
    game.type("z")
    game.shows(r"4  5  6  7  1  2  3 *\n  4 ")
    game.type("0$kf")
    game.shows(r"Flagged \(6,7\)")
