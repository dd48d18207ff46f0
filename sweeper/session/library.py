"""The library: a menu of the stored games, and a menu of what to do with one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from sweeper.engine.play.history import History
from sweeper.engine.play.performance import outcome_of
from sweeper.formats.kinds.save import Saved
from sweeper.session import listing
from sweeper.session.command import split_command, without_comment
from sweeper.session.drill import drill_game
from sweeper.session.game import flow, hindsight, words
from sweeper.session.menu import Menu
from sweeper.session.replay import Replay
from sweeper.session.reply import Choice, Reply, Sheet, Shortcut
from sweeper.session.sitting import Activity, Sitting
from sweeper.storage import games, library
from sweeper.storage.journals import whole_history
from sweeper.storage.library import Listing, Query
from sweeper.storage.looks import note_look
from sweeper.text import InputError, is_digits, whole_number

_COLUMNS = 79
_PAGE = 15  # Rows. With all that is round them, they fit 24 lines.


class Library(Menu):
    """A row's name is its game's number. The mark moves on from one page to the next."""

    kind = "library"
    hotkeys: ClassVar = Menu.hotkeys | {"right": "OLDER", "left": "NEWER"}

    def __init__(self, sitting: Sitting, numbers: Sequence[int]) -> None:
        super().__init__(sitting, "")
        self._numbers, self._first = numbers, -1
        self._page: list[Listing] = []
        self._rows: list[Choice] = []
        self._headings = ""
        self._turn_to(0)

    def _turn_to(self, first: int) -> None:
        wanted = self._numbers[first : first + _PAGE]
        with self.sitting.games.database as database, self.sitting.work.stoppable("Measuring"):
            page = [
                library.measured(database, one) for one in library.listings_of(database, wanted)
            ]
        if not page:
            raise InputError("No such game is stored.")
        self._first, self._page, self.offered = first, page, str(page[0].number)
        indent = len(f">  {max(one.number for one in page)}  ")
        headings, *rows = listing.table(
            page, _COLUMNS - indent if self.sitting.has_screen else None
        )
        self._headings = " " * indent + Sheet([headings]).text
        self._rows = [
            Choice("", str(one.number), f"OPEN {one.number}", Sheet([row]).text, row=row)
            for one, row in zip(page, rows, strict=True)
        ]

    def rows(self) -> list[Choice]:
        return self._rows

    def greet(self) -> Reply:
        if len(self._numbers) == len(self._page):
            return Reply()
        shown = f"{self._first + 1:,} to {self._first + len(self._page):,}"
        return Reply(
            f"These are {shown} of {len(self._numbers):,}. GAMES expert won time is a shorter list."
        )

    def obey(self, line: str) -> Reply:
        """Any game's number will do, even if it is on another page."""
        text = without_comment(line)
        return super().obey(f"OPEN {text}" if is_digits(text) else line)

    def step(self, rows: int) -> Reply:
        _, offered = self.choices()
        if 0 <= offered + rows < len(self._page) or len(self._numbers) <= _PAGE:
            return super().step(rows)
        self.turn_page(rows)
        self.offered = str(self._page[0 if rows > 0 else -1].number)
        return self.greet()

    def turn_page(self, pages: int) -> Reply:
        """The first comes again after the last."""
        firsts = range(0, len(self._numbers), _PAGE)
        self._turn_to(firsts[(self._first // _PAGE + pages) % len(firsts)])
        return self.greet()

    def open(self, number: str) -> Reply:
        return self.sitting.enter(self._chosen(number))

    def use(self, action: str, number: str) -> Reply:
        """As if that game were chosen, and then the ``action``."""
        chosen = self._chosen(number or self.offered)
        self.sitting.enter(chosen)
        return chosen.answer(action)

    def _chosen(self, number: str) -> ChosenGame:
        game = whole_number(number, "A game's number")
        with self.sitting.games.database as database, self.sitting.work.stoppable("Loading"):
            saved = games.fetch(database, game)
        if any(one.number == game for one in self._page):
            self.offered = str(game)
        return ChosenGame(self, game, saved)

    def not_a_command(self, word: str, rest: str) -> InputError:
        return self.commands.not_found(word, rest)

    @property
    def title(self) -> str:
        return self._headings

    @property
    def prompt(self) -> str:
        return "games> "

    def shortcuts(self) -> Sequence[Shortcut]:
        pages = [Shortcut("NEWER", "<", "page back"), Shortcut("OLDER", ">", "page on")]
        first, *ways_out = super().shortcuts()
        return [first, *(pages if len(self._numbers) > _PAGE else []), *ways_out]


class ChosenGame(Menu):
    kind = "chosen"
    hotkeys: ClassVar = Menu.hotkeys | {"escape": "CLOSE"}

    def __init__(self, opener: Library, number: int, saved: Saved) -> None:
        super().__init__(opener.sitting, "replay")
        self._opener, self._number, self._saved = opener, number, saved

    def rows(self) -> list[Choice]:
        can_go_on = self._saved.history.game.playing
        is_won = self._saved.history.game.standing.state == "won"
        help_note = ["but then it counts as assisted"] if can_go_on else []
        return [
            Choice("1", "replay", "REPLAY", "watch it"),
            Choice(
                "2", "review", "REVIEW", "see what mattered, and where the time went", *help_note
            ),
            Choice("3", "retry", "RETRY", "play its board again, for no record", *help_note),
            Choice("4", "drill", "DRILL", "practise its mistakes and its slow spots", *help_note),
            *([Choice("5", "resume", "RESUME", "go on with it")] if can_go_on else []),
            *([Choice("5", "race", "RACE", "race against it")] if is_won else []),
            Choice("", "close", "CLOSE", "go back to the list"),
        ]

    def obey(self, line: str) -> Reply:
        """As in the list, a command may name another game."""
        word, rest = split_command(without_comment(line))
        if is_digits(rest) and word in self._opener.commands.by_name:
            return self._opener.obey(line)
        return super().obey(line)

    def replay(self) -> Reply:
        history, notices = self._looked_into(at_answer=False)
        return self.sitting.enter(Replay(self.sitting, history, opener=self), *notices)

    def review(self) -> Reply:
        history, notices = self._looked_into(at_answer=True)
        with self.sitting.work.stoppable("Reviewing"):
            return hindsight.whole_review(history).after(*notices)

    def retry(self) -> Reply:
        history, notices = self._looked_into(at_answer=True)
        return flow.play_again(self.sitting, history).after(*notices)

    def drill(self) -> Reply:
        history, notices = self._looked_into(at_answer=True)
        return drill_game(self.sitting, history).after(*notices)

    def resume(self) -> Reply:
        if not self._saved.history.game.playing:
            raise InputError("That game is over. RETRY plays its board again.")
        return flow.take_up(self.sitting, self._saved)

    def race(self) -> Reply:
        from sweeper.session.race import choosing  # The list itself needs none of the races.

        return choosing.begin(self.sitting, [str(self._number)])

    def close(self) -> Reply:
        return self.sitting.enter(self._opener)

    def _looked_into(self, *, at_answer: bool) -> tuple[History, list[str]]:
        history = self._saved.history
        return history, note_look(self.sitting.games.database, history, at_answer=at_answer)

    @property
    def prompt(self) -> str:
        return f"game {self._number}> "

    @property
    def title(self) -> str:
        game = self._saved.history.game
        result = (
            f"{outcome_of(game.standing.state).capitalize()} after {game.elapsed / 1000:.2f} s."
        )
        return f"Game {self._number}: {words.opening(game, with_seed=False)[0]} {result}"


def open_library(sitting: Sitting, query: Query) -> Reply:
    sitting.games.put_away()
    with whole_history(sitting.games.database) as database, sitting.work.stoppable("Reading"):
        numbers = library.numbers(database, query)
    return sitting.enter(Library(sitting, numbers))


def browse(activity: Activity, filters: str) -> Reply:
    return open_library(activity.sitting, listing.query_in(filters))
