"""The activity of a lesson: one task at a time, each tried until it is right."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sweeper.coach.advice import nudge_towards
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.spotlight import Spotlight
from sweeper.coach.wording import spotlight
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import DIGGABLE, FLAG, NUMBERS, Cell, label
from sweeper.engine.moves import Action, Move, typed
from sweeper.session.advice import explained_plainly
from sweeper.session.practice import Outcome, Stop
from sweeper.session.reply import Part, Reply
from sweeper.session.sitting import Sitting
from sweeper.solver.analysis import analyse
from sweeper.solver.guessing.choose import candidates
from sweeper.text import InputError, percent, plural
from sweeper.training.lessons import LESSONS, Lesson, Task
from sweeper.training.puzzle import check_answer, mark
from sweeper.training.tasks import board_of, can_chord, position_of, solution

_GOALS = {
    "dig": "dig a safe cell",
    "flag": "flag a bomb, by typing F before its row and column",
    "chord": "choose a number that has all its flags",
    "guess": "dig the safest cell",
}
_CLOSE_ENOUGH = 0.005  # A guess this near to the lowest risk is as good.


class Studying(Stop):
    kind = "lesson"

    def __init__(self, sitting: Sitting, lesson: Lesson, go_on: Callable[[], Reply]) -> None:
        super().__init__(sitting, go_on)
        self._lesson, self._tasks, self._step, self._nudges = lesson, lesson.tasks, 0, 0
        self._solved: set[Task] = set()  # Those whose move the player has made.

    @property
    def _task(self) -> Task:
        return self._tasks[self._step]

    @property
    def title(self) -> str:
        part = f" ({self._step + 1}/{len(self._tasks)})" if len(self._tasks) > 1 else ""
        is_of_course = self._lesson in LESSONS
        place = f" {LESSONS.index(self._lesson) + 1} of {len(LESSONS)}" if is_of_course else ""
        return f"Lesson{place}: {self._lesson.title}{part}"

    def greet(self) -> Reply:
        return self.question()

    def go_on(self) -> Reply:
        if self._step + 1 == len(self._tasks):
            return super().go_on()
        self._step, self._nudges, self.corner, self.focus = self._step + 1, 0, (0, 0), None
        return self.question()

    def question(self) -> Reply:
        reply = self._page([self._task.text])
        if self.sitting.has_mouse:
            reply.add(f"You can {'right-click' if self._task.goal == 'flag' else 'click'} it.")
        return reply

    def nudge(self) -> Reply:
        move, proof = solution(self._task)
        self._nudges += 1
        if proof:
            found = nudge_towards(proof, name_it=self._nudges > 1)
            return self._page([found.explanation, self._reminder()], found.spotlight)
        if move.action == "chord":
            return self._page([f"Look at row {move.cell[0] + 1}.", self._reminder()])
        return self._page([*self._weighing(), self._reminder()])

    def show(self) -> Reply:
        """It is learnt by making the move, so the task stands."""
        parts, lit = self._answer()
        return self._page([*parts, "Now make that move."], lit)

    def skip(self) -> Reply:
        return self._done(*self._answer(), "shown")

    def move(self, action: Action, cell: Cell) -> Reply:
        board, goal = board_of(self._task), self._task.goal
        if goal == "chord":
            return self._mark_chord(board, cell)
        if action == "chord":
            raise InputError("This task needs no chord. Choose a hidden cell.")
        move = Move(action, cell)
        return self._mark_guess(board, move) if goal == "guess" else self._mark(board, move)

    def _goal(self) -> str:
        if self._task.goal == "flag" and self.sitting.has_mouse:
            return "flag a bomb, with a right click"
        return _GOALS[self._task.goal]

    def _reminder(self) -> str:
        return f"The task is to {self._goal()}."

    def _answer(self) -> tuple[list[str | Part], Spotlight]:
        move, proof = solution(self._task)
        lead = f"One answer is {move if move.action == 'flag' else typed(move.cell)}."
        if proof:
            return [lead, explained_plainly(proof)], spotlight(proof)
        return [lead, *(self._weighing() if self._task.goal == "guess" else [])], Spotlight(
            move.cell
        )

    def _weighing(self) -> list[str]:
        """How the chances of a guessing task come about. Its numbers ask for one bomb in all."""
        analysis = analyse(position_of(board_of(self._task)))
        near, far, others = len(analysis.chances), analysis.interior_count, analysis.bombs_left - 1
        return [
            f"One bomb is among the {near} cells that touch a number: {percent(1 / near)} each.",
            f"That leaves {plural(others, 'bomb')} for the other {far} cells: "
            f"{percent(others / far)} each.",
        ]

    def _mark(self, board: LiveBoard, move: Move) -> Reply:
        (correct, reason), task = mark(position_of(board), move), self._task
        if not correct and reason.pattern == "count" and task.pattern != "count":
            text = f"It takes a later lesson to tell what {label(move.cell)} is."
            return self._page([text, "Choose a cell that the numbers tell you about."])
        why = explained_plainly(reason.proof) if reason.proof else reason.explanation
        if not correct:
            lead = []
            if reason.proof:
                is_bomb = reason.proof.bomb
                lead = [
                    "That would have lost the game." if is_bomb else "That flag would be wrong."
                ]
            return self._try_again([*lead, why], reason.spotlight)
        if move.action != task.goal or reason.pattern != task.pattern:
            agreed = f"Yes, {label(move.cell)} is {'a bomb' if move.action == 'flag' else 'safe'}."
            wanted = f"But this task is to {self._goal()}."
            if move.action == task.goal:
                wanted = f"But that takes another pattern. {self._own_move()}"
            return self._page([agreed, wanted], Spotlight(move.cell, move.action == "flag"))
        if task.goal == "flag":
            board.put(board.grid.index(move.cell), FLAG)
        else:
            board.open(board.grid.index(move.cell), flood=False)
        return self._done([why], reason.spotlight, "right", board)

    def _own_move(self) -> str:
        """A sentence that asks for the move that the task teaches."""
        pattern = self._task.pattern
        assert pattern
        what = "Flag a bomb" if self._task.goal == "flag" else "Dig a cell"
        if PATTERNS[pattern].depth == 1:  # The first lessons need no jargon.
            return f"{what} that one number proves by itself."
        return f"{what} that this lesson's {pattern} proves."

    def _mark_chord(self, board: LiveBoard, cell: Cell) -> Reply:
        index = board.grid.index(cell)
        hidden = board.neighbours(index, DIGGABLE)
        if can_chord(board, index):
            for at in hidden:
                board.open(at, flood=False)
            text = f"That dug {plural(len(hidden), 'cell')} in one move."
            return self._done([text], Spotlight(numbers=(cell,)), "right", board)
        problem = f"{label(cell)} is not a number."
        if board.cells[index] in NUMBERS:
            lacks = "lacks a flag" if hidden else "has nothing left to dig"
            problem = f"The number at {label(cell)} {lacks}."
        return self._try_again([problem], Spotlight(cell))

    def _mark_guess(self, board: LiveBoard, move: Move) -> Reply:
        position = position_of(board)
        check_answer(position, move)
        if move.action == "flag":
            raise InputError("Nothing can be proved here, so there is nothing to flag. Dig a cell.")
        analysis, lit = analyse(position), Spotlight(move.cell)
        chance, lowest = analysis.chance(board.grid.index(move.cell)), candidates(analysis, 1)[0][0]
        text = f"The chance of a bomb at {label(move.cell)} is {percent(chance)}"
        if chance - lowest > _CLOSE_ENOUGH:
            return self._try_again([f"{text}, but another cell's is only {percent(lowest)}."], lit)
        sentences = [f"{text}, and no cell's is lower.", "In a game, ODDS shows these chances."]
        return self._done(sentences, lit, "right")

    def _try_again(self, parts: Sequence[str | Part], lit: Spotlight) -> Reply:
        return self._page([*parts, f"Try again: {self._goal()}."], lit, "wrong")

    def _done(
        self,
        parts: Sequence[str | Part],
        lit: Spotlight,
        outcome: Outcome,
        board: LiveBoard | None = None,
    ) -> Reply:
        reply = self.page(position_of(board or board_of(self._task)), parts, lit, outcome)
        if self._task not in self._solved:
            if outcome == "right":
                self._solved.add(self._task)
            if self._step + 1 == len(self._tasks):
                reply.add("That ends this lesson.", *self._store_lesson())
        return reply

    def _store_lesson(self) -> list[str]:
        if not self._solved.issuperset(self._tasks):
            return ["It is not marked as done, since you skipped a task."]
        return self.store_as_done(self._lesson.name)

    def _page(
        self,
        parts: Sequence[str | Part],
        lit: Spotlight | None = None,
        outcome: Outcome | None = None,
    ) -> Reply:
        return self.page(position_of(board_of(self._task)), parts, lit, outcome)
