"""What the subcommands that run an activity share: their options, the sitting, and its driver."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click

from sweeper.cli.arguments import F, choice, flag
from sweeper.session.games import Games
from sweeper.session.options import Options
from sweeper.session.reply import Reply
from sweeper.session.sitting import Sitting
from sweeper.storage import config
from sweeper.text import InputError
from sweeper.themes import THEMES, Look
from sweeper.ui.drivers.script import JsonDriver, ScriptDriver, ScriptLine, TextDriver, read_lines
from sweeper.ui.terminal import Terminal

if TYPE_CHECKING:
    from sweeper.storage.database import Database


def _all_of(*options: Callable[[F], F]) -> Callable[[F], F]:
    def add(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return add


look_options = _all_of(
    click.option("--theme", type=choice(list(THEMES)), help="How the board looks at a terminal."),
    click.option(
        "--color",
        type=choice(["auto", "always", "never"]),
        default="auto",
        help="Colour the board. auto does on a terminal, and follows NO_COLOR and FORCE_COLOR.",
    ),
    flag("--screen-reader", text="Say what changes in sentences, with no grid."),
)
player_options = _all_of(
    flag("--fullscreen", "--mouse", text="Use the mouse or the arrow keys."),
    click.option(
        "--keys",
        type=choice(config.KEYS),
        help="Type at the prompt, or use the full screen with arrows or vi keys.",
    ),
    look_options,
    flag("--no-history", text="Store nothing: no autosave and no records."),
)
game_options = _all_of(
    player_options,
    flag("--json", "as_json", text="Answer each line with a line of JSON."),
    flag("--quiet", text="In a script, print only the end."),
    flag("--strict", text="In a script, stop at a refused line, with exit 1."),
)


def own_database() -> Database:
    from sweeper.storage.database import Database

    return Database()


class Launch:
    """How a subcommand was asked to run. It takes the options above out of ``given``."""

    def __init__(self, given: dict[str, Any], *, is_watched: bool = False) -> None:
        """What ``is_watched`` reads no lines unless it has a screen: it is only printed."""
        self.terminal, self._is_watched = Terminal.own(), is_watched
        self.color: str = given.pop("color")
        self._theme, self._keys, self._has_mouse = (
            given.pop(name, None) for name in ("theme", "keys", "fullscreen")
        )
        self._is_spoken, self._no_history, self.as_json, self.is_quiet, self._is_strict = (
            bool(given.pop(name, False))
            for name in ("screen_reader", "no_history", "as_json", "quiet", "strict")
        )
        self.at_terminal = self.terminal.has_keyboard and not self.as_json
        self.has_screen = self.at_terminal and self.terminal.can_draw and not self._is_spoken
        self.wants_pointer = self._has_mouse or self._keys not in (None, "prompt")
        self._problems: list[str] = []
        option = "--fullscreen (or --mouse)" if self._has_mouse else f"--keys {self._keys}"
        if self.wants_pointer and self._is_spoken:
            raise InputError(
                f"{option} draws a grid and --screen-reader does without one: choose one."
            )
        if self.wants_pointer and not self.at_terminal:
            raise InputError(
                f"{option} needs a terminal, so it cannot be used with a script or --json."
            )
        if self.wants_pointer and not self.has_screen:
            self._problems.append("This terminal cannot show the full screen, so it is off.")
        if is_watched:
            self.at_terminal = self.has_screen

    def _settings(self) -> tuple[config.Settings, str]:
        """Those in the file, with the options over them; and the file."""
        path = config.config_path()
        settings, problems = config.read(path)
        self._problems += problems
        settings = settings._replace(theme=self._theme or settings.theme)
        if self._has_mouse:
            keys = "arrows" if settings.keys == "prompt" else settings.keys
            settings = settings._replace(keys=keys, mouse=True)
        elif self._keys == "prompt":
            settings = settings._replace(mouse=None)
        return settings._replace(keys=self._keys or settings.keys), path

    def report(self, reply: Reply) -> list[str]:
        """A reply's lines, for a subcommand that only prints."""
        from sweeper.ui.report import report_lines, spoken_report

        if self._is_spoken:
            return spoken_report(reply)
        return report_lines(reply, self.terminal, self._report_look)

    @cached_property
    def _report_look(self) -> Look:
        if not self.terminal.can_draw:
            return self.terminal.script_look(self.color)
        theme = self._settings()[0].theme
        self.terminal.notify(self._problems)
        return self.terminal.look(theme, self.color)

    def sitting(
        self,
        options: Options | None = None,
        *,
        seed: int | None = None,
        diagnostic: bool = False,
        moves_only: bool = False,
    ) -> Sitting:
        """Only a sitting at a terminal reads the settings, or stores anything."""
        stores = self.at_terminal and not self._no_history
        kind = Games
        if stores:
            from sweeper.session.stored_games import StoredGames

            kind = StoredGames
        games = kind(
            options or Options(),
            own_database,
            seed=seed,
            at_terminal=self.at_terminal,
            diagnostic=diagnostic,
        )
        settings, path = self._settings() if self.at_terminal else (None, None)
        return Sitting(
            games,
            settings,
            settings_path=path if stores else None,
            has_screen=self.has_screen,
            moves_only=moves_only,
            is_terse=self.is_quiet and not (self.at_terminal or self.as_json),
        )

    def run(
        self,
        sitting: Sitting,
        begin: Callable[[], Reply],
        lines: Iterable[ScriptLine] | None = None,
    ) -> int:
        """``begin`` enters the first activity. A script is given ``lines``, or else the input."""
        terminal = self.terminal
        with terminal.progress(lambda: sitting.work.doing):
            greeting = begin()
        if self.at_terminal:
            from sweeper.ui.drivers.player import run_at_terminal

            greeting.error = " ".join([*self._problems, greeting.error]).strip()
            run_at_terminal(sitting, greeting, terminal, self.color, is_spoken=self._is_spoken)
            return 0
        driver: ScriptDriver = JsonDriver(sitting, terminal, is_quiet=self.is_quiet)
        if not self.as_json:
            look = terminal.script_look(
                self.color, by_default=self._is_watched and terminal.can_draw
            )
            driver = TextDriver(sitting, terminal, look, is_spoken=self._is_spoken)
        return driver.run(
            greeting, read_lines(terminal) if lines is None else lines, strict=self._is_strict
        )
