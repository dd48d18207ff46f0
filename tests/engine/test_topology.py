"""Who is a neighbour, against the distances between the cells' centres."""

from itertools import product
from random import Random

import pytest

from sweeper import Board, Game, Rules, View
from sweeper.engine.cells.bitboard import members
from sweeper.engine.cells.grid import Grid, grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.levels import LEVELS, level_on
from sweeper.engine.play.performance import zini
from sweeper.engine.topology import GRIDS, REACH, Topology
from sweeper.solver.counting.components import MOST_CELLS
from sweeper.text import InputError
from tests.support.brute_force import around, cells_of, solved
from tests.support.model import Model
from tests.support.random_games import on_every_grid


def grids(topology):
    sides = (5, 6, 7, 10) if topology.wrap else (1, 2, 3, 4, 5, 6, 9)
    for width, height in product(sides, repeat=2):
        if not (topology == ("hex", True) and height % 2):
            yield grid_of(width, height, topology)
            yield Grid(width, height, topology)  # With none of the square board's short cuts.


@on_every_grid
def test_neighbours_numbers_and_spreads(topology):
    random = Random(0)
    for grid in grids(topology):
        layout = Layout.deal(grid, grid.area // 4, random.getrandbits(32))
        plan = layout.plain_rows()
        assert layout.rows() == list(map("".join, solved(plan, topology)))
        view = View.from_rows(layout.rows(), layout.bombs, **topology._asdict())
        for cell in cells_of(plan):
            assert grid.neighbours(cell) == view.neighbours(cell) == around(plan, cell, topology)
        bombs = cells_of(plan, "*")
        near = {cell for bomb in bombs for cell in [bomb, *around(plan, bomb, topology)]}
        indexes = list(map(grid.index, bombs))
        for found in (
            grid.indexes(grid.spread(grid.set_of(indexes))),
            members(grid.spread_bits(sum(1 << index for index in indexes))),
        ):
            assert {cell for cell in map(grid.cell, found) if cell in grid} == near


@on_every_grid
def test_the_3bv_is_the_fewest_digs_and_zini_is_no_more(topology):
    for seed in range(30):
        layout = Layout.deal(grid_of(8, 6, topology), 6, seed)
        fewest = Model(layout.rows(), Rules(), topology).fewest_digs()
        assert 0 < zini(layout) <= layout.bbbv.digs == fewest


@pytest.mark.parametrize("name", GRIDS)
def test_each_entry_of_the_table_keeps_to_what_the_rest_relies_on(name):
    steps, topology = GRIDS[name].steps, Topology(name, wrap=True)
    assert len(set(steps)) == len(steps) <= MOST_CELLS
    assert max(abs(distance) for step in steps for distance in step) <= REACH
    for cell in product(range(6), range(5)):
        near = topology.neighbours(cell, 5, 6)
        assert len(set(near) - {cell}) == len(steps)
        assert all(cell in topology.neighbours(other, 5, 6) for other in near)


@pytest.mark.parametrize(
    ("size", "keywords", "words"),
    [
        ((4, 9), {"wrap": True}, "at least 5"),
        ((9, 4), {"grid": "knight", "wrap": True}, "at least 5"),
        ((6, 7), {"grid": "hex", "wrap": True}, "even height"),
        ((6, 6), {"grid": "triangle"}, "square, hex or knight"),
        ((6, 6), {"grid": None}, "square, hex or knight"),
        ((6, 6), {"wrap": "no"}, "True or False"),
    ],
)
def test_what_is_refused_and_why(size, keywords, words):
    rows = ["." * size[0]] * size[1]
    for make in (
        lambda: Game(*size, 1, **keywords),
        lambda: Board(rows, **keywords),
        lambda: Board.generate(*size, 1, **keywords),
        lambda: View.from_rows(rows, 0, **keywords),
    ):
        with pytest.raises(InputError, match=words):
            make()


def test_only_a_wrapped_hex_level_with_an_odd_height_gains_a_row():
    assert [level_on(Topology("hex", True), name).height for name in LEVELS] == [10, 16, 10, 16, 16]
    assert [level_on(Topology("hex"), name).height for name in LEVELS] == [9, 15, 9, 16, 16]
    assert [level_on(Topology(), name) for name in LEVELS] == list(LEVELS.values())
