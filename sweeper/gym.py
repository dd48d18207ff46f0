"""Minesweeper for Gymnasium: ``gymnasium.make("sweeper.gym:Sweeper-v0")``.

The rules are classic, and the only move is a dig. It needs the ``gym`` extra: no other module
imports Gymnasium or NumPy.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, SupportsIndex

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "sweeper.gym needs Gymnasium. In sweeper's folder, run: pip install '.[gym]'",
        name=error.name,
    ) from error
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sweeper.api import View as View  # Its import gives a view all its methods.
from sweeper.coach.review import verdict_on
from sweeper.engine.cells.board import LiveBoard
from sweeper.engine.cells.grid import BOMB, DETONATED, HIDDEN, OPEN, Cell, grid_of
from sweeper.engine.cells.layout import Grade, Layout
from sweeper.engine.position import Allowed, Position
from sweeper.engine.rng import MAX_SEED
from sweeper.engine.rules import FirstDig, Rules
from sweeper.engine.topology import topology_of
from sweeper.engine.view import view_of
from sweeper.generate.dealing import board_for, check_options
from sweeper.text import InputError, as_int, listed
from sweeper.themes import THEMES, colours_of

Observation = NDArray[np.int8]

_HIDDEN_VALUE, _DETONATED_VALUE = -1, 9
_AS_VALUE = bytes.maketrans(
    OPEN + b"#X", bytes([*range(len(OPEN)), _HIDDEN_VALUE % 256, _DETONATED_VALUE])
)
_AS_MASK = bytes(face == HIDDEN for face in range(256))

_DOTS, _SCALE = 8, 3  # A cell is this many dots a side, and a dot this many pixels.

# Each face in five rows of dots.
_SHAPES = {
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "X": "#.#.# .###. ##### .###. #.#.#",
}

_PLAYING, _GAME_OVER = Allowed(), Allowed(playing=False)
_MOST_DEALS = 20
_VERDICTS = "certain", "forced", "needless"

# With no wrapper round it, since a wrapper would hide `action_masks`.
gymnasium.register(
    "Sweeper-v0",
    entry_point="sweeper.gym:SweeperEnv",
    order_enforce=False,
    disable_env_checker=True,
)


class SweeperEnv(gymnasium.Env[Observation, np.int64]):
    """The manual's page on Gymnasium gives its spaces and rewards."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012 (as in Env)

    def __init__(
        self,
        width: SupportsIndex = 9,
        height: SupportsIndex = 9,
        bombs: SupportsIndex = 10,
        *,
        grid: str = "square",
        wrap: bool = False,
        first_dig: FirstDig = "safe",
        no_guess: bool = False,
        grade: Grade | None = None,
        verdict_rewards: Mapping[str, float] | None = None,
        win_reward: float | None = None,
        loss_reward: float | None = None,
        dig_reward: float | None = None,
        illegal_reward: float = -0.1,
        illegal_ends: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._grid = grid_of(as_int(width), as_int(height), topology_of(grid, wrap))
        self._bombs: int = as_int(bombs)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}."
            )
        self.render_mode = render_mode
        self._shape = self._grid.height, self._grid.width
        self.observation_space = spaces.Box(_HIDDEN_VALUE, _DETONATED_VALUE, self._shape, np.int8)
        self.action_space = spaces.Discrete(self._grid.area)
        self._first_dig = Rules(first_dig=first_dig).first_dig
        check_options(self._first_dig, no_guess, grade)
        self._no_guess, self._grade = no_guess, grade
        self._by_verdict = None if verdict_rewards is None else _checked(verdict_rewards)
        # Where verdicts are rewarded, luck is not, unless that is asked for too.
        defaults = (0.0, 0.0, 0.0) if self._by_verdict else (1.0, -1.0, 0.1)
        self._win, self._loss, self._dig = (
            default if given is None else float(given)
            for given, default in zip((win_reward, loss_reward, dig_reward), defaults, strict=True)
        )
        self._illegal, self._illegal_ends = float(illegal_reward), illegal_ends
        self._begin(0, Layout.deal(self._grid, self._bombs, 0), None)  # It checks the bombs.
        self._needs_reset = True

    def _begin(self, seed: int, layout: Layout, start: Cell | None) -> None:
        self._seed, self._board = seed, LiveBoard(layout)
        if start:
            self._board.open(self._grid.index(start))
        is_protected = not start and self._bombs < self._grid.area
        self._protection: FirstDig = self._first_dig if is_protected else "any"  # Of the next dig.
        self._is_over = self._board.cleared
        self._illegal_actions = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise ValueError(
                f"reset takes no options, not {options!r}. Give them to gymnasium.make."
            )
        seed = as_int(seed)
        super().reset(seed=seed)
        self._deal(self._drawn_seed() if seed is None or seed > MAX_SEED else seed)
        self._needs_reset = False
        return self._seen()

    def _deal(self, seed: int) -> None:
        """A seed is passed over if it gives no such board, or one that its start clears."""
        size = self._grid, self._bombs
        for spare_deals in reversed(range(_MOST_DEALS)):
            try:
                layout, start = board_for(*size, seed, no_guess=self._no_guess, grade=self._grade)
            except InputError:
                if not spare_deals:
                    raise
            else:
                self._begin(seed, layout, start)
                if not (start and self._is_over):
                    return
            seed = self._drawn_seed()

    def _drawn_seed(self) -> int:
        return int(self.np_random.random() * (MAX_SEED + 1))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("Call reset() before step().")
        board, grid, number = self._board, self._grid, as_int(action)
        if not isinstance(number, int) or not 0 <= number < grid.area:
            raise ValueError(
                f"An action is a whole number from 0 to {grid.area - 1}, not {action!r}."
            )
        cell = divmod(number, grid.width)
        index, truncated = grid.index(cell), False
        verdict = None
        if self._is_over:
            reward = 0.0
        elif board.cells[index] != HIDDEN:
            self._illegal_actions += 1
            reward, self._is_over = self._illegal, self._illegal_ends
            truncated = self._illegal_actions >= grid.area and not self._is_over
        else:
            if self._by_verdict:
                verdict = verdict_on(self._position(), cell).kind
            if self._protection != "any":
                board.relocate(board.layout.make_room(cell, self._protection, self._seed))
                self._protection = "any"
            if board.layout.truth[index] == BOMB:
                board.put(index, DETONATED)
                reward, self._is_over = self._loss, True
            else:
                board.open(index)
                self._is_over = board.cleared
                reward = self._win if self._is_over else self._dig
        observation, info = self._seen()
        if self._by_verdict:
            reward += self._by_verdict[verdict] if verdict else 0
            info["verdict"] = verdict
        return observation, reward, self._is_over, truncated, info

    def _position(self) -> Position:
        allowed = _GAME_OVER if self._is_over else _PLAYING
        return Position(
            self._grid, self._bombs, bytes(self._board.cells), self._protection, allowed
        )

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        """Both arrays are new, so the caller may keep or change them."""
        cells = self._board.cells
        observation = np.ndarray(self._shape, np.int8, cells.translate(_AS_VALUE, b"\n"))
        mask = np.frombuffer(cells.translate(_AS_MASK, b"\n"), np.int8)
        won = self._is_over and self._board.cleared
        return observation, {"action_mask": mask, "won": won, "view": view_of(self._position())}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, as Stable-Baselines3's ``MaskablePPO`` asks for it."""
        return np.frombuffer(self._board.cells.translate(_AS_MASK, b"\n"), np.bool_)

    def render(self) -> Any:
        """Text, an image, or None, as ``render_mode`` says."""
        topology = self._grid.topology
        rows = [
            (row, topology.is_indented(at))
            for at, row in enumerate(self._grid.rows(self._board.cells))
        ]
        if self.render_mode == "ansi":
            return "".join(
                f"{' ' if is_indented else ''}{' '.join(row)}\n" for row, is_indented in rows
            )
        if self.render_mode == "rgb_array":
            half = _DOTS * _SCALE // 2 if topology.kind.is_staggered else 0
            return np.vstack(
                [_strip(row, (half, 0) if is_indented else (0, half)) for row, is_indented in rows]
            )
        return None


def _checked(rewards: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(rewards, Mapping) or rewards.keys() != set(_VERDICTS):
        raise ValueError(
            f"verdict_rewards must map {listed(_VERDICTS)} to rewards, not {rewards!r}."
        )
    return {verdict: float(reward) for verdict, reward in rewards.items()}


def _strip(row: str, margins: tuple[int, int]) -> NDArray[np.uint8]:
    """A row of cells, with so many white pixels to its left and right."""
    cells = np.hstack(list(map(_picture, row)))
    return np.pad(cells, ((0, 0), margins, (0, 0)), constant_values=255)


@cache
def _picture(face: str) -> NDArray[np.uint8]:
    """One cell, as rows of RGB pixels."""
    colours = colours_of(THEMES["light"].palette, face)
    ink, ground = (list(bytes.fromhex(colour.removeprefix("#"))) for colour in colours)
    dots = np.full((_DOTS, _DOTS, 3), ground, np.uint8)
    for y, line in enumerate(_SHAPES.get(face, "").split(), 1):
        for x, dot in enumerate(line, (_DOTS - len(line)) // 2):
            if dot == "#":
                dots[y, x] = ink
    pixels = np.roll(dots.repeat(_SCALE, 0).repeat(_SCALE, 1), (1, 1), (0, 1))  # Now centred.
    pixels[-1, :] = pixels[:, -1] = 255  # The line between cells.
    return pixels
