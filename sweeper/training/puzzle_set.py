"""A set of puzzles for a class or a data set: making one, and reading one back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from sweeper.coach.patterns import PATTERNS, Pattern
from sweeper.engine.topology import Topology
from sweeper.formats.reading import Reading
from sweeper.solver.analysis import analyse
from sweeper.solver.errors import ImpossiblePositionError
from sweeper.text import InputError, prefixed
from sweeper.training.invent import invent
from sweeper.training.puzzle import ORIENTATIONS, Puzzle, Shape, turned

_MOST_REPEATS = 8
_SERIES = [None, *PATTERNS]  # No two puzzles share a board, or one might give the other away.


def in_equal_shares(
    patterns: Sequence[Pattern | None], seed: int, topology: Topology
) -> Iterator[Puzzle]:
    """One of each pattern in turn, without end. No two are the same, even turned or mirrored.

    Nor have they the same shape, until a pattern's shapes run short.
    """
    shapes: set[Shape] = set()
    boards: set[str] = set()
    inventors = [invent(one, seed, _SERIES.index(one), topology) for one in patterns]
    for inventor in cycle(inventors):
        for repeats, puzzle in enumerate(inventor):
            board = min("/".join(turned(puzzle.rows, way)) for way in range(ORIENTATIONS))
            shape = puzzle.shape()
            if board not in boards and (shape not in shapes or repeats >= _MOST_REPEATS):
                shapes.add(shape)
                boards.add(board)
                yield puzzle
                break


def puzzles_in(readings: Iterable[Reading]) -> list[Puzzle]:
    """Only their positions are read, so a file need not have the answers."""
    puzzles: list[Puzzle] = []
    try:
        for found in readings:
            puzzles.append(_as_puzzle(found))
    except InputError as error:
        raise prefixed(f"Puzzle {len(puzzles) + 1}", error) from None
    return puzzles


def _as_puzzle(found: Reading) -> Puzzle:
    if found.fault:
        raise found.fault
    if found.rows is None:
        raise InputError("It is a whole board, with no move to find. play --board plays it.")
    if found.bombs is None:
        raise InputError("It does not say how many bombs it has.")
    try:
        puzzle = Puzzle.of(found.position(found.bombs))
    except ImpossiblePositionError as error:
        raise InputError(str(error)) from None
    if not puzzle.position.hidden():
        raise InputError("It has no hidden cell.")
    if not analyse(puzzle.position).exact:
        raise InputError("It is too complex to count, so an answer could not be marked.")
    return puzzle
