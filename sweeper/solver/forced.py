"""Guesses that no later move can spare. Taking them first costs nothing, and may tell something."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from sweeper.solver.analysis import Analysis
from sweeper.solver.count import Sweep
from sweeper.solver.endgame import best_dig
from sweeper.solver.errors import Budget


def _watchers(analysis: Analysis) -> bytes:
    """1 on each cell that shows a number or may yet show one."""
    known = analysis.known
    return analysis.grid.unpack(known.numbers | known.unknown | known.safe)


def fifty_fifty(analysis: Analysis) -> int | None:
    """A cell of a pattern whose two solutions look the same from every cell outside it."""
    watchers, offsets = _watchers(analysis), analysis.grid.offsets

    def hidden_from_all(one: Collection[int], other: Collection[int]) -> bool:
        balance = Counter(cell + step for cell in one for step in offsets)
        balance.subtract(cell + step for cell in other for step in offsets)
        return not any(
            count and watchers[cell] and cell not in one and cell not in other
            for cell, count in balance.items()
        )

    partners: dict[int, list[int]] = {}
    for part in analysis.parts:
        for need, cells in part:
            if need == 1 and len(cells) == 2:
                partners.setdefault(cells[0], []).append(cells[1])
                partners.setdefault(cells[1], []).append(cells[0])
    while partners:
        # Along a chain of two-cell, one-bomb numbers, bombs and safe cells alternate.
        first = next(iter(partners))
        chain, sides = [first], {first: True}
        for cell in chain:
            for partner in partners.pop(cell):
                if partner not in sides:
                    sides[partner] = not sides[cell]
                    chain.append(partner)
        one = {cell for cell in chain if sides[cell]}
        other = set(chain) - one
        if len(one) == len(other) and hidden_from_all(one, other):
            return first
    return None


def walled_off(analysis: Analysis, most_layouts: int, budget: Budget) -> int | None:
    """The best dig in a part that has a fixed count of bombs and touches no other unknown cell."""
    assert analysis.odds
    grid = analysis.grid
    unknown = grid.unpack(analysis.known.unknown)
    for part, tally in zip(analysis.parts, analysis.odds.tallies, strict=True):
        if len(tally.ways) > 1 or not 1 < tally.ways[0] <= most_layouts:
            continue
        cells = {cell for group in tally.groups for cell in group}
        if all(
            cell + step in cells or not unknown[cell + step]
            for cell in cells
            for step in grid.offsets
        ):
            layouts = list(Sweep(part, budget).layouts(1 << tally.fewest))
            if found := best_dig(grid, layouts, sorted(cells), budget):
                return found[0]
    return None
