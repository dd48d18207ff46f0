"""Cutting a small puzzle out of a game, at a needless risk or a long pause.

A small board is used whole, just as the player saw it. Of a large one, a patch round the missed
proof becomes a board of its own, with a wall all round. The numbers on its rim lose neighbours, and
are counted again. That may hand the player an easier move than they had. So other margins and other
rims are tried, until the missed pattern is still the way forward. On other grids that often
fails, and then the numbers on the rim are left out.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from sweeper.coach.patterns import PATTERNS
from sweeper.coach.proofs.evidence import Proof, evidence_of
from sweeper.coach.review import missed_proof
from sweeper.coach.wording import spotlight
from sweeper.engine import rng
from sweeper.engine.cells.bitboard import Index, positions
from sweeper.engine.cells.grid import (
    BLANK,
    BOMB,
    HIDDEN,
    OPEN,
    UNKNOWN,
    UNNUMBERED,
    Cell,
    Grid,
    grid_of,
)
from sweeper.engine.cells.layout import Layout
from sweeper.engine.play.history import History
from sweeper.engine.position import Position
from sweeper.engine.topology import SQUARE
from sweeper.solver.analysis import analyse
from sweeper.training.game_review import review_game
from sweeper.training.pace import pace_of
from sweeper.training.puzzle import Puzzle

_MOST_ROWS, _MOST_COLS = 12, 16
_NEAR = 3  # A dig that was further than this from the proof is left out of the patch.
_AS_SHOWN = bytes.maketrans(b"?X", b"#*")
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
    if mistake and any(max(map(abs, position.grid.way(cell, mistake))) <= _NEAR for cell in core):
        core.append(mistake)
    grid, roll = position.grid, rng.stream(0, rng.PUZZLES)
    best, best_gap = None, len(PATTERNS)
    if grid.height <= _MOST_ROWS and grid.width <= _MOST_COLS:
        whole = position._replace(cells=position.cells.translate(_AS_SHOWN), first_dig="any")
        puzzle = _puzzle(whole, mistake)
        if puzzle and (mistake or puzzle.pattern == proof.pattern):
            return puzzle._replace(is_whole_board=True)
    ways = [grid.way(lit.target, cell) for cell in core]
    for attempt in range(_TRIES if grid.topology == SQUARE else _TRIES + 1):
        margin = _MARGINS[attempt % len(_MARGINS)]
        rows, cols = (_around(grid, axis, lit.target, ways, margin) for axis in (0, 1))
        if grid.topology.is_indented(rows.start):  # The first row of a board never is.
            rows = range(rows.start - 1, rows.stop)[:_MOST_ROWS]
        # The first round of margins is as the player saw it. Later ones cover more of the rim.
        cover = attempt // len(_MARGINS) / (_TRIES / len(_MARGINS)) if margin > 1 else 0
        if attempt < _TRIES:
            patch = _patch(position, layout, rows, cols, cover, roll)
        else:  # A bomb that is shown needs no number to prove it.
            known = evidence_of(position, analyse(position).certain(bomb=True))
            shown = position._replace(cells=bytes(known.cells))
            patch = _patch(shown, layout, rows, cols, None, roll)
        top, left = lit.target[0] - rows.start, lit.target[1] - cols.start
        way = mistake and grid.way(lit.target, mistake)
        puzzle = _puzzle(patch, way and (top + way[0], left + way[1]))
        if not (puzzle and puzzle.pattern):
            continue
        if puzzle.pattern == proof.pattern:
            return puzzle
        gap = abs(PATTERNS[puzzle.pattern].depth - PATTERNS[proof.pattern].depth)
        if gap < best_gap:
            best, best_gap = puzzle, gap
    return best


def _around(grid: Grid, axis: int, centre: Cell, ways: list[Cell], margin: int) -> range:
    """The rows (on axis 0) or columns that hold the cells at those ``ways`` from the ``centre``,
    with a margin. Too many are cut round the centre. On a wrapped board they may pass its edges."""
    places, total = [centre[axis] + way[axis] for way in ways], (grid.height, grid.width)[axis]
    span = range(min(places) - margin, max(places) + margin + 1)
    if not grid.topology.wrap:
        span = range(max(0, span.start), min(total, span.stop))
    most = (_MOST_ROWS, _MOST_COLS)[axis]
    first = max(span.start, min(centre[axis] - most // 2, span.stop - most))
    return range(first, min(span.stop, first + most))


def _patch(
    position: Position,
    layout: Layout,
    rows: range,
    cols: range,
    cover: float | None,
    roll: rng.Roll,
) -> Position:
    """Those rows and columns as a board. ``cover`` is the chance that a cell whose number was
    changed by the cut is hidden instead, and is then as likely as not to be a bomb. With None, each
    such cell stays safe, but shows no number."""
    grid, seen = position.grid, position.cells
    indexes = [grid.index(grid.wrapped((row, col))) for row in rows for col in cols]
    small = grid_of(len(cols), len(rows), grid.topology._replace(wrap=False))
    kept = small.fold(bytes(seen[index] for index in indexes))
    faces, plan = bytearray(), bytearray()
    for index, place in zip(indexes, positions(small.hidden, HIDDEN), strict=True):
        face, truth = seen[index], layout.truth[index]
        loses_unknown = _unknown_round(small, kept, place) < _unknown_round(grid, seen, index)
        if face in OPEN and loses_unknown and cover is None:
            face = UNNUMBERED
        elif face in OPEN and loses_unknown and roll() < (cover or 0):
            face, truth = HIDDEN, BOMB if roll() < 0.5 else BLANK
        faces.append(face)
        plan.append(truth)
    recounted = Layout.from_plan(small, small.fold(plan))
    pairs = zip(small.fold(faces).translate(_AS_SHOWN), recounted.truth, strict=True)
    cells = bytes(number if face in OPEN else face for face, number in pairs)
    return Position(small, recounted.bombs, cells)


def _unknown_round(grid: Grid, cells: bytes, index: Index) -> int:
    return sum(cells[at] in UNKNOWN for at in grid.around(index))


def _puzzle(patch: Position, played: Cell | None) -> Puzzle | None:
    """The patch with only the flags that it proves. None if it has no move, or the dig is one."""
    puzzle = Puzzle.of(patch)
    played = played if played and played in patch.grid else None
    if not puzzle.pattern or (played and not analyse(patch).chance(patch.grid.index(played))):
        return None
    return puzzle._replace(played=played)
