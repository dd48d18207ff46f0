"""A bot as the arena holds it from game to game, and a run of games in this process."""

from __future__ import annotations

import hashlib
import inspect
import random
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from sweeper.arena.bots import Bot
from sweeper.arena.match import BoardSpec, GameResult, play_game
from sweeper.engine.rng import seed_after
from sweeper.engine.view import View
from sweeper.text import InputError, quoted


class Entrant:
    """A bot that is a plain function. The other kinds are subclasses."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        #: Called each time that the bot is asked for a move.
        self.on_turn: Callable[[], None] = lambda: None

    def play(
        self, spec: BoardSpec, seed: int, *, keep_moves: bool = False, debug: bool = False
    ) -> GameResult:
        # A bot's draws differ from board to board, but not from worker to worker.
        random.seed(hashlib.sha256(b"%d" % seed).digest())
        self.begin_game()
        outcome = play_game(self.ask, spec, seed, keep_moves=keep_moves, debug=debug)
        if outcome.fault:
            self.after_forfeit()
        return outcome

    def ask(self, view: View) -> object:
        self.on_turn()
        return self._bot(view)

    def begin_game(self) -> None: ...
    def after_forfeit(self) -> None: ...
    def close(self) -> None: ...


class _Instances(Entrant):
    """Each game gets a fresh instance, whose ``play`` is called, or else it is."""

    def __init__(self, kind: type[Any]) -> None:
        super().__init__(self._answer)
        self._kind = kind
        self._instance: Bot | None = None

    def begin_game(self) -> None:
        self._instance = None

    def _answer(self, view: View) -> object:
        if self._instance is None:  # Made here, so that a fault in it forfeits one game.
            made = self._kind()
            self._instance = getattr(made, "play", made)
        return self._instance(view)


def entrant_for(bot: Any) -> Entrant:
    """A function, a class of bots, or an object with a method ``play``."""
    if isinstance(bot, type):
        if any(name in vars(base) for base in bot.__mro__ for name in ("play", "__call__")):
            return _Instances(bot)
        if not _takes_arguments(bot):  # A class that does is called as a function would be.
            raise InputError(f"The class {bot.__name__} needs a method play(self, view).")
    if not callable(function := bot if callable(bot) else getattr(bot, "play", None)):
        raise InputError(f"A bot must be a function or a class, not {quoted(str(bot))}.")
    return Entrant(function)


def _takes_arguments(kind: type) -> bool:
    try:
        return bool(inspect.signature(kind).parameters)
    except ValueError:  # Some built-in classes have no signature.
        return True


#: Each seed, with every bot's outcome on it. Closing it stops the run.
Played: TypeAlias = Generator[tuple[int, list[GameResult]], None, None]


class Run(NamedTuple):
    spec: BoardSpec
    first_seed: int
    games: int
    keep_moves: bool = False  # Of the games that are not won.

    def seeds(self) -> Iterator[int]:
        return (seed_after(self.first_seed, number) for number in range(self.games))


def play_here(entrants: Sequence[Entrant], run: Run) -> Played:
    """There is no time limit, and a bot's exception gets out as a ``BotError``."""
    state = random.getstate()
    try:
        for seed in run.seeds():
            options = {"keep_moves": run.keep_moves, "debug": True}
            yield seed, [entrant.play(run.spec, seed, **options) for entrant in entrants]
    finally:
        random.setstate(state)
