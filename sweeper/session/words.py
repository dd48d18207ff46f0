"""What happened, in sentences."""

from __future__ import annotations

from sweeper.engine.effects import TIME_STEP
from sweeper.engine.grid import OPEN, label
from sweeper.engine.rules import time_allowed
from sweeper.engine.state import Deal, GameState
from sweeper.engine.turn import Effect, Event, EventKind, Turn
from sweeper.text import listed, minutes, plural

OFFER = "A mystery effect is on offer: Y takes it; N or any move declines."

_MOST_NAMED = 8

_EVENTS: dict[EventKind, tuple[str, str]] = {
    "flag": ("Flagged {}.", "Flagged {}."),
    "unflag": ("Removed the flag from {}.", "Removed the flags from {}."),
    "question": ("Put a question mark on {}.", "Put question marks on {}."),
    "unquestion": ("Removed the question mark from {}.", "Removed the question marks from {}."),
    "detonated": ("Boom! {} was a bomb.", "Boom! {} were bombs."),
    "shielded": ("{} is a bomb, but immunity saved you.", "{} are bombs, but immunity saved you."),
    "shown": ("It found a bomb at {}.", "It found bombs at {}."),
    "wrong-flag": ("The flag at {} is wrong.", "The flags at {} are wrong."),
}

# What each effect did, and what it says when it had nothing to act on.
_EFFECTS: dict[Effect, tuple[str, str]] = {
    "reveal": ("there is a bomb at {target}", "there is no hidden, unflagged bomb to show"),
    "life": ("one more life", ""),
    "add-time": (f"{TIME_STEP} seconds more", "there is no time limit to add to"),
    "sweep": ("a bombsweep. S ROW COL safely uncovers a cell and its neighbours", ""),
    "immunity": ("your next dig cannot detonate", "your next dig is already immune"),
    "limit": ("only {digs} left", "your digs are already limited to {digs}"),
    "close": ("{target} is closed for good", "there is no hidden, unflagged cell to close"),
    "cut-time": (f"{TIME_STEP} seconds less", "there is no time limit to cut"),
}

_ENDINGS = {
    "cleared": "You won: the board is cleared!",
    "flagged": "You won: every bomb is flagged!",
    "bomb": "You lost.",
    "time": "You lost: time ran out.",
    "digs": "You lost: no digs are left.",
    None: "The game was ended unfinished.",
}


def rules_in_words(deal: Deal) -> str:
    rules = deal.rules
    allowed = time_allowed(rules, deal.layout.bombs)
    parts = [
        plural(rules.lives, "life", "lives"),
        f"{minutes(allowed)} to finish" if allowed else "no time limit",
        {"ask": "mystery effects", "accept": "mystery effects, all taken", "off": ""}[
            rules.effects
        ],
        {"any": "the first dig may be a bomb", "opening": "the first dig is a blank", "safe": ""}[
            rules.first_dig
        ]
        * (deal.origin == "seed"),
        "" if rules.flood else "no flood",
        "" if rules.flag_win else "no win by flags",
        "no guess needed" if deal.origin == "no-guess" else "",
    ]
    return f"{rules.name.capitalize()} rules: {', '.join(filter(None, parts))}."


def opening(game: GameState) -> list[str]:
    deal = game.deal
    return [
        f"{game.grid}, {plural(deal.layout.bombs, 'bomb')}, seed {deal.seed}.",
        rules_in_words(deal),
    ]


def ending(game: GameState) -> str:
    return _ENDINGS[game.standing.reason]


def narrate(turn: Turn, game: GameState) -> list[str]:
    by_kind: dict[EventKind, list[Event]] = {}
    for event in turn.events:
        by_kind.setdefault(event.kind, []).append(event)
    sentences = ["You declined the offer."] if turn.declined else []
    sentences += [_sentence(kind, events, game) for kind, events in by_kind.items()]
    if "detonated" in by_kind and game.playing:
        sentences.append(f"{plural(game.standing.lives, 'life', 'lives')} left.")
    if turn.effect:
        done, idle = _EFFECTS[turn.effect]
        what = (done if turn.effect_acted else idle).format(
            target=turn.luck.target and label(turn.luck.target),
            digs=plural(game.standing.digs_left or 0, "dig"),
        )
        sentences.append(f"Effect {turn.effect}: {what}.")
    if turn.luck.offer and game.standing.offer:
        sentences.append(OFFER)
    return sentences


def _sentence(kind: EventKind, events: list[Event], game: GameState) -> str:
    cells = (
        listed(label(event.cell) for event in events)
        if len(events) <= _MOST_NAMED
        else f"{len(events)} cells"
    )
    if kind in _EVENTS:
        return _EVENTS[kind][len(events) > 1].format(cells)
    opened = sum(event.amount for event in events)
    if kind == "dug" and opened == 1:
        number = OPEN.index(game.board.cells[game.grid.index(events[0].cell)])
        return f"Dug {cells}: it touches {plural(number, 'bomb') if number else 'no bomb'}."
    return f"{'Dug' if kind == 'dug' else 'Swept'} {cells}: {plural(opened, 'cell')} opened."
