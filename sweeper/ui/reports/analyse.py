"""What ``sweeper analyse`` prints for a board or a position."""

from __future__ import annotations

from typing import Any

from sweeper.coach.advice import ESTIMATE_NOTE, next_move
from sweeper.engine.cells.grid import Cell, Grid, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.cells.regions import count_regions
from sweeper.engine.position import Position
from sweeper.generate.grading import Grading, grade_of
from sweeper.solver.estimate import analyse
from sweeper.text import plural
from sweeper.ui.frontends.jsonl import hint_object, odds_rows
from sweeper.ui.output import PLAIN, Look, can_draw, terminal_size
from sweeper.ui.render import pictures, plain, tiles
from sweeper.ui.render.highlights import Lights, coach_lights
from sweeper.ui.render.text import WIDTH, printed, wrapped
from sweeper.ui.render.window import Window


def _logic(start: Cell | None, grading: Grading) -> str:
    if not start:
        return "It has no start cell, so logic alone cannot clear it: the first dig is a guess."
    if grading.grade:
        return (
            f"Logic alone clears it from its start, {label(start)}. Its grade is {grading.grade}."
        )
    if grading.decided:
        return f"From its start, {label(start)}, logic alone does not clear it: it needs a guess."
    return f"From its start, {label(start)}, it grows too complex to tell whether it needs a guess."


def _drawn(
    grid: Grid, cells: bytes, odds: list[list[float]] | None, lights: Lights, look: Look
) -> list[str]:
    """In tiles on a terminal that is wide enough, and otherwise plain."""
    columns = terminal_size().columns - 1
    window = Window.whole(grid, columns)
    if not can_draw() or window.width > columns:
        flat = plain.with_odds(grid, cells, odds) if odds else plain.as_seen(cells)
        return list(plain.draw_plain(grid, flat, lights, PLAIN if can_draw() else look))
    picture = pictures.player_picture(cells, look)
    if odds:
        picture = pictures.odds_picture(grid, cells, odds, look, tight=window.step == 2)
    legend = tiles.legend(picture, look, window.step, columns)
    return printed(tiles.draw(grid, picture, window, lights, look) + legend)


def board_object(layout: Layout, start: Cell | None) -> dict[str, Any]:
    grade = grade_of(layout, start).grade if start else None
    return _measures(layout) | {"grade": grade, "start": start and [start[0] + 1, start[1] + 1]}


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


def board_lines(layout: Layout, start: Cell | None, look: Look) -> list[str]:
    grid, facts = layout.grid, _measures(layout)
    grading = grade_of(layout, start) if start else Grading(None)
    return [
        *_drawn(grid, layout.truth, None, Lights(), look),
        f"{grid}, {plural(layout.bombs, 'bomb')}. 3BV {facts['bbbv']}, "
        f"{plural(facts['openings'], 'opening')}, {plural(facts['islands'], 'island')}.",
        _logic(start, grading),
    ]


def position_object(position: Position) -> dict[str, Any]:
    analysis = analyse(position)
    return {
        "width": position.width,
        "height": position.height,
        "bombs": position.bombs,
        "board": position.rows(),
        "probabilities": odds_rows(position.rows(), analysis.rows()),
        "hint": hint_object(next_move(position)),
        "exact": analysis.exact,
    }


def position_lines(position: Position, look: Look) -> list[str]:
    grid, analysis, found = position.grid, analyse(position), next_move(position)
    lights = coach_lights(found.spotlight._replace(shared=(), bombs=()))
    advice = f"Hint: {found.move}. {found.explanation}" if found.move else found.explanation
    return [
        *_drawn(grid, position.cells, analysis.rows(), lights, look),
        f"{grid}, {plural(position.bombs, 'bomb')}.{'' if analysis.exact else ' ' + ESTIMATE_NOTE}",
        *wrapped(advice, WIDTH - 1),
    ]
