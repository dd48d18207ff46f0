"""A guest's terminal, at the far end of a channel: for the drivers, and for prompt_toolkit."""

from __future__ import annotations

import io
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TextIO, cast

from prompt_toolkit.application import Application, create_app_session, get_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output.vt100 import Vt100_Output

from sweeper.server.limits import LARGEST_SCREEN, Allowance
from sweeper.session.sitting import GUESTS_LINE
from sweeper.text import InputError
from sweeper.ui.drivers.devices import KeyFilter
from sweeper.ui.terminal import Terminal

#: All that a guest's client may tell us of its environment.
VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG", "COLORTERM", "COLORFGBG", "NO_COLOR")

_LONGEST_PASTE = 4096  # Characters.


class _Display(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send

    def write(self, text: str) -> int:
        self._send(text.replace("\r\n", "\n").replace("\n", "\r\n"))
        return len(text)


class RemoteTerminal(Terminal):
    def __init__(
        self,
        send: Callable[[str], None],
        size: Callable[[], tuple[int, ...]],
        environment: Mapping[str, str],
        work: Allowance,
    ) -> None:
        """``size`` gives the columns and the lines first, or zeros if they are not known."""
        super().__init__(None, cast(TextIO, _Display(send)), io.StringIO(), environment)
        self.can_draw = self.name not in ("", "dumb", "unknown")
        self._allowance, self._size_asked = work, size
        self._size = os.terminal_size((80, 24))

    def size(self) -> os.terminal_size:
        """A new size costs a whole drawing, so it waits until the guest can pay for that."""
        if not self._allowance.seconds_in_debt:
            columns, lines = map(min, self._size_asked(), LARGEST_SCREEN)
            self._size = os.terminal_size((columns or 80, lines or 24))
        return self._size

    def _takes_utf8(self) -> bool:
        """Many clients do not say, and nearly every terminal does."""
        locale = next(filter(None, map(self._environment.get, VARIABLES[:3])), "utf")
        return "utf" in locale.lower()

    @contextmanager
    def attached(self, keyboard: RemoteKeyboard) -> Iterator[None]:
        """The applications that are made in the ``with`` run on this terminal."""
        output = Vt100_Output(
            self.output, lambda: Size(*reversed(self.size())), self.name, enable_cpr=False
        )
        try:
            with create_app_session(keyboard, output):
                yield
        finally:
            clear_typeahead(keyboard)


class RemoteKeyboard(Input):
    """It hands over one key at a time, so that other guests can be served in between."""

    def __init__(self, work: Allowance) -> None:
        """Each drawing of the screen is charged to ``work``."""
        self._work = work
        self._keys: deque[KeyPress] = deque()
        self._parser = KeyFilter(Vt100Parser(self._add))
        self._held = 0  # Characters since the last key.
        self._reader: tuple[Application[Any], Callable[[], None]] | None = None
        self._drawing_began = 0.0

    def feed(self, text: str) -> None:
        self._held += len(text)
        self._parser.feed(text)
        if self._held > _LONGEST_PASTE:
            raise InputError(f"A paste may be at most {_LONGEST_PASTE:,} characters long.")

    def pause(self) -> None:
        """Nothing has come for a moment, so an Escape was the key itself."""
        self._parser.flush()

    def _add(self, key: KeyPress) -> None:
        self._held = 0
        if key.key != Keys.BracketedPaste:
            self._keys.append(key)
            return
        for char in key.data.replace("\r\n", "\n"):
            if char.isprintable() or char in "\r\n":
                self._keys.append(KeyPress(char if char.isprintable() else Keys.Enter, char))

    @property
    def has_keys(self) -> bool:
        return bool(self._keys)

    def press_next(self) -> bool:
        """False if no application is reading just now."""
        if not self._reader or self._reader[0].is_done:
            return False
        app, read = self._reader
        read()
        if len(app.current_buffer.text) > GUESTS_LINE:  # It is entered, to be refused.
            self._keys.appendleft(KeyPress(Keys.Enter, "\r"))
        return True

    # What prompt_toolkit asks of an input.

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        app = get_app()
        app.before_render += self._before_drawing
        app.after_render += self._after_drawing
        self._reader = app, input_ready_callback
        try:
            yield
        finally:
            self._reader = None

    def _before_drawing(self, app: object) -> None:
        self._drawing_began = time.perf_counter()

    def _after_drawing(self, app: object) -> None:
        self._work.spend(time.perf_counter() - self._drawing_began)

    def read_keys(self) -> list[KeyPress]:
        return [self._keys.popleft()]

    def fileno(self) -> int:
        raise io.UnsupportedOperation("A channel has no file.")

    def typeahead_hash(self) -> str:
        return f"guest-{id(self)}"

    @property
    def closed(self) -> bool:
        return False

    def raw_mode(self) -> AbstractContextManager[None]:
        """The guest's client has seen to that."""
        return nullcontext()

    cooked_mode = detach = raw_mode
