"""Minesweeper for the terminal.

The names in ``__all__`` are the whole public API. Every module below this one is internal.

>>> game = Game(9, 9, 10, seed=1)
>>> game.play(Move("dig", (0, 0)))
>>> game.state
'playing'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sweeper.engine.errors import IllegalMoveError, MalformedMoveError
from sweeper.engine.game import Game
from sweeper.engine.moves import Move
from sweeper.engine.rules import Rules
from sweeper.engine.view import View

if TYPE_CHECKING:
    from sweeper.coach.hint import Hint, hint
    from sweeper.solver.analysis import probabilities
    from sweeper.solver.errors import ImpossiblePositionError, TooComplexError

__version__ = "1.0.0"

__all__ = [
    "Game",
    "Hint",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "MalformedMoveError",
    "Move",
    "Rules",
    "TooComplexError",
    "View",
    "hint",
    "probabilities",
]

# The solver is loaded on first use, so that a plain game does not pay for it.
_SOLVER_MODULES = {
    "probabilities": "solver.analysis",
    "hint": "coach.hint",
    "Hint": "coach.hint",
    "ImpossiblePositionError": "solver.errors",
    "TooComplexError": "solver.errors",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _SOLVER_MODULES:
            raise AttributeError(f"module 'sweeper' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"sweeper.{_SOLVER_MODULES[name]}"), name)
        return globals()[name]
