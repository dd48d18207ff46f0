"""The line that the player types on: completion, a tip, history and paste; and its application."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_completions, has_focus
from prompt_toolkit.history import DummyHistory, History
from prompt_toolkit.key_binding import (
    KeyBindings,
    KeyBindingsBase,
    KeyPressEvent,
    merge_key_bindings,
)
from prompt_toolkit.key_binding.bindings.search import accept_search
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    Dimension,
    Float,
    FloatContainer,
    HSplit,
    Layout,
    VSplit,
    Window,
)
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import (
    AfterInput,
    BeforeInput,
    HighlightIncrementalSearchProcessor,
)
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.search import stop_search
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import SearchToolbar

from sweeper.session.reply import Reply
from sweeper.session.sitting import Sitting
from sweeper.text import has_race_code, printable
from sweeper.themes import PLAIN, Look
from sweeper.ui.drivers.console import TICK, Console

_MENU_LINES = 6
_MOST_RECENT = 200  # Lines, or edits of one.
_DEPTHS = {0: ColorDepth.DEPTH_1_BIT, 16: ColorDepth.DEPTH_4_BIT, 256: ColorDepth.DEPTH_8_BIT}
_FRAME = 0.02  # Seconds. Nothing that moves by itself is drawn more often.
ESCAPE_WAIT = 0.1  # Seconds before a lone Escape is taken for the key itself.


class CommandCompleter(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        expected = self._sitting.activity.commands.expected(document.text_before_cursor)
        if expected.path:
            paths = PathCompleter(expanduser=True)
            yield from paths.get_completions(Document(expected.typed), event)
        case = str.upper if expected.typed.isupper() else str.lower
        for word, summary in expected.words:
            yield Completion(case(word), -len(expected.typed), display_meta=summary)


class RecentLines(DummyHistory):
    """What Up goes back through. prompt_toolkit copies all of it after every line."""

    def append_string(self, string: str) -> None:
        self._loaded = True
        self._loaded_strings = [string, *self._loaded_strings[: _MOST_RECENT - 1]]


class _Line(Buffer):
    def save_to_undo_stack(self, clear_redo_stack: bool = True) -> None:
        """A line that is edited for ever must not fill the memory."""
        super().save_to_undo_stack(clear_redo_stack)
        del self._undo_stack[:-_MOST_RECENT]


class CommandLine:
    """A subclass says what is done with the lines that are entered, and with news."""

    def __init__(self, console: Console, look: Look, history: History) -> None:
        self.console, self.sitting, self.look = console, console.sitting, look
        self.buffer = _Line(
            name=DEFAULT_BUFFER,
            multiline=False,
            history=history,
            completer=CommandCompleter(console.sitting),
            accept_handler=self._on_enter,
        )
        self.keys = self._bindings()

    def accept(self, lines: list[str], leftover: str) -> None:
        """One line, or all those of a paste, whose unfinished last line is ``leftover``."""
        raise NotImplementedError

    def tick(self) -> None:
        raise NotImplementedError

    def show(self, reply: Reply) -> None:
        raise NotImplementedError

    def prompt(self) -> str:
        return self.sitting.activity.prompt

    def tip(self) -> str:
        """A few words to stand after the line."""
        return ""

    def application(
        self, above: list[Window], left: list[Window], *more_keys: KeyBindingsBase, **options: Any
    ) -> Application[Any]:
        look = self.look
        search = SearchToolbar(ignore_case=True, backward_search_prompt="search back: ")
        control = BufferControl(
            self.buffer,
            input_processors=[
                HighlightIncrementalSearchProcessor(),
                BeforeInput(self.prompt, style=look.style("key")),
                AfterInput(self.tip, style=look.style("dim")),
            ],
            search_buffer_control=search.control,
            preview_search=True,
        )
        line = Window(control, wrap_lines=True, dont_extend_height=True)

        def menu_space() -> Dimension:
            """The menu drops into the lines that are left. With none, it opens over the board."""
            rows, columns = get_app().output.get_size()
            if not has_completions():
                return Dimension.exact(0)
            used = sum(part.preferred_height(columns, rows).preferred for part in [*above, line])
            return Dimension.exact(max(0, min(_MENU_LINES, rows - used)))

        column = HSplit([*above, line, search, Window(height=menu_space)])
        menu = Float(CompletionsMenu(max_height=_MENU_LINES), xcursor=True, ycursor=True)
        styles = {
            f"completion-menu{part}.completion{state}": f"noinherit {look.style(role)}"
            for part in ("", ".meta")
            for state, role in (("", "button"), (".current", "aim"))
        }
        app: Application[Any] = Application(
            Layout(FloatContainer(VSplit([*left, column]), [menu]), focused_element=line),
            style=Style.from_dict(styles),
            include_default_pygments_style=False,
            key_bindings=merge_key_bindings([self.keys, *more_keys]),
            color_depth=_DEPTHS[look.colours],
            enable_page_navigation_bindings=False,
            **options,
        )
        app.ttimeoutlen = ESCAPE_WAIT
        return app

    async def run_application(self, app: Application[Any], begin: Callable[[], None]) -> Any:
        """It ticks several times a second. Ctrl-D or a signal ends it with EOFError."""

        async def keep_time() -> None:
            while True:
                due = self.sitting.activity.news_due
                await asyncio.sleep(TICK if due is None else min(max(due / 1000, _FRAME), TICK))
                if app.is_done:
                    return
                if self.console.signalled:
                    app.exit(exception=EOFError)
                else:
                    self.tick()

        def start() -> None:
            begin()
            app.create_background_task(keep_time())

        is_own = self.console.terminal.is_own
        return await app.run_async(start, set_exception_handler=is_own, handle_sigint=is_own)

    def clear(self, text: str = "") -> None:
        """Drop what was half typed, in the line or in a search."""
        if get_app().layout.is_searching:
            stop_search()
        self.buffer.reset(Document(text))

    def _on_enter(self, buffer: Buffer) -> bool:
        buffer.append_to_history()
        self.accept([buffer.text], "")
        return True  # What the line holds next is for `accept` to say.

    def _bindings(self) -> KeyBindings:
        keys, buffer, typing = KeyBindings(), self.buffer, has_focus(DEFAULT_BUFFER)

        @keys.add("c-c", filter=typing)
        @keys.add(Keys.SIGINT)
        def _(event: KeyPressEvent) -> None:
            activity = self.sitting.activity
            if not buffer.text and "c-c" in activity.hotkeys:
                self.accept([activity.hotkeys["c-c"]], "")
                return
            had_text = bool(buffer.text)
            self.clear()
            was_signal = event.key_sequence[0].key == Keys.SIGINT  # It has just stopped long work.
            if not (activity.cancel() or had_text or was_signal):
                self.show(Reply("QUIT or Ctrl-D leaves."))

        @keys.add("c-d", filter=typing & Condition(lambda: not buffer.text))
        def _(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError)

        @keys.add("c-z")
        def _(event: KeyPressEvent) -> None:
            if self.console.terminal.is_own:
                event.app.suspend_to_background()

        @keys.add("enter", filter=~typing)
        def _(event: KeyPressEvent) -> None:
            accept_search.call(event)
            buffer.validate_and_handle()

        @keys.add(Keys.Vt100MouseEvent)
        def _(event: KeyPressEvent) -> None:
            """prompt_toolkit's own handler raises on a report that it does not know."""

        def ignore(event: KeyPressEvent) -> None:
            """With readline's counts and macros, a few keys could ask for minutes of work."""

        keys.add("c-x", eager=True)(ignore)
        for digit in "-0123456789":
            keys.add("escape", digit)(ignore)

        @keys.add(Keys.BracketedPaste, filter=typing)
        def _(event: KeyPressEvent) -> None:
            first, *others = event.data.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            if has_race_code(event.data):  # A chat may have wrapped it.
                first, others = " ".join([first, *others]), []
            buffer.insert_text(first)
            if others and self.sitting.activity.takes_whole_paste:
                self.accept(["\n".join([buffer.text, *others])], "")
            elif others:
                lines = [buffer.text, *others[:-1]]
                for line in filter(str.strip, lines):
                    buffer.history.append_string(line)
                self.accept(lines, others[-1])

        return keys


class LineByLine(CommandLine):
    """For a screen reader: each line is edited by itself, and then stays where it is."""

    def __init__(self, console: Console) -> None:
        super().__init__(console, PLAIN, RecentLines())
        self._app = self.application([], [])
        self._pasted: list[str] = []
        self._leftover = ""

    def read(self) -> str | Reply:
        """A line, or news that could not wait for one."""
        if self._pasted:
            self.console.terminal.write([self.prompt() + printable(self._pasted[0])])
            return self._pasted.pop(0)
        self._app.erase_when_done, text = False, self._leftover or self.sitting.activity.draft
        heard: str | Reply = asyncio.run(self.run_application(self._app, lambda: self.clear(text)))
        return heard

    def accept(self, lines: list[str], leftover: str) -> None:
        self._pasted, self._leftover = lines[1:], leftover
        self._app.exit(result=lines[0])

    def tick(self) -> None:
        if news := self.console.tick():
            self.show(news)

    def show(self, reply: Reply) -> None:
        self._leftover = "" if self.sitting.activity.is_over else self.buffer.text
        self._app.erase_when_done = True
        self._app.exit(result=reply)
