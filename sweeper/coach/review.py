"""Judging a dig by what the player could know when making it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sweeper.coach.proofs.evidence import Proof, evidence_of
from sweeper.coach.proofs.search import simplest_proof
from sweeper.engine.cells.grid import COVERED, Cell, label
from sweeper.engine.position import Position
from sweeper.solver.analysis import Analysis, analyse
from sweeper.solver.guessing.choose import candidates
from sweeper.solver.guessing.unavoidable import outlasts_safe_digs, pocket_round
from sweeper.text import percent

_NEAREST = 12  # Of so many safe cells nearest to a dig, the one with the simplest proof is shown.
_NOTICEABLE = 0.02  # A guess is worth a remark if another was safer by this much.


class Verdict(NamedTuple):
    """A guess is *forced* if no cell was provably safe, or if digging those that were could not
    have changed its chance. Any other risk is *needless*."""

    kind: Literal["certain", "forced", "needless"]
    chance: float = 0.0
    exact: bool = True
    safe: tuple[Cell, ...] = ()  # Cells that were provably safe, nearest first.
    safer: tuple[Cell, float] | None = None  # For a forced guess: a better one, and its chance.
    unavoidable: bool = False  # It was forced although some cell was provably safe.

    @property
    def risk(self) -> str:
        return f"{'' if self.exact else 'an estimated '}{percent(self.chance)}"


CERTAIN = Verdict("certain")


def verdict_on(position: Position, cell: Cell, *, fair_or_cruel: bool = False) -> Verdict:
    """Fair and cruel play reward making every safe dig first, so there no early guess is forced."""
    if position.first_dig != "any":
        return CERTAIN
    return verdict_in(analyse(position), cell, fair_or_cruel=fair_or_cruel)


def verdict_in(analysis: Analysis, cell: Cell, *, fair_or_cruel: bool = False) -> Verdict:
    """The same, for a dig that is not protected, in a position that has been analysed."""
    position, grid = analysis.position, analysis.grid
    index = grid.index(cell)
    chance, exact = analysis.chance(index), analysis.exact
    if not chance:
        return CERTAIN
    safe = [grid.cell(at) for at in analysis.certain(bomb=False) if position.cells[at] in COVERED]
    pocket = set() if chance == 1 or fair_or_cruel else pocket_round(analysis, index)
    if chance == 1 or (
        safe and (fair_or_cruel or not (pocket or outlasts_safe_digs(analysis, index)))
    ):
        safe.sort(key=lambda other: grid.distance(cell, other))
        return Verdict("needless", chance, exact, tuple(safe[:_NEAREST]))
    # A pocket takes a guess of its own sooner or later, so no cell outside it was a better one.
    guesses = (
        (risk, at) for risk, at in candidates(analysis, 1) if risk and (at in pocket or not pocket)
    )
    lowest, safest = next(guesses, (chance, index))
    safer = (grid.cell(safest), lowest) if chance - lowest >= _NOTICEABLE else None
    return Verdict("forced", chance, exact, safer=safer, unavoidable=bool(safe))


def in_words(cell: Cell, verdict: Verdict) -> str:
    """What a dig that was not certain amounted to."""
    at = label(cell)
    if verdict.kind == "needless":
        what = "provably a bomb" if verdict.chance == 1 else f"a needless risk ({verdict.risk})"
        other = f"and {label(verdict.safe[0])}" if verdict.safe else "though no cell"
        return f"{at} was {what}, {other} was provably safe."
    if not verdict.exact:
        return f"{at} was a guess ({verdict.risk}) in a position too complex to count."
    if verdict.safer:
        better, chance = verdict.safer
        return (
            f"{at} was a forced guess ({verdict.risk}), though {label(better)} was "
            f"{percent(chance)}."
        )
    reason = "no cell was provably safe"
    if verdict.unavoidable:
        reason = "no safe dig could ever have settled it"
    return f"{at} was a forced guess ({verdict.risk}): {reason}."


def missed_proof(position: Position, cell: Cell, verdict: Verdict) -> Proof:
    """For a needless risk: that the cell was a bomb, or else that another was safe."""
    grid = position.grid
    evidence = evidence_of(position, analyse(position).certain(bomb=True))
    if verdict.chance == 1:
        return simplest_proof(evidence, [grid.index(cell)], True)
    return simplest_proof(evidence, list(map(grid.index, verdict.safe)), False)
