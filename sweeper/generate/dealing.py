"""Which board a seed gives. Each maker is loaded only if it is asked for."""

from __future__ import annotations

from sweeper.engine.cells.grid import Cell, Grid
from sweeper.engine.cells.layout import GRADES, Grade, Layout
from sweeper.text import InputError, listed


def board_for(
    grid: Grid,
    bombs: int,
    seed: int,
    *,
    no_guess: bool = False,
    grade: Grade | None = None,
    start: Cell | None = None,
) -> tuple[Layout, Cell | None]:
    """The layout, and its start cell if it has one. A ``start`` that is given is kept."""
    if grade is not None:
        _check_grade(grade)
        from sweeper.generate.graded import graded_board

        return graded_board(grid, bombs, seed, grade, start)
    if no_guess:
        from sweeper.generate.noguess import no_guess_board

        return no_guess_board(grid, bombs, seed, start)
    layout = Layout.deal(grid, bombs, seed)
    return (layout.moved(layout.make_room(start, "safe", seed)) if start else layout), start


def check_options(first_dig: str, no_guess: bool, grade: Grade | None) -> None:
    """For a program whose ``first_dig`` is "safe" unless it asks for another."""
    if grade is not None:
        _check_grade(grade)
    if (no_guess or grade) and first_dig != "safe":
        raise InputError(
            f"A board that needs no guess comes with its start open, so it has no first dig to "
            f"make {first_dig!r}."
        )


def _check_grade(grade: Grade) -> None:
    if grade not in GRADES:
        raise InputError(f"A grade is {listed(GRADES, 'or')}, not {grade!r}.")
