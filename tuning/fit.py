"""Fitting the weights to trials.

A guess's worth is the sum of its outcomes' values, each times its likelihood. Within a trial, the
playouts' results should be in proportion to the worths, whatever luck they share. So the fit
maximises the sum of result * log(worth / all the trial's worths), a conditional Poisson likelihood.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sweeper.solver.guessing.lookahead import LEAST_DOUBT, STAGES
from sweeper.solver.guessing.network import Table
from sweeper.storage.files import write_whole
from tuning.examples import Examples, Floats, Indexes

_SCALE = np.float32(0.05)  # Of the log of a value, so that the weights can be near 1.
# The search is fitted as if it stopped at each of these doubts. No outcome has the first.
_STOPS = 2.0, 0.12, 0.06, LEAST_DOUBT
_TRIALS_IN_A_BATCH = 64
FOLDS = 4


class Recipe(NamedTuple):
    units: int  # In the hidden layer.
    search: bool  # Or else the network sees only the position and the dig.
    epochs: int = 24
    rate: float = 3e-3
    decay: float = 0.1
    seed: int = 0


RECIPES = {"glance": Recipe(units=8, search=False, rate=1e-2), "search": Recipe(16, search=True)}


def _starts(counts: Indexes) -> Indexes:
    return np.cumsum(counts) - counts


class Batch:
    """Some trials, with a row of inputs for each outcome, or with no search for each guess."""

    def __init__(self, examples: Examples, trials: slice, search: bool) -> None:
        self.guess_counts = examples.guess_counts[trials]
        self.trial_starts = _starts(self.guess_counts)
        first = int(examples.guess_counts[: trials.start].sum())
        guesses = slice(first, first + int(self.guess_counts.sum()))
        self.results = examples.results[guesses]
        self.weights = examples.weights[trials]
        self.layouts = self.for_each_guess(examples.layouts[trials])
        digs = examples.digs[guesses]
        self.safeties = 1 - digs[:, STAGES[1].index("chance")]
        self.inputs = np.hstack([self.for_each_guess(examples.positions[trials]), digs])
        if search:
            self.row_counts = examples.outcome_counts[guesses]
            first = int(examples.outcome_counts[: guesses.start].sum())
            rows = slice(first, first + int(self.row_counts.sum()))
            shared = np.repeat(self.inputs, self.row_counts, axis=0)
            self.inputs = np.hstack([shared, examples.outcomes[rows]])
            self.likelihoods = examples.likelihoods[rows].copy()
            self.parent_searched_at, self.searched_at = (
                examples.parent_searched_at[rows].copy(),
                examples.searched_at[rows].copy(),
            )
        else:
            self.row_counts = np.ones(len(digs), np.intp)
            self.likelihoods, self.searched_at = self.safeties, np.zeros_like(self.safeties)
            self.parent_searched_at = np.ones_like(self.safeties)
        self.guess_starts = _starts(self.row_counts)

    def for_each_guess(self, by_trial: Floats) -> Floats:
        return np.repeat(by_trial, self.guess_counts, axis=0)

    def leaves(self, values: Floats, stop: float) -> Floats:
        """Each outcome's part in its guess's worth, in a search that stops at this doubt."""
        is_leaf = (self.parent_searched_at >= min(stop, 1)) & (self.searched_at < stop)
        return np.where(is_leaf, self.likelihoods * values, np.float32(0))

    def worths(self, leaves: Floats) -> Floats:
        return np.add.reduceat(leaves, self.guess_starts)

    def shares(self, by_guess: Floats) -> Floats:
        return by_guess / self.for_each_guess(np.add.reduceat(by_guess, self.trial_starts))


#: Gives the value of each of a batch's rows.
Valuer = Callable[[Batch], Floats]


def batches_of(examples: Examples, search: bool) -> list[Batch]:
    count = len(examples.weights)
    parts = np.linspace(0, count, ceil(count / _TRIALS_IN_A_BATCH) + 1, dtype=int)
    return [Batch(examples, slice(*ends), search) for ends in pairwise(parts)]


class Model:
    """The network of ``sweeper.solver.guessing.network``, on standardised inputs."""

    def __init__(self, batches: Sequence[Batch], units: int, random: np.random.Generator) -> None:
        sample = np.vstack([batch.inputs for batch in batches[:: 1 + len(batches) // 200]])
        self._mean, spread = sample.mean(axis=0), sample.std(axis=0)
        self._spread = np.where(spread > 1e-5, spread, np.float32(1))
        inputs = len(spread)
        # The last column goes straight to the output.
        weights = random.normal(size=(inputs, units + 1)) / inputs**0.5
        weights[:, -1] = 0
        self.parameters: list[Floats] = [
            each.astype(np.float32) for each in (weights, np.zeros(units + 1), np.zeros(units))
        ]

    def _forward(self, batch: Batch) -> tuple[Floats, Floats, Floats]:
        weights, bias, output = self.parameters
        inputs = (batch.inputs - self._mean) / self._spread
        sums = inputs @ weights + bias
        hidden = np.maximum(sums[:, :-1], 0)
        return inputs, hidden, np.exp(_SCALE * (hidden @ output + sums[:, -1]))

    def values(self, batch: Batch) -> Floats:
        return self._forward(batch)[2]

    def gradients(self, batch: Batch) -> list[Floats]:
        """Of the loss, for each of the parameters, up to a common factor."""
        inputs, hidden, values = self._forward(batch)
        slopes = np.zeros_like(values)  # Of the loss, against the log of each value.
        results = batch.results * batch.layouts
        totals = batch.for_each_guess(np.add.reduceat(results, batch.trial_starts))
        for stop in _STOPS:
            worths = batch.worths(leaves := batch.leaves(values, stop))
            errors = totals * batch.shares(worths) - results
            slopes += leaves * np.repeat(errors / worths, batch.row_counts) / len(_STOPS)
        by_sum = np.column_stack([np.outer(slopes, self.parameters[2]) * (hidden > 0), slopes])
        return [inputs.T @ by_sum, by_sum.sum(axis=0), slopes @ hidden]

    def table(self) -> Table:
        """As the bot reads it: on raw inputs, to five figures."""
        weights, bias, output = (each.astype(float) for each in self.parameters)
        weights[:, -1] *= _SCALE
        bias[-1] *= _SCALE
        weights /= self._spread[:, None]
        names = [name for stage in STAGES for name in stage]
        rows = {"bias": bias - self._mean @ weights, **dict(zip(names, weights, strict=False))}
        rows["output"] = output * _SCALE
        return {name: [float(f"{each:.5g}") for each in row] for name, row in rows.items()}


def fit(examples: Sequence[Examples], recipe: Recipe) -> Model:
    """By Adam with weight decay, at a rate that falls to 0."""
    batches = [batch for each in examples for batch in batches_of(each, recipe.search)]
    random = np.random.default_rng(recipe.seed)
    model = Model(batches, recipe.units, random)
    order = np.concatenate([random.permutation(len(batches)) for _ in range(recipe.epochs)])
    means = [np.zeros_like(each) for each in model.parameters]
    squares = [np.zeros_like(each) for each in model.parameters]
    for step, number in enumerate(order, 1):
        rate = recipe.rate * min(1, step / 30) * (1 - step / (len(order) + 1))
        gradients = model.gradients(batches[number])
        for parameter, gradient, mean, square in zip(
            model.parameters, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.995**step)) + 1e-7
            parameter -= rate * (mean / size + recipe.decay * parameter)
    return model


def gains(valuer: Valuer, batch: Batch, stop: float = LEAST_DOUBT) -> Floats:
    """For each trial, what the guess with the most worth won over that of the bot that played."""
    worths = batch.worths(batch.leaves(valuer(batch), stop))
    best = [
        start + worths[start : start + count].argmax()
        for start, count in zip(batch.trial_starts, batch.guess_counts, strict=True)
    ]
    return batch.weights * (batch.results[best] - batch.results[batch.trial_starts])


def cross_validate(examples: Sequence[Examples], recipe: Recipe) -> tuple[float, float]:
    """The games that the fit would win over the bot that played, and half the 95% interval.

    Each block is judged by a fit that has not seen it. It chooses only among the guesses that were
    tried, each searched to the full depth, so the bot itself gains somewhat less.
    """
    found = []
    for fold in range(FOLDS):
        model = fit([each for at, each in enumerate(examples) if at % FOLDS != fold], recipe)
        for each in examples[fold::FOLDS]:
            found += [gains(model.values, batch) for batch in batches_of(each, recipe.search)]
    by_trial = np.concatenate(found)
    return float(by_trial.sum()), 1.96 * float(np.linalg.norm(by_trial))


def write_weights(path: Path, tables: dict[str, Table], source: str) -> None:
    """As the JSON that the bot reads, with a line for each row of a table."""
    networks = []
    for name, table in tables.items():
        rows = ",\n".join(f'  "{row}": {json.dumps(weights)}' for row, weights in table.items())
        networks.append(f'"{name}": {{\n{rows}\n}}')
    body = ",\n".join(networks)
    text = f'{{"source": {json.dumps(source)}, "networks": {{\n{body}\n}}}}\n'
    write_whole(str(path), text.encode())
