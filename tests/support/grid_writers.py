"""Random boards and positions, written in every form and legend that people use."""

import json
from string import ascii_uppercase

from sweeper import Game, Move
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout

# A legend maps our faces to a file's marks. "s" is every safe cell of a board with no numbers.
BOARD_LEGENDS = [
    *({"*": bomb, "s": safe} for bomb in "*xXMm" for safe in ".-_oE"),
    {"*": "1", "s": "0"},
    {"*": "*", "s": "0"},
    {"*": "*", "s": " "},
    *({"*": bomb, ".": blank} for bomb in "*xXMm" for blank in "0.B "),
    *({"*": bomb, ".": "0"} for bomb in ("9", "10", "-1")),
]
POSITION_LEGENDS = [
    *({"#": hidden, ".": blank} for hidden in "#?.-x_E" for blank in "0.B " if hidden != blank),
    {"#": "11", ".": "0"},
]
_EMOJI = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def _value(cell):
    return int(cell) if cell.lstrip("-").isdigit() else cell


def _values(cells):
    return [list(map(_value, row)) for row in cells]


def _joined(separator, pattern="{}", left="", right=""):
    return lambda cells: [left + separator.join(map(pattern.format, row)) + right for row in cells]


def _labelled(separator, first, letters=False, sides="top left"):
    def write(cells):
        columns = range(first, first + len(cells[0]))
        labels = list(ascii_uppercase[: len(columns)] if letters else map(str, columns))
        rows = [("", labels)] if "top" in sides else []
        rows += [(str(number), row) for number, row in enumerate(cells, first)]
        rows += [("", labels)] if "bottom" in sides else []
        if "right" in sides:
            rows = [(label, [*row, label]) for label, row in rows]
        rows = [[label, *row] if "left" in sides else row for label, row in rows]
        return _joined(separator, "{:>2}" if separator == " " else "{}")(rows)

    return write


def _boxed(cells):
    rule = "+---" * len(cells[0]) + "+"
    rows = _joined("|", "{:^3}", "|", "|")(cells)
    return [rule, *(line for row in rows for line in (row, rule))]


def _markdown(cells):
    top, *rows = _labelled(" | ", 1)(cells)
    return [f"| {top} |", "|" + "---|" * (len(cells[0]) + 1), *(f"| {row} |" for row in rows)]


def _spoilers(cells):
    return [
        "".join(f"||:{_EMOJI[int(c)] if c.isdigit() else 'bomb'}:||" for c in row) for row in cells
    ]


TEXT_FORMS = {
    "packed": _joined(""),
    "spaces": _joined(" "),
    "aligned": _joined(" ", "{:>2}"),
    "commas": _joined(","),
    "commas and spaces": _joined(", "),
    "semicolons": _joined(";"),
    "tabs": _joined("\t"),
    "quoted": _joined(",", '"{}"'),
    "bars": _joined(" | ", left="| ", right=" |"),
    "labels from 1": _labelled(" ", 1),
    "labels from 0": _labelled(" ", 0),
    "lettered": _labelled(" ", 1, letters=True),
    "data frame": _labelled(",", 0),
    "markdown": _markdown,
    "boxed": _boxed,
    **{
        f"labels {sides}": _labelled(" ", 0, sides=sides)
        for sides in ("top", "bottom", "left", "right", "bottom right", "top bottom left right")
    },
    "bars, labelled below": _labelled(" | ", 1, sides="bottom left"),
}
LIST_FORMS = {
    "json": lambda cells: [json.dumps(cells)],
    "json numbers": lambda cells: [json.dumps(_values(cells))],
    "json indented": lambda cells: [json.dumps(_values(cells), indent=2)],
    "json rows": lambda cells: [json.dumps(list(map("".join, cells)), indent=1)],
    "object": lambda cells: [json.dumps({"name": "Level one", "data": {"grid": _values(cells)}})],
    "python": lambda cells: ["board = [", *(f"    {row}," for row in cells), "]"],
    "tuples": lambda cells: [repr(tuple(map(tuple, _values(cells))))],
    "braces": lambda cells: ["int map[][] = {", *_joined(", ", "'{}'", "  {", "},")(cells), "};"],
    "one list": lambda cells: ["clues = [", *_joined(",", '"{}"', "  ", ",")(cells), "];"],
    "row by row": lambda cells: list(map(repr, _values(cells))),
}
FORMS = TEXT_FORMS | LIST_FORMS | {"spoilers": _spoilers}
HEADERS = [
    "",
    "",
    "{height} {width}",
    "{height} {width} {bombs}",
    "{bombs}",
    "{height}\n{width}",
    "# saved from my program",
    "Homework 3",
    "{width}x{height}, {bombs} mines\n",
]


def can_write(form, legend):
    marks = set(legend.values())
    if form == "spoilers":
        return legend == {"*": "*", ".": "0"}
    if form in ("packed", "json rows"):
        return all(len(mark) == 1 for mark in marks)
    # Between spaces, a space can be told for a cell only by the numbers round it.
    is_spaced = form in ("spaces", "aligned", "lettered") or form.startswith("labels")
    return not (is_spaced and " " in marks)


def random_board(random):
    grid = grid_of(random.randint(4, 12), random.randint(4, 10))
    return Layout.deal(grid, max(2, grid.area // random.randint(5, 9)), random.getrandbits(32))


def played_position(random):
    """The rows of a game after a few safe digs, and its total of bombs."""
    while True:
        layout = random_board(random)
        game = Game.from_rows(layout.plain_rows())
        for _ in range(random.randint(1, 4)):
            safe = [cell for cell in game.view.hidden() if not layout.is_bomb(cell)]
            if safe:
                game.play(Move("dig", random.choice(safe)))
        if game.state == "playing":
            return list(game.view.rows), layout.bombs


def written(rows, bombs, legend, form, header=""):
    cells = [[legend.get(face, legend.get("s", face)) for face in row] for row in rows]
    top = header.format(height=len(rows), width=len(rows[0]), bombs=bombs)
    return "\n".join([*filter(None, [top]), *FORMS[form](cells)]) + "\n"


_FIGURE_NAMES = {
    "height": ["Rows", "height", "num_rows"],
    "width": ["Cols", "columns", "Width"],
    "bombs": ["Mines", "bombs", "mineCount", "Total mines", "number of bombs"],
    "other": ["Time", "seed", "Level", "Flags"],
}
_COMMENTS = ["# A quiet start", "// saved 12 times", "% from page 3", "#", "# "]


def named_figures(random, rows, bombs):
    """Lines that give the size, the total and two other figures, in any order and one style."""
    values = [("height", len(rows)), ("width", len(rows[0])), ("bombs", bombs)]
    values += [("other", random.randint(1, 99)), ("other", random.randint(1, 99))]
    random.shuffle(values)
    style = random.choice(["{}: {}", "{}={}", "{} = {};", "{} {}", "{}: {:03}", "{1} {0}"])
    words = []
    for figure, value in values:
        names = _FIGURE_NAMES[figure]
        words.append(style.format(names[0] if style == "{1} {0}" else random.choice(names), value))
    return random.choice([" ", "  ", ", ", "\n"]).join(words).split("\n")


def amid_other_lines(random, rows, bombs, legend, form):
    """With named figures above or below it, comments, and perhaps a stray empty row."""
    lines = written(rows, bombs, legend, form).removesuffix("\n").split("\n")
    if random.random() < 0.3 and " " not in legend.values():
        lines[random.randrange(len(lines))] += "  # look here"
    if random.random() < 0.4:
        lines.insert(random.randrange(len(lines)), "")
    figures = named_figures(random, rows, bombs)
    lines = figures + lines if random.random() < 0.7 else lines + figures
    return "\n".join(random.sample(_COMMENTS, random.randint(0, 3)) + lines) + "\n"
