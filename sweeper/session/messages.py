"""What happened, in sentences."""

from __future__ import annotations

from sweeper.engine.cells.grid import OPEN, label
from sweeper.engine.cells.layout import Deal
from sweeper.engine.play.effects import EFFECTS
from sweeper.engine.play.state import GameState
from sweeper.engine.play.turn import MOST_NAMED, Event, EventKind, Turn
from sweeper.engine.rules import time_allowed
from sweeper.session.reply import Ending, Invitation, Question, Reply
from sweeper.session.session import Session
from sweeper.text import listed, minutes, plural

OFFER = Question("A mystery effect is on offer: Y takes it; N or any move declines.")
FLAGS_FAILED = "One of those flags must be wrong, or they would win. The game is now assisted."

# Each event in words: for one cell, and for several.
_EVENTS: dict[EventKind, tuple[str, str]] = {
    "flag": ("Flagged {}.", "Flagged {}."),
    "unflag": ("Removed the flag from {}.", "Removed the flags from {}."),
    "question": ("Put a question mark on {}.", "Put question marks on {}."),
    "unquestion": ("Removed the question mark from {}.", "Removed the question marks from {}."),
    "detonated": ("Boom! {} was a bomb.", "Boom! {} were bombs."),
    "shielded": ("{} is a bomb, but immunity saved you.", "{} are bombs, but immunity saved you."),
    "shown": ("It found a bomb at {}.", "It found bombs at {}."),
    "unjudged": (
        "{} was too complex to judge, so it was played as it lay.",
        "{} were too complex to judge, so they were played as they lay.",
    ),
    "wrong-flag": ("The flag at {} is wrong.", "The flags at {} are wrong."),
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
        f"grade {deal.grade}" if deal.grade else "",
        "forced guesses are safe" if deal.fair else "",
        "needless guesses are fatal" if deal.cruel else "",
    ]
    return f"{rules.name.capitalize()} rules: {', '.join(filter(None, parts))}."


def opening(game: GameState, *, with_seed: bool = True) -> list[str]:
    deal = game.deal
    board = f"{game.grid}, {plural(deal.layout.bombs, 'bomb')}"
    if deal.daily:
        what = f"The daily board for {deal.daily}: {board}."
    else:
        what = f"{board}, seed {deal.seed}." if with_seed else f"{board}."
    if game.playing and not game.may_redraw:
        deal = deal._replace(fair=False, cruel=False)
    return [what, rules_in_words(deal)]


def introduction(session: Session, *before: str) -> Reply:
    """The reply that shows a game for the first time in a sitting."""
    game = session.game
    reply = Reply(*before, *opening(game, with_seed=session.tells_seed), show="board")
    reply.introduces = True
    if game.standing.offer:
        reply.sentences.append(OFFER)
    if start := game.closed_start:
        reply.sentences.append(Invitation(f"Enter opens {label(start)} and starts the clock."))
    return reply


def ending(game: GameState) -> str:
    return Ending(_ENDINGS[game.standing.reason])


def outcome(game: GameState) -> str:
    return "The game is unfinished." if game.playing else ending(game)


def narrate(turn: Turn, game: GameState) -> list[str]:
    by_kind: dict[EventKind, list[Event]] = {}
    for event in turn.events:
        by_kind.setdefault(event.kind, []).append(event)
    sentences = ["You declined the offer."] if turn.declined else []
    sentences += [_sentence(kind, events, game) for kind, events in by_kind.items()]
    if "detonated" in by_kind and game.playing:
        sentences.append(f"{plural(game.standing.lives, 'life', 'lives')} left.")
    if turn.flags_failed:
        sentences.append(FLAGS_FAILED)
    if turn.effect:
        effect = EFFECTS[turn.effect]
        what = (effect.done if turn.effect_acted else effect.idle).format(
            target=turn.draws.target and label(turn.draws.target),
            digs=plural(game.standing.digs_left or 0, "dig"),
        )
        sentences.append(f"Effect {turn.effect}: {what}.")
    if turn.draws.offer and game.standing.offer:
        sentences.append(OFFER)
    return sentences


def _sentence(kind: EventKind, events: list[Event], game: GameState) -> str:
    count = sum(event.times for event in events)
    cells = listed(label(one.cell) for one in events) if count <= MOST_NAMED else f"{count} cells"
    if kind in _EVENTS:
        return _EVENTS[kind][count > 1].format(cells)
    opened = sum(event.amount for event in events)
    if kind == "dug" and opened == 1:
        number = OPEN.index(game.board.cells[game.grid.index(events[0].cell)])
        return f"Dug {cells}: it touches {plural(number, 'bomb') if number else 'no bomb'}."
    return f"{'Dug' if kind == 'dug' else 'Swept'} {cells}: {plural(opened, 'cell')} opened."
