"""What a dig may leave: the safe cells that it turns up, and the guesses that would come next.

A *lead* is a cell that is then proved safe, and whose number may tell something. With no lead, and
a guess still to make, the player is *stuck*. The rules of thumb here only put cells in order and
sum them up. What each sum is worth is for the fitted weights to say.
"""

from __future__ import annotations

from math import prod
from operator import mul, sub
from typing import NamedTuple

from sweeper.engine.cells.bitboard import Index
from sweeper.solver.conditional import Outcome
from sweeper.solver.counting.combine import chances_in
from sweeper.solver.guessing.features import Scene, lateness, log_of

# The *cost* of a next guess is its chance of a bomb, less half its relief, plus a little for its
# *crowding*: 1 for each neighbour in doubt, and 2 more if that is in the interior.
_PER_CROWDING = 0.002
_CORNER, _EDGE = 3 * 3, 3 * 5  # The crowding of such a cell of the interior.
_HIGHEST_COST = 0.55
_NO_GUESS = 9.0  # The cost of a cell that is certain, or dead. Any real one is under half of this.
_NO_CELL = 0  # An index in the padding.
_EVEN_LEAD = 4  # A lead with this many neighbours in doubt is taken to fail half of the time.


class OutcomeFeatures(NamedTuple):
    # The way here.
    further_digs: float
    further_guesses: float
    further_risk: float  # The chance that one of those guesses hits a bomb.
    further_relief: float
    # The leads.
    stuck: float
    one_lead: float
    two_leads: float
    leads: float  # Their log.
    open_leads: float  # Those beside the interior.
    lead_room: float  # The interior neighbours of the best.
    leads_fail: float  # Roughly, the chance that they all come to nothing.
    # The cheapest next guess.
    next_cost: float
    next_chance: float
    next_crowding: float
    next_is_interior: float
    cost_if_leads_fail: float
    # These are 0 unless the player is stuck.
    stuck_chance: float
    stuck_cost: float
    second_cost: float
    third_cost: float
    local_cost: float  # Of the cheapest in the dig's own component.
    # The cells' variances, summed: as changes, apart from the last.
    variance: float
    enclosed_variance: float  # Of cells with no interior neighbour.
    trap_variance: float  # Each times its relief.
    neighbours_left: float
    # Changes in the bombs expected.
    interior_bombs: float
    trap_bombs: float
    nearer_the_end: float  # The change in lateness.


#: The first four of those.
_Way = tuple[float, float, float, float]


class Prospect(NamedTuple):
    """An outcome, and how the search could go on from it."""

    outcome: Outcome
    features: OutcomeFeatures
    next_dig: Index | None  # The best lead, or else the cheapest guess on the frontier.


def prospects_of(scene: Scene, outcomes: list[Outcome], before: Prospect | None) -> list[Prospect]:
    """``outcomes`` are those of one dig, which follows ``before`` unless it is the first."""
    way: _Way = 0, 0, 0, 0
    if before:
        digs, guesses, risk, relief = before.features[:4]
        way = digs + 1, guesses, risk, relief
        if before.features.stuck:
            safety = 1 - before.features.next_chance
            relief += scene.reliefs.get(outcomes[0].dug[-1], 0.0)
            way = digs + 1, guesses + 1, 1 - (1 - risk) * safety, relief
    aftermath = _Aftermath(scene, outcomes[0])
    return [aftermath.prospect(outcome, way) for outcome in outcomes]


class _Aftermath:
    """The groups that one dig leaves, whatever number it shows. Lists have an item for each."""

    def __init__(self, scene: Scene, sample: Outcome) -> None:
        self._scene = scene
        self._dug, tallies = sample.dug, sample.odds.tallies
        groups = [group for tally in tallies for group in tally.groups]
        self._local = len(tallies[0].groups)  # How many are in the dig's own component.
        self._group_of = {cell: at for at, group in enumerate(groups) for cell in group}
        facts = zip(*map(scene.group_facts, groups), strict=True)
        self._sizes, self._enclosed, self._reliefs, before, self._live = facts
        self._before = list(before)
        self._before[self._group_of[self._dug[0]]] = 0.0
        self._variances = [chance * (1 - chance) for chance in self._before]
        self._near = [self._group_of[cell] for cell in scene.near(self._dug[-1])]

        frontier, crowd, room = scene.analysis.chances, scene.crowd, scene.room
        self._crowding = crowding = {
            cell: crowd[cell] - 1 + 2 * room[cell] for cell in self._group_of
        }
        for cell in self._dug:
            for other in scene.near(cell):
                crowding[other] -= 1
        for cell in crowding.keys() - frontier.keys():  # These are no longer interior.
            for other in crowding.keys() & (cell, *scene.near(cell)):
                crowding[other] -= 2
        # What each cell costs as a guess, beyond its chance of a bomb; and each group's cheapest.
        surcharge = {cell: _PER_CROWDING * crowding[cell] for cell in crowding}
        surcharge[_NO_CELL] = _NO_GUESS
        for cell in scene.reliefs.keys() & crowding.keys():
            surcharge[cell] -= scene.reliefs[cell] / 2
        self._guesses = [
            min(cells, key=surcharge.__getitem__, default=_NO_CELL) for cells in self._live
        ]
        self._surcharges = [surcharge[cell] for cell in self._guesses]
        corners_dug = sum([crowd[cell] == 4 and cell not in frontier for cell in self._dug])
        self._interior_crowding = _CORNER if scene.corners > corners_dug else _EDGE

    def prospect(self, outcome: Outcome, way: _Way) -> Prospect:
        odds = outcome.odds
        chances: list[float] = []
        for tally, weights in zip(odds.tallies, odds.weights, strict=True):
            chances += chances_in(tally, weights)
        interior, interior_chance = odds.interior_count, odds.interior_chance
        leads = self._leads(chances, interior_chance)
        fail = prod([doubts / (doubts + _EVEN_LEAD) for doubts, _, _ in leads])

        costs = [
            chance + surcharge if 0 < chance < 1 else _NO_GUESS
            for chance, surcharge in zip(chances, self._surcharges, strict=True)
        ]
        cheapest = sorted(range(len(costs)), key=costs.__getitem__)[:3]
        # A cost for each live cell of the three cheapest groups.
        lowest = [costs[at] for at in cheapest for _ in self._live[at] if costs[at] < _NO_GUESS / 2]
        guess = self._guesses[cheapest[0]] if lowest else None
        chance, crowding, is_interior = 0.0, 0, False
        if guess:
            chance = chances[cheapest[0]]
            crowding = self._crowding[guess]
        if 0 < interior_chance < 1:
            cost = interior_chance + _PER_CROWDING * self._interior_crowding
            if is_interior := not lowest or cost < lowest[0]:
                guess, chance, crowding = None, interior_chance, self._interior_crowding
            lowest = sorted(lowest + [cost] * min(interior, 3))
        elif interior and not interior_chance:  # The whole interior is safe.
            guess, chance, lowest = None, 0.0, []
        stuck = bool(lowest and not leads)
        while len(lowest) < 3:  # With fewer guesses, the costliest stands in for the others.
            lowest.append(lowest[-1] if lowest else 0.0)
        first, second, third = (min(cost, _HIGHEST_COST) for cost in lowest[:3])
        if_stuck = 0.0, 0.0, 0.0, 0.0, 0.0
        if stuck:
            if_stuck = chance, first, second, third, min(_HIGHEST_COST, *costs[: self._local])

        variances = [chance * (1 - chance) for chance in chances]
        changes = list(map(sub, variances, self._variances))
        before = self._scene.analysis.interior_chance
        interior_change = interior_chance * (1 - interior_chance) - before * (1 - before)
        features = OutcomeFeatures(
            *way,
            stuck,
            len(leads) == 1,
            len(leads) == 2,
            log_of(len(leads), 12),
            min(4, sum([room > 0 for _, room, _ in leads])),
            leads[0][1] if leads else 0,
            fail,
            first,
            chance,
            crowding,
            is_interior,
            fail * first,
            *if_stuck,
            sum(map(mul, changes, self._sizes)) + interior * interior_change,
            sum(map(mul, changes, self._enclosed)),
            sum(map(mul, changes, self._reliefs)),
            sum(map(variances.__getitem__, self._near)),
            interior * (interior_chance - before),
            sum(map(mul, map(sub, chances, self._before), self._reliefs)),
            lateness(odds) - self._scene.features.lateness,
        )
        return Prospect(outcome, features, leads[0][2] if leads else guess)

    def _leads(self, chances: list[float], interior_chance: float) -> list[tuple[int, int, Index]]:
        """For each: its neighbours in doubt, those in the interior, and itself. Best first."""
        if chances.count(0) == len(self._dug):
            return []
        leads, group_of = [], self._group_of
        for cells in [self._live[at] for at, chance in enumerate(chances) if not chance]:
            for cell in cells:
                if cell not in self._dug:
                    near = self._scene.near(cell)
                    known = [chances[group_of[other]] for other in near if other in group_of]
                    room = len(near) - len(known) if 0 < interior_chance < 1 else 0
                    if doubts := room + len(known) - known.count(0) - known.count(1):
                        leads.append((doubts, room, cell))
        return sorted(leads)
