"""A small position with a move to find, and the marking of an answer to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sweeper.coach import advice
from sweeper.coach.advice import Advice
from sweeper.coach.patterns import Pattern
from sweeper.coach.spotlight import Spotlight
from sweeper.coach.wording import explain
from sweeper.engine.cells.bitboard import positions
from sweeper.engine.cells.grid import DIGGABLE, FLAG, HIDDEN, KNOWN_BOMBS, OPEN, Cell, label
from sweeper.engine.moves import Action, IllegalMoveError, Move
from sweeper.engine.play.legality import check_on_board
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE, Topology
from sweeper.solver.analysis import Analysis, analyse
from sweeper.text import listed, percent

ORIENTATIONS = 8  # Four turns, each plain or mirrored.

_ROUNDING = 1e-9
_MOST_NAMED = 6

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
    pattern: Pattern | None  # None if no move can be proved, so that the safest dig is wanted.
    played: Cell | None = None  # If it was cut from a game: where the player dug instead.
    is_whole_board: bool = False  # Its cells have the numbers and places that they had in the game.
    pause: float = 0  # If it was cut at a long pause: its seconds.
    topology: Topology = SQUARE

    @classmethod
    def of(cls, position: Position) -> Puzzle:
        """With only the flags that the position proves."""
        analysis, cells = analyse(position), bytearray(position.cells)
        for index in positions(position.cells, FLAG):
            cells[index] = FLAG if analysis.chance(index) == 1 else HIDDEN
        position = Position(position.grid, position.bombs, bytes(cells))
        proof = advice.next_proof(analyse(position))
        pattern = proof.pattern if proof else None
        return cls(tuple(position.rows()), position.bombs, pattern, topology=position.grid.topology)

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
        turns = _hexagonal_turns(marks) if self.topology.kind.is_staggered else _turns(marks)
        shape = tuple(min(turns))
        return shape if self.topology == SQUARE else (str(self.topology), *shape)

    def solution(self) -> Solution:
        analysis = analyse(position := self.position)
        if not self.pattern:
            digs = safest_digs(analysis)
            moves = [Move("dig", cell) for cell in digs]
            return Solution(moves, digs[0], _on_safest(analysis, digs), analysis)
        kinds: list[tuple[Action, bool]] = [("dig", False), ("flag", True)]
        moves = [
            Move(action, position.grid.cell(index))
            for action, is_bomb in kinds
            for index in analysis.certain(is_bomb)
            if position.cells[index] in DIGGABLE
        ]
        proof = advice.next_proof(analysis)
        assert proof
        return Solution(moves, position.grid.cell(proof.cell), explain(proof), analysis)


class Solution(NamedTuple):
    answers: list[Move]  # Every proved dig and flag, or else the safest digs.
    cell: Cell  # That of the one which is explained.
    explanation: str
    analysis: Analysis


def _turns(marks: dict[Cell, str], ways: Iterable[int] = range(ORIENTATIONS)) -> list[list[str]]:
    rows, cols = (range(min(places), max(places) + 1) for places in zip(*marks, strict=True))
    drawn = ["".join([marks.get((row, col), " ") for col in cols]) for row in rows]
    return [turned(drawn, orientation) for orientation in ways]


def _hexagonal_turns(marks: dict[Cell, str]) -> list[list[str]]:
    """All twelve. A hexagon has three *cube coordinates*, of which any two place it. A turn or a
    mirror only puts them in another order, and may change all their signs."""
    cubes = {(row, col - row // 2, row // 2 - col - row): marks[row, col] for row, col in marks}
    flat = ({(at[axis], at[axis - 1]): cubes[at] for at in cubes} for axis in range(3))
    return [drawn for one in flat for drawn in _turns(one, (0, 3, 4, 7))]


def safest_digs(analysis: Analysis) -> list[Cell]:
    position = analysis.position
    chances = {cell: analysis.chance(position.grid.index(cell)) for cell in position.hidden()}
    lowest = min(chances.values())
    return [cell for cell, chance in chances.items() if chance <= lowest + _ROUNDING]


def _on_safest(analysis: Analysis, digs: list[Cell]) -> str:
    chance = percent(analysis.chance(analysis.grid.index(digs[0])))
    names = [label(cell) for cell in digs[:_MOST_NAMED]]
    names += [f"{len(digs) - _MOST_NAMED} more"] if len(digs) > _MOST_NAMED else []
    safest = "digs are" if len(digs) > 1 else "dig is"
    return (
        f"No move can be proved, so a guess is forced. The safest {safest} {listed(names)}, where "
        f"the chance of a bomb is {chance}."
    )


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


def mark_guess(position: Position, move: Move) -> Marking:
    """For a position that proves no move. Any of the safest digs is right."""
    check_answer(position, move)
    analysis = analyse(position)
    digs, chance = safest_digs(analysis), analysis.chance(position.grid.index(move.cell))
    if move.action == "dig" and move.cell in digs:
        return Marking(
            True, Advice(None, chance, _on_safest(analysis, digs), spotlight=Spotlight(move.cell))
        )
    fault = "Another dig is safer" if move.action == "dig" else "Nothing proves it"
    text = f"{fault}: the chance of a bomb at {label(move.cell)} is {percent(chance)}."
    return Marking(False, Advice(None, chance, text, spotlight=Spotlight(move.cell)))
