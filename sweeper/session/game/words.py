"""A game in words: its rules, what a turn did, how it stands, and how it ended."""

from __future__ import annotations

from sweeper.engine.cells.grid import OPEN, label
from sweeper.engine.cells.layout import Deal, bbbv_solved
from sweeper.engine.play.effects import EFFECTS
from sweeper.engine.play.history import History
from sweeper.engine.play.performance import Performance
from sweeper.engine.play.state import GameState
from sweeper.engine.play.turn import MOST_NAMED, Event, EventKind, Turn
from sweeper.engine.rules import time_allowed
from sweeper.engine.topology import SQUARE, Topology
from sweeper.session.reply import Chip, Question
from sweeper.text import listed, minutes, plural

GOAL = "Dig every cell that is not a bomb. A number counts the bombs that touch it."
OFFER = Question("A mystery effect is on offer: Y takes it; N or any move declines.")
FLAGS_FAILED = "One of those flags must be wrong, or they would win. The game is now assisted."

_HURRY = 30  # Seconds left at which the clock lights up.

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
_EFFECTS = {"ask": "mystery effects", "accept": "mystery effects, all taken"}
_FIRST_DIGS = {"any": "the first dig may be a bomb", "opening": "the first dig is a blank"}


def goal(topology: Topology) -> str:
    if topology == SQUARE:
        return GOAL
    return " ".join(["Dig every cell that is not a bomb.", *about(topology)])


def about(topology: Topology) -> list[str]:
    """What is new about a grid, for one who knows the plain square board."""
    counts = f"A number counts the bombs {topology.kind.counts}."
    sentences = [] if topology.grid == SQUARE.grid else [counts]
    return [*sentences, "Opposite edges meet."] if topology.wrap else sentences


def opening(game: GameState, *, with_seed: bool = True) -> list[str]:
    """The board, and its rules."""
    deal = game.deal
    board = f"{game.grid}, {plural(deal.layout.bombs, 'bomb')}"
    if deal.daily:
        what = f"The daily board for {deal.daily}: {board}."
    else:
        what = f"{board}, seed {deal.seed}." if with_seed else f"{board}."
    if game.playing and not game.may_redraw:
        deal = deal._replace(fair=False, cruel=False)
    return [what, _rules(deal)]


def _rules(deal: Deal) -> str:
    rules = deal.rules
    allowed = time_allowed(rules, deal.layout.bombs)
    parts = [
        plural(rules.lives, "life", "lives"),
        f"{minutes(allowed)} to finish" if allowed else "no time limit",
        _EFFECTS.get(rules.effects),
        _FIRST_DIGS.get(rules.first_dig) if deal.origin == "seed" else "",
        "" if rules.flood else "no flood",
        "" if rules.flag_win else "no win by flags",
        "no guess needed" if deal.origin == "no-guess" else "",
        f"grade {deal.grade}" if deal.grade else "",
        "forced guesses are safe" if deal.fair else "",
        "needless guesses are fatal" if deal.cruel else "",
    ]
    return f"{rules.name.capitalize()} rules: {', '.join(filter(None, parts))}."


def narrate(turn: Turn, game: GameState, *, counts_lives: bool = True) -> list[str]:
    by_kind: dict[EventKind, list[Event]] = {}
    for event in turn.events:
        by_kind.setdefault(event.kind, []).append(event)
    sentences = ["You declined the offer."] if turn.declined else []
    sentences += [_sentence(kind, events, game) for kind, events in by_kind.items()]
    if "detonated" in by_kind and game.playing and counts_lives:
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
    return sentences


def _sentence(kind: EventKind, events: list[Event], game: GameState) -> str:
    count = sum(event.times for event in events)
    cells = listed(label(one.cell) for one in events) if count <= MOST_NAMED else f"{count} cells"
    if kind in _EVENTS:
        for_one, for_several = _EVENTS[kind]
        return (for_one if count == 1 else for_several).format(cells)
    opened = sum(event.amount for event in events)
    if kind == "dug" and opened == 1:
        number = OPEN.index(game.board.cells[game.grid.index(events[0].cell)])
        return f"Dug {cells}: it touches {plural(number, 'bomb') if number else 'no bomb'}."
    return f"{'Dug' if kind == 'dug' else 'Swept'} {cells}: {plural(opened, 'cell')} opened."


def outcome(game: GameState) -> str:
    return "The game is unfinished." if game.playing else _ENDINGS[game.standing.reason]


def interventions(game: GameState) -> list[str]:
    """Where fair or cruel play stepped in, for when the game is over."""
    sentences = []
    for to_bomb, words in (
        (False, "Fair play moved a bomb from under {}."),
        (True, "Cruel play put a bomb under {}."),
    ):
        names = [label(cell) for cell in game.redrawn if game.board.layout.is_bomb(cell) == to_bomb]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
        if names:
            sentences.append(words.format(listed(names)))
    return sentences or ["No bomb had to be moved."]


def efficiency(history: History) -> str:
    """A finished game's 3BV and clicks. The rate counts only the 3BV solved."""
    played = Performance.of(history)
    size = f"3BV {played.bbbv}"
    size += f" ({played.bbbv_solved} solved)" if played.bbbv_solved < played.bbbv else ""
    rate = "" if played.ioe is None else f", efficiency {played.ioe:.0%}"
    return f"{size}, {plural(played.clicks, 'click')}{rate}."


def time_and_speed(game: GameState) -> tuple[str, str]:
    seconds, solved = game.elapsed / 1000, bbbv_solved(game.board.layout, game.board.cells)
    return f"{seconds:.2f} s", f"3BV/s {solved / seconds:.2f}" if seconds else "3BV/s -"


def bombs_left(game: GameState) -> Chip:
    bombs = game.board.bombs_left
    return Chip(f"bombs left {bombs}", sign="bombs", short=str(bombs))


def counters(game: GameState) -> list[Chip]:
    """The status bar of a game that goes on."""
    standing, chips = game.standing, [bombs_left(game)]
    if game.rules.lives > 1 or standing.lives > 1:
        chips.append(Chip(f"lives {standing.lives}", sign="lives", short=str(standing.lives)))
    if game.time_left is None:
        chips.append(Chip(minutes(game.seconds)))
    else:
        left, role = minutes(game.time_left), "alert" if game.time_left <= _HURRY else "chip"
        chips.append(Chip(f"{left} left", role, short=left))
    if (digs := standing.digs_left) is not None:
        chips.append(Chip(f"digs left {digs}", "alert", short=f"digs {digs}"))
    if standing.immunity:
        chips.append(Chip("immunity", "alert"))
    if standing.sweeps:
        chips.append(Chip(plural(standing.sweeps, "sweep"), "alert"))
    if standing.offer:
        chips.append(Chip("offer: Y or N", "alert", short="Y/N"))
    return chips


def result(game: GameState) -> list[Chip]:
    """The status bar of a game that is over."""
    state = game.standing.state
    banner = Chip(outcome(game))
    if state != "ended":
        banner = Chip(outcome(game), f"banner-{state}", sign=state, short=f"You {state}")
    return [banner, *map(Chip, time_and_speed(game))]


def status(game: GameState) -> list[str]:
    """What a script is told under each board."""
    standing = game.standing
    parts = [
        standing.state.capitalize(),
        f"bombs left {game.board.bombs_left}",
        f"lives {standing.lives}",
        f"detonated {game.board.detonated}",
        f"safe digs {standing.safe_digs}",
        minutes(game.seconds),
        "" if game.time_left is None else f"{minutes(game.time_left)} left",
        "" if standing.digs_left is None else f"digs left {standing.digs_left}",
        "immunity" if standing.immunity else "",
        f"sweeps {standing.sweeps}" if standing.sweeps else "",
    ]
    return [part for part in parts if part]


def details(game: GameState) -> str:
    """What the diagnostic adds to its picture."""
    board, standing = game.board, game.standing
    return (
        f"Detonated {board.detonated}, safe digs {standing.safe_digs}, cells open {board.opened}, "
        f"safe cells left {board.safe_left}. On offer: {standing.offer or 'nothing'}."
    )
