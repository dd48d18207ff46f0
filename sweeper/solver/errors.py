"""Why the solver may have no exact answer."""

from sweeper.text import InputError


class ImpossiblePositionError(InputError):
    """No layout of bombs fits the position. The message names a number involved."""


class TooComplexError(Exception):
    """The exact answer would take more steps than the solver allows itself."""

    def __str__(self) -> str:
        return "This position has too many interlocking numbers to work out exactly."


class Budget:
    """Work is counted in steps, not seconds, so an answer is the same on every machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooComplexError
