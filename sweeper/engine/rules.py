"""Rules are data: a rule set is a bundle of values, and a level is a board with a rule set."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from sweeper.text import MAX_NUMBER, InputError, listed

FirstDig = Literal["any", "safe", "opening"]
EffectPolicy = Literal["ask", "accept", "off"]

FIRST_DIGS: tuple[FirstDig, ...] = get_args(FirstDig)
EFFECT_POLICIES: tuple[EffectPolicy, ...] = get_args(EffectPolicy)

_CLASSIC = {
    "lives": 1,
    "time_limit": 0,
    "seconds_per_bomb": 0,
    "effects": "off",
    "first_dig": "safe",
    "flood": True,
    "flag_win": True,
}
RULE_SETS = {
    "classic": _CLASSIC,
    "challenge": _CLASSIC | {"lives": 3},
    "plus": _CLASSIC | {"time_limit": 240, "seconds_per_bomb": 16, "effects": "ask"},
}

_LEAST = {"lives": 1, "time_limit": 0, "seconds_per_bomb": 0}
_CHOICES: dict[str, tuple[object, ...]] = {
    "name": tuple(RULE_SETS),
    "effects": EFFECT_POLICIES,
    "first_dig": FIRST_DIGS,
    "flood": (True, False),
    "flag_win": (True, False),
}


@dataclass(frozen=True, init=False)
class Rules:
    """A rule set, with any of its values changed.

    A game lasts at most ``time_limit`` seconds, or ``seconds_per_bomb`` for each bomb if that is
    longer. With both at 0 it has no limit. A ``time_limit`` given by itself is the whole limit.

    >>> Rules("challenge").lives
    3
    >>> Rules("plus", lives=2, flood=False).effects
    'ask'
    """

    name: str
    lives: int
    time_limit: int
    seconds_per_bomb: int
    effects: EffectPolicy
    first_dig: FirstDig
    flood: bool
    flag_win: bool

    def __init__(self, name: str = "classic", **changes: int | str) -> None:
        _check("name", name)
        if "time_limit" in changes:
            changes.setdefault("seconds_per_bomb", 0)
        for field, value in changes.items():
            _check(field, value)
        vars(self).update(RULE_SETS[name], name=name, **changes)


def _check(field: str, value: object) -> None:
    if field in _LEAST:
        if type(value) is not int or not _LEAST[field] <= value <= MAX_NUMBER:
            allowed = f"a whole number from {_LEAST[field]} to {MAX_NUMBER}"
            raise InputError(f"{field} must be {allowed}, not {value!r}.")
    elif field not in _CHOICES:
        raise InputError(f"There is no rule {field!r}: choose from {listed(_CLASSIC)}.")
    elif value not in _CHOICES[field]:
        allowed = listed(map(str, _CHOICES[field]), "or")
        raise InputError(f"{field} must be {allowed}, not {value!r}.")


def time_allowed(rules: Rules, bombs: int) -> int | None:
    return max(rules.time_limit, rules.seconds_per_bomb * bombs) or None


class Level(NamedTuple):
    width: int
    height: int
    bombs: int
    rules: str


LEVELS = {
    "easy": Level(9, 9, 8, "plus"),
    "hard": Level(15, 15, 30, "plus"),
    "beginner": Level(9, 9, 10, "classic"),
    "intermediate": Level(16, 16, 40, "classic"),
    "expert": Level(30, 16, 99, "classic"),
}
