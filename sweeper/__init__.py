"""Minesweeper for the terminal.

The names in ``__all__`` are the whole public API. Every module below this one is internal.

>>> from sweeper import Game, Move
>>> game = Game(9, 9, 10, seed=1)
>>> game.play(Move("dig", (0, 0)))
>>> game.state
'playing'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sweeper.api import View
    from sweeper.api.board import Board
    from sweeper.api.bots import BenchResult, bench, fast_bot, strong_bot
    from sweeper.api.game import Game
    from sweeper.coach.advice import Hint, hint
    from sweeper.engine.moves import IllegalMoveError, MalformedMoveError, Move
    from sweeper.engine.rules import Rules
    from sweeper.solver.analysis import probabilities
    from sweeper.solver.errors import ImpossiblePositionError, TooComplexError

__version__ = "2.0.0"

__all__ = [
    "BenchResult",
    "Board",
    "Game",
    "Hint",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "MalformedMoveError",
    "Move",
    "Rules",
    "TooComplexError",
    "View",
    "bench",
    "fast_bot",
    "hint",
    "probabilities",
    "strong_bot",
]

# Each name is loaded on first use, so that the command does not pay for those it never needs.
_MODULES = {
    "BenchResult": "api.bots",
    "Board": "api.board",
    "Game": "api.game",
    "Hint": "coach.advice",
    "IllegalMoveError": "engine.moves",
    "ImpossiblePositionError": "solver.errors",
    "MalformedMoveError": "engine.moves",
    "Move": "engine.moves",
    "Rules": "engine.rules",
    "TooComplexError": "solver.errors",
    "View": "api",
    "bench": "api.bots",
    "fast_bot": "api.bots",
    "hint": "coach.advice",
    "probabilities": "solver.analysis",
    "strong_bot": "api.bots",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'sweeper' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"sweeper.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
