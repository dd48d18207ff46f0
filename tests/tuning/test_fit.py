"""A tiny run of the tuning programs, from the games to the table."""

import json
import shlex
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from sweeper import View
from sweeper.arena.bots import strong
from sweeper.arena.loading import load
from sweeper.arena.match import BoardSpec, play_game
from sweeper.engine.view import position_of
from sweeper.solver.guessing.lookahead import STAGES
from sweeper.solver.guessing.network import Network, fitted_weights
from sweeper.text import InputError
from tests.support.paths import ROOT
from tuning import challenge, collect, deep, fit, trials, variants
from tuning.examples import examples_of

SPEC = BoardSpec(9, 9, 16, "safe")


def tuning(*arguments):
    command = [sys.executable, "-m", "tuning", *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trials")
    (block,) = trials.run(collect.trials_in_game, SPEC, range(25), folder, jobs=1)
    return examples_of(block)


def test_a_tiny_run_writes_a_table_that_the_bot_could_read(tmp_path):
    run = "--games", 30, "--board", 9, 9, 10, "--jobs", 2
    for seed in 0, 30:
        assert tuning("collect", tmp_path / "trials", "--seed", seed, *run).returncode == 0
    done = tuning("fit", tmp_path / "trials", "--out", tmp_path / "weights.json")
    assert "from 60 games" in done.stdout
    written = json.loads((tmp_path / "weights.json").read_bytes())["networks"]
    for name in "glance", "search":
        shape = {row: len(weights) for row, weights in fitted_weights()[name].items()}
        assert {row: len(weights) for row, weights in written[name].items()} == shape
        assert any(written[name]["output"])


def test_a_run_resumes_and_gives_the_same_files_however_it_is_split(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "BLOCK", 3)
    played = []

    def play(spec, seed):
        played.append(seed)
        return collect.trials_in_game(spec, seed)

    def files(folder, *ranges):
        for seeds in ranges:
            list(trials.run(play, SPEC, seeds, tmp_path / folder, jobs=1))
        return {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}

    in_parts = files("parts", range(3, 6), range(8))
    assert played == [3, 4, 5, 0, 1, 2, 6, 7]
    assert in_parts == files("whole", range(8))
    assert sum(block.games for block in trials.blocks_in([tmp_path / "whole"])) == 8


def test_the_bot_values_an_outcome_as_the_fit_does(examples):
    model = fit.fit([examples], fit.Recipe(units=4, search=True, epochs=40, rate=0.03))
    batch = fit.batches_of(examples, search=True)[0]
    network = Network(model.table(), [[name for stage in STAGES for name in stage]])
    values = [network.output(network.add(0, row, network.bias)) for row in batch.inputs.tolist()]
    assert values == pytest.approx(model.values(batch).tolist(), rel=1e-3)
    assert values == pytest.approx(variants.table_values(model.table(), batch).tolist(), rel=1e-3)
    assert np.std(values) > 0.01


def test_every_depth_of_search_accounts_for_all_that_a_guess_may_leave(examples):
    for batch in fit.batches_of(examples, search=True):
        assert batch.worths(batch.leaves(1, 2)) == pytest.approx(batch.safeties, abs=1e-5)
        safeties = 1 - batch.inputs[:, list(fitted_weights()["search"]).index("further_risk") - 1]
        deepest = batch.worths(batch.leaves(1 / safeties, 0.03))
        assert deepest == pytest.approx(batch.safeties, abs=1e-5)


def test_the_fit_finds_a_weight_that_was_planted(examples):
    """Here each neighbour of a guess costs 3% of its chance to win."""
    neighbours = examples.digs[:, STAGES[1].index("neighbours")]
    luck = np.repeat(np.linspace(0.2, 1, len(examples.weights)), examples.guess_counts)
    results = (luck * (1 - examples.digs[:, 0]) * 0.97**neighbours).astype(np.float32)
    planted = examples._replace(results=results)
    model = fit.fit([planted], fit.Recipe(units=4, search=False, epochs=600, rate=0.02, decay=0))
    for batch in fit.batches_of(planted, search=False):
        shares = batch.shares(batch.worths(batch.leaves(model.values(batch), 2)))
        assert shares == pytest.approx(batch.shares(batch.results), abs=0.002)
        assert batch.shares(batch.safeties) != pytest.approx(shares, abs=0.005)


def test_a_comparison_finds_that_two_boards_want_opposite_weights(examples):
    """On one board a guess gains by each neighbour, and on the other it loses."""
    neighbours = examples.digs[:, STAGES[1].index("neighbours")]
    blocks = [
        (board, examples._replace(results=(factor**neighbours).astype(np.float32)))
        for board, factor in [("gains", 1.1)] * 3 + [("loses", 0.9)] * 3
    ]
    gain, margin = variants.compare(blocks, jobs=1)["a fit for each board"]
    assert gain > margin > 0


def test_another_checkout_of_the_same_bot_plays_the_same_games():
    bot = shlex.join([sys.executable, str(ROOT / "tuning" / "other_checkout.py"), str(ROOT)])
    with closing(load(f"exec:{bot}", slot=0)) as other:
        for seed in range(8):
            assert other.play(SPEC, seed) == play_game(strong, SPEC, seed)


def test_a_challenge_finds_a_reckless_bot_worse_and_our_own_the_same(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from sweeper import probabilities\n"
        "def play(view):\n"
        "    chances = probabilities(view)\n"
        "    return max(view.hidden(), key=lambda cell: chances[cell[0]][cell[1]] % 1)\n"
    )
    run = "--seed", 0, "--games", 60, "--board", 9, 9, 10, "--jobs", 1
    done = tuning("challenge", tmp_path / "a", "--bot", f"{tmp_path / 'bot.py'}:play", *run)
    _, _, gain, margin = done.stdout.splitlines()[-1].split()
    assert float(gain) + float(margin.lstrip("±")) < 0
    done = tuning("challenge", tmp_path / "b", "--bot", "strong", *run)
    assert done.stdout.splitlines()[-1].split() == ["all", "0.00", "+0.00", "±0.00"]
    assert "another run" in tuning("challenge", tmp_path / "b", "--bot", "fast", *run).stderr


def test_a_challenger_may_flag_first_and_may_dig_a_sure_bomb(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from sweeper import hint, probabilities\n"
        "def flagger(view):\n"
        "    return hint(view).move\n"
        "def doomed(view):\n"
        "    chances = probabilities(view)\n"
        "    return max(view.hidden(), key=lambda cell: chances[cell[0]][cell[1]])\n"
        "def silent(view):\n"
        "    return []\n"
    )

    def results(name):
        bot = f"{tmp_path / 'bot.py'}:{name}"
        games = [challenge.trials_in_game(bot, 1, SPEC, seed) for seed in range(6)]
        return [trial.results[1].value for game in games for trial in game]

    assert results("flagger") == []
    assert 0 in results("doomed")
    with pytest.raises(InputError, match="never dug"):
        results("silent")


def test_a_game_that_is_there_twice_is_refused(tmp_path):
    for seeds in range(1), range(2):
        list(trials.run(collect.trials_in_game, SPEC, seeds, tmp_path, jobs=1))
    with pytest.raises(InputError, match="share some games"):
        trials.blocks_in([tmp_path])


def test_the_deep_search_overrules_a_poor_rating(monkeypatch):
    view = View.from_rows(["1#######"] + ["########"] * 5, 8)
    (corner,), beside = strong(view), (1, 1)
    index = position_of(view).grid.index
    guesses = deep.guesses_in(position_of(view), True)
    poor = guesses._replace(worths={index(beside): 1.0, index(corner): 0.99})
    monkeypatch.setattr(deep, "guesses_in", lambda *_: poor)
    monkeypatch.setattr(deep, "ROUNDS", [(60, 2)])
    assert deep.play(view) == [corner]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("collect NEW --seed 0 --games 1 --board 3 3 9", "some safe"),
        ("fit NEW", "too few trials"),
        ("compare NEW", "too few trials"),
        ("challenge NEW --seed 0 --games 1 --bot nobody", "There is no bot"),
        ("collect README.rst --seed 0 --games 1", "is a file"),
    ],
)
def test_bad_input_is_named(arguments, words, tmp_path):
    done = tuning(*[tmp_path if word == "NEW" else word for word in arguments.split()])
    assert done.returncode and words in done.stderr and "Traceback" not in done.stderr
