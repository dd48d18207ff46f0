"""Changing a layout as little as may be, so that a guess which hit a bomb is safe instead.

Two guesses are best compared on the same layout, where they share most of their luck. But one of
them may be a bomb there. Then that guess is played on a *redrawn* layout, which differs only near
it, and is still a fair draw from all the layouts in which it is safe.

The frontier is decided one cell at a time. Each cell has one chance of a bomb in the old layout's
world, where the guess is a bomb, and another in the new one. It changes only as often as it must to
turn the first chance into the second (the Knothe-Rosenblatt coupling).
"""

from __future__ import annotations

from random import Random

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.analysis import Analysis
from sweeper.solver.conditional import JointChances
from sweeper.solver.errors import Budget

#: A layout, as the set of its bombs.
Bombs = frozenset[Index]


def redraw(analysis: Analysis, guess: Index, old: Bombs, random: Random) -> Bombs:
    """A layout in which ``guess`` is safe, from one in which it is a bomb."""
    # Each cell has its own roll, so that two lines of play that meet the same bomb part less.
    rolls = [random.random() for _ in range(analysis.grid.size)]
    chance = JointChances(analysis, Budget(10**18)).of
    before, after = {guess: True}, {guess: False}  # The cells decided so far, in each world.
    old_chance, new_chance = analysis.chance(guess), 1 - analysis.chance(guess)  # Of those.
    for cell in sorted(analysis.chances.keys() - {guess}):
        before[cell] = after[cell] = cell in old
        old_share, new_share = chance(before) / old_chance, chance(after) / new_chance
        if rolls[cell] * old_share >= new_share:
            after[cell], new_share = cell not in old, 1 - new_share
        old_chance, new_chance = old_chance * old_share, new_chance * new_share
    new = set(old) ^ {cell for cell in after if after[cell] != before[cell]}
    if surplus := len(new) - len(old):  # The interior makes up the total.
        interior = [cell for cell in analysis.grid.indexes(analysis.interior) if cell != guess]
        movable = [cell for cell in interior if (cell in old) == (surplus > 0)]
        new ^= set(sorted(movable, key=rolls.__getitem__)[: abs(surplus)])
    return frozenset(new)
