"""The screen driver with the mouse and a cursor. Their actions become the lines one would type."""

from __future__ import annotations

from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output.vt100 import Vt100_Output

from sweeper.engine.cells.grid import Cell, Grid, label
from sweeper.engine.mouse import MouseAction, Place
from sweeper.engine.moves import typed
from sweeper.session.arguments import Aim
from sweeper.session.reply import Reply
from sweeper.session.sitting import Gesture
from sweeper.themes import Look
from sweeper.ui.drivers.console import Console
from sweeper.ui.drivers.devices import Button, Happening, Report, read_reports
from sweeper.ui.drivers.overpaint import Overpaint, Prompt
from sweeper.ui.drivers.screen import ScreenDriver
from sweeper.ui.render.hud import Tip
from sweeper.ui.render.screen import Frame
from sweeper.ui.render.text import Line, width

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

_WHEEL = {"wheel-up": -3, "wheel-down": 3}
_PRESSES: dict[Button, MouseAction] = {
    "left": "L+",
    "right": "R+",
    "middle": "M+",
    "shift-left": "shiftL+",
}
_RELEASES: dict[Button, MouseAction] = {"left": "L-", "right": "R-", "middle": "M-"}
_CONSOLE_BUTTONS: dict[MouseButton, Button] = {
    MouseButton.LEFT: "left",
    MouseButton.MIDDLE: "middle",
    MouseButton.RIGHT: "right",
}
_CONSOLE_EVENTS: dict[MouseEventType, Happening] = {
    MouseEventType.MOUSE_MOVE: "move",
    MouseEventType.MOUSE_DOWN: "press",
    MouseEventType.MOUSE_UP: "release",
    MouseEventType.SCROLL_UP: "wheel-up",
    MouseEventType.SCROLL_DOWN: "wheel-down",
}


def stepped(grid: Grid, cell: Cell, rows: int, cols: int) -> Cell:
    """It stops at the edge of the board, unless that is wrapped."""
    moved = cell[0] + rows, cell[1] + cols
    return grid.wrapped(moved) if grid.topology.wrap else on_board(grid, moved)


def on_board(grid: Grid, cell: Cell) -> Cell:
    return min(max(cell[0], 0), grid.height - 1), min(max(cell[1], 0), grid.width - 1)


class FullScreen(ScreenDriver):
    is_full_screen = True

    def __init__(self, console: Console, look: Look, history: History) -> None:
        super().__init__(console, look, history)
        self.cursor: Cell | None = None  # None until a key asks for it.
        self._pressed: Button | None = None  # The latest.
        self._is_pressed_off_board = False
        self._overpaint = Overpaint()
        self._size_drawn: object = None  # By prompt_toolkit.
        self._is_redraw_due = False
        # Whatever would have prompt_toolkit draw, a key or the clock, first comes to us.
        self._draw_whole = self.app.invalidate
        self.app.invalidate = self._redraw_soon  # type: ignore[method-assign]
        self._shown = self.sitting.activity
        self._bind_keys()

    def tips(self) -> list[Tip]:
        tips = super().tips()
        if not self.sitting.activity.cell_verbs:
            return tips
        first: list[Tip] = []
        if self.settings.keys == "arrows":
            first = [("Arrows", "move", None), *self.verb_tips("Enter", "Space")]
        clicks = self.verb_tips("click", "right-click")
        if self.sitting.activity.grid.topology.wrap:  # The line has no room for both.
            first, clicks = [*first, ("Shift-arrows", "slide", None)], []
        if self.settings.has_mouse:  # The buttons stand in for the activity's own tips.
            new_game: list[Tip] = [("F2", "new game", "R")] if "f2" in self.hotkeys() else []
            return [*first, *clicks, ("H", "help", "H"), *new_game]
        return [*first, *(tips or [("H", "help", "H")])]

    def verb_tips(self, *keys: str) -> list[Tip]:
        """For the key that acts on a cell, and the one that marks it."""
        verbs = self.sitting.activity.cell_verbs
        return [(key, verb, None) for key, verb in zip(keys, verbs, strict=False)]

    def show(self, reply: Reply) -> None:
        """The cursor follows the play, but the coach leaves it only on a cell that is safe."""
        activity, picture = self.sitting.activity, reply.picture
        lit = picture.spotlight if picture else None
        if not (self.cursor and activity.picture and self.cursor in activity.grid):
            self.cursor = None
        elif lit and lit.target and not (picture and picture.odds):
            self.cursor = lit.target if lit.is_bomb is False else None
        elif activity is not self._shown or (picture and (picture.turn or picture.centred)):
            self.cursor = activity.focus or self.cursor
        self._shown = activity
        super().show(reply)

    # The cursor.

    def cursor_aim(self) -> Aim | None:
        return Aim(*self.cursor) if self.cursor and self.sitting.activity.cell_verbs else None

    def has_board(self) -> bool:
        return bool(self.sitting.activity.picture) and not self.is_covered

    def cursor_or_focus(self) -> Cell:
        return self.cursor or self.sitting.activity.focus or (0, 0)

    def move_cursor(self, cell: Cell) -> None:
        self.cursor = self.sitting.activity.focus = cell

    def at_cursor(self, gesture: Gesture) -> None:
        activity, cell = self.sitting.activity, self.cursor_or_focus()
        if not (self.has_board() and activity.cell_verbs):
            self.submit("")
        elif activity.focus and not self.cursor:  # The player did not put the cursor there.
            self.cursor = cell
            self.show(Reply(f"The cursor is on {label(cell)}."))
        elif line := activity.line_for(cell, gesture):
            self.submit(line)
            self.cursor = cell if self.sitting.activity is activity else None

    def on_enter_key(self) -> None:
        if not self.read_on():
            self.at_cursor("act")

    # The mouse.

    def on_mouse(self, event: MouseEvent, indent: int) -> None:
        x, y = indent + event.position.x, event.position.y
        what, button = _CONSOLE_EVENTS[event.event_type], _CONSOLE_BUTTONS.get(event.button)
        self._use_mouse(Report(what, button, x, y))

    def _on_reports(self, event: KeyPressEvent) -> None:
        """All that have come are timed and obeyed, and then the screen is painted once."""
        for report in read_reports(event.data):
            if not self.app.is_done:
                self._use_mouse(report)

    def _use_mouse(self, report: Report) -> None:
        """A press on the board begins something for the activity, until every button is up."""
        if not self.settings.has_mouse:
            return
        what, button, x, y = report
        if what in _WHEEL:
            self._scroll(_WHEEL[what])
            return
        target, held = self.frame.target_at(x, y), self.sitting.activity.buttons
        place = target if isinstance(target, tuple) else None
        if what == "move":  # If no button is down, a release was lost outside the window.
            self._on_board("cancel" if held.is_any_down and not button else "move", place)
        elif what == "press":
            is_on_board = bool(place or held.is_any_down)
            self._pressed, self._is_pressed_off_board = button, not is_on_board
            if is_on_board and button in _PRESSES:
                self._on_board(_PRESSES[button], place)
        elif held.is_any_down:
            self._on_board(self._release_of(button), place)
        elif self._is_pressed_off_board and self._pressed == "left" and not place:
            self._is_pressed_off_board = False
            self._click_off_board(target if isinstance(target, str) else None)

    def _release_of(self, button: Button | None) -> MouseAction:
        """If the terminal does not say which it was, it is the one that was pressed last."""
        held = self.sitting.activity.buttons
        down = {"left": held.left, "right": held.right, "middle": held.middle}
        if not button:
            button = next(one for one in (self._pressed, *_RELEASES) if one and down.get(one))
        return _RELEASES.get(button, "move")

    def _on_board(self, action: MouseAction, place: Place | None) -> None:
        if self.take_news() and not self.sitting.activity.picture:
            return
        line = self.sitting.activity.use_mouse(action, place)
        if line is not None:
            self.cursor = None
            self.submit(line, is_click=True)

    def _click_off_board(self, line: str | None) -> None:
        """One that hits nothing reads on, or brings back a board that is hidden."""
        if line is None and not self.read_on() and self.sitting.activity.is_paused:
            line = ""
        if line is not None:
            self.submit(line)

    # Drawing.

    def _redraw_soon(self) -> None:
        if self.app.loop and not self._is_redraw_due:
            self._is_redraw_due = True
            self.app.loop.call_soon(self._redraw)

    def _redraw(self) -> None:
        """Paint only what has changed, unless prompt_toolkit has a part in it."""
        self._is_redraw_due, app, text = False, self.app, None
        is_intact = app.renderer.last_rendered_screen and not (app.is_done or app.invalidated)
        is_same_size = self._size_drawn == self.console.terminal.size()
        if is_intact and is_same_size and isinstance(app.output, Vt100_Output):
            app.before_render.fire()
            self._frame = self.new_frame()
            if text := self._overpaint.paint(self._frame, self._plain_prompt()):
                app.output.write_raw(text)
                app.output.flush()
            self.buffer.load_history_if_not_yet_loaded()  # As prompt_toolkit does when it draws.
            app.after_render.fire()
        if text is None:
            self._draw_whole()

    def before_drawing(self, frame: Frame) -> None:
        self._size_drawn = self.console.terminal.size()
        if isinstance(output := self.app.output, Vt100_Output):
            prompt, is_afresh = self._plain_prompt(), not self.app.renderer.last_rendered_screen
            output.write_raw(self._overpaint.before_drawing(frame, prompt, is_afresh=is_afresh))

    def _plain_prompt(self) -> Prompt | None:
        buffer, prompt, style = self.buffer, self.prompt(), self.look.style
        if buffer.complete_state or buffer.selection_state or self.app.layout.is_searching:
            return None
        line: Line = [(style("key"), prompt), ("", buffer.text), (style("dim"), self.tip())]
        fits = self._frame.indent + width(line) <= self.screen.columns
        is_plain = buffer.text.isascii() and buffer.text.isprintable()
        is_in_sight = len(self._frame.main) < self.screen.size.lines
        if fits and is_plain and is_in_sight:
            return Prompt(line, len(prompt) + buffer.cursor_position)
        return None

    def _can_slide(self) -> bool:
        return self.has_board() and self.sitting.activity.grid.topology.wrap

    def _scroll(self, rows: int) -> None:
        viewport, activity = self.screen.viewport, self.sitting.activity
        if activity.choices()[0] and not self.is_covered:
            self.submit("NEXT" if rows > 0 else "PREVIOUS")
        elif self._can_slide() and not viewport:
            self.screen.slide(1 if rows > 0 else -1, 0)
        elif not (self.has_board() and viewport):
            self.screen.scroll_words(rows)
        elif len(viewport.rows) < activity.grid.height:
            centre = viewport.rows[len(viewport.rows) // 2], viewport.cols[len(viewport.cols) // 2]
            self.submit(f"SCROLL {typed(stepped(activity.grid, centre, rows, 0))}")

    def _bind_keys(self) -> None:
        keys = self.keys

        def page(event: KeyPressEvent) -> None:
            half = self.screen.size.lines // 2
            self._scroll(half if event.key_sequence[0].key == "pagedown" else -half)

        def arrow(event: KeyPressEvent) -> None:
            rows, cols = ARROWS[event.key_sequence[0].key]
            if self.has_board():
                grid = self.sitting.activity.grid
                self.move_cursor(stepped(grid, self.cursor_or_focus(), rows, cols))
            else:
                self.screen.scroll_words(rows)

        def slide(event: KeyPressEvent) -> None:
            self.screen.slide(*ARROWS[event.key_sequence[0].key.removeprefix("s-")])

        def has_cursor_keys() -> bool:
            is_pointing = bool(self.sitting.activity.picture) or self.is_covered
            return self.settings.keys != "prompt" and self.is_idle() and is_pointing

        steering = has_focus(DEFAULT_BUFFER) & Condition(has_cursor_keys)
        for name in "pageup", "pagedown":
            keys.add(name)(page)
        for name in ARROWS:
            keys.add(name, filter=steering)(arrow)
            keys.add(f"s-{name}", filter=Condition(lambda: self.is_idle() and self._can_slide()))(
                slide
            )
        keys.add("enter", filter=steering)(lambda event: self.on_enter_key())
        keys.add(" ", filter=steering)(lambda event: self.at_cursor("mark"))
        keys.add(Keys.Vt100MouseEvent)(self._on_reports)
