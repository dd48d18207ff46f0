"""The screen driver with the mouse and a cursor. Their actions become the lines one would type."""

from __future__ import annotations

from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from sweeper.engine.cells.grid import Cell, Grid, label
from sweeper.engine.moves import typed
from sweeper.session.arguments import Aim
from sweeper.session.reply import Reply
from sweeper.session.sitting import Gesture
from sweeper.themes import Look
from sweeper.ui.drivers.console import Console
from sweeper.ui.drivers.devices import Button, Mouse, MouseAction, read_report
from sweeper.ui.drivers.screen import ScreenDriver
from sweeper.ui.render.hud import Tip

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

_WHEEL = {"wheel-up": -3, "wheel-down": 3}
_GESTURES: dict[Button | None, Gesture] = {"left": "act", "right": "mark", "middle": "chord"}
_CONSOLE_BUTTONS: dict[MouseButton, Button] = {
    MouseButton.LEFT: "left",
    MouseButton.MIDDLE: "middle",
    MouseButton.RIGHT: "right",
}
_CONSOLE_ACTIONS: dict[MouseEventType, MouseAction] = {
    MouseEventType.MOUSE_DOWN: "press",
    MouseEventType.MOUSE_UP: "release",
    MouseEventType.SCROLL_UP: "wheel-up",
    MouseEventType.SCROLL_DOWN: "wheel-down",
}


def stepped(grid: Grid, cell: Cell, rows: int, cols: int) -> Cell:
    """It stops at the edge of the board."""
    return min(max(cell[0] + rows, 0), grid.height - 1), min(max(cell[1] + cols, 0), grid.width - 1)


class FullScreen(ScreenDriver):
    is_full_screen = True

    def __init__(self, console: Console, look: Look, history: History) -> None:
        super().__init__(console, look, history)
        self.cursor: Cell | None = None  # None until a key asks for it.
        self._pressed: Button | None = None
        self._shown = self.sitting.activity
        self._bind_keys()

    def tips(self) -> list[Tip]:
        tips = super().tips()
        if not self.sitting.activity.cell_verbs:
            return tips
        first: list[Tip] = []
        if self.settings.keys == "arrows":
            first = [("Arrows", "move", None), *self.verb_tips("Enter", "Space")]
        if self.settings.has_mouse:  # The buttons stand in for the activity's own tips.
            return [*first, *self.verb_tips("click", "right-click"), ("H", "help", "H")]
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
        if action := _CONSOLE_ACTIONS.get(event.event_type):
            button = _CONSOLE_BUTTONS.get(event.button, "other")
            self._use_mouse(Mouse(action, button, indent + event.position.x, event.position.y))

    def _use_mouse(self, mouse: Mouse | None) -> None:
        """A click acts where the button is let go, so dragging off the board takes it back."""
        if not (mouse and self.settings.has_mouse):
            return
        if mouse.action in _WHEEL:
            self._scroll(_WHEEL[mouse.action])
        elif mouse.action == "press":
            self._pressed = mouse.button
        else:
            gesture, self._pressed = _GESTURES.get(self._pressed), None
            if gesture:
                self._click(self.frame.target_at(mouse.x, mouse.y), gesture)

    def _click(self, target: str | Cell | None, gesture: Gesture) -> None:
        """One that hits nothing reads on, or brings back a board that is hidden."""
        activity = self.sitting.activity
        line = target if gesture == "act" else None
        if isinstance(target, tuple):
            line = activity.line_for(target, gesture) if target in activity.grid else None
            self.cursor = None
        elif target is None and gesture == "act" and not self.read_on() and activity.is_paused:
            line = ""
        if isinstance(line, str):
            self.submit(line)

    def _scroll(self, rows: int) -> None:
        viewport, activity = self.screen.viewport, self.sitting.activity
        if activity.choices()[0] and not self.is_covered:
            self.submit("NEXT" if rows > 0 else "PREVIOUS")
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

        def has_cursor_keys() -> bool:
            is_pointing = bool(self.sitting.activity.picture) or self.is_covered
            return self.settings.keys != "prompt" and self.is_idle() and is_pointing

        steering = has_focus(DEFAULT_BUFFER) & Condition(has_cursor_keys)
        for name in "pageup", "pagedown":
            keys.add(name)(page)
        for name in ARROWS:
            keys.add(name, filter=steering)(arrow)
        keys.add("enter", filter=steering)(lambda event: self.on_enter_key())
        keys.add(" ", filter=steering)(lambda event: self.at_cursor("mark"))
        keys.add(Keys.Vt100MouseEvent)(lambda event: self._use_mouse(read_report(event.data)))
