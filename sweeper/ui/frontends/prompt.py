"""The everyday front end: boards are printed, and a live status and prompt stand under them."""

from __future__ import annotations

from collections import deque

from sweeper.session.reply import Reply
from sweeper.text import printable
from sweeper.ui.output import emit
from sweeper.ui.terminal.line_editor import Editor
from sweeper.ui.terminal.loop import Console


class PromptReader:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._editor = Editor(console, self._accept)
        self._app = self._editor.application([])
        self._pasted: deque[str] = deque()

    def read(self) -> str | Reply:
        viewport = self._console.viewport
        if self._pasted:
            line = self._pasted.popleft()
            emit([*viewport.status(), viewport.prompt() + printable(line)])
            return line
        self._app.erase_when_done = False
        heard: str | Reply = self._app.run(pre_run=self._begin)
        return heard

    def hide_board(self) -> None:
        self._app.renderer.clear()

    def _begin(self) -> None:
        self._editor.next_line()
        self._editor.keep_time(self._tick)

    def _accept(self, lines: list[str]) -> None:
        self._pasted.extend(lines[1:])
        self._app.exit(result=lines[0])

    def _tick(self) -> None:
        console, session = self._console, self._console.session
        if late := console.tick():
            self._editor.clear()
            self._interrupt(late)
        elif console.resized() and not (
            session.choosing or session.paused or console.viewport.spoken
        ):
            self._editor.leftover = self._editor.buffer.text
            self._interrupt(Reply(show="diagnostic" if session.diagnostic else "board"))

    def _interrupt(self, reply: Reply) -> None:
        self._app.erase_when_done = True
        self._app.exit(result=reply)
