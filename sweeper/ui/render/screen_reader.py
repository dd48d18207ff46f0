"""Replies and pictures in sentences, for a screen reader."""

from __future__ import annotations

from sweeper.engine.cells.bitboard import lanes_showing, positions, without
from sweeper.engine.cells.grid import BLANK, BOMB, COVERED, HIDDEN, OPEN, label
from sweeper.engine.play.turn import Turn
from sweeper.session.looking import face_name, row_in_words
from sweeper.session.reply import Chances, Chip, Picture, Question, RacerBar, Reply
from sweeper.session.sitting import Activity
from sweeper.text import listed, percent

_FEW = 8
_MOST_CELLS = 40
_MOST_BOMBS = 100

GUIDE = "LOOK ROW reads a row, and LOOK ROW COL a cell and its neighbours."


def spoken(activity: Activity, reply: Reply, *, is_new: bool) -> list[str]:
    """The reply's sentences, with others in place of its picture. A question comes last.

    If the activity's title ``is_new``, it is said, and a puzzle is read out. So is one that is
    asked for again.
    """
    picture = reply.picture
    sentences = [f"{activity.title}."] if is_new and activity.title else []
    if picture and picture.is_puzzle and (is_new or not reply.parts):
        sentences += [row_in_words(picture, row) for row in range(picture.grid.height)]
        sentences.append(_status(activity))
    sentences += [part.text for part in reply.sentences if not isinstance(part, Question)]
    if picture:
        sentences += _describe(activity, picture)
    return sentences + [part.text for part in reply.parts if isinstance(part, Question)]


def _status(activity: Activity) -> str:
    parts: list[Chip | RacerBar] = [
        *activity.chips(),
        *activity.grid_chips(),
        *activity.racer_bars(),
    ]
    text = ", ".join(part.text for part in parts)
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _describe(activity: Activity, picture: Picture) -> list[str]:
    if picture.odds:
        return odds_in_words(picture, picture.odds)
    if lit := picture.spotlight:  # These are the lit cells that the coach's words do not place.
        groups = {"The shared cells": lit.shared, "The bombs found on the way": lit.bombs}
        return [
            f"{name}: {listed(map(label, cells))}."
            for name, cells in groups.items()
            if 0 < len(cells) <= _MOST_CELLS
        ]
    if picture.is_puzzle:
        return []
    sentences = _changes(picture, picture.turn) if picture.turn else []
    if picture.truth and (bombs := positions(picture.truth, BOMB)):
        names = [label(picture.grid.cell(index)) for index in bombs[:_MOST_BOMBS]]
        if len(bombs) > _MOST_BOMBS:
            names.append(f"{len(bombs) - _MOST_BOMBS} more")
        sentences.append(f"The bombs are at {listed(names)}.")
    sentences += [picture.caption, "" if activity.is_over else _status(activity)]
    return [*filter(None, sentences), *([] if picture.turn or picture.truth else [GUIDE])]


def odds_in_words(picture: Picture, chances: Chances) -> list[str]:
    """The cells that touch a number, safest first, and then the chance that the others share."""
    grid, cells = picture.grid, picture.cells
    covered, near = lanes_showing(cells, COVERED), grid.spread(lanes_showing(cells, OPEN))
    frontier = [
        (chances[row][col], (row, col)) for row, col in map(grid.cell, grid.indexes(covered & near))
    ]
    ranked = sorted((chance, cell) for chance, cell in frontier if chance is not None)
    by_chance: dict[str, list[str]] = {}
    for chance, cell in ranked[:_MOST_BOMBS]:
        by_chance.setdefault(percent(chance), []).append(label(cell))
    sentences = [f"Chance {chance} at {listed(names)}." for chance, names in by_chance.items()]
    if interior := without(covered, near):
        row, col = grid.cell(grid.unpack(interior).index(1))
        if (rest := chances[row][col]) is not None:
            sentences.append(f"Chance {percent(rest)} where no number touches.")
    if len(ranked) > _MOST_BOMBS:
        sentences.append("WHY ROW COL gives any other cell's chance.")
    return sentences


def _changes(picture: Picture, turn: Turn) -> list[str]:
    """The cells that changed, where the reply's own sentences have not named them."""
    grid, cells = picture.grid, picture.cells
    changed = sorted(
        {start + at for start, delta in turn.patches for at, byte in enumerate(delta) if byte}
    )
    if len(changed) == 1 and (turn.events or turn.effect):
        return []
    if turn.events:
        changed = [index for index in changed if cells[index] in OPEN]
    sentences = []
    notable = changed
    if len(changed) > _FEW:
        notable = [index for index in changed if cells[index] not in (BLANK, HIDDEN)]
        cols = {grid.cell(index)[1] + 1 for index in changed}
        top, bottom = grid.cell(changed[0])[0] + 1, grid.cell(changed[-1])[0] + 1
        sentences.append(
            f"That changed rows {top} to {bottom}, columns {min(cols)} to {max(cols)}."
        )
    by_face: dict[int, list[str]] = {}
    for index in notable[:_MOST_CELLS]:
        by_face.setdefault(cells[index], []).append(label(grid.cell(index)))
    sentences += [
        f"{face_name(face).capitalize()} at {listed(names)}."
        for face, names in sorted(by_face.items())
    ]
    if len(notable) > _MOST_CELLS:
        sentences.append(f"LOOK reads the other {len(notable) - _MOST_CELLS}.")
    return sentences
