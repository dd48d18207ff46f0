"""A small neural network, with one hidden layer, in plain Python."""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Sequence
from math import exp
from operator import mul

#: For each hidden unit, the sum of its inputs so far. The last item goes straight to the output.
Sums = list[float]
#: For each input of a network, its weights.
Table = dict[str, list[float]]

WEIGHTS_FILE = "weights.json"


def fitted_weights() -> dict[str, Table]:
    """The tables of the networks "glance" and "search", which ``python -m tuning fit`` wrote."""
    data = pkgutil.get_data("sweeper.solver.guessing", WEIGHTS_FILE)
    assert data
    tables: dict[str, Table] = json.loads(data)["networks"]
    return tables


class Network:
    """It takes its inputs in stages, so that those which many ratings share are added up once.

    ``table`` has a row for each input, and a row ``bias``, of a weight for each of the sums. The
    row ``output`` has the weight of each hidden unit. ``stages`` has each stage's names of inputs.

    >>> table = {"bias": [0, 0], "a": [1, 0], "b": [-1, 0.5], "output": [2]}
    >>> network = Network(table, stages=[["a"], ["b"]])
    >>> shared = network.add(0, [3], network.bias)
    >>> network.output(network.add(1, [1], shared)) == exp(2 * (3 - 1) + 0.5)
    True
    >>> network.output(network.add(1, [4], shared)) == exp(2)  # A unit is never below 0.
    True
    """

    def __init__(self, table: Table, stages: Sequence[Sequence[str]]):
        self.bias = list(table["bias"])
        self._output = table["output"]
        self._stages = [list(zip(*map(table.__getitem__, names), strict=True)) for names in stages]

    def add(self, stage: int, inputs: Sequence[float], sums: Sums) -> Sums:
        return [
            sum(map(mul, inputs, weights), before)
            for weights, before in zip(self._stages[stage], sums, strict=True)
        ]

    def output(self, sums: Sums) -> float:
        hidden = [
            weight * each for weight, each in zip(self._output, sums, strict=False) if each > 0
        ]
        return exp(sum(hidden, sums[-1]))
