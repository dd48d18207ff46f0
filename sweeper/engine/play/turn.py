"""A game as data: how it stands apart from its cells, and what one line did to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sweeper.engine.cells.bitboard import Index, Patch
from sweeper.engine.cells.grid import Cell
from sweeper.engine.cells.layout import Layout, Relocation
from sweeper.engine.moves import IllegalMoveError, Move
from sweeper.engine.rules import EffectName

if TYPE_CHECKING:
    from sweeper.engine.packed_moves import PackedMoves

State = Literal["playing", "won", "lost", "ended"]
Reason = Literal["cleared", "flagged", "bomb", "time", "digs"]

Snapshot = tuple[Any, ...]


class Standing:
    """Lives, limits and result. Undo takes it all back."""

    def __init__(self, lives: int, deadline: int | None) -> None:
        self.lives = lives
        self.deadline = deadline  # In milliseconds on the game's clock.
        self.state: State = "playing"
        self.reason: Reason | None = None
        self.safe_digs = self.sweeps = 0
        self.digs_left: int | None = None
        self.immunity = False
        self.offer: EffectName | None = None
        #: It seeds the offer, so undoing and digging again gives the same one.
        self.last_dug: Index = 0
        self.trials = 0  # How many effects were asked for by name.

    def snapshot(self) -> Snapshot:
        """Its values, in little memory."""
        return tuple(vars(self).values())

    @classmethod
    def restored(cls, snapshot: Snapshot) -> Standing:
        standing = cls(0, None)
        vars(standing).update(zip(list(vars(standing)), snapshot, strict=True))
        return standing


MOST_NAMED = 8  # Past this many events of a kind, a message counts them, and names none.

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
    times: int = 1  # In a very long turn, one event may stand for many of its kind.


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

    def __init__(self, logged: Draws | None = None) -> None:
        self.logged = logged  # If the turn is being replayed: the draws that it must repeat.
        self.moves: list[Move] | PackedMoves = []
        self.events: list[Event] = []
        self.patches: list[Patch] = []
        self.blasts: list[Blast] = []
        self.draws = Draws()
        self.declined = False  # A move declined the offer that stood.
        self.flags_failed = False  # For the first time in the game, a full set did not win.
        self.effect: EffectName | None = None
        self.effect_acted = False
        self.refusal: IllegalMoveError | None = None

    def condense(self) -> None:
        """Save memory in a long turn. Of each kind of event, all but the last few become one."""
        from sweeper.engine.packed_moves import PackedMoves  # Few games need it.

        if isinstance(self.moves, list):
            self.moves = PackedMoves(self.moves)
        by_kind: dict[EventKind, list[Event]] = {}
        for event in self.events[:-MOST_NAMED]:
            by_kind.setdefault(event.kind, []).append(event)
        earlier: list[Event] = []
        for kind, some in by_kind.items():
            times = sum(event.times for event in some)
            if times > MOST_NAMED:
                some = [Event(kind, some[-1].cell, sum(event.amount for event in some), times)]
            earlier += some
        self.events[:-MOST_NAMED] = earlier
