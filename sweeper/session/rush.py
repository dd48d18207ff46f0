"""The activity of a rush: three minutes of puzzles that grow harder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from sweeper.coach.patterns import Pattern
from sweeper.engine.cells.grid import Cell
from sweeper.engine.moves import Action
from sweeper.engine.topology import SQUARE, Topology
from sweeper.session.commands import commands_for
from sweeper.session.drill import Drill
from sweeper.session.reply import Chip, Part, Reply, Shortcut
from sweeper.session.sitting import Activity, Sitting
from sweeper.storage import practice
from sweeper.storage.database import StorageError
from sweeper.text import InputError, minutes, plural
from sweeper.training.deck import Draw

_LENGTH, _PENALTY, _HURRY = 180_000, 10_000, 30_000  # Milliseconds.

#: The patterns that take turns at each stage. So many right answers lead to the next.
_STAGES: tuple[tuple[Pattern, ...], ...] = (
    ("all-safe", "all-bombs"),
    ("1-1", "1-2"),
    ("1-2-1", "1-1", "1-2-2-1", "1-2"),
    ("hole", "triangle", "1-2"),
    ("count", "triangle", "chain", "hole"),
    ("chain", "chain", "count"),
)
_STAGE_LENGTH = 5


class Rush(Drill):
    """Each puzzle has one try. At a terminal the next comes at once, so that no time is lost."""

    kind = "rush"

    def __init__(self, sitting: Sitting, seed: int | None = None, *, ends_sitting: bool) -> None:
        self._left, self._is_finished = _LENGTH, False
        super().__init__(sitting, None, None, seed, ends_sitting=ends_sitting, is_one_try=True)
        with sitting.games.database as database:
            self._best = practice.best_rush(database)

    def topology(self) -> Topology:
        """There is one best score."""
        return SQUARE

    def draws(self) -> Iterator[Draw]:
        while True:
            stage = _STAGES[min(self.right // _STAGE_LENGTH, len(_STAGES) - 1)]
            yield self.deck.unrelated(stage[self.answered % len(stage)])

    def greet(self) -> Reply:
        rules = f"Three minutes, from now. A miss costs {_PENALTY // 1000} s."
        return super().greet().after(rules)

    def obey(self, line: str) -> Reply:
        if self._is_finished and self.ends_sitting:
            return self.quit()
        return super().obey(line)

    def move(self, action: Action, cell: Cell) -> Reply:
        self._check_running()
        return self._marked(super().move(action, cell))

    def skip(self) -> Reply:
        self._check_running()
        return self._marked(self.show())

    def on_enter(self) -> Reply:
        return self.run("RUSH") if self._is_finished else super().on_enter()

    def not_a_command(self, word: str, rest: str) -> InputError:
        if word in commands_for(Drill.kind, at_terminal=False).by_name:
            return InputError(f"A rush has no {word.upper()}. H is for help.")
        return super().not_a_command(word, rest)

    def _check_running(self) -> None:
        if self._is_finished:
            raise InputError("The rush is over. RUSH starts another.")

    def _marked(self, reply: Reply) -> Reply:
        is_right = self.outcome == "right"
        self._left -= 0 if is_right else _PENALTY
        if not self.sitting.at_terminal:
            return reply
        if self._left <= 0:
            return self._finish()
        verdict = "Right!" if is_right else f"Missed: {_PENALTY // 1000} s off."
        return Reply(verdict, picture=self.go_on().picture)

    def tick(self, milliseconds: int) -> Reply | None:
        if self._is_finished:
            return None
        self._left -= milliseconds
        return self._finish() if self._left <= 0 else super().tick(milliseconds)

    def _finish(self) -> Reply:
        self._is_finished, self._left, self.outcome, self.picture = True, 0, None, None
        score, last_best = self.right, self._best
        self._best = max(score, last_best or 0)
        parts: list[str | Part] = [
            f"Time! You solved {plural(score, 'puzzle')}, and missed {self.answered - score}."
        ]
        if last_best is not None:
            parts.append(
                f"A new best! It was {last_best}."
                if score > last_best
                else f"Your best is {last_best}."
            )
        reply = Reply(*parts, ends_sitting=self.ends_sitting)
        if self.sitting.games.are_stored:
            if self.answered > score:
                reply.add("DRILL brings back those that you missed.")
            try:
                practice.add_rush(self.sitting.games.database, score)
            except StorageError as error:
                reply.error = f"The score is not kept. {error}"
        return reply

    def leave(self) -> list[str]:
        words = super().leave()
        return [] if self._is_finished else words

    @property
    def title(self) -> str:
        return "Rush" if self._is_finished else f"Rush: puzzle {self.served}"

    def chips(self) -> list[Chip]:
        score = [Chip(f"score {self.right}")]
        score += [] if self._best is None else [Chip(f"best {self._best}")]
        if self._is_finished:
            return score
        left = minutes(-(-max(self._left, 0) // 1000))
        clock = Chip(f"{left} left", "alert" if self._left <= _HURRY else "chip", short=left)
        return [*super().chips(), clock, *score]

    def status(self) -> list[str]:
        return [chip.text for chip in self.chips() if not chip.role.startswith("banner")]

    def shortcuts(self) -> Sequence[Shortcut]:
        first = (
            Shortcut("RUSH", "Again", "again")
            if self._is_finished
            else Shortcut("SKIP", "Skip", "")
        )
        return [first, *Activity.shortcuts(self)]

    def help(self) -> Reply:
        return Reply(
            "Find a move that you can prove: 3 4 digs, and F 3 4 flags. Each puzzle has one try. "
            f"A miss, or SKIP, costs {_PENALTY // 1000} s."
        )

    @property
    def cell_verbs(self) -> Sequence[str]:
        return () if self._is_finished else super().cell_verbs

    def as_json(self, reply: Reply, line: int) -> dict[str, Any] | None:
        """A drill's objects, with the score and the clock. The last has only those."""
        standing = {"score": self.right, "time_left": max(self._left, 0) / 1000}
        if self._is_finished:
            return standing | {"best": self._best}
        found = super().as_json(reply, line)
        return found and found | standing


def rush(activity: Activity) -> Reply:
    return activity.sitting.enter(Rush(activity.sitting, ends_sitting=False))
