"""Working out a task's board and its solution."""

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
from sweeper.training.lessons import Task


def board_of(task: Task) -> LiveBoard:
    rows = task.board.split()
    plan = (row.replace("F", "*").replace("#", ".") for row in rows)
    board = LiveBoard(Layout.from_rows(plan, task.topology))
    for index, face in enumerate(board.grid.pad(map(str.encode, rows))):
        if face == FLAG:
            board.put(index, FLAG)
        elif face == OPEN[0]:
            board.open(index, flood=False)
    return board


def position_of(board: LiveBoard) -> Position:
    return Position(board.grid, board.layout.bombs, bytes(board.cells))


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
