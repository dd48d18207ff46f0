"""From buttons to moves: a recording, played by the rules of the mouse.

A release of the left button digs, and a press of the right marks. While both are down, a release
of either chords. So the "1.5 click", where the press that sets a flag also begins a chord, needs
no rule of its own. Programs count clicks a little differently: these are ms_toollib's counts.
"""

from __future__ import annotations

from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, DIGGABLE, FLAG, HIDDEN, OPEN, QUESTION, Cell
from sweeper.engine.cells.layout import Deal, bbbv_solved
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.history import History
from sweeper.engine.play.performance import Performance, result_of
from sweeper.engine.rules import Rules
from sweeper.formats.kinds.replays.recording import Gesture, Recording
from sweeper.text import InputError

RULES = Rules("classic", first_dig="any", flag_win=False)


def play(recording: Recording) -> tuple[History, Performance]:
    """The game, up to its end. Some files have events after that."""
    size = recording.cell_size
    if not size:
        raise InputError("Its cells have a size of 0.")
    mouse = _Mouse(recording)
    history, game = mouse.history, mouse.history.game
    began = None
    for time, gesture, x, y in recording.events:
        if began is not None:
            history.advance(max(0, time - began - game.elapsed))
        cell = y // size, x // size
        mouse.act(gesture, cell if cell in game.grid else None)
        if began is None and (game.board.opened or game.board.detonated):
            began = time
        elif began is None and game.board.bombs_left == recording.layout.bombs:
            mouse.forget_clicks()  # Before the first dig, they count only while a flag stands.
        if not game.playing:
            break
    if began is None:
        raise InputError("It has no dig, so it holds no game.")
    history.note("clock")
    clicks = mouse.left, mouse.right, mouse.chords
    return history, Performance(result_of(game), game.elapsed / 1000, _solved(history), *clicks)


def _solved(history: History) -> int:
    """Our chord stops at a bomb. In other programs it opens the rest as well, which counts."""
    game = history.game
    layout, cells = game.board.layout, game.board.cells
    last = next(entry.moves[0] for entry in reversed(history.log) if entry.moves)
    if game.board.detonated and last.action == "chord":
        board = LiveBoard(layout)
        for index, face in enumerate(cells):
            if face in OPEN or face == FLAG:
                board.put(index, face)
        for index in board.neighbours(game.grid.index(last.cell), DIGGABLE):
            if layout.truth[index] != BOMB and board.cells[index] in DIGGABLE:
                board.open(index)
        cells = board.cells
    return bbbv_solved(layout, cells)


class _Mouse:
    """A cell of None is off the board."""

    def __init__(self, recording: Recording) -> None:
        self.history = History(Deal(RULES, recording.layout, 0, "file"))
        self.left = self.right = self.chords = 0
        self._question_marks = recording.question_marks
        self._left_down = self._right_down = self._shift = False
        self._spent = False  # This hold of the left button has already chorded.
        self._idle = False  # This press of the right button was counted, but hit nothing.

    def forget_clicks(self) -> None:
        self.left = self.right = self.chords = 0
        self._idle = False

    def act(self, gesture: Gesture, cell: Cell | None) -> None:
        match gesture:
            case "L+" | "shiftL+" if not self._left_down:
                self._left_down, self._spent, self._shift = True, False, gesture == "shiftL+"
            case "R+" if not self._right_down:
                self._right_down = True
                if not self._left_down:
                    self._idle = not self._mark(cell)
            case "both":
                self._left_down = self._right_down = True
            case "L-" if self._left_down:
                if self._right_down or self._shift:
                    self._chord_by_two_buttons(cell)
                elif not self._spent:
                    self.left += 1
                    self._try("dig", cell)
                self._left_down = self._shift = False
            case "R-" if self._right_down:
                if self._left_down:
                    self._chord_by_two_buttons(cell)
                    self._spent, self._shift = True, False
                self._right_down = self._idle = False
            case "M-":
                self._chord(cell)
            case "preflag":
                self._mark(cell)
            case "marks":
                self._question_marks = not self._question_marks

    def _try(self, action: Action, cell: Cell | None) -> None:
        """The game refuses a click that does nothing, and leaves it out of its log."""
        if cell:
            self.history.play([Move(action, cell)])

    def _mark(self, cell: Cell | None) -> bool:
        """Say whether the click hit a covered cell."""
        self.right += 1
        game = self.history.game
        actions: dict[int, Action] = {
            HIDDEN: "flag",
            FLAG: "question" if self._question_marks else "unflag",
            QUESTION: "unquestion",
        }
        action = actions.get(game.board.cells[game.grid.index(cell)]) if cell else None
        if action:
            self._try(action, cell)
        return bool(action)

    def _chord_by_two_buttons(self, cell: Cell | None) -> None:
        if self._idle:  # That press was only the first half of this chord.
            self.right -= 1
            self._idle = False
        self._chord(cell)

    def _chord(self, cell: Cell | None) -> None:
        if cell:
            self.chords += 1
            self._try("chord", cell)
