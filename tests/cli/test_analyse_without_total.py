"""``sweeper analyse`` on a position with no total says only what is proved."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

from sweeper.formats.reading import Reading
from tests.support.analysis import report
from tests.support.brute_force import cells_of, fitting_layouts, lattice, random_position
from tests.support.command import run
from tests.support.terminal import Terminal

UNDECIDED = "#####\n#1###\n#####\n"


def reported(rows, *, as_json=True):
    lines = report(Reading("rows", rows=rows), as_json=as_json)
    return json.loads(lines[0]) if as_json else " ".join(" ".join(lines).split())


def test_a_cell_has_a_chance_just_if_that_is_the_same_for_every_total():
    met = Counter()
    for seed in range(300):
        rows, _ = random_position(Random(seed), 9, "##F")
        got, by_total = reported(rows), defaultdict(list)
        assert (got["bombs"], got["exact"]) == (None, False)
        assert got["hint"]["bomb_chance"] in (0, 1, None)
        assert (got["hint"]["command"] is None) == (got["hint"]["bomb_chance"] is None)
        for layout in fitting_layouts(rows, None):
            by_total[len(layout)].append(layout)
        for row, col in cells_of(rows, "#F*X"):
            chances = {
                Fraction(sum((row, col) in layout for layout in some), len(some))
                for some in by_total.values()
            }
            expected = float(chances.pop()) if len(chances) == 1 else None
            assert got["probabilities"][row][col] == expected, (rows, row, col)
            met[expected if expected in (0, 1, None) else "between"] += 1
    assert len(met) == 4 and min(met.values()) > 30


def test_it_advises_no_guess_and_asks_for_the_total():
    out = " ".join(run("analyse", "-", stdin=UNDECIDED).out.split())
    assert "1 12 12 12 # #" in out and "# the rest, unknown" in out and "--bombs N" in out
    assert "Hint" not in out
    assert "unknown" not in run("analyse", "-", "--bombs", 2, stdin=UNDECIDED).out


def test_on_a_wide_board_the_legend_calls_the_rest_unknown():
    out = reported([row.ljust(40, "#") for row in ("#1#1", "####")], as_json=False)
    assert "# the rest, unknown" in out and "?? unknown" in out


def test_what_is_too_complex_to_count_is_unknown_and_not_estimated():
    rows, _ = lattice(41)
    assert {chance for row in reported(rows)["probabilities"] for chance in row} == {None}
    assert "too complex" in reported(rows, as_json=False)


def test_the_position_editor_asks_for_it_in_its_own_words():
    with Terminal("analyse") as editor:
        editor.shows(r"Type or paste.*1 \|")
        editor.type(UNDECIDED.replace("\n", "\r") + "\r")
        editor.ready(r"the rest, unknown.*No move was proved.*BOMBS\sN\.")
        editor.enter("bombs 2", r"the rest, 17%.*Hint: D")
