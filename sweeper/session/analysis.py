"""What ``analyse`` finds: a board's figures, those of a game on it, or a position's odds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sweeper.engine.cells.grid import Cell, count_regions, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.levels import Level
from sweeper.engine.play.performance import Performance, zini
from sweeper.formats.reading import Reading
from sweeper.session.reply import Block, Picture, Reply
from sweeper.text import plural, quoted

if TYPE_CHECKING:
    from sweeper.generate.grading import Grading

_LARGEST_FOR_ZINI = 255 * 255  # Cells: as many as a replay file can hold.
_RESULTS = {"won": "Won in", "lost": "Lost after", "unfinished": "Unfinished after"}


def analysed(found: Reading, bombs: int | None, *, to_give_total: str = "--bombs N") -> Reply:
    """``bombs`` is the total that the user gave. The reply's facts are all of its JSON."""
    if found.fault:
        raise found.fault
    if not found.layout or (bombs is not None and found.rows is not None):
        from sweeper.session.solving import solved  # Only a position needs the solver.

        return solved(found, found.bombs if bombs is None else bombs, to_give_total)
    if found.asked.get("dig") is not None:
        return Reply(error="It is a board, with no hidden cell, so its dig cannot be judged.")
    layout, start, grid = found.layout, found.start, found.layout.grid
    if bombs not in (None, layout.bombs):
        return Reply(error=f"It is a board with {layout.bombs} bombs, but --bombs says {bombs}.")
    played = Performance.of(found.history) if found.history else None
    grading = _grading(layout, start) if start else None
    bbbv, islands = layout.bbbv, count_regions(grid, layout.bbbv.lone_numbers)
    size = Level.on(grid, layout.bombs)
    facts: dict[str, Any] = {
        **size.as_object(),
        "layout": layout.rows(),
        "bbbv": bbbv.digs,
        "openings": bbbv.openings,
        "islands": islands,
        "grade": grading.grade if grading else None,
        "start": start and [start[0] + 1, start[1] + 1],
    }
    figures = (
        f"{grid}, {plural(layout.bombs, 'bomb')}. 3BV {bbbv.digs}, "
        f"{plural(bbbv.openings, 'opening')}, {plural(islands, 'island')}."
    )
    reply = Reply(figures, picture=Picture(grid, layout.truth), facts=lambda: facts)
    if start or not played:
        reply.add(Block(_logic(grading, start)))
    if played:
        fewest = zini(layout) if grid.area <= _LARGEST_FOR_ZINI else None
        facts |= played.measures(size) | {"zini": fewest}
        reply.add(*map(Block, _game_in_words(played, found.player, facts)))
    return reply


def _grading(layout: Layout, start: Cell) -> Grading:
    from sweeper.generate.grading import grade_of

    return grade_of(layout, start)


def _logic(grading: Grading | None, start: Cell | None) -> str:
    if not (grading and start):
        return "It has no start cell, so logic alone cannot clear it: the first dig is a guess."
    origin = f"its start, {label(start)}"
    if grading.grade:
        return f"Logic alone clears it from {origin}. Its grade is {grading.grade}."
    if grading.decided:
        return f"From {origin}, logic alone does not clear it: it needs a guess."
    return f"From {origin}, it grows too complex to tell whether it needs a guess."


def _game_in_words(played: Performance, player: str, facts: dict[str, Any]) -> list[str]:
    who = f"Played by {quoted(player)}. " if player else ""
    outcome = f"{_RESULTS[played.result]} {played.seconds:.2f} s"
    if played.result != "won":
        outcome += f", with {played.bbbv_solved} of the 3BV solved"
    speed = "" if played.speed is None else f" 3BV/s {played.speed:.2f}."
    speed += "" if facts["stnb"] is None else f" STNB {facts['stnb']:.1f}."
    clicks = (
        f"{plural(played.clicks, 'click')}: {played.left} left, {played.right} right, "
        f"{plural(played.chords, 'chord')}."
    )
    if played.ioe is not None:
        clicks += f" Efficiency (IOE) {played.ioe:.0%}."
    lines = [f"{who}{outcome}.{speed}", clicks]
    if played.effective:
        lines.append(
            f"Correctness {facts['correctness']:.0%}: the clicks that did something. "
            f"Throughput {facts['throughput']:.2f}: 3BV for each."
        )
    if facts["zini"] is not None:
        lines.append(
            f"ZiNi {facts['zini']}: about the fewest clicks that clear it, given its bombs."
        )
    return lines
