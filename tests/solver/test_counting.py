"""Probabilities against brute force, and against other programs' values."""

import json
from random import Random

import pytest

from sweeper import ImpossiblePositionError, TooComplexError, View, hint, probabilities
from sweeper.engine.position import Position
from sweeper.engine.view import position_of
from sweeper.solver import analysis
from sweeper.solver.analysis import analyse
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.counting.one_pass import count_in_one_pass
from sweeper.solver.deduce import Deductions
from sweeper.solver.errors import Budget
from tests.support.brute_force import cells_of, fitting_layouts, lattice, random_position
from tests.support.paths import SAMPLES, needs_samples
from tests.support.player import Player


def brute_force(rows, bombs):
    layouts = fitting_layouts(rows, bombs)
    return {
        cell: sum(cell in layout for layout in layouts) / len(layouts) for cell in cells_of(rows)
    }


@pytest.fixture
def fresh():
    analysis.count_component.cache_clear()
    yield
    analysis.count_component.cache_clear()


@pytest.mark.parametrize("as_if_large", [False, True])
def test_probabilities_equal_brute_force(as_if_large, monkeypatch, fresh):
    if as_if_large:
        monkeypatch.setattr("sweeper.solver.counting.combine._MOST_INTERIOR", -1)
        monkeypatch.setattr("sweeper.solver.counting.components._FEW_GROUPS", 0)
        monkeypatch.setattr("sweeper.solver.counting.one_pass._MOST_GROUPS", 0)
    random = Random(as_if_large)
    for _ in range(2000):
        rows, bombs = random_position(random)
        got = probabilities(View.from_rows(rows, bombs))
        for (r, c), chance in brute_force(rows, bombs).items():
            assert got[r][c] == (
                chance if chance in (0, 1) else pytest.approx(chance, abs=1e-12)
            ), rows


def test_one_pass_gives_the_tally_and_the_steps_that_the_graph_does():
    random, compared = Random(3), 0
    for _ in range(1500):
        cells = range(random.randint(2, 30))
        sets = [random.sample(cells, random.randint(1, min(8, len(cells)))) for _ in range(5)]
        component = tuple((random.randint(0, len(each)), tuple(each)) for each in sets)
        budget, other = Budget(10**6), Budget(10**6)
        tally = LayoutCounter(component, budget).tallies().get(0)
        assert count_in_one_pass(component, other) == tally
        assert other.left == (budget.left if tally else 10**6)
        compared += bool(tally)
    assert 200 < compared < 1300


def test_a_position_is_refused_exactly_when_no_layout_fits():
    random, refused = Random(2), 0
    for _ in range(1500):
        rows, bombs = random_position(random, 8)
        r, c = random.choice(cells_of(rows))
        rows[r] = rows[r][:c] + random.choice(".123*") + rows[r][c + 1 :]
        view = View.from_rows(rows, bombs)
        if fitting_layouts(rows, bombs):
            assert probabilities(view)
        else:
            refused += 1
            with pytest.raises(ImpossiblePositionError):
                probabilities(view)
            with pytest.raises(ImpossiblePositionError):
                hint(view)
    assert 300 < refused < 1400


@pytest.mark.parametrize(
    ("rows", "bombs", "words"),
    [
        (["#3"], 1, r"the 3 at \(1,2\)"),
        (["##", "12", "##"], 2, r"the \d at \(2,"),
        (["1#", "##"], 2, r"\(1,1\).*total of 2"),
    ],
)
def test_an_impossible_position_points_at_a_number(rows, bombs, words):
    with pytest.raises(ImpossiblePositionError, match=words):
        probabilities(View.from_rows(rows, bombs))


def test_the_rule_for_pairs_is_sound():
    random, proved = Random(3), 0
    for _ in range(1500):
        rows, bombs = random_position(random)
        position = Position.from_rows(rows, bombs)
        known = Deductions(position.grid, position.cells)
        proved += bool(known.step_pairs())
        chances = brute_force(rows, bombs)
        for cells, chance in (known.safe, 0), (known.bombs, 1):
            assert all(
                chances[position.grid.cell(at)] == chance for at in position.grid.indexes(cells)
            )
    assert proved > 100


def test_a_large_board_neither_overflows_nor_loses_a_bomb():
    player = Player((300, 300, 15_000), lives=9999, first_dig="any")
    spots = " ".join(
        f"{r + 1} {c + 1}"
        for r, c in cells_of(player.truth, "123")
        if r % 20 == 0 and c % 10 in (0, 1)
    )
    rows = probabilities(View.from_rows(player(f"D {spots}").board, 15_000))
    assert sum(map(sum, rows)) == pytest.approx(15_000, abs=1e-6)


def test_a_lattice_meets_the_budget_and_is_then_only_estimated():
    rows, bombs = lattice(31)
    view = View.from_rows([*rows, "#" * 31, "#" * 31, "#" * 30 + "."], bombs)
    with pytest.raises(TooComplexError):
        probabilities(view)
    estimate = analyse(position_of(view))
    assert not estimate.exact
    certain = [(r, c) for r, c in cells_of(view.rows, "#") if estimate.rows()[r][c] in (0, 1)]
    assert certain == [(32, 29), (32, 30), (33, 29)]
    guess = hint(View.from_rows(rows, bombs))
    assert not guess.exact
    assert "estimate" in guess.explanation


def test_an_estimate_is_certain_only_where_that_is_true(monkeypatch, fresh):
    monkeypatch.setattr(analysis, "COMPONENT_STEPS", 5)
    random, estimated = Random(4), 0
    for _ in range(1500):
        rows, bombs = random_position(random)
        found = analyse(Position.from_rows(rows, bombs))
        if not found.exact:
            estimated += 1
            got = found.rows()
            assert all(
                got[r][c] == chance
                for (r, c), chance in brute_force(rows, bombs).items()
                if got[r][c] in (0, 1)
            )
    assert estimated > 50


@needs_samples
@pytest.mark.parametrize("name", ["expert", "hard", "scattered"])
def test_the_chances_in_sample_positions_add_up_to_their_bombs(name):
    for case in json.loads((SAMPLES / "positions" / f"{name}.json").read_text()):
        rows = probabilities(View.from_rows(case["rows"], case["bombs"]))
        assert sum(map(sum, rows)) == pytest.approx(case["bombs"], abs=1e-9)


def test_a_hint_on_a_large_board_checks_the_numbers_too():
    with pytest.raises(ImpossiblePositionError, match="the 8 at"):
        hint(View.from_rows(["." + "#" * 199 + "8", *["#" * 201] * 60], 99))


def test_what_pairs_prove_may_bring_a_position_within_the_budget(monkeypatch, fresh):
    monkeypatch.setattr(analysis, "COMPONENT_STEPS", 5)
    position = Position.from_rows(["#2#", "###", "3##", "##3", "11#"], 5)
    with pytest.raises(TooComplexError):
        analysis.Analysis(position).solve()
    assert analyse(position).exact
