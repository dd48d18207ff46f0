"""The solver, the coach and the generator on hexagons, knights and wrapped edges."""

import json
from itertools import permutations
from random import Random

import pytest

from sweeper import Board, Game, ImpossiblePositionError, View, bench, hint, probabilities
from sweeper.arena.bots import strong
from sweeper.coach.advice import why
from sweeper.coach.patterns import patterns_on
from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import GRADES
from sweeper.engine.position import Position
from sweeper.engine.topology import TOPOLOGIES, Topology
from sweeper.generate.graded import graded_board
from sweeper.generate.noguess import no_guess_board
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.errors import Budget
from sweeper.solver.frontier import frontier_of
from sweeper.solver.guessing import choose
from sweeper.solver.sampling import sample_layout
from tests.support.brute_force import around, cells_of, fitting_layouts, random_position
from tests.support.paths import DATA
from tests.support.player import Player
from tests.support.random_games import on_other_grids


@on_other_grids
def test_chances_samples_and_the_frontier_equal_brute_force(topology):
    random = Random(0)
    for _ in range(300):
        rows, bombs = random_position(random, topology=topology)
        layouts = fitting_layouts(rows, bombs, topology=topology)
        got = probabilities(View.from_rows(rows, bombs, **topology._asdict()))
        for r, c in cells_of(rows):
            chance = sum((r, c) in layout for layout in layouts) / len(layouts)
            assert got[r][c] == (chance if chance in (0, 1) else pytest.approx(chance)), rows
        position = Position.from_rows(rows, bombs, topology)
        grid, frontier = position.grid, frontier_of(position)
        assert set(map(grid.cell, sample_layout(position, random.random))) in layouts
        of_any_total = fitting_layouts(rows, None, topology=topology)
        for cell in cells_of(rows, "#F?/"):
            is_safe = not any(cell in layout for layout in of_any_total)
            assert frontier.is_safe(grid.index(cell)) == is_safe, rows


@on_other_grids
def test_a_position_is_refused_exactly_when_no_layout_fits(topology):
    random, refused = Random(1), 0
    for _ in range(200):
        rows, bombs = random_position(random, 8, topology=topology)
        r, c = random.choice(cells_of(rows))
        rows[r] = rows[r][:c] + random.choice(".123") + rows[r][c + 1 :]
        view = View.from_rows(rows, bombs, **topology._asdict())
        if fitting_layouts(rows, bombs, topology=topology):
            assert probabilities(view)
        else:
            refused += 1
            with pytest.raises(ImpossiblePositionError):
                probabilities(view)
    assert 20 < refused < 200


@on_other_grids
def test_each_proof_holds_by_its_own_numbers_and_has_a_name_that_is_true_there(topology):
    random, names = Random(2), set()
    for _ in range(250):
        rows, bombs = random_position(random, 9, "#", topology)
        position = Position.from_rows(rows, bombs, topology)
        for cell in cells_of(rows, "#"):
            if proof := why(position, cell).proof:
                numbers = None if proof.pinned else list(map(position.grid.cell, proof.all_numbers))
                total = bombs if proof.pattern == "count" else None
                layouts = fitting_layouts(rows, total, numbers, topology)
                assert {cell in layout for layout in layouts} == {proof.bomb}, rows
                names.add(proof.pattern)
    assert {"all-safe", "all-bombs"} < names <= set(patterns_on(topology))


@pytest.mark.parametrize("shift", range(6))
def test_a_named_shape_is_seen_across_a_wrapped_edge(shift):
    rows = ["#######", "#######", "##121##", "##sss##", "#######", "#######"]
    position = Position.from_rows(
        [row[shift:] + row[:shift] for row in rows[shift:] + rows[:shift]], 8, Topology(wrap=True)
    )
    assert why(position, ((1 - shift) % 6, (3 - shift) % 7)).pattern == "1-2-1"


def plain_grade(layout, start, topology):
    """Played with sets. Only a deep step asks the solver, which is checked above."""
    plan, truth = layout.plain_rows(), layout.rows()
    bombs, known, used_pairs, deep_steps = set(cells_of(plan, "*")), {start}, False, 0
    while (rest := set(cells_of(plan)) - known) - bombs and rest & bombs:
        sets = [rest.intersection(around(plan, cell, topology)) for cell in known - bombs]
        sets = list(filter(None, sets))
        found = {cell for near in sets if len(near & bombs) in (0, len(near)) for cell in near}
        if not found:
            pairs = [(one, other) for one, other in permutations(sets, 2) if one & other]
            for one, other in pairs:
                if len(other & bombs) - len(one & bombs) == len(other - one):
                    found |= one ^ other
            used_pairs |= bool(found)
        if not found:
            rows = [
                "".join(face if (r, c) in known else "#" for c, face in enumerate(row))
                for r, row in enumerate(truth)
            ]
            chances = probabilities(View.from_rows(rows, layout.bombs, **topology._asdict()))
            found = {(r, c) for r, c in rest if chances[r][c] in (0, 1)}
            deep_steps += 1
            if not found - bombs:
                return None
        known |= found
    return (
        "evil" if deep_steps > 2 else "deep" if deep_steps else "pairs" if used_pairs else "basic"
    )


@on_other_grids
def test_boards_have_the_grade_that_was_asked_for(topology):
    grid = grid_of(9, 8, topology)
    for seed in range(10):
        assert plain_grade(*no_guess_board(grid, 18, seed), topology) in ("basic", "pairs")
    for grade in GRADES:
        layout, start = graded_board(grid, 18, 1, grade)
        assert (layout.bombs, plain_grade(layout, start, topology)) == (18, grade)


@on_other_grids
def test_hints_and_auto_clear_a_no_guess_board(topology):
    game = Game.from_level("intermediate", no_guess=True, **topology._asdict())
    while game.state == "playing":
        found = hint(game.view)
        assert found.bomb_chance in (0, 1) and found.pattern in patterns_on(topology)
        game.play(found.move)
    assert game.state == "won"
    player = Player("expert", no_guess=True, kind={"topology": topology})
    assert player("AUTO").state == "won"


@on_other_grids
def test_fair_play_always_wins_by_hints_and_cruel_play_punishes_a_needless_guess(topology):
    punished = 0
    for seed in range(6):
        kind = {"topology": topology, "fair": True, "cruel": True}
        player = Player((8, 8, 15), "classic", seed, kind=kind, flag_win=False)
        while player.game.playing:
            player(player("HINT").hint["command"])
        assert player.game.standing.state == "won"
        player = Player((8, 8, 12), "classic", seed, kind=kind, first_dig="opening")
        rows = player("D 4 4").board
        chances = probabilities(View.from_rows(rows, 12, **topology._asdict()))
        risks = {(r, c): chances[r][c] for r, c in cells_of(rows, "#")}
        lucky = [cell for cell in risks if risks[cell] and cell not in cells_of(player.truth, "*")]
        if lucky and 0 in risks.values():
            assert player(f"D {lucky[0][0] + 1} {lucky[0][1] + 1}").state == "lost"
            assert "needless" in player("REVIEW").message
            punished += 1
    assert punished


@on_other_grids
def test_the_strong_bot_does_without_the_weights_that_were_fitted_on_squares(topology, monkeypatch):
    monkeypatch.delattr(choose, "rate")
    result = bench(strong, (8, 8, 16), games=60, **topology._asdict())
    assert 0 < result.wins < 60 and not result.forfeits
    assert result.losses["provable_bomb"] == result.losses["needless_guess"] == 0


def test_a_constraint_that_is_too_large_for_the_counter_is_an_error_and_not_impossible():
    with pytest.raises(ValueError, match="at most 8 cells"):
        LayoutCounter(((1, tuple(range(9))),), Budget(100))


@pytest.mark.parametrize("grade", [None, "basic"])
def test_the_start_alone_does_not_win_a_board_that_could_be_otherwise(grade):
    def state(bombs, seed):
        keywords = {"no_guess": True, "grade": grade, "grid": "knight", "wrap": True}
        return Game.from_board(Board.generate(9, 9, bombs, seed=seed, **keywords)).state

    assert {state(8, seed) for seed in range(30)} == {"playing"}
    assert state(0, 0) == "won"


def test_seeds_keep_their_boards():
    for key, expected in json.loads((DATA / "golden-grids.json").read_text()).items():
        name, kind = key.split(", ")
        grade = None if kind == "no-guess" else kind
        keywords = {"no_guess": True, "grade": grade, **TOPOLOGIES[name]._asdict()}
        board = Board.generate(10, 8, 16, seed=1, **keywords)
        assert " ".join([*board.rows, "{},{}".format(*board.start)]) == expected, key
