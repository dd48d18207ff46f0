"""A search a few digs deep: each likely guess is judged by the positions that it may lead to.

Every guess gets a rating at a glance. For the best few, each number that the cell may show is an
outcome, which is counted exactly and valued. While some guesses stay nearly tied, the search goes
on from the outcome whose value is most in doubt (a best-first search).

A guess's *worth* is in proportion to its chance to win, among the guesses of one position.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.analysis import Analysis
from sweeper.solver.conditional import Outcome, if_dug
from sweeper.solver.errors import Budget, TooComplexError
from sweeper.solver.guessing.features import DigFeatures, PositionFeatures, Scene
from sweeper.solver.guessing.fifty_fifty import reliefs
from sweeper.solver.guessing.network import Network, Sums, fitted_weights
from sweeper.solver.guessing.outcomes import OutcomeFeatures, Prospect, prospects_of

STAGES = PositionFeatures._fields, DigFeatures._fields, OutcomeFeatures._fields


class Effort(NamedTuple):
    """Each step takes the guesses that the step before rated within a share of the best."""

    glance_within: float  # By promise: the chance to be safe, raised by the cell's relief.
    dig_within: float  # By worth at a glance.
    most_dug: int
    deepen_within: float  # By worth so far in the search.
    most_deepened: int  # Outcomes to go on from, among all the guesses.


SEARCH = Effort(
    glance_within=0.88, dig_within=0.95, most_dug=8, deepen_within=0.98, most_deepened=10
)

LEAST_DOUBT = 0.03  # An outcome with less is not searched further. See `doubt`.
_STUCK_DOUBT = 0.25  # About as for one good lead.
_MOST_GLANCES = 40
_UNLIKELY = 0.015  # An outcome with a smaller share of a dig is valued as the next one is.


@cache
def _networks() -> tuple[Network, Network]:
    tables = fitted_weights()
    return Network(tables["glance"], STAGES[:2]), Network(tables["search"], STAGES)


def doubt(prospect: Prospect) -> float:
    """How much its value might change, were it searched. A line holds one further guess at most."""
    features = prospect.features
    if not prospect.next_dig or (features.stuck and features.further_guesses):
        return 0.0
    in_doubt = _STUCK_DOUBT if features.stuck else features.leads_fail
    return _rounded(prospect.outcome.likelihood * in_doubt)


def dig(scene: Scene, cell: Index, before: Prospect | None, budget: Budget) -> list[Prospect]:
    """What digging ``cell`` may leave, either now or after ``before``."""
    analysis = scene.analysis
    start = before.outcome if before else Outcome.of_no_dig(analysis)
    found = if_dug(analysis, start, cell, scene.near(cell), budget)
    least = _UNLIKELY * sum([outcome.likelihood for outcome in found])
    for end in -1, 0:
        while len(found) > 2 and found[end].likelihood < least:
            unlikely = found.pop(end).likelihood
            found[end] = found[end]._replace(likelihood=found[end].likelihood + unlikely)
    return prospects_of(scene, found, before)


def rate(
    analysis: Analysis, choices: list[tuple[float, Index]], effort: Effort, budget: Budget
) -> dict[Index, float]:
    """The worths of the best of ``choices``, which are (chance, cell) pairs, safest first."""
    scene = Scene(analysis, reliefs(analysis, Budget(budget.left // 4)))
    promise = {cell: (1 - chance) * (1 + scene.reliefs.get(cell, 0.0)) for chance, cell in choices}
    live = {cell: promise[cell] for cell in promise if cell not in scene.dead}
    if not live:
        return {_best(promise, 1, 1)[0]: 1.0}
    network, _ = _networks()
    glanced = _best(live, effort.glance_within, _MOST_GLANCES)
    digs = {cell: scene.dig_features(cell) for cell in glanced}
    shared = network.add(0, scene.features, network.bias)
    glances = {
        cell: _rounded((1 - features.chance) * network.output(network.add(1, features, shared)))
        for cell, features in digs.items()
    }
    search = _Search(scene, budget)
    with suppress(TooComplexError):
        search.start(
            {cell: digs[cell] for cell in _best(glances, 0, len(glances))}, glances, effort
        )
        for _ in range(effort.most_deepened):
            tied = _best(search.worths, effort.deepen_within, effort.most_dug)
            if len(tied) < 2 or not search.deepen(tied):
                break
    return search.worths or glances


def _rounded(value: float) -> float:
    """So that the last bit of a float, which varies with Python's version, cannot part equals."""
    return round(value, 10)


def _best(worths: dict[Index, float], within: float, most: int) -> list[Index]:
    """Up to ``most`` cells that are worth at least that share of the best, best first."""
    cells = sorted(worths, key=lambda cell: -_rounded(worths[cell]))[:most]
    return [cell for cell in cells if worths[cell] >= within * worths[cells[0]]]


class _Leaf(NamedTuple):
    doubt: float
    worth: float  # Its value, times its likelihood.
    prospect: Prospect


class _Search:
    def __init__(self, scene: Scene, budget: Budget) -> None:
        self._scene, self._budget = scene, budget
        _, self._network = _networks()
        self._shared = self._network.add(0, scene.features, self._network.bias)
        self._sums: dict[Index, Sums] = {}
        self._leaves: dict[Index, list[_Leaf]] = {}
        self.worths: dict[Index, float] = {}

    def start(
        self, digs: dict[Index, DigFeatures], glances: dict[Index, float], effort: Effort
    ) -> None:
        """Dig the best guesses, but for those that turn out to have only one number."""
        floor, seen = 0.0, set()
        for cell, features in digs.items():
            if glances[cell] < floor or len(self.worths) == effort.most_dug:
                break
            looks = tuple(map(_rounded, features))
            if features.is_interior and looks in seen:  # Such as a second corner.
                continue
            seen.add(looks)
            if len(prospects := dig(self._scene, cell, None, self._budget)) > 1:
                floor = floor or effort.dig_within * glances[cell]
                self._sums[cell] = self._network.add(1, features, self._shared)
                self._leaves[cell] = []
                self._add(cell, prospects)

    def deepen(self, cells: list[Index]) -> bool:
        """Search on from these guesses' most doubtful leaf, if there is one worth it."""
        pairs = [(cell, leaf) for cell in cells for leaf in self._leaves[cell]]
        cell, leaf = max(pairs, key=lambda pair: pair[1].doubt)
        if leaf.doubt < LEAST_DOUBT or not leaf.prospect.next_dig:
            return False
        prospects = dig(self._scene, leaf.prospect.next_dig, leaf.prospect, self._budget)
        self._leaves[cell] = [other for other in self._leaves[cell] if other is not leaf]
        self._add(cell, prospects)
        return True

    def _add(self, cell: Index, prospects: list[Prospect]) -> None:
        network, leaves = self._network, self._leaves[cell]
        for prospect in prospects:
            value = network.output(network.add(2, prospect.features, self._sums[cell]))
            leaves.append(_Leaf(doubt(prospect), prospect.outcome.likelihood * value, prospect))
        self.worths[cell] = _rounded(sum([leaf.worth for leaf in leaves]))
