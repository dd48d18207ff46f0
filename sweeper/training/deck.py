"""Which puzzle comes next, and keeping the cards of those that are to come back."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Literal, NamedTuple

from sweeper.coach.advice import next_move
from sweeper.coach.patterns import PATTERNS, Pattern, patterns_on
from sweeper.engine.topology import SQUARE, TOPOLOGIES, Topology
from sweeper.storage import games, practice
from sweeper.storage.database import Database, StorageError
from sweeper.storage.practice import Answer, Card
from sweeper.text import InputError
from sweeper.training.cut import puzzles_of
from sweeper.training.invent import invent
from sweeper.training.progress import RECENT, weakest_first
from sweeper.training.puzzle import Puzzle, Shape
from sweeper.training.schedule import is_sound, rescheduled

_MOST_DUE = 200
_SOON = 90  # Seconds. What was missed just before a sitting ended opens the next one.
_GAMES_EXAMINED = 40  # In one sitting.
_FRESH_IN_A_ROW = 2
_GAMES_A_PUZZLE = 4  # Games with no mistake to look through before a puzzle is invented instead.
_LONGEST_GAME = 3000  # Entries.
_LARGEST_GAME = 10_000  # Cells.


class Draw(NamedTuple):
    """A puzzle as it is to be shown, and where it came from."""

    puzzle: Puzzle
    source: Literal["game", "again", "new"]
    card: Card


def _new_card(puzzle: Puzzle) -> Card:
    row, col = puzzle.played or (None, None)
    return Card(_board_on_card(puzzle), puzzle.bombs, puzzle.pattern or "", row, col, 0, 0.0, "")


def _board_on_card(puzzle: Puzzle) -> str:
    rows = " ".join(puzzle.rows)
    return rows if puzzle.topology == SQUARE else f"{puzzle.topology}: {rows}"


def _as_stored(card: Card) -> Puzzle:
    """Only its board."""
    name, _, rows = card.board.rpartition(":")
    topology = TOPOLOGIES.get(name, SQUARE)
    return Puzzle(tuple(rows.split()), card.bombs, "all-safe", topology=topology)


def _puzzle_on(card: Card) -> Puzzle | None:
    """None if the card is damaged. The pattern is the coach's, which may have improved."""
    puzzle = _as_stored(card)
    with suppress(InputError):
        if card.played_row is not None and card.played_col is not None:
            played = card.played_row, card.played_col
            puzzle = puzzle._replace(played=played if played in puzzle.position.grid else None)
        # Steps of 3 reach all the orientations, and each differs from the one before.
        orientations = puzzle.orientations()
        puzzle = puzzle.turned(orientations[3 * card.showings % len(orientations)])
        if pattern := next_move(puzzle.position).pattern:
            return puzzle._replace(pattern=pattern)
    return None


class Deck:
    """The puzzles of one sitting. With ``keep`` false it reads the history, but stores nothing.

    No two of them have the same shape, but a card comes back whenever it falls due.
    """

    def __init__(
        self, database: Database, seed: int, *, keep: bool, topology: Topology = SQUARE
    ) -> None:
        """New puzzles have that ``topology``.

        If it is the plain square, stored ones may be of any grid. Otherwise they are of its grid.
        """
        self._database, self._topology = database, topology
        self._keep, self._seed = keep, seed
        self._inventors = {
            pattern: invent(pattern, seed, 0, topology) for pattern in patterns_on(topology)
        }
        self._answers: dict[Pattern, list[Answer]] = {pattern: [] for pattern in PATTERNS}
        self._cards: list[Card] = []
        self._served: set[Shape] = set()
        self._returning: set[Card] = set()  # Those that were scheduled in this sitting.
        self._unstored: list[tuple[Answer, Card | None]] = []  # Tried again with the next answer.
        #: What went wrong with the database, for the drill to say once.
        self.trouble: list[str] = []
        self._has_failed = False

    def of_pattern(self, pattern: Pattern) -> Iterator[Draw]:
        for puzzle in self._inventors[pattern]:
            if self._take_shape(puzzle):
                yield Draw(puzzle, "new", _new_card(puzzle))

    def unrelated(self, pattern: Pattern) -> Draw:
        """From a board that no earlier puzzle can have given away."""
        puzzles = invent(pattern, self._seed, len(self._served) + 1, self._topology)
        puzzle = next(filter(self._take_shape, puzzles))
        return Draw(puzzle, "new", _new_card(puzzle))

    def of_these(self, puzzles: Sequence[Puzzle], *, are_mistakes: bool) -> Iterator[Draw]:
        for puzzle in puzzles:
            yield Draw(puzzle, "game" if are_mistakes else "new", _new_card(puzzle))

    def personal(self) -> Iterator[Draw]:
        """The player's own mistakes, then missed puzzles that are due, then weak patterns."""
        unexamined: list[int] = []
        with self._despite_trouble():
            due = filter(is_sound, practice.due_cards(self._database, time.time() + _SOON))
            self._cards = [card._replace(due=0.0) for card in islice(due, _MOST_DUE)]
            unexamined = practice.unexamined_games(self._database, _GAMES_EXAMINED, _LONGEST_GAME)
            for pattern in PATTERNS:
                self._answers[pattern] = practice.answers(self._database, pattern, RECENT)
        last, fresh_in_a_row = None, 0
        while True:
            for _ in range(_GAMES_A_PUZZLE):
                if unexamined and not any(not card.showings for card in self._cards):
                    self._examine(unexamined.pop(0))
            now = time.time()
            ready = [card for card in self._cards if card.due <= now]
            if not ready:
                weakest = weakest_first(self._answers)
                last = next(one for one in weakest if one != last and one in self._inventors)
                yield next(self.of_pattern(last))
                continue
            # New mistakes come first, but a long history of them must not bury what is due.
            wants_fresh = fresh_in_a_row < _FRESH_IN_A_ROW
            card = min(ready, key=lambda card: (not card.showings) != wants_fresh)
            self._cards.remove(card)
            puzzle = _puzzle_on(card)
            # Whether it wraps cannot count: a patch that was cut from a wrapped board does not.
            if not puzzle or (
                self._topology != SQUARE and puzzle.topology.grid != self._topology.grid
            ):
                continue
            if card in self._returning or self._take_shape(puzzle):
                fresh_in_a_row = 0 if card.showings else fresh_in_a_row + 1
                yield Draw(puzzle, "again" if card.showings else "game", card)

    def record(self, draw: Draw, correct: bool, seconds: float) -> None:
        """Count a puzzle's first answer.

        It will come back if it was missed, is from a game, or has a card already. That card goes
        on from its stored state, however the puzzle came to be served. A forced guess has no
        pattern to be counted under, and is not kept.
        """
        if not draw.puzzle.pattern:
            return
        answer = Answer(draw.puzzle.pattern, correct, seconds, time.time())
        self._answers[draw.puzzle.pattern].append(answer)
        stored = self._stored(draw.card) if self._keep else None
        card = None
        if stored or not correct or draw.source != "new":
            # The drawn card is the later one only if storing it has failed.
            latest = stored if stored and stored.showings >= draw.card.showings else draw.card
            card = rescheduled(latest, answer)
            self._cards.append(card)
            self._returning.add(card)
        if self._keep:
            self._unstored.append((answer, card))
            with self._despite_trouble():
                self._store_answers()

    def _take_shape(self, puzzle: Puzzle) -> bool:
        """Note that its shape is served. False if it has been already."""
        shape = puzzle.shape()
        is_new = shape not in self._served
        self._served.add(shape)
        return is_new

    def _stored(self, card: Card) -> Card | None:
        """The history's card for the same board, in any orientation."""
        puzzle, found = _as_stored(card), []
        boards = [_board_on_card(puzzle.turned(one)) for one in puzzle.orientations()]
        with self._despite_trouble():
            found = practice.cards_of(self._database, boards, card.bombs)
        return max(filter(is_sound, found), key=lambda one: one.showings, default=None)

    def _store_answers(self) -> None:
        with self._database.transaction(write=True) as connection:
            for answer, card in self._unstored:
                practice.add_answer(connection, answer)
                if card:
                    practice.put_card(connection, card, replace=True)
        self._unstored.clear()

    def _examine(self, game: int) -> None:
        cards = []
        with suppress(InputError):  # A damaged game has no mistakes to give.
            history = games.fetch(self._database, game).history
            if history.game.grid.area <= _LARGEST_GAME:
                cards = list(map(_new_card, puzzles_of(history)))
        cards = [card for card in cards if not self._stored(card)]  # The others wait their turn.
        self._cards += cards
        if self._keep:
            with self._despite_trouble(), self._database.transaction(write=True) as connection:
                practice.mark_examined(connection, game)
                for card in cards:
                    practice.put_card(connection, card, replace=False)

    @contextmanager
    def _despite_trouble(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            if not self._has_failed:
                self.trouble.append(f"{error} The drill goes on, but may not be remembered.")
            self._has_failed = True
