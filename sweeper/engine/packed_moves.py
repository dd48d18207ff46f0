"""Very many moves in little memory. AUTO can make half a million in one line."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from sweeper.engine.cells.grid import MAX_SIDE
from sweeper.engine.moves import LETTERS, Move, unchecked_move

_ACTIONS = list(LETTERS)
_BITS = 10  # For a row or a column: a side is at most 1000.
_SIDE = 1 << _BITS
_CODES = {action: number << 2 * _BITS for number, action in enumerate(_ACTIONS)}
_BY_LETTER = {LETTERS[action]: code for action, code in _CODES.items()}
_PIECE = 10_000  # Text is made or read this many moves, or characters, at a time.


class PackedMoves(Sequence[Move]):
    """Each move is four bytes, and becomes a ``Move`` again when it is asked for.

    >>> moves = PackedMoves.parse("dig 1 1, F 1000 2")
    >>> len(moves), moves[-1], str(moves)
    (2, Move(action='flag', cell=(999, 1)), 'D 1 1, F 1000 2')
    """

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self._codes = array("I", map(_packed, moves))

    @classmethod
    def parse(cls, text: str) -> PackedMoves:
        """The reverse of ``str``. It raises as ``Move.parse`` does."""
        moves, start = cls(), 0
        codes = moves._codes
        rows = {str(number + 1): number << _BITS for number in range(MAX_SIDE)}
        cols = {str(number + 1): number for number in range(MAX_SIDE)}
        while start <= len(text):  # A piece at a time, to save memory.
            end = text.find(",", start + _PIECE)
            if end < 0:
                end = len(text)
            texts = text[start:end].split(",")
            try:
                words = map(str.split, texts)
                codes.extend([_BY_LETTER[act] + rows[row] + cols[col] for act, row, col in words])
            except (KeyError, ValueError):  # They are not just as we write them.
                codes.extend(map(_packed, map(Move.parse, texts)))
            start = end + 1
        return moves

    def __str__(self) -> str:
        letters, codes = list(LETTERS.values()), self._codes
        pieces = []
        for at in range(0, len(codes), _PIECE):
            texts = [
                f"{letters[code >> 2 * _BITS]} {(code >> _BITS) % _SIDE + 1} {code % _SIDE + 1}"
                for code in codes[at : at + _PIECE]
            ]
            pieces.append(", ".join(texts))
        return ", ".join(pieces)

    def append(self, move: Move) -> None:
        self._codes.append(_packed(move))

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[Move]:
        return map(_unpacked, self._codes)

    @overload
    def __getitem__(self, place: int) -> Move: ...
    @overload
    def __getitem__(self, place: slice) -> list[Move]: ...
    def __getitem__(self, place: int | slice) -> Move | list[Move]:
        if isinstance(place, slice):
            return list(map(_unpacked, self._codes[place]))
        return _unpacked(self._codes[place])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


def _packed(move: Move) -> int:
    """A cell that is far off any board becomes one that is just off it."""
    row, col = move.cell
    if row >= _SIDE or col >= _SIDE:
        row = col = _SIDE - 1
    return _CODES[move.action] + (row << _BITS) + col


def _unpacked(code: int) -> Move:
    return unchecked_move(_ACTIONS[code >> 2 * _BITS], ((code >> _BITS) % _SIDE, code % _SIDE))
