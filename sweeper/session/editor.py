"""The activity of typing or pasting a position, seeing it solved, and correcting it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sweeper.coach import advice
from sweeper.engine.cells.grid import Cell
from sweeper.engine.moves import typed
from sweeper.formats import detect
from sweeper.formats.reading import Given, Reading, topology_lines
from sweeper.session.advice import explained
from sweeper.session.analysis import analysed
from sweeper.session.commands import commands_for
from sweeper.session.reply import Reply, Shortcut, Verbatim
from sweeper.session.sitting import Activity, Gesture, Sitting
from sweeper.storage.sources import note_reading
from sweeper.text import InputError, error_lines, printable, quoted, whole_number

_INVITATION = (
    "Type or paste a position, a row on each line, and then an empty line. # is a hidden cell, F "
    "is a flag, and . or 0 is a blank. Most other ways of writing one will do too."
)
_FACES = {face: face for face in "12345678#?F*X/."} | {"H": "#", "S": "s", "0": "."}
_CLICKED_THROUGH = "#.12345678"


class Editor(Activity):
    kind = "editor"
    takes_whole_paste = True

    def __init__(self, sitting: Sitting, given: Given, found: Reading | None = None) -> None:
        """With no position ``found`` already, it asks for one."""
        super().__init__(sitting)
        self._given, self._found = given, found
        self._afresh = Given(grid=given.grid, wrap=given.wrap)  # For each position after this one.
        self._lines = _lines_of(found) if found else []  # What the position was read from.
        #: The rows so far, while they are being typed.
        self._typed: list[str] | None = None if found else []

    def greet(self) -> Reply:
        return self.solve_again() if self._typed is None else Reply(_INVITATION)

    def obey(self, line: str) -> Reply:
        """A ``#`` is a cell here, and begins no comment."""
        text = line.strip()
        if "\n" in text or any(detect.read_code(text)):  # A whole position was pasted.
            if self._typed is None:
                self._given = self._afresh
            return self._read([*(self._typed or []), *line.split("\n")])
        if self._typed is None or self._is_command(text.lower()):
            return self.run(text) if text else self.solve_again()
        if text:
            self._typed.append(line)
        elif self._typed:
            return self._read(self._typed)
        return self._rows_so_far()

    def _is_command(self, text: str) -> bool:
        """Among rows. A letter may be a row too, and ``mines 10`` is a position's heading."""
        word, anywhere = text.partition(" ")[0], commands_for("", at_terminal=True)
        is_known = text in self.commands.by_name or word in anywhere.by_name
        return text == "q" or (len(word) > 2 and is_known)

    def _rows_so_far(self) -> Reply:
        rows = [f"{number:3} | {printable(row)}" for number, row in enumerate(self._typed or [], 1)]
        if not self.sitting.has_screen:  # Each stays in sight where it was typed.
            return Reply()
        return Reply(_INVITATION, Verbatim("\n".join(rows)))

    def _read(self, lines: list[str]) -> Reply:
        self._lines, self._typed, self._found, self.picture = lines, None, None, None
        try:
            found = next(detect.read("\n".join(lines).encode(errors="replace"), self._given))
            notices = note_reading(found, lambda: self.sitting.games.database)
            self._found = found
            return self._solved().after(found.how, *found.notes, *notices)
        except InputError as error:
            # Here the options are commands.
            text = "\n".join(error_lines(error))
            return Reply(error=re.sub("--(hidden|bombs?)", lambda option: option[1].upper(), text))

    def solve_again(self) -> Reply:
        return self._solved() if self._found else self._read(self._lines)

    def _solved(self) -> Reply:
        assert self._found
        with self.sitting.work.stoppable("Analysing"):
            found = self._found._replace(lines=())
            return analysed(found, self._given.total, to_give_total="BOMBS N")

    def why(self, cell: Cell) -> Reply:
        if not (self._found and self._found.rows and (picture := self.board())):
            raise InputError("WHY needs a position with hidden cells.")
        if self._total is None:
            raise InputError("WHY needs the total of bombs: give it with BOMBS N.")
        with self.sitting.work.stoppable("Thinking"):
            found = advice.why(self._found.position(self._total), cell)
        lit = found.spotlight._replace(target=cell)
        return Reply(explained(found), picture=picture._replace(odds=None, spotlight=lit))

    @property
    def _total(self) -> int | None:
        assert self._found
        return self._found.bombs if self._given.total is None else self._given.total

    def correct(self, correction: tuple[Cell, str]) -> Reply:
        (row, col), mark = correction
        if not (self._found and self._found.rows):
            raise InputError("There is no position to correct. EDIT opens the rows again.")
        if not (face := _FACES.get(mark.upper())):
            raise InputError(
                f"A cell is 0 to 8, # (hidden), F (flag) or * (bomb), not {quoted(mark)}."
            )
        rows, topology = list(self._found.rows), self._found.topology
        rows[row] = rows[row][:col] + face + rows[row][col + 1 :]
        self._given = Given(total=self._total)
        self._found = Reading(self._found.format, rows=rows, rows_topology=topology)
        self._lines = _lines_of(self._found)
        self.focus = row, col
        return self._solved()

    def set_total(self, text: str) -> Reply:
        total = whole_number(text, "The total of bombs") if text else None
        self._given = self._given._replace(total=total)
        return self.solve_again()

    def set_mark(self, meaning: str, text: str) -> Reply:
        if not text:
            raise InputError(f"Name the mark, as in {meaning.upper()} x.")
        mark, before = text.strip("'\"") or text, self._given
        self._given = (
            before._replace(hidden=mark) if meaning == "hidden" else before._replace(bomb=mark)
        )
        reply = self._read(self._lines)
        if not self._found:
            self._given = before
        return reply

    def edit(self) -> Reply:
        self._lines = [line for line in self._lines if line.strip()]
        self._typed, self.picture = [], None
        return Reply("Each row comes back in turn. Change it if you wish, and press Enter.")

    def start_afresh(self) -> Reply:
        return self.sitting.enter(Editor(self.sitting, self._afresh))

    def help(self) -> Reply:
        return super().help().after("2 3 # hides row 2, column 3, and 2 3 4 makes it a 4.")

    @property
    def prompt(self) -> str:
        return "analyse> " if self._typed is None else f"{len(self._typed) + 1:3} | "

    @property
    def draft(self) -> str:
        if self._typed is None or len(self._typed) >= len(self._lines):
            return ""
        return self._lines[len(self._typed)]

    def shortcuts(self) -> Sequence[Shortcut]:
        if self._typed is not None:
            return super().shortcuts()
        anew = [Shortcut("EDIT", "Edit", "the rows"), Shortcut("NEW", "New", "")]
        return [Shortcut("H", "Help", "how to correct a cell"), *anew, *super().shortcuts()]

    @property
    def cell_verbs(self) -> Sequence[str]:
        return ("change", "flag") if self.picture and self._found and self._found.rows else ()

    def line_for(self, cell: Cell, gesture: Gesture) -> str | None:
        """A click takes a cell from hidden to blank, and on through the numbers."""
        if not (self.cell_verbs and self._found and self._found.rows) or gesture == "chord":
            return None
        face = self._found.rows[cell[0]][cell[1]]
        if gesture == "act":
            place = (_CLICKED_THROUGH.find(face) + 1) % len(_CLICKED_THROUGH)
            return f"{typed(cell)} {_CLICKED_THROUGH[place]}"
        return f"{typed(cell)} {'F' if face == '#' else '#'}"


def _lines_of(found: Reading) -> list[str]:
    return [*topology_lines(found.topology), *found.rows] if found.rows else []


def analyse(activity: Activity) -> Reply:
    return activity.sitting.enter(Editor(activity.sitting, Given()))
