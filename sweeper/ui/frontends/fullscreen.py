"""``--mouse``: the whole screen. Clicks and keys become the commands that one would type."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from sweeper.engine.cells.grid import NUMBERS, Cell, label
from sweeper.engine.moves import typed
from sweeper.engine.rules import LEVELS
from sweeper.session.reply import Reply
from sweeper.ui.output import emit
from sweeper.ui.terminal.line_editor import Editor
from sweeper.ui.terminal.loop import Console

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_WHEEL = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}
_NEXT_MARK = {"F": "Q", "?": "UQ"}
_MOST_REFUSALS = 3

GUIDE = "Click to dig, right-click to flag; or use the arrows, Enter and Space."
_KEYS = "Arrows move it, Enter acts and Space marks."


class _Area(FormattedTextControl):
    """Text that reports where it was clicked."""

    def __init__(
        self, text: Callable[[], StyleAndTextTuples], on_mouse: Callable[[MouseEvent], None]
    ) -> None:
        super().__init__(text)
        self._on_mouse = on_mouse

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        if mouse_event.event_type not in (MouseEventType.MOUSE_DOWN, *_WHEEL):
            return NotImplemented
        self._on_mouse(mouse_event)
        return None


class FullScreen:
    def __init__(self, console: Console, greeting: Reply) -> None:
        self._console = console
        self._viewport = console.viewport
        self._session = console.session
        self._viewport.reserved = 2
        self._reply = greeting
        self._pictured = Reply(show="board")  # The last reply that had a picture.
        self._text: StyleAndTextTuples = []
        self._has_board = False
        self._skipped = 0  # Lines of a long reply that are scrolled past.
        self._editor = Editor(console, self._accept)
        self._bind_keys()
        buttons = Window(_Area(self._button_text, self._on_button), height=1)
        body = Window(_Area(lambda: self._text, self._on_body))
        self._app = self._editor.application(
            [buttons, body],
            full_screen=True,
            enable_page_navigation_bindings=False,
            mouse_support=True,
        )
        greeting.sentences.append(GUIDE)
        self._show(greeting)

    def run(self) -> None:
        with suppress(EOFError):
            self._app.run(pre_run=lambda: self._editor.keep_time(self._tick))
        self._viewport.reserved, self._viewport.cursor = 1, None
        if self._reply.show and self._reply.leave:  # END's reveal must outlive the full screen.
            emit(self._viewport.frame(self._reply) + self._viewport.status())
        emit(self._console.farewell())

    def _accept(self, lines: list[str]) -> None:
        self._submit(*lines)
        self._editor.next_line()

    def _submit(self, *lines: str) -> None:
        refusals = []
        for number, line in enumerate(lines, 1):
            reply = self._console.submit(line)
            if len(lines) > 1:  # Only the last reply of a paste stays in sight.
                refusals += [f"Line {number}: {reply.error}"] if reply.error else []
                reply.error = " ".join(refusals[:_MOST_REFUSALS])
            self._viewport.cursor = self._cursor_after(reply)
            self._show(reply)
            if reply.leave:
                self._app.exit()
                return

    def _cursor_after(self, reply: Reply) -> Cell | None:
        """It follows the play, but the coach never leaves it on a cell that should not be dug."""
        cursor = self._viewport.cursor
        hinted = reply.hint and reply.hint.move
        if not cursor or cursor not in self._session.game.grid:
            return None
        if reply.target and not (hinted and hinted.action == "dig"):
            return None
        return self._session.focus if reply.turn or reply.target or reply.scroll else cursor

    def _tick(self) -> None:
        if late := self._console.tick():
            self._editor.clear()
            self._show(late)
        elif self._console.resized():
            self._redraw()

    def _show(self, reply: Reply) -> None:
        self._reply, self._skipped = reply, 0
        if reply.show:
            self._pictured = reply
        self._redraw()
        reply.scroll = False

    def _redraw(self) -> None:
        viewport, session, reply = self._viewport, self._session, self._reply
        lines = viewport.words(reply)
        self._has_board = not (session.choosing or session.paused or reply.table or reply.verbatim)
        if self._has_board:
            lines = viewport.picture(self._pictured, lines) + lines
        elif reply.verbatim:
            width = viewport.size.columns
            lines = [line[at : at + width] for line in lines for at in range(0, len(line), width)]
        room = max(2, viewport.size.lines - viewport.reserved - len(viewport.status()))
        overflow = max(0, len(lines) - room)
        self._skipped = max(0, min(self._skipped, overflow))
        shown = lines[self._skipped : self._skipped + room]
        if self._skipped < overflow:
            shown[-1] = "... PageDown shows more."
        self._text = to_formatted_text(ANSI("\n".join([*shown, ""])))
        self._app.invalidate()

    def _buttons(self) -> list[tuple[str, str]]:
        session = self._session
        if session.choosing:
            return [(f"[{name}]", name) for name in LEVELS]
        buttons = [
            (f"[Mode: {session.history.mode}]", "M"),
            ("[Reset]", "R"),
            ("[Hint]", "HINT"),
            ("[Quit]", "QUIT"),
        ]
        if session.game.standing.offer or session.confirm:
            buttons += [("[Yes]", "Y"), ("[No]", "N")]
        return buttons

    def _button_text(self) -> StyleAndTextTuples:
        return [part for name, _ in self._buttons() for part in (("class:button", name), ("", " "))]

    def _on_button(self, event: MouseEvent) -> None:
        x = event.position.x
        for name, command in self._buttons():
            if 0 <= x < len(name) and event.button == MouseButton.LEFT:
                self._submit(command)
            x -= len(name) + 1

    def _on_body(self, event: MouseEvent) -> None:
        window = self._viewport.window
        if event.event_type in _WHEEL:
            self._scroll(_WHEEL[event.event_type])
        elif not self._has_board:
            if not self._session.choosing:
                self._submit("B")
        elif cell := window.cell_at(event.position.x, event.position.y + self._skipped):
            self._viewport.cursor = None
            self._act(cell, mark=event.button == MouseButton.RIGHT)

    def _scroll(self, rows: int) -> None:
        window, grid = self._viewport.window, self._session.game.grid
        if not self._has_board:
            self._page(rows)
        elif len(window.rows) < grid.height:
            row = min(max(window.rows[len(window.rows) // 2] + rows, 0), grid.height - 1)
            self._submit(f"SCROLL {typed((row, window.cols[len(window.cols) // 2]))}")

    def _page(self, lines: int) -> None:
        self._skipped += lines
        self._redraw()

    def _act(self, cell: Cell, *, mark: bool) -> None:
        game = self._session.game
        face = game.board.cells[game.grid.index(cell)]
        command = _NEXT_MARK.get(chr(face), "F") if mark else "C" if face in NUMBERS else ""
        self._submit(f"{command} {typed(cell)}")

    def _move_cursor(self, rows: int, cols: int) -> None:
        viewport, grid = self._viewport, self._session.game.grid
        if not self._has_board:
            self._scroll(rows)
            return
        row, col = viewport.cursor or self._session.focus or (0, 0)
        viewport.cursor = (
            min(max(row + rows, 0), grid.height - 1),
            min(max(col + cols, 0), grid.width - 1),
        )
        self._redraw()

    def _bind_keys(self) -> None:
        keys = self._editor.keys
        idle = has_focus(DEFAULT_BUFFER) & Condition(lambda: not self._editor.buffer.text)
        on_board = idle & Condition(lambda: self._has_board)

        def arrow(event: KeyPressEvent) -> None:
            self._move_cursor(*_ARROWS[event.key_sequence[0].key])

        def press(event: KeyPressEvent) -> None:
            unseen = not self._viewport.cursor and self._session.focus
            self._viewport.cursor = cell = self._viewport.cursor or self._session.focus or (0, 0)
            if unseen:  # The player did not put the cursor there, so first show where it is.
                self._show(Reply(f"The cursor is on {label(cell)}. {_KEYS}", show="board"))
            else:
                self._act(cell, mark=event.data == " ")

        def page(event: KeyPressEvent) -> None:
            half = self._viewport.size.lines // 2
            self._page(half if event.key_sequence[0].key == "pagedown" else -half)

        for name in "pageup", "pagedown":
            keys.add(name)(page)
        for name in _ARROWS:
            keys.add(name, filter=idle)(arrow)
        for name in "enter", " ":
            keys.add(name, filter=on_board)(press)
