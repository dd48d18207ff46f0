"""Those in a race, each with a bar for their progress."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.session.reply import RacerBar
from sweeper.themes import MARKS, Look
from sweeper.ui.render.text import Line, columns_of, packed

NARROWEST = 14  # Columns. So many are left beside an expert board, in 80.

_SHORTEST_BAR, _LONGEST_BAR = 8, 20
_PERCENT = len("99%")
_SHORTEST_NOTE = len("99.99 s")  # So that a bar keeps its length as its note changes.


def draw_racers(bars: Sequence[RacerBar], look: Look, columns: int, lines: int) -> list[Line]:
    """Each has one line if that is wide enough, and otherwise two. The first of them are shown."""
    if not bars:
        return []
    names = max(columns_of(bar.name) for bar in bars)
    notes = max(_SHORTEST_NOTE, *(len(bar.note) for bar in bars))
    length = min(columns - names - notes - 4, _LONGEST_BAR)
    lines_each = 1 if length >= _SHORTEST_BAR or bars[0].progress is None else 2
    shown = bars
    if lines_each * len(bars) > lines:
        shown = _leaders_and_own(bars, max((lines - 1) // lines_each, 1))
    drawn: list[Line] = []
    for bar in shown:
        if lines_each == 1:
            name = _name(bar, look, 2 + names)
            drawn.append([*name, *_bar(bar, look, length), _note(bar, look)])
        else:
            has_room = len(bar.note) <= _PERCENT  # A time or a word takes the bar's place.
            under = _bar(bar, look, columns - 3 - _PERCENT) if has_room else []
            drawn += [_name(bar, look, columns), [("", " "), *under, _note(bar, look)]]
    if len(shown) < len(bars):
        drawn.append([(look.style("dim"), f"  and {len(bars) - len(shown)} more")])
    return drawn[: max(lines, 1)]


def racers_in_a_line(bars: Sequence[RacerBar], look: Look, columns: int) -> list[Line]:
    items: list[Line] = [
        [(look.style("key" if bar.is_own else ""), bar.text)] for bar in _leaders_and_own(bars, 3)
    ]
    return packed(items, columns)[:1]


def _leaders_and_own(bars: Sequence[RacerBar], how_many: int) -> list[RacerBar]:
    own = [bar for bar in bars[how_many:] if bar.is_own]
    return [*bars[: how_many - len(own)], *own]


def _name(bar: RacerBar, look: Look, columns: int) -> Line:
    text = f"{MARKS['aim'][0] if bar.is_own else ' '} {bar.name}"
    while columns_of(text) > columns:
        text = text[:-1]
    return [(look.style("key" if bar.is_own else ""), text + " " * (columns - columns_of(text)))]


def _bar(bar: RacerBar, look: Look, length: int) -> Line:
    if bar.progress is None:
        return [("", " ")]
    done, (full, empty) = int(length * bar.progress), look.glyphs.bar
    return [
        (look.style("progress" if bar.is_own else "bar-time"), f" {full * done}"),
        (look.style("label"), empty * (length - done)),
    ]


def _note(bar: RacerBar, look: Look) -> tuple[str, str]:
    return look.style(
        "good" if bar.progress == 1 or bar.note.startswith("ready") else "dim"
    ), f" {bar.note}"
