"""``Game``: the engine as Python programs use it."""

from __future__ import annotations

import math
from collections.abc import Iterable

from sweeper.engine.cells.grid import grid_of
from sweeper.engine.cells.layout import Layout
from sweeper.engine.deal import Deal
from sweeper.engine.errors import MalformedMoveError
from sweeper.engine.moves import Move
from sweeper.engine.play.standing import Reason, State
from sweeper.engine.play.state import GameState
from sweeper.engine.rng import check_seed
from sweeper.engine.rules import Rules
from sweeper.engine.view import View, view_of

_CLASSIC = Rules()


def _check(rules: Rules, seed: int) -> None:
    if not isinstance(rules, Rules):
        raise ValueError(f"The rules must be a Rules, such as Rules('plus'), not {rules!r}.")
    check_seed(seed)


class Game:
    """One game of Minesweeper. A seed gives the same board here as in ``sweeper play``.

    >>> game = Game.from_rows(["*..", "...", "..."])
    >>> game.play("D 3 3")
    >>> game.view.rows
    ('#1.', '11.', '...')
    >>> game.state, game.reason
    ('won', 'cleared')
    """

    def __init__(
        self, width: int, height: int, bombs: int, *, rules: Rules = _CLASSIC, seed: int = 0
    ) -> None:
        _check(rules, seed)
        self._game = GameState(Deal(rules, Layout.deal(grid_of(width, height), bombs, seed), seed))

    @classmethod
    def from_rows(cls, rows: Iterable[str], *, rules: Rules = _CLASSIC, seed: int = 0) -> Game:
        """A game on a fixed board: rows of ``*`` (bomb) and ``.`` (safe). No bomb ever moves."""
        _check(rules, seed)
        game = cls.__new__(cls)
        game._game = GameState(Deal(rules, Layout.from_rows(rows), seed, "file"))  # noqa: SLF001 (its own class)
        return game

    def play(self, move: Move | str) -> None:
        """Make a move. A malformed or illegal one raises its error and changes nothing."""
        if isinstance(move, str):
            move = Move.parse(move)
        if not isinstance(move, Move):
            raise MalformedMoveError(f"A move is a Move or text such as 'D 3 4', not {move!r}.")
        if refusal := self._game.play([move]).refusal:
            raise refusal

    def answer(self, take: bool) -> str | None:
        """Take or decline the mystery effect on offer, and return its name if it was taken."""
        return self._game.answer(take).effect if self.offer else None

    def wait(self, seconds: float) -> None:
        """Move a running clock on. No time passes otherwise."""
        if not 0 <= seconds < math.inf:
            raise ValueError(f"The seconds must be 0 or more, not {seconds!r}.")
        self._game.advance(round(seconds * 1000))

    @property
    def view(self) -> View:
        """What the player sees now."""
        return view_of(self._game.position())

    @property
    def state(self) -> State:
        """``"playing"``, ``"won"`` or ``"lost"``."""
        return self._game.standing.state

    @property
    def reason(self) -> Reason | None:
        """``"cleared"``, ``"flagged"``, ``"bomb"``, ``"time"``, ``"digs"`` or None."""
        return self._game.standing.reason

    @property
    def lives(self) -> int:
        return self._game.standing.lives

    @property
    def offer(self) -> bool:
        """Whether a mystery effect is on offer."""
        return self._game.standing.offer is not None

    @property
    def time_left(self) -> int | None:
        """Seconds, or None without a limit."""
        return self._game.time_left
