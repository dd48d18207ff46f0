"""A board's figures, and those of a game that was played on it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sweeper.engine.cells.grid import Cell, count_regions, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.performance import Performance, zini
from sweeper.formats.reading import Reading
from sweeper.text import plural, quoted
from sweeper.ui.output import Look
from sweeper.ui.render.highlights import Lights
from sweeper.ui.reports.analyse.drawing import drawn, fitted

if TYPE_CHECKING:
    from sweeper.generate.grading import Grading

_LARGEST_FOR_ZINI = 255 * 255  # Cells: as many as a replay file can hold.


def board_object(found: Reading) -> dict[str, Any]:
    assert found.layout
    layout, start = found.layout, found.start
    data = _measures(layout) | {
        "grade": _grading(layout, start).grade if start else None,
        "start": start and [start[0] + 1, start[1] + 1],
    }
    if played := _performance(found):
        data |= {
            "result": played.result,
            "time": played.seconds,
            "bbbv_solved": played.bbbv_solved,
            "left": played.left,
            "right": played.right,
            "chords": played.chords,
            "ioe": played.ioe,
            "zini": _zini(layout),
        }
    return data


def board_lines(found: Reading, look: Look) -> list[str]:
    assert found.layout
    layout, played = found.layout, _performance(found)
    grid, facts = layout.grid, _measures(layout)
    lines = [
        *drawn(grid, layout.truth, None, Lights(), look),
        f"{grid}, {plural(layout.bombs, 'bomb')}. 3BV {facts['bbbv']}, "
        f"{plural(facts['openings'], 'opening')}, {plural(facts['islands'], 'island')}.",
    ]
    if found.start or not played:
        lines += fitted(_logic(layout, found.start))
    return lines + (_game_lines(played, layout, found.player) if played else [])


def _measures(layout: Layout) -> dict[str, Any]:
    grid, bbbv = layout.grid, layout.bbbv
    return {
        "width": grid.width,
        "height": grid.height,
        "bombs": layout.bombs,
        "layout": layout.rows(),
        "bbbv": bbbv.digs,
        "openings": bbbv.openings,
        "islands": count_regions(grid, bbbv.lone_numbers),
    }


def _grading(layout: Layout, start: Cell) -> Grading:
    from sweeper.generate.grading import grade_of

    return grade_of(layout, start)


def _logic(layout: Layout, start: Cell | None) -> str:
    if not start:
        return "It has no start cell, so logic alone cannot clear it: the first dig is a guess."
    grading = _grading(layout, start)
    if grading.grade:
        return (
            f"Logic alone clears it from its start, {label(start)}. Its grade is {grading.grade}."
        )
    if grading.decided:
        return f"From its start, {label(start)}, logic alone does not clear it: it needs a guess."
    return f"From its start, {label(start)}, it grows too complex to tell whether it needs a guess."


def _performance(found: Reading) -> Performance | None:
    return found.performance or (Performance.of(found.history) if found.history else None)


def _zini(layout: Layout) -> int | None:
    return zini(layout) if layout.grid.area <= _LARGEST_FOR_ZINI else None


def _game_lines(played: Performance, layout: Layout, player: str) -> list[str]:
    how = {"won": "Won in", "lost": "Lost after", "unfinished": "Unfinished after"}[played.result]
    outcome = f"{how} {played.seconds:.2f} s"
    if played.result != "won":
        outcome += f", with {played.bbbv_solved} of the 3BV solved"
    speed = f" 3BV/s {played.bbbv_solved / played.seconds:.2f}." if played.seconds else ""
    clicks = (
        f"{plural(played.clicks, 'click')}: {played.left} left, {played.right} right, "
        f"{plural(played.chords, 'chord')}."
    )
    if played.ioe is not None:
        clicks += f" Efficiency (IOE) {played.ioe:.0%}."
    who = f"Played by {quoted(player)}. " if player else ""
    lines = [*fitted(f"{who}{outcome}.{speed}"), *fitted(clicks)]
    if (fewest := _zini(layout)) is not None:
        lines += fitted(f"ZiNi {fewest}: about the fewest clicks that clear it, given its bombs.")
    return lines
