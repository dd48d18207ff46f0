"""The Gymnasium environment."""

import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from sweeper import Board, Game, Move, View, judge
from sweeper.generate.dealing import board_for
from sweeper.text import InputError
from tests.support.command import objects
from tests.support.paths import ROOT

ID = "sweeper.gym:Sweeper-v0"


@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_it_passes_gymnasiums_check(mode):
    env = gymnasium.make(ID, width=9, height=7, bombs=10, render_mode=mode)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    env.reset()
    shape = {None: (), "ansi": (), "rgb_array": (7 * 24, 9 * 24, 3)}[mode]
    assert np.shape(env.render() if mode else None) == shape


def test_a_seed_gives_the_classic_game_and_nothing_else_shows():
    env = gymnasium.make(ID, width=8, height=5, bombs=4, render_mode="ansi", dig_reward=0.5)
    values = {face: value for value, face in enumerate("#.12345678X", -1)}
    results = set()
    for seed in range(60):
        game, (seen, info) = Game(8, 5, 4, seed=seed), env.reset(seed=seed)
        env.action_space.seed(seed)
        while game.state == "playing":
            assert info["action_mask"].dtype == np.int8
            assert [
                divmod(at, 8) for at in np.flatnonzero(info["action_mask"])
            ] == game.view.hidden()
            assert (env.unwrapped.action_masks() == info["action_mask"]).all()
            action = env.action_space.sample(info["action_mask"])
            seen, reward, ended, cut, info = env.step(action)
            game.play(Move("dig", divmod(action, 8)))
            assert seen.tolist() == [[values[face] for face in row] for row in game.view.rows]
            assert env.render().replace(" ", "").split() == list(game.view.rows)
            assert (reward, ended, cut, info["won"]) == {
                "playing": (0.5, False, False, False),
                "won": (1, True, False, True),
                "lost": (-1, True, False, False),
            }[game.state]
        results.add(game.state)
    assert results == {"won", "lost"}


def test_an_illegal_action():
    env = gymnasium.make(ID, width=4, height=4, bombs=8, illegal_reward=-3)
    env.reset(seed=0)
    before = env.step(0)[0]
    steps = [env.step(0) for _ in range(16)]
    assert all(
        (seen == before).all() and reward == -3 and not ended for seen, reward, ended, *_ in steps
    )
    assert [step[3] for step in steps] == [False] * 15 + [True]
    with pytest.raises(ValueError, match="0 to 15"):
        env.step(16)
    env = gymnasium.make(ID, width=4, height=4, bombs=8, illegal_ends=True)
    env.reset(seed=0)
    assert [env.step(0)[2] for _ in range(2)] == [False, True]


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments(mode):
    envs = gymnasium.make_vec(
        ID, 2, mode, vector_kwargs={"context": "spawn"} if mode == "async" else {}
    )
    _, info = envs.reset(seed=1)
    endings = 0
    for _ in range(60):
        seen, _, ended, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert ((seen < 0).reshape(2, 81) == info["action_mask"]).all()
        endings += ended.sum()
    envs.close()
    assert endings > 5


def test_the_example_agent_learns_and_enters_the_arena(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Its threads would fight the other tests.
    agent = ROOT / "examples" / "agent.py"
    subprocess.run([sys.executable, agent, "1000"], check=True, capture_output=True)
    (report,) = objects(
        "bench", 6, 3, "--bot", f"{agent}:Agent", "--bot", f"{agent}:random_play", "--games", 200
    )
    assert (report["forfeits"], report["difference_interval"][0] > 0.1) == (0, True)


@pytest.mark.parametrize("options", [{}, {"no_guess": True}, {"grade": "pairs", "grid": "hex"}])
def test_each_dig_can_be_rewarded_by_its_verdict(options):
    rewards, met = {"certain": 1, "forced": 0.25, "needless": -2}, set()
    env = gymnasium.make(ID, width=9, height=9, bombs=12, verdict_rewards=rewards, **options)
    for seed in range(20):
        (_, info), ended = env.reset(seed=seed), False
        if options:
            board = Board.generate(9, 9, 12, seed=seed, **options)
            assert info["view"] == Game.from_board(board).view
        env.action_space.seed(seed)
        while not ended:
            assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
            action = env.action_space.sample(info["action_mask"])
            verdict = judge(info["view"], divmod(action, 9)).verdict
            _, reward, ended, _, info = env.step(action)
            assert (info["verdict"], reward) == (verdict, rewards[verdict])
            met.add(verdict)
    assert met == ({"certain", "needless"} if options else rewards.keys())


def test_a_reward_that_is_given_is_added_to_the_verdicts():
    rewards = {"certain": 1, "forced": 0, "needless": -1}
    env = gymnasium.make(ID, bombs=0, verdict_rewards=rewards, win_reward=10)
    env.reset()
    assert env.step(0)[1] == 11


@pytest.mark.parametrize(
    "options",
    [
        {"noguess": True},
        {"grade": "hard"},
        {"verdict_rewards": {"certain": 1}},
        {"verdict_rewards": {"certain": 1, "forced": 0, "needless": -1, "lucky": 0}},
        {"no_guess": True, "first_dig": "any"},
    ],
    ids=str,
)
def test_an_unknown_option_is_an_error(options):
    with pytest.raises((TypeError, ValueError)):
        gymnasium.make(ID, **options)
    with pytest.raises(ValueError, match="no options"):
        gymnasium.make(ID).reset(options=options)


def test_a_step_needs_a_reset_first():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make(ID).step(0)


def test_a_vector_of_environments_has_a_view_and_a_mask_for_each():
    envs = gymnasium.make_vec(ID, 2, vectorization_mode="sync", no_guess=True)
    seen, info = envs.reset(seed=1)
    assert list(info["view"]) == [View.read(one, 10) for one in seen]
    assert np.array_equal(envs.call("action_masks"), info["action_mask"])


def test_no_episode_is_over_before_it_begins():
    env = gymnasium.make(ID, width=4, height=4, bombs=2, no_guess=True)
    assert not any(env.reset(seed=seed)[1]["won"] for seed in range(50))


def test_a_seed_that_gives_no_board_of_the_grade_is_passed_over(monkeypatch):
    def only_odd_seeds(grid, bombs, seed, **options):
        if not seed % 2:
            raise InputError("No board was found.")
        return board_for(grid, bombs, seed, **options)

    monkeypatch.setattr("sweeper.gym.board_for", only_odd_seeds)
    env = gymnasium.make(ID, grade="pairs")
    assert env.reset(seed=0)[1]["view"] == env.reset(seed=0)[1]["view"]
    monkeypatch.undo()
    with pytest.raises(ValueError, match="Try"):
        gymnasium.make(ID, bombs=1, grade="evil").reset(seed=1)
