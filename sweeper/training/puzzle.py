"""A small position with a move to find, and the marking of an answer to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sweeper.coach import advice
from sweeper.coach.advice import Advice
from sweeper.coach.patterns import Pattern
from sweeper.engine.cells.grid import DIGGABLE, KNOWN_BOMBS, OPEN, Cell, label
from sweeper.engine.moves import IllegalMoveError, Move
from sweeper.engine.play.legality import check_on_board
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE, Topology
from sweeper.solver.analysis import analyse
from sweeper.text import percent

ORIENTATIONS = 8  # Four turns, each plain or mirrored.

Shape = tuple[str, ...]


def turned(rows: Sequence[str], orientation: int) -> list[str]:
    """
    >>> turned(["ab", "cd"], 1), turned(["ab", "cd"], 4)
    (['ba', 'dc'], ['ac', 'bd'])
    """
    lines = (
        ["".join(column) for column in zip(*rows, strict=True)] if orientation & 4 else list(rows)
    )
    lines = [line[::-1] for line in lines] if orientation & 1 else lines
    return lines[::-1] if orientation & 2 else lines


class Puzzle(NamedTuple):
    rows: tuple[str, ...]
    bombs: int
    pattern: Pattern
    played: Cell | None = None  # If it was cut from a game: where the player dug instead.
    is_whole_board: bool = False  # Its cells have the numbers and places that they had in the game.
    pause: float = 0  # If it was cut at a long pause: its seconds.
    topology: Topology = SQUARE

    @property
    def position(self) -> Position:
        return Position.from_rows(self.rows, self.bombs, self.topology)

    def turned(self, orientation: int) -> Puzzle:
        width, played = len(self.rows[0]), None
        if self.played:
            marks = ["." * width] * len(self.rows)
            marks[self.played[0]] = "@".rjust(self.played[1] + 1).ljust(width)
            played = next(
                (row, line.index("@"))
                for row, line in enumerate(turned(marks, orientation))
                if "@" in line
            )
        rows = tuple(turned(self.rows, orientation))
        return Puzzle(rows, self.bombs, self.pattern, played, topology=self.topology)

    def orientations(self) -> Sequence[int]:
        """Those in which each cell keeps its neighbours."""
        if not self.topology.kind.is_staggered:
            return range(ORIENTATIONS)
        # Upside down, an even count of rows swaps the indented ones, and a mirror swaps them back.
        return 0, (2 if len(self.rows) % 2 else 3)

    def shape(self) -> Shape:
        """What there is to think about: the frontier, and the needs of the numbers that touch it.

        Puzzles of one shape are the same to a player, whichever way they are turned, and whatever
        lies in the finished or the untouched parts of their boards.

        >>> Puzzle(("1F2#", "112#", "..1#"), 2, "1-1").shape()
        ('###', '111')
        """
        position = self.position
        grid, cells = position.grid, position.cells
        marks: dict[Cell, str] = {}
        for index in range(grid.size):
            if cells[index] not in OPEN:
                continue
            around = grid.around(index)
            if hidden := [at for at in around if cells[at] in DIGGABLE]:
                bombs = sum(cells[at] in b"F" + KNOWN_BOMBS for at in around)
                marks[grid.cell(index)] = str(max(0, OPEN.index(cells[index]) - bombs))
                marks.update((grid.cell(at), "#") for at in hidden)
        if not marks:
            return ()
        rows, cols = (range(min(places), max(places) + 1) for places in zip(*marks, strict=True))
        drawn = ["".join(marks.get((row, col), " ") for col in cols) for row in rows]
        shape = min(tuple(turned(drawn, orientation)) for orientation in range(ORIENTATIONS))
        return shape if self.topology == SQUARE else (str(self.topology), *shape)


class Marking(NamedTuple):
    correct: bool
    #: Why. For a move that is right, or provably wrong, it has the proof.
    reason: Advice


def check_answer(position: Position, move: Move) -> None:
    """Raise unless the move could be made at all. Such a slip is not marked."""
    check_on_board(position.grid, move.cell)
    if position.cells[position.grid.index(move.cell)] not in DIGGABLE:
        state = "has a flag already" if position.face(move.cell) == "F" else "is not hidden"
        raise IllegalMoveError(
            f"{label(move.cell)} {state}. Choose a hidden cell: its row first, then its column."
        )


def mark(position: Position, move: Move) -> Marking:
    """Any provable dig or flag is right. An unproved one is wrong, even if it would be lucky."""
    check_answer(position, move)
    found = advice.why(position, move.cell)
    if found.proof:
        return Marking(found.proof.bomb == (move.action == "flag"), found)
    chance = analyse(position).chance(position.grid.index(move.cell))
    text = (
        f"Nothing proves what {label(move.cell)} is. It could go either way: its chance of a bomb "
        f"is {percent(chance)}."
    )
    return Marking(
        False, found._replace(explanation=text, spotlight=found.spotlight._replace(numbers=()))
    )
