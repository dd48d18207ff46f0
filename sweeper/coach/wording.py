"""Putting a proof into words that a beginner can follow, a step to a sentence.

Each number is named with its place once, and so is the cell proved. The other cells are described,
and are in the proof's spotlight.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.evidence import Proof
from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import Cell, label
from sweeper.solver.counting.components import Constraint
from sweeper.solver.counting.counter import LayoutCounter
from sweeper.solver.counting.deduce import number_name
from sweeper.solver.errors import Budget, TooComplexError
from sweeper.text import listed, plural


def explain(proof: Proof, *, named: bool = True) -> str:
    """Unless ``named`` is false, it begins with the name of the pattern."""
    narrator, depth = Narrator(proof), PATTERNS[proof.pattern].depth
    steps = _groundwork(narrator)
    if depth == 3:
        steps += tell_deep(narrator)
    elif proof.pattern == "all-bombs":
        steps.append(_all_bombs(narrator, proof.numbers[0], narrator.verdict))
    elif proof.pattern == "all-safe":
        steps.append(_all_safe(narrator, proof.numbers[0]))
    else:
        steps += _pair(narrator) if len(proof.numbers) == 2 else _wall(narrator)
        if proof.finisher is not None:
            steps.append(_all_safe(narrator, proof.finisher))
    return " ".join([*[name_pattern(proof)] * named, *map(sentence, steps)])


def name_pattern(proof: Proof) -> str:
    """A sentence that names the pattern, and says what it was reduced from."""
    evidence, text = proof.evidence, f"Pattern: {proof.pattern}"
    if PATTERNS[proof.pattern].depth == 2:
        values = "-".join(str(evidence.value(number)) for number in proof.numbers)
        needs = "-".join(str(evidence.reduced(number)[0]) for number in proof.numbers)
        if values != needs:
            to = "" if needs == proof.pattern else f" to {needs}"
            text += f", reduced from {values}{to} by the bombs already found"
    return f"{text}."


def spotlight(proof: Proof) -> Spotlight:
    evidence = proof.evidence

    def cells(indexes: Iterable[Index]) -> tuple[Cell, ...]:
        return tuple(map(evidence.grid.cell, sorted(set(indexes) - {proof.cell})))

    first_steps = map(evidence.constraint, proof.groundwork)
    found = [cell for need, near in first_steps if need for cell in near]
    reach = Counter(cell for number in proof.numbers for cell in evidence.constraint(number)[1])
    if proof.finisher is not None:
        found += _pattern_bombs(proof)
    shared = [cell for cell, count in reach.items() if count > 1 and cell not in found]
    return Spotlight(
        evidence.grid.cell(proof.cell),
        proof.bomb,
        tuple(map(evidence.grid.cell, proof.all_numbers)),
        cells(shared),
        cells(found),
    )


def _pattern_bombs(proof: Proof) -> list[Index]:
    """The bombs that a pattern of two to four numbers finds."""
    reach = [set(proof.evidence.reduced(number)[1]) for number in proof.numbers]
    if len(reach) == 2:
        return list(reach[1] - reach[0])
    return list(reach[1] - (reach[0] & reach[2]) if len(reach) == 3 else reach[1] & reach[2])


def _groundwork(narrator: Narrator) -> list[str]:
    match narrator.proof.groundwork:
        case []:
            return []
        case [number] if narrator.evidence.constraint(number)[0]:
            return [_all_bombs(narrator, number)]
        case [number]:
            return [_all_safe(narrator, number, "its hidden cells are safe")]
        case numbers:
            return [
                f"{listed(map(narrator.name, numbers))} each need all their hidden cells to be "
                "bombs"
            ]


def _all_bombs(narrator: Narrator, number: Index, verdict: str = "") -> str:
    evidence = narrator.evidence
    need, name = evidence.constraint(number)[0], narrator.name(number)
    verdict = verdict or {1: "that is a bomb", 2: "both are bombs"}.get(need, "all are bombs")
    if need == evidence.value(number) == len(evidence.constraint(number)[1]):
        return f"{name} touches only {plural(need, 'hidden cell')}, so {verdict}"
    return (
        f"{name} needs {plural(need, 'more bomb' if need < evidence.value(number) else 'bomb')} "
        f"and has only {plural(need, 'cell')} left, so {verdict}"
    )


def _all_safe(narrator: Narrator, number: Index, verdict: str = "") -> str:
    value = narrator.evidence.value(number)
    when = "now" if narrator.evidence.constraint(number)[0] else "already"
    what = {0: "touches no bomb", 1: f"{when} has its bomb", 2: f"{when} has both its bombs"}
    reason = what.get(value, f"{when} has all {value} of its bombs")
    return f"{narrator.name(number)} {reason}, so {verdict or narrator.verdict}"


def _pair(narrator: Narrator) -> list[str]:
    """The first number's own cells are safe, and the second one's are bombs."""
    proof, name, bombs = narrator.proof, narrator.name, narrator.bombs
    first, second = proof.numbers
    (need, cells), (other_need, other_cells) = map(proof.evidence.reduced, proof.numbers)
    shared = f"the {len(set(cells) & set(other_cells))} cells"
    own = other_need - need
    if proof.bomb or proof.finisher is not None:
        rest = "its other cell is a bomb" if own == 1 else f"its {own} other cells are bombs"
        return [
            f"{name(first)} allows only {bombs(first)} among {shared} that it shares with "
            f"{name(second)}",
            f"{name(second)} needs {bombs(second)}, so "
            + (
                rest
                if not proof.bomb
                else narrator.verdict
                if own == 1
                else f"{rest}, and {narrator.target} is one"
            ),
        ]
    if own:
        steps = [
            f"{name(second)} needs {bombs(second)}, and has only {plural(own, 'cell')} to itself",
            f"so {need} must be somewhere among {shared} that it shares with {name(first)}",
        ]
    else:
        steps = [
            f"{name(second)} needs {bombs(second)}, somewhere among {shared} that it shares with "
            f"{name(first)}"
        ]
    return [*steps, f"that is all that {name(first)} needs, so {narrator.verdict}"]


def _wall(narrator: Narrator) -> list[str]:
    proof = narrator.proof
    first, *middle, last = proof.numbers
    single = len(middle) == 1
    more = " more" * any(proof.evidence.value(number) > 2 for number in middle)
    steps = [
        f"{listed(map(narrator.name, middle))} {'needs' if single else 'each need'} 2{more} bombs "
        "among 3 cells",
        f"{narrator.name(first)} and {narrator.name(last)} each allow only one in the 2 cells that "
        f"they share with {'it' if single else 'those'}",
    ]
    where = f"so the bombs are opposite the two {'outer' if single else 'inner'} numbers"
    return [*steps, where if proof.finisher is not None else f"{where}, and {narrator.verdict}"]


def sentence(step: str) -> str:
    return f"{step[0].upper()}{step[1:]}."


class Narrator:
    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.evidence = proof.evidence
        self.target = label(self.evidence.grid.cell(proof.cell))
        self.verdict = f"{self.target} is {'a bomb' if proof.bomb else 'safe'}"
        self._named: set[Index] = set()

    def name(self, number: Index) -> str:
        """With its place the first time. After that, "the 2" or "the left 2" if that is clear."""
        evidence, value = self.evidence, self.evidence.value(number)
        twins = [
            one for one in self.proof.all_numbers if one != number and evidence.value(one) == value
        ]
        if number not in self._named or len(twins) > 1 or not value:
            self._named.add(number)
            return number_name(evidence.grid, evidence.cells, number)
        if not twins:
            return f"the {value}"
        (row, col), (twin_row, twin_col) = map(evidence.grid.cell, (number, twins[0]))
        if row == twin_row:
            return f"the {'left' if col < twin_col else 'right'}-hand {value}"
        return f"the {'upper' if row < twin_row else 'lower'} {value}"

    def bombs(self, number: Index) -> str:
        """What the number needs: "2 bombs", or "1 more bomb" if it has some already."""
        need = self.evidence.reduced(number)[0]
        return plural(need, "bomb" if need == self.evidence.value(number) else "more bomb")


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
