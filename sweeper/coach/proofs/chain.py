"""Following a chain of numbers one link at a time, as a player would."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from sweeper.coach.proofs.evidence import Proof
from sweeper.engine.cells.bitboard import Index
from sweeper.solver.counting.components import Constraint

_MOST_LINKS = 8


class Link(NamedTuple):
    """A number settles some cells: alone, or else by the pair rule with ``helper``."""

    number: Index
    cells: tuple[Index, ...]
    bomb: bool
    helper: Index | None = None
    shared: tuple[Index, ...] = ()  # With the helper.


class Chain(NamedTuple):
    """Links that end at the proof's cell, unless ``broken`` is set.

    Then they start by supposing the opposite of that cell, and end with that number unsatisfiable.
    """

    links: list[Link]
    broken: Index | None = None
    has_too_many: bool = False  # The broken number has too many bombs, rather than too few.


def chain_of(proof: Proof) -> Chain | None:
    """The plainest way through: straight on, or else by contradiction. None if neither is short."""
    if len(proof.numbers) > _MOST_LINKS + 1:
        return None
    constraints = {number: proof.evidence.constraint(number) for number in proof.numbers}
    chain = _follow(constraints, until=proof.cell)
    if chain.links and proof.cell in chain.links[-1].cells:
        return chain
    chain = _follow(_given(constraints, [proof.cell], not proof.bomb), until=None)
    return chain if chain.broken and 0 < len(chain.links) <= _MOST_LINKS else None


def _follow(constraints: dict[Index, Constraint], until: Index | None) -> Chain:
    """Add links until ``until`` is settled, a number cannot be met, or there is no link left."""
    links: list[Link] = []
    while not (links and until in links[-1].cells):
        for number, (need, cells) in constraints.items():
            if not 0 <= need <= len(cells):
                return Chain(links, number, has_too_many=need < 0)
        if not (link := _next_link(constraints)):
            break
        links.append(link)
        constraints = _given(constraints, link.cells, link.bomb)
    return Chain(links)


def _next_link(constraints: dict[Index, Constraint]) -> Link | None:
    for number, (need, cells) in constraints.items():
        if cells and need in (0, len(cells)):
            return Link(number, cells, need > 0)
    for first, second in permutations(constraints, 2):
        (need, cells), (other_need, other_cells) = constraints[first], constraints[second]
        shared = tuple(cell for cell in cells if cell in other_cells)
        bombs = tuple(cell for cell in other_cells if cell not in shared)
        if shared and other_need - need == len(bombs):
            if bombs:
                return Link(second, bombs, True, first, shared)
            if safe := tuple(cell for cell in cells if cell not in shared):
                return Link(first, safe, False, second, shared)
    return None


def _given(
    constraints: dict[Index, Constraint], settled: Sequence[Index], bomb: bool
) -> dict[Index, Constraint]:
    """What the numbers still say, once the ``settled`` cells are all bombs, or all safe."""
    reduced = {}
    for number, (need, cells) in constraints.items():
        rest = tuple(cell for cell in cells if cell not in settled)
        found = len(cells) - len(rest) if bomb else 0
        reduced[number] = need - found, rest
    return reduced
