"""Why the solver may have no exact answer: no layout fits, or its budget of work runs out."""

from __future__ import annotations

from sweeper.text import InputError


class ImpossiblePositionError(InputError):
    """No layout of bombs fits the position. The message names a number involved."""

    number: int | None = None  # The index of a number that cannot be satisfied, if one is known.


class TooComplexError(Exception):
    """The exact answer would take more steps than the solver allows itself."""

    def __str__(self) -> str:
        return "This position has too many interlocking numbers to work out exactly."


class Budget:
    """It counts steps, not seconds, so an answer is the same on every machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Raise TooComplexError once the steps are used up."""
        self.left -= steps
        if self.left < 0:
            raise TooComplexError
