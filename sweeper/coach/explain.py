"""Putting a proof into words that a beginner can follow, a step to a sentence.

Each number is named with its place once, and so is the cell proved. The other cells are described,
and are in the proof's spotlight.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from sweeper.coach.deep_story import tell_deep
from sweeper.coach.narrator import Narrator, sentence
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proof import Proof
from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import Cell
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
