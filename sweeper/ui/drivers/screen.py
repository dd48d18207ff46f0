"""The screen driver: any activity, redrawn in place above the command line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from prompt_toolkit.application import get_app
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import DynamicKeyBindings, KeyBindings, KeyPressEvent
from prompt_toolkit.layout import UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent

from sweeper.session.arguments import Aim
from sweeper.session.reply import Reply
from sweeper.session.sitting import Activity
from sweeper.text import percent
from sweeper.themes import Look
from sweeper.ui.drivers.command_line import CommandLine
from sweeper.ui.drivers.console import Console
from sweeper.ui.drivers.devices import interruptible
from sweeper.ui.render.hud import Tip
from sweeper.ui.render.screen import Frame, Screen
from sweeper.ui.render.text import Line, paragraph, printed, widest

_MOST_REFUSALS = 3
_KEPT_LINES = 120  # A finished game is left in the scrollback whole, if it is no taller than this.


class Canvas(UIControl):
    """Lines that are already fitted to the terminal."""

    def __init__(self, lines: Callable[[], Sequence[Line]], on_mouse: Callable[[MouseEvent], None]):
        self._lines, self._on_mouse = lines, on_mouse

    def preferred_height(self, width: int, most: int, wrap: bool, prefix: object) -> int:
        return len(self._lines())

    def create_content(self, width: int, height: int) -> UIContent:
        # prompt_toolkit moves a click past a line's end back onto it, so each ends in a space.
        lines = self._lines()
        return UIContent(
            lambda number: [*[span[:2] for span in lines[number]], ("", " ")],
            len(lines),
            show_cursor=False,
        )

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        self._on_mouse(mouse_event)


class ScreenDriver(CommandLine):
    is_full_screen = False

    def __init__(self, console: Console, look: Look, history: History) -> None:
        super().__init__(console, look, history)
        self.settings = self.sitting.settings
        self.screen = Screen(self.sitting, look, console.terminal.size(), self.tips)
        self._frame, self._drawn_at = Frame([]), -1
        self._moving_parts: object = None  # As they were last drawn.
        self._ending: list[Line] = []  # The screen of a game that is over, for the scrollback.
        self._is_printed = False  # The last reply was too long, and was printed above the prompt.
        self._hotkeys: dict[type[Activity], KeyBindings] = {}
        main = Canvas(
            lambda: self.frame.main, lambda event: self.on_mouse(event, self.frame.indent)
        )
        left = Canvas(lambda: self.frame.left, lambda event: self.on_mouse(event, 0))
        self.app = self.application(
            [Window(main, dont_extend_height=True)],
            [Window(left, width=lambda: self.frame.indent)],
            DynamicKeyBindings(self._activitys_keys),
            full_screen=self.is_full_screen,
            erase_when_done=not self.is_full_screen,
            mouse_support=self.settings.has_mouse,
        )

    async def run(self, reply: Reply) -> Reply | None:
        """If the settings have changed how it must be run, it returns the reply to show next."""
        with suppress(EOFError):
            if unshown := await self.run_application(self.app, lambda: self.show(reply)):
                assert isinstance(unshown, Reply)
                return unshown
        activity, last = self.sitting.activity, self.screen.pager.reply
        if activity.picture:  # The last board stays on the terminal, with no question about it.
            is_plain = (
                last.picture and not last.picture.spotlight and not self.screen.covers_board()
            )
            self.screen.show(last if is_plain else Reply(), in_steps=False)
            activity.picture = activity.picture if is_plain else activity.board()
            self.console.terminal.write(printed(self._printout()))
        return None

    # Drawing.

    @property
    def frame(self) -> Frame:
        """It is made once for each redraw."""
        if self._drawn_at != (now := self.app.render_counter):
            self._drawn_at, self._frame = now, self.new_frame()
            self.before_drawing(self._frame)
        return self._frame

    def before_drawing(self, frame: Frame) -> None:
        """Called as prompt_toolkit begins to draw."""

    def new_frame(self) -> Frame:
        screen = self.screen
        screen.size, self._moving_parts = self.console.terminal.size(), self._what_moves()
        typed = self.sitting.activity.preview(self.buffer.text)[0]
        if typed and self.is_covered:
            self.show(Reply())
        if self._is_printed:
            return Frame(screen.status_bar(screen.columns) if self.sitting.activity.is_over else [])
        return screen.frame(typed or self.cursor_aim(), is_typing=bool(typed))

    def _what_moves(self) -> object:
        """What may change with no reply."""
        activity = self.sitting.activity
        chips = [(chip.text, chip.role) for chip in activity.chips()]
        return chips, activity.pointer, activity.racer_bars()

    @property
    def is_covered(self) -> bool:
        """Whether a long reply stands in the board's place."""
        return self._is_printed or self.screen.covers_board()

    def cursor_aim(self) -> Aim | None:
        return None

    def tips(self) -> list[Tip]:
        return self.console.tips()

    def tip(self) -> str:
        activity, text = self.sitting.activity, self.buffer.text
        if not text or get_app().is_done or (activity.takes_whole_paste and not activity.picture):
            return ""
        aim, tip = activity.preview(text)
        if aim and aim.cell and activity.picture and activity.picture.odds:
            chance = activity.picture.odds[aim.cell[0]][aim.cell[1]]
            tip += "" if chance is None else f", {percent(chance)} chance of a bomb"
        room = self.screen.columns - self.frame.indent - len(self.prompt() + text)
        return f"    {tip.removeprefix(', ')}"[: max(room, 0)] if tip else ""

    def show(self, reply: Reply) -> None:
        screen, activity = self.screen, self.sitting.activity
        screen.show(reply)
        if activity.is_over and (not self._ending or (reply.picture and reply.picture.truth)):
            self._ending = self._printout()
        self._is_printed = False
        if not self.is_full_screen and screen.covers_board():
            self._print_long_reply()

    def _print_long_reply(self) -> None:
        """So that all of it can be scrolled back to, and a link is not cut in pieces."""
        screen, size = self.screen, self.screen.size
        lines = screen.pager.words(screen.page_columns())
        if screen.is_large and len(lines) + 4 < size.lines and widest(lines) < size.columns:
            return
        back = (
            "Enter shows the board again." if self.sitting.activity.picture else "Enter goes back."
        )
        if len(lines) + 1 != size.lines:  # Otherwise it just fits, but not with this.
            lines = lines + paragraph(back, screen.columns, self.look.style("dim"))
        self._print(printed(lines))
        self._is_printed = True

    def _printout(self) -> list[Line]:
        activity, lines = self.sitting.activity, self.screen.size.lines
        is_whole = activity.is_over and activity.grid.height < _KEPT_LINES - lines
        return self.screen.printout(_KEPT_LINES if is_whole else lines)

    def _print(self, lines: list[str]) -> None:
        """Write above the application. It goes through prompt_toolkit, which Windows needs."""
        self.app.renderer.erase()
        self.app.output.write_raw("\r\n".join([*lines, ""]))
        self.app.output.flush()

    # Lines.

    def accept(self, lines: list[str], leftover: str) -> None:
        self.clear(leftover)
        self.submit(*lines)

    def submit(self, *lines: str, is_click: bool = False) -> None:
        refusals, draft = [], self.sitting.activity.draft
        if draft and self.buffer.text == draft:  # A click has come in its place.
            self.clear()
        for number, line in enumerate(lines, 1):
            if len(lines) == 1 and not line.strip() and self.read_on():
                return
            activity, was_over = self.sitting.activity, self.sitting.activity.is_over
            with interruptible(self.app.input) if self.console.terminal.is_own else nullcontext():
                reply = self.console.submit(line, is_click=is_click)
            if len(lines) > 1:  # Only the last reply of a paste stays in sight.
                refusals += [f"Line {number}: {reply.error}"] if reply.error else []
                reply.error = " ".join(refusals[:_MOST_REFUSALS])
            if was_over and self.sitting.activity is not activity and not self.is_full_screen:
                # The finished game is left in the scrollback, just above the top of the screen.
                below = self.screen.size.lines - 1
                self._print([*printed(self._ending), *[""] * below])
                self.app.output.cursor_up(below)
            if self.sitting.settings == self.settings or reply.ends_sitting:
                self.show(reply)  # Otherwise the next driver will.
            if reply.ends_sitting or self.sitting.work.interrupted:
                break  # Ctrl-C drops the rest of a paste.
        if draft := self.sitting.activity.draft:
            self.clear(draft)
        if reply.ends_sitting or self.sitting.settings != self.settings:
            self.app.exit(result=None if reply.ends_sitting else reply)

    def read_on(self) -> bool:
        """Enter first serves to read the rest of a reply. False if none is left."""
        if self._is_printed:
            self.show(Reply())
            return True
        return self.screen.read_on()

    def tick(self) -> None:
        screen = self.screen
        if self.console.terminal.size().columns < screen.size.columns and not self._is_printed:
            self.app.renderer.clear()  # The terminal has wrapped the old lines, out of our reach.
            self.app.invalidate()
        if not self.take_news() and self._what_moves() != self._moving_parts:
            self.app.invalidate()

    def take_news(self) -> bool:
        """Let the clock catch up, and say whether that brought any."""
        was_running = self.sitting.activity.is_clock_running
        if not (news := self.console.tick()):
            return False
        if news.ends_sitting:
            self.app.exit()
            return True
        if was_running and self.sitting.activity.is_over:
            self.clear()  # What was half typed was meant for a game that went on.
        self.show(news)
        self.app.invalidate()
        return True

    def on_mouse(self, event: MouseEvent, indent: int) -> None:
        """On Windows' console, clicks come this way rather than as reports."""

    def hotkeys(self) -> dict[str, str]:
        return {key: line for key, line in self.sitting.activity.hotkeys.items() if key != "c-c"}

    def is_idle(self) -> bool:
        """Whether nothing is being typed, so that a key may stand for a line."""
        return not self.buffer.text

    def _activitys_keys(self) -> KeyBindings:
        kind = type(self.sitting.activity)
        if kind not in self._hotkeys:
            keys = self._hotkeys[kind] = KeyBindings()
            idle = has_focus(DEFAULT_BUFFER) & Condition(
                lambda: self.is_idle() and not self.is_covered
            )

            def send(event: KeyPressEvent) -> Any:
                self.submit(self.hotkeys()[event.key_sequence[0].key])

            for key in self.hotkeys():
                keys.add(key, filter=True if key == "f2" else idle, eager=True)(send)
        return self._hotkeys[kind]
