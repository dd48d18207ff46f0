"""Minesweeper for the terminal.

The names in ``__all__`` are the whole public API. Every module below this one is internal.

>>> game = Game(9, 9, 10, seed=1)
>>> game.play(Move("dig", (0, 0)))
>>> game.state
'playing'
"""

from sweeper.engine.errors import IllegalMoveError, MalformedMoveError
from sweeper.engine.game import Game
from sweeper.engine.moves import Move
from sweeper.engine.rules import Rules
from sweeper.engine.view import View

__version__ = "1.0.0"

__all__ = ["Game", "IllegalMoveError", "MalformedMoveError", "Move", "Rules", "View"]
