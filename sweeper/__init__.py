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
    from sweeper.coach.judgement import Judgement, judge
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
    "Judgement",
    "MalformedMoveError",
    "Move",
    "Rules",
    "TooComplexError",
    "View",
    "bench",
    "fast_bot",
    "hint",
    "judge",
    "probabilities",
    "strong_bot",
]

# Each name is loaded on first use, so that the command does not pay for those it never needs.
_NAMES_IN = {
    "api": ("Move", "Rules", "View"),
    "api.board": ("Board",),
    "api.bots": ("BenchResult", "bench", "fast_bot", "strong_bot"),
    "api.game": ("Game",),
    "coach.advice": ("Hint", "hint"),
    "coach.judgement": ("Judgement", "judge"),
    "engine.moves": ("IllegalMoveError", "MalformedMoveError"),
    "solver.analysis": ("probabilities",),
    "solver.errors": ("ImpossiblePositionError", "TooComplexError"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names:
                globals()[name] = getattr(import_module(f"sweeper.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'sweeper' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
