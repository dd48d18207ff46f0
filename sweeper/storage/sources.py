"""Opening what a user names as a board: a file, a link or a game ID."""

from __future__ import annotations

import os
from typing import BinaryIO

from sweeper.formats import detect
from sweeper.formats.reading import Reading
from sweeper.storage.files import attempt, read_limited


def open_source(source: str) -> list[Reading]:
    """A link is only parsed, never fetched."""
    path = os.path.expanduser(source)
    if not os.path.exists(path) and (found := detect.read_code(source)):
        return found
    with attempt("use", source), open(path, "rb") as file:
        return read_source(file)


def read_source(stream: BinaryIO) -> list[Reading]:
    return detect.read(read_limited(stream))
