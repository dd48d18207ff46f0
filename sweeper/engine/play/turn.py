"""What one line did to a game, as data. `session.messages` puts it into words."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sweeper.engine.cells.board import Patch
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Layout, Relocation
from sweeper.engine.errors import IllegalMoveError
from sweeper.engine.moves import Move
from sweeper.engine.rules import EffectName

EventKind = Literal[
    "dug",  # ``amount`` cells opened.
    "detonated",
    "shielded",  # Immunity showed the bomb instead.
    "wrong-flag",  # It misled a chord.
    "swept",  # ``amount`` cells opened.
    "shown",  # A sweep found a bomb.
    "unjudged",  # Fair or cruel play could not judge this dig.
    "flag",
    "unflag",
    "question",
    "unquestion",
]


class Event(NamedTuple):
    kind: EventKind
    cell: Cell
    amount: int = 0


#: A bomb that went off, and how many of the turn's patches came before the move that dug it.
Blast = tuple[Cell, int]


class Draws(NamedTuple):
    """The random draws of one turn. They are logged, so a replay needs no random numbers."""

    moved: Relocation = ()  # The bombs that the first dig moved away.
    offer: EffectName | None = None
    target: Cell | None = None  # The cell that an effect picked.
    #: Under fair or cruel play: each dig for which the bombs moved, and the layout that they took.
    redraws: tuple[tuple[Cell, Layout], ...] = ()


class Turn:
    """The moves that were played, what came of them, and the refusal that stopped them, if any."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.events: list[Event] = []
        self.patches: list[Patch] = []
        self.blasts: list[Blast] = []
        self.draws = Draws()
        self.declined = False  # A move declined the offer that stood.
        self.effect: EffectName | None = None
        self.effect_acted = False
        self.refusal: IllegalMoveError | None = None
