"""The cells as they stand, with running counts, so that no move has to scan the board."""

from __future__ import annotations

from collections.abc import Iterable

from sweeper.engine.cells.bitboard import (
    Index,
    Lanes,
    Patch,
    difference,
    lanes_showing,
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
    VISITED,
    visit_region,
)
from sweeper.engine.cells.layout import Layout, Relocation

# The kinds of face that are counted.
_COVERED, _FLAGGED, _OPEN, _SHOWN, _DETONATED, _CLOSED = _KINDS = range(6)
_KIND = bytes.maketrans(
    b"#?F*X/" + OPEN,
    bytes([_COVERED, _COVERED, _FLAGGED, _SHOWN, _DETONATED, _CLOSED] + [_OPEN] * len(OPEN)),
)

_BYTES = [bytes([value]) for value in range(256)]

# On a wider board a flood's patch is cut into rows, or it would be nearly all zeros.
_NARROW = 64
# There, too, an opening of up to this many blanks is quicker to open a cell at a time than by rows.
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
        return [index + step for step in self.grid.offsets if self.cells[index + step] in faces]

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
        before = counts[_OPEN]
        if not flood:
            self.put(index, face)
        elif self.grid.stride > _NARROW and (blanks := self._small_opening(index)):
            self._flood_cell_by_cell(blanks)
        else:
            self._flood(index)
        return counts[_OPEN] - before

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
        if (layout.grid.size, layout.bombs) != (self.grid.size, self.layout.bombs):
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
        """Overwrite the cells from ``start`` for a flood or its undo, and update the counts."""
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

    def _small_opening(self, index: Index) -> list[Index] | None:
        """The blanks that a flood from here would open, unless they are many."""
        floodable, offsets = self._floodable, self.grid.offsets
        blanks, seen = [index], {index}
        for blank in blanks:  # The list is the search's queue.
            for step in offsets:
                if floodable[blank + step] and blank + step not in seen:
                    seen.add(blank + step)
                    blanks.append(blank + step)
            if len(blanks) > _FEW_BLANKS:
                return None
        return blanks

    def _flood_cell_by_cell(self, blanks: list[Index]) -> None:
        cells, truth, stride = self.cells, self.layout.truth, self.grid.stride
        # All that changes lies in a box round the blanks. Each of its rows gives a patch.
        columns = [blank % stride for blank in blanks]
        width = max(columns) - min(columns) + 3
        corner = (min(blanks) // stride - 1) * stride + min(columns) - 1
        rows = [(at, cells[at : at + width]) for at in range(corner, max(blanks) + stride, stride)]
        near = {blank + step for blank in blanks for step in self.grid.offsets}.union(blanks)
        opened = [index for index in near if cells[index] in DIGGABLE]
        for index in opened:
            cells[index], self._floodable[index] = truth[index], 0
        self._safe[_COVERED] -= len(opened)
        self._safe[_OPEN] += len(opened)
        self.patches += [
            difference(at, old, new) for at, old in rows if (new := cells[at : at + width]) != old
        ]

    def _flood(self, index: Index) -> None:
        """Find the connected blanks, then open them and the numbers round them all at once."""
        stride = self.grid.stride
        low, high = visit_region(self._floodable, index, stride)
        start, end = low - stride - 1, high + stride + 1
        old = self.cells[start:end]
        region = lanes_showing(self._floodable[start:end], bytes([VISITED]))
        opening = self.grid.spread(region) & lanes_showing(old, DIGGABLE)
        change = masked(pack(old) ^ pack(self.layout.truth[start:end]), opening)
        delta = unpack(change, end - start)
        self._set_flooded(start, patched(self.cells, (start, delta)))
        if stride <= _NARROW:
            self.patches.append((start, delta))
            return
        # Cut where the board's own rows end, so that no piece has the zeros between two rows.
        start, delta = start - start % stride, bytes(start % stride) + delta
        for at in range(0, len(delta), stride):
            row = delta[at : at + stride].rstrip(b"\0")
            if piece := row.lstrip(b"\0"):
                self.patches.append((start + at + len(row) - len(piece), piece))
