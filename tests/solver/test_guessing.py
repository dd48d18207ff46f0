"""The guesses of the strong bot, against brute force."""

import math
from collections import Counter
from functools import cache
from random import Random

import pytest

from sweeper import TooComplexError, View, hint
from sweeper.engine.position import Position
from sweeper.solver.analysis import Analysis
from sweeper.solver.conditional import JointChances, Outcome, if_dug
from sweeper.solver.errors import Budget
from sweeper.solver.guessing.choose import candidates, safest
from sweeper.solver.guessing.endgame import all_layouts, best_dig
from sweeper.solver.guessing.fifty_fifty import reliefs
from sweeper.solver.guessing.lookahead import SEARCH, rate
from sweeper.solver.guessing.unavoidable import unavoidable_fifty_fifty, walled_off
from tests.support.brute_force import around, cells_of, fitting_layouts, random_position


def wins_after(rows, layouts):
    """By brute force: for each first dig, how many layouts perfect play wins."""
    cells = frozenset(cells_of(rows, "#"))

    def dig(cell, layouts, left):
        by_number = {}
        for layout in layouts:
            if cell not in layout:
                by_number.setdefault(len(layout.intersection(around(rows, cell))), []).append(
                    layout
                )
        return sum(best(tuple(some), left - {cell}) for some in by_number.values())

    @cache
    def best(layouts, left):
        return 1 if len(layouts) == 1 else max(dig(cell, layouts, left) for cell in left)

    return {cell: dig(cell, layouts, cells) for cell in cells}


def small_positions(seed, count):
    random = Random(seed)
    for _ in range(count):
        rows, bombs = random_position(random, 7, marks="#")
        analysis = Analysis(Position.from_rows(rows, bombs)).solve()
        if analysis.odds.layouts > 1 and not analysis.certain(bomb=False):
            yield analysis, wins_after(rows, list(map(frozenset, fitting_layouts(rows, bombs))))


def test_the_end_game_search_equals_brute_force():
    searched = 0
    for analysis, wins in small_positions(0, 2500):
        grid, budget = analysis.grid, Budget(10**6)
        layouts = all_layouts(analysis, budget)
        assert len(set(map(frozenset, layouts))) == analysis.odds.layouts
        found = best_dig(grid, layouts, grid.indexes(analysis.known.unknown), budget)
        assert max(wins.values()) == (found[1] if found else 1)
        if found:
            searched += 1
            assert wins[grid.cell(found[0])] == found[1]
    assert searched > 100


def test_a_forced_guess_taken_first_never_costs_a_win():
    taken = 0
    for analysis, wins in small_positions(1, 2500):
        for index in filter(
            None, [unavoidable_fifty_fifty(analysis), walled_off(analysis, 99, Budget(10**6))]
        ):
            taken += 1
            assert wins[analysis.grid.cell(index)] == max(wins.values())
    assert taken > 50


@pytest.mark.parametrize(
    ("corner", "cells"),
    [
        (["##*", "13*"], {(0, 0), (0, 1)}),
        (["*##*", "*33*"], {(0, 1), (0, 2)}),
        (["*22**", "2##5*", "2##5*", "*22**"], {(1, 1), (1, 2), (2, 1), (2, 2)}),
        (["###", "12*"], set()),
    ],
)
def test_known_fifty_fifties_are_recognised(corner, cells):
    rows = [row.ljust(12, "#") for row in corner]
    analysis = Analysis(Position.from_rows(rows, 11)).solve()
    index = unavoidable_fifty_fifty(analysis)
    assert analysis.grid.cell(index) in cells if cells else index is None


def test_what_two_digs_may_show_and_leave_equals_brute_force():
    random, checked = Random(2), Counter()

    def check(before, cell, fitting):
        by_number = {}
        for layout in fitting:
            if cell not in layout:
                number = len(layout.intersection(around(rows, cell)))
                by_number.setdefault(number, []).append(layout)
        near = [index for index in map(grid.index, around(rows, cell)) if index in unknown]
        outcomes = if_dug(analysis, before, grid.index(cell), near, Budget(10**6))
        for outcome, (_, left) in zip(outcomes, sorted(by_number.items()), strict=True):
            checked[len(outcome.dug)] += 1
            assert outcome.likelihood == pytest.approx(len(left) / len(layouts))
            chances = outcome.odds.chances()
            for index in unknown:
                share = sum(grid.cell(index) in layout for layout in left) / len(left)
                assert chances.get(index, outcome.odds.interior_chance) == pytest.approx(share)
            if not before.dug and (others := sorted(set(unknown) - set(outcome.dug))):
                check(outcome, grid.cell(random.choice(others)), left)

    for _ in range(300):
        rows, bombs = random_position(random, 9, marks="#")
        analysis = Analysis(Position.from_rows(rows, bombs)).solve()
        grid, layouts = analysis.grid, fitting_layouts(rows, bombs)
        unknown = grid.indexes(analysis.known.unknown)
        for cell in map(grid.cell, unknown):
            check(Outcome.of_no_dig(analysis), cell, layouts)
    assert checked[1] > 500 and checked[2] > 500


def test_the_joint_chance_of_some_cells_equals_brute_force():
    random, uncertain = Random(5), 0
    for _ in range(1500):
        rows, bombs = random_position(random, 10, marks="#")
        analysis = Analysis(Position.from_rows(rows, bombs)).solve()
        grid, layouts = analysis.grid, fitting_layouts(rows, bombs)
        unknown = grid.indexes(analysis.known.unknown)
        some = random.sample(unknown, random.randint(0, min(4, len(unknown))))
        supposed = {index: random.random() < 0.4 for index in some}
        share = sum(
            all((grid.cell(index) in layout) == bomb for index, bomb in supposed.items())
            for layout in layouts
        ) / len(layouts)
        uncertain += 0 < share < 1
        assert JointChances(analysis, Budget(10**6)).of(supposed) == pytest.approx(share)
    assert uncertain > 200


def traps_in(layout, rows):
    """Each line of two and square of four whose bombs could swap unseen: its cells and flanks."""
    board = set(cells_of(rows))
    for r, c in board:
        square = {(r, c), (r + 1, c + 1)}, {(r, c + 1), (r + 1, c)}
        for one, other in ({(r, c)}, {(r, c + 1)}), ({(r, c)}, {(r + 1, c)}), square:
            cells = one | other
            if cells <= board and layout & cells in (one, other):
                sight = Counter(at for cell in one for at in around(rows, cell))
                sight.subtract(at for cell in other for at in around(rows, cell))
                flanks = {at for at, more in sight.items() if more} - cells
                if flanks <= layout:
                    yield cells, flanks


def test_the_relief_from_traps_equals_brute_force():
    random, shapes = Random(3), Counter()
    for _ in range(2000):
        rows, bombs = random_position(random, 9, marks="#")
        analysis = Analysis(Position.from_rows(rows, bombs)).solve()
        if analysis.certain(bomb=False):
            continue
        layouts, expected = fitting_layouts(rows, bombs), Counter()
        frontier = set(map(analysis.grid.cell, analysis.chances))
        doubts = set(cells_of(rows, "#")) - set.intersection(*layouts)
        for layout in layouts:
            for cells, flanks in traps_in(layout, rows):
                reach = (cells | flanks) & doubts
                if cells <= doubts and len(flanks & doubts) <= 2 and reach & frontier:
                    shapes[len(cells)] += 1
                    expected.update(dict.fromkeys(reach, 0.5 / len(layouts)))
        found = reliefs(analysis, Budget(10**6))
        found = {analysis.grid.cell(index): relief for index, relief in found.items() if relief}
        assert found == pytest.approx(dict(expected))
    assert shapes[2] > 100 and shapes[4] > 10


def look_ahead(analysis, effort=SEARCH, steps=10**6):
    worths = rate(analysis, candidates(analysis, 12), effort, Budget(steps))
    return max(worths, key=worths.get)


def test_looking_ahead_comes_nearer_to_perfect_play_than_the_safest_cell():
    ahead = plain = 0
    for analysis, wins in small_positions(4, 2500):
        best, cell = max(wins.values()), analysis.grid.cell
        chosen = look_ahead(analysis)
        ahead += 1 - wins[cell(chosen)] / best
        plain += 1 - wins[cell(safest(analysis))] / best
    assert ahead < plain / 2


@pytest.mark.parametrize("number", "12")
def test_after_a_number_in_one_corner_of_expert_it_tries_another(number):
    view = View.from_rows([number.ljust(30, "#")] + ["#" * 30] * 15, 99)
    assert hint(view).move.cell in {(0, 29), (15, 0), (15, 29)}


def test_with_no_steps_to_spend_it_goes_by_a_glance():
    analysis = Analysis(Position.from_rows(["1#####"] + ["######"] * 5, 7)).solve()
    assert look_ahead(analysis, steps=0) == look_ahead(analysis, SEARCH._replace(most_dug=0))
    assert analysis.chance(look_ahead(analysis, steps=0)) == analysis.chance(safest(analysis))


def test_any_position_gets_a_guess_that_can_be_made():
    """Marks, closed cells, safe cells left undug and crowded boards are all unlike the fit's."""
    random, rated = Random(6), 0
    for _ in range(3000):
        rows, bombs = random_position(random, 14)
        analysis = Analysis(Position.from_rows(rows, bombs)).solve()
        if choices := candidates(analysis, 12):
            rated += 1
            worths = rate(analysis, choices, SEARCH, Budget(random.choice([30, 300, 10**6])))
            assert worths.keys() <= {cell for _, cell in choices}
            assert all(0 < worth < math.inf for worth in worths.values())
    assert rated > 1000


def test_a_fifty_fifty_is_seen_behind_bombs_that_only_counting_proves():
    random, seen = Random(7), 0
    for _ in range(4000):
        rows, bombs = random_position(random, 9, marks="#")
        analysis = Analysis(Position.from_rows(rows, bombs)).solve()
        sure = {analysis.grid.cell(at) for at, chance in analysis.chances.items() if chance == 1}
        if sure and not analysis.certain(bomb=False):
            shown = [
                "".join("*" if (r, c) in sure else face for c, face in enumerate(row))
                for r, row in enumerate(rows)
            ]
            expected = unavoidable_fifty_fifty(Analysis(Position.from_rows(shown, bombs)).solve())
            seen += bool(expected)
            assert bool(unavoidable_fifty_fifty(analysis)) == bool(expected)
    assert seen


def test_joint_chances_are_charged_for_every_component():
    analysis = Analysis(Position.from_rows(["#1#**" * 30], 90)).solve()
    with pytest.raises(TooComplexError):
        JointChances(analysis, Budget(20)).of({})
