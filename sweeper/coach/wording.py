"""Putting a proof into words that a beginner can follow, a step to a sentence.

A narrator tells the proof as steps, each with the cells to light. The whole explanation is their
sentences run together. Each number is named with its place once, and so is the cell proved. The
other cells are only described, and lit.

>>> from sweeper.coach.advice import why
>>> from sweeper.engine.position import Position
>>> for sentence, lit in why(Position.from_rows(["1#1#"], bombs=1), (0, 3)).steps:
...     print(sentence, lit.numbers, lit.bombs, lit.target)
The 1 at (1,1) touches only 1 hidden cell, so that is a bomb. ((0, 0),) ((0, 1),) None
The 1 at (1,3) now has its bomb, so (1,4) is safe. Pattern: all-safe. ((0, 2),) ((0, 1),) (0, 3)
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.chain import Chain, Link, chain_of
from sweeper.coach.proofs.evidence import Proof
from sweeper.coach.proofs.search import needs_every_bomb
from sweeper.coach.spotlight import Spotlight, Step
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import FLAG, Cell, Grid, label
from sweeper.solver.deduce import number_name
from sweeper.text import listed, plural

PROTECTED = "The first dig is always safe."

# A list of more numbers is given only as its length.
_MOST_NAMED = 40
_MOST_NAMED_IN_A_STEP = 2


def explain(proof: Proof, *, named: bool = True) -> str:
    """The proof as one text. Unless ``named`` is false, it begins with the name of the pattern."""
    text = " ".join(step.sentence for step in _Narrator(proof, stepwise=False).tell())
    return f"{name_pattern(proof)} {text}" if named else text


def steps_of(proof: Proof, *, named: bool = True) -> list[Step]:
    """The proof a step at a time. It is empty if the proof is short enough to take in at once.

    Unless ``named`` is false, the last step ends with the name of the pattern.
    """
    steps = _Narrator(proof, stepwise=True).tell()
    is_plain_pair = PATTERNS[proof.pattern].depth == 2 and len(steps) == 2
    if len(steps) == 1 or is_plain_pair:
        return []
    if proof.evidence.cells[proof.cell] == FLAG and not proof.bomb:
        cell = proof.evidence.grid.cell(proof.cell)
        steps.append(Step(f"So the flag at {label(cell)} is wrong.", Spotlight(cell, False)))
    if named:
        sentence, lit = steps.pop()
        steps.append(Step(f"{sentence} {name_pattern(proof)}", lit))
    return steps


def name_pattern(proof: Proof) -> str:
    """A sentence that names the pattern, and says what it was reduced from."""
    if reduced := reduction(proof):
        return f"Pattern: {proof.pattern}, {reduced} by the bombs already found."
    return f"Pattern: {proof.pattern}."


def reduction(proof: Proof) -> str:
    """Such as "reduced from 2-3". It is empty if the numbers are read as they stand."""
    if PATTERNS[proof.pattern].depth != 2:
        return ""
    values = "-".join(str(proof.evidence.value(number)) for number in proof.numbers)
    needs = "-".join(str(proof.evidence.reduced(number)[0]) for number in proof.numbers)
    to = "" if needs == proof.pattern else f" to {needs}"
    return "" if values == needs else f"reduced from {values}{to}"


def spotlight(proof: Proof) -> Spotlight:
    """The cells of the whole proof."""
    evidence, grid = proof.evidence, proof.evidence.grid
    first_steps = map(evidence.constraint, proof.groundwork)
    found = {cell for need, near in first_steps if need for cell in near}
    if proof.finisher:
        found |= proof.pattern_bombs
    reach = Counter(cell for number in proof.numbers for cell in evidence.constraint(number)[1])
    shared = {cell for cell, count in reach.items() if count > 1} - found
    return Spotlight(
        grid.cell(proof.cell),
        proof.bomb,
        tuple(map(grid.cell, proof.all_numbers)),
        _in_order(grid, shared - {proof.cell}),
        _in_order(grid, found - {proof.cell}),
    )


def _in_order(grid: Grid, indexes: Iterable[Index]) -> tuple[Cell, ...]:
    return tuple(map(grid.cell, sorted(indexes)))


class _Narrator:
    """If ``stepwise``, each sentence will be shown by itself, so it lists only a few numbers."""

    def __init__(self, proof: Proof, *, stepwise: bool) -> None:
        self.proof = proof
        self.evidence = proof.evidence
        self.stepwise = stepwise
        self.target = label(self.evidence.grid.cell(proof.cell))
        self.conclusion = f"{self.target} is {'a bomb' if proof.bomb else 'safe'}"
        self.steps: list[Step] = []
        self.named: set[Index] = set()
        self.found: dict[Index, bool] = {}  # For each cell settled so far, whether it is a bomb.
        self.is_supposing = False

    def tell(self) -> list[Step]:
        proof = self.proof
        self.groundwork()
        if proof.pattern == "all-bombs":
            self.all_bombs(proof.numbers[0], self.conclusion)
        elif proof.pattern == "all-safe":
            self.all_safe(proof.numbers[0], self.conclusion)
        elif proof.pattern == "count":
            self.count()
        elif proof.pattern == "chain":
            self.chain(chain_of(proof))
        elif len(proof.numbers) == 2:
            self.pair()
        else:
            self.wall()
        if proof.finisher:
            self.all_safe(proof.finisher, self.conclusion)
        self.light_the_target()
        return self.steps

    def say(
        self,
        words: str,
        numbers: Sequence[Index] = (),
        *,
        about: Collection[Index] = (),
        finds: Mapping[Index, bool] = {},
    ) -> None:
        """Add a step. It also lights what earlier steps found beside its numbers."""
        grid = self.evidence.grid
        self.found |= finds
        near = {cell for number in numbers for cell in grid.around(number)}
        settled = (near & self.found.keys()).union(finds)
        bombs = _in_order(grid, (cell for cell in settled if self.found[cell]))
        safe = _in_order(grid, (cell for cell in settled if not self.found[cell]))
        lit = Spotlight(numbers=_in_order(grid, numbers), shared=_in_order(grid, about))
        if self.is_supposing:
            lit = lit._replace(supposed_bombs=bombs, supposed_safe=safe)
        else:
            lit = lit._replace(bombs=bombs, safe=safe)
        self.steps.append(Step(f"{words[0].upper()}{words[1:]}.", lit))

    def light_the_target(self) -> None:
        sentence, lit = self.steps.pop()
        target = self.evidence.grid.cell(self.proof.cell)
        shared, bombs, safe = (
            tuple(cell for cell in cells if cell != target)
            for cells in (lit.shared, lit.bombs, lit.safe)
        )
        lit = Spotlight(target, self.proof.bomb, lit.numbers, shared, bombs, safe=safe)
        self.steps.append(Step(sentence, lit))

    def name(self, number: Index) -> str:
        """With its place the first time. Then "the 2" or "the upper 2", if that is clear."""
        evidence, value = self.evidence, self.evidence.value(number)
        twins = [
            one for one in self.proof.all_numbers if one != number and evidence.value(one) == value
        ]
        if number not in self.named or len(twins) > 1 or not value:
            self.named.add(number)
            return number_name(evidence.grid, evidence.cells, number)
        if not twins:
            return f"the {value}"
        (row, col), (twin_row, twin_col) = map(evidence.grid.cell, (number, twins[0]))
        if row == twin_row:
            return f"the {'left' if col < twin_col else 'right'}-hand {value}"
        return f"the {'upper' if row < twin_row else 'lower'} {value}"

    def all_names(self) -> str:
        numbers = self.proof.numbers
        if self.stepwise and len(numbers) > _MOST_NAMED_IN_A_STEP:
            return f"these {len(numbers)} numbers"
        if len(numbers) > _MOST_NAMED:
            return f"{len(numbers)} numbers"
        return listed(map(self.name, numbers))

    def bombs_needed(self, number: Index) -> str:
        """Such as "2 bombs", or "1 more bomb" if the number has some already."""
        need = self.evidence.reduced(number)[0]
        return plural(need, "bomb" if need == self.evidence.value(number) else "more bomb")

    def groundwork(self) -> None:
        numbers = self.proof.groundwork
        if len(numbers) > 1 and not self.stepwise:
            names = listed(map(self.name, numbers))
            self.say(f"{names} each need all their hidden cells to be bombs", numbers)
            return
        for number in numbers:
            if need := self.evidence.constraint(number)[0]:
                result = {1: "that is a bomb", 2: "both are bombs"}.get(need, "all are bombs")
                self.all_bombs(number, result)
            else:
                self.all_safe(number, "its hidden cells are safe")

    def all_bombs(self, number: Index, result: str) -> None:
        need, near = self.evidence.constraint(number)
        value = self.evidence.value(number)
        if need == value == len(near):
            reason = f"touches only {plural(need, 'hidden cell')}"
        else:
            bombs = plural(need, "more bomb" if need < value else "bomb")
            reason = f"needs {bombs} and has only {plural(need, 'cell')} left"
        finds = {cell: True for cell in near if cell not in self.found}
        self.say(f"{self.name(number)} {reason}, so {result}", [number], finds=finds)

    def all_safe(self, number: Index, result: str) -> None:
        need, near = self.evidence.constraint(number)
        value = self.evidence.value(number)
        when = "now" if need else "already"
        reasons = {0: "touches no bomb", 1: f"{when} has its bomb", 2: f"{when} has both its bombs"}
        reason = reasons.get(value, f"{when} has all {value} of its bombs")
        finds = {} if result == self.conclusion else dict.fromkeys(near, False)
        self.say(f"{self.name(number)} {reason}, so {result}", [number], finds=finds)

    def pair(self) -> None:
        """The first number's own cells are safe, and the second one's are bombs."""
        proof, name, needed = self.proof, self.name, self.bombs_needed
        first, second = proof.numbers
        (need, cells), (_, other_cells) = map(self.evidence.reduced, proof.numbers)
        shared, own = set(cells) & set(other_cells), proof.pattern_bombs
        among = f"among the {len(shared)} cells that it shares with"
        if proof.bomb or proof.finisher:
            words = f"{name(first)} allows only {needed(first)} {among} {name(second)}"
            self.say(words, proof.numbers, about=shared)
            if len(own) == 1:
                result = self.conclusion if proof.bomb else "its other cell is a bomb"
            else:
                result = f"its {len(own)} other cells are bombs"
                if proof.bomb:
                    result += f", and {self.target} is one"
            words = f"{name(second)} needs {needed(second)}, so {result}"
            self.say(words, [second], about=shared, finds=dict.fromkeys(own, True))
            return
        words = f"{name(second)} needs {needed(second)}"
        if own:
            words += f", and has only {plural(len(own), 'cell')} to itself"
            self.say(words, [second], about=own)
            words = f"so {plural(need, 'bomb') if self.stepwise else need} must be"
        else:
            words += ","
        self.say(f"{words} somewhere {among} {name(first)}", proof.numbers, about=shared)
        self.say(
            f"that is all that {name(first)} needs, so {self.conclusion}", [first], about=shared
        )

    def wall(self) -> None:
        """A 1-2-1 or a 1-2-2-1."""
        proof, evidence = self.proof, self.evidence
        first, *middle, last = proof.numbers
        verb, them, which = ("needs", "it", "outer")
        if len(middle) == 2:
            verb, them, which = ("each need", "those", "inner")
        bombs = "2 more bombs" if max(map(evidence.value, middle)) > 2 else "2 bombs"
        facing = {cell for number in middle for cell in evidence.reduced(number)[1]}
        words = f"{listed(map(self.name, middle))} {verb} {bombs} among 3 cells"
        self.say(words, middle, about=facing)
        self.say(
            f"{self.name(first)} and {self.name(last)} each allow only one in the 2 cells that "
            f"they share with {them}",
            proof.numbers,
            about=facing & {*evidence.reduced(first)[1], *evidence.reduced(last)[1]},
        )
        words = f"so the bombs are opposite the two {which} numbers"
        if not proof.finisher:
            words += f", and {self.conclusion}"
        self.say(words, proof.numbers, finds=dict.fromkeys(proof.pattern_bombs, True))

    def chain(self, chain: Chain | None) -> None:
        proof = self.proof
        if not chain:
            words = f"in every way to satisfy {self.all_names()} together, {self.conclusion}"
            self.say(words, proof.numbers)
        elif not chain.broken:
            for at, link in enumerate(chain.links):
                self.link("now " if at else "", link)
        else:
            self.is_supposing = True
            words = f"suppose that {self.target} is {'safe' if proof.bomb else 'a bomb'}"
            self.say(words, finds={proof.cell: not proof.bomb})
            for link in chain.links:
                self.link("then ", link)
            fault = "too many bombs" if chain.has_too_many else "too few bombs"
            self.say(f"that leaves {self.name(chain.broken)} with {fault}", [chain.broken])
            self.say(f"so {self.conclusion}")

    def link(self, opening: str, link: Link) -> None:
        name, count = self.name(link.number), len(link.cells)
        subject = "its other cell is" if count == 1 else "its other cells are"
        if link.helper:
            reason = "cannot get enough bombs" if link.bomb else "gets all that it still needs"
            reason += f" from the cells that it shares with {self.name(link.helper)}"
        elif link.bomb:
            reason = f"has only {plural(count, 'cell')} left for its bombs"
            subject = "that cell is" if count == 1 else "those cells are"
        else:
            reason = "has all its bombs"
        if self.proof.cell in link.cells:
            result = self.conclusion
        elif link.bomb:
            result = f"{subject} {'a bomb' if count == 1 else 'bombs'}"
        else:
            result = f"{subject} safe"
        self.say(
            f"{opening}{name} {reason}, so {result}",
            [link.number, link.helper] if link.helper else [link.number],
            about=link.shared,
            finds=dict.fromkeys(link.cells, link.bomb),
        )

    def count(self) -> None:
        proof, evidence = self.proof, self.evidence
        left = f"{plural(evidence.bombs_left, 'bomb is', 'bombs are')} left"
        if proof.pinned:
            bombs = sum(proof.pinned.values())
            found = plural(bombs, "hidden bomb") if bombs else "some safe cells"
            left = f"the numbers alone pin down {found}, and beyond that {left}"
        if not proof.numbers:
            room = f" for {plural(evidence.unknown, 'hidden cell')}" if proof.bomb else ""
            self.say(f"{left}{room}, so {self.conclusion}", finds=proof.pinned)
            return
        self.say(left, finds=proof.pinned)
        if needs_every_bomb(proof):
            words = f"it takes all of that to satisfy {self.all_names()}, so {self.conclusion}"
        else:
            words = f"in every way to satisfy {self.all_names()} with that count, {self.conclusion}"
        near = {cell for number in proof.numbers for cell in evidence.constraint(number)[1]}
        self.say(words, proof.numbers, about=near)
