"""The menus: home, the kinds of board, and the settings. Choosing a row runs that row's line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import ClassVar

from sweeper.engine.cells.layout import GRADES
from sweeper.engine.levels import LEVELS
from sweeper.engine.rules import time_allowed
from sweeper.engine.topology import GRIDS
from sweeper.session.command import split_command, without_comment
from sweeper.session.commands import commands_for
from sweeper.session.reply import Aside, Choice, Footnote, Reply, Shortcut
from sweeper.session.sitting import Activity, Sitting
from sweeper.storage import config
from sweeper.text import InputError, listed, minutes, quoted

_PLUS_RULES = (
    "Under plus rules you race a countdown, and some digs offer a mystery effect, which may help "
    "or harm you. Classic rules have neither."
)
_KINDS_OF_BOARD = {
    "random": "bombs anywhere, so you may have to guess",
    "no-guess": "logic alone can clear it",
    "basic": "no guess, and one number at a time is enough",
    "pairs": "no guess, but it takes two numbers together",
    "deep": "no guess, but it takes three numbers or more",
    "evil": "no guess, but it takes such deep steps again and again",
}
_GRIDS = {name: f"a number counts the bombs {kind.counts}" for name, kind in GRIDS.items()}


class Menu(Activity):
    kind = "menu"
    hotkeys: ClassVar = {"up": "PREVIOUS", "down": "NEXT", "c-c": "QUIT"}

    def __init__(self, sitting: Sitting, offered: str) -> None:
        super().__init__(sitting)
        self.offered = offered  # The name of the row that Enter chooses.

    def rows(self) -> list[Choice]:
        raise NotImplementedError

    def choices(self) -> tuple[list[Choice], int]:
        rows = self.rows()
        return rows, [row.name for row in rows].index(self.offered)

    def greet(self) -> Reply:
        return Reply(Aside(f"Choose by name or number. Enter means {self.offered}."))

    def obey(self, line: str) -> Reply:
        text = without_comment(line).lower() or self.offered
        for row in self.rows():
            if text in (row.key, row.name):
                self.offered = row.name
                return self.choose(row)
        return super().obey(line)

    def choose(self, row: Choice) -> Reply:
        return self.run(row.line)

    def step(self, rows: int) -> Reply:
        choices, offered = self.choices()
        self.offered = choices[(offered + rows) % len(choices)].name
        return self.greet()

    def not_a_command(self, word: str, rest: str) -> InputError:
        names = listed([row.name for row in self.rows()], "or")
        return InputError(f"{quoted(f'{word} {rest}'.strip())} is not on the menu: choose {names}.")

    def shortcuts(self) -> Sequence[Shortcut]:
        return [Shortcut("", tip=f"chooses {self.offered}"), *super().shortcuts()]

    @property
    def prompt(self) -> str:
        return "menu> "


class Home(Menu):
    has_logo = True

    def __init__(self, sitting: Sitting, *, welcomes: bool = True, offers: str = "") -> None:
        """Unless it ``offers`` a row by name, Enter goes on with a game, or plays the last level.

        If it ``welcomes`` a player with nothing on record, Enter starts a guided game.
        """
        games, self._trouble = sitting.games, ""
        try:
            self._is_newcomer, last_level, self._unfinished = games.past()
        except InputError as error:
            self._is_newcomer, last_level, self._unfinished = False, None, ""
            self._trouble = str(error)
        chosen_level = sitting.settings.level or last_level
        self._level = chosen_level or "easy"  # The one that a move starts.
        usual = self._level
        if any(kept.history.game.is_under_way for kept in games.in_hand()):
            usual, self._unfinished = "resume", self._unfinished or "the game that you left"
        elif self._is_newcomer and welcomes and not chosen_level:
            usual = "guided"
        super().__init__(sitting, offers or usual)

    def rows(self) -> list[Choice]:
        levels = [self._level_row(str(number), name) for number, name in enumerate(LEVELS, 1)]
        if not self.sitting.at_terminal:
            return levels
        kind = self.sitting.games.options.topology.after(_kind_of_board(self.sitting))
        first = Choice("", "resume", "RESUME", self._unfinished or "no game is unfinished")
        guided = Choice("", "guided", "GUIDED", "a gentle first game", "small, with no guess")
        return [
            *([guided] if self._is_newcomer else []),
            first,
            *levels,
            Choice("", "boards", "BOARDS", kind, "choose no-guess or hex boards here"),
            Choice("6", "daily", "DAILY", "today's board", "the same for everyone"),
            Choice("7", "learn", "LEARN", "a course", "from the first number on"),
            Choice("8", "drill", "DRILL", "puzzles", "from your own mistakes first"),
            Choice("", "race", "RACE", "race a friend", "by a code that you send"),
            Choice("9", "records", "RECORDS", "wins, best times and streaks"),
            *(
                []
                if self._is_newcomer
                else [Choice("", "games", "GAMES", "your past games", "to replay, review or retry")]
            ),
            Choice("0", "settings", "SETTINGS", "theme, keys and mouse"),
        ]

    def _level_row(self, key: str, name: str) -> Choice:
        """What a level is, with the options that were typed."""
        level = self.sitting.games.options.level(name)
        rules = self.sitting.games.options.rules_over(level.rules)
        facts = [level.in_words]
        facts.append(f"{rules.name} rules")
        if allowed := time_allowed(rules, level.bombs):
            facts.append(f"{minutes(allowed)} to finish")
        return Choice(key, name, name, *facts)

    def greet(self) -> Reply:
        reply = super().greet()
        reply.error = self._trouble
        if self.sitting.at_terminal and self.sitting.games.options.rules in (None, "plus"):
            reply.add(Footnote(_PLUS_RULES))
        return reply

    def obey(self, line: str) -> Reply:
        """A move starts the level on offer, and is then played."""
        text = without_comment(line)
        word, rest = split_command(text)
        command = commands_for("game", at_terminal=False).by_name.get(word)
        is_move = command and command.is_move and (word or len(rest.replace(",", " ").split()) > 1)
        if self.sitting.at_terminal and text.lower() in (*_KINDS_OF_BOARD, *GRIDS, "wrap"):
            return boards(self, text.lower())
        if self.sitting.at_terminal and text.lower() in ("play", "start", "new", "new game"):
            return self.run("GUIDED" if self.offered == "guided" else self._level)
        if not is_move:
            return super().obey(line)
        opening = self.run(self.offered if self.offered in LEVELS else self._level)
        reply = self.sitting.activity.answer(line).after(*opening.parts)
        reply.picture = reply.picture or opening.picture
        return reply

    def help(self) -> Reply:
        return Reply(
            "Dig every cell that is not a bomb. To begin, type a row's name or number, and Enter. "
            "In a game, H explains the moves, and MENU comes back here. "
            "HELP EFFECTS lists the mystery effects."
        )

    def last_words(self) -> list[str]:
        return [] if self.sitting.at_terminal else ["Result: unfinished after 0:00"]

    def shortcuts(self) -> Sequence[Shortcut]:
        verb = "plays" if self.offered in LEVELS else "chooses"
        mouse = (
            [] if self.sitting.settings.has_mouse else [Shortcut("MOUSE", tip="turns the mouse on")]
        )
        return [
            Shortcut("", tip=f"{verb} {self.offered}"),
            *(mouse if self.sitting.has_screen else []),
            Shortcut("QUIT", "Quit", "leaves"),
        ]


class Boards(Menu):
    title = "The kind of board that a level deals, and its grid"

    def rows(self) -> list[Choice]:
        topology = self.sitting.games.options.topology
        chosen = _kind_of_board(self.sitting), topology.grid, "wrap" if topology.wrap else ""
        rows = _KINDS_OF_BOARD | _GRIDS | {"wrap": "on or off: opposite edges meet, on any grid"}
        return [
            Choice(
                str(number % 10) if number <= 10 else "",
                name,
                f"BOARDS {name}",
                meaning,
                *(["in use"] if name in chosen else []),
            )
            for number, (name, meaning) in enumerate(rows.items(), 1)
        ]


class SettingsMenu(Menu):
    title = "Settings: choose one to change it"

    def obey(self, line: str) -> Reply:
        """Here ``theme light`` needs no SET before it."""
        key, value = split_command(without_comment(line))
        return super().obey(f"SET {line}" if key in config.MEANINGS and value else line)

    def rows(self) -> list[Choice]:
        return [
            Choice(
                str(number), key, f"SET {key}", config.in_words(self.sitting.settings, key), about
            )
            for number, (key, about) in enumerate(config.MEANINGS.items(), 1)
        ]


def home(activity: Activity) -> Reply:
    return activity.sitting.enter(Home(activity.sitting))


def _kind_of_board(sitting: Sitting) -> str:
    options = sitting.games.options
    return options.grade or ("no-guess" if options.no_guess else "random")


def boards(activity: Activity, kind: str) -> Reply:
    sitting = activity.sitting
    if not kind:
        return sitting.enter(Boards(sitting, _kind_of_board(sitting)))
    options, topology = sitting.games.options, sitting.games.options.topology
    if kind in GRIDS:
        options = options._replace(topology=topology._replace(grid=kind))
    elif kind == "wrap":
        options = options._replace(topology=topology._replace(wrap=not topology.wrap))
    else:
        grade = kind if kind in GRADES else None
        options = options._replace(no_guess=kind == "no-guess", grade=grade)
    options.check()
    sitting.games.options = options
    done = f"Levels now deal {options.topology.after(_kind_of_board(sitting))} boards."
    if not isinstance(activity, Menu):
        return Reply(done, "A level's name starts one.")
    return sitting.enter(Home(sitting, offers=sitting.settings.level or "beginner"), done)


def setting_in(text: str) -> tuple[str, str]:
    """The key that it names, and any value as it is typed."""
    name, _, word = re.sub(r"\s*=\s*|\s+", " ", text, count=1).partition(" ")
    return config.key_named(name), word


def settings(activity: Activity, text: str) -> Reply:
    """With a key alone, that setting takes its next value."""
    sitting = activity.sitting
    if not text:
        return sitting.enter(SettingsMenu(sitting, "theme"))
    key, word = setting_in(text)
    value = config.parse(key, word) if word.strip() else config.next_value(sitting.settings, key)
    sitting.settings = sitting.settings._replace(**{key: value})
    reply = Reply(f"{key} is now {config.in_words(sitting.settings, key)}.")
    if not sitting.settings_path:
        return (
            reply
            if sitting.is_guest
            else reply.add("It is not kept, since nothing is being stored.")
        )
    try:
        config.change(sitting.settings_path, key, value)
    except InputError as error:
        reply.error = f"But it is not kept. {error}"
    return reply


def mouse(activity: Activity, switch: str) -> Reply:
    reply = settings(activity, f"mouse {switch}")
    if not activity.sitting.has_screen:
        return reply.add("It needs a terminal that draws the board, so it has no use here.")
    return reply
