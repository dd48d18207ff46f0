"""What the coach says: the next move, and whether a given cell is safe."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.coach.proofs.evidence import Proof, evidence_of
from sweeper.coach.proofs.search import simplest_proof
from sweeper.coach.spotlight import Spotlight, Step
from sweeper.coach.wording import PROTECTED, explain, name_pattern, spotlight, steps_of
from sweeper.engine.cells.bitboard import Index, lanes_showing, select
from sweeper.engine.cells.grid import CLOSED, DIGGABLE, FLAG, KNOWN_BOMBS, OPEN, Cell, label
from sweeper.engine.moves import Action, Move
from sweeper.engine.position import Position
from sweeper.engine.view import View, position_of
from sweeper.solver.analysis import Analysis, AnalysisWithoutTotal, analyse
from sweeper.solver.deduce import Deductions, number_name
from sweeper.solver.guessing.choose import protected_dig, strongest
from sweeper.text import listed, percent

# Above this area, the rules for one or two numbers are tried before the full solver.
_SMALL = 10_000

_MOST_NAMED = 8

ESTIMATE_NOTE = "The position is too complex to count, so this is an estimate."


class Advice(NamedTuple):
    """The fields of the public ``Hint``, and the cells that the explanation speaks of."""

    move: Move | None
    bomb_chance: float | None
    explanation: str
    exact: bool = True
    proof: Proof | None = None
    spotlight: Spotlight = Spotlight()
    then: Step | None = None  # The guess that must follow a flag. The explanation ends with it.

    @property
    def pattern(self) -> Pattern | None:
        return self.proof.pattern if self.proof else None

    @property
    def steps(self) -> list[Step]:
        """Empty, unless it has a proof of several steps."""
        steps = steps_of(self.proof) if self.proof else []
        return [*steps, self.then] if steps and self.then else steps


def next_move(position: Position, analysis: Analysis | None = None) -> Advice:
    """In order of priority: take off a wrong flag, dig a safe cell, flag a bomb, or guess.

    A caller that has the position's ``analysis`` already may hand it in.
    """
    if not position.allowed.playing:
        return Advice(None, None, "The game is over.")
    if position.allowed.dig and (start := protected_dig(position)):
        return Advice(Move("dig", start), 0.0, PROTECTED, spotlight=Spotlight(start, False))
    if position.grid.area > _SMALL and (found := _proved(position, *_plainly_settled(position))):
        return found
    analysis = analysis or analyse(position)
    found = _proved(position, analysis.certain(bomb=False), analysis.certain(bomb=True))
    if found and not (found.spotlight.is_bomb and position.allowed.dig):
        return found
    guess = _guess(analysis) if position.allowed.dig else _without_digs(analysis)
    lit = Spotlight(guess.move.cell if guess.move else None)
    if not found:
        return guess._replace(spotlight=lit)
    if not guess.bomb_chance:
        return found
    then = f"Then, for want of a safe cell: {guess.move}, {_risk(analysis, guess.bomb_chance)}"
    return found._replace(explanation=f"{found.explanation} {then}", then=Step(then, lit))


def next_proof(analysis: Analysis) -> Proof | None:
    """Only the proof of the next move, which is quicker: no guess is weighed, and nothing said."""
    safe, bombs = analysis.certain(bomb=False), analysis.certain(bomb=True)
    found = _most_pressing(analysis.position, safe, bombs)
    return found[1] if found else None


def why(position: Position, cell: Cell) -> Advice:
    """Whether ``cell`` is safe, a bomb or undecided, and the reason. The move is None."""
    grid, cells = position.grid, position.cells
    index = grid.index(cell)
    if cells[index] in OPEN:
        return Advice(None, 0.0, f"{label(cell)} is safe: it is already open.")
    if cells[index] in KNOWN_BOMBS:
        return Advice(None, 1.0, f"{label(cell)} is a bomb: it is in plain sight.")
    if position.first_dig != "any" and cells[index] != CLOSED:
        return Advice(None, 0.0, f"{label(cell)} is safe to dig now: the first dig always is.")
    analysis = analyse(position)
    chance = analysis.chance(index)
    # To show why a flag is right, no flag is built on: one of them may rest on this one.
    doubted = cells[index] == FLAG and chance == 1
    evidence = evidence_of(position, [] if doubted else analysis.certain(bomb=True))
    if chance in (0, 1):
        proof = simplest_proof(evidence, [index], bool(chance))
        return Advice(None, chance, explain(proof), True, proof, spotlight(proof))
    numbers = evidence.touching(index)
    reason = "It touches no number"
    if numbers and analysis.exact:
        names = listed(number_name(grid, cells, number) for number in numbers)
        reason = f"It touches {names}, but the numbers allow it either way"
    elif numbers:
        reason = "No proof was found either way"
    text = f"{label(cell)} is undecided. {reason}, {_risk(analysis, chance)}"
    lit = Spotlight(cell, numbers=tuple(map(grid.cell, numbers)))
    return Advice(None, chance, text, analysis.exact, spotlight=lit)


def _plainly_settled(position: Position) -> tuple[list[Index], list[Index]]:
    """Safe cells that one number proves, or failing that, two; and the flags proved on the way.

    A wrong flag is the first thing to tell, so two numbers are also tried on any unproved flag.
    """
    known = Deductions(position.grid, position.cells)
    flags = lanes_showing(position.cells, b"F")
    safe = known.step()
    if not safe or known.unknown & flags:
        more = known.step_pairs() | known.step()
        safe |= (more & flags) if safe else more
    known.check()
    return position.grid.indexes(safe), position.grid.indexes(known.bombs & flags)


def _proved(
    position: Position, safe: list[Index], bombs: list[Index], *, with_total: bool = True
) -> Advice | None:
    if not (found := _most_pressing(position, safe, bombs, with_total=with_total)):
        return None
    action, proof = found
    cell, text = position.grid.cell(proof.cell), explain(proof)
    if action == "unflag":
        text = f"The flag at {label(cell)} is wrong. {text}"
    return Advice(Move(action, cell), float(proof.bomb), text, True, proof, spotlight(proof))


def _most_pressing(
    position: Position, safe: list[Index], bombs: list[Index], *, with_total: bool = True
) -> tuple[Action, Proof] | None:
    """The most pressing move on these proved cells, at the one that has the simplest proof."""
    priorities: list[tuple[Action, list[Index], bytes]] = [
        ("unflag", safe, b"F"),
        ("dig", safe if position.allowed.dig else [], DIGGABLE),
        ("flag", bombs, DIGGABLE),
    ]
    for action, certain, faces in priorities:
        if targets := [index for index in certain if position.cells[index] in faces]:
            evidence = evidence_of(position, bombs)
            is_bomb = action == "flag"
            return action, simplest_proof(evidence, targets, is_bomb, with_total=with_total)
    return None


def _risk(analysis: Analysis, chance: float) -> str:
    text = f"and its chance of a bomb is {percent(chance)}."
    return text if analysis.exact else f"{text} {ESTIMATE_NOTE}"


def _guess(analysis: Analysis) -> Advice:
    position = analysis.position
    index = strongest(analysis)
    if index is None:
        return Advice(None, None, "No cell is left that could be safe.")
    cell, chance = analysis.grid.cell(index), analysis.chance(index)
    text = "No cell is certainly safe." if analysis.exact else "No safe cell was found."
    action: Action = "sweep" if position.allowed.sweep else "dig"
    if action == "sweep":
        text += f" Your bombsweep can open {label(cell)} without risk, {_risk(analysis, chance)}"
    else:
        text += f" The best guess is {label(cell)}, {_risk(analysis, chance)}"
        if position.face(cell) == "F":
            action = "unflag"
            text += " Its flag has to come off first."
    return Advice(Move(action, cell), chance, text, analysis.exact)


def _without_digs(analysis: Analysis) -> Advice:
    """Only a sweep or flags can still win. Either is best spent on the likeliest bomb."""
    position, grid = analysis.position, analysis.grid
    rows = analysis.rows()
    cell = max(position.hidden(), key=lambda at: rows[at[0]][at[1]], default=None)
    unmarked = position.bombs - select(position.cells, b"F" + KNOWN_BOMBS).count(1)
    if cell is None or not (position.allowed.sweep or (unmarked > 0 and rows[cell[0]][cell[1]])):
        return Advice(None, None, "No digs are left, and no flag can be proved right or wrong.")
    chance = analysis.chance(grid.index(cell))
    text = f"No digs are left. The likeliest bomb is {label(cell)}, {_risk(analysis, chance)}"
    return Advice(
        Move("sweep" if position.allowed.sweep else "flag", cell), chance, text, analysis.exact
    )


def nudge(position: Position, *, name_it: bool) -> Advice:
    """Where to look for the next move, and with ``name_it`` its pattern, but never the move."""
    found = next_move(position)
    if found.proof:
        return nudge_towards(found.proof, name_it=name_it)
    if found.move and found.bomb_chance:
        return Advice(None, None, "No move can be proved here, so it is time to guess.")
    return Advice(None, None, found.explanation)


def nudge_towards(proof: Proof, *, name_it: bool) -> Advice:
    grid, numbers = proof.evidence.grid, proof.all_numbers
    places = [number_name(grid, proof.evidence.cells, number) for number in numbers]
    if len(places) > _MOST_NAMED:
        places = [f"the {len(places)} numbers that are left"]
    if proof.pattern == "count":
        places.append("the count of bombs")
    text = f"Look at {listed(places)}."
    if name_it:
        text += f" {name_pattern(proof)} {PATTERNS[proof.pattern].idea}"
    return Advice(None, None, text, spotlight=Spotlight(numbers=tuple(map(grid.cell, numbers))))


def next_move_without_total(analysis: AnalysisWithoutTotal) -> Advice:
    """In the order of :func:`next_move`, but it never guesses."""
    position = analysis.position
    safe, bombs = analysis.certain(bomb=False), analysis.certain(bomb=True)
    if found := _proved(position, safe, bombs, with_total=False):
        return found
    if not any(face in position.cells for face in DIGGABLE):
        return Advice(None, None, "No cell is left to dig.", False)
    text = "No move was proved from the numbers alone, and it takes the total to choose a guess."
    return Advice(None, None, text, False)


@dataclass(frozen=True)
class Hint:
    """What :func:`hint` returns.

    ``move`` is None where there is none. ``bomb_chance`` is that of the move's cell: 0 for a safe
    dig or a wrong flag, 1 for a bomb to flag. If ``exact`` is false, it is only an estimate.
    ``pattern`` names what proves the move. A guess has None, and so has a protected first dig.
    """

    move: Move | None
    bomb_chance: float | None
    explanation: str
    exact: bool = True
    pattern: str | None = None


def hint(view: View) -> Hint:
    """The next move, with the simplest reason found. Both may improve between releases.

    >>> found = hint(View.from_rows(["###", "121"], bombs=2))
    >>> str(found.move), found.bomb_chance, found.pattern
    ('D 1 2', 0.0, '1-2-1')
    """
    advice = next_move(position_of(view))
    return Hint(advice.move, advice.bomb_chance, advice.explanation, advice.exact, advice.pattern)
