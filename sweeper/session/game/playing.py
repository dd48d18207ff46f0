"""What games, races and replays share: showing a board, and making moves on it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sweeper.engine.cells.grid import COVERED, FLAG, NUMBERS, OPEN, QUESTION, Cell, Grid, label
from sweeper.engine.mouse import ClickKind, MouseAction, Place, off_board
from sweeper.engine.moves import Action, Move, typed
from sweeper.engine.play.history import History
from sweeper.engine.play.legality import check_move
from sweeper.engine.play.state import GameState
from sweeper.engine.play.turn import Turn
from sweeper.session.arguments import Aim
from sweeper.session.command import Command, without_comment
from sweeper.session.game import words
from sweeper.session.game.orders import moves_for
from sweeper.session.reply import Chip, Picture, Reply
from sweeper.session.sitting import Activity, Gesture, Sitting
from sweeper.text import InputError, plural, quoted

_FIRST_STEPS = {
    "prompt": "D 3 4 digs row 3, column 4, and F 3 4 flags it. H is for help.",
    "mouse": "A click digs, and a right click flags. H is for help.",
    "arrows": "Enter or a click digs. Space or a right click flags.",
    "vi": "h j k l move the cursor, d digs, and f flags. ? lists the keys.",
}


class Pending:
    """What the game has asked of the player. Any other command drops it."""

    def __init__(
        self, prompt: str, action: Action | None = None, on_yes: Callable[[], Reply] | None = None
    ) -> None:
        self.prompt = prompt
        self.action = action  # It waits for a cell.
        self.on_yes = on_yes  # It waits for a yes or a no.


class GameOnShow(Activity):
    """What playing a game and replaying one have in common: how it is shown."""

    @property
    def history(self) -> History:
        raise NotImplementedError

    @property
    def game(self) -> GameState:
        return self.history.game

    @property
    def grid(self) -> Grid:
        return self.game.grid

    @property
    def is_over(self) -> bool:
        return not self.game.playing

    def board(self, turn: Turn | None = None) -> Picture:
        game, board = self.game, self.game.board
        if game.playing:
            return Picture(game.grid, board.cells, turn=turn, start=game.closed_start)
        is_won = game.standing.state == "won"
        return Picture(game.grid, board.cells, board.layout.truth, is_won, turn=turn)

    def chips(self) -> list[Chip]:
        return words.counters(self.game) if self.game.playing else words.result(self.game)

    def progress(self) -> float | None:
        return self.game.board.share_cleared if self.game.playing else None

    def status(self) -> list[str]:
        return words.status(self.game)


class Playing(GameOnShow):
    """A board that the player makes moves on, by typing or by pointing."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.pending: Pending | None = None
        self.asked: Pending | None = None  # What was pending when the current line came.
        self._is_click = False  # The next line stands for a click that the game has noted.
        if self.history.has_mouse and self.game.playing:  # It may have been left in mid-click.
            self.history.note_mouse("cancel", off_board(self.grid))
        moved = (entry.moves[-1].cell for entry in reversed(self.history.log) if entry.moves)
        self.focus = next(moved, self.game.deal.start)

    @property
    def first_steps(self) -> str:
        """How to make a move, with the player's own keys."""
        settings = self.sitting.settings
        if not self.sitting.has_screen:
            return _FIRST_STEPS["prompt"]
        is_mouse_only = settings.keys == "prompt" and settings.has_mouse
        return _FIRST_STEPS["mouse" if is_mouse_only else settings.keys]

    @property
    def about_grid(self) -> list[str]:
        """A greeting's words on who is a neighbour.

        A screen has room for one sentence, and a honeycomb needs none there.
        """
        sentences = words.about(self.grid.topology)
        if not self.sitting.has_screen:
            return sentences
        return sentences[1:] if self.grid.topology.kind.is_staggered else sentences[:1]

    # Answering.

    def answer(self, line: str) -> Reply:
        was_closed = self.game.closed_start
        self.asked, self.pending = self.pending, None
        is_click, self._is_click = self._is_click, False
        if self.buttons.is_any_down and not is_click:
            self.use_mouse("cancel", None)
        reply = super().answer(line)
        if is_click:  # If it made no move, it is kept all the same.
            self.history.note("clock")
        if self.sitting.activity is self and was_closed != self.game.closed_start:
            reply.picture = reply.picture or self.board()
        return reply

    def obey(self, line: str) -> Reply:
        """A line that cannot be understood leaves the request for a cell standing."""
        try:
            return self._obey(without_comment(line))
        except InputError:
            self.pending = self.asked if self.asked and self.asked.action else None
            raise

    def _obey(self, text: str) -> Reply:
        if self.asked and self.asked.on_yes and text.lower() in ("y", "yes", "n", "no"):
            return self.asked.on_yes() if text[0] in "yY" else Reply("The file is left as it was.")
        if " " in text or not re.fullmatch("[A-Za-z][0-9]+", text):
            return super().obey(text)
        # `b4` names a cell as chess does. A script may mean `r5` as a new game with 5 bombs, but at
        # a terminal that would throw a game away.
        advice = "A cell is ROW COL, two numbers: D 3 4 digs row 3, column 4."
        not_a_cell = InputError(f"{quoted(text)} is not a cell. {advice}")
        if self.sitting.at_terminal:
            raise not_a_cell
        try:
            return self.run(text)
        except InputError:
            raise not_a_cell from None

    def on_enter(self) -> Reply:
        """It opens a board that waits. At a terminal, it is also the way out of a question."""
        if self.game.closed_start and not self.asked:
            return self.open_start()
        if self.asked and (
            self.asked.on_yes or (self.asked.action and not self.sitting.at_terminal)
        ):
            self.pending = self.asked
        is_lit = self.sitting.has_screen and self.picture and self.picture.spotlight
        is_redrawn = is_lit or (self.sitting.at_terminal and self.is_over)
        return Reply(picture=self.board() if is_redrawn else None)

    def prepare_for(self, command: Command) -> None:
        if command.opens_start:
            self.history.note("start")

    def open_start(self) -> Reply:
        start = self.game.closed_start
        assert start
        self.history.note("start")
        opened = plural(self.game.board.opened, "cell")
        return Reply(f"Opened {label(start)}: {opened} in all.", picture=self.board())

    def make(self, moves: Iterable[Move]) -> Turn:
        """Make one line's moves."""
        return self.history.play(moves)

    def narrate(self, turn: Turn) -> list[str]:
        return words.narrate(turn, self.game)

    @property
    def prompt(self) -> str:
        return self.pending.prompt if self.pending else f"{self.history.mode}> "

    def cancel(self) -> bool:
        if not self.pending or self.is_paused:
            return False
        self.pending = None
        return True

    # Pointing at cells.

    @property
    def cell_verbs(self) -> Sequence[str]:
        return ("dig", "flag") if self.game.playing and not self.game.closed_start else ()

    def use_mouse(self, action: MouseAction, place: Place | None) -> str | None:
        is_news = place or self.pointer or action != "move"
        if self.cell_verbs and is_news:
            self.history.note_mouse(action, place or off_board(self.grid))
        return super().use_mouse(action, place)

    def line_for_click(self, cell: Cell | None, click: ClickKind) -> str | None:
        """A right press on an open cell does nothing, since it may be the start of a chord."""
        line = super().line_for_click(cell, click)
        if not self.cell_verbs:  # A click that comes just too late must not wipe the result away.
            return None if self.is_over and self.picture and self.picture.truth else line
        if cell and click == "mark" and self.game.board.cells[self.grid.index(cell)] not in COVERED:
            line = None
        if self.pending and self.pending.action in ("unflag", "unquestion", "chord"):
            self.pending = None  # A left click on a hidden cell must always do something.
        self._is_click = line is not None
        if not self._is_click:
            self.history.note("clock")
        return line

    def line_for(self, cell: Cell, gesture: Gesture) -> str | None:
        if not self.cell_verbs:
            return ""
        face = self.game.board.cells[self.grid.index(cell)]
        if gesture == "act":
            return typed(cell)
        if gesture == "chord":
            return f"C {typed(cell)}" if face in OPEN else None
        if face == FLAG:
            is_cycling = gesture == "mark" and self.sitting.settings.question_marks
            return f"{'Q' if is_cycling else 'UF'} {typed(cell)}"
        if face == QUESTION and gesture == "mark":
            return f"UQ {typed(cell)}"
        # A bare number is sent only if it would flag round itself: this gesture never digs.
        moves = moves_for(self.sitting, self.history, (None, cell, False))
        return typed(cell) if face in NUMBERS and moves[0].action == "flag" else f"F {typed(cell)}"

    def outcome_of(self, aim: Aim) -> str:
        game, cell = self.game, aim.cell
        if not cell:
            return f"row {aim.row + 1}, column ..."
        if game.closed_start:
            return "open the board" + ("" if cell == game.closed_start else f", then {label(cell)}")
        if aim.earlier:  # The moves before it may change what it does.
            return f"{len(aim.earlier) + 1} cells, ending at {label(cell)}"
        action = aim.action or (self.pending.action if self.pending else None)
        move = moves_for(self.sitting, self.history, (action, cell, False))[0]
        try:
            check_move(move, game.board, game.standing)
        except InputError:
            return f"cannot {move.action} {label(cell)}"
        return f"{move.action}{'' if move.cell == cell else ' round'} {label(cell)}"


def game_json(
    history: History, reply: Reply, *, tells_seed: bool, shows_layout: bool
) -> dict[str, Any]:
    """These keys are promised."""
    game, picture = history.game, reply.picture
    board, standing = game.board, game.standing
    data: dict[str, Any] = {
        "ok": not reply.error,
        "message": reply.message,
        "state": standing.state,
        "reason": standing.reason,
        "width": game.grid.width,
        "height": game.grid.height,
        **game.grid.topology._asdict(),
        "bombs": board.layout.bombs,
        "seed": game.deal.seed if tells_seed else None,
        "rules": game.rules.name,
        "board": game.grid.rows(board.cells),
        "bombs_left": board.bombs_left,
        "lives": standing.lives,
        "detonated": board.detonated,
        "safe_digs": standing.safe_digs,
        "cleared": board.share_cleared,
        "elapsed": game.seconds,
        "time_left": game.time_left,
        "digs_left": standing.digs_left,
        "offer": standing.offer is not None,
        "effect": picture.turn.effect if picture and picture.turn else None,
        "immunity": standing.immunity,
        "sweeps": standing.sweeps,
        "mode": history.mode,
        "assisted": history.assisted,
    }
    if shows_layout:
        data["layout"] = board.layout.rows()
    return data | reply.facts()
