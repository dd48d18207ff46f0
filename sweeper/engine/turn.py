"""What one line did to a game, as data. The words are made further up."""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

from sweeper.engine.board import Patch
from sweeper.engine.errors import IllegalMoveError
from sweeper.engine.grid import Cell
from sweeper.engine.layout import Relocation
from sweeper.engine.moves import Move

Effect = Literal["reveal", "life", "add-time", "sweep", "immunity", "limit", "close", "cut-time"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)

EventKind = Literal[
    "dug",  # ``amount`` cells opened.
    "detonated",
    "shielded",  # Immunity showed the bomb instead.
    "wrong-flag",  # It misled a chord.
    "swept",  # ``amount`` cells opened.
    "shown",  # A sweep found a bomb.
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


class Luck(NamedTuple):
    """All that chance decided in a turn. With it, the turn plays the same without the dice."""

    moved: Relocation = ()
    offer: Effect | None = None
    target: Cell | None = None  # The cell that an effect picked.


class Turn:
    """The moves that were played, what came of them, and the refusal that stopped them, if any."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.events: list[Event] = []
        self.patches: list[Patch] = []
        self.blasts: list[Blast] = []
        self.luck = Luck()
        self.declined = False  # A move declined the offer that stood.
        self.effect: Effect | None = None
        self.effect_acted = False
        self.refusal: IllegalMoveError | None = None
