"""One game between a bot and a board, with the checks on what the bot answers."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from traceback import walk_tb
from typing import Any, Literal, NamedTuple, get_args

from sweeper.arena.bots import Bot, Digs
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, FLAG, HIDDEN, OPEN, Cell, Grid, grid_of
from sweeper.engine.cells.layout import Deal, Grade, Layout, Origin
from sweeper.engine.moves import Action, Move
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.engine.rules import FirstDig, Rules
from sweeper.engine.topology import SQUARE, Topology
from sweeper.engine.view import View, position_of, view_of
from sweeper.generate.dealing import board_for, check_options
from sweeper.solver.analysis import Analysis, analyse
from sweeper.solver.deduce import Deductions
from sweeper.text import printable

LONGEST_CAUSE = 10_000  # Characters. Only a flood of output is longer.

# Where the paths of Python's own code, and of ours, begin.
_LIBRARIES = "<", os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(__file__)) + os.sep

#: An action, and the cell that it is on.
BotMove = tuple[Action, Index]
#: Why a dig that hit a bomb was made, from the worst reason to the best.
Loss = Literal["provable_bomb", "needless_guess", "worse_guess", "bad_luck"]
LOSSES: tuple[Loss, ...] = get_args(Loss)

_MARKS_FOR_EACH_CELL = 3  # A bot that makes more is going round in circles.
_ROUNDING = 1e-9
_TURN = 500  # Milliseconds that a saved game's clock gives each answer, so that it can be watched.


class Forfeit(Exception):
    """The bot loses the game. The message is the cause, to follow "the bot"."""

    @property
    def cause(self) -> str:
        text = str(self)
        return printable(text if len(text) <= LONGEST_CAUSE else f"{text[:LONGEST_CAUSE]}...")


class BotError(Forfeit):
    """The bot raised an exception, which is this one's ``__cause__``."""

    seed = 0


def items_of(answer: object, grid: Grid) -> list[Any]:
    """A bot's answer as a list, though it may have given a single cell or move."""
    if answer is None:
        return []
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return [answer]
    items = list(islice(answer, 9 * grid.area))  # Capped, since it may be an endless iterator.
    is_one_cell = items and hasattr(items[0], "__index__") and not hasattr(items[0], "__len__")
    return [tuple(items)] if is_one_cell else items


def order_of(item: Any, grid: Grid, cells: bytes) -> BotMove:
    action: Action = "dig"
    if isinstance(item, Move):
        if item.action not in ("dig", "flag", "unflag"):
            raise Forfeit(f"returned {item!r}, but a bot can only dig, flag and unflag")
        action, item = item.action, item.cell
    try:
        row, col = map(operator.index, item)
    except (TypeError, ValueError):
        raise Forfeit(f"returned {item!r}, which is not a (row, col)") from None
    if (row, col) not in grid:
        raise Forfeit(f"named {(row, col)}, which is off the board (cells count from 0)")
    index = grid.index((row, col))
    if cells[index] in OPEN:
        raise Forfeit(f"named {(row, col)}, which is already open")
    return action, index


def _check_flag(order: BotMove, grid: Grid, face: int) -> None:
    """This is checked as the move is made, since the same answer may set or remove the flag."""
    action, index = order
    if face == FLAG and action != "unflag":
        raise Forfeit(f"tried to {action} {grid.cell(index)}, which has a flag")
    if face != FLAG and action == "unflag":
        raise Forfeit(f"tried to unflag {grid.cell(index)}, which has no flag")


def describe_error(error: BaseException) -> str:
    """An exception in one line, with the last place in the bot's own code that it came through."""
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    own = [frame for frame in frames if not frame[0].startswith(_LIBRARIES)] or frames
    text = f"{type(error).__name__}: {error}"
    if not own or isinstance(error, SyntaxError):  # Its message has the place already.
        return text
    file, line = own[-1]
    return f"{text} ({file}, line {line})"


class BoardSpec(NamedTuple):
    """The kind of board that a run is played on."""

    width: int
    height: int
    bombs: int
    first_dig: FirstDig
    topology: Topology = SQUARE
    no_guess: bool = False  # It is true of a graded board too.
    grade: Grade | None = None

    @classmethod
    def checked(
        cls, grid: Grid, bombs: int, first_dig: FirstDig, no_guess: bool, grade: Grade | None
    ) -> BoardSpec:
        check_options(first_dig, no_guess, grade)
        size = grid.width, grid.height, bombs
        return cls(*size, first_dig, grid.topology, bool(no_guess or grade), grade)

    @property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height, self.topology)

    def as_object(self) -> dict[str, Any]:
        fields = self._asdict()
        del fields["topology"]
        return fields | self.topology._asdict()


@lru_cache(maxsize=1)  # Both bots play it, and it may be slow to make.
def board_of(spec: BoardSpec, seed: int) -> tuple[Layout, Cell | None]:
    return board_for(spec.grid, spec.bombs, seed, no_guess=spec.no_guess, grade=spec.grade)


class GameResult(NamedTuple):
    won: bool
    guesses: int = 0
    first: Cell | None = None  # The first dig, which may move bombs.
    fault: str | None = None  # Why the bot forfeited.
    timed_out: bool = False
    loss: Loss | None = None
    turns: tuple[list[BotMove], ...] = ()  # The moves of a game that was not won, if asked for.


def play_game(
    bot: Bot, spec: BoardSpec, seed: int, *, keep_moves: bool = False, debug: bool = False
) -> GameResult:
    """Play under classic rules with no win by flags. With ``debug``, a bot's exception gets out.

    A bot can only dig and flag, so this works on the board directly, which is faster than a
    ``GameState``.
    """
    grid, bombs, protection = spec.grid, spec.bombs, spec.first_dig
    layout, start = board_of(spec, seed)
    board = LiveBoard(layout)
    cells = board.cells
    if start:
        board.open(grid.index(start))
    if start or bombs == grid.area:
        protection = "any"
    guesses, marks, first = 0, 0, None
    turns: list[list[BotMove]] = []
    try:
        while not board.cleared:
            view = view_of(Position(grid, bombs, bytes(cells), protection))
            orders, unproved, analysis = _ask(bot, view, grid)
            made: list[BotMove] = []
            if keep_moves:
                turns.append(made)
            for order in orders:
                action, index = order
                face = cells[index]
                if face in OPEN:  # An earlier dig's flood has opened it.
                    continue
                if action != "dig" or face == FLAG:
                    if board.cleared:
                        break
                    _check_flag(order, grid, face)
                    if (marks := marks + 1) > _MARKS_FOR_EACH_CELL * grid.area:
                        raise Forfeit("set and removed flags without end")
                    board.put(index, FLAG if action == "flag" else HIDDEN)
                    made.append(order)
                    continue
                if not (first or start):
                    first = grid.cell(index)
                    board.relocate(board.layout.make_room(first, protection, seed))
                    if protection != "any":
                        unproved.discard(index)
                    protection = "any"
                made.append(order)
                if board.layout.truth[index] != BOMB:
                    guesses += index in unproved
                    board.open(index)
                elif not board.cleared:
                    loss = _why_lost(analysis or analyse(position_of(view)), index)
                    return GameResult(False, guesses + 1, first, loss=loss, turns=tuple(turns))
    except Forfeit as forfeit:
        if debug and isinstance(forfeit, BotError):
            forfeit.seed = seed
            raise
        return GameResult(False, guesses, first, forfeit.cause, turns=tuple(turns))
    return GameResult(True, guesses, first)


def _ask(bot: Bot, view: View, grid: Grid) -> tuple[list[BotMove], set[Index], Analysis | None]:
    """The bot's moves; its digs that the position does not prove safe; and any analysis made."""
    try:
        answer = bot(view)
        if isinstance(answer, Digs) and answer:
            digs = list(map(grid.index, answer))
            orders: list[BotMove] = [("dig", index) for index in digs]
            return orders, set(digs if answer.guess else ()), answer.analysis
        items = items_of(answer, grid)
    except Forfeit:
        raise
    except (Exception, SystemExit) as error:
        raise BotError(f"raised {describe_error(error)}") from error
    if not items:
        raise Forfeit("returned no cell")
    position = position_of(view)
    orders = [order_of(item, grid, position.cells) for item in items]
    if len(orders) == 1 and view.first_dig != "any":
        return orders, set(), None
    easy = grid.unpack(Deductions(grid, position.cells).step())
    unproved = {index for action, index in orders if action == "dig" and not easy[index]}
    if not unproved:
        return orders, unproved, None
    analysis = analyse(position)
    return orders, unproved.difference(analysis.certain(bomb=False)), analysis


def _why_lost(analysis: Analysis, bomb: Index) -> Loss:
    """Judge the dig on the view that the bot was given."""
    chance = analysis.chance(bomb)
    if chance == 1:
        return "provable_bomb"
    interior = analysis.interior_chance if analysis.interior else 1
    lowest = 0 if analysis.known.safe else min([interior, *analysis.chances.values()])
    if lowest == 0:
        return "needless_guess"
    return "worse_guess" if chance > lowest + _ROUNDING else "bad_luck"


def history_of(spec: BoardSpec, seed: int, outcome: GameResult) -> History:
    """The game as the engine would have logged it, from an outcome that has kept its moves."""
    grid = spec.grid
    rules = Rules("classic", first_dig=spec.first_dig, flag_win=False)
    layout, start = board_of(spec, seed)
    origin: Origin = "no-guess" if start else "seed"
    history = History(Deal(rules, layout, seed, origin, start, grade=spec.grade))
    for turn in filter(None, outcome.turns):
        history.advance(_TURN)
        history.play(Move(action, grid.cell(index)) for action, index in turn)
    return history
