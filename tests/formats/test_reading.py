"""Reading and writing boards and positions."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.formats import detect
from sweeper.formats.kinds import mine
from sweeper.formats.registry import as_text, board_writers
from sweeper.text import InputError, ManyLinesError, error_lines
from sweeper.themes import THEMES, Look
from sweeper.ui.render.text import printed as with_escape_codes
from tests.support.brute_force import cells_of, random_position
from tests.support.command import objects, run
from tests.support.paths import SAMPLES, needs_samples
from tests.support.player import Player
from tests.support.random_games import randoms

ROWS = [".*....", "......", "....*.", "*....."]

SOLVED = ["1*1...", "111111", "11.1*1", "*1.111"]

LAYOUT = Layout.from_rows(ROWS)

BOARDS = {
    "ours": "\n".join(ROWS),
    "spaced": "\n".join(" ".join(row) for row in ROWS),
    "uva": "\n".join(["4 6", *ROWS, "0 0"]),
    "solved": "\n".join(SOLVED).replace(".", "0"),
    "uva solved": "\n".join(["Field #1:", *SOLVED]).replace(".", "0"),
    "dotted": "\n".join(SOLVED),
    "hex": "06 04 00 03 01 00 04 02 00 03",
    "mine": "6x4x3\n1?HHHH\nHHHHHH\nHHHHmH\nF1HHHH\nMSG: hello",
    "id": "6x4:u4000a0",
    "id link": "https://example.org/js/mines.html#6x4n3%3Au4000a0",
    "link": "https://example.org/#/editor?b=64&m=800a0",
}

UNTIDY = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "trailing spaces": lambda text: (text.replace("\n", "  \n") + " ").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "title": lambda text: f"Tuesday's board, 6x4: 3 bombs\n{text}".encode(),
    "fenced": lambda text: f"```\n{text}\n```".encode(),
}


def read(data):
    (found,) = detect.read(data.encode() if isinstance(data, str) else data)
    return found


@pytest.mark.parametrize("untidy", UNTIDY)
@pytest.mark.parametrize("name", BOARDS)
def test_every_format_reads_the_same_however_it_was_saved(name, untidy):
    assert read(UNTIDY[untidy](BOARDS[name])).layout.rows() == SOLVED


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("name", BOARDS)
def test_other_wide_encodings_are_refused_by_name(name, encoding):
    with pytest.raises(InputError, match="UTF-8, or in UTF-16 with a BOM"):
        read(BOARDS[name].encode(encoding))


@pytest.mark.parametrize("wrapping", ["<{}>", '"{}"', "'{}'", "Try this: {}.", "({})"])
@pytest.mark.parametrize("name", ["id", "id link", "link"])
def test_a_wrapped_link(name, wrapping):
    assert read(wrapping.format(BOARDS[name])).layout == LAYOUT


@pytest.mark.parametrize("rows", [ROWS, SOLVED, ["...", ".*.", "..."], ["..", ".."], [".1*1."]])
def test_in_an_exercism_grid_a_space_is_a_cell(rows):
    expected = [row.translate(str.maketrans("12", "..")) for row in rows]
    spaced = [row.replace(".", " ") for row in rows]
    title = "\nA title\n" if "*" in "".join(rows) else ""
    assert read(title + "\n".join(spaced) + "\n\n").layout.plain_rows() == expected
    assert read(json.dumps(spaced)).layout.plain_rows() == expected


@pytest.mark.parametrize(
    "text", ["* *\n** ", "*   \n ** ", "2x1x1\nF1", "?b=54", "*..\n\n...\n\n..*"]
)
def test_a_file_that_can_be_read_two_ways_says_so(text):
    assert read(text).notes


def test_files_of_many_boards():
    for text in (
        "1 2\n*.\n2 1\n.\n*\n0 0\n",
        "*.\n\n.\n*\n",
        "?b=21&m=g\n?b=12&m=8",
        "Field #1:\n*1\n\nField #2:\n1\n*",
    ):
        assert [found.layout.plain_rows() for found in detect.read(text.encode())] == [
            ["*."],
            [".", "*"],
        ]


def test_a_position_link():
    found = read("?analysis=adacaaab2bSlT")
    assert (found.rows, found.bombs) == (["F1#", "2##"], 1)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("*..\n..\n...", ["text grid", "Row 2 has 2"]),
        ("*..\n.o.", ["text grid", "Row 2, column 2"]),
        ("*..\nabc\n...", ["text grid", "Row 2, column 1"]),
        ("*1\n12", ["text grid", "Row 2, column 2 says 2"]),
        ("*.\nstart 1 1", ["(1,1) is a bomb"]),
        ("*.\nstart 2 1", ["off the 2x1"]),
        ("." * 1001, ["1000"]),
        ("3 2\n*.\n..\n0 0", ["'3 2'", "cut off after row 2"]),
        ("1 1\n*\n99999999 99999999\n*.", ["Line 3", "1 row of 2"]),
        ("99999999 99999999\n*.", ["Line 1", "1 row of 2"]),
        ("3x2x1\nHHH\nH1H\nHHH", [".mine", "a row more"]),
        (b"\5\4\0\2\0\0\7\1", ["MBF", "Bomb 2", "off the 5x4"]),
        (b"\5\4\0\2\1\1\1\1", ["MBF", "(2,2)", "twice"]),
        (b"\5\4\0\3\0\0\1", ["MBF", "cut off"]),
        (b"\0\4\0\0", ["MBF", "width"]),
        ("05 04 00 03 00 0", ["hex", "cut off"]),
        ("3x2x1\nHHH", [".mine", "cut off after row 1"]),
        ("3x1x1\n?2H", [".mine", "column 2 says 2"]),
        ("99999x99999x1\nH", [".mine", "1000"]),
        ("9x9n10#12345", ["Tatham", "no board"]),
        ("9x9:r10,u,12ab", ["Tatham", "no board"]),
        ("6x4:u4000", ["Tatham", "cut off"]),
        ("6x4:1,0,u4000a0", ["Tatham", "(1,2) is a bomb"]),
        ("90000x90000:u0", ["Tatham", "1000"]),
        ("?b=64&m=800", ["board link", "cut off"]),
        ("?b=64&m=800a1", ["board link", "off the"]),
        ("?b=9999999999", ["board link", "1000"]),
        ("?analysis=adacaaab" + "Z" * 9999, ["position link", "past the end"]),
        ("?analysis=9999aaab", ["position link", "1000"]),
        ("?analysis=adacaaabS", ["position link", "cut off"]),
        ("sweeper save 1\nseed", ["save", "cut off"]),
        ("   1 2\n 1 # 1\n 2 # z\nbombs left 1", ["screen", "Row 2"]),
        ("   1 2\n 1 ok 1\n01 to 99 percent chance of a bomb | ok safe", ["screen", "Type B"]),
        pytest.param("/." * 400_000 + ":", ["text grid"], id="a long path"),
        pytest.param('"' * 2_000_000, ["2,000,000 characters"], id="a longer line"),
        ("", ["No grid found"]),
        ("Dear diary", ["No grid found"]),
    ],
)
def test_a_refusal_names_the_format_and_the_place(data, words):
    with pytest.raises(InputError) as refusal:
        read(data)
    assert all(word in str(refusal.value) for word in words), refusal.value


@settings(max_examples=200)
@given(randoms, st.sampled_from(list(board_writers())))
def test_boards_round_trip(random, name):
    grid = grid_of(random.choice([4, 9, 16, 30, 101, 255]), random.choice([3, 7, 9, 16, 100]))
    layout = Layout.deal(grid, random.randint(1, grid.area - 9), random.getrandbits(32))
    start = random.choice([None, random.choice(cells_of(layout.plain_rows(), "."))])
    written = board_writers()[name].write_board(layout, start)
    for found in read(written), read(as_text(written)):
        assert (found.layout, found.start) == (
            layout,
            start if name in ("text", "tatham") else None,
        )


@given(randoms)
def test_positions_round_trip(random):
    rows, bombs = random_position(random, marks="##F")
    found = read(mine.write(Position.from_rows(rows, bombs)))
    assert (found.rows, found.bombs) == (
        [row.replace("*", "F").replace("X", "F") for row in rows],
        bombs,
    )


@settings(max_examples=2000)
@given(randoms, st.binary(max_size=3))
def test_every_reader_survives_fuzzing(random, junk):
    screen = "     1  2\n  1  F  1\n  2 _# >#\nPlaying | bombs left 1"
    seeds = [
        *BOARDS.values(),
        screen,
        "?analysis=adacaaab2bSlT",
        "* \n  ",
        "#1\n##",
        "*.\nstart 1 2",
    ]
    data = bytearray(
        random.choice([*map(str.encode, seeds), board_writers()["mbf"].write_board(LAYOUT, None)])
    )
    for _ in range(random.randint(1, 4)):
        at = random.randint(0, len(data))
        data[at : at + random.choice([0, 1, 1, 5, 99])] = random.choice(
            [junk, b"", b"\n", b" ", b"9" * 5000, *(bytes([b]) for b in data)]
        )
    try:
        found = list(detect.read(bytes(data)))
    except InputError as error:
        assert all(map(str.isprintable, error_lines(error)))
        assert isinstance(error, ManyLinesError) or str(error).isprintable()
    else:
        assert all(one.layout or one.rows for one in found)


@pytest.mark.parametrize("board", [(9, 9, 10), (30, 16, 99), (20, 12, 40), (120, 6, 90)])
@pytest.mark.parametrize(
    "lines", ["D 5 5; Q 1 1; F 1 2", "D 5 5; EFFECT close; EFFECT reveal; HINT", "D 5 5; F 1 2; E"]
)
def test_our_own_screen_reads_back(board, lines):
    player = Player(board, first_dig="opening")
    got = player(lines)
    look, size = Look(*THEMES["default"][:2], 256), (80 if board[0] < 99 else 300, 50)
    copied = "\n".join(with_escape_codes(player.screen_lines(look, size)))
    printed = run(
        "play",
        f"{board[0]}x{board[1]}",
        board[2],
        "--first-dig",
        "opening",
        stdin=lines.replace(";", "\n"),
    ).out
    for found in read(copied), read(printed), read(printed.lower()), read(printed.upper()):
        if got.state == "playing":
            assert (found.rows, found.bombs) == (got.board, got.bombs)
        else:
            assert found.layout.rows() == got.layout


@needs_samples
def test_sample_boards():
    for case in json.loads((SAMPLES / "boards.json").read_text()):
        source = case.get("text") or SAMPLES / case["file"]
        (got,) = objects("analyse", source)
        assert all(
            got[key] == case[key]
            for key in ("width", "height", "bombs", "bbbv", "openings", "islands")
        )
        assert list(map(list, cells_of(got["layout"], "*"))) == sorted(case["bomb_cells"])
        if click := case.get("first_click"):
            assert read(source).start == tuple(click)


@needs_samples
def test_sample_positions():
    for case in json.loads((SAMPLES / "saved-positions.json").read_text()):
        for source in SAMPLES / case["file"], case["link"]:
            (got,) = objects("analyse", source)
            assert got["probabilities"] == [
                pytest.approx(row, abs=1e-9) for row in case["probabilities"]
            ]


def test_nothing_below_a_board_is_dropped():
    assert read("*..\n...\n\nstart 2 3").start == (1, 2)
    assert [found.rows for found in detect.read(b"2x1x1\nH1\nMSG: hi\n2x1x1\n1H")] == [
        ["#1"],
        ["1#"],
    ]


def test_the_first_row_is_never_dropped_in_silence():
    assert read("\u2026\u2026\n*.....").layout.plain_rows() == ["......", "*....."]
    assert read("hhhhh\nh2110").rows == ["#####", "#211."]
    assert read("start 1 3\n*..\n...").start == (0, 2)
    assert read("1x1\n111\n###").rows == ["1X1", "111", "###"]
    assert read("***** the top row\n.....").layout.bombs == 5
    assert read("*.... # top row\n.....\n..*..").layout.bombs == 2


@pytest.mark.parametrize("title", ["Saved 2024-05-01 12:30:11", "At 12:30pm", "w=3 h=2 b=1"])
def test_a_title_is_not_taken_for_a_link_or_an_id(title):
    assert read(f"{title}\n*..\n...").layout.plain_rows() == ["*..", "..."]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("I took a 33% risk here\n1#\n##", ["1#", "##"]),
        ("     1  2\n  1  1  #\n  2  #  #\nF 2 2", ["1#", "##"]),
    ],
)
def test_words_round_a_position_are_not_taken_for_a_legend_or_a_status(text, rows):
    assert (read(text).rows, read(text).bombs) == (rows, None)


def test_a_grid_that_begins_with_dots_is_no_window():
    assert read("... 111\n... 1*1\n... 111").layout.bombs == 1
