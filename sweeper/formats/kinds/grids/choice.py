"""Step 5: choosing a table and a legend: the first that the numbers bear out."""

from __future__ import annotations

import shlex
from collections.abc import Iterable
from functools import cached_property
from statistics import mode

from sweeper.engine.cells.bitboard import lanes_showing
from sweeper.engine.cells.grid import COVERED, NUMBERS, OPEN, grid_of, label
from sweeper.engine.cells.layout import Layout
from sweeper.engine.position import Position
from sweeper.formats.kinds.grids.marks import (
    DIGITS,
    OWN,
    USUAL,
    Legend,
    Rank,
    is_known,
    legends,
    mark_of,
)
from sweeper.formats.kinds.grids.tables import Table
from sweeper.formats.reading import Given, Reading, check_start, reading_as, wrong_numbers
from sweeper.text import InputError, ManyLinesError, listed, plural, printable, quoted

_MOST_COUNTED = 40  # Different marks. A table with more is sure to be refused.
_FEWEST_UNKNOWN = 3  # An unknown mark in fewer cells is a slip, and not a way to write "hidden".
_SLIP = 8  # One wrong cell makes at most this many numbers wrong.
_HASH_AS_BOMB = "If # marks the bombs, add --bomb '#'."
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, 30


def choose(tables: Iterable[Table], given: Given) -> Candidate:
    """The first of ``tables`` that can be read. If none can, the likeliest, which says why."""
    failed = []
    for table in tables:
        if (candidate := Candidate(table, given)).fitting:
            return candidate
        failed.append(candidate)
    sure = [one for one in failed if not one.table.doubtful_spaces] or failed
    labelled = [one for one in sure if one.table.is_labelled] or sure
    return next((one for one in labelled if not one.table.fault), labelled[0])


class Candidate:
    """A table, and the legends that might go with it."""

    def __init__(self, table: Table, given: Given) -> None:
        self.topology = given.topology(*table.topology)
        try:
            self.topology.check_size(table.width, len(table.rows))
        except InputError as error:  # Another way to cut the text may have the right size.
            table = table._replace(fault=table.fault or str(error))
        self.table, self.given = table, given
        self.text = "".join(table.rows)
        self.marks = {char: mark_of(table.spelling(char)) for char in sorted(set(self.text))}
        self.counts = dict.fromkeys(self.marks.values(), 0)
        for char, mark in list(self.marks.items())[:_MOST_COUNTED]:
            self.counts[mark] += self.text.count(char)
        self.few = frozenset(mark for mark in self.counts if self.counts[mark] < _FEWEST_UNKNOWN)
        of_marks = Given(given.hidden, given.bomb, given.total, is_position=given.is_position)
        found = legends(frozenset(self.counts), self.few, of_marks, "x" in self.marks)
        self.trials = [] if table.fault else [_Trial(self, legend) for legend in found]

    @cached_property
    def fitting(self) -> list[_Trial]:
        """The trials of the best rank that fit. A total counts only where it leaves some."""
        likely = []
        for trial in self.trials:
            if trial.faults or trial.has_padding_as_cells:
                continue
            if not trial.legend.is_board or trial.fits(trial.total):
                likely.append(trial)
                if trial.legend.is_board and trial.legend.rank == Rank.OWN and trial.fits_total:
                    return likely  # Nothing outranks it, so our own board files need no solver.
        if len(likely) > 1:  # Only then is a full count worth its time.
            with_total = [trial for trial in likely if trial.fits_total]
            likely = with_total or [trial for trial in likely if trial.fits(None)] or likely[:1]
        return [trial for trial in likely if trial.legend.rank == likely[0].legend.rank]

    @property
    def is_sound(self) -> bool:
        return any(trial.fits_total for trial in self.fitting)

    @property
    def is_grid(self) -> bool:
        """Whether one that does not fit is a faulty grid, and not some other thing."""
        widths = list(map(len, self.table.rows))
        known = sum(count for mark, count in self.counts.items() if is_known(mark))
        usual = mode(widths)
        is_table = len(widths) > 1 and usual > 2 and 2 * widths.count(usual) > len(widths)
        return is_table and 4 * known >= 3 * len(self.text)

    def reading(self) -> Reading:
        with reading_as(self.table.name):
            if self.table.fault:
                raise InputError(self.table.fault)
            if len(self.fitting) < 2:
                return (self.fitting[0] if self.fitting else self._nearest()).reading()
            ways = f"From line {self.table.lines[0]}, it can be read in {len(self.fitting)} ways."
            choices = [line for trial in self.fitting for line in trial.as_choice()]
            raise ManyLinesError("\n".join([ways, *choices, "--hidden and --bomb settle it."]))

    def _nearest(self) -> _Trial:
        """The trial with the fewest wrong numbers. If there is none, the oddest mark is blamed."""
        told = set(map(mark_of, self.given.marks))
        marks = [mark for mark in self.counts if mark not in DIGITS | told]
        if self.trials and all(map(is_known, self.few.intersection(marks))):
            return min(self.trials, key=_Trial.distance)
        ours = OWN.keys() - {" "}
        oddest = min(marks or self.counts, key=lambda m: (is_known(m), m in ours, self.counts[m]))
        at = min(self.text.find(char) for char, mark in self.marks.items() if mark == oddest)
        known = [self.spelt(mark) for mark in marks if mark != oddest and is_known(mark)]
        others = f" in a grid of {listed(known)}" if known else ""
        advice = "If it is meant, say what it is with --hidden CHAR or --bomb CHAR."
        if "#" in self.counts and not self.counts.keys() & DIGITS:
            advice = _HASH_AS_BOMB
        cell = self.table.quote(divmod(at, self.table.width))
        raise InputError(f"{cell}, which has no meaning{others}. {advice}")

    def spelling(self, mark: str) -> str:
        return next(self.table.spelling(char) for char in self.marks if self.marks[char] == mark)

    def spelt(self, mark: str) -> str:
        return "an empty cell" if mark == " " else quoted(self.spelling(mark))


class _Trial:
    """A table as one legend would have it."""

    def __init__(self, source: Candidate, legend: Legend) -> None:
        self.source, self.table, self.legend = source, source.table, legend
        self.grid = grid_of(self.table.width, len(self.table.rows), source.topology)

    @cached_property
    def cells(self) -> bytes:
        faces = {ord(char): self.legend.face(mark) for char, mark in self.source.marks.items()}
        return self.grid.fold(self.source.text.translate(faces).encode())

    @cached_property
    def layout(self) -> Layout:
        return Layout.from_plan(self.grid, self.cells)

    @cached_property
    def faults(self) -> int:
        """How many numbers are plainly wrong. A position with none may still be impossible."""
        if self.legend.is_board:
            wrong = wrong_numbers(self.layout, self.cells)
            return len(wrong) - wrong.count(0)
        from sweeper.solver.deduce import Deductions

        known = Deductions(self.grid, self.cells)
        return known.unsatisfiable().bit_count() or int(bool(known.run().unsatisfiable()))

    def distance(self) -> int:
        """How far it is from fitting. A rare legend must do better than a usual one with a slip."""
        return self.faults + _SLIP if self.legend.rank == Rank.RARE else self.faults

    @property
    def has_padding_as_cells(self) -> bool:
        """A real blank opens all its neighbours, so a space beside a hidden cell is padding."""
        if not self.table.doubtful_spaces or " " not in self.legend.roles:
            return False
        beside_blanks = self.grid.spread(lanes_showing(self.cells, b"."))
        is_hidden = self.legend.roles[" "] == "hidden"
        return is_hidden or bool(beside_blanks & lanes_showing(self.cells, COVERED))

    @cached_property
    def total(self) -> int | None:
        """As the text states it. A board has no cells to find, so "3 left" says nothing of one."""
        count = self.table.stated
        if not count or (count.are_left and self.legend.is_board and self.layout.bombs):
            return None
        return count.total([self.cells.decode()])

    @property
    def fits_total(self) -> bool:
        return self.fits(self.total if self.source.given.total is None else self.source.given.total)

    def fits(self, total: int | None) -> bool:
        if self.legend.is_board:
            return total in (None, self.layout.bombs)
        from sweeper.solver.consistency import is_possible

        return is_possible(Position(self.grid, 0, self.cells), total)

    def as_choice(self) -> list[str]:
        """The options that choose it, and its top left corner."""
        marks = {r: shlex.quote(self.source.spelling(m)) for m, r in self.legend.roles.items()}
        options = [f"--{role} {marks[role]}" for role in ("hidden", "bomb") if role in marks]
        rows = self.grid.rows(self.layout.truth if self.legend.is_board else self.cells)
        shown = ["    " + " ".join(row[:_PREVIEW_COLUMNS]) for row in rows[:_PREVIEW_ROWS]]
        kind = "a board" if self.legend.is_board else "a position"
        return [f"With {printable(' '.join(options))}, as {kind}:", *shown]

    def reading(self) -> Reading:
        table = self.table
        found = Reading(table.name, notes=table.notes, legend=self._in_words(), lines=table.lines)
        found = self._as_board(found) if self.legend.is_board else self._as_position(found)
        if not (cell := table.header_cell) or found.start:
            return found
        if found.layout and cell in self.grid and not found.layout.is_bomb(cell):
            note = f"{label(cell)}, above it, was read as its start: row and column, from 1."
            return found._replace(start=cell, notes=(*found.notes, note))
        note = f"The numbers {label(cell)} above it are not its size or a start, and were left out."
        return found._replace(notes=(*found.notes, note))

    def _in_words(self) -> str:
        """Empty for the game's own characters, which need no telling."""
        roles = self.legend.roles
        if self.legend.rank == Rank.OWN and (" " not in roles or self.legend.is_board):
            return ""
        parts = []
        for role in USUAL:
            marks = [m for m in roles if roles[m] == role and (m, role) != ("0", "blank")]
            name = f"a {role}" if role in ("bomb", "flag") else role
            if role == "bomb" and self.legend.is_board and lanes_showing(self.cells, NUMBERS):
                name += " (it fits as every bomb of a solved board)"
            parts += [f"{listed(map(self.source.spelt, marks), 'or')} is {name}"] if marks else []
        return f"where {listed(parts)}" if parts else ""

    def _as_board(self, found: Reading) -> Reading:
        table, layout = self.table, self.layout
        if self.faults:
            wrong = wrong_numbers(layout, self.cells)
            index = len(wrong) - len(wrong.lstrip(b"\0"))
            bombs = plural(OPEN.index(layout.truth[index]), "bomb")
            as_hidden = Given("*", None, None, *self.grid.topology)
            could_be_hidden = "*" in self.source.counts and Candidate(table, as_hidden).fitting
            advice = " If * is a hidden cell, add --hidden '*'." if could_be_hidden else ""
            raise InputError(f"{table.quote(self.grid.cell(index))}, but touches {bombs}.{advice}")
        if not self.fits(self.total):
            raise InputError(f"It is said to have {self.total} bombs, but it has {layout.bombs}.")
        return found._replace(layout=layout, start=table.start and check_start(layout, table.start))

    def _as_position(self, found: Reading) -> Reading:
        if self.table.start:
            raise InputError("It has a start cell, but it is a position, and only a board has one.")
        rows, notes = self.grid.rows(self.cells), list(found.notes)
        has_both = "#" in self.legend.roles and b"." in self.cells
        if has_both and not lanes_showing(self.cells, NUMBERS):  # No game shows that.
            notes.append(_HASH_AS_BOMB)
        inside = "".join(row[1:-1] for row in rows[1:-1])
        if "*" in inside and self.cells.count(b"#") == self.grid.area - len(inside):
            notes.append("The # round it were read as hidden. If they are a frame, remove it.")
        return found._replace(
            rows=rows, rows_topology=self.grid.topology, bombs=self.total, notes=tuple(notes)
        )
