"""The terminal that a sitting is handed: its streams, its size, its clock, and what it can show."""

from __future__ import annotations

import locale
import os
import re
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

from sweeper.themes import ASCII, MONOCHROME, PLAIN, SCRIPT_THEME, THEMES, Look

# Values of TERM. One that is not known is most likely a modern terminal with 256 colours.
_NO_COLOUR = r"vt[0-9].*|.*-m(ono)?"
_CONSOLE = r"linux.*|cons25.*|ansi|cygwin|sun.*"  # These have neither 256 colours nor our symbols.
_16_COLOURS = r"(xterm|screen|tmux|rxvt|putty|eterm|konsole|gnome)(-(16)?color)?"

_QUIET_SECONDS = 0.5  # Work that is quicker shows no progress.


class Terminal:
    """Any of its streams may be a pipe or a file instead. The input may be closed, as None."""

    clock = staticmethod(time.monotonic)
    sleep = staticmethod(time.sleep)

    def __init__(
        self,
        input: TextIO | None,
        output: TextIO,
        errors: TextIO,
        environment: Mapping[str, str],
        *,
        is_own: bool = False,
    ) -> None:
        self.input, self.output, self.errors = input, output, errors
        self.is_own = is_own  # It is this process's, so the process's signals and locale are its.
        self.has_keyboard = is_terminal(input)
        self._environment = environment
        self.name = environment.get("TERM", "").lower()
        self.can_draw = is_terminal(output) and self.name not in ("dumb", "unknown")
        self._shows_progress = is_terminal(errors)
        self._writing = threading.Lock()
        self._work: tuple[str | Callable[[], str], float] | None = None  # And when it began.
        self._progress_shown = ""
        self._is_watched = False

    @classmethod
    def own(cls) -> Terminal:
        return cls(sys.stdin, sys.stdout, sys.stderr, os.environ, is_own=True)

    @property
    def reads_a_file(self) -> bool:
        """If it does, all its input was written beforehand, and nobody waits for a reply."""
        return self.input is not None and stat.S_ISREG(os.fstat(self.input.fileno()).st_mode)

    @property
    def has_input_waiting(self) -> bool:
        """Whether more input, or its end, can be read at once. Windows can tell only of a file."""
        import select

        if self.input is None or sys.platform == "win32":
            return self.reads_a_file
        return bool(select.select([self.input], [], [], 0)[0])

    def write(self, lines: Sequence[str]) -> None:
        """Print lines, and flush. A bot may be waiting, and a closed pipe should fail at once."""
        if lines:
            self.output.write("\n".join(lines) + "\n")
            self.output.flush()

    def notify(self, notices: Sequence[str]) -> None:
        """Print lines that are no part of the output."""
        for notice in notices:
            with self._writing:
                self._show_progress("")
                print(notice, file=self.errors, flush=True)

    def size(self) -> os.terminal_size:
        """The output may be a pipe to ``tee``, while the player still sits at a terminal."""
        for stream in filter(None, [self.output, self.errors, self.input]):
            with suppress(OSError, ValueError):
                size = os.get_terminal_size(stream.fileno())
                if size.columns and size.lines:
                    return size
        return os.terminal_size((80, 24))

    def look(self, theme: str | None, color: str) -> Look:
        """For a player, given the name of any theme that they chose, and ``--color``."""
        # Some terminals give their background in COLORFGBG.
        is_light = self._environment.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        chosen = THEMES[theme or ("light" if is_light else "default")]
        glyphs = chosen.glyphs if self.can_draw and self._shows_unicode() else ASCII
        if colours := self._colours(color, by_default=self.can_draw):
            return Look(glyphs, chosen.palette if colours == 256 else chosen.palette_16, colours)
        return Look(glyphs, MONOCHROME if self.can_draw else {}, 0)

    def script_look(self, color: str, *, by_default: bool = False) -> Look:
        """For a plain board, which is in colour only on request, or ``by_default``."""
        if not (colours := self._colours(color, by_default)):
            return PLAIN
        palette = SCRIPT_THEME.palette if colours == 256 else SCRIPT_THEME.palette_16
        return Look(SCRIPT_THEME.glyphs, palette, colours)

    def _colours(self, choice: str, by_default: bool) -> int:
        setting = self._environment.get
        forced = choice == "always" or setting("FORCE_COLOR", "") not in ("", "0", "false")
        if choice == "never" or (choice == "auto" and setting("NO_COLOR")):
            return 0
        if not (forced or by_default):
            return 0
        if re.fullmatch(_NO_COLOUR, self.name):
            return 16 if forced else 0
        if re.fullmatch(_CONSOLE, self.name):
            return 16
        return 16 if re.fullmatch(_16_COLOURS, self.name) and not setting("COLORTERM") else 256

    def _shows_unicode(self) -> bool:
        return self._takes_utf8() and not re.fullmatch(f"{_NO_COLOUR}|{_CONSOLE}", self.name)

    def _takes_utf8(self) -> bool:
        # Python may write UTF-8 in any locale, so the locale is asked too.
        is_written = self.output.encoding.lower().startswith("utf")
        return is_written and (not self.is_own or _locale_is_utf8())

    @contextmanager
    def progress(self, doing: str | Callable[[], str]) -> Iterator[None]:
        """After a moment in the ``with``, count the seconds at the cursor. Print nothing inside.

        Another thread does that, so the work need not know of it. If ``doing`` gives an empty
        text, the work is such that Ctrl-C must wait for it.
        """
        if not self._shows_progress or self._work:
            yield
            return
        with self._writing:
            self._work = doing, self.clock()
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch_work, daemon=True).start()
        try:
            yield
        finally:
            with self._writing:
                self._work = None
                self._show_progress("")

    def _watch_work(self) -> None:
        while True:
            time.sleep(_QUIET_SECONDS / 5)
            with self._writing:
                if not self._work:
                    self._is_watched = False
                    return
                doing, began = self._work
                doing, seconds = doing() if callable(doing) else doing, self.clock() - began
                if seconds > _QUIET_SECONDS:
                    way_out = " Ctrl-C stops." if doing else ""
                    self._show_progress(f" {doing or 'Working'}, {seconds:.0f} s.{way_out}")

    def _show_progress(self, text: str) -> None:
        """It rubs out the last text and backs over its own, so the cursor stays where it is."""
        if text != self._progress_shown:
            padded, self._progress_shown = text.ljust(len(self._progress_shown)), text
            with suppress(OSError, ValueError):  # The terminal may have gone.
                print(padded, end="\b" * len(padded), file=self.errors, flush=True)


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    return sys.platform != "win32" or _is_console(stream)


def _is_console(stream: TextIO) -> bool:
    """On Windows, ``isatty`` is true of NUL too. A console's output is also told to obey escape
    codes here, since the classic one prints them as text until then."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        with suppress(OSError, ValueError):
            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
            if ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
                if stream.writable():
                    virtual_terminal_processing = 4
                    ctypes.windll.kernel32.SetConsoleMode(
                        handle, mode.value | virtual_terminal_processing
                    )
                return True
    return False


def _asked_for_the_c_locale() -> bool:
    """Python hides that: as it starts, it sets LC_CTYPE to a UTF-8 locale instead (PEP 538).

    The one trace is that UTF-8 mode comes on by itself, which from Python 3.15 it always does. The
    same happens if LANG names no installed locale, but then nobody has asked for ASCII.
    """
    by_itself = sys.version_info < (3, 15) and not os.environ.get("PYTHONUTF8")
    if not (sys.flags.utf8_mode and by_itself and "LC_CTYPE" in os.environ):
        return False
    try:
        locale.setlocale(locale.LC_MONETARY, os.environ["LANG"])  # We have no other use for it.
    except (KeyError, locale.Error):
        return False
    return True


def _locale_is_utf8() -> bool:
    if sys.platform == "win32":
        return True  # Its console takes Unicode, whatever the code page.
    return locale.nl_langinfo(locale.CODESET) == "UTF-8" and not _asked_for_the_c_locale()
