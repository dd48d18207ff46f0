"""Short cuts for ``deduce`` that hold only on the plain square board."""

from __future__ import annotations

from functools import lru_cache

from sweeper.engine.cells.bitboard import Index, Lanes, Offset, line_spread, line_sum, shifted
from sweeper.engine.cells.grid import SquareGrid
from sweeper.solver.counting.components import Constraint


def by_pairs(
    grid: SquareGrid, values: Lanes, numbers: Lanes, unknown: Lanes, known_bombs: Lanes
) -> tuple[Lanes, Lanes]:
    """The safe cells and the bombs that two numbers side by side prove, among other cells.

    Two such numbers share their neighbours, apart from a line of three cells at each end. Below,
    only A touches the cells ``a``, and only B the cells ``b``::

        a . . b
        a A B b
        a . . b

    The shared cells cancel out, so need(B) - need(A) = bombs in ``b`` - bombs in ``a``. If that
    difference equals the count of unknown cells in ``b``, they must all be bombs, and the cells
    ``a`` must all be safe. The same holds with A and B swapped, or one above the other.
    """
    found = grid.block_sum(known_bombs)
    bombs = safe = 0
    for along, across in (1, grid.stride), (grid.stride, 1):
        # All about a pair is worked out in A's lane. B is one step along from A, so the line `a`
        # is centred one step back, and the line `b` two steps along.
        to_a, to_b = -along, 2 * along
        pairs = numbers & shifted(numbers, along)
        lines = line_sum(unknown, across)
        # A lane cannot be negative. So in place of the two needs, value(A) + found(B) is compared
        # with value(B) + found(A), which differ by the same amount.
        need_a, need_b = values + shifted(found, along), shifted(values, along) + found
        a_is_bombs = grid.equal(need_a, need_b + shifted(lines, to_a), pairs)
        b_is_bombs = grid.equal(need_b, need_a + shifted(lines, to_b), pairs)
        # Move each finding from A's lane to the centre of a line, and widen it to the line.
        bombs |= line_spread(shifted(a_is_bombs, -to_a) | shifted(b_is_bombs, -to_b), across)
        safe |= line_spread(shifted(b_is_bombs, -to_a) | shifted(a_is_bombs, -to_b), across)
    return safe, bombs


def constraints(
    grid: SquareGrid, numbers: list[Index], needs: bytes, unknown: Lanes
) -> dict[Index, Constraint]:
    """For each of the ``numbers``: its need, and its ``unknown`` neighbours."""
    near, offsets = grid.neighbour_bits(unknown), _offsets_by_neighbour_bits(grid.offsets)
    found = {}
    for index in numbers:
        cells = []
        for offset in offsets[near[index]]:
            cells.append(index + offset)
        found[index] = needs[index], tuple(cells)
    return found


@lru_cache(maxsize=8)
def _offsets_by_neighbour_bits(offsets: tuple[Offset, ...]) -> list[tuple[Offset, ...]]:
    """Item n holds ``offsets[k]`` for each bit k that is set in n."""
    subsets: list[tuple[Offset, ...]] = [()]
    for offset in offsets:
        subsets += [(*subset, offset) for subset in subsets]
    return subsets
