"""A position's odds and hint, or the numbers in it that disagree."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from sweeper.coach.advice import ESTIMATE_NOTE, next_move, next_move_without_total
from sweeper.coach.judgement import Judgement, as_dig, judgement_on
from sweeper.coach.spotlight import Spotlight
from sweeper.engine.cells.bitboard import Index
from sweeper.engine.cells.grid import OPEN
from sweeper.engine.moves import MalformedMoveError, Move
from sweeper.engine.position import Position
from sweeper.formats.reading import Reading
from sweeper.session.advice import explained, hint_object, odds_rows
from sweeper.session.reply import Block, Chances, Picture, Reply
from sweeper.solver.analysis import AnalysisWithoutTotal, analyse
from sweeper.solver.consistency import disagreeing, totals_allowed
from sweeper.solver.deduce import constraint_at, number_name
from sweeper.solver.errors import ImpossiblePositionError, TooComplexError
from sweeper.text import InputError, listed, plural

_MOST_NAMED = 8


def solved(found: Reading, total: int | None, to_give_total: str) -> Reply:
    """An impossible position gives a refusal, whose picture lights the numbers that disagree."""
    position = found.position(total or 0)
    grid, picture = position.grid, Picture(position.grid, position.cells)
    chances: Chances
    dig, judgement = _dig_asked(found, position, total), None
    try:
        if total is None:
            partial = AnalysisWithoutTotal(position)
            chances, is_counted = partial.rows(), partial.is_complete
            advice = next_move_without_total(partial)
        else:
            analysis = analyse(position)
            chances, is_counted = odds_rows(position, analysis.rows()), analysis.exact
            advice = next_move(position, analysis)
            judgement = dig and judgement_on(analysis, dig)
    except ImpossiblePositionError:
        numbers = disagreeing(position)
        cause = _clash(position, numbers, found) if numbers else _wrong_total(position)
        picture = picture._replace(spotlight=Spotlight(numbers=tuple(map(grid.cell, numbers))))
        return Reply(picture=picture, error=f"No layout of bombs fits this position: {cause}")
    reply = Reply(
        picture=picture._replace(
            odds=chances, spotlight=advice.spotlight._replace(shared=(), bombs=())
        ),
        facts=lambda: {
            "width": grid.width,
            "height": grid.height,
            **grid.topology._asdict(),
            "bombs": total,
            "board": position.rows(),
            "probabilities": chances,
            "hint": hint_object(advice),
            "exact": is_counted and total is not None,
            **({"dig": _as_object(judgement)} if judgement else {}),
        },
    )
    about = [f"{grid}, {plural(total or 0, 'bomb')}."]
    if total is None:
        about = [
            f"{grid}, with no total of bombs. All that is shown is proved, and a chance that needs "
            f"the total is unknown. Give the total with {to_give_total}."
        ]
    if not is_counted:
        unknown = "Part of the position is too complex to count, and is unknown too."
        about.append(unknown if total is None else ESTIMATE_NOTE)
    if advice.move:
        reply.add(f"Hint: {advice.move}.")
    reply.add(explained(advice), Block(" ".join(about)))
    if judgement:
        reply.add(Block(f"{judgement.move} is {judgement.verdict}. {judgement.explanation}"))
    return reply


def _dig_asked(found: Reading, position: Position, total: int | None) -> Move | None:
    if found.asked.get("dig") is None:
        return None
    try:
        dig = as_dig(found.asked["dig"])
    except MalformedMoveError:
        raise InputError(
            'A dig is [row, col], counted from 0, or a command such as "D 3 4", counted from 1.'
        ) from None
    if dig.cell not in position.grid:
        raise InputError(f"The dig {dig} is off the {position.grid} board.")
    if total is None:
        raise InputError("It takes the total to judge a dig: give bombs.")
    return dig


def _as_object(judgement: Judgement) -> dict[str, Any]:
    """These keys are promised."""
    return {
        "command": str(judgement.move),
        "verdict": judgement.verdict,
        "bomb_chance": judgement.bomb_chance,
        "exact": judgement.exact,
        "pattern": judgement.pattern,
        "explanation": judgement.explanation,
    }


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
