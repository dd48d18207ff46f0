"""The review of a game's pace, in words and pictures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.evidence import Proof
from sweeper.coach.spotlight import Spotlight
from sweeper.coach.wording import reduction, spotlight
from sweeper.engine.cells.grid import label
from sweeper.session.reply import Block, Flashback, Gap, Heading, MarkedBoard, ProgressChart
from sweeper.text import listed, minutes, plural
from sweeper.training.game_review import Moment
from sweeper.training.pace import Pace, Pause
from sweeper.training.timing import cells_apart
from sweeper.training.waste import Waste, WasteKind

_LETTERS = "ABC"  # One for each pause that is shown.
_NEAR = 3  # Cells.
_LEAST_SAVING, _LEAST_SHARE = 0.1, 0.01  # To be worth saying: in seconds, and of the game.

_DID = {"dig": "dug", "flag": "flagged", "chord": "chorded", "sweep": "swept"}
# For one such click, for several, and what to do instead.
_WASTES: dict[WasteKind, tuple[str, str, str]] = {
    "spare-flag": (
        "flag served no chord",
        "flags served no chord",
        "flag a bomb only when you will chord beside it",
    ),
    "empty-chord": (
        "chord opened nothing",
        "chords opened nothing",
        "chord only where a number has all its flags, and something to open",
    ),
    "empty-click": (
        "other click did nothing",
        "other clicks did nothing",
        "aim before you click",
    ),
    "chord-cheaper": (
        "dig cost more than a chord",
        "digs cost more than chords",
        "chord where one number has several safe cells, rather than dig each",
    ),
}


def pace_blocks(pace: Pace, drill: str, *, was_lost_needlessly: bool) -> Iterator[Block]:
    """``drill`` is how the player asks for a pattern's drill, less the pattern's name."""
    shown = sorted(pace.studied[: len(_LETTERS)], key=lambda pause: pause.timed.time)
    yield Heading("Where the time went")
    yield Block(" ".join(_overview(pace)))
    if pace.slow_patterns:
        costs = (
            f"the {pattern} ({_seconds(seconds)} a move, {moves} times)"
            for pattern, moves, seconds in pace.slow_patterns
        )
        yield Block(f"Against moves that one number proves, you were slow on {listed(costs)}.")
    spans = [(one.timed.time - one.timed.pause, one.timed.time) for one in shown]
    yield Gap()
    yield ProgressChart(pace.seconds, pace.progress, dict(zip(_LETTERS, spans, strict=False)))
    for letter, pause in zip(_LETTERS, shown, strict=False):
        yield Gap()
        yield Flashback(_moment(letter, pause, pace))
    yield Heading("Wasted clicks")
    if pace.wastes:
        marks = {cell: waste.kind for waste in reversed(pace.wastes) for cell in waste.cells}
        meanings: dict[str, str] = {waste.kind: _waste_in_words(waste) for waste in pace.wastes}
        yield MarkedBoard(pace.end, marks, meanings)
    else:
        yield Block("There were none.")
    yield Heading("The one change")
    seconds, change = max(_changes(pace, drill), default=(0, ""))
    first = "First, dig only what you can prove. " if was_lost_needlessly else ""
    if seconds < max(_LEAST_SAVING, _LEAST_SHARE * pace.seconds):
        advice = "No one change in your pace stands out."
    else:
        advice = f"To save the most time, {change}. That is worth up to {_seconds(seconds)}."
    yield Block(first + advice)


def _seconds(seconds: float) -> str:
    return f"{seconds:.2f} s" if round(seconds, 2) < 1 else f"{seconds:.1f} s"


def _overview(pace: Pace) -> Iterator[str]:
    yield f"In {pace.seconds:.2f} s, your usual move took {_seconds(pace.usual)}."
    if travel := sum(one.travel for one in pace.moves):
        yield f"The pointer's travel took {_seconds(travel)} in all."
    if pace.breaks:
        away = minutes(round(sum(one.pause for one in pace.breaks)))
        yield f"It seems that you were away for {away}, which is left out below."
    if not pace.long_pauses:
        yield f"No {'other ' if pace.breaks else ''}pause was long for you."
        return
    over = sum(one.pause - pace.usual for one in pace.long_pauses)
    yield (
        f"{plural(len(pace.long_pauses), 'long pause')} cost {_seconds(over)}, which is "
        f"{over / pace.seconds:.0%} of the game."
    )


def _by(proof: Proof) -> str:
    if PATTERNS[proof.pattern].depth == 1:
        return "single numbers" if proof.groundwork else "one number"
    if reduced := reduction(proof):
        return f"a {proof.pattern} ({reduced})"
    return {"chain": "a chain of numbers", "count": "the count of bombs"}.get(
        proof.pattern, f"a {proof.pattern}"
    )


def _moment(letter: str, pause: Pause, pace: Pace) -> Moment:
    timed, proof, other = pause.timed, pause.proof, pause.other_cell
    move, sentences = timed.move, []
    if timed.travel:
        sentences.append(f"Thinking {_seconds(timed.thinking)}, travel {_seconds(timed.travel)}.")
    did = f"You {_DID.get(move.action, 'changed the mark on')} {label(move.cell)}"
    lit, focus = Spotlight(), move.cell
    if proof:
        lit = spotlight(proof)._replace(target=None)
        sentences.append(f"{did}, proved by {_by(proof)}.")
    else:
        sentences.append(f"{did}{', which nothing proved' if move.action in _DID else ''}.")
    if pause.other and other and (pause.is_other_easier or pause.is_other_nearer):
        if not proof:
            lit, focus = spotlight(pause.other), other
        lit = lit._replace(target=other, is_bomb=False)
        how = "An easier" if proof and pause.is_other_easier else "A nearer" if proof else "A safe"
        sentences.append(f"{how} dig was {label(other)}, by {_by(pause.other)}.")
    elif not pause.has_safe_dig:
        sentences.append("No cell was provably safe.")
    elif proof and PATTERNS[proof.pattern].depth > 1:
        sentences.append("No dig took only one number.")
    elif proof and (far := cells_apart(timed.came_from, move.cell)) > _NEAR:
        sentences.append(
            f"It was {far} cells from your last move, at {label(timed.came_from)}, and nothing as "
            "easy was much nearer."
        )
    elif proof:
        sentences.append("It was close to your last move.")
    clock = minutes(int(timed.time - timed.pause))
    heading = f"{letter}. {clock} A pause of {_seconds(timed.pause)}"
    return Moment(pause.position, lit._replace(played=move.cell), focus, heading, sentences)


def _waste_in_words(waste: Waste) -> str:
    one, several, _ = _WASTES[waste.kind]
    text = plural(waste.clicks, one, several)
    if waste.kind == "chord-cheaper":
        text = f"{plural(len(waste.cells), one, several)}, by {plural(waste.clicks, 'click')}"
    cost = f"about {_seconds(waste.seconds)}" if waste.seconds >= 0.01 else "no time lost"
    first = f" See {label(waste.cells[0])}." if waste.cells else ""
    return f"{text}: {cost}.{first}"


def _changes(pace: Pace, drill: str) -> Iterator[tuple[float, str]]:
    """Each thing that the player could do otherwise, with the seconds that went on it."""
    for waste in pace.wastes:
        if pace.has_flags or waste.kind != "chord-cheaper":  # To play without flags is a style.
            yield waste.seconds, _WASTES[waste.kind][2]
    for pattern, moves, seconds in pace.slow_patterns:
        yield moves * seconds, f"learn to see the {pattern} at a glance, with {drill} {pattern}"
    slow_patterns = [cost.pattern for cost in pace.slow_patterns]
    by_cause: Counter[str] = Counter()
    for pause in pace.studied:
        if not (pause.proof and pause.proof.pattern in slow_patterns):
            by_cause[_remedy(pause)] += round(1000 * (pause.timed.pause - pace.usual))
    yield from ((milliseconds / 1000, remedy) for remedy, milliseconds in by_cause.items())


def _remedy(pause: Pause) -> str:
    if pause.is_other_easier:
        return "when one spot holds you up, make the easier moves elsewhere first"
    if pause.is_other_nearer:
        return "finish the spot that you are at before you cross the board"
    if not (pause.proof or pause.has_safe_dig):
        return "guess sooner once nothing can be proved"
    if pause.proof and PATTERNS[pause.proof.pattern].depth > 1:
        return "drill this game, which sets the positions that held you up"
    if pause.timed.travel > pause.timed.thinking:
        return "clear the board in one sweep, so that the pointer need not cross it"
    return "look for your next move while you make this one"
