"""Why the solver may have no exact answer."""

from sweeper.text import InputError


class ImpossiblePositionError(InputError):
    """No layout of bombs fits the position. The message names a number involved."""


class TooComplexError(Exception):
    """The exact answer would take more steps than the solver allows itself."""

    def __str__(self) -> str:
        return "This position has too many interlocking numbers to work out exactly."
