"""Ways to play: in this process, as a command, and by brute force."""

import json
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

from sweeper.engine.layout import Layout
from sweeper.engine.rules import LEVELS, Level
from sweeper.engine.state import Deal
from sweeper.session.dispatch import dispatch
from sweeper.session.session import Session
from sweeper.session.setup import Options
from sweeper.ui.jsonl import reply_object

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SAMPLES = ROOT.parent / "shared" / "samples"
COMMAND = [sys.executable, "-m", "sweeper"]

needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are absent")

BOARD_A = ["*.*...", *["......"] * 5]


class Player:
    """Call it with lines, parted by semicolons, for the last reply as JSON gives it."""

    def __init__(self, board=BOARD_A, rules=None, seed=0, no_guess=False, session=None, **changes):
        options = Options(rules, changes, no_guess)
        if isinstance(board, list):
            deal = Deal(options.rules_over("challenge"), Layout.from_rows(board), seed, "file")
        else:
            deal = options.deal(LEVELS.get(board) or Level(*board, "challenge"), seed)
        self.session = Session(options, **(session or {}))
        self.session.start(deal, chosen=False)

    def __call__(self, lines):
        for line in lines.split(";"):
            self.reply = dispatch(self.session, line)
        return SimpleNamespace(**reply_object(self.session, self.reply))

    @property
    def state(self):
        """All that JSON tells, apart from what belongs to one reply."""
        data = vars(self("B"))
        return {key: data[key] for key in data.keys() - {"ok", "message", "effect"}}

    @property
    def truth(self):
        return self.session.game.board.layout.rows()


def run(*arguments, stdin=b"", **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options
    )
    out, err = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    assert "Traceback" not in err, err
    return SimpleNamespace(code=done.returncode, out=out, err=err, raw=done.stdout)


def objects(*arguments, stdin=""):
    done = run(*arguments, "--json", stdin=stdin)
    assert done.code == 0, done.err
    return [json.loads(line) for line in done.out.splitlines()]


def board_file(rows=BOARD_A, name="board.txt"):
    Path(name).write_text("\n".join(rows) + "\n")
    return name


def cells_of(rows, faces=None):
    return [
        (r, c)
        for r, row in enumerate(rows)
        for c, face in enumerate(row)
        if not faces or face in faces
    ]


def around(rows, cell):
    return [
        (r, c)
        for r in range(max(cell[0] - 1, 0), min(cell[0] + 2, len(rows)))
        for c in range(max(cell[1] - 1, 0), min(cell[1] + 2, len(rows[0])))
        if (r, c) != cell
    ]


def fitting_layouts(rows, bombs, numbers=None):
    """Every set of bombs that fits ``numbers`` (or all), and ``bombs`` unless that is None."""
    known = set(cells_of(rows, "*X"))
    numbers = cells_of(rows, ".12345678") if numbers is None else numbers
    demands = [(set(around(rows, (r, c))), ".12345678".index(rows[r][c])) for r, c in numbers]
    unknown = cells_of(rows, "#F?/")
    counts = range(len(unknown) + 1) if bombs is None else [bombs - len(known)]
    return [
        layout
        for count in counts
        if count >= 0
        for layout in map(known.union, combinations(unknown, count))
        if all(len(near & layout) == number for near, number in demands)
    ]


def random_position(random, most_unknown=11, marks="####F?/"):
    """Rows and bombs of a small position that a real layout fits."""
    width, height = random.randint(1, 6), random.randint(1, 5)
    density = random.uniform(0.1, 0.5)
    plan = [
        "".join("*" if random.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]
    rows = [list(row) for row in Layout.from_rows(plan).rows()]
    cells = sorted(
        cells_of(plan), key=lambda at: random.random() - 0.5 * (plan[at[0]][at[1]] == "*")
    )
    for number, (r, c) in enumerate(cells):
        if number < min(most_unknown, 0.6 * len(cells) + 1):
            rows[r][c] = random.choice(marks)
        elif rows[r][c] == "*":
            rows[r][c] = random.choice("*X")
    return ["".join(row) for row in rows], "".join(plan).count("*")


def lattice(side):
    """Lone numbers two cells apart, which no exact method can count."""
    rows = ["".join("2" if r % 2 and c % 2 else "#" for c in range(side)) for r in range(side)]
    return rows, side * side // 5
