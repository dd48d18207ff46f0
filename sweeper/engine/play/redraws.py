"""Fair and cruel play, as far as the engine knows of them: bombs that move during a game.

Deciding when and where takes the solver, so that is left to an ``Arbiter`` from a higher layer. Its
decisions are logged, and a replay needs no arbiter.
"""

from __future__ import annotations

from typing import Literal, Protocol

from sweeper.engine.cells.bitboard import Cells, Lanes, lanes_showing, masked, pack
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import KNOWN_BOMBS, OPEN, Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import IllegalMoveError
from sweeper.engine.position import Position
from sweeper.engine.rng import Roll

#: A layout to change to; None to leave it; or "unjudged" where the solver's bound was met.
Ruling = Layout | Literal["unjudged"] | None


class Arbiter(Protocol):
    def __call__(
        self, seen: Position, shown: Position, cell: Cell, is_bomb: bool, roll: Roll
    ) -> Ruling:
        """Rule on a dig at ``cell``, which as things lie ``is_bomb`` or not.

        The player chose it on what they had ``seen``. A new layout must fit all that was ``shown``.
        """


class Shown:
    """Every number and bomb that the player has been shown, even those that UNDO covered again."""

    def __init__(self, board: LiveBoard, undone: Lanes = 0) -> None:
        self._board = board
        self._undone = undone  # The faces that were covered again.

    def on(self, board: LiveBoard) -> Shown:
        """The same memory, for a copy of the board."""
        return Shown(board, self._undone)

    def remember(self) -> None:
        """Call it before an undo."""
        self._undone |= _told(self._board.cells)

    def cells(self) -> bytes:
        """The board with those faces, and every other cell hidden."""
        grid = self._board.grid
        faces = self._undone | _told(self._board.cells)
        hidden = pack(grid.hidden)
        is_told = lanes_showing(grid.unpack(faces), OPEN + KNOWN_BOMBS)
        return grid.unpack(faces | (hidden ^ masked(hidden, is_told)))

    def check(self, layout: Layout) -> None:
        """Raise unless ``layout`` has as many bombs as the board's, and shows the same."""
        old, cells = self._board.layout, self.cells()
        changed = pack(old.truth) ^ pack(layout.truth) if layout.grid.size == old.grid.size else -1
        if layout.bombs != old.bombs or masked(changed, lanes_showing(cells, OPEN + KNOWN_BOMBS)):
            raise IllegalMoveError("A redraw must keep the count of bombs, and all that was shown.")


def _told(cells: Cells) -> Lanes:
    """The numbers and bombs among ``cells``, as lanes. A bomb that went off is a bomb."""
    return masked(pack(cells.replace(b"X", b"*")), lanes_showing(cells, OPEN + KNOWN_BOMBS))
