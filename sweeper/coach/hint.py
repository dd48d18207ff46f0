"""``hint``: the coach as Python programs use it."""

from __future__ import annotations

from dataclasses import dataclass

from sweeper.coach.advice import next_move
from sweeper.engine.moves import Move
from sweeper.engine.view import View, position_of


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
