"""Writing to standard output, and what it can show."""

from __future__ import annotations

import os
import sys


def emit(lines: list[str]) -> None:
    """Print lines, and flush. A bot may be waiting, and a closed pipe should fail at once."""
    if lines:
        sys.stdout.write("\n".join(lines) + "\n")
        sys.stdout.flush()


def can_draw() -> bool:
    """Whether standard output is a terminal that can move its cursor."""
    return sys.stdout.isatty() and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def wants_colour(choice: str) -> bool:
    """``choice`` is the value of ``--color``."""
    return choice == "always" or (
        choice == "auto" and can_draw() and not os.environ.get("NO_COLOR")
    )
