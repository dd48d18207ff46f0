"""Finding a lesson, and working out a task's board and its solution."""

from __future__ import annotations

from sweeper.coach.proofs.evidence import Proof, evidence_of
from sweeper.coach.proofs.search import simplest_proof
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import DIGGABLE, FLAG, NUMBERS, OPEN
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import Move
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.solver.guessing.choose import candidates
from sweeper.text import InputError, is_digits, quoted
from sweeper.training.lessons import LESSONS, Task


def find_lesson(text: str) -> int:
    """The place, from 0, of the lesson with this name or number."""
    for place, lesson in enumerate(LESSONS):
        if text.lower() == lesson.name or (is_digits(text) and text.lstrip("0") == str(place + 1)):
            return place
    raise InputError(
        f"There is no lesson {quoted(text)}: give 1 to {len(LESSONS)}, or a name from sweeper "
        "learn --list."
    )


def board_of(task: Task) -> LiveBoard:
    rows = task.board.split()
    board = LiveBoard(Layout.from_rows(row.replace("F", "*").replace("#", ".") for row in rows))
    for index, face in enumerate(board.grid.pad(map(str.encode, rows))):
        if face == FLAG:
            board.put(index, FLAG)
        elif face == OPEN[0]:
            board.open(index, flood=False)
    return board


def position_of(board: LiveBoard) -> Position:
    return Position(board.grid.width, board.grid.height, board.layout.bombs, bytes(board.cells))


def solution(task: Task) -> tuple[Move, Proof | None]:
    """A move that meets the task's goal, and its proof if it has one."""
    board = board_of(task)
    grid, position = board.grid, position_of(board)
    analysis = analyse(position)
    if task.goal == "guess":
        return Move("dig", grid.cell(candidates(analysis, 1)[0][1])), None
    if task.goal == "chord":
        ready = [index for index in range(grid.size) if can_chord(board, index)]
        return Move(
            "chord", grid.cell(max(ready, key=lambda at: len(board.neighbours(at, DIGGABLE))))
        ), None
    is_bomb = task.goal == "flag"
    targets = [index for index in analysis.certain(is_bomb) if board.cells[index] in DIGGABLE]
    proof = simplest_proof(evidence_of(position, analysis.certain(bomb=True)), targets, is_bomb)
    return Move("flag" if is_bomb else "dig", grid.cell(proof.cell)), proof


def can_chord(board: LiveBoard, index: int) -> bool:
    face = board.cells[index]
    return (
        face in NUMBERS
        and board.bombs_marked(index) == OPEN.index(face)
        and bool(board.neighbours(index, DIGGABLE))
    )
