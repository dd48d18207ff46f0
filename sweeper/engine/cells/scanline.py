"""Finding a connected region of the plain square board, a run of cells at a time."""

from __future__ import annotations

from sweeper.engine.cells.bitboard import Index

VISITED = 2


def visit_region(mask: bytearray, index: Index, stride: int) -> tuple[Index, Index]:
    """Turn the 1s connected to ``index`` into VISITED, and return the span that holds them.

    This is a scanline flood fill: it takes a whole run of a row at a time, and then looks for
    runs above and below. A run of one cell has a shortcut, since a board of narrow corridors,
    which is the slowest kind, is made of those.
    """
    low = high = index
    find = mask.find
    stack = [index]
    push = stack.append
    while stack:
        left = stack.pop()
        if mask[left] != 1:
            continue
        right = left + 1
        if mask[right] or mask[left - 1]:
            left, right = mask.rfind(0, 0, left) + 1, find(0, left)
            mask[left:right] = b"\2" * (right - left)
            for shift in -stride, stride:
                end = right + shift + 1
                at = find(1, left + shift - 1, end)
                while at >= 0:
                    push(at)
                    at = find(1, find(0, at), end)
        else:
            mask[left] = VISITED
            for at in left - stride, left + stride:
                if mask[at] == 1:
                    push(at)
                elif not mask[at]:
                    if mask[at - 1] == 1:
                        push(at - 1)
                    if mask[at + 1] == 1:
                        push(at + 1)
        if left < low:
            low = left
        if right > high:
            high = right
    return low, high
