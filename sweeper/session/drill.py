"""The activity of a drill: one puzzle after another. Only a puzzle's first answer counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from sweeper.coach import advice
from sweeper.coach.patterns import PATTERNS, Pattern, check_pattern
from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.grid import UNNUMBERED, Cell, label
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.history import History
from sweeper.engine.topology import Topology
from sweeper.session.advice import explained, proved
from sweeper.session.game.play import Play
from sweeper.session.options import random_seed
from sweeper.session.practice import Outcome, Practice
from sweeper.session.reply import Aside, Part, Reply
from sweeper.session.sitting import Activity, Sitting
from sweeper.storage.journals import whole_history
from sweeper.text import InputError, listed, plural, quoted
from sweeper.training.cut import puzzles_of
from sweeper.training.deck import Deck, Draw
from sweeper.training.puzzle import Puzzle, mark, mark_guess

_FINDING = "Finding a puzzle"
_SOURCES = {"game": "from your own game", "again": "back again", "new": ""}


class Drill(Practice):
    kind = "drill"

    def __init__(
        self,
        sitting: Sitting,
        source: Pattern | Sequence[Puzzle] | None,
        count: int | None = None,
        seed: int | None = None,
        *,
        ends_sitting: bool = False,
        is_one_try: bool = False,
        is_refusal_wrong: bool = False,
        is_set: bool = False,
    ) -> None:
        """The ``source`` is a pattern, some puzzles, or None for what suits the player.

        Such puzzles are a game's mistakes, unless the drill ``is_set``, as from a file.

        After ``count`` puzzles it goes back to the game or the menu, unless it ``ends_sitting``.
        If it ``is_one_try``, a wrong answer settles a puzzle too. For answers that were written
        beforehand, ``is_refusal_wrong`` makes a refused line such an answer.
        """
        super().__init__(sitting)
        self._source, self._count = source, count
        self.ends_sitting, self._is_one_try = ends_sitting, is_one_try
        self._is_set, self._has_guesses = is_set, False
        self._is_refusal_wrong = is_refusal_wrong
        games, seed = sitting.games, random_seed() if seed is None else seed
        topology = self.topology()
        if isinstance(source, str):
            check_pattern(source, topology)
        with whole_history(games.database) as database:
            self.deck = Deck(database, seed, keep=games.are_stored, topology=topology)
        if source and not isinstance(source, str):
            self._count = min(count or len(source), len(source))
            self._has_guesses = not all(puzzle.pattern for puzzle in source)
        self.served, self.answered, self.right = 1, 0, 0
        self._draws = self.draws()
        with sitting.work.stoppable(_FINDING):
            self._draw = next(self._draws)
        self._nudges = self._milliseconds = 0  # Of this puzzle.
        self._is_counted = False  # This puzzle has had its first answer.

    def topology(self) -> Topology:
        """Of the puzzles that are made for it."""
        return self.sitting.games.options.topology

    def draws(self) -> Iterator[Draw]:
        if isinstance(self._source, str):
            return self.deck.of_pattern(self._source)
        if self._source:
            return self.deck.of_these(self._source, are_mistakes=not self._is_set)
        return self.deck.personal()

    def greet(self) -> Reply:
        return self.question()

    def answer(self, line: str) -> Reply:
        reply = super().answer(line)
        if reply.error and self._is_refusal_wrong:
            self._count_answer(correct=False)
            self.outcome = "wrong"
        return reply

    def go_on(self) -> Reply:
        draw = None
        if self.served != self._count:
            with self.sitting.work.stoppable(_FINDING):
                draw = next(self._draws, None)  # Once that has been stopped, it has no more.
        if not draw:
            return self.quit() if self.ends_sitting else self._go_back()
        self._draw, self.served = draw, self.served + 1
        self._nudges, self._milliseconds, self._is_counted = 0, 0, False
        return self.question()

    def _go_back(self) -> Reply:
        """To the game that had the mistake, if that goes on."""
        latest = self.sitting.games.current
        return self.run("BACK" if latest and latest.history.game.playing else "MENU")

    def question(self) -> Reply:
        puzzle = self._draw.puzzle
        sentences = ["Find a move that you can prove: 3 4 digs, and F 3 4 flags."]
        if self.sitting.has_mouse:
            sentences = ["Find a move that you can prove: a click digs, and a right click flags."]
        if self._has_guesses:
            sentences.append("If there is none, dig the safest cell.")
        if puzzle.played and puzzle.is_whole_board:
            sentences.insert(0, f"This is your board, just before you dug {label(puzzle.played)}.")
        elif puzzle.pause:
            sentences.insert(0, f"In your game, this spot took you {puzzle.pause:.1f} s.")
        elif puzzle.played:
            sentences[:0] = [
                "This is cut from your board, and the numbers at the cut are counted afresh.",
                f"You dug the cell that is {label(puzzle.played)} here.",
            ]
        if UNNUMBERED in puzzle.position.cells:
            sentences.append("An s is safe, but its number is left out.")
        return self._page(sentences, Spotlight(played=puzzle.played))

    def move(self, action: Action, cell: Cell) -> Reply:
        if action == "chord":
            raise InputError("A puzzle needs no chord. Dig or flag a hidden cell.")
        puzzle = self._draw.puzzle
        marker = mark if puzzle.pattern else mark_guess
        correct, reason = marker(puzzle.position, Move(action, cell))
        self._count_answer(correct)
        return self._page([explained(reason)], reason.spotlight, "right" if correct else "wrong")

    def nudge(self) -> Reply:
        found = advice.nudge(self._draw.puzzle.position, name_it=self._nudges > 0)
        self._nudges += 1
        return self._page([found.explanation], found.spotlight)

    def show(self) -> Reply:
        self._count_answer(correct=False)
        if not self._draw.puzzle.pattern:
            solution = self._draw.puzzle.solution()
            return self._page([solution.explanation], Spotlight(solution.cell), "shown")
        found = advice.next_move(self._draw.puzzle.position)
        assert found.proof
        parts: list[str | Part] = [f"One answer is {found.move}.", proved(found.proof)]
        return self._page(parts, found.spotlight, "shown")

    def skip(self) -> Reply:
        return self.show()

    def tick(self, milliseconds: int) -> Reply | None:
        self._milliseconds += milliseconds
        return super().tick(milliseconds)

    def leave(self) -> list[str]:
        self.sitting.games.database.close()
        if not self.answered:
            return []
        return [f"{self.right} of {plural(self.answered, 'puzzle')} right at the first try."]

    @property
    def unanswered(self) -> int:
        """Of the puzzles that it was to set. An endless drill has none."""
        return self._count - self.answered if self._count else 0

    @property
    def is_settled(self) -> bool:
        return super().is_settled or (self._is_one_try and self.outcome is not None)

    @property
    def title(self) -> str:
        about = self._source if isinstance(self._source, str) else _SOURCES[self._draw.source]
        place = f"{self.served} of {self._count}" if self._count else self.served
        return f"Puzzle {place}: {about}" if about else f"Puzzle {place}"

    def as_json(self, reply: Reply, line: int) -> dict[str, Any] | None:
        """A puzzle, or the mark of an answer. These keys are promised."""
        puzzle = self._draw.puzzle
        if reply.ends_sitting:
            return None
        if not line:
            found = {"board": puzzle.rows, "bombs": puzzle.bombs, "pattern": puzzle.pattern}
            return found | puzzle.topology._asdict() | {"puzzle": self.served}
        data: dict[str, Any] = {"ok": not reply.error}
        if reply.error or not self.outcome:
            data["message"] = reply.message
        if self.outcome:
            text = " ".join(part.text for part in reply.parts if not isinstance(part, Aside))
            data |= {"correct": self.outcome == "right", "explanation": reply.error or text}
        return data | {"line": line, "puzzle": self.served}

    def _count_answer(self, correct: bool) -> None:
        if not self._is_counted:
            self._is_counted = True
            self.answered += 1
            self.right += 1 if correct else 0
            # A puzzle that took a nudge is not known yet, so it is stored as missed.
            self.deck.record(self._draw, correct and not self._nudges, self._milliseconds / 1000)

    def _page(
        self, parts: Sequence[str | Part], lit: Spotlight, outcome: Outcome | None = None
    ) -> Reply:
        trouble, self.deck.trouble = self.deck.trouble, []
        return self.page(self._draw.puzzle.position, [*parts, *trouble], lit, outcome)


def drill(activity: Activity, pattern: str) -> Reply:
    """In a game that is over, or has just had a detonation, its mistakes and pauses are set."""
    sitting = activity.sitting
    if pattern:
        known = next((name for name in PATTERNS if name == pattern.lower()), None)
        if not known:
            raise InputError(
                f"There is no pattern {quoted(pattern)}: choose {listed(PATTERNS, 'or')}."
            )
        return sitting.enter(Drill(sitting, known))
    if not (isinstance(activity, Play) and (activity.is_over or activity.has_just_detonated)):
        return sitting.enter(Drill(sitting, None))
    activity.history.note("assist")  # If the game goes on, a puzzle may show it a safe cell.
    return drill_game(sitting, activity.history)


def drill_game(sitting: Sitting, history: History) -> Reply:
    with sitting.work.stoppable("Reviewing"):
        puzzles = list(puzzles_of(history))
    reply = sitting.enter(Drill(sitting, puzzles))
    return reply if puzzles else reply.after("That game has no mistake, so here is another puzzle.")
