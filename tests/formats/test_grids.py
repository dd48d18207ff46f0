"""Grids as people write them: every form, every legend, and the refusals."""

import json
from collections import Counter
from random import Random

import pytest

from sweeper.engine.cells.layout import Layout
from sweeper.formats import detect
from sweeper.formats.reading import Given
from sweeper.text import InputError, ManyLinesError
from tests.support import grid_writers as writers
from tests.support.brute_force import cells_of
from tests.support.command import objects, run
from tests.support.paths import SAMPLES, needs_samples

BOARD = [".1*1", "1211", "*1.."]
POSITION = ["####", "12##", ".1##"]


def read(text, **given):
    (found,) = detect.read(text.replace(" / ", "\n").encode(), Given(**given))
    return found


def rows_of(found):
    return found.layout.rows() if found.layout else [row.replace("?", "#") for row in found.rows]


def is_solved_with_bombs_for_hidden(rows):
    solved = [row.replace("#", "*") for row in rows]
    plan = ["".join(cell if cell == "*" else "." for cell in row) for row in solved]
    return Layout.from_rows(plan).rows() == solved


def with_a_header(random, rows, bombs, legend, form):
    header = "" if form in writers.LIST_FORMS else random.choice(writers.HEADERS)
    may_be_its_side = header == "{bombs}" and bombs == len(rows) == len(rows[0])
    total = bombs if "{bombs}" in header and not may_be_its_side else None
    return writers.written(rows, bombs, legend, form, header), total


def amid_other_lines(random, rows, bombs, legend, form):
    return writers.amid_other_lines(random, rows, bombs, legend, form), bombs


@pytest.mark.parametrize("write", [with_a_header, amid_other_lines])
@pytest.mark.parametrize("form", writers.FORMS)
def test_every_form_and_legend_is_read_rightly_or_refused_as_ambiguous(form, write):
    random, outcomes = Random(form), Counter()
    legends = writers.BOARD_LEGENDS + writers.POSITION_LEGENDS
    legends = [legend for legend in legends if writers.can_write(form, legend)]
    for legend in legends * max(1, 40 // len(legends)):
        if "*" in legend:
            layout = writers.random_board(random)
            rows, bombs = layout.rows(), layout.bombs
        else:
            rows, bombs = writers.played_position(random)
        text, total = write(random, rows, bombs, legend, form)
        try:
            found = read(text)
        except ManyLinesError:
            outcomes["ambiguous"] += 1
            continue
        except InputError as error:
            pytest.fail(f"{text}{error}")
        could_be_bombs = legend.get("#") == "x" and total in (None, "".join(rows).count("#"))
        if could_be_bombs and is_solved_with_bombs_for_hidden(rows):
            rows = [row.replace("#", "*") for row in rows]  # That reading wins, by the manual.
        assert rows_of(found) == rows, text
        assert found.layout or found.bombs == total, text
        outcomes["read"] += 1
    assert outcomes["read"] >= 0.9 * outcomes.total()


@pytest.mark.parametrize(
    "text",
    [
        "0010 / 0000 / 1000",
        "3 / 4 / ..*. / .... / *...",
        "4 3 / ..*. / .... / *...",
        "3 4 /  / ..*. / .... / *...",
        "3,4,2 / 0,0,1,0 / 0,0,0,0 / 1,0,0,0",
        "..*.  # first / ....  // second / *... / What is its 3BV?",
        ".,.,*,., / .,.,.,., / *,.,.,.,",
        ",1,*,1 / 1,2,1,1 / *,1,,",
        " 1*1 / 1211 / *1",
        "+----+ / | 1*1| / |1211| / |*1  | / +----+",
        "[ ][1][*][1] / [1][2][1][1] / [*][1][ ][ ]",
        "  1234 / 1 ..*. / 2 .... / 3 *...",
        "A: ..*. / B: .... / C: *...",
        "01@1 / 1211 / @100",
        "01B1 / 1211 / B100",
        "-1*1 / 1211 / *1--",
        "\n".join(
            " ".join(f"{int(cell):.18e}" for cell in row) for row in ("0010", "0000", "1000")
        ),
        "My board,,, / ,,, / 0,1,-1,1 / 1,2,1,1 / -1,1,0,0 / ,,,",
        "0,1,2,3 / 0,1,-1,1 / 1,2,1,1 / -1,1,0,0",
        "     [,1] [,2] [,3] [,4] / [1,] 0 1 9 1 / [2,] 1 2 1 1 / [3,] 9 1 0 0",
        "board = [0 0 1 0; 0 0 0 0; 1 0 0 0];",
        '"..*.\\n....\\n*..."',
        ">!0!<|>!1!<|>!*!<|>!1!< / :-:|:-:|:-:|:-: / >!1!<|>!2!<|>!1!<|>!1!< / >!*!<|>!1!<|0|0",
        "OOXO / OOOO / XOOO",
        "# A layout / # / # by a friend / 3 / 4 / ..*. / .... / *...",
        "######## / # Title / ######## / ..*. / .... / *...",
        "0,1,*,1 /  / 1,2,1,1 / *,1,0,0",
        "..*. / .... /  / *...",
        "1 / 3 4 / ..*. / .... / *...",
        "..*.  <- top / ....  (middle row) / *...  Mines: 2",
        "0 1 * 1 / 1 2 1 1 / * 1 0 0 / r 1 1 / f 1 3",
        "n = 4; / cells = [| 0, 0, -1, 0 | / 0, 0, 0, 0 | / -1, 0, 0, 0 |];",
        "name: easy / grid: /   - ..*. /   - .... /   - *...",
        'text = """0010 /    0000 /    1000""".strip()',
        'String s = "3 4\\n" + /   "..*.\\n" + /   "....\\n" + /   "*...";',
        "steps = [(-1, 0), (0, 1)] / b = vec![vec![0,0,1,0], vec![0,0,0,0], vec![1,0,0,0]]",
        '{"width": 4, "height": 3, "board": [0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0]}',
        "| | | | | / |--|--|--|--| / | 0 | 1 | * | 1 | / | 1 | 2 | 1 | 1 | / | * | 1 | 0 | 0 |",
        "3 4 / 2 / 0 2 / 2 0",
        "My homework / 3,4 / 1,3  # the first / 3,1",
        "3 4 2 0 2 2 0",
        "3 4 / ??*? / ???? / *???",
        "/** /  * For example: /  *   ..*. /  *   .... /  *   *... /  */",
        "% A solution: / %  0 0 1 0 / %  0 0 0 0 / %  1 0 0 0 / %",
        "/// ..*. / /// .... / /// *...",
        "// Input: board = [[0,0,1,0], / // [0,0,0,0], / // [1,0,0,0]], / // click = [1,1]",
        "map = / `0 1 * 1 / 1 2 1 1 / * 1 0 0`,",
        'text = """..*. / .... / *..."""',
        "row0=..*. / row1=.... / row2=*...",
        "| | A | B | C | D | / | **1** |0|1|*|1| / | **2** |1|2|1|1| / | **3** |*|1|0|0|",
        "[[0 0 1 0] /  [0 0 0 0] /  [1 0 0 0]]",
        "array([[0., 0., 1., 0.], / [0., 0., 0., 0.], / [1., 0., 0., 0.]], dtype=float32)",
        "int[][] board = {{0,1,9,1}, {1,2,1,1}, {9,1,0,0}};",
        "[[false,false,true,false],[false,false,false,false],[true,false,false,false]]",
        '[["B","1","M","E"],["1","2","E","E"],["M","E","E","E"]]',
        '{"comments": ["Two bombs"], "cases": [{"input": {"garden": ["  * ","    ","*   "]}}]}',
        '{"board": "..*.\\n....\\n*..."}',
        "0\ufe0f\u20e31\u20e3\U0001f4a31\u20e3 / :one::two::one::one: / >!\U0001f4a3!< 1 0 0",
    ],
)
def test_other_ways_to_write_a_board(text):
    assert rows_of(read(text)) == BOARD


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Mines: 3 / ???? / 12?? / 01??", 3),
        ("Stuck, with 3 mines left: / #### / 12## / .1##", 3),
        ("There are 3 mines. 'F' is a flag. / > ? ? ? ? / > 1 2 ? ? / > 0 1 ? ?", 3),
        ("Row 1: ? ? ? ? / Row 2: 1 2 ? ? / Row 3: 0 1 ? ? /  / It has 3 mines in all.", 3),
        ("A 2 touches 2 mines. /  |1234| / -|----| / 1|....| / 2|12..| / 3|/1..| / -|----|", None),
        ("   0    1    2   3 / 0 NaN NaN NaN NaN / 1 1.0 2.0 NaN NaN / 2 0.0 1.0 NaN NaN", None),
        ("Rows: 3 Cols: 4 Mines: 2 / #### / 12## / .1##", 2),
        ("3 rows 4 columns 2 mines / #### / 12## / .1##", 2),
        ("Time: 012  Mines: 003 / #### / 12## / .1##", 3),
        ("Game 7 mines 3 today / #### / 12## / .1##", None),
        ("Mines: 3/10 / #### / 12## / .1##", None),
        ("Mines found: 1 / Seed: 1210 / #### / 12## / .1##", None),
        ("Mines: 2 / #### / 12## / .1## / Mines: 3", None),
        ('{"width": "4", "bombs": "3", "board": ["####", "12##", ".1##"]}', 3),
        ('{"board": ["####", "12##", ".1##"], "rules": {"mineCount": 3.0}}', 3),
        ('{"bombs": null, "hint": "It needs 2 bombs.", "board": ["####", "12##", ".1##"]}', None),
        (
            "0 |   |   |   |   | / 1 | 1 | 2 |   |   | / 2 | 0 | 1 |   |   | /     0   1   2   3",
            None,
        ),
        ("let clues: 1 2 3 4 := / 1  . . . . / 2  1 2 . . / 3  0 1 . . / ;", None),
        ("r = 3; / game = array2d(1..r, 1..4, [ / X,X,X,X, / 1,2,X,X, / 0,1,X,X, / ]);", None),
        ("https://puzz.link/p?type=player&mines/4/3/j12h01h.", None),
        ("https://puzz.link/p?pzprv3/mines/4/3/j12h01h", None),
        ("https://puzz.link/p?pzprv3/mines/3/4/.%20.%20.%20.%20/1 2 . . /0 1 . . /. . # . /", None),
        ("Size of the grid: / 4 / Here it is: / #### / 12## / .1##", None),
        ("4x3x3 / #### / 12## / .1##", 3),
        ("-1 -1 -1 -1 / 1 2 -1 -1 / 0 1 -1 -1", None),
        (",,, / 1,2,, / 0,1,,", None),
        ("# # # # / 1 2 # # /   1 # #", None),
        ("\u25a0\u25a0\u25a0\u25a0 / 12\u25a0\u25a0 / 01\u25a0\u25a0", None),
        ("[[null,null,null,null],[1,2,null,null],[0,1,null,null]]", None),
        ("{'mine_count': 3, 'grid': ['xxxx', '12xx', '01xx']}", 3),
        ("https://puzz.link/p?mines/4/3/j12h01h", None),
    ],
)
def test_other_ways_to_write_a_position(text, total):
    found = read(text)
    assert (rows_of(found), found.bombs) == (POSITION, total)


def test_a_start_cell_above_the_grid():
    for header in "1 1", "3 4 / 1 1", "3 4 2 / 1 1":
        found = read(f"{header} / ..*. / .... / *...")
        assert (found.start, "read as its start" in found.notes[0]) == ((0, 0), True)


def test_grids_that_follow_each_other_under_their_sizes():
    found = detect.read(b"1 2\n#1\n2 1\n1\n#\n0 0\n")
    assert [one.rows for one in found] == [["#1"], ["1", "#"]]


def test_each_grid_has_the_total_that_stands_by_it():
    for text in "Mines: 1\n#1\n##\n\nMines: 2\n#2\n##", "#1\n##\n1 mine\n\n#2\n##\n2 mines":
        assert [found.bombs for found in detect.read(text.encode())] == [1, 2]


def test_grids_of_one_size_stay_apart():
    found = detect.read(b"*..\n...\n\n..*\n...\n")
    assert [one.layout.plain_rows() for one in found] == [["*..", "..."], ["..*", "..."]]


def test_grids_with_an_empty_line_after_every_row_are_parted_by_two():
    found = detect.read(b"*..\n\n...\n\n\n..*\n\n...\n")
    assert [one.layout.plain_rows() for one in found] == [["*..", "..."], ["..*", "..."]]


def test_an_empty_line_does_not_halve_a_square_position():
    assert read("#### / 12## /  / .1## / .1##").rows == [*POSITION, ".1##"]


def test_titles_part_grids_of_different_heights():
    found = detect.read(b"# First\n*..\n...\n\n# Second\n..*\n...\n...\n")
    assert [one.layout.plain_rows() for one in found] == [["*..", "..."], ["..*", "...", "..."]]


def test_a_line_of_tabs_is_a_row_of_blanks():
    assert read("*\t1\t / 1\t1\t / \t\t").layout.rows() == ["*1.", "11.", "..."]


def test_flags_are_added_to_the_bombs_that_are_left():
    assert read("Mines left: 2 / F### / 12## / .1##").bombs == 3


def test_a_grid_past_the_limit_is_refused_by_its_height():
    with pytest.raises(InputError, match="from line 1 has over 1000 rows"):
        read("*.\n" * 4000)


def test_no_field_of_a_series_is_too_small():
    found = detect.read(b"Field #1:\n*\n\nField #2:\n0\n\nField #3:\n000\n\nField #4:\n0\n0\n")
    assert [one.layout.plain_rows() for one in found] == [["*"], ["."], ["..."], [".", "."]]


@pytest.mark.parametrize("quote", ['"', '"""', "`"])
def test_a_string_may_begin_with_a_row_of_digits(quote):
    assert read(f"out = {quote}111 / 1*1 / 111{quote}").layout.rows() == ["111", "1*1", "111"]


def test_a_string_ends_the_rows_above_it():
    found = detect.read(b'input = "..*\n...\n...";\noutput = "000\n111\n1*1";')
    assert ["/".join(one.layout.plain_rows()) for one in found] == ["..*/.../...", ".../.../.*."]


def test_a_stated_size_is_never_a_row_with_a_hidden_cell():
    with pytest.raises(InputError, match="line 3"):
        read("3 3 / ??? / ?z? / ??*")


def test_many_wrong_numbers_are_blamed_on_the_likelier_legend():
    rows = "-1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 / 1 1 1 1 1 1 1 1 1 1 3"
    assert read(rows).rows == ["###########", "11111111113"]


@pytest.mark.parametrize("words", ["Mines: 2", "Mines left: 2"])
def test_a_total_tells_hidden_cells_from_safe_ones(words):
    found = read(f"{words} / ... / ...")
    assert (found.rows, found.bombs) == (["###", "###"], 2)


def test_a_table_of_empty_cells_is_all_hidden():
    assert read("0 |   |   | / 1 |   |   | /     0   1").rows == ["##", "##"]


def test_empty_cells_in_a_frame_are_no_margin():
    assert read("+-+-+-+ / | | | | / |*|*| | / |3|*| | / +-+-+-+").rows == ["###", "**#", "3*#"]


@pytest.mark.parametrize(
    "text",
    [
        '{"ok": true, "colour": "#000000"}',
        "Notes / ----- / - one / - two /  / 1. / ... / */",
        "steps = [ / (-1, 0), / (0, 1), / (1, -1), / ]",
        "0 2 / 2 3 / 4 4",
        "def near(x, y): /     return [(x - 1, y), (x, y + 1)], glob('*.'), cells[0], ['#']",
        "Title /   #  /   # ",
        "100 200 300 / 400 500 600",
        'files = find("*.*")',
        "mine(1,1). / mine(0,1). / mine(1,0).",
        "number(1,1,1). / number(1,2,2). / number(2,3,1).",
    ],
)
def test_where_there_is_no_grid_that_is_all_that_is_said(text):
    with pytest.raises(InputError, match=r"^No grid found\.$"):
        read(text)


@pytest.mark.parametrize(
    ("cells", "rows"),
    [("5/1/.0123", ["s.123"]), ("3/2/i11.", ["###", "11s"]), ("3/2/i1...", ["###", "1ss"])],
)
def test_a_dot_in_an_address_is_a_safe_cell_with_no_number(cells, rows):
    address = f"https://puzz.link/p?mines/{cells}"
    assert read(address).rows == read(f"Try <{address}>").rows == rows


def test_a_safe_cell_with_no_number_says_nothing_of_its_neighbours():
    (got,) = objects("analyse", "https://puzz.link/p?mines/3/2/i1..", "--bombs", 2)
    assert got["probabilities"][0] == [0.5, 0.5, 1]
    assert objects("analyse", "-", stdin=json.dumps(got)) == [got]


def test_the_line_says_how_it_was_read():
    assert read("01x1 / 1211 / x100").how == (
        "Read as a text grid, where 'x' is a bomb (it fits as every bomb of a solved board)."
    )
    assert read("x;x / 1;1").how == "Read as a grid split by semicolons, where 'x' is hidden."
    assert read("*. / ..").how == "Read as a text grid."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 / ### / ### / 121", "may be its side"),
        ("*.. /  / ... / ..*", "read as one grid"),
        ("2024-05-01 / *.. / ...", "not read as a row"),
        ("#### / #*1# / #11# / ####", "a frame"),
        ("1 2 / 1 #", "as its size"),
    ],
)
def test_a_doubt_is_told(text, words):
    assert words in read(text).notes[0]


def test_a_hash_stays_hidden_unless_it_is_named():
    assert read("01#1 / 1211 / #100").rows == [".1#1", "1211", "#1.."]
    assert "--bomb '#'" in read("..#. / .... / #...").notes[0]
    assert rows_of(read("..#. / .... / #...", bomb="#")) == BOARD
    assert read("01x1 / 1211 / x100", hidden="X").rows == [".1#1", "1211", "#1.."]


def test_several_readings_are_shown_and_the_options_settle_them():
    text = "x1.\n11.\n..1\n"
    done = run("analyse", "-", stdin="00x0\n0000\n")
    assert done.code == 2
    assert all(part in done.err for part in ("--hidden x", "--bomb x", "\n    . . # .\n", "2 ways"))
    assert objects("analyse", "-", "--bomb", "x", stdin="00x0\n0000\n")[0]["bombs"] == 1
    assert objects("analyse", "-", "--hidden", "x", stdin="00x0\n0000\n")[0]["bombs"] is None
    assert "--bombs N" in run("analyse", "-", "--bomb", "10", stdin=text).err


def test_the_total_can_settle_it():
    assert (read("1X / 11").layout.bombs, read("1X / 11", total=1).rows) == (1, ["1X", "11"])
    assert read("xxx / x8x / xxx / 232 / ...", total=8).layout
    assert read("xxx / x8x / xxx / xxx", total=9).rows == ["###", "#8#", "###", "###"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Title / o o o o / . . * . / . . . .", "Row 1, column 1 holds 'o' (line 2)"),
        ('[ / "..*.", / ".z..", / "*..." / ]', "Row 2, column 2 holds 'z' (line 3)"),
        ("0,1,-1 / 0,1,1 / 0,0,12", "Row 3, column 3 holds '12' (line 3)"),
        ("inf\t1\tM / 0\t1\t1", "Row 1, column 1 holds 'inf' (line 1)"),
        ("  0 1 2 / 0 * * * / 1 * 1 * / 2 * * *", "add --hidden '*'"),
        ('[["-", "#"], ["-", "-"]]', "add --bomb '#'"),
        ("0,0,1 / 0,about 1,0 / 1,0,0", "Row 2, column 2 holds 'about 1' (line 2)"),
        ("#1. / #\x1b. / ###", "holds '\\x1b' (line 2)"),
        ("--- / 12-- / 01--", "Row 1 has 3 cells, but row 2 has 4"),
        ("# # 1 / # # / # # #", "Row 2 has 2 cells"),
        ("[[0, 1, 0], / [1, 0], / [0, 0, 0]]", "Row 2 has 2 cells, but row 1 has 3. On line 2"),
        ("3 4 / ..*. / ... / *...", "Row 2 has 3 cells"),
        ("1010 / 1000 / 100", "Row 3 has 3 cells"),
        ("0,1,0 / #DIV/0!,0,0 / 0,0,0", "Row 2, column 1 holds '#DIV/0!'"),
        ("*..    *10 / ...    110", "gap down its middle"),
        ("*.. *10 / ... 110", "gap down its middle"),
        ("rows=4 cols=4 / ..*. / .... / *...", "said to have 4 rows of 4, but it has 3"),
        ("Mines: 5 / ..*. / .... / *...", "said to have 5 bombs, but it has 2"),
        ("3 4 / 2 / 1 2 / 2 3", "first row could be 0 or 1"),
        ("3 4 / 3 / 0 2 / 2 0", "3 bombs, but it lists 2"),
        ("3 4 / 0 2 / 5 0", "Bomb 2, at (6,1), is off the 4x3 board"),
        ("4 4 / ..*. / .... / *...", "cut off after row 3"),
        ("3 4 5 / ..*. / .... / *...", "said to have 5 bombs, but it has 2"),
        ("[[0, 1], / [0, 0], / [1, 0", "cut off: the '[' on line 1"),
        ("[" * 33 + "0, 1" + "]" * 33, "more than 32 deep"),
        ('{"width": 9, "height": 9, "mines": [[0, 1], [1, 1]]}', "a list of places"),
        ('{"size": 9, "mines": [[0, 1], [1, 1]]}', "a list of places"),
        ('{"layout": ["*1"], "start": [1, 1]}', "(1,1) is a bomb"),
        ("puzz.link/p?mines/3/2/i12", "cut off after 5 cells"),
        ("puzz.link/p?mines/3/2/i1a1", "Character 3"),
        ("SAVEFILE:41:Simon / GAME    :3:Net", "'Net'"),
        (
            "SAVEFILE:41:Simon / GAME    :5:Mines / CPARAMS :3:9x9 / DESC    :7:r10,u,1",
            "first click",
        ),
    ],
)
def test_a_refusal_gives_the_true_cause(text, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert words in str(refusal.value)


def test_nesting_up_to_the_limit_is_read():
    assert read("[" * 31 + "[0, 1]" + "]" * 31).layout.plain_rows() == [".*"]


def test_a_tatham_save():
    found = read("SAVEFILE:41:Simon / GAME    :5:Mines / CPARAMS :5:5x4n3 / DESC    :10:4,1,m1695e")
    assert (found.layout.bombs, found.start) == (3, (1, 4))


def test_our_own_json_reads_back():
    made = run("generate", "beginner", "--no-guess", "--count", 2, "--json").out
    boards = objects("analyse", "-", stdin=made)
    assert [(one["layout"], one["start"]) for one in boards] == [
        (one["layout"], one["start"]) for one in map(json.loads, made.splitlines())
    ]
    replies = objects("play", "beginner", "--seed", 3, stdin="D 5 5\nODDS\nE\n")
    playing, over = objects("analyse", "-", stdin="\n".join(map(json.dumps, replies[2:4])))
    assert (playing["probabilities"], over["layout"]) == (
        replies[2]["probabilities"],
        replies[3]["layout"],
    )
    for report in playing, over, objects("analyse", "-", stdin="###\n121")[0]:
        assert objects("analyse", "-", stdin=json.dumps(report, indent=2)) == [report]


@needs_samples
def test_the_samples():
    for name, case in json.loads((SAMPLES / "grids" / "expected.json").read_text()).items():
        done = run("analyse", SAMPLES / "grids" / name, *case["args"], "--json")
        assert done.code == (2 if case["kind"] == "refusal" else 0), name
        if case["kind"] == "refusal":
            continue
        got = json.loads(done.out.splitlines()[0])
        assert got["bombs"] == case["bombs"], name
        if case["kind"] == "board":
            assert cells_of(got["layout"], "*") == cells_of(case["rows"], "*"), name
            assert (got["bbbv"], got["start"]) == (case["bbbv"], case.get("start")), name
            continue
        assert [row.replace("?", "#").replace("X", "*") for row in got["board"]] == case["rows"]
        for key, chance in ("safe", 0), ("certain_bombs", 1):
            odds, hidden = got["probabilities"], cells_of(case["rows"], "#")
            assert [[r + 1, c + 1] for r, c in hidden if odds[r][c] == chance] == case[key], name


@needs_samples
def test_the_samples_of_known_faults():
    for name, case in json.loads((SAMPLES / "cases" / "expected.json").read_text()).items():
        (found,) = detect.read((SAMPLES / "cases" / name).read_bytes())
        rows = found.layout.plain_rows() if case["kind"] == "board" else found.rows
        assert rows == [row.replace("0", ".") for row in case["rows"]], name
        assert (found.layout or found).bombs == case["bombs"], name


@pytest.mark.parametrize(
    ("text", "given", "rows"),
    [
        ("ex1 / ### / 121", {}, ["###", "121"]),
        (r"1 & 1 & 0 \\ / * & 1 & 0 \\ / 1 & 1 & 0 \\", {}, ["11.", "*1.", "11."]),
        (". & . / & . .", {"bomb": "&"}, ["2*1", "*21"]),
        (
            "\u25aa \u25aa \u25aa \u25aa / 1 1 1 1 / \u22c5 \u22c5 \u22c5 \u22c5",
            {"hidden": "\u25aa"},
            ["####", "1111", "...."],
        ),
    ],
)
def test_marks_that_could_be_something_else(text, given, rows):
    assert rows_of(read(text, **given)) == rows
