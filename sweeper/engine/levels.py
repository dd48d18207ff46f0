"""A level is a size and a count of bombs, with a rule set. Each grid has its own counts."""

from __future__ import annotations

from typing import NamedTuple

from sweeper.engine.cells.grid import Grid, grid_of
from sweeper.engine.topology import SQUARE, Topology
from sweeper.text import plural


class Level(NamedTuple):
    width: int
    height: int
    bombs: int
    rules: str
    topology: Topology = SQUARE

    @classmethod
    def on(cls, grid: Grid, bombs: int) -> Level:
        return cls(grid.width, grid.height, bombs, "classic", grid.topology)

    @property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height, self.topology)

    @property
    def in_words(self) -> str:
        return f"{self.grid}, {plural(self.bombs, 'bomb')}"

    def as_object(self) -> dict[str, object]:
        """The board, for JSON."""
        size = {"width": self.width, "height": self.height, "bombs": self.bombs}
        return size | self.topology._asdict()


LEVELS = {
    "easy": Level(9, 9, 8, "plus"),
    "hard": Level(15, 15, 30, "plus"),
    "beginner": Level(9, 9, 10, "classic"),
    "intermediate": Level(16, 16, 40, "classic"),
    "expert": Level(30, 16, 99, "classic"),
}
# The bombs of those levels with which the `fast` bot wins as often as it does on squares, but never
# fewer than there. `benchmarks/grids.py` finds them. Records depend on them, so they must stay.
_BOMBS = {
    "wrapped square": (8, 30, 10, 40, 118),
    "hex": (8, 33, 11, 43, 101),
    "wrapped hex": (8, 31, 10, 41, 118),
    "knight": (8, 34, 10, 45, 130),
    "wrapped knight": (8, 30, 10, 40, 114),
}


def level_on(topology: Topology, name: str) -> Level:
    """A grid whose bombs have not been measured has those of the square board."""
    level = LEVELS[name]
    height = level.height if topology.allows_height(level.height) else level.height + 1
    measured = dict(zip(LEVELS, _BOMBS.get(str(topology), ()), strict=False))
    return level._replace(height=height, bombs=measured.get(name, level.bombs), topology=topology)
