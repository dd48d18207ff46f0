"""Where another bot guesses otherwise than ours, and what that wins or loses.

Whole games say little, since two bots soon part ways. So our bot plays, and the challenger is only
asked what it would do. Where that differs, both guesses are played out, by our bot, on the same
sampled layouts. The gains add up to what the challenger's choices would win, each taken by itself.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

from sweeper.arena.entrants import Entrant
from sweeper.arena.loading import load
from sweeper.arena.match import BoardSpec, Forfeit, items_of, order_of
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import FLAG, HIDDEN
from sweeper.engine.position import Position
from sweeper.engine.view import view_of
from sweeper.solver.guessing.choose import ENDGAME_LAYOUTS, is_barely_open
from sweeper.solver.guessing.unavoidable import unavoidable_fifty_fifty
from sweeper.text import InputError
from tuning.playout import analysis_of, choices_in_game, guesses_in, play_out
from tuning.trials import Block, Trial

KINDS = "first guesses", "open board", "late", "unavoidable", "end game", "all"
_LATE = 100  # Interior cells.
_Z = 1.96


@cache
def _challenger(name: str) -> Entrant:
    return load(name, slot=0)


def _guess_of(name: str, position: Position) -> Index:
    """Each position is put to it as a new game, so that it remembers nothing."""
    challenger, grid, cells = _challenger(name), position.grid, bytearray(position.cells)
    challenger.begin_game()
    random.seed(position.cells)
    try:
        for _ in range(grid.area):  # It may set flags before it digs.
            answer = challenger.ask(view_of(position._replace(cells=bytes(cells))))
            for action, cell in (
                order_of(item, grid, bytes(cells)) for item in items_of(answer, grid)
            ):
                if action == "dig":
                    return cell
                cells[cell] = FLAG if action == "flag" else HIDDEN
        raise Forfeit("never dug")
    except Forfeit as forfeit:
        raise InputError(f"The challenger {forfeit.cause}.") from None


def trials_in_game(name: str, layouts: int, spec: BoardSpec, seed: int) -> Iterator[Trial]:
    luck = random.Random(f"challenge {seed}")
    for position, reach in choices_in_game(spec, seed):
        ours, theirs = guesses_in(position, True).best, _guess_of(name, position)
        if ours and ours != theirs:
            results = play_out(position, [ours, theirs], layouts, luck, search=True)
            yield Trial(seed, position.rows(), spec.bombs, round(reach, 5), layouts, results)


def kind_of(position: Position) -> str:
    analysis = analysis_of(position)
    if is_barely_open(position):
        return "first guesses"
    if analysis.odds and 0 < (analysis.odds.layouts or 0) <= ENDGAME_LAYOUTS:
        return "end game"
    if unavoidable_fifty_fifty(analysis):
        return "unavoidable"
    return "late" if analysis.interior_count < _LATE else "open board"


class Finding(NamedTuple):
    differences: float  # Guesses that differ, in a game.
    gain: float  # The challenger's, as a chance to win.
    margin: float  # Half of its 95% interval.


def findings(blocks: Iterable[Block]) -> dict[str, Finding]:
    games = 0
    differences: dict[str, float] = defaultdict(float)
    gains: dict[str, dict[tuple[Block, int], float]] = {kind: defaultdict(float) for kind in KINDS}
    for block in blocks:
        games += block.games
        for trial in block.trials():
            ours, theirs = trial.results
            for kind in kind_of(trial.position), "all":
                differences[kind] += trial.weight
                gains[kind][block, trial.seed] += trial.weight * (theirs.value - ours.value)
    found = {}
    for kind, by_game in gains.items():
        mean = sum(by_game.values()) / games
        variance = sum(gain**2 for gain in by_game.values()) / games - mean**2
        found[kind] = Finding(differences[kind] / games, mean, _Z * sqrt(variance / games))
    return found
