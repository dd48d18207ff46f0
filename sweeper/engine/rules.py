"""Rules are data: a rule set is a bundle of values, and a level is a board with a rule set."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from sweeper.text import MAX_NUMBER, InputError, listed

FirstDig = Literal["any", "safe", "opening"]
EffectPolicy = Literal["ask", "accept", "off"]

FIRST_DIGS: tuple[FirstDig, ...] = get_args(FirstDig)
EFFECT_POLICIES: tuple[EffectPolicy, ...] = get_args(EffectPolicy)

RULE_SETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "challenge": {"lives": 3},
    "plus": {"time_limit": 240, "seconds_per_bomb": 16, "effects": "ask"},
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of a game. ``Rules()`` is classic, and :meth:`named` gives the other sets.

    A game lasts at most ``time_limit`` seconds, or ``seconds_per_bomb`` for each bomb if that is
    longer. With both at 0 it has no limit.

    >>> Rules.named("challenge").lives
    3
    >>> Rules.named("plus", lives=2, flood=False).effects
    'ask'
    """

    name: str = "classic"
    lives: int = 1
    time_limit: int = 0
    seconds_per_bomb: int = 0
    effects: EffectPolicy = "off"
    first_dig: FirstDig = "safe"
    flood: bool = True
    flag_win: bool = True

    def __post_init__(self) -> None:
        for field, low in ("lives", 1), ("time_limit", 0), ("seconds_per_bomb", 0):
            value = getattr(self, field)
            if type(value) is not int or not low <= value <= MAX_NUMBER:
                raise InputError(
                    f"{field} must be a whole number from {low} to {MAX_NUMBER}, not {value!r}."
                )
        for field, allowed in (
            ("name", tuple(RULE_SETS)),
            ("effects", EFFECT_POLICIES),
            ("first_dig", FIRST_DIGS),
            ("flood", (True, False)),
            ("flag_win", (True, False)),
        ):
            if (value := getattr(self, field)) not in allowed:
                raise InputError(
                    f"{field} must be {listed(map(str, allowed), 'or')}, not {value!r}."
                )

    @classmethod
    def named(cls, name: str, **changes: Any) -> Rules:
        """A rule set, with any values changed. A ``time_limit`` given here is the whole limit."""
        if "time_limit" in changes:
            changes.setdefault("seconds_per_bomb", 0)
        return replace(cls(name=name, **RULE_SETS.get(name, {})), **changes)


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
