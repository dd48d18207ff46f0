"""A bound on work. It counts steps, not seconds, so an answer is the same on every machine."""

from sweeper.solver.errors import TooComplexError


class Budget:
    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Raise TooComplexError once the steps are used up."""
        self.left -= steps
        if self.left < 0:
            raise TooComplexError
