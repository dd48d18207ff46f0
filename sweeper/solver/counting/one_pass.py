"""Counting a small component in one pass, which is quicker than building ``counter``'s graph.

The groups are filled in the same way, but each state carries all that is known of the ways to
reach it. That is a table, with a row for each count of bombs so far. A row has the count of those
ways, and then each group's bombs summed over them: just what a tally holds. The table is packed
into one integer, so that tables add as integers do, and a bomb more is a shift by one row.

A table grows with both the groups and the bombs, so on a large component the graph is quicker.

>>> tally = count_in_one_pass(((1, (0, 1, 2)), (1, (2, 3, 4))), Budget(100))
>>> tally.fewest, tally.ways, tally.shares
(1, [1, 4], [[0, 1, 0], [4, 0, 4]])
"""

from __future__ import annotations

from typing import TypeAlias

from sweeper.solver.counting.components import CHOOSE, Component, Group, Packed, States
from sweeper.solver.counting.counter import Tally
from sweeper.solver.errors import Budget

_MOST_CONSTRAINTS = 16
_MOST_GROUPS = 24

#: Rows of columns, lowest first, with the same count of bits for each entry.
_Table: TypeAlias = int


def count_in_one_pass(component: Component, budget: Budget) -> Tally | None:
    """None, with no steps spent, if the component is not small or no layout fits."""
    if len(component) > _MOST_CONSTRAINTS:
        return None
    states = States(component)
    if states.failed or len(states.groups) > _MOST_GROUPS:
        return None
    guards, room = states.guards, states.room
    width = states.cell_count + 3  # Each cell doubles the layouts, and a group has up to 8 bombs.
    row = width * (len(states.groups) + 1)
    ways_column = _first_column(width, row, rows=states.cell_count + 1)
    tables: dict[Packed, _Table] = {states.start: 1}
    steps = column = 0
    for signature, group in states.groups.items():
        size = len(group)
        room -= size * signature
        column += width
        following: dict[Packed, _Table] = {}
        for state, table in tables.items():
            if ((room - state) & guards) == guards:  # With no bomb here, every need can be met.
                steps += 1
                following[state] = following[state] + table if state in following else table
            bombs = 0
            while bombs < size and ((state := state - signature) & guards) == guards:
                bombs += 1
                if ((room - state) & guards) == guards:
                    steps += 1
                    # Each way so far puts these bombs in the group's column.
                    share = (table & ways_column) << column
                    if size == 1:
                        more = (table + share) << row
                    else:
                        more = ((table + share * bombs) * CHOOSE[size][bombs]) << (bombs * row)
                    following[state] = following[state] + more if state in following else more
        tables = following
    if not tables:
        return None
    budget.spend(steps)
    return _unpack(tables[guards], width, list(states.groups.values()))


def _first_column(width: int, row: int, rows: int) -> _Table:
    """A mask for the first entry of each row, made by doubling."""
    mask, bits = (1 << width) - 1, row
    while bits < rows * row:
        mask |= mask << bits
        bits *= 2
    return mask


def _unpack(table: _Table, width: int, groups: list[Group]) -> Tally:
    row, mask = width * (len(groups) + 1), (1 << width) - 1
    fewest = ((table & -table).bit_length() - 1) // row
    ways, shares = [], []
    table >>= fewest * row
    while table:
        ways.append(table & mask)
        first_row = table & ((1 << row) - 1)
        shares.append([(first_row >> column) & mask for column in range(width, row, width)])
        table >>= row
    return Tally(fewest, ways, shares, groups)
