"""A stack that keeps only its top in memory, so that a game of any length can be undone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Generic, TypeVar

T = TypeVar("T")

_PAGE = 256


class Spool(Generic[T]):
    """Older items go, a page at a time, to a temporary file that has no name and is ours alone.

    Where there is no room for one, they stay in memory.
    """

    def __init__(self) -> None:
        self._top: list[T] = []
        self._ends = [0]  # Page n lies between _ends[n] and _ends[n + 1].
        self._file: IO[bytes] | None = None

    def __del__(self) -> None:
        if self._file:
            self._file.close()

    def __len__(self) -> int:
        return (len(self._ends) - 1) * _PAGE + len(self._top)

    def __iter__(self) -> Iterator[T]:
        for page in range(len(self._ends) - 1):
            yield from self._read(page)
        yield from self._top

    def __reversed__(self) -> Iterator[T]:
        yield from reversed(self._top)
        for page in reversed(range(len(self._ends) - 1)):
            yield from reversed(self._read(page))

    def append(self, item: T) -> None:
        self._top.append(item)
        if len(self._top) == 2 * _PAGE:
            with suppress(OSError):
                self._write(self._top[:_PAGE])
                del self._top[:_PAGE]

    def pop(self) -> T:
        item = self._top.pop()
        if not self._top and len(self._ends) > 1:
            self._top = self._read(len(self._ends) - 2)
            self._ends.pop()
        return item

    def clear(self) -> None:
        self._top.clear()
        del self._ends[1:]

    def _write(self, items: list[T]) -> None:
        import pickle
        import tempfile

        self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        data = pickle.dumps(items, pickle.HIGHEST_PROTOCOL)
        self._file.seek(self._ends[-1])
        if self._file.write(data) != len(data):
            raise OSError("The disk is full.")
        self._ends.append(self._ends[-1] + len(data))

    def _read(self, page: int) -> list[T]:
        import pickle

        assert self._file
        self._file.seek(self._ends[page])
        items: list[T] = pickle.loads(self._file.read(self._ends[page + 1] - self._ends[page]))
        return items
