"""A sitting of puzzles. Only a puzzle's first answer counts."""

from __future__ import annotations

import time
from collections.abc import Iterator

from sweeper.coach.advice import next_move, nudge
from sweeper.coach.spotlight import Spotlight
from sweeper.coach.wording import explain
from sweeper.engine.cells.grid import label
from sweeper.text import InputError, plural
from sweeper.training.deck import Deck, Draw
from sweeper.training.page import Outcome, Page, parse_answer
from sweeper.training.puzzle import mark

_ASKING = [
    ("D 3 4", "dig"),
    ("F 3 4", "flag"),
    ("NUDGE", ""),
    ("SHOW", ""),
    ("SKIP", ""),
    ("QUIT", ""),
]
_SETTLED = [("Enter", "next puzzle"), ("RETRY", "this one"), ("QUIT", "")]
_OTHERS = "You can also type NUDGE, SHOW, SKIP, RETRY or QUIT."
_SOURCES = {"mistake": "from your own game", "again": "back again", "new": ""}


class Drill:
    def __init__(
        self, deck: Deck, draws: Iterator[Draw], count: int | None, *, named: bool
    ) -> None:
        """``named`` says that the player chose the pattern, so it is no secret."""
        self._deck = deck
        self._draws = draws
        self._count = count
        self._named = named
        self.draw: Draw | None = None
        self._served = self._answered = self._right = self._nudges = 0
        self._counted = False  # This puzzle has had its first answer.
        self._since = 0.0

    def advance(self) -> Page | None:
        self.draw = None if self._served == self._count else next(self._draws, None)
        if not self.draw:
            return None
        self._served += 1
        self._nudges, self._counted, self._since = 0, False, time.monotonic()
        return self._question()

    def answer(self, line: str) -> Page:
        assert self.draw
        position, word = self.draw.puzzle.position, line.lower()
        if word in ("retry", "r", "b"):
            return self._question()
        if word in ("nudge", "n", "hint"):
            found = nudge(position, name_it=self._nudges > 0)
            self._nudges += 1
            return self._page([found.explanation], found.spotlight)
        if word in ("show", "see", "skip", "s"):
            self._count_answer(correct=False)
            found = next_move(position)
            assert found.proof
            sentences = [f"One answer is {found.move}.", explain(found.proof)]
            return self._page(sentences, found.spotlight, "shown")
        if word in ("h", "help", "?"):
            raise InputError(f"D 3 4 digs row 3, column 4, and F 3 4 flags it. {_OTHERS}")
        correct, reason = mark(position, parse_answer(line, ("dig", "flag"), _OTHERS))
        self._count_answer(correct)
        return self._page([reason.explanation], reason.spotlight, "right" if correct else "wrong")

    def closing(self) -> list[str]:
        if not self._answered:
            return []
        return [f"{self._right} of {plural(self._answered, 'puzzle')} right at the first try."]

    def _count_answer(self, correct: bool) -> None:
        assert self.draw
        if not self._counted:
            self._counted = True
            self._answered += 1
            self._right += correct
            # A puzzle that took a nudge is not known yet, so it is stored as missed.
            unaided = correct and not self._nudges
            self._deck.record(self.draw, unaided, time.monotonic() - self._since)

    def _question(self) -> Page:
        assert self.draw
        puzzle = self.draw.puzzle
        sentences = ["Find a move that you can prove."]
        if puzzle.played:
            sentences = [
                "This is part of your board, numbered afresh. In your game you dug "
                f"{label(puzzle.played)}.",
                "Find a move that you can prove instead.",
            ]
        return self._page(sentences, Spotlight(played=puzzle.played))

    def _page(self, sentences: list[str], lit: Spotlight, outcome: Outcome | None = None) -> Page:
        assert self.draw
        puzzle, settled = self.draw.puzzle, outcome in ("right", "shown")
        about = puzzle.pattern if self._named else _SOURCES[self.draw.source]
        title = f"Puzzle {self._served}{f' of {self._count}' if self._count else ''}"
        title += f": {about}" if about else ""
        trouble, self._deck.trouble = self._deck.trouble, []
        tips = _SETTLED if settled else _ASKING
        return Page(
            title, [*sentences, *trouble], puzzle.position, lit, outcome, settled, tips=tips
        )
