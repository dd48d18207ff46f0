"""Letting Ctrl-C stop long work at once, and never in the middle of a move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Stopped(KeyboardInterrupt):
    """The player has stopped some long work."""


class LongWork:
    """Work that leaves the live game alone may be broken into anywhere, so it need not check for
    that. It is marked with :meth:`stoppable`. Any other code runs on to the next such mark."""

    def __init__(self) -> None:
        self.doing = ""  # The work that can be stopped, for a driver to show.
        self.interrupted = False  # During the current line.
        self._may_stop = False

    def begin_line(self) -> None:
        self.doing, self.interrupted = "", False

    def interrupt(self) -> None:
        """For a signal's handler, whose exception comes out in the code that was running."""
        self.interrupted = True
        if self._may_stop:
            self._may_stop = False
            raise Stopped

    @contextmanager
    def stoppable(self, doing: str) -> Iterator[None]:
        """The block may end with Stopped, which the activity turns into a refusal."""
        self.doing = doing
        try:
            self._may_stop = True
            if self.interrupted:
                raise Stopped
            yield
        finally:
            self._may_stop, self.doing = False, ""

    def until_stopped(self, doing: str, items: Iterable[T]) -> Iterator[T]:
        """Finding each item is stoppable. What the caller then does with it is not."""
        self.doing = doing
        try:
            self._may_stop = True
            for item in items:
                self._may_stop = False
                if self.interrupted:
                    return
                yield item
                self._may_stop = True
            self._may_stop = False
        except Stopped:
            return
        finally:
            self.doing = ""
