"""Rules are data: a rule set is a bundle of values."""

from __future__ import annotations

from collections.abc import Collection
from operator import attrgetter
from typing import Any, Literal, get_args

from sweeper.text import MAX_NUMBER, InputError, as_int, listed

FirstDig = Literal["any", "safe", "opening"]
EffectPolicy = Literal["ask", "accept", "off"]

#: A key of the table in `sweeper.engine.play.effects`.
EffectName = str

FIRST_DIGS: tuple[FirstDig, ...] = get_args(FirstDig)
EFFECT_POLICIES: tuple[EffectPolicy, ...] = get_args(EffectPolicy)

# An offer is drawn by its place in the pool, so a released pool must never change. A new effect
# goes in a new pool, under a new rule set or option.
_ORIGINAL_POOL = ("reveal", "life", "add-time", "sweep", "immunity", "limit", "close", "cut-time")

_CLASSIC: dict[str, object] = {
    "lives": 1,
    "time_limit": 0,
    "seconds_per_bomb": 0,
    "effects": "off",
    "first_dig": "safe",
    "flood": True,
    "flag_win": True,
}
_DOCUMENTED = tuple(_CLASSIC)  # Errors list these rules. The pool is internal, so it comes after.
_CLASSIC["effect_pool"] = _ORIGINAL_POOL

RULE_SETS = {
    "classic": _CLASSIC,
    "challenge": _CLASSIC | {"lives": 3},
    "plus": _CLASSIC | {"time_limit": 240, "seconds_per_bomb": 16, "effects": "ask"},
}

_LEAST = {"lives": 1, "time_limit": 0, "seconds_per_bomb": 0}
_CHOICES: dict[str, Collection[object]] = {
    "name": RULE_SETS.keys(),
    "effects": EFFECT_POLICIES,
    "first_dig": FIRST_DIGS,
    "flood": (True, False),
    "flag_win": (True, False),
}


class Frozen:
    """A value that cannot be changed, and is compared by its fields.

    A frozen dataclass does the same, but would add 3 ms to the start of every game.
    """

    __slots__ = ()
    _fields_of: attrgetter[Any]  # Each subclass says here which its fields are.

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return bool(self._fields_of(self) == self._fields_of(other))

    def __hash__(self) -> int:
        return hash(self._fields_of(self))

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"{type(self).__name__}.{name} cannot be changed.")

    __delattr__ = __setattr__


class Rules(Frozen):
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
    #: The effects that may be offered. This one is not part of the public API.
    effect_pool: tuple[EffectName, ...]

    _fields_of = attrgetter("name", *_CLASSIC)

    def __init__(self, name: str = "classic", **changes: int | str | tuple[str, ...]) -> None:
        _check("name", name)
        changes = {rule: as_int(value) for rule, value in changes.items()}
        if "time_limit" in changes:
            changes.setdefault("seconds_per_bomb", 0)
        for rule, value in changes.items():
            _check(rule, value)
        vars(self).update(RULE_SETS[name], name=name, **changes)

    def __repr__(self) -> str:
        values = (f"{rule}={getattr(self, rule)!r}" for rule in ("name", *_DOCUMENTED))
        return f"Rules({', '.join(values)})"


def _check(rule: str, value: object) -> None:
    if rule in _LEAST:
        if type(value) is not int or not _LEAST[rule] <= value <= MAX_NUMBER:
            allowed = f"a whole number from {_LEAST[rule]} to {MAX_NUMBER}"
            raise InputError(f"{rule} must be {allowed}, not {value!r}.")
    elif rule == "effect_pool":
        if not (isinstance(value, tuple) and all(isinstance(name, str) for name in value)):
            raise InputError(f"{rule} must be a tuple of effects' names, not {value!r}.")
    elif rule not in _CHOICES:
        raise InputError(f"There is no rule {rule!r}: choose from {listed(_DOCUMENTED)}.")
    elif value not in tuple(_CHOICES[rule]):
        allowed = listed(map(str, _CHOICES[rule]), "or")
        raise InputError(f"{rule} must be {allowed}, not {value!r}.")


def time_allowed(rules: Rules, bombs: int) -> int | None:
    """The seconds that a game may last, or None if there is no limit."""
    return max(rules.time_limit, rules.seconds_per_bomb * bombs) or None


def with_pool(rules: Rules, pool: tuple[EffectName, ...]) -> Rules:
    values = vars(rules).copy()
    values["effect_pool"] = pool
    return Rules(**values)


def has_own_pool(rules: Rules) -> bool:
    """Whether an option has changed which effects the rule set offers."""
    return rules.effect_pool != RULE_SETS[rules.name]["effect_pool"]
