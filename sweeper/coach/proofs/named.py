"""Finding the named pattern that proves a cell, among those that take one number or a few."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sweeper.coach.patterns import Pattern
from sweeper.coach.proofs.evidence import Evidence, Proof
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import OPEN, Grid

_MOST_TARGETS = 300

# Players see the long ones whole, so they are named before their parts.
_PREFERENCE: tuple[Pattern, ...] = ("1-2-1", "1-2-2-1", "1-1", "1-2", "hole", "triangle")
_WALLS: dict[Pattern, tuple[int, ...]] = {"1-2-1": (1, 2, 1), "1-2-2-1": (1, 2, 2, 1)}


class _Match(NamedTuple):
    """A pattern on the board, and the cells that it settles."""

    pattern: Pattern
    numbers: tuple[Index, ...]
    bombs: frozenset[Index]
    safe: frozenset[Index]


def _pair_match(evidence: Evidence, first: Index, second: Index) -> _Match | None:
    """The pair rule: if the second number needs as many more bombs than the first as it has cells
    of its own, those are bombs, and the first one's own cells are safe."""
    (need, cells), (other_need, other_cells) = evidence.reduced(first), evidence.reduced(second)
    shared = set(cells).intersection(other_cells)
    safe, bombs = frozenset(cells) - shared, frozenset(other_cells) - shared
    if not (need and shared and (safe or bombs) and other_need - need == len(bombs)):
        return None
    pattern: Pattern = "1-2" if bombs else "1-1"
    has_shapes = evidence.grid.topology.kind.has_shapes
    if has_shapes and len(shared) == 3:
        pattern = "triangle"
    elif has_shapes and not bombs and _on_both_sides(evidence.grid, first, second, shared):
        pattern = "hole"
    return _Match(pattern, (first, second), bombs, safe)


def _are_side_by_side(grid: Grid, first: Index, second: Index) -> bool:
    return grid.distance(grid.cell(first), grid.cell(second)) == 1


def _on_both_sides(grid: Grid, first: Index, second: Index, shared: set[Index]) -> bool:
    """Whether the numbers are next to each other, with shared cells on each side of them."""
    if not _are_side_by_side(grid, first, second):
        return False
    across = 0 if grid.cell(first)[0] == grid.cell(second)[0] else 1
    return len({grid.cell(cell)[across] for cell in shared}) == 2


def _wall_matches(evidence: Evidence, number: Index) -> Iterator[_Match]:
    """Each 1-2-1 or 1-2-2-1 that ``number`` is part of."""
    grid, cells = evidence.grid, evidence.cells
    own_need, _ = evidence.reduced(number)
    for down, right in (0, 1), (1, 0):
        # The cells in that direction, from three before the number to three after it.
        row = [grid.moved(number, down * step, right * step) for step in range(-3, 4)]
        for pattern, needs in _WALLS.items():
            for place in [place for place, need in enumerate(needs) if need == own_need]:
                line = row[3 - place :][: len(needs)]
                if all(cells[at] in OPEN for at in line) and needs == tuple(
                    [evidence.reduced(at)[0] for at in line]
                ):
                    for side in 1, -1:
                        facing = [grid.moved(at, right * side, down * side) for at in line]
                        yield from _facing_wall(evidence, pattern, line, facing)


def _facing_wall(
    evidence: Evidence, pattern: Pattern, line: list[Index], facing: list[Index]
) -> Iterator[_Match]:
    """The match, if the ``line``'s inner numbers touch no unknown cell but those ``facing`` it."""
    inner = range(1, len(line) - 1)
    if all(set(evidence.reduced(line[at])[1]) == set(facing[at - 1 : at + 2]) for at in inner):
        bombs = frozenset(facing[::2] if pattern == "1-2-1" else facing[1:-1])
        reach = frozenset(cell for at in line for cell in evidence.reduced(at)[1])
        yield _Match(pattern, tuple(line), bombs, reach - bombs)


def _matches(evidence: Evidence, numbers: Sequence[Index]) -> list[_Match]:
    """Every pattern of two to four numbers that one of ``numbers`` is part of, best first."""
    found: dict[_Match | None, None] = {}
    has_walls = evidence.grid.topology.kind.has_shapes

    def may_be_inside_a_wall(number: Index) -> bool:
        need, cells = evidence.reduced(number)
        return need == 2 and len(cells) == 3

    for number in numbers:
        others = evidence.overlapping(number)
        if has_walls and any(map(may_be_inside_a_wall, (number, *others))):
            found |= dict.fromkeys(_wall_matches(evidence, number))
        for other in others:
            found[_pair_match(evidence, number, other)] = None
            found[_pair_match(evidence, other, number)] = None

    def rank(match: _Match) -> tuple[bool, int]:
        apart = not _are_side_by_side(evidence.grid, *match.numbers[:2])
        return apart, _PREFERENCE.index(match.pattern)

    return sorted(filter(None, found), key=rank)


def _groundwork(evidence: Evidence, numbers: Sequence[Index]) -> tuple[Index, ...]:
    """Few numbers that find all the unflagged bombs which ``numbers`` are reduced by."""
    finders: list[Index] = []
    for number in numbers:
        for cell in evidence.constraint(number)[1]:
            finder = evidence.finder(cell)
            if finder and not any(cell in evidence.constraint(one)[1] for one in finders):
                finders.append(finder)
    return tuple(finders)


def _by_one_number(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof | None:
    """A proof of one of ``targets`` that builds on nothing, or else on as little as it can."""
    if bomb:
        for cell in targets:
            if finder := evidence.finder(cell):
                return Proof(cell, True, "all-bombs", (finder,), evidence)
        return None
    places = [(cell, number) for cell in targets for number in evidence.touching(cell)]
    for cell, number in places:
        if not evidence.constraint(number)[0]:
            return Proof(cell, False, "all-safe", (number,), evidence)
    proofs = (
        Proof(cell, False, "all-safe", (number,), evidence, _groundwork(evidence, [number]))
        for cell, number in places
        if not evidence.reduced(number)[0]
    )
    return min(proofs, key=lambda proof: len(proof.groundwork), default=None)


def by_pattern(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof | None:
    """A proof of one of ``targets`` by a pattern of two to four numbers.

    Failing that, the pattern may find bombs that satisfy one more number, beside a safe target.
    """
    numbers = list(dict.fromkeys(number for cell in targets for number in evidence.touching(cell)))
    wanted = set(targets)
    useful = [
        match
        for match in _matches(evidence, numbers)
        if wanted & (match.bombs if bomb else match.safe)
    ]
    walls = [set(match.numbers) for match in useful if len(match.numbers) > 2]
    whole = [match for match in useful if not any(set(match.numbers) < wall for wall in walls)]
    if whole:
        match = min(whole, key=lambda match: len(_groundwork(evidence, match.numbers)))
        cells = sorted(wanted & (match.bombs if bomb else match.safe))
        # Of a long pattern's cells, the one nearest its middle is the plainest.
        cell = max(
            cells, key=lambda at: sum(at in evidence.reduced(one)[1] for one in match.numbers)
        )
        return _proof(evidence, match, cell, bomb)
    if bomb:
        return None
    for number in numbers:
        need, near = evidence.reduced(number)
        for match in _matches(evidence, evidence.overlapping(number)):
            if len(match.bombs.intersection(near)) == need:
                cell = next(cell for cell in targets if cell in near)
                return _proof(evidence, match, cell, False, finisher=number)
    return None


def _proof(
    evidence: Evidence, match: _Match, cell: Index, bomb: bool, finisher: Index | None = None
) -> Proof:
    proof = Proof(cell, bomb, match.pattern, match.numbers, evidence, (), finisher, match.bombs)
    return proof._replace(groundwork=_groundwork(evidence, proof.all_numbers))


def shallow_proof(evidence: Evidence, targets: Sequence[Index], bomb: bool) -> Proof | None:
    """A proof of one of ``targets`` by one number, or else by a pattern of a few."""
    targets = targets[:_MOST_TARGETS]
    return _by_one_number(evidence, targets, bomb) or by_pattern(evidence, targets, bomb)
