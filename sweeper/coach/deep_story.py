"""The steps of a proof that takes a chain of numbers, or the count of bombs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from sweeper.coach.narrator import Narrator
from sweeper.engine.cells.bitboard import Index
from sweeper.solver.budget import Budget
from sweeper.solver.counting.components import Constraint
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.errors import TooComplexError
from sweeper.text import listed, plural

_MOST_NAMED = 40
_MOST_STEPS = 8


class _Step(NamedTuple):
    """A number settles its remaining cells: alone, or else by the pair rule with ``helper``."""

    number: Index
    cells: tuple[Index, ...]
    bomb: bool
    helper: Index | None = None


def tell_deep(narrator: Narrator) -> list[str]:
    """Try the plainest way first: straight on, and then by contradiction."""
    proof = narrator.proof
    constraints = {number: proof.evidence.constraint(number) for number in proof.numbers}
    if proof.pattern == "count":
        return _by_count(narrator, constraints)
    if len(constraints) <= _MOST_STEPS + 1 and (
        steps := _straight_on(narrator, dict(constraints))
        or _by_supposing(narrator, dict(constraints))
    ):
        return steps
    return [f"in every way to satisfy {_names(narrator)} together, {narrator.verdict}"]


def _names(narrator: Narrator) -> str:
    numbers = narrator.proof.numbers
    return (
        listed(map(narrator.name, numbers))
        if len(numbers) <= _MOST_NAMED
        else f"{len(numbers)} numbers"
    )


def _next_step(constraints: dict[Index, Constraint]) -> _Step | None:
    for number, (need, cells) in constraints.items():
        if cells and need in (0, len(cells)):
            return _Step(number, cells, need > 0)
    for first, second in permutations(constraints, 2):
        (need, cells), (other_need, other_cells) = constraints[first], constraints[second]
        bombs = tuple(cell for cell in other_cells if cell not in cells)
        safe = tuple(cell for cell in cells if cell not in other_cells)
        if len(safe) < len(cells) and other_need - need == len(bombs) and (bombs or safe):
            return _Step(second, bombs, True, first) if bombs else _Step(first, safe, False, second)
    return None


def _propagate(
    constraints: dict[Index, Constraint], until: Index | None
) -> tuple[list[_Step], Index | None]:
    """Take steps until ``until`` is settled, a number cannot be met, or there is no step left.

    It changes ``constraints``. It returns the steps, and the number that cannot be met, if any.
    """
    steps: list[_Step] = []
    while not (steps and until in steps[-1].cells):
        for number, (need, cells) in constraints.items():
            if not 0 <= need <= len(cells):
                return steps, number
        if not (step := _next_step(constraints)):
            break
        steps.append(step)
        _assume(constraints, step.cells, step.bomb)
    return steps, None


def _assume(constraints: dict[Index, Constraint], settled: Sequence[Index], bomb: bool) -> None:
    for number, (need, cells) in constraints.items():
        rest = tuple(cell for cell in cells if cell not in settled)
        constraints[number] = need - bomb * (len(cells) - len(rest)), rest


def _told(narrator: Narrator, step: _Step, *, last: bool = False) -> str:
    name, count = narrator.name(step.number), len(step.cells)
    if step.helper is not None:
        shared = f"the cells that it shares with {narrator.name(step.helper)}"
        reason = (
            f"cannot get enough bombs from {shared}"
            if step.bomb
            else f"gets all that it still needs from {shared}"
        )
    else:
        reason = (
            f"has only {plural(count, 'cell')} left for its bombs"
            if step.bomb
            else "has all its bombs"
        )
    which = (
        "its other"
        if step.helper is not None or not step.bomb
        else "that"
        if count == 1
        else "those"
    )
    what = f"{which} {'cell is' if count == 1 else 'cells are'}"
    result = "safe" if not step.bomb else "a bomb" if count == 1 else "bombs"
    return f"{name} {reason}, so {narrator.verdict if last else f'{what} {result}'}"


def _straight_on(narrator: Narrator, constraints: dict[Index, Constraint]) -> list[str]:
    steps, _ = _propagate(constraints, until=narrator.proof.cell)
    if not steps or narrator.proof.cell not in steps[-1].cells:
        return []
    return [
        "now " * (number > 1) + _told(narrator, step, last=number == len(steps))
        for number, step in enumerate(steps, 1)
    ]


def _by_supposing(narrator: Narrator, constraints: dict[Index, Constraint]) -> list[str]:
    proof = narrator.proof
    _assume(constraints, [proof.cell], not proof.bomb)
    steps, broken = _propagate(constraints, until=None)
    if broken is None or not 0 < len(steps) <= _MOST_STEPS:
        return []
    return [
        f"suppose that {narrator.target} is {'safe' if proof.bomb else 'a bomb'}",
        *(f"then {_told(narrator, step)}" for step in steps),
        f"that leaves {narrator.name(broken)} with too "
        f"{'many' if constraints[broken][0] < 0 else 'few'} bombs",
        f"so {narrator.verdict}",
    ]


def _by_count(narrator: Narrator, constraints: dict[Index, Constraint]) -> list[str]:
    proof, verdict = narrator.proof, narrator.verdict
    count = f"{plural(proof.evidence.bombs_left, 'bomb is', 'bombs are')} left"
    if proof.pinned is not None:
        found = plural(proof.pinned, "hidden bomb") if proof.pinned else "some safe cells"
        count = f"the numbers alone pin down {found}, and beyond that {count}"
    if not constraints:
        room = f" for {plural(proof.evidence.unknown, 'hidden cell')}" if proof.bomb else ""
        return [f"{count}{room}, so {verdict}"]
    if not proof.bomb and _take_every_bomb(narrator, constraints):
        return [count, f"it takes all of that to satisfy {_names(narrator)}, so {verdict}"]
    return [count, f"in every way to satisfy {_names(narrator)} with that count, {verdict}"]


def _take_every_bomb(narrator: Narrator, constraints: dict[Index, Constraint]) -> bool:
    """Whether the numbers need at least all the bombs left, and do not touch the cell."""
    if any(narrator.proof.cell in cells for _, cells in constraints.values()):
        return False
    try:
        counts = LayoutCounter(tuple(constraints.values()), Budget(10_000)).counts()
    except TooComplexError:
        return False
    return (counts & -counts) == (1 << narrator.evidence.bombs_left)  # Its lowest bit.
