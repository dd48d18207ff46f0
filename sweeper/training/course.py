"""Taking the lessons: one task at a time, each tried until it is right."""

from __future__ import annotations

from collections.abc import Callable

from sweeper.coach.advice import nudge_towards
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.evidence import Proof, evidence_of
from sweeper.coach.proofs.search import simplest_proof
from sweeper.coach.spotlight import Spotlight
from sweeper.coach.wording import explain, spotlight
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import DIGGABLE, FLAG, NUMBERS, OPEN, Cell, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.moves import Move, typed
from sweeper.engine.play.legality import check_on_board
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.solver.guessing.choose import candidates
from sweeper.text import InputError, is_digits, percent, plural, quoted
from sweeper.training.lessons import LESSONS, Lesson, Task
from sweeper.training.page import Outcome, Page, parse_answer
from sweeper.training.puzzle import check_answer, mark

_ASKING = [("NUDGE", "for help"), ("SHOW", "the answer"), ("SKIP", ""), ("QUIT", "")]
_SETTLED = [("Enter", "goes on"), ("QUIT", "")]
_OTHERS = "You can also type NUDGE, SHOW, SKIP or QUIT."
_GOALS = {
    "dig": "dig a safe cell",
    "flag": "flag a bomb, by typing F before its row and column",
    "chord": "type the cell of a number that has all its flags",
    "guess": "dig the safest cell",
}
_CLOSE_ENOUGH = 0.005  # A guess this near to the lowest risk is as good.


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


def _position(board: LiveBoard) -> Position:
    return Position(board.grid.width, board.grid.height, board.layout.bombs, bytes(board.cells))


def solution(task: Task) -> tuple[Move, Proof | None]:
    """A move that meets the task's goal, and its proof if it has one."""
    board = board_of(task)
    grid, position = board.grid, _position(board)
    analysis = analyse(position)
    if task.goal == "guess":
        return Move("dig", grid.cell(candidates(analysis, 1)[0][1])), None
    if task.goal == "chord":
        ready = [index for index in range(grid.size) if _can_chord(board, index)]
        return Move(
            "chord", grid.cell(max(ready, key=lambda at: len(board.neighbours(at, DIGGABLE))))
        ), None
    is_bomb = task.goal == "flag"
    targets = [index for index in analysis.certain(is_bomb) if board.cells[index] in DIGGABLE]
    proof = simplest_proof(evidence_of(position, analysis.certain(bomb=True)), targets, is_bomb)
    return Move("flag" if is_bomb else "dig", grid.cell(proof.cell)), proof


def _can_chord(board: LiveBoard, index: int) -> bool:
    face = board.cells[index]
    return (
        face in NUMBERS
        and board.bombs_marked(index) == OPEN.index(face)
        and bool(board.neighbours(index, DIGGABLE))
    )


class Course:
    """``on_finish`` is told of each lesson whose tasks were all solved. It returns any notices."""

    def __init__(self, first: int, on_finish: Callable[[Lesson], list[str]]) -> None:
        self._on_finish = on_finish
        self._place, self._step = first, -1
        self._nudges = 0
        self._solved: set[Task] = set()  # Those whose move the player has made.

    @property
    def _lesson(self) -> Lesson:
        return LESSONS[self._place]

    @property
    def _task(self) -> Task:
        return self._lesson.tasks[self._step]

    def advance(self) -> Page | None:
        self._step, self._nudges = self._step + 1, 0
        if self._step == len(self._lesson.tasks):
            self._place, self._step = self._place + 1, 0
        return self._page([self._task.text]) if self._place < len(LESSONS) else None

    def answer(self, line: str) -> Page:
        word, task = line.lower(), self._task
        if word in ("retry", "r", "b"):
            return self._page([task.text])
        if word in ("h", "help", "?"):
            return self._page(
                [f"Type a row and a column, such as 3 4, to dig. F 3 4 flags. {_OTHERS}"]
            )
        if word in ("nudge", "n", "hint"):
            return self._nudge()
        if word in ("show", "see", "skip", "s"):
            move, proof = solution(task)
            typing = str(move) if move.action == "flag" else typed(move.cell)
            sentences = [f"One answer is {typing}.", *([self._explain(proof)] if proof else [])]
            sentences += self._weighing() if task.goal == "guess" else []
            lit = spotlight(proof) if proof else Spotlight(move.cell)
            if word in ("show", "see"):  # It is learnt by making the move, so the task stands.
                return self._page([*sentences, "Now type it."], lit)
            return self._done(sentences, lit, "shown")
        move = parse_answer(line, ("dig", "flag", "chord"), _OTHERS)
        board = board_of(task)
        check_on_board(board.grid, move.cell)
        if task.goal == "chord":
            return self._mark_chord(board, move.cell)
        if move.action == "chord":
            raise InputError("This task needs no chord. Choose a hidden cell.")
        return self._mark_guess(board, move) if task.goal == "guess" else self._mark(board, move)

    def closing(self) -> list[str]:
        if self._place == len(LESSONS):
            return [
                "That was the last lesson. sweeper drill keeps it fresh, and sweeper play puts it "
                "to use."
            ]
        return ["sweeper learn goes on with the first lesson not done. sweeper play starts a game."]

    def _explain(self, proof: Proof) -> str:
        """The first lessons need no jargon."""
        return explain(proof, named=PATTERNS[proof.pattern].depth > 1)

    def _nudge(self) -> Page:
        move, proof = solution(self._task)
        self._nudges += 1
        if proof:
            found = nudge_towards(proof, name_it=self._nudges > 1)
            return self._page([found.explanation], found.spotlight)
        if move.action == "chord":
            return self._page([f"Look at row {move.cell[0] + 1}."])
        return self._page(self._weighing())

    def _weighing(self) -> list[str]:
        """How the chances of a guessing task come about. Its numbers ask for one bomb in all."""
        analysis = analyse(_position(board_of(self._task)))
        near, far, others = len(analysis.chances), analysis.interior_count, analysis.bombs_left - 1
        return [
            f"One bomb is among the {near} cells that touch a number: {percent(1 / near)} each.",
            f"That leaves {plural(others, 'bomb')} for the other {far} cells: "
            f"{percent(others / far)} each.",
        ]

    def _mark(self, board: LiveBoard, move: Move) -> Page:
        correct, reason = mark(_position(board), move)
        goal = self._task.goal
        if not correct and reason.pattern == "count" != self._task.pattern:
            text = f"It takes a later lesson to tell what {label(move.cell)} is."
            return self._page([text, "Choose a cell that the numbers tell you about."])
        if reason.proof:
            reason = reason._replace(explanation=self._explain(reason.proof))
        if not correct:
            lead = []
            if reason.proof and reason.proof.bomb:
                lead.append("That would have lost the game.")
                if goal == "flag" and reason.pattern == self._task.pattern:
                    lead.append(f"To flag it, type F first: {Move('flag', move.cell)}.")
            elif reason.proof:
                lead.append("That flag would be wrong.")
            return self._page(
                [*lead, reason.explanation, f"Try again: {_GOALS[goal]}."],
                reason.spotlight,
                "wrong",
            )
        if move.action != goal or reason.pattern != self._task.pattern:
            agreed = f"Yes, {label(move.cell)} is {'a bomb' if move.action == 'flag' else 'safe'}."
            wanted = f"But this task is to {_GOALS[goal]}."
            if move.action == goal:
                wanted = f"But that takes another pattern. {self._own_move()}"
            lit = reason.spotlight._replace(numbers=(), shared=(), bombs=())
            return self._page([agreed, wanted], lit)
        index = board.grid.index(move.cell)
        if goal == "flag":
            board.put(index, FLAG)
        else:
            board.open(index, flood=False)
        return self._done([reason.explanation], reason.spotlight, "right", board)

    def _own_move(self) -> str:
        """A sentence that asks for the move that the task teaches."""
        pattern = self._task.pattern
        assert pattern
        what = "Flag a bomb" if self._task.goal == "flag" else "Dig a cell"
        if PATTERNS[pattern].depth == 1:  # The first lessons need no jargon.
            return f"{what} that one number proves by itself."
        return f"{what} that this lesson's {pattern} proves."

    def _mark_chord(self, board: LiveBoard, cell: Cell) -> Page:
        index = board.grid.index(cell)
        if _can_chord(board, index):
            dug = board.neighbours(index, DIGGABLE)
            for at in dug:
                board.open(at, flood=False)
            lit = Spotlight(
                numbers=(cell,),
            )
            return self._done(
                [f"That dug {plural(len(dug), 'cell')} in one move."], lit, "right", board
            )
        problem = f"{label(cell)} is not a number"
        if board.cells[index] in NUMBERS:
            has_cells = board.neighbours(index, DIGGABLE)
            problem = f"The number at {label(cell)} " + (
                "lacks a flag" if has_cells else "has nothing left to dig"
            )
        return self._page(
            [f"{problem}.", f"Try again: {_GOALS['chord']}."], Spotlight(cell), "wrong"
        )

    def _mark_guess(self, board: LiveBoard, move: Move) -> Page:
        position = _position(board)
        check_answer(position, move)
        if move.action == "flag":
            raise InputError("Nothing can be proved here, so there is nothing to flag. Dig a cell.")
        analysis = analyse(position)
        chance, lowest = analysis.chance(board.grid.index(move.cell)), candidates(analysis, 1)[0][0]
        text = f"The chance of a bomb at {label(move.cell)} is {percent(chance)}"
        if chance - lowest > _CLOSE_ENOUGH:
            sentences = [
                f"{text}, but another cell's is only {percent(lowest)}.",
                f"Try again: {_GOALS['guess']}.",
            ]
            return self._page(sentences, Spotlight(move.cell), "wrong")
        sentences = [f"{text}, and no cell's is lower.", "In a game, ODDS shows these chances."]
        return self._done(sentences, Spotlight(move.cell), "right")

    def _done(
        self, sentences: list[str], lit: Spotlight, outcome: Outcome, board: LiveBoard | None = None
    ) -> Page:
        if self._task not in self._solved:
            if outcome == "right":
                self._solved.add(self._task)
            if self._step + 1 == len(self._lesson.tasks):
                sentences = [*sentences, *self._end_lesson()]
        page = self._page(sentences, lit, outcome)
        return page._replace(
            position=_position(board or board_of(self._task)),
            reminder="",
            settled=True,
            tips=_SETTLED,
        )

    def _end_lesson(self) -> list[str]:
        if self._solved.issuperset(self._lesson.tasks):
            return ["That ends this lesson.", *self._on_finish(self._lesson)]
        return ["That ends this lesson. It is not marked as done, since you skipped a task."]

    def _page(
        self, sentences: list[str], lit: Spotlight | None = None, outcome: Outcome | None = None
    ) -> Page:
        lesson = self._lesson
        part = f" ({self._step + 1}/{len(lesson.tasks)})" if len(lesson.tasks) > 1 else ""
        title = f"Lesson {self._place + 1} of {len(LESSONS)}: {lesson.title}{part}"
        return Page(
            title,
            sentences,
            _position(board_of(self._task)),
            lit or Spotlight(),
            outcome,
            reminder="" if sentences == [self._task.text] else self._task.text,
            tips=_ASKING,
        )
