"""Hints, and the answer to "why?"."""

from __future__ import annotations

from dataclasses import dataclass, field

from sweeper.engine.grid import (
    CLOSED,
    DIGGABLE,
    FLAG,
    KNOWN_BOMBS,
    OPEN,
    Cell,
    label,
    lanes,
    select,
)
from sweeper.engine.moves import Action, Move
from sweeper.engine.view import View
from sweeper.solver.analysis import Analysis
from sweeper.solver.deduce import Deductions, number_name
from sweeper.solver.estimate import analyse
from sweeper.solver.explain import explain
from sweeper.solver.guess import protected_dig, strongest
from sweeper.solver.proof import Evidence, simplest_proof
from sweeper.text import listed, percent

# On a larger board, a safe cell that one or two numbers prove spares counting the whole frontier.
_SMALL = 10_000

ESTIMATE_NOTE = "The position is too complex to count, so this is an estimate."


@dataclass(frozen=True)
class Hint:
    """What :func:`hint` returns.

    ``move`` is None where there is none. ``bomb_chance`` is that of the move's cell: 0 for a safe
    dig or a wrong flag, 1 for a bomb to flag. If ``exact`` is false, it is only an estimate.
    """

    move: Move | None
    bomb_chance: float | None
    explanation: str
    exact: bool = True
    _cited: tuple[Cell, ...] = field(default=(), repr=False)


def hint(view: View) -> Hint:
    """The next move, with the simplest reason found. Both may improve between releases.

    >>> found = hint(View.from_rows(["###", "121"], bombs=2))
    >>> str(found.move), found.bomb_chance
    ('D 1 2', 0.0)
    """
    if not view._playing:
        return Hint(None, None, "The game is over.")
    grid, cells = view._grid, view._cells
    if view._can_dig and (start := protected_dig(view)):
        return Hint(Move("dig", start), 0.0, "The first dig is always safe.")
    if grid.area > _SMALL and (found := _on_safe_cells(view, _plainly_safe(view))):
        return found
    analysis = analyse(view)
    if found := _on_safe_cells(view, analysis.certain(bomb=False)):
        return found
    guess = _guess(analysis) if view._can_dig else _without_digs(analysis)
    if bombs := [index for index in analysis.certain(bomb=True) if cells[index] in DIGGABLE]:
        after = ""
        if guess.move and guess.bomb_chance and view._can_dig:
            after = (
                f" Then, for want of a safe cell: {guess.move}, "
                f"{_risk(analysis, guess.bomb_chance)}"
            )
        return _proved(view, "flag", bombs, after)
    return guess


def why(view: View, cell: Cell) -> Hint:
    """Whether ``cell`` is safe, a bomb or undecided, and the reason. The move is None."""
    grid, cells = view._grid, view._cells
    index = grid.index(cell)
    if cells[index] in OPEN:
        return Hint(None, 0.0, f"{label(cell)} is safe: it is already open.")
    if cells[index] in KNOWN_BOMBS:
        return Hint(None, 1.0, f"{label(cell)} is a bomb: it is in plain sight.")
    if view.first_dig != "any" and cells[index] != CLOSED:
        return Hint(None, 0.0, f"{label(cell)} is safe to dig now: the first dig always is.")
    analysis = analyse(view)
    chance = analysis.chance(index)
    evidence = Evidence(grid, cells, view.bombs)
    if chance in (0, 1):
        proof = simplest_proof(evidence, [index], bool(chance))
        return Hint(None, chance, explain(proof), _cited=tuple(map(grid.cell, proof.numbers)))
    numbers = evidence.touching(index)
    reason = "It touches no number"
    if numbers and analysis.exact:
        names = listed(number_name(grid, cells, number) for number in numbers)
        reason = f"It touches {names}, but the numbers allow it either way"
    elif numbers:
        reason = "No proof was found either way"
    text = f"{label(cell)} is undecided. {reason}, {_risk(analysis, chance)}"
    return Hint(None, chance, text, analysis.exact, tuple(map(grid.cell, numbers)))


def _plainly_safe(view: View) -> list[int]:
    """The cells that single numbers prove, or else pairs. Pairs are tried on any flag in doubt."""
    known = Deductions(view._grid, view._cells)
    flags = lanes(view._cells, b"F")
    safe = known.step()
    if not safe or known.unknown & flags:
        more = known.step_pairs() | known.step()
        safe |= more & flags if safe else more
    known.check()
    return view._grid.indexes(safe)


def _on_safe_cells(view: View, safe: list[int]) -> Hint | None:
    if wrong := [index for index in safe if view._cells[index] == FLAG]:
        return _proved(view, "unflag", wrong)
    digs = [index for index in safe if view._cells[index] in DIGGABLE]
    return _proved(view, "dig", digs) if digs and view._can_dig else None


def _proved(view: View, action: Action, targets: list[int], after: str = "") -> Hint:
    grid, bomb = view._grid, action == "flag"
    proof = simplest_proof(Evidence(grid, view._cells, view.bombs), targets, bomb)
    cell = grid.cell(proof.cell)
    before = f"The flag at {label(cell)} is wrong. " if action == "unflag" else ""
    cited = tuple(map(grid.cell, proof.numbers))
    return Hint(Move(action, cell), float(bomb), before + explain(proof) + after, _cited=cited)


def _risk(analysis: Analysis, chance: float) -> str:
    text = f"and its chance of a bomb is {percent(chance)}."
    return text if analysis.exact else f"{text} {ESTIMATE_NOTE}"


def _guess(analysis: Analysis) -> Hint:
    view = analysis.view
    index = strongest(analysis)
    if index is None:
        return Hint(None, None, "No cell is left that could be safe.")
    cell, chance = analysis.grid.cell(index), analysis.chance(index)
    text = "No cell is certainly safe." if analysis.exact else "No safe cell was found."
    if view._can_sweep:
        text = (
            f"{text} Your bombsweep can open {label(cell)} without risk, {_risk(analysis, chance)}"
        )
        return Hint(Move("sweep", cell), chance, text, analysis.exact)
    text += f" The best guess is {label(cell)}, {_risk(analysis, chance)}"
    if view[cell] == "F":
        text += " Its flag has to come off first."
    return Hint(Move("unflag" if view[cell] == "F" else "dig", cell), chance, text, analysis.exact)


def _without_digs(analysis: Analysis) -> Hint:
    """Only a sweep or flags can still win. Either is best spent on the likeliest bomb."""
    view, grid = analysis.view, analysis.grid
    rows = analysis.rows()
    cell = max(view.hidden(), key=lambda at: rows[at[0]][at[1]], default=None)
    unmarked = view.bombs - select(view._cells, b"F" + KNOWN_BOMBS).count(1)
    if cell is None or not (view._can_sweep or (unmarked > 0 and rows[cell[0]][cell[1]])):
        return Hint(None, None, "No digs are left, and no flag can be proved right or wrong.")
    chance = analysis.chance(grid.index(cell))
    text = f"No digs are left. The likeliest bomb is {label(cell)}, {_risk(analysis, chance)}"
    return Hint(Move("sweep" if view._can_sweep else "flag", cell), chance, text, analysis.exact)
