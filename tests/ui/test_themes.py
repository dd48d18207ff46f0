"""Every theme, at every depth of colour: it can be read, and a copy of it can be analysed."""

import re
import unicodedata
from itertools import product
from pathlib import Path

import pytest

from sweeper import themes
from sweeper.formats import detect
from sweeper.text import InputError
from sweeper.themes import MONOCHROME, THEMES, Look
from sweeper.ui.render.text import escape_code
from tests.support.command import board_file, run
from tests.support.player import Player
from tests.support.terminal import SMALL

LOOKS = {
    **{name: Look(theme.glyphs, theme.palette, 256) for name, theme in THEMES.items()},
    "16 colours": Look(themes.UNICODE, THEMES["default"].palette_16, 16),
    "no colour": Look(themes.UNICODE, MONOCHROME, 0),
    "dumb": Look(themes.ASCII, {}, 0),
}
every_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


def frame(player, look, size=(80, 24)):
    lines = player.screen_lines(look, size)
    assert len(lines) <= size[1]
    texts = ["".join(span[1] for span in line).rstrip() for line in lines]
    assert max(map(len, texts)) < size[0]
    return texts


def copied(*arguments):
    (found,) = detect.read("\n".join([*frame(*arguments), "dig>"]).encode())
    return found


@every_look
@pytest.mark.parametrize("board", ["beginner", "intermediate", "expert"])
@pytest.mark.parametrize("last", ["B", "HINT", "H"])
@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
def test_a_copied_position_reads_back(look, board, last, size):
    player = Player(board, seed=4, lives=5, first_dig="opening")
    got = player(f"D 5 5; F 1 1; Q 9 9; EFFECT reveal; EFFECT close; {last}")
    found = copied(player, look, size)
    assert (list(found.rows), found.bombs) == (got.board, got.bombs)


@every_look
@pytest.mark.parametrize("size", [(44, 12), (32, 24)])
def test_a_copy_with_short_counters_beside_or_under_the_board_reads_back(look, size):
    player = Player("beginner", seed=3, lives=3)
    got = player("D 5 5; F 1 1")
    found = copied(player, look, size)
    assert (list(found.rows), found.bombs) == (got.board, 10)


@every_look
@pytest.mark.parametrize("board", ["beginner", "expert"])
@pytest.mark.parametrize("lines", ["AUTO", "F 1 1 1 2 9 9; Q 1 9; EFFECT close; E", "DIAG"])
@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
def test_a_copied_reveal_reads_as_the_board(look, board, lines, size):
    player = Player(board, no_guess=True, seed=3)
    player(lines)
    assert copied(player, look, size).layout.rows() == player.truth


@every_look
@pytest.mark.parametrize(
    ("board", "line", "size", "cause"),
    [
        ((60, 60, 99), "B", (80, 24), "only part"),
        ("expert", "SCROLL 1 1", (40, 12), "only part"),
        ("expert", "SCROLL 16 30", (40, 12), "only part"),
        ("beginner", "ODDS", (80, 24), "odds"),
        ("expert", "ODDS", (80, 24), "odds"),
        ("expert", "ODDS", (200, 55), "odds"),
    ],
)
def test_a_window_or_the_odds_is_not_taken_for_the_board(look, board, line, size, cause):
    player = Player(board, seed=3)
    player(f"F 2 2; {line}")
    with pytest.raises(InputError, match=cause):
        copied(player, look, size)


@every_look
@pytest.mark.parametrize("padding", [0, 26])
def test_the_reveals_six_states_differ_by_their_characters(look, padding):
    player = Player([row + "." * padding for row in ("*..*", "....", "....")], flood=False)
    player("D 1 1 2 1 3 1; E")
    rows, step = frame(player, look)[2 if padding else 1 :], 2 if padding else 3
    states = {rows[row][4 + step * col :][:2] for row, col in product(range(3), (0, 3))}
    assert len(states) == 6


@every_look
def test_the_odds_on_expert_have_no_digit_but_the_clues(look):
    player = Player("expert", seed=7, no_guess=True)
    player("ODDS")
    rows = [line[4:64] for line in frame(player, look)[2:18]]
    assert any(re.search("[a-e]", row) for row in rows)
    assert re.sub("[^0-9]", "", "".join(rows)) == re.sub("[^0-9]", "", "".join(player("B").board))


def test_every_character_in_the_package_is_one_column_on_every_terminal():
    """Unicode calls whatever is drawn as an emoji by default wide, so this rules those out too."""
    reader = "pasted_screen.py"  # It draws nothing, and must know the first release's characters.
    sources = [path for path in Path(themes.__file__).parent.rglob("*.py") if path.name != reader]
    characters = set("".join(path.read_text("utf-8") for path in sources))
    characters |= set(repr([theme.glyphs for theme in THEMES.values()]))
    assert themes.UNICODE.edge in characters
    for character in sorted(characters):
        if not character.isascii():
            assert unicodedata.east_asian_width(character) in ("N", "Na", "H"), character
            assert unicodedata.category(character) in ("So", "Sm", "Ps", "Pe"), character


@pytest.mark.parametrize(
    ("screen", "rows"),
    [
        ("    1  2  3\n 1 ▏⚑  1  · │ ⚑ 1\n 2 ▏■  2  1 │ 0:04\n 3 ▏■ ▏■ ▏■", ["F1.", "#21", "###"]),
        ("    1 2 3\n 1 ▏⚑ 1 ·\n 2 >▕ 2 1\n 3 ▏▕▏▕▏▕\n ⚑ bombs left 1", ["F1.", "#21", "###"]),
        ("    1  2  3\n 1 ▏●  1  ·\n 2 ▏2  2  1\n 3 ✗1  ✸ ▏1", ["*1.", "221", "1*1"]),
    ],
)
def test_a_screen_copied_from_the_first_release_reads_back(screen, rows):
    (found,) = detect.read(screen.encode())
    assert list(found.rows or found.layout.rows()) == rows
    assert found.layout or found.bombs == 2


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", THEMES)
def test_what_must_be_read_stands_out_by_lightness_alone(name):
    """WCAG's contrast ratio, which does not depend on telling hues apart."""
    palette = THEMES[name].palette
    roles = [*"12345678F?*X", "won", "wrong-flag", "safe", "bomb", "aim", "cited", "shared"]
    roles += ["found", "cleared", "if-bomb", "if-safe"]
    for role in [*roles, "undug", *(f"band-{band}" for band in themes.BANDS)]:
        style = f"{palette['hidden-odd' if role == 'undug' else 'open']} {palette[role]}"
        ink, ground = (re.findall(pattern, style)[-1] for pattern in (r"(?<!:)#(\w+)", r":#(\w+)"))
        dark, light = sorted(luminance(colour) + 0.05 for colour in (ink, ground))
        assert light / dark >= (4.5 if name == "high-contrast" else 3), role


@pytest.mark.parametrize("theme", [*THEMES.values(), themes.SCRIPT_THEME])
def test_each_palette_has_every_role_in_colours_of_its_depth(theme):
    assert theme.palette.keys() == theme.palette_16.keys() == THEMES["default"].palette.keys()
    assert any(";5;" in code for code in list(map(escape_code, theme.palette.values())))
    assert not any(";5;" in escape_code(style) for style in theme.palette_16.values())


@pytest.mark.parametrize(
    ("options", "environment", "ground", "hidden"),
    [
        ("", {}, "121212", "▪"),
        ("--theme light", {}, "eeeeee", "▪"),
        ("", {"COLORFGBG": "0;15"}, "eeeeee", "▪"),
        ("--theme high-contrast", {}, "000000", "▪"),
        ("--theme ascii", {}, "121212", "#"),
        ("", {"LC_ALL": "C"}, "121212", "#"),
        ("", {"TERM": "xterm"}, "black", "▪"),
        ("", {"TERM": "linux"}, "black", "#"),
        ("", {"TERM": "vt100"}, "default", "#"),
        ("", {"NO_COLOR": "1"}, "default", "▪"),
        ("--color never", {}, "default", "▪"),
        ("--color always", {"NO_COLOR": "1"}, "121212", "▪"),
    ],
)
def test_a_terminal_gets_what_it_can_show(open_game, options, environment, ground, hidden):
    game = open_game(f"{SMALL} {options}", **environment)
    game.enter("d 6 6", "opened")
    game.enter("hint", rf">{hidden}.*=1.*Hint: D 1 2")
    assert (game.cell(5, 5).bg, game.cell(1, 1).data) == (ground, hidden)
    assert game.raw.isascii() == (hidden == "#")
    assert (b"8;5;" in game.raw) == (ground not in ("black", "default"))


def test_a_dug_3_does_not_look_like_a_detonation(open_game):
    board_file(["*.*", "*..", "...", "..."])
    game = open_game(SMALL)
    game.enter("d 2 2", "touches 3")
    three = game.cell(2, 2)
    assert (three.fg, three.bg, three.reverse) == ("ff5f5f", "3a3a3a", False)


def test_force_color_colours_a_pipe_and_a_theme_leaves_a_script_alone(monkeypatch):
    plain = run("play", "--board", board_file(), stdin="D 6 6").out
    assert run(*SMALL.split(), "--theme", "light", stdin="D 6 6").out == plain
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = run(*SMALL.split(), stdin="D 6 6").out
    assert coloured != plain == re.sub(r"\x1b\[[0-9;]*m", "", coloured)
