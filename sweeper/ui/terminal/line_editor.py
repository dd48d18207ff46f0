"""The command line that the prompt and the full screen share: completion, usage, history, paste."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.search import accept_search
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    AnyContainer,
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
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
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.search import stop_search
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import SearchToolbar

from sweeper.engine.moves import split_word
from sweeper.session.commands import BY_NAME, available, expected, starting_with
from sweeper.session.session import Session
from sweeper.ui.terminal.loop import TICK, Console

_STYLE = Style.from_dict({"prompt": "bold", "usage": "#808080", "button": "reverse"})


class CommandCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed, words, is_path = expected(self._session, document.text_before_cursor)
        if is_path:
            paths = PathCompleter(expanduser=True)
            yield from paths.get_completions(Document(typed), complete_event)
        case = str.upper if typed.isupper() else str.lower
        for word, summary in words:
            yield Completion(case(word), -len(typed), display_meta=summary)


class Editor:
    """``accept`` is given the lines that were entered: one, or all those of a paste."""

    def __init__(self, console: Console, accept: Callable[[list[str]], None]) -> None:
        self._console = console
        self._viewport = console.viewport
        self._accept = accept
        self.buffer = Buffer(
            name=DEFAULT_BUFFER,
            multiline=False,
            completer=CommandCompleter(console.session),
            accept_handler=self._enter,
        )
        self.keys = self._bindings()
        #: Text for the next prompt: the unfinished last line of a paste, say.
        self.leftover = ""

    def application(self, above: list[AnyContainer], **options: Any) -> Application[Any]:
        viewport = self._viewport
        search = SearchToolbar(ignore_case=True, backward_search_prompt="search back: ")
        control = BufferControl(
            self.buffer,
            input_processors=[
                HighlightIncrementalSearchProcessor(),
                BeforeInput(viewport.prompt, style="class:prompt"),
                AfterInput(self._usage, style="class:usage"),
            ],
            search_buffer_control=search.control,
            preview_search=True,
        )
        line = Window(control, wrap_lines=True, dont_extend_height=True)
        status = Window(
            FormattedTextControl(lambda: "\n".join(viewport.status())), dont_extend_height=True
        )
        parts: list[AnyContainer] = [
            ConditionalContainer(status, Condition(lambda: bool(viewport.status()))),
            line,
            search,
        ]
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # Nothing here needs it, and some terminals never answer.
        return Application(
            Layout(HSplit([*above, *parts, CompletionsMenu(max_height=6)]), focused_element=line),
            style=_STYLE,
            include_default_pygments_style=False,
            key_bindings=self.keys,
            color_depth=ColorDepth.DEPTH_8_BIT if viewport.colour else ColorDepth.DEPTH_1_BIT,
            output=output,
            **options,
        )

    def keep_time(self, on_tick: Callable[[], None]) -> None:
        """Call ``on_tick`` for as long as the application runs, and keep the status fresh."""
        app = get_app()

        async def tick() -> None:
            shown = self._viewport.status()
            while True:
                await asyncio.sleep(TICK)
                if app.is_done:
                    return
                if self._console.signalled:
                    app.exit(exception=EOFError)
                    return
                on_tick()
                if shown != (shown := self._viewport.status()):
                    app.invalidate()

        app.create_background_task(tick())

    def clear(self) -> None:
        """Drop what was half typed, in the line or in a search."""
        if get_app().layout.is_searching:
            stop_search()
        self.buffer.reset()

    def next_line(self) -> None:
        self.buffer.reset(Document(self.leftover))
        self.leftover = ""

    def _usage(self) -> str:
        text = self.buffer.text
        word, rest = split_word(text[:100])
        if not word or get_app().is_done or self._viewport.spoken:
            return ""
        matches = starting_with(word, available(self._console.session))
        if matches and matches[0] is BY_NAME.get(word):
            del matches[1:]
        elif rest:
            return ""
        tip = (
            f"{matches[0].usage}: {matches[0].summary}"
            if len(matches) == 1
            else " ".join(match.name for match in matches)
        )
        room = self._viewport.size.columns - len(self._viewport.prompt()) - len(text) - 1
        return f"    {tip}"[: max(room, 0)] if tip else ""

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
