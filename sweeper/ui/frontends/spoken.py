"""``--screen-reader`` at a terminal: sentences, each under the last, and nothing that ticks."""

from __future__ import annotations

from collections import deque

from sweeper.session.reply import Question, Reply
from sweeper.text import printable
from sweeper.ui.output import PLAIN, emit, terminal_size
from sweeper.ui.render.screen_reader import describe
from sweeper.ui.render.text import wrapped
from sweeper.ui.terminal.loop import Console


def say(console: Console, reply: Reply) -> None:
    sentences = [*reply.sentences, *(describe(console.session, reply) if reply.show else [])]
    sentences.sort(key=lambda sentence: isinstance(sentence, Question))
    columns = max(terminal_size().columns - 1, 10)
    texts = [" ".join(sentences), reply.error, *reply.listing()]
    emit([line for text in texts for line in wrapped(text, columns)] + reply.verbatim.splitlines())


class SpokenPrompt:
    def __init__(self, console: Console) -> None:
        from sweeper.ui.terminal.line_editor import Editor

        self._console = console
        self._editor = Editor(console, PLAIN, self._accept, tips=False)
        self._app = self._editor.application([])
        self._pasted: deque[str] = deque()

    def say(self, reply: Reply) -> None:
        if self._console.session.paused:
            self._app.renderer.clear()
        say(self._console, reply)

    def read(self) -> str | Reply:
        if self._pasted:
            line = self._pasted.popleft()
            emit([self._console.prompt() + printable(line)])
            return line
        self._app.erase_when_done = False
        heard: str | Reply = self._app.run(pre_run=self._begin)
        return heard

    def _begin(self) -> None:
        self._editor.next_line()
        self._editor.keep_time(self._tick)

    def _accept(self, lines: list[str]) -> None:
        self._pasted.extend(lines[1:])
        self._app.exit(result=lines[0])

    def _tick(self) -> None:
        if news := self._console.tick():
            self._editor.clear()
            self._app.erase_when_done = True
            self._app.exit(result=news)
