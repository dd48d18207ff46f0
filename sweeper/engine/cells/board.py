"""The cells as they stand, with running counts, so that no move has to scan the board."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, groupby

from sweeper.engine.cells.bitboard import (
    Index,
    Lanes,
    Patch,
    lanes_showing,
    line_spread,
    masked,
    pack,
    patched,
    select,
    unpack,
)
from sweeper.engine.cells.grid import (
    BLANK,
    BOMB,
    DIGGABLE,
    KNOWN_BOMBS,
    OPEN,
    SquareGrid,
)
from sweeper.engine.cells.layout import Layout, Relocation
from sweeper.engine.cells.scanline import VISITED, visit_region

# The kinds of face that are counted.
_COVERED, _FLAGGED, _OPEN, _SHOWN, _DETONATED, _CLOSED = _KINDS = range(6)
_KIND = bytes.maketrans(
    b"#?F*X/" + OPEN,
    bytes([_COVERED, _COVERED, _FLAGGED, _SHOWN, _DETONATED, _CLOSED] + [_OPEN] * len(OPEN)),
)

_BYTES = [bytes([value]) for value in range(256)]
_VISITED = _BYTES[VISITED]

# On a wider board a flood works on a box round its blanks, since whole rows would be mostly waste.
_NARROW = 64
# The box round more blanks than this may be mostly waste too, so its patches are trimmed. AUTO
# looks again wherever a patch lies, so both numbers bear on the order of its moves.
_FEW_BLANKS = 150


class LiveBoard:
    """A layout and the face of each cell. Every change is noted in ``patches``."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.grid = layout.grid
        self.cells = bytearray(self.grid.hidden)
        self.patches: list[Patch] = []
        # How many safe cells, and how many bombs, show each kind of face.
        self._safe, self._bombs = [0] * len(_KINDS), [0] * len(_KINDS)
        self._safe[_COVERED], self._bombs[_COVERED] = self.grid.area - layout.bombs, layout.bombs
        # 1 on each blank that a flood would pass through.
        self._floodable = bytearray(select(layout.truth, b"."))
        self._remembered: Lanes = 0  # The faces that were shown before an undo.

    def copy(self) -> LiveBoard:
        twin = object.__new__(LiveBoard)
        vars(twin).update(vars(self), cells=self.cells[:], patches=[])
        vars(twin).update(_safe=self._safe[:], _bombs=self._bombs[:], _floodable=self._floodable[:])
        return twin

    @property
    def opened(self) -> int:
        return self._safe[_OPEN]

    @property
    def detonated(self) -> int:
        return self._bombs[_DETONATED]

    @property
    def safe_left(self) -> int:
        return self._safe[_COVERED] + self._safe[_FLAGGED]

    @property
    def bombs_left(self) -> int:
        flags = self._safe[_FLAGGED] + self._bombs[_FLAGGED]
        return self.layout.bombs - flags - self._bombs[_SHOWN] - self.detonated

    def may_be_won(self) -> bool:
        """A quick test for after each move. If it is false, so are the two below."""
        return not (self._safe[_COVERED] and self._bombs[_COVERED])

    @property
    def cleared(self) -> bool:
        safe = self._safe
        return not (safe[_COVERED] or safe[_FLAGGED]) and safe[_OPEN] > 0

    @property
    def share_cleared(self) -> float:
        """The share of the safe cells that are open."""
        return self.opened / max(self.opened + self.safe_left, 1)

    @property
    def flagged(self) -> bool:
        """Whether the flags win: none is wrong, and no bomb is left hidden."""
        if self._bombs[_COVERED] or self._safe[_FLAGGED]:
            return False
        return self._bombs[_FLAGGED] + self._bombs[_SHOWN] > 0

    @property
    def has_wrong_full_set(self) -> bool:
        """Whether there are just as many flags as would win, but not all on bombs."""
        return self._safe[_FLAGGED] == self._bombs[_COVERED] > 0

    def neighbours(self, index: Index, faces: bytes) -> list[Index]:
        """The neighbours that show one of ``faces``, in reading order."""
        return [at for at in self.grid.around(index) if self.cells[at] in faces]

    def bombs_marked(self, index: Index) -> int:
        return len(self.neighbours(index, b"F" + KNOWN_BOMBS))

    def put(self, index: Index, face: int) -> None:
        """Change one cell's face."""
        self.patches.append((index, _BYTES[self.cells[index] ^ face]))
        self._set(index, face)

    def open(self, index: Index, flood: bool = True) -> int:
        """Open a safe cell that is hidden or has a question mark, and count the cells opened."""
        face, counts = self.layout.truth[index], self._safe
        if face != BLANK:  # As `put` would, but this is the commonest change of all.
            self.patches.append((index, _BYTES[self.cells[index] ^ face]))
            self.cells[index] = face
            counts[_COVERED] -= 1
            counts[_OPEN] += 1
            return 1
        if flood:
            is_square = isinstance(self.grid, SquareGrid)
            opened = self._flood_squares(index) if is_square else self._flood(index)
            counts[_COVERED] -= opened
            counts[_OPEN] += opened
            return opened
        self.put(index, face)
        return 1

    def relocate(self, relocation: Relocation) -> None:
        """Move bombs. No cell may be open yet."""
        if relocation:
            self.redraw(self.layout.moved(relocation))

    def redraw(self, layout: Layout) -> None:
        """Change to a layout that differs only in cells that are not open or shown."""
        was, now = (lanes_showing(one.truth, b"*") for one in (self.layout, layout))
        for kind, faces in (_COVERED, DIGGABLE), (_FLAGGED, b"F"), (_CLOSED, b"/"):
            cells = lanes_showing(self.cells, faces)
            gain = (cells & now).bit_count() - (cells & was).bit_count()
            self._safe[kind] -= gain
            self._bombs[kind] += gain
        self.layout = layout
        self._find_floodable(0, self.grid.size)

    def remember_shown(self) -> None:
        """Call it before an undo. What the player has once been shown binds every later redraw."""
        self._remembered = self._shown_faces()

    def shown(self) -> bytes:
        """Each number and bomb that has been shown, with every other cell hidden."""
        grid, faces = self.grid, self._shown_faces()
        hidden = pack(grid.hidden)
        is_shown = lanes_showing(grid.unpack(faces), OPEN + KNOWN_BOMBS)
        return grid.unpack(faces | (hidden ^ masked(hidden, is_shown)))

    def may_become(self, layout: Layout) -> bool:
        """Whether ``layout`` has as many bombs, and agrees with all that has been shown."""
        if (layout.grid, layout.bombs) != (self.grid, self.layout.bombs):
            return False
        changed = pack(self.layout.truth) ^ pack(layout.truth)
        return not masked(changed, lanes_showing(self.shown(), OPEN + KNOWN_BOMBS))

    def _shown_faces(self) -> Lanes:
        faces = pack(self.cells.replace(b"X", b"*"))  # A bomb that went off is a bomb.
        return self._remembered | masked(faces, lanes_showing(self.cells, OPEN + KNOWN_BOMBS))

    def take_patches(self) -> list[Patch]:
        patches, self.patches = self.patches, []
        return patches

    def toggle(self, patches: Iterable[Patch]) -> None:
        """Apply patches again. In reverse order that undoes them, and in order it redoes them."""
        for patch in patches:
            faces = patched(self.cells, patch)
            if len(faces) == 1:
                self._set(patch[0], faces[0])
            else:
                self._set_flooded(patch[0], faces)

    def _set(self, index: Index, face: int) -> None:
        truth = self.layout.truth[index]
        counts = self._bombs if truth == BOMB else self._safe
        counts[_KIND[self.cells[index]]] -= 1
        counts[_KIND[face]] += 1
        self.cells[index] = face
        if truth == BLANK:
            self._floodable[index] = face in DIGGABLE

    def _set_flooded(self, start: Index, faces: bytes) -> None:
        """Overwrite the cells from ``start`` to undo or redo a flood, and update the counts."""
        end = start + len(faces)
        gain = select(faces, OPEN).count(1) - select(self.cells[start:end], OPEN).count(1)
        self._safe[_OPEN] += gain
        self._safe[_COVERED] -= gain
        self.cells[start:end] = faces
        self._find_floodable(start, end)

    def _find_floodable(self, start: Index, end: Index) -> None:
        blanks = lanes_showing(self.layout.truth[start:end], b".")
        diggable = lanes_showing(self.cells[start:end], DIGGABLE)
        self._floodable[start:end] = unpack(blanks & diggable, end - start)

    def _flood(self, index: Index) -> int:
        """Open the connected blanks and the numbers round them, with a patch for each row."""
        grid, cells, truth = self.grid, self.cells, self.layout.truth
        blanks = grid.take_region(self._floodable, index)
        near = {index, *chain.from_iterable(map(grid.around, blanks))}
        opening = sorted(at for at in near if cells[at] in DIGGABLE)
        for _, in_row in groupby(opening, lambda at: at // grid.stride):
            row = list(in_row)
            delta = bytearray(row[-1] - row[0] + 1)
            for at in row:
                delta[at - row[0]], cells[at] = cells[at] ^ truth[at], truth[at]
            self.patches.append((row[0], bytes(delta)))
        return len(opening)

    def _flood_squares(self, index: Index) -> int:
        """The same on the plain square board, where the cells can be opened all at once.

        It works on pieces of the board, which are joined as the rows of a smaller one.
        """
        cells, floodable, stride = self.cells, self._floodable, self.grid.stride
        low, high = visit_region(floodable, index, stride)
        if stride <= _NARROW:
            starts, length = [low - stride - 1], high - low + 2 * stride + 2
        else:
            starts, length = self._box_round_visited(low, high)
            stride = length
        old, truth, region = [
            b"".join([whole[start : start + length] for start in starts])
            for whole in (cells, self.layout.truth, floodable)
        ]
        near = line_spread(line_spread(lanes_showing(region, _VISITED), 1), stride)
        opening = near & lanes_showing(old, DIGGABLE)
        change = masked(pack(old) ^ pack(truth), opening)
        delta, new = unpack(change, len(old)), unpack(pack(old) ^ change, len(old))
        is_trimmed = len(starts) > 1 and region.count(VISITED) > _FEW_BLANKS
        for start, at in zip(starts, range(0, len(old), length), strict=True):
            cells[start : start + length] = new[at : at + length]
            piece = delta[at : at + length]
            if core := piece.strip(b"\0"):
                trimmed = start + piece.index(core), core
                self.patches.append(trimmed if is_trimmed else (start, piece))
        floodable[low:high] = floodable[low:high].replace(_VISITED, b"\0")
        return opening.bit_count()

    def _box_round_visited(self, low: Index, high: Index) -> tuple[list[Index], int]:
        """Where each row of the box starts, and its width. It has a margin of one cell."""
        floodable, stride = self._floodable, self.grid.stride
        rows = range(low - low % stride, high, stride)
        left = min([floodable.find(VISITED, row) - row for row in rows]) - 1
        right = max([floodable.rfind(VISITED, row, row + stride) - row for row in rows]) + 1
        return [
            row + left for row in (rows[0] - stride, *rows, rows[-1] + stride)
        ], right - left + 1
