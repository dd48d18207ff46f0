"""A position's odds and hint, or the numbers in it that disagree."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from sweeper.coach.advice import ESTIMATE_NOTE, next_move, next_move_without_total
from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import OPEN
from sweeper.engine.position import Position
from sweeper.formats.reading import Reading
from sweeper.solver.analysis import AnalysisWithoutTotal, analyse
from sweeper.solver.consistency import disagreeing, totals_allowed
from sweeper.solver.counting.deduce import constraint_at, number_name
from sweeper.solver.errors import ImpossiblePositionError, TooComplexError
from sweeper.text import InputError, listed, plural
from sweeper.ui.frontends.jsonl import hint_object, odds_rows
from sweeper.ui.output import Look
from sweeper.ui.render.highlights import coach_lights
from sweeper.ui.reports.analyse.drawing import drawn, fitted

_MOST_NAMED = 8


class SlipError(InputError):
    """No layout fits a position. The message names the numbers that disagree."""

    def __init__(self, message: str, position: Position, numbers: list[Index]) -> None:
        super().__init__(f"No layout of bombs fits this position: {message}")
        self._position = position
        self._numbers = numbers

    def picture(self, look: Look) -> list[str]:
        grid = self._position.grid
        lights = coach_lights(Spotlight(numbers=tuple(map(grid.cell, self._numbers))))
        return drawn(grid, self._position.cells, None, lights, look)


class Solution:
    """It raises SlipError if the position is impossible."""

    def __init__(self, found: Reading, total: int | None) -> None:
        self._total = total
        self._position = position = Position.from_rows(found.rows or (), total or 0)
        try:
            if total is None:
                partial = AnalysisWithoutTotal(position)
                self._chances, self._is_counted = partial.rows(), partial.is_complete
                self._advice = next_move_without_total(partial)
            else:
                analysis = analyse(position)
                self._chances = odds_rows(position.rows(), analysis.rows())
                self._is_counted, self._advice = analysis.exact, next_move(position)
        except ImpossiblePositionError:
            numbers = disagreeing(position)
            cause = _clash(position, numbers, found) if numbers else _wrong_total(position)
            raise SlipError(cause, position, numbers) from None

    def as_object(self) -> dict[str, Any]:
        position = self._position
        return {
            "width": position.width,
            "height": position.height,
            "bombs": self._total,
            "board": position.rows(),
            "probabilities": self._chances,
            "hint": hint_object(self._advice),
            "exact": self._is_counted and self._total is not None,
        }

    def lines(self, look: Look, *, to_give_total: str = "--bombs N") -> list[str]:
        position, advice = self._position, self._advice
        if self._total is None:
            facts = (
                f"{position.grid}, with no total of bombs. All that is shown is proved, and a "
                f"chance that needs the total is unknown. Give the total with {to_give_total}."
            )
            if not self._is_counted:
                facts += " Part of the position is too complex to count, and is unknown too."
        else:
            facts = f"{position.grid}, {plural(self._total, 'bomb')}."
            facts += "" if self._is_counted else f" {ESTIMATE_NOTE}"
        lights = coach_lights(advice.spotlight._replace(shared=(), bombs=()))
        hint = f"Hint: {advice.move}. {advice.explanation}" if advice.move else advice.explanation
        picture = drawn(position.grid, position.cells, self._chances, lights, look)
        return [*picture, *fitted(facts), *fitted(hint)]


def _clash(position: Position, numbers: list[Index], found: Reading) -> str:
    grid, cells = position.grid, position.cells
    names = [number_name(grid, cells, number) for number in numbers[:_MOST_NAMED]]
    if len(numbers) > _MOST_NAMED:
        names.append(f"{len(numbers) - _MOST_NAMED} more")
    lines = sorted({found.lines[grid.cell(number)[0]] for number in numbers if found.lines})
    noun = "lines" if len(lines) > 1 else "line"
    where = f", on {noun} {listed(map(str, lines))}," if lines else ""
    if len(numbers) > 1:
        return f"{listed(names)}{where} disagree."
    need, covered = constraint_at(grid, cells, numbers[0])
    known = OPEN.index(cells[numbers[0]]) - need
    reason = ""
    if need < 0:
        reason = f" It already touches {plural(known, 'bomb')}."
    elif need > len(covered):
        room = f"only {plural(known + len(covered), 'cell')}" if known or covered else "no cell"
        reason = f" It touches {room} that could be a bomb."
    return f"{names[0]}{where} cannot be satisfied.{reason}"


def _wrong_total(position: Position) -> str:
    cause = f"its numbers do not allow a total of {plural(position.bombs, 'bomb')}."
    with suppress(TooComplexError, ImpossiblePositionError):
        fewest, most = totals_allowed(position)
        if position.bombs < fewest:
            return f"{cause} They need at least {fewest}."
        if position.bombs > most:
            return f"{cause} They leave room for at most {most}."
    return cause
