"""What stands round the board: the status bar, buttons and tips, and a menu's logo and rows."""

from __future__ import annotations

from collections.abc import Sequence

from sweeper.session.reply import Chip, Choice, Shortcut
from sweeper.text import percent_done
from sweeper.themes import MARKS, Look
from sweeper.ui.render.cell_painters import CellPainter
from sweeper.ui.render.pictures import Tile, as_seen
from sweeper.ui.render.text import Line, indented, packed, width
from sweeper.ui.render.viewport import Viewport

#: A key or a command, what it does, and the line that a click on it sends, if any.
Tip = tuple[str, str, str | None]

_BAR = 12
_GAP = ("", " ")
_LOGO = (".1F#######F1.", ".12SWEEPER21.", "..1F#####F1..")


def chip(one: Chip, look: Look, *, short: bool = False) -> Line:
    sign = look.glyphs.signs.get(one.sign, "")
    text = one.short if short else one.text
    if short and one.short.lstrip("-").isdigit():  # A bare number needs a sign, or else its name.
        sign = sign or one.sign
    text = f"{sign} {text}".strip()
    # With no styles at all, brackets stand in for the chip's ground.
    return [(look.style(one.role), f" {text} " if look.palette else f"[{text}]")]


def status_bar(
    chips: Sequence[Chip], progress: float | None, look: Look, columns: int
) -> list[Line]:
    """The chips, and beside them as much as fits of the progress."""
    lines = packed([chip(one, look) for one in chips], columns, _GAP)
    if len(lines) > 1:
        lines = packed([chip(one, look, short=True) for one in chips], columns, _GAP)
    if progress is None or len(lines) > 1:
        return lines
    done, (full, empty), dim = int(_BAR * progress), look.glyphs.bar, look.style("dim")
    share: Line = [(dim, f" {percent_done(progress)}")]
    bar: Line = [
        (look.style("progress"), f"  {full * done}"),
        (look.style("label"), empty * (_BAR - done)),
    ]
    for extra in [*bar, *share, (dim, " cleared")], share:
        if width(lines[0] + extra) <= columns:
            return [lines[0] + extra]
    return lines


def buttons(shortcuts: Sequence[Shortcut], look: Look, columns: int) -> list[Line]:
    style = look.style("button")
    items: list[Line] = [[(style, f"[{one.button}]", one.line)] for one in shortcuts if one.button]
    return packed(items, columns, _GAP)


def tips(entries: Sequence[Tip], look: Look, columns: int) -> list[Line]:
    items: list[Line] = []
    for key, does, line in entries:
        if len(f"{key} {does}") > columns:
            does = does.partition(",")[0]
        spans = (look.style("key"), key), (look.style("dim"), f" {does}".rstrip())
        items.append([span if line is None else (*span, line) for span in spans])
    return packed(items, columns, (look.style("dim"), f" {look.glyphs.dot} "))


def logo(look: Look, columns: int, *, is_large: bool) -> list[Line]:
    """A small board that spells the game's name."""

    def tile(face: str) -> Tile:
        return Tile(face, "aim", True) if face in "SWEPR" else as_seen(ord(face), look)

    painter = CellPainter(look, 3 if 2 + 3 * len(_LOGO[0]) <= columns else 2)
    if is_large:
        painter = CellPainter(look, 4, 2)
    rows = [painter.row(map(tile, faces), row) for row, faces in enumerate(_LOGO)]
    return indented([line for lines in rows for line in lines], 2)


def caption(viewport: Viewport, look: Look, columns: int) -> Line:
    """Which part of a board is in sight."""
    grid, down, across = viewport.grid, viewport.row_numbers, viewport.col_numbers
    rows = f"Rows {down[0] + 1}-{down[-1] + 1} of {grid.height}"
    cols = f"{across[0] + 1}-{across[-1] + 1} of {grid.width}"
    forms = f"{rows}, columns {cols}. SCROLL ROW COL moves.", f"{rows}, columns {cols}"
    text = next((form for form in forms if len(form) <= columns), f"{rows}, cols {cols}")
    return [(look.style("dim"), text[:columns])]


def menu(choices: Sequence[Choice], offered: int, look: Look, columns: int) -> list[Line]:
    """A line for each row, with as many of its facts as fit. The one on offer is marked."""
    keys = max(len(choice.key) for choice in choices)
    names = max(len(choice.name) for choice in choices) + 1
    firsts = max((len(choice.facts[0]) for choice in choices if len(choice.facts) > 1), default=0)
    lines: list[Line] = []
    for place, choice in enumerate(choices):
        mark = MARKS["aim"][0] if place == offered else " "
        name = f"{choice.name:>{names - 1}}" if choice.name.isdigit() else choice.name
        head, (first, *others) = f"{mark} {choice.key:>{keys}} {name:{names}}", choice.facts
        while others and len(f"{head} {first:{firsts}}  {', '.join(others)}") > columns:
            others.pop()
        while len(f"{head} {first}") > columns and first:
            first = first[: max(first.rfind(", "), first.rfind("  "), 0)].rstrip()
        about = f" {first:{firsts}}  " if others else f" {first}".rstrip()
        pieces = [("", about), ("dim", ", ".join(others))]
        if choice.row and first == choice.facts[0]:
            pieces = [("", " "), *choice.row]
        pieces.insert(0, ("aim" if place == offered else "key", head))
        lines.append([(look.style(role), text, choice.name) for role, text in pieces])
    return lines
