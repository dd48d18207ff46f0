"""The command line that the prompt and the full screen share: completion, tips, history, paste."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_completions, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.search import accept_search
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    AnyContainer,
    BufferControl,
    Dimension,
    Float,
    FloatContainer,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import (
    AfterInput,
    BeforeInput,
    HighlightIncrementalSearchProcessor,
)
from prompt_toolkit.search import stop_search
from prompt_toolkit.widgets import SearchToolbar

from sweeper.session.arguments import Aim
from sweeper.session.commands import available
from sweeper.session.preview import Preview, preview
from sweeper.session.session import Session
from sweeper.ui.output import Look
from sweeper.ui.terminal.application import keep_ticking, new_application
from sweeper.ui.terminal.loop import Console

_MENU_LINES = 6


class CommandCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed, words, is_path = available(self._session).expected(document.text_before_cursor)
        if is_path:
            paths = PathCompleter(expanduser=True)
            yield from paths.get_completions(Document(typed), complete_event)
        case = str.upper if typed.isupper() else str.lower
        for word, summary in words:
            yield Completion(case(word), -len(typed), display_meta=summary)


class Editor:
    """``accept`` is given the lines that were entered: one, or all those of a paste.

    With ``tips``, a few words after the line say what it would do, and ``more_tip`` adds to them.
    """

    def __init__(
        self,
        console: Console,
        look: Look,
        accept: Callable[[list[str]], None],
        *,
        tips: bool = True,
        more_tip: Callable[[Aim], str] = lambda aim: "",
    ) -> None:
        self._console = console
        self._look = look
        self._accept = accept
        self._tips = tips
        self._more_tip = more_tip
        self.prompt: Callable[[], str] = console.prompt
        self.buffer = Buffer(
            name=DEFAULT_BUFFER,
            multiline=False,
            completer=CommandCompleter(console.session),
            accept_handler=self._enter,
        )
        self.keys = self._bindings()
        #: Text for the next prompt: the unfinished last line of a paste, say.
        self.leftover = ""

    def application(self, above: list[Window], **options: Any) -> Application[Any]:
        search = SearchToolbar(ignore_case=True, backward_search_prompt="search back: ")
        control = BufferControl(
            self.buffer,
            input_processors=[
                HighlightIncrementalSearchProcessor(),
                BeforeInput(lambda: self.prompt(), style=self._look.style("key")),
                AfterInput(self._tip, style=self._look.style("dim")),
            ],
            search_buffer_control=search.control,
            preview_search=True,
        )
        line = Window(control, wrap_lines=True, dont_extend_height=True)

        def menu_space() -> int:
            """The menu drops into the lines that are left. With none, it opens over the board."""
            rows, columns = get_app().output.get_size()
            used = sum(part.preferred_height(columns, rows).preferred for part in [*above, line])
            return max(0, min(_MENU_LINES, rows - used)) if has_completions() else 0

        menu = Float(CompletionsMenu(max_height=_MENU_LINES), xcursor=True, ycursor=True)
        parts: list[AnyContainer] = [
            *above,
            line,
            search,
            Window(height=lambda: Dimension.exact(menu_space())),
        ]
        layout = Layout(FloatContainer(HSplit(parts), [menu]), focused_element=line)
        return new_application(layout, self.keys, self._look, **options)

    def keep_time(self, on_tick: Callable[[], None]) -> None:
        """Call ``on_tick`` for as long as the application runs. A signal ends it."""

        def tick() -> None:
            if self._console.signalled:
                get_app().exit(exception=EOFError)
            else:
                on_tick()

        keep_ticking(tick)

    def preview(self) -> Preview:
        return preview(self._console.session, self.buffer.text)

    def clear(self) -> None:
        """Drop what was half typed, in the line or in a search."""
        if get_app().layout.is_searching:
            stop_search()
        self.buffer.reset()

    def next_line(self) -> None:
        self.buffer.reset(Document(self.leftover))
        self.leftover = ""

    def _tip(self) -> str:
        if not self._tips or not self.buffer.text or get_app().is_done:
            return ""
        aim, tip = self.preview()
        room = get_app().output.get_size().columns - len(self.prompt() + self.buffer.text) - 1
        return f"    {tip}{self._more_tip(aim) if aim else ''}"[: max(room, 0)] if tip else ""

    def _enter(self, buffer: Buffer) -> bool:
        buffer.append_to_history()
        self._accept([buffer.text])
        return True  # The text stays until `next_line`.

    def _bindings(self) -> KeyBindings:
        keys, buffer, typing = KeyBindings(), self.buffer, has_focus(DEFAULT_BUFFER)

        @keys.add("c-c", filter=typing)
        @keys.add(Keys.SIGINT)
        def _(event: KeyPressEvent) -> None:
            self.clear()
            self._console.session.question = None

        @keys.add("c-d", filter=typing & Condition(lambda: not buffer.text))
        def _(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError)

        @keys.add("c-z")
        def _(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        @keys.add("enter", filter=~typing)
        def _(event: KeyPressEvent) -> None:
            accept_search.call(event)
            buffer.validate_and_handle()

        @keys.add(Keys.BracketedPaste, filter=typing)
        def _(event: KeyPressEvent) -> None:
            first, *others = event.data.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            buffer.insert_text(first)
            if others:
                lines = [buffer.text, *others[:-1]]
                for line in filter(str.strip, lines):
                    buffer.history.append_string(line)
                self.leftover = others[-1]
                self._accept(lines)

        return keys
