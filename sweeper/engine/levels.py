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
        size = self.topology.after(f"{self.width}x{self.height}")
        return f"{size}, {plural(self.bombs, 'bomb')}"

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
# The bombs of those levels on the other grids, as `benchmarks/grids.py` measures them. Records
# depend on them, so they must not change.
_BOMBS = {
    "wrapped square": (7, 25, 8, 39, 118),
    "hex": (8, 33, 11, 43, 100),
    "wrapped hex": (9, 30, 11, 42, 118),
    "knight": (9, 33, 11, 46, 129),
    "wrapped knight": (11, 34, 12, 41, 113),
}


def level_on(topology: Topology, name: str) -> Level:
    """A grid whose bombs have not been measured has those of the square board."""
    level = LEVELS[name]
    height = level.height if topology.allows_height(level.height) else level.height + 1
    measured = dict(zip(LEVELS, _BOMBS.get(str(topology), ()), strict=False))
    return level._replace(height=height, bombs=measured.get(name, level.bombs), topology=topology)
