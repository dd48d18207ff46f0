"""The two ways in which a move can be wrong."""

from sweeper.text import InputError


class MalformedMoveError(InputError):
    """The text or values given do not describe a move."""


class IllegalMoveError(InputError):
    """The move is well formed, but cannot be made in this game now."""
