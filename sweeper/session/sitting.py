"""A *sitting* is one player's visit. At each moment it has one *activity*, which answers lines.

A sitting touches no stream or signal, is told how much time has passed, and shares nothing with any
other. So several can run in one process.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.mouse import Buttons, ClickKind, MouseAction, Place, cell_at
from sweeper.engine.moves import IllegalMoveError
from sweeper.engine.topology import SQUARE
from sweeper.session.arguments import Aim
from sweeper.session.command import Command, Lookup, split_command, without_comment
from sweeper.session.commands import PLACES, commands_for
from sweeper.session.games import Games, Kept
from sweeper.session.long_work import LongWork, Stopped
from sweeper.session.reply import Chip, Choice, Picture, Pointer, RacerBar, Reply, Shortcut, Table
from sweeper.storage.config import Settings
from sweeper.text import MAX_LINE, InputError, has_race_code

#: What a click or a key asks of a cell: the usual thing, its next mark, a flag, or a chord.
Gesture = Literal["act", "mark", "flag", "chord"]

GUESTS_LINE = 1000  # Characters, at most.

_GESTURES: dict[ClickKind, Gesture] = {"dig": "act", "mark": "mark", "chord": "chord"}
_LONGEST_TYPED = 2000  # A longer line was pasted, and gets no preview.


class Sitting:
    def __init__(
        self,
        games: Games,
        settings: Settings | None = None,
        *,
        settings_path: str | None = None,
        has_screen: bool = False,
        moves_only: bool = False,
        is_terse: bool = False,
        is_guest: bool = False,
    ) -> None:
        self.games = games
        self.at_terminal = games.at_terminal  # A player is there. Otherwise it is a script.
        self.has_screen = has_screen  # The board is redrawn in place.
        self.settings = settings or Settings()
        self.settings_path = settings_path  # Where a change to them is kept, if anywhere.
        self.moves_only = moves_only  # Refuse every command that is not marked as honest.
        self.is_terse = is_terse  # Replies are not shown, so costly comments are skipped.
        #: It is on someone else's server, so only its activity's own commands work.
        self.is_guest = is_guest
        self.work = LongWork()
        self.activity = Activity(self)  # This one knows only the commands that work anywhere.

    @property
    def has_mouse(self) -> bool:
        return self.has_screen and self.settings.has_mouse

    @property
    def may_roam(self) -> bool:
        """Whether the commands that lead to other activities work."""
        return self.at_terminal and not self.is_guest

    def check_length(self, line: str) -> None:
        if len(line) > (longest := GUESTS_LINE if self.is_guest else MAX_LINE):
            raise InputError(f"That line is longer than {longest:,} characters.")

    def enter(self, activity: Activity, *lead: str) -> Reply:
        """Leave the current activity for this one. The ``lead`` goes just before its greeting."""
        parting = self.activity.leave()
        self.activity = activity
        return activity.greet().after(*parting, *lead)

    def answer(self, line: str, waited: int = 0) -> Reply:
        """Answer a line that arrived after ``waited`` milliseconds."""
        late = self.tick(waited)
        reply = self.activity.answer(line)
        if late:
            reply.after(*late.parts)
            reply.picture = reply.picture or late.picture
        return self.conclude(reply)

    def tick(self, milliseconds: int) -> Reply | None:
        """Let time pass. There is a reply only if that brings news."""
        self.work.begin_line()
        news = self.activity.tick(milliseconds)
        return news and self.conclude(news)

    def conclude(self, reply: Reply) -> Reply:
        """Every reply passes through here on its way to the driver."""
        self.activity.conclude(reply)
        self.activity.picture = reply.picture or self.activity.picture
        return reply

    def end(self) -> list[str]:
        """Store what there is, for some last words."""
        return [*self.activity.last_words(), *self.games.last_words()]


class Activity:
    """Something to do in a sitting: the menu, a game, a drill and so on.

    A subclass sets ``kind``, and has a section of the command table by that name. It overrides
    :meth:`greet`, and whichever other methods it has a use for. Every driver can then run it.
    """

    kind: ClassVar[str] = ""
    #: Keys that stand for a line while nothing is typed, by prompt_toolkit's names for them.
    hotkeys: ClassVar[Mapping[str, str]] = {}
    #: Whether a pasted block is one line with line ends in it, rather than a line at a time.
    takes_whole_paste: ClassVar[bool] = False
    has_logo: ClassVar[bool] = False  # The game's name is drawn above it.

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.picture: Picture | None = None  # The board as it was last shown.
        self.focus: Cell | None = None  # Where the player last acted or looked.
        #: A wrapped board is slid round until this cell is at the top left.
        self.corner: Cell = 0, 0
        self.buttons = Buttons()  # Those that were pressed on the board.
        self.pointer: Pointer | None = None

    # Answering.

    def greet(self) -> Reply:
        return Reply()

    def answer(self, line: str) -> Reply:
        """A line that is wrong, or work that is stopped, gives a refusal."""
        try:
            self.sitting.check_length(line)
            return self.obey(line)
        except InputError as error:
            return Reply(error=str(error))
        except Stopped:
            return Reply(error="Stopped. Nothing has changed.")

    def obey(self, line: str) -> Reply:
        text = without_comment(line)
        return self.run(text) if text else self.on_enter()

    def on_enter(self) -> Reply:
        """Answer an empty line."""
        return Reply()

    def run(self, text: str) -> Reply:
        """Find the command in the table, parse the rest of the line, and call its handler."""
        word, rest = split_command(text)
        command = commands_for(self.kind, at_terminal=self.sitting.may_roam).by_name.get(word)
        if not command and self.sitting.may_roam and has_race_code(text):
            return self.run(f"RACE {text}")
        if not command:
            raise self.not_a_command(word, rest)
        if self.sitting.moves_only and not command.is_honest:
            refusal = "--moves-only allows only moves on this board"
            raise InputError(f"{command.name} is refused: {refusal}.")
        value = command.argument.parse(rest, command.name if word else "", self)
        self.prepare_for(command)
        return command.run(self, value)

    def not_a_command(self, word: str, rest: str) -> InputError:
        if self.sitting.is_guest and word in commands_for("game", at_terminal=True).by_name:
            return InputError(f"A guest has no {word.upper()}. H is for help.")
        if any(word.upper() in command.names for command in PLACES.commands):
            return InputError(f"{word.upper()} works only at a terminal.")
        if len(word) > 2 and word in commands_for("game", at_terminal=False).by_name:
            return InputError(f"{word.upper()} works only in a game. H is for help.")
        return self.commands.not_found(word, rest)

    def prepare_for(self, command: Command) -> None:
        """Called just before a command's handler."""

    def conclude(self, reply: Reply) -> None:
        """Called with every reply, once it is made. It may add to it."""

    def tick(self, milliseconds: int) -> Reply | None:
        return None

    @property
    def news_due(self) -> float | None:
        """In how many milliseconds it has more to say by itself. A script waits for that."""
        return None

    @property
    def is_clock_running(self) -> bool:
        """If it is, Ctrl-Z sends PAUSE."""
        return False

    @property
    def is_paused(self) -> bool:
        """If it is, any click or key sends an empty line."""
        return False

    def cancel(self) -> bool:
        """Drop any question, as Ctrl-C asks, and say whether there was one."""
        return False

    def help(self) -> Reply:
        """The answer to ``H``."""
        anywhere = commands_for("", at_terminal=True).commands
        own = [command for command in self.commands.commands if command not in anywhere]
        return Reply(Table("", [(command.usage, command.summary) for command in own]))

    def quit(self) -> Reply:
        return Reply(ends_sitting=True)

    def leave(self) -> list[str]:
        """Called when the player goes to another activity. It may return a parting sentence."""
        return []

    def last_words(self) -> list[str]:
        """Called in place of :meth:`leave` if the sitting ends here."""
        return self.leave()

    @property
    def commands(self) -> Lookup:
        """Those that are worth suggesting."""
        at_terminal, only_honest = self.sitting.may_roam, self.sitting.moves_only
        return commands_for(self.kind, at_terminal=at_terminal, only_honest=only_honest)

    # What is shown.

    @property
    def title(self) -> str:
        """Whenever it changes, a screen reader says it, and reads a puzzle's board out."""
        return ""

    @property
    def prompt(self) -> str:
        return "> "

    @property
    def draft(self) -> str:
        """Text that the next line begins as, to be edited."""
        return ""

    @property
    def is_over(self) -> bool:
        """Whether its picture is a result, to be left in the scrollback."""
        return False

    def board(self) -> Picture | None:
        """The board as it stands, with nothing lit."""
        return self.picture and self.picture._replace(spotlight=None, turn=None)

    def chips(self) -> list[Chip]:
        return []

    def grid_chips(self) -> list[Chip]:
        """They follow any activity's own. Nothing else may show who is a neighbour."""
        is_plain = not self.picture or self.grid.topology == SQUARE
        return [] if is_plain else [Chip(str(self.grid.topology))]

    def progress(self) -> float | None:
        """The share of the board that is cleared, for a bar."""
        return None

    def racer_bars(self) -> Sequence[RacerBar]:
        """They stand beside the board, or in its place."""
        return ()

    def status(self) -> list[str]:
        """What a script is told under each picture."""
        return [chip.text for chip in self.chips()]

    def choices(self) -> tuple[Sequence[Choice], int]:
        """A menu's rows, and which of them Enter would choose."""
        return (), 0

    def shortcuts(self) -> Sequence[Shortcut]:
        """A subclass puts its own before these, which are the ways out."""
        back = [Shortcut("BACK", "Back", "to the game")] if self.game_to_resume else []
        return [*back, Shortcut("MENU", "Menu", ""), Shortcut("QUIT", "Quit", "")]

    @property
    def game_to_resume(self) -> Kept | None:
        """The game that BACK would go on with."""
        return next(iter(self.sitting.games.in_hand()), None)

    def as_json(self, reply: Reply, line: int) -> dict[str, Any] | None:
        """The object for a reply to the script's ``line``, or None if none is to be written."""
        data: dict[str, Any] = {"ok": not reply.error, "message": reply.message}
        if self.picture:
            data |= {"board": self.grid.rows(self.picture.cells), "status": self.status()}
            data |= self.grid.topology._asdict()
        return data | reply.facts() | {"line": line}

    # Pointing at cells.

    @property
    def grid(self) -> Grid:
        if not self.picture:
            raise InputError("There is no board here.")
        return self.picture.grid

    @property
    def cell_verbs(self) -> Sequence[str]:
        """In a word each, what the gesture "act" does, and "mark" if it does something else.

        There are none while no cell is wanted.
        """
        return ()

    def line_for(self, cell: Cell, gesture: Gesture) -> str | None:
        """The line that a click or a key on this cell stands for, if any."""
        return None

    def use_mouse(self, action: MouseAction, place: Place | None) -> str | None:
        """The line that this stands for, if any. A ``place`` of None is off the board."""
        cell = cell_at(self.grid, *place) if place and self.picture else None
        click = self.buttons.act(action)
        self.pointer = Pointer.on(cell, self.buttons) if self.cell_verbs else None
        return self.line_for_click(cell, click) if click else None

    def line_for_click(self, cell: Cell | None, click: ClickKind) -> str | None:
        return self.line_for(cell, _GESTURES[click]) if cell else None

    def preview(self, line: str) -> tuple[Aim | None, str]:
        """What a half-typed line points at, and in a few words what it would do."""
        if len(line) > _LONGEST_TYPED or not (text := without_comment(line)):
            return None, ""
        word, rest = split_command(text)
        command, aim = self.commands.by_name.get(word), None
        try:
            aim = command.argument.aim(rest, self) if command else None
        except IllegalMoveError:
            return None, "off the board"
        except InputError:
            pass
        if command and aim and command.is_move:
            return aim, self.outcome_of(aim)
        if not word or (rest and not command):
            return aim, ""
        matches = [command] if command else self.commands.starting_with(word)
        if len(matches) == 1:
            return aim, f"{matches[0].usage}: {matches[0].summary}"
        return aim, " ".join(match.name for match in matches)

    def outcome_of(self, aim: Aim) -> str:
        """What Enter would do at the last cell of a half-typed move."""
        return ""
