"""Cutting a small puzzle out of a game, at a needless risk or a long pause.

A small board is used whole, just as the player saw it. Of a large one, a patch round the missed
proof becomes a board of its own, with a wall all round. The numbers on its rim lose neighbours, and
are counted again. That may hand the player an easier move than they had. So other margins and other
rims are tried, until the missed pattern is still the way forward.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from sweeper.coach.advice import next_move
from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.evidence import Proof
from sweeper.coach.review import missed_proof
from sweeper.coach.wording import spotlight
from sweeper.engine import rng
from sweeper.engine.cells.grid import OPEN, Cell
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.solver.analysis import analyse
from sweeper.training.game_review import review_game
from sweeper.training.pace import pace_of
from sweeper.training.puzzle import Puzzle
from sweeper.training.timing import cells_apart

_MOST_ROWS, _MOST_COLS = 12, 16
_NEAR = 3  # A dig that was further than this from the proof is left out of the patch.
_OPEN = OPEN.decode()
_MOST_SLOW = 3
_TRIES = 40
_MARGINS = 2, 3, 1, 4


def puzzles_of(history: History) -> Iterator[Puzzle]:
    """One for each of the game's worst mistakes, and then its slowest moves. No two are alike."""
    shapes = set()
    for puzzle in filter(None, chain(_mistakes(history), _slow_moves(history))):
        if puzzle.shape() not in shapes:
            shapes.add(puzzle.shape())
            yield puzzle


def _mistakes(history: History) -> Iterator[Puzzle | None]:
    review = review_game(history, with_patterns=False)
    for number, position in review.notable:
        dig = review.digs[number]
        if dig.verdict.kind == "needless":
            proof = missed_proof(position, dig.cell, dig.verdict)
            yield cut(position, review.layout, proof, dig.cell)


def _slow_moves(history: History) -> Iterator[Puzzle | None]:
    """Those that took a pattern. If none did, the slowest that one number proved."""
    pace = pace_of(history)
    proved = [(one, one.proof) for one in (pace.studied if pace else []) if one.proof]
    hard = [(one, proof) for one, proof in proved if PATTERNS[proof.pattern].depth > 1]
    for pause, proof in hard[:_MOST_SLOW] or proved[:1]:
        puzzle = cut(pause.position, history.game.board.layout, proof, None)
        yield puzzle and puzzle._replace(pause=pause.timed.pause)


def cut(position: Position, layout: Layout, proof: Proof, mistake: Cell | None) -> Puzzle | None:
    """The ``mistake`` is a dig that was made instead. None if no small patch has a move to find."""
    lit = spotlight(proof)
    assert lit.target
    core = [lit.target, *lit.numbers]
    if proof.pattern == "count":
        core += position.hidden()
    if mistake and any(cells_apart(cell, mistake) <= _NEAR for cell in core):
        core.append(mistake)
    seen, truth = position.rows(), layout.plain_rows()
    roll, best, best_gap = rng.stream(0, rng.PUZZLES), None, len(PATTERNS)
    if position.height <= _MOST_ROWS and position.width <= _MOST_COLS:
        whole = _patch(seen, truth, range(position.height), range(position.width), 0, roll)
        puzzle = _puzzle(whole, mistake)
        if puzzle and (mistake or puzzle.pattern == proof.pattern):
            return puzzle._replace(is_whole_board=True)
    for attempt in range(_TRIES):
        margin = _MARGINS[attempt % len(_MARGINS)]
        rows = _around([row for row, _ in core], margin, position.height, _MOST_ROWS)
        cols = _around([col for _, col in core], margin, position.width, _MOST_COLS)
        # The first round of margins is as the player saw it. Later ones cover more of the rim.
        cover = attempt // len(_MARGINS) / (_TRIES / len(_MARGINS)) if margin > 1 else 0
        patch = _patch(seen, truth, rows, cols, cover, roll)
        puzzle = _puzzle(patch, mistake and (mistake[0] - rows.start, mistake[1] - cols.start))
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


def _puzzle(patch: Position, played: Cell | None) -> Puzzle | None:
    """The patch with only the flags that it proves. None if it has no move, or the dig is one."""
    chances = analyse(patch).rows()
    rows = tuple(
        "".join(
            "#" if face == "F" and chance < 1 else face for face, chance in zip(*pair, strict=True)
        )
        for pair in zip(patch.rows(), chances, strict=True)
    )
    played = played if played and played in patch.grid else None
    pattern = next_move(Position.from_rows(rows, patch.bombs)).pattern
    if not pattern or (played and not chances[played[0]][played[1]]):
        return None
    return Puzzle(rows, patch.bombs, pattern, played)
