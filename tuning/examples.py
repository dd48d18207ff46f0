"""Trials as arrays: the features of each guess, and of all the outcomes that a search may reach."""

from __future__ import annotations

import ast
import hashlib
import inspect
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweeper.engine.cells.bitboard import Index
from sweeper.solver import conditional
from sweeper.solver.errors import Budget
from sweeper.solver.guessing import features, fifty_fifty, lookahead, outcomes
from sweeper.solver.guessing.lookahead import LEAST_DOUBT, dig, doubt
from tuning.playout import analysis_of
from tuning.trials import Block

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

_MOST_DEEPENED = 5  # For each guess.
_ENDLESS = 10**18


class Examples(NamedTuple):
    """Three tables, in the same order: trials, their guesses, and those guesses' outcomes."""

    # For each trial.
    positions: Floats  # Its features.
    weights: Floats
    layouts: Floats
    guess_counts: Indexes
    # For each guess.
    digs: Floats  # Its features.
    results: Floats
    outcome_counts: Indexes
    # For each outcome.
    outcomes: Floats  # Its features.
    likelihoods: Floats
    # The search goes on from outcomes with ever less doubt. These are the doubts at which it goes
    # on from this one's parent (1 if it has none), and from this one (0 if it never does).
    parent_searched_at: Floats
    searched_at: Floats


@cache
def _version() -> str:
    """It changes with the code that makes examples, though not with its comments or layout."""
    makers = features, outcomes, fifty_fifty, conditional, dig, doubt, _work_out, _tree
    code = [ast.unparse(ast.parse(inspect.getsource(maker))) for maker in makers]
    limits = [item for item in vars(lookahead).items() if isinstance(item[1], float)]
    return _digest(repr([code, limits, _MOST_DEEPENED, Examples._fields]).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def examples_of(block: Block) -> Examples:
    """They take a while to work out, so they are kept beside the block."""
    path = block.path.parent / f"examples-{_version()}" / f"{_digest(block.path.read_bytes())}.npz"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        with (part := path.with_suffix(".part")).open("wb") as file:
            np.savez(file, **_work_out(block)._asdict())
        part.replace(path)
    with np.load(path) as arrays:
        return Examples(**arrays)


def _work_out(block: Block) -> Examples:
    trials, guesses, nodes = [], [], []
    for trial in block.trials():
        analysis = analysis_of(trial.position)
        scene = features.Scene(analysis, fifty_fifty.reliefs(analysis, Budget(_ENDLESS)))
        trials.append((scene.features, trial.weight, trial.layouts, len(trial.results)))
        for row, col, value in trial.results:
            cell = analysis.grid.index((row, col))
            tree = _tree(scene, cell)
            guesses.append((scene.dig_features(cell), value, len(tree)))
            nodes += tree
    columns = [column for rows in (trials, guesses, nodes) for column in zip(*rows, strict=True)]
    arrays: dict[str, Any] = {
        name: np.array(column, np.intp if name.endswith("_counts") else np.float32)
        for name, column in zip(Examples._fields, columns or repeat(()), strict=False)
    }
    return Examples(**arrays)


def _tree(scene: features.Scene, cell: Index) -> list[tuple[object, ...]]:
    """A row of the last table for each outcome."""
    budget = Budget(_ENDLESS)
    prospects = dig(scene, cell, None, budget)
    parent_searched_at = [1.0] * len(prospects)
    searched_at: dict[int, float] = {}
    threshold = 1.0
    for _ in range(_MOST_DEEPENED):
        leaves = [at for at in range(len(prospects)) if at not in searched_at]
        at = max(leaves, key=lambda at: doubt(prospects[at]))
        next_dig, threshold = prospects[at].next_dig, min(threshold, doubt(prospects[at]))
        if threshold < LEAST_DOUBT or not next_dig:
            break
        searched_at[at] = threshold
        for prospect in dig(scene, next_dig, prospects[at], budget):
            parent_searched_at.append(threshold)
            prospects.append(prospect)
    return [
        (
            prospect.features,
            prospect.outcome.likelihood,
            parent_searched_at[at],
            searched_at.get(at, 0),
        )
        for at, prospect in enumerate(prospects)
    ]
