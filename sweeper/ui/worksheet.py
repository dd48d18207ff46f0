"""Puzzles as one page of HTML to print, with the key on pages of its own.

It has no script, and loads nothing. Boards are SVG, whose fills are printed even where backgrounds
are not, and nothing in them is told by colour alone.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from html import escape
from itertools import product

from sweeper.engine.moves import Move
from sweeper.engine.topology import Topology
from sweeper.text import plural
from sweeper.training.puzzle import Puzzle

_CELL = 30  # Units of a drawing.
_MARGIN = 20  # For the labels.
_SQUARE = "-15,-15 15,-15 15,15 -15,15"
_HEXAGON, _HEXAGON_ROW = "0,-17.3 15,-8.7 15,8.7 0,17.3 -15,8.7 -15,-8.7", 26
_FLAG = '<path d="M-4,9V-9L8,-4L-4,1M-8,9H2" stroke="#000" stroke-width="1.5"/>'
_MARKS = {"dig": "D", "flag": "F"}

_STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 system-ui, sans-serif; color: #000; background: #fff;
       max-width: 180mm; margin: 0 auto }
h1 { font-size: 17pt; margin: 0 }
h2 { font-size: 11pt; margin: 0 0 1mm }
h2 span { font-weight: normal }
p { margin: 1.5mm 0 }
code { display: inline-block }
header { display: flex; justify-content: space-between; align-items: baseline }
svg { display: block; font-weight: bold; font-size: 17px; text-anchor: middle }
polygon { fill: #fff; stroke: #777 }
.hidden { fill: #ccc }
.label { fill: #555; font-size: 11px; font-weight: normal }
.line { display: inline-block; width: 38mm; border-bottom: 1px solid #000 }
.puzzle { display: inline-block; width: 50%; margin-top: 4mm; break-inside: avoid }
.puzzle svg { height: 52mm }
.puzzle p { margin-top: 4mm }
#key { break-before: page }
.answer { display: flex; gap: 5mm; padding: 2mm 0; border-top: 1px solid #aaa;
          font-size: 9.5pt; break-inside: avoid }
.answer svg { flex: none; width: 36mm; align-self: start }
@media screen { body { padding: 10mm } #key { margin-top: 100vh } }
"""


def worksheet(puzzles: Sequence[Puzzle], command: str) -> bytes:
    """The ``command`` makes the same puzzles again, so only the key has it."""
    topology = puzzles[0].topology
    task = "Find a move that you can prove, and write it down."
    if not all(puzzle.pattern for puzzle in puzzles):
        task += " If there is none, give the safest dig."
    edges = " Opposite edges meet." if topology.wrap else ""
    lines = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Minesweeper puzzles</title><style>{_STYLE}</style></head><body>",
        '<header><h1>Minesweeper puzzles</h1><p>Name <span class="line"></span></p></header>',
        f"<p>A number counts the bombs {topology.kind.counts}.{edges} A grey cell is hidden, a "
        f"blank counts 0, and a flag is a bomb. {task} <b>D&nbsp;3&nbsp;4</b> digs row 3, "
        "column 4, which must be safe. <b>F&nbsp;3&nbsp;4</b> flags it as a bomb.</p>",
        "".join(_question(number, puzzle) for number, puzzle in enumerate(puzzles, 1)),
        '<section id="key"><h1>Key</h1>',
        f"<p>Any one of a puzzle's answers is right. Made by <code>{escape(command)}</code></p>",
        *(_answer(number, puzzle) for number, puzzle in enumerate(puzzles, 1)),
        "</section></body></html>\n",
    ]
    page = "\n".join(lines).encode()
    return page + _seal(page)


def is_worksheet(data: bytes) -> bool:
    """Whether it is one that nobody has changed, so that it could be made again."""
    page, end, seal = data.rpartition(b"</html>\n")
    return seal == _seal(page + end)


def _seal(page: bytes) -> bytes:
    return f"<!-- {hashlib.sha256(page).hexdigest()[:16]} -->\n".encode()


def _question(number: int, puzzle: Puzzle) -> str:
    left = puzzle.bombs - "".join(puzzle.rows).count("F")
    return (
        f'<div class="puzzle"><h2>{number}. <span>{plural(puzzle.bombs, "bomb")} in all, '
        f"{left} still to find</span></h2>{_drawn(puzzle.rows, puzzle.topology)}"
        '<p>Move <span class="line"></span></p></div>'
    )


def _answer(number: int, puzzle: Puzzle) -> str:
    solution = puzzle.solution()
    moves = ", ".join(str(move).replace(" ", "&nbsp;") for move in solution.answers)
    return (
        f'<div class="answer">{_drawn(puzzle.rows, puzzle.topology, solution.answers)}'
        f"<div><h2>{number}. <span>{moves}</span></h2>"
        f"<p>{escape(solution.explanation)}</p></div></div>"
    )


def _drawn(rows: Sequence[str], topology: Topology, answers: Sequence[Move] = ()) -> str:
    is_staggered = topology.kind.is_staggered
    outline, pitch = (_HEXAGON, _HEXAGON_ROW) if is_staggered else (_SQUARE, _CELL)
    across = [_MARGIN + _CELL * col + _CELL // 2 for col in range(len(rows[0]))]
    down = [_MARGIN + pitch * row + _CELL // 2 for row in range(len(rows))]
    parts = [f'<text class="label" x="{x}" y="13">{col}</text>' for col, x in enumerate(across, 1)]
    parts += [f'<text class="label" x="9" y="{y + 4}">{at}</text>' for at, y in enumerate(down, 1)]
    marks = {move.cell: _MARKS[move.action] for move in answers}
    for (row, y), (col, x) in product(enumerate(down), enumerate(across)):
        shift = _CELL // 2 if topology.is_indented(row) else 0
        cell = _cell(rows[row][col], outline, marks.get((row, col)))
        parts.append(f'<g transform="translate({x + shift},{y})">{cell}</g>')
    width = across[-1] + (_CELL if is_staggered else _CELL // 2) + 1
    box = f"0 0 {width} {down[-1] + _CELL // 2 + 4}"
    return f'<svg viewBox="{box}" role="img" aria-label="{" ".join(rows)}">{"".join(parts)}</svg>'


def _cell(face: str, outline: str, mark: str | None) -> str:
    shade = ' class="hidden"' if face in "#F" else ""
    content = _FLAG if face == "F" else "" if face in "#." else f'<text y="6">{face}</text>'
    if mark:
        content = f'<circle r="12"/><text y="6" fill="#fff">{mark}</text>'
    return f'<polygon{shade} points="{outline}"/>{content}'
