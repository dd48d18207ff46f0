"""Cutting a small puzzle out of a game, at a dig that was a needless risk.

A small board is used whole, just as the player saw it. Of a large one, a patch round the missed
proof becomes a board of its own, with a wall all round. The numbers on its rim lose neighbours, and
are counted again. That may hand the player an easier move than they had. So other margins and other
rims are tried, until the missed pattern is still the way forward.
"""

from __future__ import annotations

from collections.abc import Iterator

from sweeper.coach.advice import next_move
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.review import missed_proof
from sweeper.coach.wording import spotlight
from sweeper.engine import rng
from sweeper.engine.cells.grid import OPEN, Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.training.game_review import Dig, review_game
from sweeper.training.puzzle import Puzzle

_MOST_ROWS, _MOST_COLS = 12, 16
_NEAR = 3  # A dig that was further than this from the proof is left out of the patch.
_OPEN = OPEN.decode()
_TRIES = 40
_MARGINS = 2, 3, 1, 4


def mistakes_of(history: History) -> Iterator[Puzzle]:
    """A puzzle for each of the game's worst mistakes, the worst first. No two are alike."""
    review = review_game(history, with_patterns=False)
    shapes = set()
    for number, position in review.notable:
        dig = review.digs[number]
        puzzle = cut(position, review.layout, dig) if dig.verdict.kind == "needless" else None
        if puzzle and puzzle.shape() not in shapes:
            shapes.add(puzzle.shape())
            yield puzzle


def cut(position: Position, layout: Layout, dig: Dig) -> Puzzle | None:
    """None if no small patch has a move to find."""
    proof = missed_proof(position, dig.cell, dig.verdict)
    lit = spotlight(proof)
    assert lit.target
    core = [lit.target, *lit.numbers]
    if proof.pattern == "count":
        core += position.hidden()
    if any(max(abs(row - dig.cell[0]), abs(col - dig.cell[1])) <= _NEAR for row, col in core):
        core.append(dig.cell)
    seen, truth = position.rows(), layout.plain_rows()
    roll, best, best_gap = rng.stream(0, rng.PUZZLES), None, len(PATTERNS)
    if position.height <= _MOST_ROWS and position.width <= _MOST_COLS:
        whole = _patch(seen, truth, range(position.height), range(position.width), 0, roll)
        if puzzle := _puzzle(whole, dig.cell):
            return puzzle._replace(is_whole_board=True)
    for attempt in range(_TRIES):
        margin = _MARGINS[attempt % len(_MARGINS)]
        rows = _around([row for row, _ in core], margin, position.height, _MOST_ROWS)
        cols = _around([col for _, col in core], margin, position.width, _MOST_COLS)
        # The first round of margins is as the player saw it. Later ones cover more of the rim.
        cover = attempt // len(_MARGINS) / (_TRIES / len(_MARGINS)) if margin > 1 else 0
        patch = _patch(seen, truth, rows, cols, cover, roll)
        puzzle = _puzzle(patch, (dig.cell[0] - rows.start, dig.cell[1] - cols.start))
        if not puzzle:
            continue
        if puzzle.pattern == proof.pattern:
            return puzzle
        gap = abs(PATTERNS[puzzle.pattern].depth - PATTERNS[proof.pattern].depth)
        if gap < best_gap:
            best, best_gap = puzzle, gap
    return best


def _around(places: list[int], margin: int, total: int, most: int) -> range:
    """The rows or columns that hold ``places``, with a margin. Too many are cut round the first."""
    span = range(max(0, min(places) - margin), min(total, max(places) + margin + 1))
    first = max(span.start, min(places[0] - most // 2, span.stop - most))
    return range(first, min(span.stop, first + most))


def _patch(
    seen: list[str], truth: list[str], rows: range, cols: range, cover: float, roll: rng.Roll
) -> Position:
    """Those rows and columns as a board. ``cover`` is the chance that a cell whose number was
    changed by the cut is hidden instead, and is then as likely as not to be a bomb."""
    faces = [list(seen[row][cols.start : cols.stop]) for row in rows]
    bombs = [list(truth[row][cols.start : cols.stop]) for row in rows]
    for y, row in enumerate(rows):
        for x, col in enumerate(cols):
            if (
                faces[y][x] in _OPEN
                and _loses_unknown(seen, row, col, rows, cols)
                and roll() < cover
            ):
                faces[y][x], bombs[y][x] = "#", "*" if roll() < 0.5 else "."
    layout = Layout.from_rows(map("".join, bombs))
    shown = {"?": "#", "X": "*"}
    counted = [
        "".join(
            number if face in _OPEN else shown.get(face, face)
            for face, number in zip(*pair, strict=True)
        )
        for pair in zip(faces, layout.rows(), strict=True)
    ]
    return Position.from_rows(counted, layout.bombs)


def _loses_unknown(seen: list[str], row: int, col: int, rows: range, cols: range) -> bool:
    """Whether the cut takes an unknown neighbour away from this cell."""
    if rows[0] < row < rows[-1] and cols[0] < col < cols[-1]:
        return False
    return any(
        seen[near_row][near_col] in "#?F/" and not (near_row in rows and near_col in cols)
        for near_row in range(max(row - 1, 0), min(row + 2, len(seen)))
        for near_col in range(max(col - 1, 0), min(col + 2, len(seen[0])))
    )


def _puzzle(patch: Position, played: Cell) -> Puzzle | None:
    """The patch with only the flags that it proves. None if it has no move, or the dig is one."""
    chances = analyse(patch).rows()
    rows = tuple(
        "".join(
            "#" if face == "F" and chance < 1 else face for face, chance in zip(*pair, strict=True)
        )
        for pair in zip(patch.rows(), chances, strict=True)
    )
    inside = played in patch.grid
    pattern = next_move(Position.from_rows(rows, patch.bombs)).pattern
    if not pattern or (inside and not chances[played[0]][played[1]]):
        return None
    return Puzzle(rows, patch.bombs, pattern, played if inside else None)
