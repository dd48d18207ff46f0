"""What can still be said of a position that is too complex to count."""

from __future__ import annotations

from contextlib import suppress

from sweeper.engine.view import View
from sweeper.solver.analysis import PART_STEPS, STEPS, Analysis
from sweeper.solver.count import Part
from sweeper.solver.errors import Budget, TooComplexError

_PAIR_ROUNDS = 4
_ROUNDS = 8
_MARGIN = 0.001  # An estimate keeps this far from certainty.


def analyse(view: View) -> Analysis:
    """Exact if it can be. If not, 0 and 1 are still proved, and the rest is an estimate."""
    analysis = Analysis(view)
    with suppress(TooComplexError):
        return analysis.solve()
    # What pairs of numbers prove may cut the position into parts that can be counted.
    known, unknown = analysis.known, analysis.known.unknown
    for _ in range(_PAIR_ROUNDS):
        known.step_pairs()
        known.step()
    if known.unknown != unknown:
        analysis = Analysis(view, known)
        with suppress(TooComplexError):
            return analysis.solve()
    return _estimated(analysis)


def _estimated(analysis: Analysis) -> Analysis:
    density = _uncertain(analysis.bombs_left / max(analysis.known.unknown.bit_count(), 1))
    budget = Budget(STEPS)
    for part in sorted(analysis.parts, key=len):
        analysis.chances |= _fitted(part, density)
        if budget.left > 0:
            try:
                settled = analysis.tally(part, budget).settled()
                analysis.chances |= {cell: float(bomb) for cell, bomb in settled.items()}
            except TooComplexError:
                budget.left -= PART_STEPS
    off_frontier = analysis.bombs_left - sum(analysis.chances.values())
    analysis.free_chance = _uncertain(off_frontier / max(analysis.free_count, 1))
    return analysis


def _uncertain(chance: float) -> float:
    return min(max(chance, _MARGIN), 1 - _MARGIN)


def _fitted(part: Part, density: float) -> dict[int, float]:
    """Start from the density, and scale each number's cells in turn to what it needs."""
    chances = {cell: density for _, cells in part for cell in cells}
    for _ in range(_ROUNDS if len(part) < 20_000 else 1):
        for need, cells in part:
            scale = need / sum([chances[cell] for cell in cells])
            for cell in cells:
                chances[cell] = _uncertain(chances[cell] * scale)
    return chances
