"""Other ways to fit the search's weights, each against its baseline, on the same trials."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from sweeper.solver.guessing.lookahead import STAGES
from sweeper.solver.guessing.network import Table, fitted_weights
from tuning.examples import Examples, Floats
from tuning.fit import FOLDS, RECIPES, Batch, Valuer, batches_of, fit, gains
from tuning.trials import in_parallel

_TODAY, _FRESH = "today's weights", "a fresh fit"
_MEAN, _HALF = "the mean of the two", "half the games"
_WIDE, _APART = "3 times the hidden units", "a fit for each board"

#: Each variant, and what it is judged against.
BASELINES = {_FRESH: _TODAY, _MEAN: _TODAY, _HALF: _FRESH, _WIDE: _FRESH, _APART: _FRESH}

#: The examples of one block of trials, after the name of its board and first dig.
Labelled = tuple[str, Examples]


def table_values(table: Table, batch: Batch) -> Floats:
    """What the bot would make of each outcome, with these weights."""
    weights = np.array([table[name] for stage in STAGES for name in stage], np.float32)
    bias, output = (np.array(table[name], np.float32) for name in ("bias", "output"))
    sums = batch.inputs @ weights + bias
    values: Floats = np.exp(np.maximum(sums[:, :-1], 0) @ output + sums[:, -1])
    return values


def _geometric_mean(one: Valuer, other: Valuer, batch: Batch) -> Floats:
    mean: Floats = np.sqrt(one(batch) * other(batch))
    return mean


def _gains_in_fold(blocks: Sequence[Labelled], fold: int) -> dict[str, Floats]:
    """For each variant, its gain in each trial of this fold, once it is fitted to the others."""
    recipe = RECIPES["search"]
    seen = {at: block for at, block in enumerate(blocks) if at % FOLDS != fold}
    examples = [each for _, each in seen.values()]
    half = [each for at, (_, each) in seen.items() if at // FOLDS % 2 == 0]
    today, fresh = partial(table_values, fitted_weights()["search"]), fit(examples, recipe).values
    valuers: dict[str, Valuer] = {
        _TODAY: today,
        _FRESH: fresh,
        _MEAN: partial(_geometric_mean, today, fresh),
        _HALF: fit(half, recipe).values,
        _WIDE: fit(examples, recipe._replace(units=3 * recipe.units)).values,
    }
    apart = {
        board: fit([each for its_board, each in seen.values() if its_board == board], recipe)
        for board in {board for board, _ in blocks}
    }
    found = defaultdict(list)
    for board, unseen in blocks[fold::FOLDS]:
        valuers[_APART] = apart[board].values
        for batch in batches_of(unseen, recipe.search):
            for name, valuer in valuers.items():
                found[name].append(gains(valuer, batch))
    return {name: np.concatenate(parts) for name, parts in found.items()}


def compare(blocks: Sequence[Labelled], jobs: int) -> dict[str, tuple[float, float]]:
    """For each variant, the games that it would win over its baseline, and half the 95% interval.

    Each board must have at least two blocks in a row, so that every fold can learn it.
    """
    folds = list(in_parallel(partial(_gains_in_fold, blocks), range(FOLDS), jobs))
    found = {}
    for name, baseline in BASELINES.items():
        by_trial = np.concatenate([fold[name] - fold[baseline] for fold in folds])
        found[name] = float(by_trial.sum()), 1.96 * float(np.linalg.norm(by_trial))
    return found
