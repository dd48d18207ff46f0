"""Puzzles are what they say they are, and are marked as brute force would mark them."""

from itertools import combinations, islice, product
from random import Random

import pytest

from sweeper import Move, View, hint
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.review import missed_proof
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.training.cut import cut, puzzles_of
from sweeper.training.game_review import review_game
from sweeper.training.invent import invent
from sweeper.training.puzzle import ORIENTATIONS, Puzzle, mark
from tests.support.brute_force import around, cells_of, fitting_layouts, random_position
from tests.support.player import Player
from tests.support.random_games import on_other_grids


def depth_of_simplest_step(rows):
    """1 if one number proves something, 2 if two do, and otherwise 3. Flags are taken as read."""
    needs = []
    for r, c in cells_of(rows, ".12345678"):
        near = around(rows, (r, c))
        if hidden := {(y, x) for y, x in near if rows[y][x] == "#"}:
            needs.append(
                (".12345678".index(rows[r][c]) - sum(rows[y][x] == "F" for y, x in near), hidden)
            )
    if any(need in (0, len(hidden)) for need, hidden in needs):
        return 1
    for pair in combinations(needs, 2):
        for (need, cells), (other_need, others) in pair, pair[::-1]:
            if cells & others and cells != others and other_need - need == len(others - cells):
                return 2
    return 3


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_pattern_is_the_simplest_way_forward(pattern):
    puzzles = list(islice(invent(pattern, 1), 12))
    assert puzzles[:2] == list(islice(invent(pattern, 1), 2)) != list(islice(invent(pattern, 2), 2))
    assert len(set(puzzles)) > 10  # A drill or a set passes over a repeat.
    for number, puzzle in enumerate(puzzles):
        assert hint(View.from_rows(puzzle.rows, puzzle.bombs)).pattern == pattern
        assert depth_of_simplest_step(puzzle.rows) == PATTERNS[pattern].depth
        again = puzzle.turned(number % ORIENTATIONS)
        assert hint(View.from_rows(again.rows, again.bombs)).bomb_chance in (0, 1)


def test_marking_equals_brute_force():
    random, marks = Random(0), set()
    for _ in range(250):
        rows, bombs = random_position(random, 9, "####F")
        position, layouts = Position.from_rows(rows, bombs), fitting_layouts(rows, bombs)
        for cell in position.hidden():
            for action in "dig", "flag":
                provable = all((cell in layout) == (action == "flag") for layout in layouts)
                assert mark(position, Move(action, cell)).correct == provable
                marks.add((action, provable))
    assert len(marks) == 4


def test_a_turned_puzzle_keeps_its_dig_on_the_same_cell():
    puzzle = Puzzle(("#1#", "###"), 1, "count", played=(0, 1))
    turns = [puzzle.turned(orientation) for orientation in range(ORIENTATIONS)]
    assert {one.rows[one.played[0]][one.played[1]] for one in turns} == {"1"}


def careless_game(seed):
    """Mostly the coach's moves, with a wild dig now and then, more often if the move is hard."""
    random, player = Random(seed), Player("intermediate", seed=seed, lives=40, flag_win=False)
    while (got := player("HINT")).state == "playing":
        if random.random() < (0.02 if got.hint["pattern"] == "all-safe" else 0.5):
            row, col = random.choice(cells_of(got.board, "#"))
            player(f"D {row + 1} {col + 1}")
        else:
            player(got.hint["command"])
    return player.history


def test_a_mistake_becomes_a_small_puzzle_that_mostly_keeps_its_pattern():
    kept = mistakes = 0
    for seed in range(12):
        review = review_game(careless_game(seed))
        for number, position in review.notable:
            if (dig := review.digs[number]).verdict.kind == "needless":
                mistakes, proof = mistakes + 1, missed_proof(position, dig.cell, dig.verdict)
                if puzzle := cut(position, review.layout, proof, dig.cell):
                    found = hint(View.from_rows(puzzle.rows, puzzle.bombs))
                    assert (found.pattern, found.bomb_chance in (0, 1)) == (puzzle.pattern, True)
                    assert len(puzzle.rows) <= 12
                    if puzzle.played:
                        assert analyse(puzzle.position).rows()[puzzle.played[0]][puzzle.played[1]]
                    kept += puzzle.pattern == dig.pattern
    assert kept > 0.8 * mistakes > 20


@on_other_grids
def test_a_mistake_on_another_grid_becomes_a_true_puzzle_in_each_orientation(topology):
    puzzles = []
    for seed, size in product(range(5), [(8, 8, 12), (24, 16, 70)]):
        player = Player(size, seed=seed, no_guess=True, lives=3, kind={"topology": topology})
        bombs = cells_of(player.truth, "*")
        for row, col in bombs[seed :: len(bombs) // 2]:
            player(f"D {row + 1} {col + 1}")
        puzzles += puzzles_of(player.history)
    assert {puzzle.is_whole_board for puzzle in puzzles} == {True, False}
    for puzzle in puzzles:
        assert puzzle.topology.grid == topology.grid
        chances = sorted(round(one, 9) for row in analyse(puzzle.position).rows() for one in row)
        for turned in map(puzzle.turned, puzzle.orientations()):
            rows = analyse(turned.position).rows()
            assert sorted(round(one, 9) for row in rows for one in row) == chances
            assert not turned.played or rows[turned.played[0]][turned.played[1]]
