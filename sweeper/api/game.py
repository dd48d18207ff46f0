"""``Game``: the engine as Python programs use it."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from sweeper.api.board import Board, as_board, as_layout, checked_seed, checked_size
from sweeper.engine.cells.layout import Deal, Grade, Layout, Origin
from sweeper.engine.levels import LEVELS, Level, level_on
from sweeper.engine.moves import MalformedMoveError, Move
from sweeper.engine.play.history import History
from sweeper.engine.play.turn import Reason, State
from sweeper.engine.rules import Rules
from sweeper.engine.topology import Topology, topology_of
from sweeper.engine.view import View, view_of
from sweeper.generate.dealing import board_for
from sweeper.text import InputError, listed

if TYPE_CHECKING:
    from sweeper.coach.judgement import Judgement

_CLASSIC = Rules()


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
        self,
        width: SupportsIndex,
        height: SupportsIndex,
        bombs: SupportsIndex,
        *,
        rules: Rules = _CLASSIC,
        seed: SupportsIndex = 0,
        grid: str = "square",
        wrap: bool = False,
    ) -> None:
        rules, number = _checked_rules(rules), checked_seed(seed)
        layout = Layout.deal(*checked_size(width, height, bombs, topology_of(grid, wrap)), number)
        self._history = History(Deal(rules, layout, number))
        self._token = ""  # The name of a loaded game, under which its result counts only once.

    @classmethod
    def _of(cls, history: History, token: str = "") -> Game:
        game = cls.__new__(cls)
        vars(game).update(_history=history, _token=token)
        return game

    @classmethod
    def from_level(
        cls,
        level: str,
        *,
        rules: Rules | None = None,
        seed: SupportsIndex = 0,
        no_guess: bool = False,
        grade: Grade | None = None,
        grid: str = "square",
        wrap: bool = False,
    ) -> Game:
        """The game of ``sweeper play LEVEL``, under that level's rules unless others are given."""
        wanted = checked_level(level, topology_of(grid, wrap))
        rules = Rules(wanted.rules) if rules is None else _checked_rules(rules)
        if (no_guess or grade) and not rules.flood:
            raise ValueError("A board that needs no guess must flood from its start.")
        number = checked_seed(seed)
        layout, start = board_for(wanted.grid, wanted.bombs, number, no_guess=no_guess, grade=grade)
        origin: Origin = "no-guess" if start else "seed"
        return cls._of(History(Deal(rules, layout, number, origin, start, grade=grade)))

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[str],
        *,
        rules: Rules = _CLASSIC,
        seed: SupportsIndex = 0,
        grid: str = "square",
        wrap: bool = False,
    ) -> Game:
        """A game on a fixed board: rows of ``*`` (bomb) and ``.`` (safe). No bomb ever moves."""
        return cls.from_board(Board(rows, grid=grid, wrap=wrap), rules=rules, seed=seed)

    @classmethod
    def from_board(cls, board: Board, *, rules: Rules = _CLASSIC, seed: SupportsIndex = 0) -> Game:
        """A game on that board, with its start cell open. No bomb ever moves."""
        if not isinstance(board, Board):
            raise ValueError(f"The board must be a Board, not {board!r}.")
        layout = as_layout(board)
        deal = Deal(_checked_rules(rules), layout, checked_seed(seed), "file", board.start)
        return cls._of(History(deal))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """A game from a save or a replay file, as ``LOAD`` reads it."""
        from sweeper.session.fair_play import arbiter
        from sweeper.storage.files import load_game

        (history, token), _ = load_game(os.fspath(path), list)
        history.game.arbiter = arbiter
        return cls._of(history, token)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As ``SAVE`` does. It replaces an earlier save, but no other file."""
        from sweeper.formats.kinds.save import Saved, fingerprint
        from sweeper.storage.files import save_game

        self._history.note("clock")
        save_game(os.fspath(path), Saved(self._history, self._token or fingerprint(self._history)))

    def copy(self) -> Game:
        """A game on the same bombs, which goes its own way from here."""
        return self._of(self._history.copy(), self._token)

    __copy__ = copy

    def undo(self) -> None:
        """Take back the last move, even one that ended the game, or raise IllegalMoveError."""
        self._history.undo()

    def play(self, move: Move | str) -> None:
        """Make a move. A malformed or illegal one raises its error and changes nothing."""
        if isinstance(move, str):
            move = Move.parse(move)
        if not isinstance(move, Move):
            raise MalformedMoveError(f"A move is a Move or text such as 'D 3 4', not {move!r}.")
        if refusal := self._history.play([move]).refusal:
            raise refusal

    def answer(self, take: bool) -> str | None:
        """Take or decline the mystery effect on offer, and return its name if it was taken."""
        return self._history.answer(take).effect if self.offer else None

    def wait(self, seconds: float) -> None:
        """Move a running clock on. No time passes otherwise."""
        if not 0 <= seconds < math.inf:
            raise ValueError(f"The seconds must be 0 or more, not {seconds!r}.")
        self._history.advance(round(seconds * 1000))

    def review(self) -> list[Judgement]:
        """Each dig of a game that is over, judged on what could be seen before its move."""
        from sweeper.coach.judgement import Judgement
        from sweeper.training.game_review import review_game

        if self._history.game.playing:
            raise InputError("A review is of a game that is over. For this one, use judge().")
        return [
            Judgement(
                Move("dig", dig.cell),
                dig.verdict.kind,
                dig.verdict.chance,
                dig.verdict.exact,
                dig.pattern,
                dig.explanation,
                dig.time,
                dig.pause,
            )
            for dig in review_game(self._history, with_explanations=True).digs
        ]

    @property
    def view(self) -> View:
        """What the player sees now."""
        return view_of(self._history.game.position())

    @property
    def layout(self) -> Board | None:
        """Where the bombs were, once the game is over. Until then it is None."""
        game = self._history.game
        return None if game.playing else as_board(game.board.layout, game.deal.start)

    @property
    def state(self) -> State:
        """``"playing"``, ``"won"`` or ``"lost"``. A loaded game may also be ``"ended"``."""
        return self._history.game.standing.state

    @property
    def reason(self) -> Reason | None:
        """``"cleared"``, ``"flagged"``, ``"bomb"``, ``"time"``, ``"digs"`` or None."""
        return self._history.game.standing.reason

    @property
    def lives(self) -> int:
        return self._history.game.standing.lives

    @property
    def offer(self) -> bool:
        """Whether a mystery effect is on offer."""
        return self._history.game.standing.offer is not None

    @property
    def time_left(self) -> int | None:
        """Seconds, or None without a limit."""
        return self._history.game.time_left


def _checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"The rules must be a Rules, such as Rules('plus'), not {rules!r}.")
    return rules


def checked_level(name: str, topology: Topology) -> Level:
    if not isinstance(name, str) or name.lower() not in LEVELS:
        raise InputError(f"A level is {listed(LEVELS, 'or')}, not {name!r}.")
    return level_on(topology, name.lower())
