"""Train a small agent in Gymnasium, and enter it in the arena. It needs the gym extra.

    python examples/agent.py                                 about a minute; writes agent.npz
    sweeper bench beginner --bot examples/agent.py:Agent

The agent scores each hidden cell from the 5x5 patch round it, with one small neural network, and
digs the best. It learns only from rewards: after each dig, that cell's score is moved towards the
reward that it brought. This is Q-learning that looks no further than the next reward.
"""

import sys
from functools import cache
from random import choice

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import sweeper

WEIGHTS = "agent.npz"
SIDE = 5  # The width and height of a patch.
OFF_BOARD = 10  # Pads a patch at the edge. Cells are -1 (hidden), 0 to 8, or 9 (a bomb).
KINDS = OFF_BOARD + 2  # The values that a cell of a patch can have, from -1 to OFF_BOARD.
NEURONS = 96
BOARDS = 64  # The games that are played at once.
BATCH = 256


def patches(boards):
    """For each cell of each board, which of the network's inputs are on."""
    margin = [(0, 0), *[(SIDE // 2, SIDE // 2)] * 2]
    windows = sliding_window_view(
        np.pad(boards, margin, constant_values=OFF_BOARD), (SIDE, SIDE), (1, 2)
    )
    return windows.reshape(len(boards), -1, SIDE * SIDE) + 1 + KINDS * np.arange(SIDE * SIDE)


def one_hot(inputs):
    on = np.zeros((len(inputs), SIDE * SIDE * KINDS), np.float32)
    np.put_along_axis(on, inputs, 1, axis=1)
    return on


def scores(weights, on):
    """The expected rewards, and the hidden layer's activity."""
    first, second = weights
    hidden = np.maximum(on @ first, 0)
    return hidden @ second, hidden


def best_actions(weights, inputs, legal):
    values = np.full(legal.shape, -np.inf)
    values[legal] = scores(weights, one_hot(inputs[legal]))[0]
    return values.argmax(axis=1)


def train(steps, seed=0):
    random = np.random.default_rng(seed)
    shapes = (SIDE * SIDE * KINDS, NEURONS), (NEURONS,)
    weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    spreads = [np.ones_like(layer) * 1e-4 for layer in weights]
    # Only a bomb has a reward (of -1), so the agent learns just whether a dig was safe.
    games = gymnasium.make_vec("sweeper.gym:Sweeper-v0", BOARDS, dig_reward=0, win_reward=0)
    seen, rewards_seen = np.zeros((steps * BOARDS, SIDE * SIDE), np.int16), np.zeros(steps * BOARDS)
    count, is_over = 0, np.zeros(BOARDS, bool)
    boards, info = games.reset(seed=seed)
    for step in range(steps):
        inputs, legal = patches(boards), info["action_mask"].astype(bool)
        actions = best_actions(weights, inputs, legal)
        explores = random.random(BOARDS) < 0.1
        actions[explores] = (random.random(legal.shape) * legal).argmax(axis=1)[explores]
        boards, rewards, ended, _, info = games.step(actions)
        # The step after a game's end only deals the next game, so it is not kept.
        fresh = slice(count, count := count + (~is_over).sum())
        seen[fresh] = inputs[np.arange(BOARDS), actions][~is_over]
        rewards_seen[fresh], is_over = rewards[~is_over], ended
        for _ in range(2):
            batch = random.integers(count, size=BATCH)
            learn(weights, spreads, seen[batch], rewards_seen[batch], 0.003 * (1 - step / steps))
    return weights


def learn(weights, spreads, inputs, rewards, rate):
    """One step of gradient descent on the squared error, scaled as in RMSProp."""
    on = one_hot(inputs)
    expected, hidden = scores(weights, on)
    error = (expected - rewards).astype(np.float32) / len(rewards)
    gradients = on.T @ (np.outer(error, weights[1]) * (hidden > 0)), hidden.T @ error
    for layer, spread, gradient in zip(weights, spreads, gradients, strict=True):
        spread += 0.01 * (gradient**2 - spread)
        layer -= rate * gradient / (np.sqrt(spread) + 1e-6)


@cache
def trained():
    return list(np.load(WEIGHTS).values())


class Agent:
    """The trained network, as a bot for the arena."""

    def play(self, view):
        board = np.array([["#.12345678".index(face) - 1 for face in row] for row in view.rows])
        (action,) = best_actions(trained(), patches(board[None]), board.reshape(1, -1) < 0)
        return divmod(action, view.width)


def random_play(view):
    return choice(view.hidden())


if __name__ == "__main__":
    np.savez(WEIGHTS, *train(steps=int(sys.argv[1]) if sys.argv[1:] else 8000))
    for bot in random_play, Agent:
        result = sweeper.bench(bot, "beginner", games=500)
        print(f"{bot.__name__} wins {result.win_rate:.1%} of {result.games} beginner games.")
