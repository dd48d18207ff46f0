"""Playing a guess out to the end of the game, with as little luck in the result as may be.

A playout never hits a bomb. At each guess, its result is multiplied by the chance that the guess is
safe, and it goes on in a layout where it is (see ``redraw``). Once the bot can search the whole
game, the exact chance to win ends it. On average, the result is the bot's chance to win.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from sweeper.arena.match import BoardSpec
from sweeper.engine.cells.bitboard import Index, bits_showing, bits_to_lanes, masked, pack, set_of
from sweeper.engine.cells.grid import OPEN
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.generate.playthrough import playthrough
from sweeper.solver.analysis import analyse
from sweeper.solver.guessing.choose import Guesses, first_dig, weigh_guesses
from sweeper.solver.guessing.lookahead import SEARCH, Effort
from sweeper.solver.sampling import sample_layout
from tuning.redraw import Bombs, redraw
from tuning.trials import Result

#: No search at all, since the playouts are so many.
GLANCE = Effort(glance_within=0.93, dig_within=1, most_dug=0, deepen_within=1, most_deepened=0)

# Rival guesses often lead to the same position, and so do the first guesses of different games.
analysis_of = lru_cache(maxsize=2048)(analyse)


@lru_cache(maxsize=2048)
def guesses_in(position: Position, search: bool) -> Guesses:
    """The bot's view of a position. Without ``search``, it only glances at each guess."""
    return weigh_guesses(analysis_of(position), SEARCH if search else GLANCE)


def next_guess(position: Position, cell: Index, bombs: Bombs) -> Position | None:
    """Dig ``cell``, which is safe, and all that logic then can. None if that clears the board."""
    grid = position.grid
    truth, hidden = Layout(grid, set_of(bombs)).truth, pack(grid.hidden)
    secrets = hidden ^ pack(truth)
    logic = playthrough(grid, bits_showing(truth, b"*"), cell, every_pair=False)
    logic.settle(bits_showing(position.cells, OPEN))
    while not logic.run():
        cells = grid.unpack(hidden ^ masked(secrets, bits_to_lanes(logic.opened)))
        position = Position(position.grid, position.bombs, cells)
        if not (safe := analysis_of(position).certain(bomb=False)):
            return position
        logic.settle(sum([1 << index for index in safe]))
    return None


def survived(position: Position, cell: Index, bombs: Bombs, seed: int) -> Bombs:
    """The layout in which play goes on after a guess: the same one, unless it hit a bomb."""
    if cell not in bombs:
        return bombs
    return redraw(analysis_of(position), cell, bombs, Random(f"{seed} {sorted(bombs)}"))


class Playouts:
    """Playouts that share one ``seed``, and so their luck."""

    def __init__(self, seed: int, search: bool) -> None:
        self._seed = seed
        self._search = search
        self._results: dict[tuple[Position, Bombs], float] = {}

    def of_guess(self, position: Position, cell: Index, bombs: Bombs) -> float:
        """The result of guessing ``cell``, and leaving the rest of the game to the bot."""
        if not (safety := 1 - analysis_of(position).chance(cell)):
            return 0.0
        bombs = survived(position, cell, bombs, self._seed)
        return safety * self.of_position(next_guess(position, cell, bombs), bombs)

    def of_position(self, position: Position | None, bombs: Bombs) -> float:
        if position is None:
            return 1.0
        if (position, bombs) not in self._results:
            guesses = guesses_in(position, self._search)
            assert guesses.best
            result = guesses.win_chance or self.of_guess(position, guesses.best, bombs)
            self._results[position, bombs] = result
        return self._results[position, bombs]


def play_out(
    position: Position, cells: Sequence[Index], layouts: int, random: Random, *, search: bool
) -> list[Result]:
    """Each guess's mean result over the same sampled layouts."""
    totals = dict.fromkeys(cells, 0.0)
    for _ in range(layouts):
        playouts = Playouts(random.getrandbits(32), search)
        bombs = frozenset(sample_layout(position, random.random))
        for cell in cells:
            totals[cell] += playouts.of_guess(position, cell, bombs)
    return [Result(*position.grid.cell(cell), round(totals[cell] / layouts, 5)) for cell in cells]


class Choice(NamedTuple):
    """A point in a game at which the bot must guess."""

    position: Position
    reach: float  # The chance that it would have survived its earlier guesses.


def choices_in_game(spec: BoardSpec, seed: int) -> Iterator[Choice]:
    """The arena's game for ``seed``, which goes on to the end as a playout does."""
    grid = spec.grid
    start = Position(grid, spec.bombs, grid.hidden, spec.first_dig)
    first, layout = first_dig(start), Layout.deal(grid, spec.bombs, seed)
    bombs = frozenset(layout.moved(layout.make_room(first, spec.first_dig, seed)).bomb_indexes)
    position, reach = next_guess(start, grid.index(first), bombs), 1.0
    while position:
        yield Choice(position, reach)
        cell = guesses_in(position, True).best
        assert cell
        reach *= 1 - analysis_of(position).chance(cell)
        bombs = survived(position, cell, bombs, seed)
        position = next_guess(position, cell, bombs)
