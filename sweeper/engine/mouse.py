"""The standard rules of the mouse, for live play and for replay files alike.

A press of the right button marks, and a release of the left digs. While both are down, a release of
either chords. So the "1.5 click", where the press that sets a flag also begins a chord, needs no
rule of its own:

>>> buttons = Buttons()
>>> [buttons.act(action) for action in ("R+", "L+", "R-", "L-")]
['mark', None, 'chord', None]
"""

from __future__ import annotations

from typing import Literal

from sweeper.engine.cells.grid import Cell, Grid

CELL_SIZE = 16  # A place is in sixteenths of a cell, which are the pixels of most programs.

#: What the mouse did. ``+`` is a press, and ``-`` a release, of the left, right or middle button.
MouseAction = Literal[
    "move",
    "L+",
    "L-",
    "R+",
    "R-",
    "M+",
    "M-",
    "shiftL+",  # With Shift held, the left button chords.
    "both",  # The left and right buttons are now both down.
    "preflag",  # A flag that was there before a recording began.
    "cancel",  # Every button is now up, with no click: a command was typed, or a release was lost.
]
ClickKind = Literal["dig", "mark", "chord"]

#: An x and a y, from the board's top left corner.
Place = tuple[int, int]
#: Milliseconds on the game's clock, what happened, and the pointer's x and y.
MouseEvent = tuple[int, MouseAction, int, int]


def centre_of(cell: Cell) -> Place:
    return CELL_SIZE * cell[1] + CELL_SIZE // 2, CELL_SIZE * cell[0] + CELL_SIZE // 2


def off_board(grid: Grid) -> Place:
    """This one place stands for all that are not on the board."""
    return CELL_SIZE * grid.width, CELL_SIZE * grid.height


def cell_at(grid: Grid, x: int, y: int) -> Cell | None:
    cell = y // CELL_SIZE, x // CELL_SIZE
    return cell if cell in grid else None


class Buttons:
    """Which are down, and what each press and release amounts to."""

    def __init__(self) -> None:
        self.left = self.right = self.middle = False
        self._shift = False
        self._spent = False  # This hold of the left button has already chorded.

    def act(self, action: MouseAction) -> ClickKind | None:
        """A press of a button that is down does nothing, nor a release of one that is up."""
        match action:
            case "L+" | "shiftL+" if not self.left:
                self.left, self._spent, self._shift = True, False, action == "shiftL+"
            case "L-" if self.left:
                click = self.held_click
                self.left = self._shift = False
                return click
            case "R+" if not self.right:
                self.right = True
                return None if self.left else "mark"
            case "R-" if self.right:
                self.right = False
                if self.left:
                    self._spent, self._shift = True, False
                    return "chord"
            case "M+":
                self.middle = True
            case "M-":
                self.middle = False
                return "chord"
            case "both":
                self.left = self.right = True
            case "preflag":
                return "mark"
            case "cancel":
                self.left = self.right = self.middle = self._shift = False
        return None

    @property
    def held_click(self) -> ClickKind | None:
        """The click that a release of the left button would make."""
        if self.left and (self.right or self._shift):
            return "chord"
        return "dig" if self.left and not self._spent else None

    @property
    def is_any_down(self) -> bool:
        return self.left or self.right or self.middle
